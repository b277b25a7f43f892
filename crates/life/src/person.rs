//! One actor's state.

use counterplay_core::{Rng, mix};
use serde::{Deserialize, Serialize};

use crate::fixed::{Fixed, ONE};

/// The Big Five.
pub(crate) const TRAITS: [&str; 5] =
    ["openness", "conscientiousness", "extraversion", "agreeableness", "neuroticism"];
pub(crate) const OPENNESS: usize = 0;
pub(crate) const CONSCIENTIOUSNESS: usize = 1;
pub(crate) const EXTRAVERSION: usize = 2;
pub(crate) const AGREEABLENESS: usize = 3;
pub(crate) const NEUROTICISM: usize = 4;

/// Each list is in the order of the world's list of that kind. Saves hold these fields.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Person {
    /// Which of the world's actors this is, or is a variation of.
    pub(crate) role: usize,
    pub(crate) traits: [Fixed; 5],
    pub(crate) tastes: Vec<Fixed>,
    pub(crate) needs: Vec<Fixed>,
    pub(crate) valence: Fixed,
    pub(crate) arousal: Fixed,
    pub(crate) points: Vec<Fixed>,
    pub(crate) levels: Vec<u8>,
    pub(crate) items: Vec<i64>,
    pub(crate) money: i64,
    pub(crate) job: Option<Job>,
    pub(crate) affinity: Vec<Fixed>,
    /// Those not yet reached.
    pub(crate) goals: Vec<Goal>,
    /// By activity: the minutes done, once it has been begun and paid for.
    pub(crate) progress: Vec<Option<u64>>,
    pub(crate) last_done: Vec<Option<u64>>,
    pub(crate) cell: usize,
    pub(crate) task: Option<Task>,
    /// The choices made so far.
    pub(crate) turns: u64,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Job {
    pub(crate) career: usize,
    pub(crate) rank: usize,
    pub(crate) minutes: u64,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Task {
    pub(crate) action: Action,
    /// The object, which is held from the moment of choosing; or the one that the partner is at.
    pub(crate) spot: Option<usize>,
    pub(crate) arrived: bool,
}

/// An activity, and the kind of object or the partner to do it with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Action {
    pub(crate) activity: usize,
    pub(crate) target: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Goal {
    Skill(usize, u8),
    /// With a rank from 0.
    Career(usize, usize),
    Savings(i64),
    Friend(usize),
}

impl Goal {
    fn numbers(self) -> [i64; 3] {
        match self {
            Goal::Skill(skill, level) => [0, skill as i64, level.into()],
            Goal::Career(career, rank) => [1, career as i64, rank as i64],
            Goal::Savings(coins) => [2, coins, 0],
            Goal::Friend(other) => [3, other as i64, 0],
        }
    }
}

impl Person {
    /// Becomes a copy of `other`, in the memory that it has.
    pub(crate) fn copy_from(&mut self, other: &Person) {
        fn reuse<T: Clone>(own: &mut Vec<T>, other: &[T]) -> Vec<T> {
            other.clone_into(own);
            std::mem::take(own)
        }
        *self = Person {
            tastes: reuse(&mut self.tastes, &other.tastes),
            needs: reuse(&mut self.needs, &other.needs),
            points: reuse(&mut self.points, &other.points),
            levels: reuse(&mut self.levels, &other.levels),
            items: reuse(&mut self.items, &other.items),
            affinity: reuse(&mut self.affinity, &other.affinity),
            goals: reuse(&mut self.goals, &other.goals),
            progress: reuse(&mut self.progress, &other.progress),
            last_done: reuse(&mut self.last_done, &other.last_done),
            ..*other
        };
    }

    pub(crate) fn meets(&self, levels: &[(usize, u8)]) -> bool {
        levels.iter().all(|&(skill, level)| self.levels[skill] >= level)
    }

    /// The items of which there are fewer than these `amounts`.
    pub(crate) fn missing(&self, amounts: &[(usize, i64)]) -> impl Iterator<Item = usize> {
        amounts.iter().filter(|&&(item, count)| self.items[item] < count).map(|&(item, _)| item)
    }

    /// Somebody like this one, for another district.
    pub(crate) fn varied(&self, rng: &mut Rng) -> Person {
        let mut other = self.clone();
        let mut shift = |value: &mut Fixed, most: Fixed| {
            *value = (*value + rng.below(most as usize / 2 + 1) as Fixed - most / 4).clamp(0, most);
        };
        other.traits.iter_mut().for_each(|value| shift(value, ONE));
        other.tastes.iter_mut().for_each(|value| shift(value, 10 * ONE));
        other
    }

    /// Saves hold this, so it is spelled out and not left to `Hash`, which may change.
    pub(crate) fn hash(&self, hash: u64) -> u64 {
        let whole = |number: Option<u64>| number.map_or(-1, |number| number as i64);
        let job = |job: Job| [job.career as i64, job.rank as i64, job.minutes as i64];
        let task = |Task { action, spot, arrived }| {
            let spot = whole(spot.map(|spot| spot as u64));
            [action.activity as i64, action.target as i64, spot, arrived.into()]
        };
        let Person { traits, tastes, needs, points, items, affinity, .. } = self;
        let mut numbers = [&traits[..], tastes, needs, points, items, affinity].concat();
        numbers.extend(self.job.map_or([-1; 3], job));
        numbers.extend(self.task.map_or([-1; 4], task));
        numbers.extend([
            self.valence,
            self.arousal,
            self.money,
            self.cell as i64,
            self.turns as i64,
        ]);
        numbers.extend(self.progress.iter().chain(&self.last_done).copied().map(whole));
        numbers.extend(self.goals.iter().flat_map(|goal| goal.numbers()));
        numbers.into_iter().fold(hash, |hash, number| mix(hash ^ number as u64))
    }
}
