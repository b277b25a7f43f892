//! Work, wages and shopping. Coins move only through [`Update::transfer`].

use super::Update;
use crate::journal::Payment;
use crate::person::Job;
use crate::world::Activity;

const TOWN: usize = 0;

impl Update<'_> {
    /// From an account to a resident; the other way if `coins` is negative.
    fn transfer(&mut self, who: usize, account: usize, coins: i64, purpose: &str) {
        if coins == 0 {
            return;
        }
        self.here.people[who].money += coins;
        self.here.balances[account] -= coins;
        let (account, verb) =
            (&self.world.accounts[account], if coins > 0 { "got" } else { "paid" });
        let text = || format!("{verb} {} for {purpose}", coins.abs());
        if let Some(entry) = self.note(who, "payment", text) {
            entry.payment = Some(Payment { account: account.clone(), coins });
        }
    }

    pub(super) fn pay_for(&mut self, who: usize, activity: &Activity) {
        activity.uses.iter().for_each(|&(item, count)| self.here.people[who].items[item] -= count);
        activity.wares.iter().for_each(|&(ware, count)| self.here.stock[ware] -= count);
        self.transfer(who, activity.payee, -activity.price, &activity.doing);
    }

    /// Turning up qualified is how a job is got.
    pub(super) fn report_for_work(&mut self, who: usize, career: usize) {
        let job = &mut self.here.people[who].job;
        if job.is_none_or(|job| job.career != career) {
            *job = Some(Job { career, rank: 0, minutes: 0 });
            let title = &self.world.careers[career].ranks[0].title;
            self.note(who, "job", || format!("was hired as {title}"));
            self.say(|| "I got the job!");
        }
    }

    pub(super) fn earn(&mut self, who: usize, minutes: u64) {
        let Some(mut job) = self.here.people[who].job else { return };
        let career = &self.world.careers[job.career];
        // By the running total, so that parts of an hour add up.
        let owed = |minutes: u64| career.ranks[job.rank].wage * minutes as i64 / 60;
        self.transfer(who, career.account, owed(job.minutes + minutes) - owed(job.minutes), "work");
        job.minutes += minutes;
        if let Some(next) = career.ranks.get(job.rank + 1)
            && job.minutes >= next.minutes
            && self.here.people[who].meets(&next.requires)
        {
            job.rank += 1;
            self.note(who, "job", || format!("was promoted to {}", next.title));
            self.say(|| "Promoted!");
        }
        self.here.people[who].job = Some(job);
    }

    #[cold]
    pub(super) fn close_the_day(&mut self) {
        let world = self.world;
        self.here.stock.iter_mut().zip(&world.wares).for_each(|(stock, ware)| *stock = ware.stock);
        for who in 0..self.here.people.len() {
            let rent = world.settings.rent.0.min(self.here.people[who].money);
            match self.here.people[who].job {
                Some(_) => self.transfer(who, TOWN, -rent, "rent"),
                None => self.transfer(who, TOWN, world.settings.allowance.0, "living costs"),
            }
        }
    }
}
