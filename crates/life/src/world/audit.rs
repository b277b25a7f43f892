//! What can be wrong with a world whose names are all known.

use counterplay_core::Result;

use super::file::{WorldFile, in_order};
use super::names::Faults;
use super::{TOP_LEVEL, World};

pub(super) fn audit(world: &mut World, file: &WorldFile, faults: &mut Faults) -> Result<()> {
    rank_skills(world, file, faults);
    check_places(world, file, faults);
    faults.settle()?;
    check_supplies(world, file, faults);
    faults.settle()
}

/// Sets each skill's depth. Those that get none lie on a cycle, or behind one.
fn rank_skills(world: &mut World, file: &WorldFile, faults: &mut Faults) {
    let mut depths: Vec<Option<usize>> = vec![None; world.skills.len()];
    for _ in 0..depths.len() {
        for (at, skill) in world.skills.iter().enumerate() {
            depths[at] = skill
                .requires
                .iter()
                .try_fold(0, |depth, &(before, _)| Some(depth.max(depths[before]? + 1)));
        }
    }
    if let Some(stuck) = depths.iter().position(Option::is_none) {
        let back = |&skill: &usize| {
            world.skills[skill]
                .requires
                .iter()
                .map(|needed| needed.0)
                .find(|&before| depths[before].is_none())
        };
        let walk: Vec<usize> = std::iter::successors(Some(stuck), back)
            .skip(depths.len())
            .take(depths.len() + 1)
            .collect();
        let length = walk[1..].iter().position(|&skill| skill == walk[0]).unwrap_or(0) + 2;
        let names: Vec<&str> =
            walk[..length].iter().map(|&skill| world.skills[skill].name.as_str()).collect();
        let fault = format!("the technology tree has a cycle: {}", names.join(" requires "));
        faults.add(in_order(&file.skill)[walk[0]].0.span(), fault);
    }
    world.skills.iter_mut().zip(depths).for_each(|(skill, depth)| skill.depth = depth.unwrap_or(0));
}

fn check_places(world: &World, file: &WorldFile, faults: &mut Faults) {
    for (object, (name, _)) in in_order(&file.object).into_iter().enumerate() {
        if world.map.spots.iter().all(|spot| spot.object != object) {
            faults.add(
                name.span(),
                "this object stands nowhere: put it in a stage's map, or give it `places`",
            );
        }
    }
    for (at, spot) in world.map.spots.iter().enumerate() {
        let mut users = world.actors.iter().filter(|actor| actor.spots[spot.object].contains(&at));
        if let Some(actor) = users.find(|actor| world.map.steps(actor.at_start.cell, at).is_none())
        {
            let (object, stage) =
                (&world.objects[spot.object].name, &world.map.stages[spot.stage].name);
            faults.add(
                spot.span.clone(),
                format!("this `{object}` in `{stage}` is unreachable for {}", actor.name),
            );
        }
    }
    for ((name, _), activity) in in_order(&file.activity).into_iter().zip(&world.activities[1..]) {
        if activity.objects.is_empty() && !activity.partner {
            faults.add(name.span(), "no object offers this activity, and it has no `partner`");
        }
    }
}

/// Finds all that anybody could ever do, from what the actors start with.
fn check_supplies(world: &World, file: &WorldFile, faults: &mut Faults) {
    let starts = || world.actors.iter().map(|actor| &actor.at_start);
    let mut levels: Vec<u8> = (0..world.skills.len())
        .map(|skill| starts().map(|person| person.levels[skill]).max().unwrap_or(0))
        .collect();
    let mut held: Vec<bool> =
        (0..world.items.len()).map(|item| starts().any(|person| person.items[item] > 0)).collect();
    let (mut taught, mut relieved) = (vec![false; levels.len()], vec![false; world.needs.len()]);
    let mut locked: Vec<_> = world.activities.iter().collect();
    loop {
        let before = locked.len();
        locked.retain(|activity| {
            let is_open = activity.requires.iter().all(|&(skill, level)| levels[skill] >= level)
                && activity.uses.iter().all(|&(item, _)| held[item]);
            if is_open {
                activity.makes.iter().for_each(|&(item, _)| held[item] = true);
                relieved
                    .iter_mut()
                    .zip(&activity.effects)
                    .for_each(|(is, &effect)| *is |= effect < 0);
                if let Some(lesson) = activity.lesson.filter(|lesson| lesson.rate > 0) {
                    (levels[lesson.skill], taught[lesson.skill]) = (TOP_LEVEL, true);
                }
            }
            !is_open
        });
        if locked.len() == before {
            break;
        }
    }
    for (skill, (name, _)) in
        in_order(&file.skill).into_iter().enumerate().filter(|&(skill, _)| !taught[skill])
    {
        let is_named = world.teachers(skill).next().is_some();
        faults.add(
            name.span(),
            if is_named {
                "nothing that an actor could ever do teaches this skill"
            } else {
                "nothing teaches this skill"
            },
        );
    }
    for ((name, _), _) in
        in_order(&file.need).into_iter().zip(relieved).filter(|(_, relieved)| !relieved)
    {
        faults.add(name.span(), "nothing relieves this need");
    }
    for ((name, _), _) in in_order(&file.item).into_iter().zip(held).filter(|(_, held)| !held) {
        faults.add(name.span(), "nothing makes or buys this item");
    }
}
