//! Plans in words, and tasks in PDDL.

use super::problem::Problem;
use super::{Fact, Step};
use crate::World;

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

    fn atom(self, world: &World) -> String {
        format!("({})", self.words(world).replace(' ', "-"))
    }
}

pub(super) fn reason(world: &World, aim: &[Fact], plan: &[Step], is_new: bool) -> String {
    let step = |step: &Step| match step.until {
        Fact::Level(..) => format!("{} until {}", step.action.name(world), step.until.words(world)),
        Fact::Has(item, count @ 2..) => {
            format!("{} for {count} {}", step.action.name(world), world.items[item].name)
        }
        _ => step.action.name(world),
    };
    let (aim, steps) = (
        Vec::from_iter(aim.iter().map(|fact| fact.words(world))),
        Vec::from_iter(plan.iter().map(step)),
    );
    format!(
        "{} for {}: {}",
        if is_new { "a new plan" } else { "the plan" },
        aim.join(" and "),
        steps.join(", then ")
    )
}

pub(super) fn pddl(world: &World, problem: &Problem) -> (String, String) {
    let atoms =
        |facts: &[Fact]| Vec::from_iter(facts.iter().map(|fact| fact.atom(world))).join(" ");
    let mut domain = format!(
        "(define (domain life)\n  (:requirements :strips :action-costs)\n  (:predicates {})\n  (:functions (total-cost))",
        atoms(&problem.facts)
    );
    for operator in &problem.operators {
        let Step { action, until } = operator.step;
        let name = format!(
            "{}-for-{}",
            action.name(world).replace('@', "-at-"),
            until.words(world).replace(' ', "-")
        );
        let (needs, made, cost) = (atoms(&operator.needs), until.atom(world), operator.cost);
        domain += &format!(
            "\n  (:action {name}\n    :parameters ()\n    :precondition (and {needs})\n    :effect (and {made} (increase (total-cost) {cost})))"
        );
    }
    let goal = atoms(&problem.goal);
    let problem = format!(
        "(define (problem now) (:domain life)\n  (:init (= (total-cost) 0))\n  (:goal (and {goal}))\n  (:metric minimize (total-cost)))\n"
    );
    (domain + ")\n", problem)
}
