//! The review of a finished match.

use counterplay_core::Seat;

use super::Match;
use super::advice::require_room;
use crate::pool::Pool;
use crate::protocol::Review;
use crate::refusal::{Code, Outcome};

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
    let (game, viewer) = (sight.game_at(from)?, Seat::new(sight.seat.unwrap_or(0)));
    let (names, turns) = (this.moves.clone(), this.movers.iter().flatten().count());
    let search = move |limits| Review::of(game, &names, from, turns, viewer, limits);
    Ok(async move { Ok(pool.run(search).await??) })
}
