//! Plans for the most pressing aim that can be reached, and follows the plan until a step cannot
//! be taken or something more pressing comes up.

mod problem;
mod text;

use serde::{Deserialize, Serialize};

use crate::fixed::ONE;
use crate::goals::Goal;
use crate::person::{CONSCIENTIOUSNESS, EXTRAVERSION};
use crate::turn::{Action, Intent};
use crate::world::{TOP_LEVEL, WAIT};
use crate::{Turn, World};
use problem::Problem;

/// A need presses once an hour would bring it this near to critical.
const MARGIN: i64 = 22 * ONE;

/// What a plan is made for, and of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Fact {
    Met(usize),
    Has(usize, i64),
    Level(usize, u8),
    Worked,
    /// With this actor, or with any.
    Talked(Option<usize>),
    Amused,
}

/// An action, to be repeated until a fact holds.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Step {
    action: Action,
    until: Fact,
}

impl Step {
    pub(crate) fn fits(&self, world: &World) -> bool {
        self.action.fits(world)
            && match self.until {
                Fact::Met(need) => need < world.needs.len(),
                Fact::Has(item, _) => item < world.items.len(),
                Fact::Level(skill, level) => skill < world.skills.len() && level <= TOP_LEVEL,
                Fact::Worked | Fact::Talked(_) | Fact::Amused => false,
            }
    }
}

impl Fact {
    fn holds(self, world: &World, turn: &Turn) -> bool {
        match self {
            Fact::Met(need) => {
                turn.me.needs[need] + 60 * world.activities[WAIT].drift[need] + MARGIN
                    < world.settings.critical.0
            }
            Fact::Has(item, count) => turn.me.items[item] >= count,
            Fact::Level(skill, level) => turn.me.levels[skill] >= level,
            Fact::Worked | Fact::Talked(_) | Fact::Amused => false,
        }
    }
}

/// The rest of the last plan, if it was for this aim and can go on.
fn resumed(world: &World, turn: &Turn, aim: &[Fact]) -> Option<Vec<Step>> {
    let rest: Vec<Step> =
        turn.plan.iter().copied().filter(|step| !step.until.holds(world, turn)).collect();
    let (next, last) = (rest.first()?, rest.last()?);
    (aim.contains(&last.until) && turn.offers.iter().any(|offer| offer.action == next.action))
        .then_some(rest)
}

/// Most pressing first. The traits decide how often goals and company come before a pastime.
fn aims(world: &World, turn: &Turn) -> Vec<Vec<Fact>> {
    let me = &turn.me;
    let mut needs: Vec<usize> =
        (0..world.needs.len()).filter(|&need| !Fact::Met(need).holds(world, turn)).collect();
    needs.sort_by_key(|&need| -me.needs[need]);
    let mut aims: Vec<Vec<Fact>> = needs.into_iter().map(|need| vec![Fact::Met(need)]).collect();
    aims.push(vec![Fact::Worked]);
    let low = world.items.iter().enumerate().filter(|&(at, item)| 2 * me.items[at] < item.keep);
    aims.extend(low.map(|(at, item)| vec![Fact::Has(at, item.keep)]));
    let is_inclined =
        |salt, chance| turn.fancy(Action { activity: WAIT, target: salt }, ONE) < chance;
    if is_inclined(1, me.traits[EXTRAVERSION] * 2 / 3) {
        aims.extend(me.goals.iter().filter_map(|goal| {
            if let Goal::Friend(other) = *goal {
                Some(vec![Fact::Talked(Some(other))])
            } else {
                None
            }
        }));
        aims.push(vec![Fact::Talked(None)]);
    }
    if let Some(goal) = me.ambition(world) {
        let levels: Vec<Fact> = goal
            .lacking(world, me)
            .into_iter()
            .map(|(skill, level)| Fact::Level(skill, level))
            .collect();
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
        let (action, reason) = (
            plan[0].action,
            if explains { text::reason(world, &aim, &plan, is_new) } else { String::new() },
        );
        // A step for which no fact can come true is done once it is taken.
        plan.retain(|step| step.fits(world));
        return Intent { action, reason, plan };
    }
    Intent { reason: "there is no plan for anything".to_owned(), ..Intent::new(Action::WAIT) }
}

pub(super) fn pddl(world: &World, turn: &Turn) -> (String, String) {
    let mut problems = aims(world, turn).into_iter().map(|aim| Problem::new(world, turn, &aim));
    let solvable = problems.find(|problem| problem.solve().is_some());
    text::pddl(world, &solvable.unwrap_or_else(|| Problem::new(world, turn, &[Fact::Amused])))
}
