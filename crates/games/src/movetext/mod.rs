//! The syntax that PGN and PDN share: tags, then moves among comments and variations, then a result.

mod dialect;
mod read;
mod tokens;
mod write;

pub(crate) use dialect::{DRAWS, Dialect, is_nag, payoffs};
pub(crate) use read::{Fault, RawGame, read, replayed};
#[cfg(feature = "chess")]
pub(crate) use write::tag_of;
pub(crate) use write::write;
