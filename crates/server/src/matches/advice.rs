//! Hints, evaluations and pictures of searches, for those who gain no unfair edge by them.

use std::slice::from_ref;

use counterplay_core::{Seat, squash};
use counterplay_explain::Options;
use counterplay_players::{AnyMatch, Request};
use counterplay_search::Score;

use super::Match;
use crate::pool::Pool;
use crate::protocol::{Analysis, Explained, Imagined, Suggestion, cells_of};
use crate::refusal::{Code, Outcome};
use crate::room::RoomGuard;

/// Advice is refused when this many searches wait, so that bots keep their share of the pool.
const BUSY: usize = 32;
/// The moves of a line that a person is shown.
const SHOWN: usize = 6;

/// A position to search.
pub(crate) struct Subject {
    game: AnyMatch,
    ply: usize,
    /// The seat on whose board a move is shown.
    viewer: Seat,
}

impl Subject {
    /// With secrets it is a match that the mover imagines, so no search can tell more than they know.
    fn position(self) -> Outcome<(AnyMatch, usize)> {
        let Subject { game, ply, .. } = self;
        Ok((if game.has_secrets() { imagined(&game, game.status().mover())? } else { game }, ply))
    }
}

/// The position after `ply` moves, if the asker may have help with it.
pub(crate) fn position_to_advise(
    room: &RoomGuard<Match>,
    pool: &Pool,
    token: Option<&str>,
    ply: Option<usize>,
) -> Outcome<Subject> {
    let (this, seats) = (&room.activity, room.viewer(token, false)?.seats);
    if this.ending.is_none() && !room.roster.is_covered_by(&seats) {
        return Err(
            Code::Forbidden.because("in a match with other people, advice waits for the end")
        );
    }
    require_room(pool)?;
    let sight = this.sight(&seats);
    let ply = ply.unwrap_or(sight.ply());
    let game = sight.game_at(ply)?;
    let nobody = || Code::BadRequest.because("no player is to move in that position");
    let mover = game.status().mover().ok_or_else(nobody)?;
    if this.keeps_secrets() && !seats.contains(&mover.index()) {
        return Err(Code::Forbidden.because("advice on another seat's move waits for the end"));
    }
    let viewer = if game.has_secrets() { mover } else { Seat::new(sight.seat.unwrap_or(0)) };
    Ok(Subject { game, ply, viewer })
}

/// A history that the holder of `seats` cannot tell from the true one. The room need not be held
/// while it is looked for.
pub(crate) fn imagine<'a>(
    this: &Match,
    pool: &'a Pool,
    seats: &[usize],
) -> impl Future<Output = Outcome<Imagined>> + use<'a> {
    let sight = this.sight(seats);
    let (game, hash) = (sight.game_at(sight.ply()), sight.hash.to_string());
    let (viewer, is_secret) = (sight.seat.map(Seat::new), this.keeps_secrets());
    let set_up = this.game.ply() - this.ply();
    async move {
        let mut game = game?;
        if is_secret {
            require_room(pool)?;
            game = pool.run(move |_| imagined(&game, viewer)).await??;
        }
        Ok(Imagined { hash, moves: game.history().split_off(set_up) })
    }
}

/// The seed is fixed, so that the same knowledge gets the same answer.
fn imagined(game: &AnyMatch, viewer: Option<Seat>) -> Outcome<AnyMatch> {
    Ok(game.imagined(viewer, 0)?)
}

pub(super) fn require_room(pool: &Pool) -> Outcome<()> {
    let busy = || Code::TooMany.because("the computer is busy; ask again in a moment");
    (pool.load() < BUSY).then_some(()).ok_or_else(busy)
}

pub(crate) async fn analyse(subject: Subject, pool: &Pool, quick: bool) -> Outcome<Analysis> {
    let adviser = if quick { "level:4" } else { "level:5" };
    let search = move |limits| {
        let (viewer, (game, ply)) = (subject.viewer, subject.position()?);
        let answer = game.player(adviser, 0)?.choose(&game, &Request::new(limits))?;
        let report =
            answer.into_report().ok_or_else(|| Code::Over.because("the adviser would resign"))?;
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
    };
    pool.run(search).await?
}

pub(crate) async fn explain(subject: Subject, pool: &Pool) -> Outcome<Explained> {
    let search = move |limits| {
        let (game, ply) = subject.position()?;
        let mut options = Options::default();
        options.limits = limits;
        let algorithm = match game.engine_to_explain() {
            "alphabeta" => "pvs:nodes=20k",
            "expectimax" => "expectimax:nodes=20k",
            "ismcts" => "ismcts:nodes=2k",
            _ => "mcts:nodes=2k",
        };
        let found = game.explain(Some(algorithm), &options)?;
        Ok(Explained { ply, svg: found.picture.svg(), summary: found.summary })
    };
    pool.run(search).await?
}

/// A line of play, which is not empty, for a person who has `viewer`'s board.
pub(super) fn suggestion(
    game: &AnyMatch,
    viewer: Seat,
    line: &[String],
    score: Score,
) -> Suggestion {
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
