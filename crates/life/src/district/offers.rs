//! What an actor may do now.

use super::{District, Stream};
use crate::action::Offer;
use crate::person::{Action, Person, Task};
use crate::turn::{Intent, Turn};
use crate::world::{Activity, WAIT, World};

/// What may end early is still not begun for less than this many minutes.
const WORTHWHILE: u64 = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Obstacle {
    Skill(usize, u8),
    OtherJob,
    Money(i64),
    SoldOut(usize),
    Item(usize, i64),
    Closed,
    Closing,
    Taken,
    NoAccess,
    Nobody,
    /// These three name the partner.
    Busy(usize),
    Private(usize),
    Leaving(usize),
}

/// A spot, the minutes of walking there, and the most minutes that can be spent at it.
type Way = (usize, u64, u64);

fn minutes_for(world: &World, steps: u64) -> u64 {
    // Division is slow, and this is exact for any map's distances.
    ((steps + world.settings.stride.0 as u64 - 1) * world.stride_inverse) >> 32
}

impl District {
    /// Reports what the person lacks for an activity, with items last, until `report` fails.
    #[inline(always)]
    pub(super) fn lacks(
        &self,
        person: &Person,
        at: usize,
        activity: &Activity,
        mut report: impl FnMut(Obstacle) -> Result<(), Obstacle>,
    ) -> Result<(), Obstacle> {
        for &(skill, level) in &activity.requires {
            if person.levels[skill] < level {
                report(Obstacle::Skill(skill, level))?;
            }
        }
        if let (Some(career), Some(job)) = (activity.career, person.job)
            && job.career != career
            && !person.aims_at_career(career)
        {
            report(Obstacle::OtherJob)?;
        }
        // What was begun and broken off is paid for.
        if person.progress[at].is_some() {
            return Ok(());
        } else if person.money < activity.price {
            report(Obstacle::Money(activity.price))?;
        }
        for &(ware, count) in &activity.wares {
            if self.stock[ware] < count {
                report(Obstacle::SoldOut(ware))?;
            }
        }
        for &(item, count) in &activity.uses {
            if person.items[item] < count {
                report(Obstacle::Item(item, count))?;
            }
        }
        Ok(())
    }

    /// Where somebody can be visited for a talk, and for how many more minutes.
    #[inline]
    pub(super) fn company(&self, world: &World, other: usize) -> Option<(usize, u64)> {
        let person = self.people.get(other)?;
        let Task { action, spot, .. } = person.task.filter(|task| task.arrived)?;
        let activity = &world.activities[action.activity];
        let spot = spot.filter(|_| activity.sociable && !activity.partner)?;
        Some((spot, activity.minutes - person.progress[action.activity]?))
    }

    /// Whether somebody is in an activity that lasts until a need is met, such as sleep.
    pub(super) fn is_resting(&self, world: &World, who: usize) -> bool {
        let task = self.people[who].task.filter(|task| task.arrived);
        task.is_some_and(|task| world.activities[task.action.activity].until_met.is_some())
    }

    /// Whether `other` can be talked to from where `who` stands.
    pub(super) fn can_hear(&self, world: &World, who: usize, other: usize) -> bool {
        let is_near = |them: &Person| world.map.are_near(self.people[who].cell, them.cell);
        who != other
            && self.people.get(other).is_some_and(is_near)
            && !self.is_resting(world, other)
    }

    #[inline(always)]
    fn way_to_partner(&self, world: &World, who: usize, action: Action) -> Result<Way, Obstacle> {
        let (person, other) = (&self.people[who], action.target);
        let company = self.company(world, other).filter(|_| other != who);
        let (spot, left) = company.ok_or(Obstacle::Busy(other))?;
        if !world.actors[who].spots[world.map.spots[spot].object].contains(&spot)
            && self.people[other].affinity[who] < world.settings.friend.0
        {
            return Err(Obstacle::Private(other));
        }
        let steps = world.map.steps(person.cell, spot).ok_or(Obstacle::Leaving(other))?;
        let travel = minutes_for(world, steps.saturating_sub(1));
        if travel + person.minutes_left(world, action.activity).min(WORTHWHILE) > left {
            return Err(Obstacle::Leaving(other));
        }
        Ok((spot, travel, left - travel))
    }

    /// To the nearest free one of a kind of object.
    #[inline(always)]
    fn way_to_object(&self, world: &World, who: usize, object: usize) -> Result<Way, Obstacle> {
        let (person, spots) = (&self.people[who], &world.actors[who].spots[object]);
        let held = person.task.and_then(|task| task.action.object(world).and(task.spot));
        let capacity = world.objects[object].capacity;
        let free = spots.iter().filter(|&&spot| self.users[spot] < capacity || held == Some(spot));
        match world.map.nearest(person.cell, free.copied()) {
            Some((spot, steps)) => Ok((spot, minutes_for(world, steps), u64::MAX)),
            None if spots.is_empty() => Err(Obstacle::NoAccess),
            None => Err(Obstacle::Taken),
        }
    }

