//! A* with reopening, since LM-cut is admissible but not consistent.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use counterplay_core::Stop;

use super::resources::Resources;
use super::states::{START, StateRegistry, Step};
use super::successors::SuccessorGenerator;
use crate::compiled::CompiledTask;
use crate::heuristics::LandmarkCut;

/// `g`, and the highest `h` known; none in a dead end.
type Costs = (u64, Option<u64>);

pub(super) fn search(
    task: &CompiledTask,
    resources: &mut Resources,
) -> Result<Option<Vec<u32>>, Stop> {
    let successors = SuccessorGenerator::new(task);
    let (mut states, mut heuristic) = (StateRegistry::new(&task.start), LandmarkCut::new(task));
    let mut costs: Vec<Costs> = vec![(0, Some(0))];
    // Ties in `f` go to the lowest `h`, and then to the newest state.
    let mut open = BinaryHeap::from([(Reverse((0, 0)), START)]);
    let (mut state, mut next, mut applicable) =
        (task.start.clone(), task.start.clone(), Vec::new());
    let mut is_forced = true;
    while let Some((Reverse((f, h)), id)) = open.pop() {
        let g = costs[id as usize].0;
        if g + h < f {
            continue;
        }
        state.copy_from_slice(states.get(id));
        if task.is_goal(&state) {
            return Ok(Some(states.path_to(id)));
        }
        resources.meter.tick()?;
        successors.list_applicable(&state, &mut applicable);
        // Where there is only one way on, an estimate has nothing to choose between.
        let mut ways_on = applicable.iter().filter(|&&operator| {
            task.apply(&state, operator, &mut next);
            !states.contains(&next)
        });
        is_forced = is_forced && open.is_empty() && ways_on.nth(1).is_none();
        if !is_forced {
            let Some(from_scratch) = heuristic.evaluate(&state) else { continue };
            if from_scratch > h {
                costs[id as usize].1 = Some(from_scratch);
                open.push((Reverse((g + from_scratch, from_scratch)), id));
                continue;
            }
        }
        resources
            .expand(states.bytes() + size_of_val(&costs[..]) + size_of_val(open.as_slice()))?;
        for &operator in &applicable {
            task.apply(&state, operator, &mut next);
            let (step, cost) =
                (Step { from: id, operator }, task.operators[operator as usize].cost);
            let (child, is_new) = states.register(&next, step);
            if is_new {
                resources.meter.tick()?;
                let inherited = h.saturating_sub(cost);
                let own =
                    if is_forced { Some(0) } else { heuristic.evaluate_successor(operator, &next) };
                costs.push((u64::MAX, own.map(|own| own.max(inherited))));
            }
            if let (known, Some(h)) = &mut costs[child as usize]
                && g + cost < *known
            {
                (*known, states.parents[child as usize]) = (g + cost, step);
                open.push((Reverse((*known + *h, *h)), child));
            }
        }
    }
    Ok(None)
}
