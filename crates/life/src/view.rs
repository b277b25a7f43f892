//! A town as JSON, for pages and scripts. `docs/life-clients.md` lists the fields.

use serde_json::{Value, json};

use crate::district::District;
use crate::fixed::{ONE, real};
use crate::person::{Action, Person, TRAITS};
use crate::time::DAY;
use crate::world::{World, spoken};
use crate::{Entry, Town, Turn};

/// Of a walk, a scene shows this many cells at most.
const LONGEST_TRAIL: usize = 200;

impl Town {
    /// What never changes: the stages and their objects, and the actors' names.
    #[doc(hidden)]
    pub fn layout(&self) -> Value {
        let (world, map) = (&self.world, &self.world.map);
        let stages = map.stages.iter().map(|stage| {
            let rows = map.cells[stage.cells.clone()].chunks(stage.width).map(|row| row.iter().map(|cell| cell.ground).collect::<String>());
            let rooms = stage.rooms.iter().map(|(name, cell)| json!({"name": spoken(name), "at": map.position(*cell)}));
            json!({"name": spoken(&stage.name), "at": stage.at, "outdoors": stage.outdoors, "rows": Value::from_iter(rows), "rooms": Value::from_iter(rooms)})
        });
        let objects = map.spots.iter().map(|spot| {
            let object = &world.objects[spot.object];
            json!({"name": object.name, "icon": object.icon, "at": map.position(spot.cell)})
        });
        json!({
            "name": world.name,
            "stages": Value::from_iter(stages),
            "objects": Value::from_iter(objects),
            "actors": Value::from_iter((0..self.population()).map(|actor| self.name(actor))),
            "district_size": world.actors.len(),
        })
    }

    /// Where everybody is, what they do, and the cells that they have walked since the last call.
    #[doc(hidden)]
    pub fn take_scene(&mut self) -> Value {
        let (world, mut trails) = (&*self.world, vec![Vec::new(); self.population()]);
        for (actor, cell) in self
            .records
            .iter_mut()
            .flat_map(|it| it.notes.footprints.replace(Vec::new()).unwrap_or_default())
        {
            trails[actor].push(world.map.position(cell));
        }
        let people = self.districts.iter().flat_map(|district| &district.people);
        let actors = people.zip(trails).map(|(person, trail)| {
            let activity = person.task.map(|task| &world.activities[task.action.activity]);
            json!({
                "at": world.map.position(person.cell),
                "trail": trail[trail.len().saturating_sub(LONGEST_TRAIL)..],
                "doing": person.task.map(|task| task.action.label(world)),
                "icon": activity.map(|activity| &activity.icon),
                "walking": person.task.is_some_and(|task| !task.arrived),
                "mood": person.mood(),
                "valence": real(person.valence),
            })
        });
        let (tick, actors) = (self.tick(), Value::from_iter(actors));
        json!({"tick": tick, "date": world.date(tick), "minute": world.moment(tick) % DAY, "hash": self.hash(), "actors": actors})
    }

