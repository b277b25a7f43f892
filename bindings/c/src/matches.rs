//! One game in progress.

use std::ffi::c_char;
use std::path::Path;

use counterplay::json::secrets;
use counterplay::players::AnyRecord;
use counterplay::{AnyMatch, Error, Result, Rng, Status, hash_of};

use crate::boundary::{self, answer, answer_text, answer_whether, contained, lines, required};
use crate::game::CounterplayGame;

/// In place of the seat to move: dice are due, or a card is to be dealt.
pub const COUNTERPLAY_CHANCE: i32 = -1;
/// In place of the seat to move: the match has ended.
pub const COUNTERPLAY_OVER: i32 = -2;
/// In place of a number: the call failed.
pub const COUNTERPLAY_FAILED: i32 = -3;
/// In place of the seat that looks: somebody who has none.
pub const COUNTERPLAY_SPECTATOR: i32 = -1;

/// One game in progress. It knows every secret, so draw a seat's screen from its view alone.
#[derive(Clone)]
pub struct CounterplayMatch {
    pub(crate) played: AnyMatch,
    seed: u64,
}

impl CounterplayMatch {
    /// A move in which the rules failed is taken back.
    fn advance(&mut self, play: impl FnOnce(&mut AnyMatch) -> Result<String>) -> Result<String> {
        let ply = self.played.ply();
        contained(|| play(&mut self.played)).inspect_err(|_| {
            if self.played.ply() > ply {
                self.played.erased_mut().undo();
            }
        })
    }
}

/// Starts a match at a position in the game's notation, or at the game's start if that is NULL.
/// `seed` decides the dice and the deals.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn counterplay_match_start(
    game: Option<&CounterplayGame>,
    position: *const c_char,
    seed: u64,
) -> Option<Box<CounterplayMatch>> {
    answer(|| {
        let start = &required(game, "game")?.start;
        // SAFETY: the header's contract.
        let position = unsafe { boundary::optional_text(position, "position") }?;
        let played = position.map_or_else(|| Ok(start.fork()), |text| start.at_position(text))?;
        Ok(Box::new(CounterplayMatch { played, seed }))
    })
}

