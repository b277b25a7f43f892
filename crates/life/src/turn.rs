//! What a controller is told, and what it answers.

use counterplay_core::notation::{list, quote};
use counterplay_core::{Error, Result};
use serde::{Deserialize, Serialize};

use crate::action::Offer;
use crate::fixed::ONE;
use crate::person::{Action, Goal, Person};
use crate::plan::Step;
use crate::world::World;

/// What an actor knows when it is asked to choose. It can be sent to another process.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Turn {
    pub(crate) tick: u64,
    pub(crate) me: Person,
    /// The legal actions.
    pub(crate) offers: Vec<Offer>,
    /// Those that lack nothing but items.
    pub(crate) blocked: Vec<Offer>,
    /// Talks with those who are near and cannot be visited. They are legal too, but the bundled
    /// controllers leave them to people.
    #[serde(default)]
    pub(crate) nearby: Vec<Offer>,
    pub(crate) wanted_levels: Vec<u8>,
    /// What the last decision meant to do. Controllers remember nothing themselves.
    pub(crate) plan: Vec<Step>,
    /// A controller's only randomness.
    #[serde(rename = "whim")]
    pub(crate) seed: u32,
    pub(crate) locked: Vec<Listed>,
}

/// An action or an activity, for people.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Listed {
    /// What a [`Decision`] calls it.
    pub name: String,
    /// The same in words.
    pub label: String,
    /// What it takes and gives; or if it is locked, what is missing.
    pub note: String,
}

/// A controller's answer.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Decision {
    /// Such as `cook@stove`. An activity alone means its nearest object.
    pub action: String,
    /// Why, as a sentence.
    #[serde(default)]
    pub reason: String,
    /// The same in the controller's own terms, such as its scores.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub detail: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) plan: Vec<Step>,
}

impl Decision {
    /// A choice by hand.
    pub fn new(action: impl Into<String>) -> Decision {
        let reason = "This was chosen by hand.".to_owned();
        Decision { action: action.into(), reason, ..Decision::default() }
    }
}

/// A decision whose action is known to be legal. Saves hold these fields.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Intent {
    pub(crate) action: Action,
    pub(crate) reason: String,
    pub(crate) detail: String,
    pub(crate) plan: Vec<Step>,
    /// Whether it is a talk on the spot, and not a visit.
    pub(crate) stays: bool,
    /// Whether it has yet to be carried out.
    pub(crate) is_pending: bool,
}

impl Intent {
    pub(crate) fn new(action: Action) -> Intent {
        Intent::because(action, String::new(), String::new())
    }

    pub(crate) fn because(
        action: Action,
        reason: impl Into<String>,
        detail: impl Into<String>,
    ) -> Intent {
        let (reason, detail) = (reason.into(), detail.into());
        Intent { action, reason, detail, plan: Vec::new(), stays: false, is_pending: false }
    }
}

/// The nearest of these offers that has this name, or this activity.
fn named(world: &World, offers: &[Offer], text: &str) -> Option<Action> {
    let text = text.trim();
    let activity = text.split('@').next().unwrap_or_default();
    let is_it = |offer: &&Offer| {
        world.activities[offer.action.activity].name.eq_ignore_ascii_case(activity)
            && (activity == text || offer.action.name(world).eq_ignore_ascii_case(text))
    };
    offers.iter().filter(is_it).min_by_key(|offer| offer.travel).map(|offer| offer.action)
}

impl Turn {
    /// The number of choices that this actor has made before.
    pub fn number(&self) -> u64 {
        self.me.turns
    }

    /// The legal actions.
    pub fn actions(&self, world: &World) -> Vec<Listed> {
        let listed = |offer @ &Offer { action, .. }: &Offer| Listed {
            name: action.name(world),
            label: action.label(world),
            note: offer.note(world),
        };
        self.offers.iter().chain(&self.nearby).map(listed).collect()
    }

