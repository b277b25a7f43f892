//! Both searches against Dijkstra's algorithm on the states of small random tasks.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use counterplay_core::{Limits, Rng, Stop};
use counterplay_plan::{Action, Search, Task};

const FACTS: usize = 8;

type Condition = Vec<(usize, bool)>;

struct Step {
    needs: Condition,
    effects: Vec<(Condition, (usize, bool))>,
    cost: u64,
}

fn holds(condition: &Condition, state: usize) -> bool {
    condition.iter().all(|&(fact, truth)| (state >> fact & 1 == 1) == truth)
}

impl Step {
    fn apply(&self, state: usize) -> Option<usize> {
        let made = |truth| {
            let active =
                self.effects.iter().filter(|(when, made)| made.1 == truth && holds(when, state));
            active.fold(0, |bits, (_, made)| bits | 1 << made.0)
        };
        holds(&self.needs, state).then(|| state & !made(false) | made(true))
    }
}

fn cheapest(steps: &[Step], start: usize, goal: &Condition) -> Option<u64> {
    let (mut open, mut done) = (BinaryHeap::from([Reverse((0, start))]), [false; 1 << FACTS]);
    while let Some(Reverse((cost, state))) = open.pop() {
        if holds(goal, state) {
            return Some(cost);
        } else if !std::mem::replace(&mut done[state], true) {
            open.extend(
                steps
                    .iter()
                    .filter_map(|step| Some(Reverse((cost + step.cost, step.apply(state)?)))),
            );
        }
    }
    None
}

#[test]
fn plans_are_valid_and_optimal_ones_cheapest() {
    let mut solvable = 0;
    for seed in 0..1_500 {
        let mut rng = Rng::new(seed);
        let literals = |rng: &mut Rng, count| -> Condition {
            (0..count).map(|_| (rng.below(FACTS), rng.below(3) > 0)).collect()
        };
        let conditional = seed as usize % 2;
        let steps: Vec<Step> = (0..14)
            .map(|at| Step {
                needs: literals(&mut rng, at % 3),
                effects: literals(&mut rng, 3)
                    .into_iter()
                    .map(|made| (literals(&mut rng, at % 2 * conditional), made))
                    .collect(),
                cost: rng.below(5) as u64,
            })
            .collect();
        let (start, goal) = (rng.below(1 << FACTS), literals(&mut rng, 4));

        let mut task = Task::new();
        let facts: Vec<_> = (0..FACTS).map(|fact| task.fact(start >> fact & 1 == 1)).collect();
        let literal =
            |&(fact, truth): &(usize, bool)| if truth { facts[fact] } else { !facts[fact] };
        for step in &steps {
            let action = step
                .needs
                .iter()
                .map(literal)
                .fold(Action::new("step").costs(step.cost), Action::needs);
            task.add(step.effects.iter().fold(action, |action, (when, made)| {
                action.when(when.iter().map(literal), literal(made))
            }));
        }
        goal.iter().for_each(|wanted| task.require(literal(wanted)));

        let least = cheapest(&steps, start, &goal);
        solvable += usize::from(least.is_some());
        for search in [Search::Greedy, Search::Optimal] {
            let report = task.solve(search, &Limits::none());
            assert_eq!(
                (report.plan.is_some(), report.stop),
                (least.is_some(), Stop::Finished),
                "seed {seed}"
            );
            let Some(plan) = report.plan else { continue };
            let end = plan.actions.iter().try_fold(start, |state, &at| steps[at].apply(state));
            assert!(end.is_some_and(|end| holds(&goal, end)), "seed {seed}");
            assert!(search == Search::Greedy || Some(plan.cost) == least, "seed {seed}");
        }
    }
    assert!((300..1_400).contains(&solvable), "{solvable}");
}
