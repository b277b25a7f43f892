//! The default search: greedy search and width search take turns, as each is quick on tasks where
//! the other is lost. Both are complete, so the first to end has the answer.

use counterplay_core::Stop;

use super::frontier::{Frontier, Tools};
use super::greedy::GreedySearch;
use super::resources::Resources;
use super::successors::SuccessorGenerator;
use super::width::WidthSearch;
use crate::compiled::CompiledTask;
use crate::heuristics::FfHeuristic;

/// The work that greedy search does alone: some hundredths of a second, enough for a small task.
const HEAD_START: u64 = 10_000_000;

pub(super) fn search(
    task: &CompiledTask,
    resources: &mut Resources,
) -> Result<Option<Vec<u32>>, Stop> {
    take_turns(task, resources, [0, HEAD_START])
}

/// The search that has `spent` less goes next.
fn take_turns(
    task: &CompiledTask,
    resources: &mut Resources,
    mut spent: [u64; 2],
) -> Result<Option<Vec<u32>>, Stop> {
    if task.is_goal(&task.start) {
        return Ok(Some(Vec::new()));
    }
    let (successors, heuristic) = (SuccessorGenerator::new(task), FfHeuristic::new(task));
    let mut tools = Tools { task, successors, heuristic, applicable: Vec::new(), work: 0 };
    let mut greedy = GreedySearch::new(task);
    let mut width = WidthSearch::new(task, resources.memory / 8);
    let searches: [&mut dyn Frontier; _] = [&mut greedy, &mut width];
    loop {
        let turn = usize::from(spent[1] < spent[0]);
        resources.meter.tick()?;
        if searches[turn].expand(&mut tools) {
            resources.expand(searches.iter().map(|search| search.bytes()).sum())?;
        }
        match searches[turn].advance(&mut tools) {
            None => return Ok(None),
            Some(state) if task.is_goal(state) => return Ok(Some(searches[turn].path())),
            Some(_) => spent[turn] += std::mem::take(&mut tools.work) as u64,
        }
    }
}

/// Greedy search ends a small task before the other methods begin, so they are tried here.
#[cfg(test)]
mod tests {
    use counterplay_core::{Budget, Limits, Rng};

    use super::{CompiledTask, FfHeuristic, Resources, take_turns};
    use crate::{Action, Search, Task};

    fn random_task(rng: &mut Rng) -> Task {
        let mut task = Task::new();
        let facts: Vec<_> = (0..9).map(|_| task.fact(rng.below(3) == 0)).collect();
        let mut literal = || [facts[rng.below(9)], !facts[rng.below(9)]][rng.below(3) / 2];
        for _ in 0..14 {
            let action = Action::new("").needs(literal()).needs(literal());
            task.add(action.makes(literal()).makes(literal()).when([literal()], literal()));
        }
        (0..4).for_each(|_| task.require(literal()));
        task
    }

    fn replay(task: &CompiledTask, path: &[u32]) -> Vec<u64> {
        path.iter().fold(task.start.clone(), |state, &operator| {
            let mut next = state.clone();
            assert!(task.is_applicable(&state, operator));
            task.apply(&state, operator, &mut next);
            next
        })
    }

    #[test]
    fn width_search_is_complete_and_lookaheads_are_real() {
        let (mut rng, budget, mut steps) = (Rng::new(1), Budget::start(&Limits::none()), [0; 2]);
        for _ in 0..1_000 {
            let task = random_task(&mut rng);
            let is_solvable = task.solve(Search::Optimal, &Limits::none()).plan.is_some();
            let Some(task) = CompiledTask::new(&task) else { continue };
            for spent in [[u64::MAX, 0], [0, 0]] {
                let mut resources =
                    Resources { meter: budget.meter(), memory: 1 << 20, expanded: 0 };
                let path = take_turns(&task, &mut resources, spent).unwrap();
                steps[0] += path.as_ref().map_or(0, Vec::len);
                let reaches = path.map(|path| task.is_goal(&replay(&task, &path)));
                assert_eq!(reaches, is_solvable.then_some(true));
            }
            let (mut heuristic, mut state) = (FfHeuristic::new(&task), task.start.clone());
            heuristic.evaluate(&state);
            let path = heuristic.look_ahead(&task, &mut state);
            assert_eq!(replay(&task, &path), state);
            steps[1] += path.len();
        }
        assert!(steps.iter().all(|&steps| steps > 500), "{steps:?}");
    }
}