    /// What cannot be done now, with what is missing: whole activities, such as `paint`, and single
    /// actions, such as `chat@Bruno`.
    pub fn locked(&self) -> &[Listed] {
        &self.locked
    }

    /// The time, the place, the mood, the needs and the goals, in three lines.
    pub fn status(&self, world: &World) -> String {
        let (me, date) = (&self.me, world.date(self.tick));
        let need = |(name, level)| format!("{name} {}", level / ONE);
        let needs = Vec::from_iter(world.needs.iter().zip(&me.needs).map(need)).join(", ");
        let goals = Vec::from_iter(me.goals.iter().map(|goal| goal.text(world))).join("; ");
        let (name, place) = (&world.actors[me.role].name, world.map.place_name(me.cell));
        let (mood, coins) = (me.mood(), me.money);
        format!("{date}: {name} is {mood}, with {coins} coins ({place})\n{needs}\ngoals: {goals}")
    }

    /// The legal action of this name, in any letter case.
    pub(crate) fn find(&self, world: &World, text: &str) -> Option<Action> {
        self.offered(world, text).or_else(|| named(world, &self.nearby, text))
    }

    /// The same among those that the bundled controllers are offered.
    pub(crate) fn offered(&self, world: &World, text: &str) -> Option<Action> {
        named(world, &self.offers, text)
    }

    /// Why there is no legal action of this name.
    pub(crate) fn refusal(&self, world: &World, text: &str) -> Error {
        let text = text.trim();
        let locked = |name: &str| self.locked.iter().find(|it| it.name.eq_ignore_ascii_case(name));
        let legal = Vec::from_iter(self.actions(world).into_iter().map(|listed| listed.name));
        Error::illegal_move(match locked(text).or_else(|| locked(text.split('@').next()?)) {
            Some(locked) => format!("{} is locked: {}", quote(text), locked.note),
            None => format!("{} is not among the actions: {}", quote(text), list(&legal)),
        })
    }

    /// Fails unless this turn, which may have come from elsewhere, belongs to `world`.
    pub fn check(&self, world: &World) -> Result<()> {
        let mut offers = self.offers.iter().chain(&self.blocked).chain(&self.nearby);
        let fits = self.me.fits(world)
            && self.wanted_levels.len() == world.skills.len()
            && !self.offers.is_empty()
            && offers.all(|offer| offer.action.fits(world))
            && self.plan.iter().all(|step| step.fits(world));
        if fits { Ok(()) } else { Err(Error::bad_position("the turn is not of this world")) }
    }

    /// Whether an action serves a goal: it teaches what the ambition asks for next, or is time with
    /// a friend to be, or work in the career that is aimed at.
    #[inline]
    pub(crate) fn serves_goal(&self, world: &World, action: Action) -> bool {
        let (me, activity) = (&self.me, &world.activities[action.activity]);
        activity.lesson.is_some_and(|it| self.wanted_levels[it.skill] > me.levels[it.skill])
            || action.partner(world).is_some_and(|other| me.goals.contains(&Goal::Friend(other)))
            || activity.career.is_some_and(|career| me.aims_at_career(career))
    }

    /// The minutes that are left of a `cooldown` since the action's activity was last finished. All
    /// kinds of conversation count as one.
    #[inline(always)]
    pub(crate) fn cooldown_left(&self, world: &World, action: Action, cooldown: u64) -> i64 {
        let last_done = &self.me.last_done;
        let last = match world.activities[action.activity].partner {
            true => world.conversations.iter().filter_map(|&talk| last_done[talk]).max(),
            false => last_done[action.activity],
        };
        last.map_or(0, |then| cooldown.saturating_sub(self.tick.saturating_sub(then))) as i64
    }

    /// A random number below `bound`, fixed by the turn's seed and the action.
    pub(crate) fn noise(&self, action: Action, bound: i64) -> i64 {
        let key =
            u64::from(self.seed) << 32 | (action.activity as u64) << 16 | action.target as u64;
        (((counterplay_core::mix(key) >> 32) * bound as u64) >> 32) as i64
    }
}
