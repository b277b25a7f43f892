//! The course of one action: setting out, walking, doing, and the end.

use super::offers::Obstacle;
use super::{Stream, Update};
use crate::fixed::{ONE, percent};
use crate::person::{Action, Task};
use crate::turn::Intent;
use crate::world::{Activity, Mode, TOP_LEVEL};

const MOST_OF_AN_ITEM: i64 = 999;

impl Update<'_> {
    #[inline(never)]
    pub(super) fn set_out(&mut self, who: usize) {
        let (world, Intent { action, stays, .. }) = (self.world, &self.here.intents[who]);
        let (action, goes) = (*action, !stays && *action != Action::WAIT);
        self.here.intents[who].is_pending = false;
        self.here.people[who].turns += 1;
        self.interrupt(who, "a change of mind");
        // It was legal when it was chosen, but others have set out since.
        let spot = match goes.then(|| self.here.reach(world, who, action)) {
            Some(Err(obstacle)) => {
                if obstacle == Obstacle::Taken {
                    self.here.priority = who;
                }
                return self.miss(who, action, obstacle);
            }
            found => found.and_then(Result::ok),
        };
        if let Some(spot) = spot.filter(|_| action.object(world).is_some()) {
            self.here.users[spot] += 1;
        }
        if self.notes.journal.is_some() {
            let place =
                |at: usize| format!(" ({})", world.map.place_name(world.map.spots[at].cell));
            let Intent { reason, detail, .. } = &self.here.intents[who];
            let why = [reason, detail].map(|text| Some(text.clone()).filter(|it| !it.is_empty()));
            let text = || action.label(world) + &spot.map(place).unwrap_or_default();
            if let Some(entry) = self.note(who, "chose", text) {
                [entry.reason, entry.detail] = why;
            }
        }
        self.here.people[who].task = Some(Task { action, spot, arrived: false });
        self.walk(who, 0);
    }

    /// Takes up to `stride` steps, and arrives if the way ends there. A visitor's ends beside the
    /// partner.
    #[inline(never)]
    pub(super) fn walk(&mut self, who: usize, stride: i64) {
        let Some(task) = self.here.people[who].task else { return };
        let (map, cell) = (&self.world.map, &mut self.here.people[who].cell);
        if let Some(spot) = task.spot {
            let partners = task.action.partner(self.world).map(|_| map.spots[spot].cell);
            let way = map.way(*cell, spot).take_while(|&next| Some(next) != partners);
            for (steps, next) in (0..).zip(way) {
                if steps == stride {
                    return;
                }
                *cell = next;
                if let Some(footprints) = &mut self.notes.footprints {
                    footprints.push((self.here.first + who, next));
                }
            }
        }
        self.arrive(who, task);
    }

    /// The partner, if they have left the place of a visit, or gone out of earshot.
    #[inline(never)]
    fn lost_partner(&self, who: usize, task: Task) -> Option<usize> {
        task.action.partner(self.world).filter(|&partner| match task.spot {
            Some(spot) => self.here.company(self.world, partner).is_none_or(|it| it.0 != spot),
            None => !self.here.can_hear(self.world, who, partner),
        })
    }

    #[inline(never)]
    fn arrive(&mut self, who: usize, task: Task) {
        let (world, action) = (self.world, task.action);
        let activity = &world.activities[action.activity];
        let lacking = self.here.lacks(&self.here.people[who], action.activity, activity, Err).err();
        if let Some(obstacle) = lacking.or(self.lost_partner(who, task).map(Obstacle::Busy)) {
            self.let_go(who);
            return self.miss(who, action, obstacle);
        }
        let person = &mut self.here.people[who];
        person.task = Some(Task { arrived: true, ..task });
        if person.progress[action.activity].is_none() {
            person.progress[action.activity] = Some(0);
            self.pay_for(who, activity);
        }
        activity.career.into_iter().for_each(|career| self.report_for_work(who, career));
        action.partner(world).into_iter().for_each(|partner| self.converse(who, partner, activity));
    }

    /// A minute of the activity at which the resident has arrived.
    #[inline(always)]
    pub(super) fn carry_on(&mut self, who: usize, activity: &Activity) {
        let person = &mut self.here.people[who];
        let Some(Task { action, spot, .. }) = person.task else { return };
        let done = person.progress[action.activity].get_or_insert(0);
        *done += 1;
        let (done, tick) = (*done, self.here.tick);
        let is_cut_short = activity.flexible
            && (activity.until_met.is_some_and(|need| person.needs[need] == 0)
                || activity
                    .hours
                    .as_ref()
                    .is_some_and(|it| it.left(self.world.moment(tick + 1)) == 0));
        if let Some(lesson) = &activity.lesson {
            self.learn(who, action, lesson);
        }
        let task = || Task { action, spot, arrived: true };
        if done >= activity.minutes
            || is_cut_short
            || activity.partner && self.lost_partner(who, task()).is_some()
        {
            self.finish(who, task(), done);
        }
    }

    #[inline(never)]
    fn finish(&mut self, who: usize, task: Task, minutes: u64) {
        let (world, action) = (self.world, task.action);
        let activity = &world.activities[action.activity];
        self.share(who, task);
        self.let_go(who);
        let practised = activity
            .lesson
            .filter(|lesson| lesson.mode == Mode::Practice && activity.career.is_none());
        let fails = practised.is_some_and(|lesson| {
            // The risk falls with each level, to nothing at the one before the last.
            let (level, safe) = (self.here.people[who].levels[lesson.skill], TOP_LEVEL - 1);
            let risk =
                world.settings.failure.0 * i64::from(safe.saturating_sub(level)) / i64::from(safe);
            (self.here.rng(who, Stream::Failure).below(ONE as usize) as i64) < risk
        });
        let person = &mut self.here.people[who];
        (person.progress[action.activity], person.last_done[action.activity]) =
            (None, Some(self.here.tick));
        person.enjoy(world, action);
        if fails {
            person.feel(world, -world.settings.disappointment.0, percent(20));
            self.note(who, "failed", || format!("made a mess of {}", activity.doing));
            self.say(|| "Oh no.");
        } else {
            activity.makes.iter().for_each(|&(item, count)| {
                person.items[item] = (person.items[item] + count).min(MOST_OF_AN_ITEM)
            });
        }
        if activity.career.is_some() {
            self.earn(who, minutes);
        }
        self.review_goals(who);
    }

    /// Its progress is kept.
    pub(super) fn interrupt(&mut self, who: usize, cause: &str) {
        let world = self.world;
        if let Some(task) = self.let_go(who) {
            let text = || format!("broke off {}: {cause}", task.action.label(world));
            self.note(who, "interrupted", text);
        }
    }

    fn miss(&mut self, who: usize, action: Action, obstacle: Obstacle) {
        let world = self.world;
        let cause = || obstacle.text(world, &world.activities[action.activity]);
        self.note(who, "missed", || format!("gave up {}: {}", action.label(world), cause()));
    }

    fn let_go(&mut self, who: usize) -> Option<Task> {
        let task = self.here.people[who].task.take()?;
        if let Some(spot) = task.spot.filter(|_| task.action.object(self.world).is_some()) {
            self.here.users[spot] -= 1;
        }
        Some(task)
    }
}
