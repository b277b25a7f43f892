//! Hints, evaluations and pictures of searches, as the page shows them.

use std::slice::from_ref;

use counterplay_core::{Error, Limits, Result, Seat, squash};
use counterplay_explain::Options;
use counterplay_search::Score;
use serde::Serialize;

use crate::board::cells_of;
use crate::{AnyMatch, Request};

/// The moves of a line that a person is shown.
const SHOWN: usize = 6;

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Analysis {
    ply: usize,
    best: String,
    line: Vec<String>,
    shown: Suggestion,
    /// The position's worth to the mover, in words.
    score: String,
    /// In a game of two, how seat 0 stands, from -1 (lost) to 1 (won).
    advantage: Option<f64>,
    proven: bool,
    depth: u32,
    nodes: u64,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Explained {
    ply: usize,
    /// What the search found, in words.
    summary: String,
    /// Its tree, as an SVG document.
    svg: String,
}

/// A move as a person is shown it.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Suggestion {
    /// The move and the play expected after it, as people write them.
    line: Vec<String>,
    /// Its clicks on the receiver's board; in a game with secrets, on the mover's.
    cells: Vec<usize>,
    /// Its worth to the mover, in words.
    score: String,
}

impl Analysis {
    /// Of `game`, which is `ply` moves into a match, for a person who has `viewer`'s board.
    pub fn of(
        game: AnyMatch,
        ply: usize,
        viewer: Seat,
        is_quick: bool,
        limits: Limits,
    ) -> Result<Analysis> {
        let (game, adviser) = (as_known(game)?, if is_quick { "level:4" } else { "level:5" });
        let answer = game.player(adviser, 0)?.choose(&game, &Request::new(limits))?;
        let report =
            answer.into_report().ok_or_else(|| Error::unsupported("the adviser would resign"))?;
        let sign = if game.status().mover() == Some(Seat::FIRST) { 1.0 } else { -1.0 };
        let line = if report.line.is_empty() { from_ref(&report.best) } else { &report.line };
        Ok(Analysis {
            ply,
            shown: suggestion(&game, viewer, line, report.score),
            advantage: worth(report.score)
                .filter(|_| game.seats() == 2)
                .map(|lead| sign * lead.clamp(-1.0, 1.0)),
            score: game.score_text(report.score),
            best: report.best,
            line: report.line,
            proven: report.proven,
            depth: report.depth,
            nodes: report.nodes,
        })
    }
}

impl Explained {
    /// Of `game`, which is `ply` moves into a match.
    pub fn of(game: AnyMatch, ply: usize, limits: Limits) -> Result<Explained> {
        let (game, mut options) = (as_known(game)?, Options::default());
        options.limits = limits;
        let algorithm = match game.engine_to_explain() {
            "alphabeta" => "pvs:nodes=20k",
            "expectimax" => "expectimax:nodes=20k",
            "ismcts" => "ismcts:nodes=2k",
            _ => "mcts:nodes=2k",
        };
        let found = game.explain(Some(algorithm), &options)?;
        Ok(Explained { ply, svg: found.picture.svg(), summary: found.summary })
    }
}

/// With secrets it is a match that the mover imagines, so no search can tell more than they know.
/// The seed is fixed, so that the same knowledge gets the same answer.
fn as_known(game: AnyMatch) -> Result<AnyMatch> {
    if game.has_secrets() { game.imagined(game.status().mover(), 0) } else { Ok(game) }
}

/// A line of play, which is not empty, for a person who has `viewer`'s board. With secrets
/// only the mover's board has its cells.
pub(super) fn suggestion(
    game: &AnyMatch,
    viewer: Seat,
    line: &[String],
    score: Score,
) -> Suggestion {
    let viewer = game.status().mover().filter(|_| game.has_secrets()).unwrap_or(viewer);
    Suggestion {
        line: game.written(&line[..line.len().min(SHOWN)]),
        cells: cells_of(game, Some(viewer), &line[0]).unwrap_or_default(),
        score: game.score_text(score),
    }
}

/// The payoff that a score stands for, on the scale by which a review finds mistakes.
pub(super) fn worth(score: Score) -> Option<f64> {
    match score {
        Score::Decided { outcome, .. } | Score::AtLeast { outcome, .. } => {
            Some(outcome.sign().into())
        }
        Score::Points(points) => Some(squash(points)),
        Score::Expected(payoff) => Some(payoff),
        _ => None,
    }
}
