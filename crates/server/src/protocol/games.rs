//! What the server says of its games.

use serde::Serialize;

use super::{Board, GameParameter, SeatState};

#[derive(Serialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
pub(crate) struct Titles {
    pub(crate) games: Vec<GameTitle>,
    /// Whether the server also runs life simulations.
    pub(crate) worlds: bool,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
pub(crate) struct GameTitle {
    pub(crate) name: String,
    pub(crate) description: String,
    /// The number of players under the default parameters.
    pub(crate) seats: usize,
    pub(crate) secrets: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
pub(crate) struct Catalogue {
    pub(crate) games: Vec<GameCard>,
    /// Whether the server also runs life simulations.
    pub(crate) worlds: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
pub(crate) struct GameCard {
    pub(crate) name: String,
    pub(crate) description: String,
    /// The rules as plain text, if the game has them.
    pub(crate) rules: Option<String>,
    /// The seats, all open.
    pub(crate) seats: Vec<SeatState>,
    pub(crate) parameters: Vec<GameParameter>,
    /// The server's named players that play it, besides the levels.
    pub(crate) players: Vec<String>,
    /// The formats in which records can be had, the usual one first.
    pub(crate) formats: Vec<&'static str>,
    /// A position from a random game.
    pub(crate) preview: Board,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
pub(crate) struct MatchRules {
    /// The match's rules as plain text, if its game has them.
    pub(crate) rules: Option<String>,
    /// The formats in which its record can be had, the usual one first.
    pub(crate) formats: Vec<&'static str>,
}
