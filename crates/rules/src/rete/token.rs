//! What the memories hold: tokens in beta memories, and entries in alpha memories.

use std::sync::Arc;

use super::lists::{Hashed, Link, NONE, UNLINKED};
use crate::{FactId, Value};

/// A partial match of the conditions before `node`. It fills one cache line.
#[repr(align(64))]
pub(crate) struct Token {
    /// `NONE` once it is deleted.
    pub(crate) node: u32,
    pub(crate) parent: u32,
    /// What matched at the parent's node, if that was a plain pattern.
    pub(crate) entry: u32,
    /// Of the values that its node compares. For an activation, its queue.
    pub(super) hash: u32,
    pub(super) children: u32,
    /// At a `not` or `exists` of one pattern, the oldest entry that joins with it. At a group,
    /// the number of its inner matches. At the end of a group, the token of the group. For an
    /// activation, its number.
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

    /// The agenda's queue that an activation is in.
    pub(crate) fn queue(&self) -> usize {
        self.hash as usize
    }

    /// An activation's place in the order in which they were made.
    pub(crate) fn number(&self) -> u32 {
        self.mark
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

/// The hash of the values that a node compares for equality; zero if there are none.
#[inline(always)]
pub(super) fn key_hash<'a>(values: impl Iterator<Item = &'a Value>) -> u32 {
    let fold = |hash: u64, value: &Value| {
        let product = u128::from(hash ^ value.digest() ^ 0x2545_F491) * 0x9E37_79B9_7F4A_7C15;
        (product >> 64) as u64 ^ product as u64
    };
    (values.fold(0, fold) >> 24) as u32
}
