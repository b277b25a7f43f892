//! Players across matches. A player is whoever has a key, which they make up themselves: there is
//! no sign-up, and nothing is stored but the key's digest beside their seats and ratings.

mod erasure;
mod profile;
mod ratings;

pub(crate) use erasure::{erase_player, erase_seat};
pub(crate) use profile::profile;
pub(crate) use ratings::rate_due;
