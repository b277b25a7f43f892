//! The steps that wait to be taken: the lowest key first, and among equals the oldest.

use std::collections::{BTreeMap, VecDeque};

use super::states::Step;

#[derive(Default)]
pub(super) struct OpenList {
    buckets: BTreeMap<u64, VecDeque<Step>>,
    steps: usize,
}

impl OpenList {
    pub(super) fn extend(&mut self, key: u64, from: u32, operators: &[u32]) {
        if !operators.is_empty() {
            let steps = operators.iter().map(|&operator| Step { from, operator });
            self.buckets.entry(key).or_default().extend(steps);
            self.steps += operators.len();
        }
    }

    pub(super) fn pop(&mut self) -> Option<Step> {
        let mut best = self.buckets.first_entry()?;
        let step = best.get_mut().pop_front();
        if best.get().is_empty() {
            best.remove();
        }
        self.steps -= 1;
        step
    }

    pub(super) fn is_empty(&self) -> bool {
        self.steps == 0
    }

    pub(super) fn bytes(&self) -> usize {
        self.steps * size_of::<Step>()
    }
}
