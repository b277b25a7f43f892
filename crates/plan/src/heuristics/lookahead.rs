//! Vidal's lookahead: carries out as much of a relaxed plan as the real task allows.

use super::FfHeuristic;
use super::relaxed::RelaxedTask;
use crate::bits::{Bit, has};
use crate::compiled::CompiledTask;

/// It takes no more than the time of about this many evaluations.
const MOST_EVALUATIONS: usize = 32;
/// It looks at this many subgoals at a time while they lead on, so a long plan takes linear time.
const WINDOW: usize = 128;

impl FfHeuristic {
    /// Advances `state`, which was the last to be evaluated, and gives the operators that it took.
    pub(crate) fn look_ahead(&mut self, task: &CompiledTask, state: &mut [u64]) -> Vec<u32> {
        let mut walk = Walk { task, relaxed: &self.relaxed, state, path: Vec::new(), work: 0 };
        let (mut later, mut open, mut window) = (self.subgoals.iter(), Vec::new(), WINDOW);
        while walk.work < MOST_EVALUATIONS * self.work && !task.is_goal(walk.state) {
            open.extend(later.by_ref().take(window - open.len()));
            let before = open.len();
            open.retain(|&(bit, rule)| !(has(walk.state, bit) || walk.take(rule)));
            if open.len() < before {
                continue;
            } else if let Some(at) = open.iter().position(|&(bit, _)| walk.achieve(bit)) {
                open.remove(at);
            } else if open.first().is_some_and(|&(_, rule)| walk.restore(rule)) {
                open.remove(0);
            } else if later.len() > 0 {
                window *= 2;
            } else {
                break;
            }
        }
        self.work = walk.work;
        walk.path
    }
}

struct Walk<'a> {
    task: &'a CompiledTask,
    relaxed: &'a RelaxedTask,
    state: &'a mut [u64],
    path: Vec<u32>,
    work: usize,
}

impl Walk<'_> {
    fn lacks(&self, need: Bit) -> bool {
        need < self.relaxed.always && !has(self.state, need)
    }

    /// Applies a rule's operator, if it would have the rule's effect.
    fn take(&mut self, rule: u32) -> bool {
        let operator = self.relaxed.operator[rule as usize];
        let is_ready = !self.relaxed.preconditions[rule].iter().any(|&need| self.lacks(need))
            && (operator as usize) < self.task.operators.len()
            && self.task.is_applicable(self.state, operator);
        self.work += 1;
        if is_ready {
            self.work += self.task.advance(self.state, operator);
            self.path.push(operator);
        }
        is_ready
    }

    /// Sets a bit by any one operator.
    fn achieve(&mut self, bit: Bit) -> bool {
        self.relaxed.achievers[bit].iter().any(|&rule| self.take(rule))
    }

    /// Takes a rule after one step that gives back the one precondition that it has lost.
    fn restore(&mut self, rule: u32) -> bool {
        let needs = self.relaxed.preconditions[rule].iter();
        match Vec::from_iter(needs.filter(|&&need| self.lacks(need)))[..] {
            [&lost] => self.achieve(lost) && self.take(rule),
            _ => false,
        }
    }
}
