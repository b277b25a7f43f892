//! The `position` command, written and read.

use counterplay_core::{Error, Result};
use counterplay_players::{AnyMatch, Registry};

use super::NO_MOVE;

const MOST_MOVES: usize = 18_000;

/// Not every engine takes a null move, so the moves begin after the last one.
pub(super) fn write(position: &AnyMatch, chess960: bool) -> Result<String> {
    let moves = position.history();
    let skipped = moves.iter().rposition(|name| name == NO_MOVE).map_or(0, |at| at + 1);
    let fen = if skipped > 0 || chess960 {
        let mut first = position.fork();
        while first.ply() > skipped && first.undo().is_some() {}
        Some(first.position_text())
    } else {
        position.start_text()?
    };
    let start = fen.map_or("startpos".to_owned(), |fen| format!("fen {fen}"));
    let word = if skipped == moves.len() { "" } else { " moves " };
    Ok(format!("position {start}{word}{}", moves[skipped..].join(" ")))
}

/// A GUI is the judge of draws, and may play on past one, or have a side pass in an analysis.
pub(super) struct Rules {
    /// The first of these that lets the game go on is the one to search under.
    strict: Vec<AnyMatch>,
    lenient: AnyMatch,
}

impl Rules {
    pub(super) fn new(registry: &Registry, chess960: bool) -> Result<Rules> {
        let variant = if chess960 { ",chess960=true" } else { "" };
        let start = |settings: &str| registry.start(&format!("chess:{settings}{variant}"));
        let strict = ["", "draws=automatic", "draws=ignored"].into_iter().map(start);
        let lenient = start("draws=ignored,null_moves=true")?;
        Ok(Rules { strict: strict.collect::<Result<_>>()?, lenient })
    }

    pub(super) fn start(&self) -> &AnyMatch {
        &self.strict[0]
    }

    /// Reads the words after `position`.
    pub(super) fn read(&self, words: &[&str]) -> Result<AnyMatch> {
        let at = words.iter().position(|&word| word == "moves").unwrap_or(words.len());
        let moves = words.get(at + 1..).unwrap_or_default();
        let mut played = match words[..at] {
            ["startpos"] => self.lenient.fork(),
            ["fen", ref fields @ ..] => self.lenient.at_position(&fields.join(" "))?,
            _ => {
                return Err(Error::bad_position("write `position startpos` or `position fen FEN`"));
            }
        };
        if moves.len() > MOST_MOVES {
            return Err(Error::bad_position(format!("more than the limit of {MOST_MOVES} moves")));
        }
        // Only the moves since the last capture, pawn move or null move bear on a draw.
        let (mut start, mut recent) = (played.position_text(), moves);
        for (number, name) in (1..).zip(moves) {
            let name =
                played.play(name).map_err(|error| error.at(format_args!("move {number}")))?;
            let fen = played.position_text();
            if name == NO_MOVE || fen.split(' ').nth(4) == Some("0") {
                (start, recent) = (fen, &moves[number..]);
            }
        }
        let replay = |rules: &AnyMatch| {
            let mut position = rules.at_position(&start).ok()?;
            recent.iter().try_for_each(|name| position.play(name).map(drop)).ok()?;
            (!position.status().is_over()).then_some(position)
        };
        Ok(self.strict.iter().find_map(replay).unwrap_or(played))
    }
}
