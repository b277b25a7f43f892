//! The tokens and entries that the network holds.

use std::collections::VecDeque;
use std::sync::Arc;

use super::lists::{Arena, Hashed, Link, NONE, Table, UNLINKED};
use super::waiting::Waiting;
use crate::expr::Place;
use crate::{FactId, Value};

/// A match of the conditions before `node`. It fills one cache line.
#[repr(align(64))]
pub(crate) struct Token {
    /// `NONE` once it is deleted.
    pub(crate) node: u32,
    pub(crate) parent: u32,
    /// What matched at the parent's node, if that was a plain pattern.
    pub(crate) entry: u32,
    pub(super) hash: u32,
    pub(super) children: u32,
    /// At a `not` or `exists` of one pattern, the oldest entry that agrees with it. At a group,
    /// the number of its inner matches. At the end of a group, the token of the group.
    pub(crate) mark: u32,
    /// Whether a group's token has been passed on.
    pub(super) open: bool,
    /// Whether it has moved from its node's fresh tokens to the table.
    pub(super) is_hashed: bool,
    /// Among its node's tokens, or in the agenda.
    pub(super) bucket: Link,
    pub(super) siblings: Link,
    pub(super) of_entry: Link,
    pub(super) of_witness: Link,
}

impl Token {
    #[inline(always)]
    pub(super) fn new(node: u32, parent: u32, entry: u32, hash: u32) -> Token {
        Token {
            node,
            parent,
            entry,
            hash,
            children: NONE,
            mark: NONE,
            open: false,
            is_hashed: false,
            bucket: UNLINKED,
            siblings: UNLINKED,
            of_entry: UNLINKED,
            of_witness: UNLINKED,
        }
    }
}

/// One way in which a fact matches a pattern.
pub(crate) struct Entry {
    pub(crate) fact: FactId,
    /// The fact's values, then the fields that the pattern's sequences cut out of them.
    pub(crate) values: Arc<[Value]>,
    /// `NONE` once its fact is being retracted.
    pub(super) memory: u32,
    pub(super) hash: u32,
    pub(super) bucket: Link,
    /// The tokens that were made with it.
    pub(super) tokens: u32,
    /// The tokens whose `mark` it is.
    pub(super) witnessed: u32,
    /// The previous entry of the same fact.
    pub(super) earlier: u32,
}

macro_rules! hashed {
    ($item:ty) => {
        impl Hashed for $item {
            #[inline(always)]
            fn hash(&self) -> u32 {
                self.hash
            }

            #[inline(always)]
            fn bucket(&mut self) -> &mut Link {
                &mut self.bucket
            }
        }
    };
}
hashed!(Token);
hashed!(Entry);

#[derive(Default)]
pub(crate) struct Matches {
    pub(crate) tokens: Arena<Token>,
    pub(crate) entries: Arena<Entry>,
    /// The tokens of each node.
    pub(super) left: Vec<Waiting>,
    /// The entries of each pattern.
    pub(super) right: Vec<Table>,
    /// The entry at each level of the token in hand, which is where tests find their variables.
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

/// The hash of the values that a node compares for equality; zero if there are none.
#[inline(always)]
pub(super) fn key_hash<'a>(values: impl Iterator<Item = &'a Value>) -> u32 {
    let fold = |hash: u64, value: &Value| {
        let product = u128::from(hash ^ value.digest() ^ 0x2545_F491) * 0x9E37_79B9_7F4A_7C15;
        (product >> 64) as u64 ^ product as u64
    };
    (values.fold(0, fold) >> 24) as u32
}

impl Matches {
    pub(crate) fn clear(&mut self) {
        self.tokens.clear();
        self.entries.clear();
        self.left.iter_mut().for_each(Waiting::clear);
        self.right.iter_mut().for_each(Table::clear);
        self.unsettled.clear();
        self.incomplete = false;
    }

    #[inline(always)]
    pub(crate) fn field(&self, place: Place) -> &Value {
        &self.entries[self.bound[place.level]].values[place.index]
    }

    /// Makes a token, which waits at `level`, the one in hand.
    #[inline]
    pub(crate) fn focus_on(&mut self, mut token: u32, level: usize) {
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
    pub(crate) fn waiting_at(&self, node: u32) -> Vec<u32> {
        self.left[node as usize].lists().flat_map(|head| self.chain(head)).collect()
    }

    pub(crate) fn entry_count(&self, memory: u32) -> usize {
        self.right[memory as usize].len()
    }
}
