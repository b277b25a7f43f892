//! What clients and the server say to one another, as JSON. Later versions add fields and kinds of
//! message, which a client should ignore.

mod games;
mod players;
mod replies;
mod requests;
#[cfg(feature = "life")]
mod worlds;

pub use replies::{
    ChatLine, Declined, Departure, Ending, MatchState, MoveMade, Mover, Phase, Presence, Reason,
    RulesChanged, SeatState, Standing,
};
pub use requests::{OnTimeout, TimeControl};

pub use crate::refusal::{Code, Refusal};
#[cfg(feature = "life")]
pub(crate) use worlds::*;
pub(crate) use {
    counterplay_players::board::*, counterplay_players::page::*, games::*, players::*, replies::*,
    requests::*,
};

/// Names a position: the first 16 hexadecimal digits of the SHA-256 of the ply, a space and the
/// position's text.
pub(crate) fn state_hash(game: &counterplay_players::AnyMatch) -> String {
    position_hash(game.ply(), &game.position_text())
}

pub(crate) fn position_hash(ply: usize, position: &str) -> String {
    crate::secret::digest(&format!("{ply} {position}"))[..16].to_owned()
}
