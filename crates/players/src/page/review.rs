//! The review of a finished match: what each move was worth, and the better one where it was bad.

use std::time::Duration;

use counterplay_core::{Budget, Limits, Result, Seat};
use counterplay_explain::Appraisal;
use serde::Serialize;

use super::advice::{Suggestion, suggestion, worth};
use crate::AnyMatch;
use crate::board::variant_name;

/// A whole game's time is shared among its moves, within these bounds for each.
const WHOLE_GAME: Duration = Duration::from_secs(30);
const SHORTEST: Duration = Duration::from_millis(10);
const LONGEST: Duration = Duration::from_millis(300);
/// An answer is a part of the review, so that it is seen to grow and the bots get their turn.
const PART: Duration = Duration::from_secs(1);

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Review {
    /// Chance's moves and forced ones are left out.
    moves: Vec<ReviewedMove>,
    /// Where the review goes on, unless it is complete.
    next: Option<usize>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct ReviewedMove {
    /// The number of moves before it.
    ply: usize,
    /// The payoff that its mover could expect after it; a win is 1 unless the game has scores.
    worth: Option<f64>,
    /// `inaccuracy`, `mistake` or `blunder`.
    fault: Option<String>,
    played: Suggestion,
    /// The best move, where the one played has a fault.
    better: Option<Suggestion>,
}

impl Review {
    /// Some of a match's moves, `names`, from the one at `from` on, which is where `game` stands.
    /// The players made `turns` of them.
    pub fn of(
        mut game: AnyMatch,
        names: &[String],
        from: usize,
        turns: usize,
        viewer: Seat,
        limits: Limits,
    ) -> Result<Review> {
        let time = (WHOLE_GAME / turns.max(1) as u32).clamp(SHORTEST, LONGEST);
        let (clock, part) =
            (Budget::start(&limits), limits.time.map_or(PART, |time| time.min(PART)));
        let (limits, mut moves) = (limits.with_time(time), Vec::new());
        for (ply, name) in names.iter().enumerate().skip(from) {
            if limits.is_cancelled() || !moves.is_empty() && clock.elapsed() >= part {
                return Ok(Review { moves, next: Some(ply) });
            }
            if game.status().mover().is_some() && game.legal_moves().len() > 1 {
                moves.push(reviewed(&game, ply, viewer, &game.review(name, &limits)?));
            }
            game.play(name)?;
        }
        Ok(Review { moves, next: None })
    }
}

fn reviewed(
    game: &AnyMatch,
    ply: usize,
    viewer: Seat,
    [best, made]: &[Appraisal; 2],
) -> ReviewedMove {
    let shown = |it: &Appraisal| suggestion(game, viewer, &it.line, it.score);
    ReviewedMove {
        ply,
        worth: worth(made.score),
        fault: made.fault().map(variant_name),
        played: shown(made),
        better: made.fault().map(|_| shown(best)),
    }
}
