//! Checking a district that was read from a file, so that no index or sum in it can go wrong later.

use super::District;
use crate::fixed::ONE;
use crate::person::{Person, Task};
use crate::world::{FULL, TOP_LEVEL, World};

/// Above what a hundred years can bring, and far from overflow.
const MOST: i64 = 1 << 44;

fn within(values: &[i64], low: i64, high: i64) -> bool {
    values.iter().all(|value| (low..=high).contains(value))
}

impl District {
    /// Whether it could have come from `start` in this many ticks.
    pub(crate) fn fits(&self, world: &World, start: &District, tick: u64) -> bool {
        let sizes = |it: &District| {
            let residents = [it.people.len(), it.intents.len(), it.counters.len()];
            (it.seed, it.first, residents, it.users.len(), it.stock.len(), it.balances.len())
        };
        let count = self.people.len();
        let counts_fit = self.counters.iter().all(|it| {
            let minutes = it.critical.iter().chain(it.learning.as_flattened());
            let ticks = it.course.as_flattened().iter().flatten();
            [it.critical.len(), it.learning.len(), it.course.len()]
                == [world.needs.len(), world.skills.len(), world.skills.len()]
                && minutes.chain(ticks).all(|&minutes| minutes <= tick)
                && it.goals < MOST as u64
        });
        (sizes(self), self.tick) == (sizes(start), tick)
            && self.priority < count
            && counts_fit
            && within(&self.users, 0, MOST)
            && within(&self.stock, -MOST, MOST)
            && within(&self.balances, -MOST << 16, MOST << 16)
            && (0..count).all(|who| self.resident_fits(world, who))
            && self.intents.iter().enumerate().all(|(who, intent)| {
                let is_legal = || self.legal(world, who, intent.action).is_some();
                intent.action.fits(world)
                    && intent.plan.iter().all(|step| step.fits(world))
                    && (!intent.is_pending || is_legal())
            })
    }

    fn resident_fits(&self, world: &World, who: usize) -> bool {
        let me @ Person { job, task, .. } = &self.people[who];
        let task_fits = |Task { action, spot, .. }| {
            action.fits(world)
                && action.partner(world).is_none_or(|other| other < self.people.len())
                && spot.is_none_or(|spot| spot < world.map.spots.len())
        };
        let minutes = world.activities.iter().map(|activity| activity.minutes);
        me.role == who
            && me.fits(world)
            && task.is_none_or(task_fits)
            && me.progress.iter().zip(minutes).all(|(done, all)| done.is_none_or(|it| it < all))
            && me.levels.iter().all(|&level| level <= TOP_LEVEL)
            && within(&me.points, 0, world.points_for(TOP_LEVEL))
            && within(&me.traits, 0, ONE)
            && within(&me.tastes, 0, 10 * ONE)
            && within(&me.needs, 0, FULL)
            && within(&me.affinity, -ONE, ONE)
            && within(&[me.valence, me.arousal], -ONE, ONE)
            && within(&me.items, 0, 1 << 20)
            && within(&[me.money], 0, MOST)
            && me.turns <= self.tick
            && job.is_none_or(|job| job.minutes <= self.tick)
    }
}
