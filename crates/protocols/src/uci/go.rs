//! The `go` command, written and read.

use std::fmt::Write;
use std::time::Duration;

use counterplay_core::notation::quote;
use counterplay_core::{Error, Limits, Seat, Status};
use counterplay_players::{AnyMatch, Clock};

/// A year, which keeps sums of times from overflowing.
const LONGEST_TIME_MS: i64 = 365 * 24 * 3_600_000;
/// `Move Overhead` leaves this much of a clock, so that a move is never made unseen.
const LEAST_CLOCK: Duration = Duration::from_millis(130);
const FLAGS: [&str; 3] = ["searchmoves", "ponder", "infinite"];
const NUMBERS: [&str; 9] =
    ["wtime", "btime", "winc", "binc", "movestogo", "depth", "nodes", "mate", "movetime"];

pub(super) fn write(limits: &Limits, clocks: &[Clock], mover: Seat, only: &[String]) -> String {
    let mut line = "go".to_owned();
    // Engines take 0 for "no limit".
    let mut add = |key: &str, value: Option<u128>| {
        if let Some(value) = value {
            let _ = write!(line, " {key} {}", value.max(1));
        }
    };
    for (side, clock) in ["w", "b"].into_iter().zip(clocks) {
        add(&format!("{side}time"), Some(clock.remaining.as_millis()));
        add(&format!("{side}inc"), Some(clock.increment.as_millis()).filter(|&gain| gain > 0));
    }
    add("movestogo", clocks.get(mover.index()).and_then(|clock| clock.moves_to_go).map(u128::from));
    add("depth", limits.depth.map(u128::from));
    add("nodes", limits.nodes.map(u128::from));
    add("movetime", limits.time.or(limits.pace).map(|time| time.as_millis()));
    // Some engines take all that follows this word for moves.
    if only.is_empty() { line } else { format!("{line} searchmoves {}", only.join(" ")) }
}

/// What a GUI asks for.
pub(super) struct Go {
    pub(super) limits: Limits,
    /// Whether the limits of time and the move wait for `ponderhit`.
    pub(super) ponders: bool,
    /// Whether the move must be held back until `stop`.
    pub(super) infinite: bool,
    /// Whether nothing but `stop` is sure to end the search.
    pub(super) endless: bool,
    /// The moves to choose among; none for all.
    pub(super) only: Vec<String>,
}

impl Go {
    /// Reads the words after `go`, and tells `complain` of those that it has to pass over.
    pub(super) fn read(
        words: &[&str],
        position: &AnyMatch,
        overhead: Duration,
        complain: impl Fn(Error),
    ) -> Go {
        let after = |key| words.iter().position(|&word| word == key).map(|at| &words[at + 1..]);
        let [wtime, btime, winc, binc, moves_to_go, depth, nodes, mate, movetime] =
            NUMBERS.map(|key| {
                let text = after(key)?.first().copied().unwrap_or_default();
                // Some GUIs send a clock that has run below zero, or fractions of a millisecond.
                let number = text.parse::<f64>().ok().filter(|number| !number.is_nan());
                if number.is_none() {
                    complain(Error::bad_spec(format!("go {key}: {} is not a number", quote(text))));
                }
                number.map(|number| number.max(0.0) as i64)
            });
        let time = |millis: i64| Duration::from_millis(millis.min(LONGEST_TIME_MS) as u64);
        let small = |number: i64| u32::try_from(number).unwrap_or(u32::MAX);
        let mut limits = Limits::none();
        // A selective search may need twice a mate's length to see it.
        let mate_depth = mate.map(|moves| small(moves).saturating_mul(4).saturating_add(4));
        limits.depth =
            depth.map(small).into_iter().chain(mate_depth).min().map(|depth| depth.max(1));
        (limits.nodes, limits.time) = (nodes.map(|nodes| nodes as u64), movetime.map(time));
        let black = position.status() == Status::Turn(Seat::SECOND);
        let (remaining, increment) = if black { (btime, binc) } else { (wtime, winc) };
        if let Some(remaining) = remaining {
            let (remaining, increment) = (time(remaining), time(increment.unwrap_or(0)));
            let usable = remaining.saturating_sub(overhead).max(remaining.min(LEAST_CLOCK));
            let mut clock = Clock::new(usable, increment.saturating_sub(overhead));
            clock.moves_to_go = moves_to_go.map(small).filter(|&moves| moves > 0);
            limits = limits.and(&clock.limits());
        }
        let [_, ponders, infinite] = FLAGS.map(|flag| words.contains(&flag));
        // A player falls back on a time of its own if it is given no limit at all. That suits a
        // `go` whose only limit could not be read, and the move after a `ponderhit`.
        let falls_back = ponders || NUMBERS.iter().any(|key| words.contains(key));
        let endless = !limits.is_bounded() && (infinite || !falls_back);
        if endless {
            limits.depth = Some(u32::MAX);
        }
        let is_key = |word: &&str| FLAGS.contains(word) || NUMBERS.contains(word);
        let names =
            after("searchmoves").unwrap_or_default().iter().take_while(|word| !is_key(word));
        let legal = |name: &&str| {
            let refused = |error: Error| complain(error.at("searchmoves"));
            position.erased().parse_move(name).map_err(refused).is_ok()
        };
        Go {
            limits,
            ponders,
            infinite,
            endless,
            only: names.copied().filter(legal).map(str::to_owned).collect(),
        }
    }
}
