//! What an action means in a world, and the terms on which it is offered.

use serde::{Deserialize, Serialize};

use crate::fixed::{Fixed, ONE};
use crate::person::Action;
use crate::world::{WAIT, World, spoken};

impl World {
    /// Every action, legal or not, in the order of every menu.
    pub(crate) fn actions(&self) -> impl Iterator<Item = Action> {
        let each = self.activities.iter().enumerate().skip(1).flat_map(|(at, activity)| {
            let partners = 0..if activity.partner { self.actors.len() } else { 0 };
            let targets = partners.chain(activity.objects.iter().copied());
            targets.map(move |target| Action { activity: at, target })
        });
        each.chain([Action::WAIT])
    }

    /// The name of every action, legal or not, always in the same order.
    #[doc(hidden)]
    pub fn action_names(&self) -> Vec<String> {
        self.actions().map(|action| action.name(self)).collect()
    }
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
        match (-activity.effects[need]).max(0) {
            whole if whole == 0 || self.minutes == activity.minutes => whole,
            whole => whole * self.minutes as i64 / activity.minutes as i64,
        }
    }

    /// The needs that it would lower by a point or more, and by how much.
    pub(crate) fn reliefs(&self, world: &World) -> impl Iterator<Item = (usize, Fixed)> {
        let lowered = world.activities[self.action.activity].reliefs.iter();
        lowered.map(|&(need, _)| (need, self.relief(world, need))).filter(|relief| relief.1 >= ONE)
    }

    /// What it takes and gives, for people.
    pub(crate) fn note(&self, world: &World) -> String {
        let activity = &world.activities[self.action.activity];
        let object = self.action.object(world).map(|object| spoken(&world.objects[object].name));
        let mut notes = Vec::from_iter(object);
        notes.push(format!("{} min", self.travel + self.minutes));
        notes.extend((self.price > 0).then(|| format!("{} coins", self.price)));
        for (need, relief) in self.reliefs(world) {
            notes.push(format!("{} -{}", world.needs[need], relief / ONE));
        }
        for &(item, count) in &activity.makes {
            notes.push(format!("{} +{count}", world.items[item].name));
        }
        notes.extend(
            activity.lesson.map(|lesson| {
                format!("{} {}", world.skills[lesson.skill].name, lesson.mode.name())
            }),
        );
        notes.join(", ")
    }
}