    /// All about one actor: what it feels, knows and wants, why it does what it does, and what it
    /// could and could not do.
    #[doc(hidden)]
    pub fn portrait(&self, actor: usize) -> Value {
        let ((district, who), world, turn) = (self.locate(actor), &*self.world, self.turn(actor));
        let (here, me) = (&self.districts[district], &turn.me);
        let intent = &here.intents[who];
        let action =
            if intent.is_pending { Some(intent.action) } else { me.task.map(|task| task.action) };
        let progress =
            |at: usize| me.progress[at].unwrap_or(0) as f64 / world.activities[at].minutes as f64;
        let needs = world.needs.iter().zip(&me.needs);
        let relations = (0..here.people.len()).filter(|&other| other != who).map(|other| {
            json!({"name": self.name(here.first + other), "affinity": real(me.affinity[other]), "relation": world.relation(me.affinity[other])})
        });
        let tastes = world
            .topics
            .iter()
            .zip(&me.tastes)
            .filter(|(_, taste)| (**taste - 5 * ONE).abs() >= ONE);
        let items = world.items.iter().zip(&me.items).filter(|(_, count)| **count > 0);
        let diary = self.records[district].diaries.iter().filter(|entry| entry.actor == actor);
        let dated = |entry: &Entry| {
            let mut line = json!(entry);
            line["date"] = world.date(entry.tick).into();
            line
        };
        json!({
            "name": self.name(actor),
            "tick": turn.tick,
            "controller": self.scenario.controllers[self.scenario.controller_of(who)].name(),
            "place": world.map.place_name(me.cell),
            "action": action.map(|action| action.name(world)),
            "doing": action.map(|action| action.label(world)),
            "progress": action.map(|action| progress(action.activity)),
            "pending": intent.is_pending,
            "reason": intent.reason,
            "detail": intent.detail,
            "mood": me.mood(),
            "valence": real(me.valence),
            "arousal": real(me.arousal),
            "money": me.money,
            "job": me.job.map(|job| &world.careers[job.career].ranks[job.rank].title),
            "traits": Value::from_iter(TRAITS.iter().zip(me.traits).map(|(name, value)| json!({"name": name, "value": real(value)}))),
            "needs": Value::from_iter(needs.map(|(name, &level)| json!({"name": name, "level": real(level), "critical": level >= world.settings.critical.0}))),
            "tastes": Value::from_iter(tastes.map(|(name, &taste)| json!({"name": spoken(name), "taste": real(taste)}))),
            "items": Value::from_iter(items.map(|(item, count)| json!({"name": item.name, "count": count}))),
            "relations": Value::from_iter(relations),
            "goals": Value::from_iter(me.goals.iter().map(|goal| goal.text(world))),
            "skills": skills(world, me, &turn.wanted_levels),
            "actions": turn.actions(world),
            "locked": turn.locked,
            "menu": menu(world, here, who, &turn),
            "diary": Value::from_iter(diary.map(dated)),
        })
    }
}

/// What an action is mainly good for: `talk`, `work`, `shopping`, `learning`, a need, or `other`.
fn purpose(world: &World, action: Action) -> String {
    let activity = &world.activities[action.activity];
    let relieved = (0..world.needs.len()).filter(|&need| activity.effects[need] < 0);
    spoken(match relieved.min_by_key(|&need| activity.effects[need]) {
        _ if activity.partner => "talk",
        _ if activity.career.is_some() => "work",
        _ if !activity.wares.is_empty() => "shopping",
        _ if activity.lesson.is_some() => "learning",
        Some(need) => &world.needs[need],
        None => "other",
    })
}

/// Every action, legal or locked, always in the same order.
fn menu(world: &World, here: &District, who: usize, turn: &Turn) -> Value {
    Value::from_iter(here.repertoire(world, who).into_iter().map(|(action, missing)| {
        let offer = turn.offers.iter().chain(&turn.nearby).find(|offer| offer.action == action);
        json!({
            "name": action.name(world),
            "label": action.label(world),
            "icon": world.activities[action.activity].icon,
            "purpose": purpose(world, action),
            "locked": offer.is_none(),
            "note": offer.map_or_else(|| missing.join("; "), |offer| offer.note(world)),
        })
    }))
}

fn skills(world: &World, me: &Person, wanted: &[u8]) -> Value {
    Value::from_iter(world.skills.iter().enumerate().map(|(at, skill)| {
        let requires = skill.requires.iter().map(|&(before, level)| json!({"name": world.skills[before].name, "level": level, "met": me.levels[before] >= level}));
        let [from, to] = [me.levels[at], me.levels[at] + 1].map(|level| world.points_for(level));
        json!({
            "name": skill.name,
            "depth": skill.depth,
            "level": me.levels[at],
            "points": real(me.points[at]),
            "progress": real((me.points[at] - from) * ONE / (to - from)),
            "open": me.meets(&skill.requires),
            "wanted": wanted[at],
            "requires": Value::from_iter(requires),
        })
    }))
}
