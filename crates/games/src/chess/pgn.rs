//! Portable Game Notation.

use std::sync::Arc;

use counterplay_core::notation::quote;
use counterplay_core::record::{Format, Record, Records};
use counterplay_core::{Error, Game, Match, Result, Seat};

use super::rules::STANDARD_START;
use super::san::NULL_MOVES;
use super::{Chess, Draws, Position, fen, san};
use crate::movetext::{self, Dialect, Fault, RawGame, payoffs};

const DIALECT: Dialect =
    Dialect { sides: ["White", "Black"], ends_with_result: true, word_length, payoffs, move_in };
/// The values of the `Variant` tag, as [`is_chess960`] compares them.
const STANDARD: [&str; 6] = ["", "standard", "chess", "normal", "classical", "fromposition"];
const CHESS960: [&str; 10] = [
    "chess960",
    "960",
    "fischerandom",
    "fischerrandom",
    "fischerrandomchess",
    "frc",
    "dfrc",
    "freestyle",
    "freestylechess",
    "wildfr",
];

/// The PGN file format. Reading keeps each game's tags and main line.
///
/// A game that goes on past a draw which nobody claimed is read under the first of
/// [`Draws::ALL`] that allows it. Null moves and Chess960 likewise set the game's parameters.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pgn;

impl Format<Chess> for Pgn {
    fn extension(&self) -> &'static str {
        "pgn"
    }

    fn read<'a>(&self, game: &Arc<Chess>, bytes: &'a [u8]) -> Records<'a, Chess> {
        movetext::read(&DIALECT, game, bytes, replay)
    }

    fn write(&self, record: &Record<Chess>) -> Result<String> {
        let (states, moves) = (record.played.states(), record.played.history());
        let word = |(ply, (position, &mv)): (usize, (&Position, _))| {
            let (number, name) = (position.board.fullmove_number(), san::write(position, mv));
            match (position.mover(), ply) {
                (Seat::FIRST, _) => format!("{number}. {name}"),
                (_, 0) => format!("{number}... {name}"),
                _ => name,
            }
        };
        let words: Vec<_> = states.iter().zip(moves).enumerate().map(word).collect();
        let rules = record.played.game();
        let is_set_up = rules.chess960 || states[0] != Chess::new().start();
        let fen = is_set_up.then(|| fen::write(&states[0]));
        let variant = match movetext::tag_of(record, "Variant") {
            _ if rules.chess960 => Some("Chess960"),
            Some(name) if is_chess960(name) != Some(false) => Some("Standard"),
            name => name,
        };
        let tags = [
            ("Variant", variant),
            ("SetUp", fen.as_ref().map(|_| "1")),
            ("FEN", fen.as_deref()),
            (movetext::DRAWS, rules.draws.unusual_name()),
        ];
        movetext::write(&DIALECT, record, &tags, &words)
    }
}

/// None for a variant that is neither standard chess nor Chess960.
fn is_chess960(variant: &str) -> Option<bool> {
    let name = variant.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let is_among = |names: &[&str]| names.contains(&name.as_str());
    (is_among(&STANDARD) || is_among(&CHESS960)).then(|| is_among(&CHESS960))
}

fn replay(raw: &RawGame, given: &Arc<Chess>) -> Result<Match<Chess>, Fault> {
    let stated = raw.tag("Variant").map(|(variant, line)| {
        let fault = || format!("the variant {} is neither chess nor Chess960", quote(variant));
        is_chess960(variant).ok_or_else(|| (line, Error::unsupported(fault())))
    });
    let named = |&(name, _): &(&str, _)| raw.has_tag(movetext::DRAWS, name);
    let draws = Draws::NAMES.into_iter().find(named).map_or(given.draws, |(_, draws)| draws);
    let null_moves = given.null_moves || raw.moves().any(|(word, _)| NULL_MOVES.contains(&word));
    let under = |chess960| {
        let rules = Chess { draws, chess960, null_moves, start: STANDARD_START, ..**given };
        let rules = if rules.spec() == given.spec() { Arc::clone(given) } else { Arc::new(rules) };
        let mut played = raw.start(&rules)?;
        for (word, line) in raw.moves() {
            play(&mut played, word).map_err(|error| (line, error))?;
        }
        Ok(played)
    };
    let (stated, fen) = (stated.transpose()?, raw.tag("FEN").map(|(fen, _)| fen));
    if stated.unwrap_or(given.chess960) || fen.is_some_and(fen::needs_chess960) {
        return under(true);
    }
    // In the middle of a game, only castling tells rights of Chess960 from stale ones.
    under(false).or_else(|fault| match (stated, fen) {
        (None, Some(_)) => under(true).map_err(|_| fault),
        _ => Err(fault),
    })
}

/// The move in a word such as `12...Nf6`. Move numbers and annotations hold none.
fn move_in(word: &str) -> Option<&str> {
    let unnumbered = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let text = match unnumbered.trim_start_matches(['.', '…']) {
        _ if NULL_MOVES.contains(&word) => word,
        "" => "",
        text if text.len() < unnumbered.len() => text,
        _ => word,
    };
    let is_mark = text.chars().all(|c| "!?+-=/#~±∓⩲⩱∞□−".contains(c)) && text != "--";
    (!movetext::is_nag(text) && !is_mark && !["e.p.", "ep", "N"].contains(&text)).then_some(text)
}

fn play(played: &mut Match<Chess>, word: &str) -> Result<()> {
    while played.status().is_over() && played.state().can_move() {
        let rules = **played.game();
        let later = if rules.draws == Draws::Claimed { Draws::Automatic } else { Draws::Ignored };
        *played = movetext::replayed(played, rules.with_draws(later))?;
    }
    played.play_named(word).map(drop)
}

/// A word runs to the next space or punctuation, and `*` is a word of its own.
fn word_length(text: &str) -> usize {
    let ends_word = |c: char| c.is_whitespace() || "{}()[];$*".contains(c);
    let first = text.chars().next().map_or(0, char::len_utf8);
    let rest = if text.starts_with('*') { "" } else { &text[first..] };
    first + rest.find(ends_word).unwrap_or(rest.len())
}
