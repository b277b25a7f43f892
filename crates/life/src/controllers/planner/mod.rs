//! Goal-oriented action planning (GOAP): plans for the most pressing aim that can be reached, and
//! follows the plan until a step cannot be taken or something more pressing comes up.

mod problem;
mod text;

use crate::fixed::ONE;
use crate::person::{Action, CONSCIENTIOUSNESS, EXTRAVERSION, Goal};
use crate::plan::{Fact, Step};
use crate::turn::Intent;
use crate::world::WAIT;
use crate::{Turn, World};
use problem::Problem;

/// The rest of the last plan, if it was for this aim and can go on.
fn resumed(world: &World, turn: &Turn, aim: &[Fact]) -> Option<Vec<Step>> {
    let rest: Vec<Step> =
        turn.plan.iter().copied().filter(|step| !step.until.holds(world, &turn.me)).collect();
    let (next, last) = (rest.first()?, rest.last()?);
    (aim.contains(&last.until) && turn.offers.iter().any(|offer| offer.action == next.action))
        .then_some(rest)
}

/// Most pressing first. The traits decide how often goals and company come before a pastime.
fn aims(world: &World, turn: &Turn) -> Vec<Vec<Fact>> {
    let me = &turn.me;
    let mut needs: Vec<usize> =
        (0..world.needs.len()).filter(|&need| !Fact::Met(need).holds(world, &turn.me)).collect();
    needs.sort_by_key(|&need| -me.needs[need]);
    let mut aims: Vec<Vec<Fact>> = needs.into_iter().map(|need| vec![Fact::Met(need)]).collect();
    aims.push(vec![Fact::Worked]);
    let low = world.items.iter().enumerate().filter(|&(at, item)| 2 * me.items[at] < item.keep);
    aims.extend(low.map(|(at, item)| vec![Fact::Has(at, item.keep)]));
    let is_inclined =
        |salt, chance| turn.noise(Action { activity: WAIT, target: salt }, ONE) < chance;
    if is_inclined(1, me.traits[EXTRAVERSION] * 2 / 3) {
        aims.extend(me.goals.iter().filter_map(|goal| match *goal {
            Goal::Friend(other) => Some(vec![Fact::Talked(Some(other))]),
            _ => None,
        }));
        aims.push(vec![Fact::Talked(None)]);
    }
    if let Some(goal) = me.ambition(world) {
        let levels = Vec::from_iter(goal.lacking(world, me).into_iter().map(Fact::level));
        if resumed(world, turn, &levels).is_some()
            || is_inclined(2, ONE / 20 + me.traits[CONSCIENTIOUSNESS] / 3)
        {
            aims.push(levels);
        }
    }
    aims.push(vec![Fact::Amused]);
    aims
}

pub(super) fn decide(world: &World, turn: &Turn, explains: bool) -> Intent {
    for aim in aims(world, turn) {
        let old = resumed(world, turn, &aim);
        let is_new = old.is_none();
        let Some(mut plan) = old.or_else(|| Problem::new(world, turn, &aim).solve()) else {
            continue;
        };
        let action = plan[0].action;
        let (reason, detail) = match explains {
            true => (text::reason(world, &aim, &plan), text::detail(world, &aim, &plan, is_new)),
            false => Default::default(),
        };
        // A step for which no fact can come true is done once it is taken.
        plan.retain(|step| step.fits(world));
        return Intent { plan, ..Intent::because(action, reason, detail) };
    }
    Intent::because(Action::WAIT, "I can find no plan for anything.", "")
}

pub(super) fn pddl(world: &World, turn: &Turn) -> (String, String) {
    let mut problems = aims(world, turn).into_iter().map(|aim| Problem::new(world, turn, &aim));
    let solvable = problems.find(|problem| problem.solve().is_some());
    text::pddl(world, &solvable.unwrap_or_else(|| Problem::new(world, turn, &[Fact::Amused])))
}
