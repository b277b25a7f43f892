//! The successor generator: finds the applicable operators without testing them all.

use crate::bits::{Bit, has, set_bits};
use crate::compiled::CompiledTask;

pub(super) struct SuccessorGenerator<'a> {
    task: &'a CompiledTask,
    /// For each bit, the operators that are tested where it is set.
    /// Each comes with two more of its preconditions, which rule most out without a look at it.
    watchers: Vec<Vec<(u32, [Bit; 2])>>,
    unconditional: Vec<u32>,
}

impl<'a> SuccessorGenerator<'a> {
    /// Files each operator under the precondition that the fewest others share.
    pub(super) fn new(task: &'a CompiledTask) -> Self {
        let mut users = vec![0u32; task.bits];
        for operator in &task.operators {
            operator.needs.iter().for_each(|&bit| users[bit as usize] += 1);
        }
        let (mut watchers, mut unconditional) = (vec![Vec::new(); task.bits], Vec::new());
        let mut needs = Vec::new();
        for (at, operator) in (0..).zip(&task.operators) {
            needs.clone_from(&operator.needs);
            needs.sort_by_key(|&bit| users[bit as usize]);
            let Some(&rarest) = needs.first() else {
                unconditional.push(at);
                continue;
            };
            // What is false at the start is more often false later.
            needs[1..].sort_by_key(|&bit| has(&task.start, bit));
            let next = [1, 2].map(|place| needs.get(place).copied().unwrap_or(rarest));
            watchers[rarest as usize].push((at, next));
        }
        SuccessorGenerator { task, watchers, unconditional }
    }

    /// Returns a measure of the work that it took.
    pub(super) fn list_applicable(&self, state: &[u64], out: &mut Vec<u32>) -> usize {
        out.clear();
        let mut work = 0;
        for bit in set_bits(state) {
            work += 2 + self.watchers[bit as usize].len();
            for &(operator, [one, other]) in &self.watchers[bit as usize] {
                if has(state, one) & has(state, other) {
                    work += 4;
                    out.extend(self.task.is_applicable(state, operator).then_some(operator));
                }
            }
        }
        out.extend(&self.unconditional);
        work
    }
}
