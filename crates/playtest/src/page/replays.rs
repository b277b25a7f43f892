//! The games that a page can step through, in the form that `page.js` describes.

use std::collections::HashMap;

use counterplay_core::words::markup;
use counterplay_core::{Result, Seat, Status};
use counterplay_explain::board_svg;
use counterplay_players::AnyMatch;
use serde_json::{Value, json};

use crate::answer::Example;
use crate::record::{Ending, Record};
use crate::words::{joined, seat_name};

/// Of a longer game, only so many plies round the one that matters are shown.
const MOST_PLIES: usize = 400;

#[derive(Default)]
pub(super) struct Replays {
    games: Vec<Value>,
    /// By series, index and first ply.
    known: HashMap<(String, u64, usize), usize>,
    /// Boards are cut into pieces, each of which is stored once.
    pieces: HashMap<String, usize>,
}

impl Replays {
    /// The number by which the page knows the example's game.
    pub(super) fn add(&mut self, example: &Example) -> Result<usize> {
        let Example { start, record, caption, ply } = example;
        let first = ply.saturating_sub(MOST_PLIES / 2).min(record.plies.saturating_sub(MOST_PLIES));
        let key = (record.series.clone(), record.index, first);
        if let Some(&number) = self.known.get(&key) {
            return Ok(number);
        }
        let (mut played, mut frames, mut before) = (start.fork(), Vec::new(), Vec::new());
        for next in record.moves().map(Some).chain([None]).take(first + MOST_PLIES + 1) {
            if played.ply() >= first {
                let (mover, board) = (played.status().mover(), self.cut(&board(&played)));
                let options = mover.map(|_| played.legal_moves()).filter(|all| all.len() <= 30);
                let (mover, change) = (mover.map(Seat::index), difference(&before, &board));
                frames.push(
                    json!({"board": change, "mover": mover, "move": next, "options": options}),
                );
                before = board;
            }
            next.map(|name| played.play(name)).transpose()?;
        }
        let seat = |seat: Seat| json!({"name": seat_name(start, seat.index()), "tint": format!("{:?}", start.side(seat).tint)});
        self.games.push(json!({
            "caption": caption,
            "result": result(&played, record),
            "secrets": start.has_secrets(),
            "seats": Value::from_iter(Seat::all(start.seats()).map(seat)),
            "first": first,
            "plies": record.plies,
            "frames": frames,
            "outlook": record.outlook,
        }));
        Ok(*self.known.entry(key).or_insert(self.games.len() - 1))
    }

    fn cut(&mut self, board: &str) -> Vec<usize> {
        let number = |piece: &str| {
            let next = self.pieces.len();
            *self.pieces.entry(piece.to_owned()).or_insert(next)
        };
        board.split_inclusive('>').map(number).collect()
    }

    pub(super) fn into_json(self) -> Value {
        let mut pieces = Vec::from_iter(self.pieces);
        pieces.sort_by_key(|&(_, number)| number);
        json!({"games": self.games, "pieces": Value::from_iter(pieces.into_iter().map(|(piece, _)| piece))})
    }
}

/// The position as HTML. With secrets it is the mover's view, which explains the move.
fn board(played: &AnyMatch) -> String {
    let viewer = match played.status() {
        Status::Turn(seat) if played.has_secrets() => Some(seat),
        _ => None,
    };
    let lines = match played.view(viewer) {
        Some(view) if view.cells.is_empty() && view.zones.is_empty() => view.notes,
        Some(view) => return board_svg(&view, |seat| played.side(seat).tint),
        None => {
            let erased = played.erased();
            Vec::from_iter(counterplay_core::Game::position_text(&**erased.game(), erased.state()))
        }
    };
    format!("<pre>{}</pre>", Vec::from_iter(lines.iter().map(|line| markup(line))).join("\n"))
}

/// How many pieces stay at the head, the new ones, and how many stay at the tail.
fn difference(old: &[usize], new: &[usize]) -> Value {
    let head = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let from_the_end = old[head..].iter().rev().zip(new[head..].iter().rev());
    let tail = from_the_end.take_while(|(old, new)| old == new).count();
    json!([head, new[head..new.len() - tail], tail])
}

/// It gives the reason too, if `played` has reached the end.
fn result(played: &AnyMatch, record: &Record) -> String {
    let winners = (0..played.seats()).filter(|&seat| record.came_first(seat));
    let winners = Vec::from_iter(winners.map(|seat| seat_name(played, seat)));
    let outcome = match record.ending {
        Ending::Stalled => return "The game is cut off here.".to_owned(),
        Ending::Repetition => return "Drawn by repetition.".to_owned(),
        _ if record.is_level() && (played.seats() == 1 || record.ending == Ending::Won) => {
            format!("The payoff is {}", record.returns[0])
        }
        _ if record.is_level() && played.seats() == 2 => "A draw".to_owned(),
        _ if record.is_level() => "All end level".to_owned(),
        _ if winners.len() == 1 => format!("{} wins", winners[0]),
        _ => format!("{} share first place", joined(&winners)),
    };
    let reason = played.result_reason().map(|reason| format!(" ({reason})"));
    format!("{outcome}{}.", reason.unwrap_or_default())
}