/// The match as a record, which is one line of JSON. It holds every secret so far, but no seed.
#[unsafe(no_mangle)]
pub extern "C" fn counterplay_match_save(r#match: Option<&CounterplayMatch>) -> *mut c_char {
    answer_text(|| AnyRecord::new(required(r#match, "match")?.played.fork()).to_json_line())
}

/// Goes on with a saved match of this game, under the record's own parameters. After an edit of the
/// rules it loads only if they allow all of its moves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn counterplay_match_load(
    game: Option<&CounterplayGame>,
    record: *const c_char,
    seed: u64,
) -> Option<Box<CounterplayMatch>> {
    answer(|| {
        let CounterplayGame { registry, start } = required(game, "game")?;
        // SAFETY: the header's contract.
        let text = unsafe { boundary::text(record, "record") }?;
        let mut records = registry.records(Some(start), Path::new(""), text.as_bytes());
        let record = records.next().ok_or_else(|| Error::bad_file("the record is empty"))??;
        if records.next().is_some() {
            return Err(Error::bad_file("more follows the record; give one line at a time"));
        }
        record.require_whole()?;
        Ok(Box::new(CounterplayMatch { played: record.played, seed }))
    })
}

/// A copy that goes its own way, with the same seed.
#[unsafe(no_mangle)]
pub extern "C" fn counterplay_match_copy(
    r#match: Option<&CounterplayMatch>,
) -> Option<Box<CounterplayMatch>> {
    answer(|| Ok(Box::new(required(r#match, "match")?.clone())))
}

/// The number of seats.
#[unsafe(no_mangle)]
pub extern "C" fn counterplay_match_seats(r#match: Option<&CounterplayMatch>) -> i32 {
    answer(|| Ok(required(r#match, "match")?.played.seats() as i32)).unwrap_or(COUNTERPLAY_FAILED)
}

/// The seat to move, from 0; or `COUNTERPLAY_CHANCE` or `COUNTERPLAY_OVER`.
#[unsafe(no_mangle)]
pub extern "C" fn counterplay_match_to_move(r#match: Option<&CounterplayMatch>) -> i32 {
    match answer(|| Ok(required(r#match, "match")?.played.status())) {
        Some(Status::Turn(seat)) => seat.index() as i32,
        Some(Status::Chance) => COUNTERPLAY_CHANCE,
        Some(_) => COUNTERPLAY_OVER,
        None => COUNTERPLAY_FAILED,
    }
}

/// The names of the legal moves, each on a line. There are none once the match is over.
#[unsafe(no_mangle)]
pub extern "C" fn counterplay_match_moves(r#match: Option<&CounterplayMatch>) -> *mut c_char {
    answer_text(|| {
        lines(required(r#match, "match")?.played.legal_moves().iter().map(String::as_str))
    })
}

/// Plays a move, in any spelling that the game reads. After a failure nothing has changed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn counterplay_match_play(
    r#match: Option<&mut CounterplayMatch>,
    name: *const c_char,
) -> bool {
    answer_whether(|| {
        // SAFETY: the header's contract.
        let name = unsafe { boundary::text(name, "name") }?;
        required(r#match, "match")?.advance(|played| played.play(name)).map(drop)
    })
}

/// Plays a move drawn by lot: by the odds for chance, and evenly for a seat. The lot depends on the
/// seed and on the number of moves so far, so an undo wins no other roll.
#[unsafe(no_mangle)]
pub extern "C" fn counterplay_match_play_random(r#match: Option<&mut CounterplayMatch>) -> bool {
    answer_whether(|| {
        let held = required(r#match, "match")?;
        let mut dice = Rng::new(hash_of(&(held.seed, held.played.ply() as u64)));
        let over = || Error::illegal_move("the game is over");
        held.advance(|played| played.play_random(&mut dice).ok_or_else(over)).map(drop)
    })
}

/// Takes back the last move, which may be one of chance.
#[unsafe(no_mangle)]
pub extern "C" fn counterplay_match_undo(r#match: Option<&mut CounterplayMatch>) -> bool {
    answer_whether(|| {
        let undone = required(r#match, "match")?.played.erased_mut().undo();
        undone.map(drop).ok_or_else(|| Error::illegal_move("there is no move to take back"))
    })
}

/// What a seat gets from a finished match: in most games 1, 0 or -1 for a win, a draw or a loss.
#[unsafe(no_mangle)]
pub extern "C" fn counterplay_match_payoff(r#match: Option<&CounterplayMatch>, seat: i32) -> f64 {
    let payoff = answer(|| {
        let played = &required(r#match, "match")?.played;
        secrets::viewer(played, Some(seat.into()))?;
        let returns = played.returns().ok_or_else(|| Error::unsupported("the game is not over"))?;
        Ok(returns[seat as usize])
    });
    payoff.unwrap_or(f64::NAN)
}

/// All that a seat, or `COUNTERPLAY_SPECTATOR`, may be shown. It is JSON with `to_move`, `moves`,
/// `history`, `position`, `steps`, and the `board` with the cells to click for each move.
#[unsafe(no_mangle)]
pub extern "C" fn counterplay_match_view(
    r#match: Option<&CounterplayMatch>,
    seat: i32,
) -> *mut c_char {
    answer_text(|| {
        let played = &required(r#match, "match")?.played;
        let viewer = secrets::viewer(played, (seat != COUNTERPLAY_SPECTATOR).then(|| seat.into()))?;
        Ok(secrets::perspective(played, viewer).to_string())
    })
}

/// Frees a match. NULL is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn counterplay_match_free(r#match: Option<Box<CounterplayMatch>>) {
    boundary::free(r#match);
}
