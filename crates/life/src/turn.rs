//! What a controller is told, and what it answers.

use counterplay_core::notation::{list, quote};
use counterplay_core::{Error, Result};
use serde::{Deserialize, Serialize};

use crate::controllers::Step;
use crate::fixed::{Fixed, ONE};
use crate::person::Person;
use crate::world::{WAIT, World, spoken};

/// An activity, and the kind of object or the partner to do it with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Action {
    pub(crate) activity: usize,
    pub(crate) target: usize,
}

impl Action {
    pub(crate) const WAIT: Action = Action { activity: WAIT, target: 0 };

    pub(crate) fn partner(self, world: &World) -> Option<usize> {
        world.activities[self.activity].partner.then_some(self.target)
    }

    pub(crate) fn object(self, world: &World) -> Option<usize> {
        (self.activity != WAIT && !world.activities[self.activity].partner).then_some(self.target)
    }

    /// `cook@stove`, `chat@Ada` or `wait`.
    pub(crate) fn name(self, world: &World) -> String {
        let object = self.object(world).map(|object| &world.objects[object].name);
        let activity = &world.activities[self.activity].name;
        match object.or(self.partner(world).map(|partner| &world.actors[partner].name)) {
            Some(target) => format!("{activity}@{target}"),
            None => activity.clone(),
        }
    }

    pub(crate) fn label(self, world: &World) -> String {
        let with =
            self.partner(world).map(|partner| format!(" with {}", world.actors[partner].name));
        format!("{}{}", world.activities[self.activity].doing, with.unwrap_or_default())
    }

    pub(crate) fn fits(self, world: &World) -> bool {
        world.activities.get(self.activity).is_some_and(|activity| match activity.partner {
            true => self.target < world.actors.len(),
            false => self == Action::WAIT || activity.objects.contains(&self.target),
        })
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Offer {
    pub(crate) action: Action,
    /// Minutes of walking.
    pub(crate) travel: u64,
    /// Minutes that it still takes.
    pub(crate) minutes: u64,
    pub(crate) price: i64,
}

impl Offer {
    /// By how much it would lower a need that is high enough.
    pub(crate) fn relief(&self, world: &World, need: usize) -> Fixed {
        let activity = &world.activities[self.action.activity];
        (-activity.effects[need]).max(0) * self.minutes as i64 / activity.minutes as i64
    }
}

/// What an actor knows when it is asked to choose. It can be sent to another process.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Turn {
    pub(crate) tick: u64,
    pub(crate) me: Person,
    /// The legal actions.
    pub(crate) offers: Vec<Offer>,
    /// Those that lack nothing but items.
    pub(crate) blocked: Vec<Offer>,
    pub(crate) wanted_levels: Vec<u8>,
    /// What the last decision meant to do. Controllers remember nothing themselves.
    pub(crate) plan: Vec<Step>,
    /// A controller's only randomness.
    pub(crate) whim: u32,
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
    /// Why, for people.
    #[serde(default)]
    pub reason: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) plan: Vec<Step>,
}

impl Decision {
    /// A choice by hand.
    pub fn new(action: impl Into<String>) -> Decision {
        Decision { action: action.into(), reason: "chosen by hand".to_owned(), plan: Vec::new() }
    }
}

/// A decision whose action is known to be legal.
#[derive(Clone, Debug)]
pub(crate) struct Intent {
    pub(crate) action: Action,
    pub(crate) reason: String,
    pub(crate) plan: Vec<Step>,
}

impl Intent {
    pub(crate) fn new(action: Action) -> Intent {
        Intent { action, reason: String::new(), plan: Vec::new() }
    }
}

impl Turn {
    /// The number of choices that this actor has made before.
    pub fn number(&self) -> u64 {
        self.me.turns
    }

