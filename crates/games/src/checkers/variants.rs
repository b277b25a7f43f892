//! Telling other kinds of draughts from English checkers, so that a refusal can name them.

use counterplay_core::Error;
use counterplay_core::notation::quote;

use super::notation::SIGNS;
use crate::movetext::{Fault, RawGame};

/// The `GameType` of English checkers.
pub(super) const ENGLISH: &str = "21";
/// The other numbers of PDN 3.0.
const GAME_TYPES: [(&str, &str); 16] = [
    ("0", "chess"),
    ("1", "Chinese chess"),
    ("20", "international 10×10 draughts"),
    ("22", "Italian draughts"),
    ("23", "pool checkers"),
    ("24", "Spanish draughts"),
    ("25", "Russian draughts"),
    ("26", "Brazilian draughts"),
    ("27", "Canadian 12×12 draughts"),
    ("28", "Portuguese draughts"),
    ("29", "Czech draughts"),
    ("30", "Turkish draughts"),
    ("31", "Thai draughts"),
    ("40", "Frisian 10×10 draughts"),
    ("41", "Spantsiretti 10×8 draughts"),
    ("50", "Othello"),
];

/// Whether a game says that it is English checkers. Fails if it says that it is another.
pub(super) fn is_stated_english(raw: &RawGame) -> Result<bool, Fault> {
    let Some((kind, line)) = raw.tag("GameType") else { return Ok(false) };
    let number = kind.split(',').next().unwrap_or_default().trim();
    if ["", ENGLISH].contains(&number) {
        return Ok(number == ENGLISH);
    }
    let known = GAME_TYPES.iter().find(|&&(known, _)| known == number);
    let name = known.map_or(String::new(), |(_, name)| format!("{name}, "));
    let fault =
        format!("GameType {} is {name}not English checkers, which is {ENGLISH}", quote(kind));
    Err((line, Error::unsupported(fault)))
}

/// The `error` of a game that names no type, with the kind of draughts that its notation shows.
pub(super) fn explained(raw: &RawGame, error: Error) -> Error {
    let fen = raw.tag("FEN").map_or("", |(fen, _)| fen);
    let words = || raw.moves().map(|(word, _)| word);
    let opening = words().next().filter(|_| fen.is_empty()).map(squares).unwrap_or_default();
    // One stray number among the moves is a slip of the pen.
    let exceeds = |last| {
        let beyond =
            |text: &str| squares(text).iter().any(|square| (last + 1..=72).contains(square));
        beyond(fen)
            || opening.iter().any(|&at| at > last && at <= 72)
            || words().filter(|word| beyond(word)).count() > 1
    };
    let board = |size| Error::unsupported(format!("this is {size} draughts, not English checkers"));
    let is_lettered = |word: &str| {
        matches!(word.as_bytes(), [b'a'..=b'h', b'1'..=b'8', .., b'a'..=b'h', b'1'..=b'8'])
    };
    let hint = match opening[..] {
        _ if exceeds(50) => return board("12×12"),
        _ if exceeds(32) => return board("10×10"),
        [31 | 32, 26..=28] => return board("10×10"),
        [21..=24, 17..=20] => "White moves first, so this may be Italian draughts",
        _ if words().any(is_lettered) => {
            "its squares have letters, so this may be Russian, Brazilian or Czech draughts"
        }
        _ => return error,
    };
    Error::unsupported(format!("{hint}, and not English checkers: {error}"))
}

/// The numbered squares of a move or a FEN.
fn squares(text: &str) -> Vec<u32> {
    let parts = text.split(|c| SIGNS.contains(&c) || ",.!?*".contains(c));
    parts.filter_map(|part| part.trim().trim_start_matches(['W', 'B', 'K']).parse().ok()).collect()
}
