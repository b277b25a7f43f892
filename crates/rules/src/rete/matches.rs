//! The alpha and beta memories of the whole network.

use std::collections::VecDeque;

use super::beta::BetaMemory;
use super::lists::{Arena, HashedList, NONE};
use super::token::{Entry, Token};
use crate::Value;
use crate::expr::FieldRef;

#[derive(Default)]
pub(crate) struct Matches {
    pub(crate) tokens: Arena<Token>,
    pub(crate) entries: Arena<Entry>,
    /// The beta memory of each node.
    pub(super) left: Vec<BetaMemory>,
    /// The alpha memory of each pattern.
    pub(super) right: Vec<HashedList>,
    /// The entry at each level of the current token, which is where tests find their variables.
    pub(crate) bound: Vec<u32>,
    /// The entry that is being tested.
    pub(crate) own: u32,
    /// Tokens of groups whose count of inner matches has reached or left zero.
    pub(super) unsettled: VecDeque<u32>,
    /// Whether a change is on its way through the network.
    pub(crate) busy: bool,
    /// Whether a limit has kept tokens from being made.
    pub(crate) incomplete: bool,
}

impl Matches {
    pub(crate) fn clear(&mut self) {
        self.tokens.clear();
        self.entries.clear();
        self.left.iter_mut().for_each(BetaMemory::clear);
        self.right.iter_mut().for_each(HashedList::clear);
        self.unsettled.clear();
        self.incomplete = false;
    }

    #[inline(always)]
    pub(crate) fn field(&self, place: FieldRef) -> &Value {
        &self.entries[self.bound[place.level]].values[place.index]
    }

    /// Makes a token, which waits at `level`, the current one.
    #[inline]
    pub(crate) fn bind_token(&mut self, mut token: u32, level: usize) {
        for slot in self.bound[..level].iter_mut().rev() {
            (*slot, token) = (self.tokens[token].entry, self.tokens[token].parent);
        }
    }

    pub(crate) fn ancestor(&self, token: u32, generations: usize) -> u32 {
        (0..generations).fold(token, |token, _| self.tokens[token].parent)
    }

    /// The tokens of a bucket or of a queue of the agenda.
    pub(crate) fn chain(&self, head: u32) -> impl Iterator<Item = u32> {
        let real = |token: u32| (token != NONE).then_some(token);
        std::iter::successors(real(head), move |&token| real(self.tokens[token].bucket.next))
    }

    pub(crate) fn last_in_chain(&self, head: u32) -> u32 {
        self.tokens[head].bucket.previous
    }

    /// The tokens that wait at a node other than a terminal one.
    pub(crate) fn tokens_at(&self, node: u32) -> Vec<u32> {
        self.left[node as usize].lists().flat_map(|head| self.chain(head)).collect()
    }

    /// The entries of an alpha memory, oldest fact first.
    pub(crate) fn entries_in(&self, memory: u32) -> Vec<u32> {
        let real = |entry: u32| (entry != NONE).then_some(entry);
        let bucket = |&head: &u32| {
            std::iter::successors(real(head), move |&entry| real(self.entries[entry].bucket.next))
        };
        let mut all: Vec<u32> =
            self.right[memory as usize].heads().iter().flat_map(bucket).collect();
        all.sort_by_key(|&entry| self.entries[entry].fact);
        all
    }

    pub(crate) fn entry_count(&self, memory: u32) -> usize {
        self.right[memory as usize].len()
    }
}
