//! The cast, as the file describes it.

use toml::Spanned;

use super::build::Index;
use super::file::{self, Name, WorldFile, in_order};
use super::names::{Faults, Names};
use super::{Actor, World};
use crate::fixed::ONE;
use crate::goals::Goal;
use crate::person::{Job, Person, TRAITS};
use crate::scenario::is_controller;

pub(super) fn cast(
    file: &WorldFile,
    world: &World,
    index: &Index,
    faults: &mut Faults,
) -> Vec<Actor> {
    let given = in_order(&file.actor);
    let home = |(name, actor): &(&Name, &file::Actor)| {
        if actor.home.is_none() {
            faults.add(name.span(), "an actor needs a `home`");
        }
        index.stages.find(actor.home.as_ref()?, faults)
    };
    let Some(homes) =
        given.iter().map(home).collect::<Vec<_>>().into_iter().collect::<Option<Vec<_>>>()
    else {
        return Vec::new();
    };
    let actor = |(role, &(name, actor)): (usize, &(&Name, &file::Actor))| {
        let (home, mut spots) = (homes[role], vec![Vec::new(); world.objects.len()]);
        for (at, spot) in world.map.spots.iter().enumerate() {
            if spot.stage == home || !homes.contains(&spot.stage) {
                spots[spot.object].push(at);
            }
        }
        if let Some(spec) = actor.controller.as_ref().filter(|spec| !is_controller(spec.as_ref())) {
            faults.add(
                spec.span(),
                "a controller is utility, rules, planner, or a file that ends in .clp",
            );
        }
        let housemates_before = homes[..role].iter().filter(|&&other| other == home).count();
        let mut at_start = person(role, actor, file, world, index, faults);
        match world.map.waking_place(home, housemates_before) {
            Some(cell) => at_start.cell = cell,
            None => faults.add(name.span(), "this actor's home has no floor"),
        }
        let controller =
            actor.controller.as_ref().map_or("utility", |spec| spec.as_ref()).to_owned();
        Actor { name: name.as_ref().clone(), controller, spots, at_start }
    };
    given.iter().enumerate().map(actor).collect()
}

fn person(
    role: usize,
    given: &file::Actor,
    file: &WorldFile,
    world: &World,
    index: &Index,
    faults: &mut Faults,
) -> Person {
    let traits = Names::new("trait", TRAITS.len(), &TRAITS).spread(
        &given.traits,
        ONE / 2,
        faults,
        |value| value.0,
    );
    let levels = index.skills.spread(&given.skills, 0, faults, |level| level.0 as u8);
    let career = given.job.as_ref().and_then(|career| index.careers.find(career, faults));
    let mut person = Person {
        role,
        traits: std::array::from_fn(|at| traits[at]),
        tastes: index.topics.spread(&given.tastes, 5 * ONE, faults, |taste| taste.0),
        needs: in_order(&file.need).iter().map(|(_, need)| need.start.0).collect(),
        points: levels.iter().map(|&level| world.points_for(level)).collect(),
        levels,
        items: index.items.spread(&given.items, 0, faults, |count| count.0),
        money: given.money.0,
        job: career.map(|career| Job { career, rank: 0, minutes: 0 }),
        affinity: index.actors.spread(&given.affinity, 0, faults, |affinity| affinity.0),
        goals: Vec::new(),
        progress: vec![None; world.activities.len()],
        last_done: vec![None; world.activities.len()],
        ..Person::default()
    };
    person.goals =
        given.goals.iter().filter_map(|given| goal(given, role, world, index, faults)).collect();
    for (name, _) in given.skills.iter().filter(|(_, level)| level.0 > 0) {
        if index
            .skills
            .find(name, faults)
            .is_some_and(|skill| !person.meets(&world.skills[skill].requires))
        {
            faults.add(name.span(), "the actor lacks this skill's prerequisites");
        }
    }
    let work =
        world.activities.iter().find(|activity| career.is_some() && activity.career == career);
    if let Some((job, _)) =
        given.job.as_ref().zip(work).filter(|(_, work)| !person.meets(&work.requires))
    {
        faults.add(job.span(), "the actor lacks the skills for this job");
    }
    person
}

fn goal(
    given: &Spanned<file::Goal>,
    role: usize,
    world: &World,
    index: &Index,
    faults: &mut Faults,
) -> Option<Goal> {
    let file::Goal { skill, level, career, rank, savings, friend } = given.as_ref();
    let fault = match (skill, career, savings, friend) {
        (Some(skill), None, None, None) => {
            return Some(Goal::Skill(
                index.skills.find(skill, faults)?,
                level.map_or(1, |level| level.0 as u8),
            ));
        }
        (None, Some(career), None, None) => {
            let (career, rank) =
                (index.careers.find(career, faults)?, rank.map_or(0, |rank| rank.0 as usize - 1));
            if rank < world.careers[career].ranks.len() {
                return Some(Goal::Career(career, rank));
            }
            "the career has no such rank"
        }
        (None, None, Some(coins), None) => return Some(Goal::Savings(coins.0)),
        (None, None, None, Some(friend)) => match index.actors.find(friend, faults)? {
            other if other != role => return Some(Goal::Friend(other)),
            _ => "a friend is somebody else",
        },
        _ => "a goal names one of `skill`, `career`, `savings` and `friend`",
    };
    faults.add(given.span(), fault);
    None
}