    /// The legal actions.
    pub fn actions(&self, world: &World) -> Vec<Listed> {
        let listed = |offer: &Offer| {
            let (activity, action) = (&world.activities[offer.action.activity], offer.action);
            let mut notes: Vec<String> = action
                .object(world)
                .map(|object| spoken(&world.objects[object].name))
                .into_iter()
                .collect();
            notes.push(format!("{} min", offer.travel + offer.minutes));
            notes.extend((offer.price > 0).then(|| format!("{} coins", offer.price)));
            let reliefs =
                (0..world.needs.len()).map(|need| (need, offer.relief(world, need) / ONE));
            notes.extend(
                reliefs
                    .filter(|relief| relief.1 > 0)
                    .map(|(need, by)| format!("{} -{by}", world.needs[need])),
            );
            notes.extend(
                activity
                    .makes
                    .iter()
                    .map(|&(item, count)| format!("{} +{count}", world.items[item].name)),
            );
            notes.extend(activity.lesson.map(|lesson| {
                format!("{} {}", world.skills[lesson.skill].name, lesson.mode.name())
            }));
            Listed { name: action.name(world), label: action.label(world), note: notes.join(", ") }
        };
        self.offers.iter().map(listed).collect()
    }

    /// The activities that cannot be done now, each with what is missing.
    pub fn locked(&self) -> &[Listed] {
        &self.locked
    }

    /// The time, the place, the mood, the needs and the goals, in three lines.
    pub fn status(&self, world: &World) -> String {
        let (me, date) = (&self.me, world.date(self.tick));
        let needs: Vec<String> = world
            .needs
            .iter()
            .zip(&me.needs)
            .map(|(name, level)| format!("{name} {}", level / ONE))
            .collect();
        let goals: Vec<String> = me.goals.iter().map(|goal| goal.text(world)).collect();
        let (name, place) = (&world.actors[me.role].name, world.map.place_name(me.cell));
        format!(
            "{date}: {name} is {}, with {} coins ({place})\n{}\ngoals: {}",
            me.mood(),
            me.money,
            needs.join(", "),
            goals.join("; ")
        )
    }

    /// The legal action of this name, in any letter case.
    pub(crate) fn find(&self, world: &World, text: &str) -> Result<Action> {
        let text = text.trim();
        let named = text.split('@').next().unwrap_or_default();
        let is_it = |offer: &&Offer| {
            world.activities[offer.action.activity].name.eq_ignore_ascii_case(named)
                && (named == text || offer.action.name(world).eq_ignore_ascii_case(text))
        };
        let found = self.offers.iter().filter(is_it).min_by_key(|offer| offer.travel);
        found.map(|offer| offer.action).ok_or_else(|| {
            let legal: Vec<String> =
                self.offers.iter().map(|offer| offer.action.name(world)).collect();
            Error::illegal_move(
                match self.locked.iter().find(|locked| locked.name.eq_ignore_ascii_case(named)) {
                    Some(locked) => format!("{} is locked: {}", quote(text), locked.note),
                    None => format!("{} is not among the actions: {}", quote(text), list(&legal)),
                },
            )
        })
    }

    /// Fails unless this turn, which may have come from elsewhere, belongs to `world`.
    pub fn check(&self, world: &World) -> Result<()> {
        let sizes = |of: &Person| {
            [
                of.tastes.len(),
                of.needs.len(),
                of.points.len(),
                of.levels.len(),
                of.items.len(),
                of.affinity.len(),
                of.progress.len(),
                of.last_done.len(),
            ]
        };
        let (me, job) =
            (&self.me, self.me.job.map(|job| crate::goals::Goal::Career(job.career, job.rank)));
        let fits =
            world.actors.get(me.role).is_some_and(|actor| sizes(&actor.at_start) == sizes(me))
                && me.cell < world.map.cells.len()
                && self.wanted_levels.len() == world.skills.len()
                && me.goals.iter().chain(&job).all(|goal| goal.fits(world))
                && !self.offers.is_empty()
                && self.offers.iter().chain(&self.blocked).all(|offer| offer.action.fits(world))
                && self.plan.iter().all(|step| step.fits(world));
        if fits { Ok(()) } else { Err(Error::bad_position("the turn is not of this world")) }
    }

    /// Whether an activity teaches what the ambition asks for next.
    pub(crate) fn serves_ambition(&self, world: &World, activity: usize) -> bool {
        world.activities[activity]
            .lesson
            .is_some_and(|lesson| self.wanted_levels[lesson.skill] > self.me.levels[lesson.skill])
    }

    /// A number below `bound` that depends on the whim and the action.
    pub(crate) fn fancy(&self, action: Action, bound: i64) -> i64 {
        let key =
            u64::from(self.whim) << 32 | (action.activity as u64) << 16 | action.target as u64;
        (((counterplay_core::mix(key) >> 32) * bound as u64) >> 32) as i64
    }
}