    #[inline(always)]
    fn terms(
        &self,
        world: &World,
        who: usize,
        action: Action,
        (_, travel, most): Way,
    ) -> Result<Offer, Obstacle> {
        let (person, activity) = (&self.people[who], &world.activities[action.activity]);
        let mut minutes = person.minutes_left(world, action.activity).min(most);
        if let Some(hours) = &activity.hours {
            let left = hours.left(world.moment(self.tick + travel));
            if left < if activity.flexible { minutes.min(WORTHWHILE) } else { minutes } {
                let is_open = hours.left(world.moment(self.tick)) > 0;
                return Err(if is_open { Obstacle::Closing } else { Obstacle::Closed });
            }
            minutes = minutes.min(left);
        }
        let price = if person.progress[action.activity].is_none() { activity.price } else { 0 };
        Ok(Offer { action, travel, minutes, price })
    }

    /// The nearest place for an action.
    pub(super) fn reach(
        &self,
        world: &World,
        who: usize,
        action: Action,
    ) -> Result<usize, Obstacle> {
        let way = match action.partner(world) {
            Some(_) => self.way_to_partner(world, who, action)?,
            None => self.way_to_object(world, who, action.target)?,
        };
        self.terms(world, who, action, way).map(|_| way.0)
    }

    /// The terms of a talk with somebody near, which takes no visit.
    pub(super) fn talk_here(
        &self,
        world: &World,
        who: usize,
        action: Action,
    ) -> Result<Offer, Obstacle> {
        action
            .partner(world)
            .filter(|&it| self.can_hear(world, who, it))
            .ok_or(Obstacle::Nobody)?;
        self.terms(world, who, action, (0, 0, u64::MAX))
    }

    /// An action as an intent, if it is legal. A talk is a visit wherever that is possible, as it is
    /// in every history of the saves of version 1.
    pub(crate) fn legal(&self, world: &World, who: usize, action: Action) -> Option<Intent> {
        if action == Action::WAIT {
            return Some(Intent::new(action));
        }
        let activity = world.activities.get(action.activity).filter(|_| action.fits(world))?;
        self.lacks(&self.people[who], action.activity, activity, Err).ok()?;
        let stays = self.reach(world, who, action).is_err();
        (!stays || self.talk_here(world, who, action).is_ok())
            .then(|| Intent { stays, ..Intent::new(action) })
    }

    /// The legal talks that are no visits.
    pub(crate) fn nearby(&self, world: &World, who: usize) -> Vec<Offer> {
        let talks = world.conversations.iter().flat_map(|&activity| {
            (0..self.people.len()).map(move |target| Action { activity, target })
        });
        let stays = |&talk: &Action| self.legal(world, who, talk).is_some_and(|it| it.stays);
        talks.filter(stays).filter_map(|talk| self.talk_here(world, who, talk).ok()).collect()
    }

    /// Fills in what controllers read, and reuses the turn's lists.
    pub(crate) fn observe(&self, world: &World, who: usize, turn: &mut Turn) {
        let person = &self.people[who];
        (turn.tick, turn.seed) = (self.tick, self.rng(who, Stream::Decision).bits() as u32);
        turn.me.copy_from(person);
        turn.plan.clone_from(&self.intents[who].plan);
        person.wanted_levels(world, &mut turn.wanted_levels);
        turn.offers.clear();
        turn.blocked.clear();
        // Activities that follow each other often share their object.
        let mut last = (usize::MAX, None);
        for (at, activity) in world.activities.iter().enumerate().skip(1) {
            let list = match self.lacks(person, at, activity, Err) {
                Ok(()) => &mut turn.offers,
                Err(Obstacle::Item(..)) => &mut turn.blocked,
                Err(_) => continue,
            };
            for target in 0..if activity.partner { self.people.len() } else { 0 } {
                let action = Action { activity: at, target };
                if let Ok(way) = self.way_to_partner(world, who, action) {
                    list.extend(self.terms(world, who, action, way).ok());
                }
            }
            for &target in &activity.objects {
                if last.0 != target {
                    last = (target, self.way_to_object(world, who, target).ok());
                }
                if let Some(way) = last.1
                    && let Ok(offer) = self.terms(world, who, Action { activity: at, target }, way)
                {
                    list.push(offer);
                }
            }
        }
        let minutes = world.activities[WAIT].minutes;
        turn.offers.push(Offer { action: Action::WAIT, travel: 0, minutes, price: 0 });
    }
}
