//! The review of a match, and moves as a person is shown them.

use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct AskReview {
    /// The number of moves to skip: the `next` of the last answer.
    #[serde(default)]
    pub(crate) from: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
pub(crate) struct Review {
    /// Chance's moves and forced ones are left out.
    pub(crate) moves: Vec<ReviewedMove>,
    /// Where the review goes on, unless it is complete.
    pub(crate) next: Option<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
pub(crate) struct ReviewedMove {
    /// The number of moves before it.
    pub(crate) ply: usize,
    /// The payoff that its mover could expect after it; a win is 1 unless the game has scores.
    pub(crate) worth: Option<f64>,
    /// `inaccuracy`, `mistake` or `blunder`.
    pub(crate) fault: Option<String>,
    pub(crate) played: Suggestion,
    /// The best move, where the one played has a fault.
    pub(crate) better: Option<Suggestion>,
}

/// A move as a person is shown it.
#[derive(Serialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
pub(crate) struct Suggestion {
    /// The move and the play expected after it, as people write them.
    pub(crate) line: Vec<String>,
    /// Its clicks on the receiver's board; in a game with secrets, on the mover's.
    pub(crate) cells: Vec<usize>,
    /// Its worth to the mover, in words.
    pub(crate) score: String,
}
