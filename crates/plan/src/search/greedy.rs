//! Greedy best-first search that estimates a state only when it comes to it.
//!
//! Three queues take turns: all steps, those that the relaxed plan prefers, and those from a state
//! that is novel, which lead off a plateau. Progress gives the preferred steps extra turns.

use std::collections::{BTreeMap, VecDeque};

use counterplay_core::Stop;

use super::Effort;
use super::states::{START, States, Step};
use crate::compiled::{Compiled, set_bits};
use crate::heuristics::RelaxedPlan;

const ALL: usize = 0;
const PREFERRED: usize = 1;
const NOVEL: usize = 2;
const EXTRA_TURNS: i64 = 1_000;

#[derive(Default)]
struct Open {
    /// By the estimate of the state that they leave.
    queues: [BTreeMap<u32, VecDeque<Step>>; 3],
    turns: [i64; 3],
    steps: usize,
}

impl Open {
    fn extend(&mut self, queue: usize, estimate: u32, from: u32, operators: &[u32]) {
        if !operators.is_empty() {
            let steps = operators.iter().map(|&operator| Step { from, operator });
            self.queues[queue].entry(estimate).or_default().extend(steps);
            self.steps += operators.len();
        }
    }

    fn pop(&mut self) -> Option<Step> {
        let filled =
            [PREFERRED, NOVEL, ALL].into_iter().filter(|&queue| !self.queues[queue].is_empty());
        let queue = filled.min_by_key(|&queue| self.turns[queue])?;
        let mut best = self.queues[queue].first_entry()?;
        let step = best.get_mut().pop_front();
        if best.get().is_empty() {
            best.remove();
        }
        (self.turns[queue], self.steps) = (self.turns[queue] + 1, self.steps - 1);
        step
    }
}

pub(super) fn search(task: &Compiled, effort: &mut Effort) -> Result<Option<Vec<u32>>, Stop> {
    let (mut states, mut relaxed, mut open) =
        (States::new(&task.start), RelaxedPlan::new(task), Open::default());
    let (mut id, mut state, mut applicable) = (START, task.start.clone(), Vec::new());
    // The lowest estimate so far: of any state, and of one with each bit.
    let (mut lowest, mut lowest_with) = (u32::MAX, vec![u32::MAX; task.bits]);
    while !task.is_goal(&state) {
        effort.meter.tick()?;
        if let Some(estimate) = relaxed.estimate(&state) {
            effort.expand(states.bytes() + open.steps * size_of::<Step>())?;
            if estimate < lowest {
                lowest = estimate;
                open.turns[PREFERRED] -= EXTRA_TURNS;
                open.turns[NOVEL] -= EXTRA_TURNS;
            }
            task.list_applicable(&state, &mut applicable);
            applicable.sort_by_key(|&operator| !relaxed.prefers(operator));
            let preferred = applicable.partition_point(|&operator| relaxed.prefers(operator));
            open.extend(ALL, estimate, id, &applicable);
            open.extend(PREFERRED, estimate, id, &applicable[..preferred]);
            if set_bits(&state).any(|bit| estimate < lowest_with[bit as usize]) {
                set_bits(&state).for_each(|bit| {
                    lowest_with[bit as usize] = lowest_with[bit as usize].min(estimate)
                });
                open.extend(NOVEL, estimate, id, &applicable[..preferred]);
            }
        }
        id = loop {
            let Some(step) = open.pop() else { return Ok(None) };
            task.apply(states.get(step.from), step.operator, &mut state);
            if let (id, true) = states.meet(&state, step) {
                break id;
            }
        };
    }
    Ok(Some(states.path_to(id)))
}
