//! One actor's state.

use counterplay_core::{Rng, mix};
use serde::{Deserialize, Serialize};

use crate::fixed::{FINE, Fixed, ONE, percent, times};
use crate::goals::Goal;
use crate::turn::Action;
use crate::world::{Appeal, World};

pub(crate) const TRAITS: [&str; 5] =
    ["openness", "conscientiousness", "extraversion", "agreeableness", "neuroticism"];
pub(crate) const OPENNESS: usize = 0;
pub(crate) const CONSCIENTIOUSNESS: usize = 1;
pub(crate) const EXTRAVERSION: usize = 2;
pub(crate) const AGREEABLENESS: usize = 3;
pub(crate) const NEUROTICISM: usize = 4;

/// Each list is in the order of the world's list of that kind.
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

impl Person {
    pub(crate) fn meets(&self, levels: &[(usize, u8)]) -> bool {
        levels.iter().all(|&(skill, level)| self.levels[skill] >= level)
    }

    /// From −1 to 1: the tastes for an action's activity and its object, together.
    pub(crate) fn liking(&self, world: &World, action: Action) -> Fixed {
        rating(world, action, |appeal| self.tastes[appeal.topic])
    }

    /// What finishing an action does to the emotions.
    pub(crate) fn enjoy(&mut self, world: &World, action: Action) {
        let thrill = rating(world, action, |appeal| appeal.excitement);
        self.feel(world, self.liking(world, action), thrill);
    }

    pub(crate) fn feel(&mut self, world: &World, pleasure: Fixed, thrill: Fixed) {
        let gain = times(self.traits[NEUROTICISM], world.settings.emotion_gain.0);
        self.valence = (self.valence + times(gain, pleasure)).clamp(-ONE, ONE);
        self.arousal = (self.arousal + times(gain, thrill)).clamp(-ONE, ONE);
    }

    pub(crate) fn calm_down(&mut self, world: &World) {
        self.valence = self.valence * world.emotion_kept / FINE;
        self.arousal = self.arousal * world.emotion_kept / FINE;
    }

    pub(crate) fn mood(&self) -> &'static str {
        let third =
            |value: Fixed| usize::from(value > percent(-20)) + usize::from(value > percent(20));
        [["gloomy", "cross", "tense"], ["sleepy", "calm", "alert"], ["serene", "happy", "excited"]]
            [third(self.valence)][third(self.arousal)]
    }

    /// Minutes since an activity was last finished. All kinds of conversation count as one.
    pub(crate) fn ago(&self, world: &World, activity: usize, tick: u64) -> Option<u64> {
        let last = match world.activities[activity].partner {
            true => world.conversations.iter().filter_map(|&talk| self.last_done[talk]).max(),
            false => self.last_done[activity],
        };
        last.map(|then| tick.saturating_sub(then))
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
        let job = self
            .job
            .map_or([-1; 3], |job| [job.career as i64, job.rank as i64, job.minutes as i64]);
        let task = self.task.map_or([-1; 4], |Task { action, spot, arrived }| {
            [
                action.activity as i64,
                action.target as i64,
                spot.map_or(-1, |spot| spot as i64),
                arrived.into(),
            ]
        });
        let single = [self.valence, self.arousal, self.money, self.cell as i64, self.turns as i64];
        let lists: [&[i64]; 9] = [
            &self.traits,
            &self.tastes,
            &self.needs,
            &self.points,
            &self.items,
            &self.affinity,
            &job,
            &task,
            &single,
        ];
        let times = self
            .progress
            .iter()
            .chain(&self.last_done)
            .map(|time| time.map_or(-1, |time| time as i64));
        let numbers = lists.into_iter().flatten().copied().chain(times);
        numbers
            .chain(self.goals.iter().flat_map(|goal| goal.numbers()))
            .fold(hash, |hash, number| mix(hash ^ number as u64))
    }
}

/// Two marks from 0 to 10 as one from −1 to 1. Without an object, the activity's counts twice.
fn rating(world: &World, action: Action, mark: impl Fn(Appeal) -> Fixed) -> Fixed {
    let own = world.activities[action.activity].appeal;
    let object = action.object(world).map_or(own, |object| world.objects[object].appeal);
    (mark(own) + mark(object)) / 10 - ONE
}
