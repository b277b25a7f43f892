//! What the page asks about a game, whether a server answers or the browser itself.
#![allow(missing_docs, reason = "the comments on fields are the protocol's documentation")]

mod advice;
mod card;
mod review;

pub use advice::{Analysis, Explained, Suggestion};
pub use card::{GameParameter, preview};
pub use review::{Review, ReviewedMove};
