//! What the server tells a player of their own matches and ratings.

use serde::{Deserialize, Serialize};

use super::{Ending, Summary};

#[derive(Serialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
pub(crate) struct Profile {
    /// Those that are not over come first; otherwise the latest first.
    pub(crate) matches: Vec<OwnMatch>,
    /// Whether more follow these.
    pub(crate) more: bool,
    pub(crate) ratings: Vec<Rating>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
pub(crate) struct OwnMatch {
    #[serde(flatten)]
    pub(crate) progress: Progress,
    /// The player's seats.
    pub(crate) you: Vec<usize>,
    /// What the match did to the player's rating.
    pub(crate) rating: Option<RatingChange>,
}

/// How a match stands. It holds no secret.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
pub(crate) struct Progress {
    #[serde(flatten)]
    pub(crate) summary: Summary,
    pub(crate) due: Vec<usize>,
    pub(crate) result: Option<Ending>,
    /// The seats that want a rematch, until it opens.
    pub(crate) rematch_offers: Vec<usize>,
    /// When it was last played in, in milliseconds since 1970.
    pub(crate) played_ms: i64,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
pub(crate) struct RatingChange {
    pub(crate) before: f64,
    pub(crate) after: f64,
}

/// A Glicko-2 rating.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
pub(crate) struct Rating {
    /// A game's spec.
    pub(crate) game: String,
    pub(crate) rating: f64,
    pub(crate) deviation: f64,
    pub(crate) volatility: f64,
    pub(crate) games: u32,
    /// When the last of them ended, in milliseconds since 1970.
    pub(crate) played_ms: i64,
}
