//! Goals, and their expansion through the technology tree.

use counterplay_core::Rng;

use crate::fixed::ONE;
use crate::person::{Goal, OPENNESS, Person};
use crate::world::{TOP_LEVEL, World, spoken};

impl Goal {
    pub(crate) fn is_reached(self, world: &World, person: &Person) -> bool {
        match self {
            Goal::Skill(skill, level) => person.levels[skill] >= level,
            Goal::Career(career, rank) => {
                person.job.is_some_and(|job| job.career == career && job.rank >= rank)
            }
            Goal::Savings(coins) => person.money >= coins,
            Goal::Friend(other) => person.affinity[other] >= world.settings.friend.0,
        }
    }

    pub(crate) fn text(self, world: &World) -> String {
        match self {
            Goal::Skill(skill, level) => {
                format!("reach {} {level}", spoken(&world.skills[skill].name))
            }
            Goal::Career(career, rank) => {
                format!("work as {}", world.careers[career].ranks[rank].title)
            }
            Goal::Savings(coins) => format!("save {coins} coins"),
            Goal::Friend(other) => format!("befriend {}", world.actors[other].name),
        }
    }

    /// The skills that it asks for and the person lacks.
    pub(crate) fn lacking(self, world: &World, person: &Person) -> Vec<(usize, u8)> {
        let mut levels = Vec::new();
        self.each_requirement(world, |asked| levels.extend_from_slice(asked));
        levels.retain(|&(skill, level)| person.levels[skill] < level);
        levels
    }

    fn each_requirement(self, world: &World, mut visit: impl FnMut(&[(usize, u8)])) {
        match self {
            Goal::Skill(skill, level) => visit(&[(skill, level)]),
            Goal::Career(career, rank) => {
                let career = &world.careers[career];
                visit(&world.activities[career.work].requires);
                career.ranks[..=rank].iter().for_each(|rank| visit(&rank.requires));
            }
            Goal::Savings(_) | Goal::Friend(_) => {}
        }
    }

    pub(crate) fn fits(self, world: &World) -> bool {
        match self {
            Goal::Skill(skill, level) => skill < world.skills.len() && level <= TOP_LEVEL,
            Goal::Career(career, rank) => {
                world.careers.get(career).is_some_and(|career| rank < career.ranks.len())
            }
            Goal::Savings(_) => true,
            Goal::Friend(other) => other < world.actors.len(),
        }
    }
}

impl Person {
    /// The first goal that takes learning.
    pub(crate) fn ambition(&self, world: &World) -> Option<Goal> {
        self.goals.iter().copied().find(|goal| {
            let mut is_met = true;
            goal.each_requirement(world, |asked| is_met &= self.meets(asked));
            !is_met
        })
    }

    pub(crate) fn minutes_left(&self, world: &World, activity: usize) -> u64 {
        world.activities[activity].minutes - self.progress[activity].unwrap_or(0)
    }

    /// Whether its lists and indices are those of `world`.
    pub(crate) fn fits(&self, world: &World) -> bool {
        let sizes = |of: &Person| {
            let amounts = [&of.tastes, &of.needs, &of.points, &of.items, &of.affinity];
            (amounts.map(Vec::len), of.levels.len(), of.progress.len(), of.last_done.len())
        };
        let job = self.job.map(|job| Goal::Career(job.career, job.rank));
        world.actors.get(self.role).is_some_and(|actor| sizes(&actor.at_start) == sizes(self))
            && self.cell < world.map.cells.len()
            && self.goals.iter().chain(&job).all(|goal| goal.fits(world))
    }

    pub(crate) fn is_saving(&self) -> bool {
        self.goals.iter().any(|goal| matches!(goal, Goal::Savings(_)))
    }

    pub(crate) fn aims_at_career(&self, career: usize) -> bool {
        let mut careers = self.goals.iter().filter(|goal| matches!(goal, Goal::Career(..)));
        careers.next().is_some_and(|goal| matches!(*goal, Goal::Career(aim, _) if aim == career))
    }

    /// By skill: the level that the ambition asks for, directly or as a prerequisite.
    pub(crate) fn wanted_levels(&self, world: &World, wanted: &mut Vec<u8>) {
        wanted.clear();
        wanted.resize(world.skills.len(), 0);
        let mut open =
            self.ambition(world).map(|goal| goal.lacking(world, self)).unwrap_or_default();
        while let Some((skill, level)) = open.pop() {
            if level > wanted[skill].max(self.levels[skill]) {
                wanted[skill] = level;
                // A skill's prerequisites are among the requirements of all that teaches it.
                let lessons = world
                    .teachers(skill)
                    .map(|(_, activity)| activity)
                    .filter(|activity| activity.career.is_none());
                let lack = |levels: &[(usize, u8)]| {
                    levels.iter().filter(|&&(skill, level)| self.levels[skill] < level).count()
                };
                let easiest =
                    lessons.map(|activity| &activity.requires).min_by_key(|levels| lack(levels));
                open.extend(easiest.unwrap_or(&world.skills[skill].requires));
            }
        }
    }

    /// A further level of a skill. Liked skills are likelier, and to the open-minded, new ones.
    pub(crate) fn draw_goal(&self, world: &World, rng: &mut Rng) -> Option<Goal> {
        let weight = |skill: usize| {
            let lessons = world.teachers(skill).filter(|(_, activity)| activity.career.is_none());
            let taste = lessons.map(|(_, activity)| self.tastes[activity.appeal.topic] / ONE).max();
            let novelty = if self.levels[skill] == 0 {
                self.traits[OPENNESS]
            } else {
                ONE - self.traits[OPENNESS]
            };
            let is_open = self.levels[skill] < TOP_LEVEL;
            taste
                .filter(|_| is_open)
                .map_or(0, |taste| (1 + taste.pow(3)) * (1 + 10 * novelty / ONE))
        };
        let weights: Vec<i64> = (0..world.skills.len()).map(weight).collect();
        let mut rest = rng.below(weights.iter().sum::<i64>() as usize) as i64;
        let skill = weights.iter().position(|weight| {
            rest -= weight;
            rest < 0
        })?;
        Some(Goal::Skill(skill, (self.levels[skill] + 2).min(TOP_LEVEL)))
    }
}
