//! Plans in words, and tasks in PDDL.

use super::problem::Problem;
use crate::World;
use crate::plan::{Fact, Step};
use crate::words::series;
use crate::world::spoken;

/// A reason names no more of a plan's steps than this.
const NAMED_STEPS: usize = 3;

impl Fact {
    fn words(self, world: &World) -> String {
        match self {
            Fact::Met(need) => format!("{} met", world.needs[need]),
            Fact::Has(item, count) => format!("{} {count} held", world.items[item].name),
            Fact::Level(skill, level) => format!("{} {level}", world.skills[skill].name),
            Fact::Worked => "a shift worked".to_owned(),
            Fact::Talked(None) => "some company".to_owned(),
            Fact::Talked(Some(other)) => format!("time with {}", world.actors[other].name),
            Fact::Amused => "a pastime".to_owned(),
        }
    }

    /// What follows "I want to".
    fn wish(self, world: &World) -> String {
        match self {
            Fact::Met(need) => format!("ease my {}", spoken(&world.needs[need])),
            Fact::Has(item, _) => format!("stock up on {}", spoken(&world.items[item].name)),
            Fact::Level(skill, level) => {
                format!("reach {} {level}", spoken(&world.skills[skill].name))
            }
            Fact::Worked => "work my shift".to_owned(),
            Fact::Talked(None) => "have some company".to_owned(),
            Fact::Talked(Some(other)) => format!("spend time with {}", world.actors[other].name),
            Fact::Amused => "pass the time pleasantly".to_owned(),
        }
    }

    fn symbol(self, world: &World) -> String {
        self.words(world).replace(' ', "-")
    }
}

pub(super) fn reason(world: &World, aim: &[Fact], plan: &[Step]) -> String {
    let mut wishes = Vec::from_iter(aim.iter().map(|fact| fact.wish(world)));
    let mut steps = Vec::from_iter(plan.iter().map(|step| step.action.label(world)));
    wishes.dedup();
    steps.dedup();
    let (wishes, more) =
        (series(&wishes), if steps.len() > NAMED_STEPS { ", and more" } else { "" });
    steps.truncate(NAMED_STEPS);
    match steps.len() {
        1 => format!("I want to {wishes}."),
        _ => format!("I want to {wishes}, so I plan on {}{more}.", steps.join(", then ")),
    }
}

pub(super) fn detail(world: &World, aim: &[Fact], plan: &[Step], is_new: bool) -> String {
    let step = |step: &Step| match step.until {
        Fact::Level(..) => format!("{} until {}", step.action.name(world), step.until.words(world)),
        Fact::Has(item, count @ 2..) => {
            format!("{} for {count} {}", step.action.name(world), world.items[item].name)
        }
        _ => step.action.name(world),
    };
    let aim = Vec::from_iter(aim.iter().map(|fact| fact.words(world))).join(" and ");
    let steps = Vec::from_iter(plan.iter().map(step)).join(", then ");
    format!("{} for {aim}: {steps}", if is_new { "a new plan" } else { "the plan" })
}

pub(super) fn pddl(world: &World, problem: &Problem) -> (String, String) {
    let atom = |fact: &Fact| format!("({})", fact.symbol(world));
    let atoms = |facts: &[Fact]| Vec::from_iter(facts.iter().map(atom)).join(" ");
    let mut domain = format!(
        "(define (domain life)\n  (:requirements :strips :action-costs)\n  (:predicates {})\n  (:functions (total-cost))",
        atoms(&problem.facts)
    );
    for operator in &problem.operators {
        let Step { action, until } = operator.step;
        let (name, aim) = (action.name(world).replace('@', "-at-"), until.symbol(world));
        let (needs, cost) = (atoms(&operator.needs), operator.cost);
        domain += &format!(
            "\n  (:action {name}-for-{aim}\n    :parameters ()\n    :precondition (and {needs})\n    :effect (and ({aim}) (increase (total-cost) {cost})))"
        );
    }
    let goal = atoms(&problem.goal);
    let problem = format!(
        "(define (problem now) (:domain life)\n  (:init (= (total-cost) 0))\n  (:goal (and {goal}))\n  (:metric minimize (total-cost)))\n"
    );
    (domain + ")\n", problem)
}
