//! Nakhost and Müller's action elimination: leave out a step, with all that then cannot be taken,
//! wherever the goal is still reached.

use counterplay_core::Budget;

use crate::compiled::CompiledTask;

/// The work grows with the square of the length, so it stops at this much, and a plan that would
/// need far more is left as it is.
const MOST_WORK: usize = 30_000_000;
const LONGEST: usize = 5_000;

pub(super) fn shorten(task: &CompiledTask, mut path: Vec<u32>, budget: &Budget) -> Vec<u32> {
    let (mut before, mut at, mut work) = (task.start.clone(), 0, 0);
    while at < path.len() && path.len() <= LONGEST && work < MOST_WORK && !budget.is_overdue() {
        let (mut state, mut rest) = (before.clone(), path[at + 1..].to_vec());
        work += rest.len();
        rest.retain(|&operator| {
            let allowed = task.is_applicable(&state, operator);
            work += if allowed { task.advance(&mut state, operator) } else { 0 };
            allowed
        });
        if task.is_goal(&state) {
            path.splice(at.., rest);
        } else {
            task.advance(&mut before, path[at]);
            at += 1;
        }
    }
    path
}
