//! What stands in the way of an action, in words.

use super::District;
use super::offers::Obstacle;
use crate::person::Action;
use crate::turn::Listed;
use crate::world::{Activity, World, spoken};

impl Obstacle {
    pub(super) fn text(self, world: &World, activity: &Activity) -> String {
        let name = |who: usize| &world.actors[who].name;
        match self {
            Obstacle::Skill(skill, level) => {
                format!("needs {} {level}", spoken(&world.skills[skill].name))
            }
            Obstacle::OtherJob => "has another job".to_owned(),
            Obstacle::Money(coins) => format!("needs {coins} coins"),
            Obstacle::SoldOut(ware) => {
                let item = spoken(&world.items[world.wares[ware].item].name);
                format!("{item} sold out until midnight")
            }
            Obstacle::Item(item, count) => {
                let makes = |it: &&Activity| it.makes.iter().any(|made| made.0 == item);
                let source = world.activities.iter().find(makes);
                let source = source.map(|it| format!(", from {}", it.doing)).unwrap_or_default();
                format!("needs {count} × {}{source}", spoken(&world.items[item].name))
            }
            Obstacle::Closed => {
                activity.hours.iter().map(|hours| format!("only {hours}")).collect()
            }
            Obstacle::Closing => {
                let hours = activity.hours.iter();
                hours.map(|hours| format!("too late to fit into {hours}")).collect()
            }
            Obstacle::Taken => "in use".to_owned(),
            Obstacle::NoAccess => "only in other people's homes".to_owned(),
            Obstacle::Nobody => "nobody is free".to_owned(),
            Obstacle::Busy(other) => format!("{} is no longer free", name(other)),
            Obstacle::Private(other) => {
                format!("{} is at home, and lets in only friends", name(other))
            }
            Obstacle::Leaving(other) => {
                format!("{} is too far, and will soon move on", name(other))
            }
        }
    }
}

impl District {
    /// Why a partner cannot be talked to, from what they are doing.
    fn busy(&self, world: &World, other: usize) -> String {
        let (person, name) = (&self.people[other], &world.actors[other].name);
        let place = world.map.place_name(person.cell);
        match person.task {
            Some(task) if !task.arrived => format!("{name} is on the way somewhere"),
            Some(task) if self.is_resting(world, other) => {
                format!("{name} is {}", task.action.label(world))
            }
            Some(task) => {
                format!("{name} is {}; go near first ({place})", task.action.label(world))
            }
            None => format!("{name} is elsewhere; go near first ({place})"),
        }
    }

    /// All that is missing for an action; nothing if it is legal.
    fn missing(&self, world: &World, who: usize, action: Action) -> Vec<String> {
        let (activity, mut texts) = (&world.activities[action.activity], Vec::new());
        let _ = self.lacks(&self.people[who], action.activity, activity, |obstacle| {
            texts.push(obstacle.text(world, activity));
            Ok(())
        });
        let far = self.reach(world, who, action).err();
        let is_near = action.partner(world).is_some_and(|it| self.can_hear(world, who, it));
        let near = || self.talk_here(world, who, action).err();
        texts.extend(if is_near { far.and_then(|_| near()) } else { far }.map(|it| match it {
            Obstacle::Busy(other) => self.busy(world, other),
            _ => it.text(world, activity),
        }));
        // An activity may ask for a skill both by itself and through what it teaches.
        let mut seen = std::collections::HashSet::new();
        texts.retain(|text| seen.insert(text.clone()));
        texts
    }

    /// Every action that the world has for a resident, always in the same order, each with what is
    /// missing for it.
    pub(crate) fn repertoire(&self, world: &World, who: usize) -> Vec<(Action, Vec<String>)> {
        let is_neighbour = |other| other != who && other < self.people.len();
        let actions = world.actions().filter(|it| it.partner(world).is_none_or(is_neighbour));
        let missing = |action| match action {
            Action::WAIT => Vec::new(),
            _ => self.missing(world, who, action),
        };
        actions.map(|action| (action, missing(action))).collect()
    }

    /// Each activity that cannot be done at all, and each locked action that this does not explain.
    pub(crate) fn locked(&self, world: &World, who: usize) -> Vec<Listed> {
        let (repertoire, mut locked) = (self.repertoire(world, who), Vec::new());
        for actions in repertoire.chunk_by(|a, b| a.0.activity == b.0.activity) {
            let activity = &world.activities[actions[0].0.activity];
            let is_closed = actions.iter().all(|(_, missing)| !missing.is_empty());
            let is_alike = actions.iter().all(|(_, missing)| *missing == actions[0].1);
            if is_closed {
                let shared = |text: &&String| actions.iter().all(|it| it.1.contains(text));
                let shared = Vec::from_iter(actions[0].1.iter().filter(shared).cloned());
                let otherwise = if activity.partner { Obstacle::Nobody } else { Obstacle::Taken };
                let note =
                    if shared.is_empty() { vec![otherwise.text(world, activity)] } else { shared };
                let (name, label) = (activity.name.clone(), activity.doing.clone());
                locked.push(Listed { name, label, note: note.join("; ") });
            }
            for (action, missing) in actions.iter().filter(|it| !is_alike && !it.1.is_empty()) {
                let (name, label) = (action.name(world), action.label(world));
                locked.push(Listed { name, label, note: missing.join("; ") });
            }
        }
        locked
    }
}
