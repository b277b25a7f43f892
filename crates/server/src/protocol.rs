//! What clients and the server say to one another, as JSON. Later versions add fields and kinds of
//! message, which a client should ignore. The types' `ToSchema` serves the server's own OpenAPI
//! document, and is no part of the interface.

mod replies;
mod requests;
mod worlds;

pub use replies::{Ending, MatchState, MoveMade, Mover, Reason, SeatState, Standing};
pub use requests::{OnTimeout, TimeControl};

pub use crate::refusal::{Code, Refusal};
pub use crate::room::{ChatLine, Presence};
pub use crate::store::Phase;
pub(crate) use {counterplay_players::board::*, replies::*, requests::*, worlds::*};

/// Names a position: the first 16 hexadecimal digits of the SHA-256 of the ply, a space and the
/// position's text.
pub(crate) fn state_hash(game: &counterplay_players::AnyMatch) -> String {
    crate::secret::digest(&format!("{} {}", game.ply(), game.position_text()))[..16].to_owned()
}
