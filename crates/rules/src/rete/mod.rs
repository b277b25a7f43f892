//! Incremental matching, after Forgy's Rete with Doorenbos's trees of tokens.
//!
//! A fact that passes a pattern's own tests becomes an *entry* in that pattern's memory. A *token*
//! is a match of the conditions before a node, waiting at that node. Both are hashed on the
//! variables that the node compares for equality.
//!
//! Programs lean on how CLIPS orders the activations that one change creates, so the order here is
//! deliberate: newer patterns, nodes and tokens are visited first, and older entries first.

mod alpha;
mod lists;
mod matches;
mod network;
mod propagate;
mod rewire;
mod waiting;

pub(crate) use alpha::{Field, Gate, Pattern, Sequence};
pub(crate) use lists::NONE;
pub(crate) use matches::Matches;
pub(crate) use network::{Condition, Element, JoinTests, Kind, Network, Terminal};
