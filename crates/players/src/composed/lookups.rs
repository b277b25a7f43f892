//! The questions of a composed player that need the game's type.

use counterplay_core::{Game, Result, Rng, Seat};
use counterplay_models::Book;
use counterplay_models::parts::measure_names;

use super::features::{Prospect, Reading, prospects, read};
use crate::AnyMatch;
use crate::engine_player::typed;

type Measures = (Vec<String>, bool);

#[derive(Clone, Copy)]
pub(crate) struct Lookups {
    pub(super) book_move: fn(&Book, &AnyMatch, &mut Rng) -> Result<Option<String>>,
    pub(super) remaining: fn(&AnyMatch) -> Option<u32>,
    pub(super) measure_names: fn(&AnyMatch) -> Result<Measures>,
    /// One for each position of the match.
    pub(super) keys: fn(&AnyMatch) -> Result<&[u64]>,
    pub(super) read: fn(&AnyMatch, usize, Seat) -> Result<Reading>,
    pub(super) prospects: fn(&AnyMatch, Seat) -> Result<Vec<Prospect>>,
    /// A copy in which engines choose among the named moves.
    pub(super) shortlist: fn(&AnyMatch, &[&str]) -> Result<AnyMatch>,
}

impl Lookups {
    pub(crate) fn of<G: Game>() -> Lookups {
        Lookups {
            book_move: |book, position, rng| {
                let position = typed::<G>(position)?;
                Ok(book.choose(position, rng).map(|mv| position.move_name(mv)))
            },
            remaining: |position| {
                position.downcast::<G>().and_then(|played| played.game().remaining(played.state()))
            },
            measure_names: |position| Ok(measure_names(&**typed::<G>(position)?.game())),
            keys: |position| Ok(typed::<G>(position)?.repetition_keys()),
            read: |position, ply, seat| Ok(read(typed::<G>(position)?, ply, seat)),
            prospects: |position, seat| Ok(prospects(typed::<G>(position)?, seat)),
            shortlist: |position, names| {
                let (played, mut copy) = (typed::<G>(position)?, position.fork());
                let mut moves = played.legal_moves();
                moves.retain(|&mv| names.contains(&played.move_name(mv).as_str()));
                copy.downcast_mut::<G>().map_or(Ok(()), |copy| copy.set_shortlist(moves))?;
                Ok(copy)
            },
        }
    }
}
