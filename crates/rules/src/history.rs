//! The latest firings, kept so that they can be explained.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::Fact;
use crate::program::Rule;

/// How many firings are remembered, and how many of each one's assertions.
const REMEMBERED: usize = 1_000;

/// One firing of a rule.
#[derive(Clone)]
pub struct Firing {
    pub(crate) number: u64,
    pub(crate) rule: Arc<Rule>,
    pub(crate) disjunct: usize,
    /// By level; `not` and its like match no fact.
    pub(crate) matched: Vec<Option<Fact>>,
    pub(crate) asserted: Vec<Fact>,
}

impl Firing {
    /// The rule's name.
    pub fn rule(&self) -> &str {
        &self.rule.name
    }

    /// The string after the rule's name.
    pub fn comment(&self) -> Option<&str> {
        self.rule.comment.as_deref()
    }

    /// The facts that matched its patterns, as they were then.
    pub fn facts(&self) -> impl Iterator<Item = &Fact> {
        self.matched.iter().flatten().filter(|fact| !fact.id.is_hidden())
    }
}

#[derive(Default)]
pub(crate) struct History {
    pub(crate) firings: VecDeque<Firing>,
    count: u64,
    /// Whether the last firing is still going on.
    open: bool,
}

impl History {
    /// The record of a new firing, as yet without facts. It reuses the oldest one's vectors.
    pub(crate) fn blank(&mut self, rule: &Arc<Rule>, disjunct: usize) -> Firing {
        let oldest = if self.firings.len() == REMEMBERED { self.firings.pop_front() } else { None };
        let (mut matched, mut asserted) =
            oldest.map(|old| (old.matched, old.asserted)).unwrap_or_default();
        matched.clear();
        asserted.clear();
        (self.count, self.open) = (self.count + 1, true);
        Firing { number: self.count, rule: rule.clone(), disjunct, matched, asserted }
    }

    pub(crate) fn note_assertion(&mut self, fact: &Fact) {
        let current = self.firings.back_mut().filter(|_| self.open);
        if let Some(firing) = current.filter(|firing| firing.asserted.len() < REMEMBERED) {
            firing.asserted.push(fact.clone());
        }
    }

    pub(crate) fn close(&mut self) {
        self.open = false;
    }
}
