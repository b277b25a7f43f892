//! The latest firings, kept so that they can be explained.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::program::Rule;
use crate::rete::NONE;
use crate::{Engine, Fact};

/// How many firings are remembered, and how many of each one's assertions.
const REMEMBERED: usize = 1_000;

/// One firing of a rule.
#[derive(Clone)]
pub struct Firing {
    pub(crate) number: u64,
    pub(crate) rule: Arc<Rule>,
    pub(crate) branch: usize,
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
        self.matched.iter().flatten()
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

impl Engine {
    /// The firings since the last reset, oldest first. Only the latest 1,000 are kept.
    pub fn firings(&self) -> impl DoubleEndedIterator<Item = &Firing> {
        self.history.firings.iter()
    }

    /// The facts of the token in hand, which waits at `level`.
    pub(crate) fn facts_in_hand(&self, level: usize) -> impl Iterator<Item = Option<&Fact>> {
        let fact = |&entry: &u32| {
            (entry != NONE).then(|| self.fact(self.matches.entries[entry].fact)).flatten()
        };
        self.matches.bound[..level].iter().map(fact)
    }

    /// Notes that a branch of a rule fires on the token in hand.
    pub(crate) fn record_firing(&mut self, rule: &Arc<Rule>, branch: usize) {
        let firings = &mut self.history.firings;
        let oldest = if firings.len() == REMEMBERED { firings.pop_front() } else { None };
        let (mut matched, mut asserted) =
            oldest.map(|old| (old.matched, old.asserted)).unwrap_or_default();
        matched.clear();
        asserted.clear();
        matched.extend(
            self.facts_in_hand(rule.branches[branch].steps.len() - 1).map(Option::<&Fact>::cloned),
        );
        let history = &mut self.history;
        (history.count, history.open) = (history.count + 1, true);
        history.firings.push_back(Firing {
            number: history.count,
            rule: rule.clone(),
            branch,
            matched,
            asserted,
        });
    }
}
