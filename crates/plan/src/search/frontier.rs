//! A search for any plan that goes on a state at a time, so that several can take turns.

use super::successors::SuccessorGenerator;
use crate::compiled::CompiledTask;
use crate::heuristics::FfHeuristic;

/// What the searches share.
pub(super) struct Tools<'a> {
    pub(super) task: &'a CompiledTask,
    pub(super) successors: SuccessorGenerator<'a>,
    pub(super) heuristic: FfHeuristic,
    /// The operators of the state that is being expanded.
    pub(super) applicable: Vec<u32>,
    /// A measure of the time that the present turn has taken, which repeats exactly.
    pub(super) work: usize,
}

impl Tools<'_> {
    pub(super) fn evaluate(&mut self, state: &[u64]) -> Option<u32> {
        let estimate = self.heuristic.evaluate(state);
        self.work += self.heuristic.work;
        estimate
    }

    pub(super) fn list_applicable(&mut self, state: &[u64]) {
        self.work += self.successors.list_applicable(state, &mut self.applicable);
    }
}

pub(super) trait Frontier {
    /// Expands the present state, unless it is a dead end.
    fn expand(&mut self, tools: &mut Tools) -> bool;
    /// Goes to the next state. With none left, there is no plan.
    fn advance(&mut self, tools: &mut Tools) -> Option<&[u64]>;
    /// The operators that lead to the present state.
    fn path(&self) -> Vec<u32>;
    fn bytes(&self) -> usize;
}
