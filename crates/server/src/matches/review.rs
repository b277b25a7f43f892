//! The review of a finished match: what each move was worth, and the better one where it was bad.

use std::time::{Duration, Instant};

use counterplay_core::{Limits, Seat};
use counterplay_explain::Appraisal;
use counterplay_players::AnyMatch;

use super::Match;
use super::advice::{require_room, suggestion, worth};
use crate::pool::Pool;
use crate::protocol::{Review, ReviewedMove, variant_name};
use crate::refusal::{Code, Outcome};

/// A whole game's time is shared among its moves, within these bounds for each.
const WHOLE_GAME: Duration = Duration::from_secs(30);
const SHORTEST: Duration = Duration::from_millis(10);
const LONGEST: Duration = Duration::from_millis(300);
/// An answer is a part of the review, so that it is seen to grow and the bots get their turn.
const PART: Duration = Duration::from_secs(1);

/// Reviews some moves from the one at `from` on. The room need not be held meanwhile.
pub(crate) fn review<'a>(
    this: &Match,
    pool: &'a Pool,
    seats: &[usize],
    from: usize,
) -> Outcome<impl Future<Output = Outcome<Review>> + use<'a>> {
    if this.ending.is_none() {
        return Err(Code::Forbidden.because("a review waits for the end of the match"));
    }
    require_room(pool)?;
    let sight = this.sight(seats);
    let (mut game, viewer) = (sight.game_at(from)?, Seat::new(sight.seat.unwrap_or(0)));
    let (names, turns) = (this.moves[from..].to_vec(), this.movers.iter().flatten().count());
    let time = (WHOLE_GAME / turns.max(1) as u32).clamp(SHORTEST, LONGEST);
    let search = move |limits: Limits| {
        let (began, part) = (Instant::now(), limits.time.map_or(PART, |time| time.min(PART)));
        let (limits, mut moves) = (limits.with_time(time), Vec::new());
        for (ply, name) in (from..).zip(&names) {
            if limits.is_cancelled() || !moves.is_empty() && began.elapsed() >= part {
                return Ok(Review { moves, next: Some(ply) });
            }
            if let Some(seat) = game.status().mover().filter(|_| game.legal_moves().len() > 1) {
                let viewer = if game.has_secrets() { seat } else { viewer };
                moves.push(reviewed(&game, ply, viewer, &game.review(name, &limits)?));
            }
            game.play(name)?;
        }
        Ok(Review { moves, next: None })
    };
    Ok(async move { pool.run(search).await? })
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
