//! Hints, evaluations and pictures of searches, for those who gain no unfair edge by them.

use counterplay_core::Seat;
use counterplay_players::AnyMatch;

use super::Match;
use crate::pool::Pool;
use crate::protocol::{Analysis, Explained, Imagined};
use crate::refusal::{Code, Outcome};
use crate::room::RoomGuard;

/// Advice is refused when this many searches wait, so that bots keep their share of the pool.
const BUSY: usize = 32;

/// A position to search.
pub(crate) struct Subject {
    game: AnyMatch,
    ply: usize,
    /// The seat on whose board a move is shown.
    viewer: Seat,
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
    Ok(Subject { game, ply, viewer: Seat::new(sight.seat.unwrap_or(0)) })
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
            // The seed is fixed, so that the same knowledge gets the same answer.
            game = pool.run(move |_| game.imagined(viewer, 0)).await??;
        }
        Ok(Imagined { hash, moves: game.history().split_off(set_up) })
    }
}

pub(super) fn require_room(pool: &Pool) -> Outcome<()> {
    let busy = || Code::TooMany.because("the computer is busy; ask again in a moment");
    (pool.load() < BUSY).then_some(()).ok_or_else(busy)
}

pub(crate) async fn analyse(subject: Subject, pool: &Pool, quick: bool) -> Outcome<Analysis> {
    let Subject { game, ply, viewer } = subject;
    Ok(pool.run(move |limits| Analysis::of(game, ply, viewer, quick, limits)).await??)
}

pub(crate) async fn explain(Subject { game, ply, .. }: Subject, pool: &Pool) -> Outcome<Explained> {
    Ok(pool.run(move |limits| Explained::of(game, ply, limits)).await??)
}
