//! Grounding: instantiates the action schemas that are reachable in the delete relaxation, and the
//! axioms that they and the goal ask for.

mod atoms;
mod guards;
mod instance;
mod join;
mod limits;
mod rules;
mod triggers;

use counterplay_core::{Budget, Limits, Result};

use crate::Task;
use crate::pddl::Pddl;
use instance::TaskBuilder;
use limits::{Halt, MOST_TRIES, halted};
use rules::{Program, action_atoms};

impl Pddl {
    /// Every action that might ever be taken, with objects in place of its variables. It fails if
    /// they are too many, or if `limits` run out of time or are cancelled.
    pub fn ground(&self, limits: &Limits) -> Result<Task> {
        ground(self, limits)
    }
}

fn ground(pddl: &Pddl, limits: &Limits) -> Result<Task> {
    let budget = Budget::start(&limits.clone().with_nodes(MOST_TRIES));
    let (meter, action_atoms) = (&mut budget.meter(), action_atoms(pddl));
    let in_action = |(id, halt): (u32, Halt)| {
        let subject = format!("action `{}`", pddl.schemas.name(id));
        halted(halt, &pddl.domain, pddl.schemas.get(id).span, &subject)
    };
    let program = Program::new(pddl, &action_atoms);
    let mut reached = join::reach(pddl, &program, meter).map_err(in_action)?;
    let actions = std::mem::take(&mut reached.actions);
    let mut builder = TaskBuilder::new(pddl, &program.is_static, reached);
    for atom in actions {
        builder.add_action(atom, meter).map_err(in_action)?;
    }
    builder.add_goal(meter).map_err(|halt| halted(halt, &pddl.problem, pddl.goal.1, "the goal"))?;
    builder.finish(meter).map_err(|(predicate, span, halt)| {
        let subject = format!("derived predicate `{}`", pddl.predicates.name(predicate));
        halted(halt, &pddl.domain, span, &subject)
    })
}
