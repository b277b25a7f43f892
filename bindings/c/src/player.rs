//! A computer opponent.

use std::ffi::c_char;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use counterplay::players::Request;
use counterplay::search::Report;
use counterplay::{AnyMatch, Error, ErrorKind, Player, Result, json as shapes};

use crate::boundary::{self, answer, answer_text, answer_whether, contained, required};
use crate::matches::CounterplayMatch;
use crate::thought::{Pace, Thought};

/// A computer opponent, which keeps its tables from move to move.
pub struct CounterplayPlayer {
    engine: Arc<Mutex<Box<dyn Player>>>,
    seed: u64,
    rules: Rules,
    thought: Option<Thought>,
}

/// A game with its parameters, and the edition of its rules. All game files are of one Rust type,
/// so an engine cannot tell them apart.
type Rules = (String, Option<String>);

fn rules_of(played: &AnyMatch) -> Rules {
    let blank = played.blank_knowledge();
    (blank.game, blank.rules_hash)
}

impl CounterplayPlayer {
    fn think(&mut self, played: &AnyMatch, pace: Pace) -> Result<()> {
        self.thought = None;
        if rules_of(played) != self.rules {
            let own = &self.rules.0;
            return Err(Error::unsupported(format!("this player is for another game, {own}")));
        } else if played.status().is_over() {
            return Err(Error::unsupported("the game is over"));
        } else if played.status().mover().is_none() {
            return Err(Error::unsupported("chance moves next; play a random move"));
        }
        let (engine, played, seed) = (Arc::clone(&self.engine), played.fork(), self.seed);
        let search = move |limits| {
            let mut engine = engine.lock().unwrap_or_else(PoisonError::into_inner);
            let found = contained(|| engine.choose(&played, &Request::new(limits)));
            // A search that was broken off by a fault may have left its tables half written.
            let found = found.inspect_err(|_| drop(engine.new_game(seed)))?.into_report();
            found.ok_or_else(|| Error::new(ErrorKind::PlayerFailed, "the player resigns"))
        };
        self.thought = Some(Thought::start(pace, search)?);
        Ok(())
    }
}

fn thought_of(player: Option<&CounterplayPlayer>) -> Result<&Thought> {
    let thought = required(player, "player")?.thought.as_ref();
    thought.ok_or_else(|| Error::unsupported("the player has not been asked to think"))
}

fn report_of(player: Option<&CounterplayPlayer>) -> Result<Report<String>> {
    thought_of(player)?.finish()
}

/// Makes a player for the game and the weights of a match, by a spec such as `level:3` or
/// `mcts:time=1s`. With one seed, a player that counts nodes repeats its moves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn counterplay_player_new(
    r#match: Option<&CounterplayMatch>,
    spec: *const c_char,
    seed: u64,
) -> Option<Box<CounterplayPlayer>> {
    answer(|| {
        let played = &required(r#match, "match")?.played;
        // SAFETY: the header's contract.
        let engine = played.player(unsafe { boundary::text(spec, "spec") }?, seed)?;
        let (engine, rules) = (Arc::new(Mutex::new(engine)), rules_of(played));
        Ok(Box::new(CounterplayPlayer { engine, seed, rules, thought: None }))
    })
}

/// Begins to look for the mover's best move in the background, and returns at once. It works on a
/// copy of the match, and gives up any earlier search.
#[unsafe(no_mangle)]
pub extern "C" fn counterplay_player_think(
    player: Option<&mut CounterplayPlayer>,
    r#match: Option<&CounterplayMatch>,
) -> bool {
    answer_whether(|| {
        required(player, "player")?.think(&required(r#match, "match")?.played, Pace::Background)
    })
}

/// The same, but the search rests except during `counterplay_player_wait`, and only that time
/// counts against its limit.
#[unsafe(no_mangle)]
pub extern "C" fn counterplay_player_think_in_slices(
    player: Option<&mut CounterplayPlayer>,
    r#match: Option<&CounterplayMatch>,
) -> bool {
    answer_whether(|| {
        required(player, "player")?.think(&required(r#match, "match")?.played, Pace::Slices)
    })
}

/// Waits for the search for at most this long, which may be 0. Gives false while it goes on. It
/// gives true after any failure too, which `counterplay_player_move` then reports.
#[unsafe(no_mangle)]
pub extern "C" fn counterplay_player_wait(
    player: Option<&CounterplayPlayer>,
    milliseconds: u32,
) -> bool {
    let time = Duration::from_millis(milliseconds.into());
    answer(|| Ok(thought_of(player)?.wait(time))).unwrap_or(true)
}

/// Has the search end as soon as it can, with the best move so far.
#[unsafe(no_mangle)]
pub extern "C" fn counterplay_player_hurry(player: Option<&CounterplayPlayer>) -> bool {
    answer_whether(|| thought_of(player).map(Thought::hurry))
}

/// The name of the chosen move, which is not played. It waits for the search to end.
#[unsafe(no_mangle)]
pub extern "C" fn counterplay_player_move(player: Option<&CounterplayPlayer>) -> *mut c_char {
    answer_text(|| Ok(report_of(player)?.best))
}

/// The same with its reasons: JSON as from `counterplay analyze --json`, with `best`, `score`,
/// `line`, `nodes` and more.
#[unsafe(no_mangle)]
pub extern "C" fn counterplay_player_report(player: Option<&CounterplayPlayer>) -> *mut c_char {
    answer_text(|| Ok(shapes::report(&report_of(player)?).to_string()))
}

/// Ends any search, and frees the player. NULL is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn counterplay_player_free(player: Option<Box<CounterplayPlayer>>) {
    boundary::free(player);
}
