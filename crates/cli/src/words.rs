//! Numbers, moves and results as people read them.

use std::time::Duration;

pub(crate) use counterplay::json::{score, to_move};
use counterplay::notation::printable;
pub(crate) use counterplay::words::short_of_budget;
use counterplay::{AnyMatch, Seat, Status, Stop};

/// `1,234,567`.
pub(crate) fn count(number: u64) -> String {
    counterplay::words::grouped(number)
}

/// `1 move`, `2 moves`.
pub(crate) fn counted(number: usize, noun: &str) -> String {
    counterplay::words::counted(number as u64, noun)
}

/// `0.42 ms`, `3.10 s`.
pub(crate) fn duration(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds if seconds < 1.0 => format!("{:.2} ms", seconds * 1e3),
        seconds => format!("{seconds:.2} s"),
    }
}

/// `1,234 nodes in 0.42 ms`, and what cut the search short if anything did.
pub(crate) fn effort(nodes: u64, time: Duration, stop: Stop) -> String {
    let spent = format!("{} nodes in {}", count(nodes), duration(time));
    if stop == Stop::Finished { spent } else { format!("{spent}; {}", stopped(stop)) }
}

/// Why work ended early.
pub(crate) fn stopped(stop: Stop) -> String {
    match stop {
        Stop::Cancelled => "interrupted".to_owned(),
        Stop::Nodes => "stopped by the node limit".to_owned(),
        _ => format!("stopped by the {stop} limit"),
    }
}

/// Moves as `--moves` reads them: with spaces between, or commas where a move holds spaces.
pub(crate) fn moves(names: &[String]) -> String {
    printable(&names.join(if names.iter().any(|name| name.contains(' ')) { ", " } else { " " }))
}

/// The same for the first eight, with an ellipsis if there are more.
pub(crate) fn first_moves(names: &[String]) -> String {
    const SHOWN: usize = 8;
    moves(&names[..names.len().min(SHOWN)]) + if names.len() > SHOWN { " ..." } else { "" }
}

/// A seat's name.
pub(crate) fn side(game: &AnyMatch, seat: Seat) -> String {
    printable(&game.side(seat).name)
}

/// Whose turn it is, or how the game ended.
pub(crate) fn status(game: &AnyMatch) -> String {
    match game.status() {
        Status::Turn(seat) => format!("{} to move", side(game, seat)),
        Status::Chance => "chance moves next".to_owned(),
        Status::Won(seat) => format!("{} wins", side(game, seat)),
        _ if game.is_drawn_by_repetition() => "drawn by repetition".to_owned(),
        _ if game.seats() == 1 => "game over".to_owned(),
        _ => "drawn".to_owned(),
    }
}

/// What follows the [`status`] of a finished game: its reason and its scores, in brackets.
pub(crate) fn ending(game: &AnyMatch) -> String {
    let reason = game.result_reason().filter(|_| !game.is_drawn_by_repetition());
    let parts: Vec<_> = reason.into_iter().chain(game.scores_text()).collect();
    if parts.is_empty() { String::new() } else { format!(" ({})", parts.join("; ")) }
}
