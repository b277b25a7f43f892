//! Portable Draughts Notation.

use std::sync::Arc;

use counterplay_core::notation::quote;
use counterplay_core::record::{Format, Record, Records};
use counterplay_core::{Error, Game, Match, Result, Seat};

use super::notation::{self, SIGNS, fen};
use super::variants::{self, ENGLISH};
use super::{Checkers, Move, moves};
use crate::movetext::{self, Dialect, Fault, RawGame};

const SET_UP: &str = "/FEN";
/// How many readings of a game's short jumps are followed at once.
const MOST_READINGS: usize = 64;

/// Black moves first, so unlike in chess, `1-0` is a win for Black.
const DIALECT: Dialect =
    Dialect { sides: ["Black", "White"], ends_with_result: false, word_length, payoffs, move_in };

/// The PDN file format, written as its version 3.0. Reading keeps each game's tags and main line.
///
/// A game that goes on past a draw which nobody claimed is read
/// [without draws](Checkers::without_draws).
#[derive(Clone, Copy, Debug, Default)]
pub struct Pdn;

impl Format<Checkers> for Pdn {
    fn extension(&self) -> &'static str {
        "pdn"
    }

    fn read<'a>(&self, game: &Arc<Checkers>, bytes: &'a [u8]) -> Records<'a, Checkers> {
        movetext::read(&DIALECT, game, bytes, replay)
    }

    fn write(&self, record: &Record<Checkers>) -> Result<String> {
        let (played, start) = (&record.played, &record.played.states()[0]);
        let fen = (*start != played.game().start()).then(|| fen(start));
        // After a set-up, readers such as pydraughts take each number to begin with White's move.
        let skipped = usize::from(fen.is_some() && start.mover == Seat::FIRST);
        let word = |(name, ply): (String, usize)| match ply % 2 {
            0 => format!("{}. {name}", ply / 2 + 1),
            _ if ply == skipped => format!("1... {name}"),
            _ => name,
        };
        let moves = played.states().iter().zip(played.history());
        let names = moves.map(|(position, &mv)| notation::short_name(position, mv));
        let words: Vec<_> = names.zip(skipped..).map(word).collect();
        let draws = played.game().ignores_draws.then_some("ignored");
        let tags = [("GameType", Some(ENGLISH)), ("FEN", fen.as_deref()), (movetext::DRAWS, draws)];
        movetext::write(&DIALECT, record, &tags, &words)
    }
}

fn replay(raw: &RawGame, given: &Arc<Checkers>) -> Result<Match<Checkers>, Fault> {
    let is_english = variants::is_stated_english(raw)?;
    let rules = match raw.has_tag(movetext::DRAWS, "ignored") {
        true => Arc::new(given.without_draws()),
        false => Arc::clone(given),
    };
    raw.start(&rules).and_then(|start| follow(raw, start)).map_err(|(line, error)| {
        (line, if is_english { error } else { variants::explained(raw, error) })
    })
}

/// Follows each path that a short jump may mean, until the later moves leave just one.
fn follow(raw: &RawGame, start: Match<Checkers>) -> Result<Match<Checkers>, Fault> {
    // The doubt is the earliest jump on which the readings may still differ.
    let (mut readings, mut doubt) = (vec![start], None);
    for (word, line) in raw.moves() {
        let mut refusal = None;
        for mut played in std::mem::take(&mut readings) {
            if let Some(command) = word.strip_prefix(SET_UP) {
                readings.push(set_up(&played, word, command).map_err(|error| (line, error))?);
                continue;
            }
            let moves = meanings(&mut played, word).unwrap_or_else(|error| {
                refusal.get_or_insert(error);
                Vec::new()
            });
            if moves.len() > 1 {
                doubt.get_or_insert_with(|| (line, notation::ambiguous(word, &moves)));
            }
            for (mut played, &mv) in std::iter::repeat_n(played, moves.len()).zip(&moves) {
                played.play(mv).map_err(|error| (line, error))?;
                readings.push(played);
            }
        }
        match (readings.len(), refusal) {
            (0, Some(error)) => return Err((line, error)),
            (1, _) => doubt = None,
            (count, _) if count > MOST_READINGS => break,
            _ => {}
        }
    }
    doubt.map_or_else(|| Ok(readings.remove(0)), Err)
}

fn set_up(played: &Match<Checkers>, word: &str, fen: &str) -> Result<Match<Checkers>> {
    if !played.history().is_empty() {
        let fault = format!("{} sets up a new position in the middle of a game", quote(word));
        return Err(Error::unsupported(fault));
    }
    Match::from_position(Arc::clone(played.game()), fen)
}

/// The legal moves that a word may mean. A draw that nobody claimed gives way first.
fn meanings(played: &mut Match<Checkers>, word: &str) -> Result<Vec<Move>> {
    if played.status().is_over() && moves::can_move(played.state()) {
        *played = movetext::replayed(played, played.game().without_draws())?;
    }
    // The match's own refusal lists the legal moves.
    notation::readings(played.state(), word).or_else(|_| played.parse_move(word).map(|mv| vec![mv]))
}

/// Unlike in chess, a word may hold spaces, as `9 - 13` does, and end in the `*` of a forced move.
fn word_length(text: &str) -> usize {
    if text.starts_with(SET_UP) {
        return text[1..].find(['/', '\n']).map_or(text.len(), |end| end + 2);
    } else if text.starts_with(['*', ',']) {
        return 1;
    }
    let is_digit = |c: char| c.is_ascii_digit();
    let ends_word = |c: char| c.is_whitespace() || "{}()[];$*,".contains(c);
    let mut rest = &text[text.chars().next().map_or(0, char::len_utf8)..];
    loop {
        rest = rest.trim_start_matches(|c| !ends_word(c));
        let (word, next) = (&text[..text.len() - rest.len()], rest.trim_start_matches(' '));
        let sign_ends_word = word.strip_suffix(SIGNS).map(|word| (word, next));
        let sign_comes_next = next.strip_prefix(SIGNS).map(|next| (word, next));
        let is_split = sign_ends_word.or(sign_comes_next).is_some_and(|(before, after)| {
            before.trim_end_matches(' ').ends_with(is_digit)
                && after.trim_start_matches(' ').starts_with(is_digit)
        });
        if !is_split {
            return word.len() + usize::from(rest.starts_with('*') && word.contains(SIGNS));
        }
        rest = next;
    }
}

fn payoffs(word: &str) -> Option<[f64; 2]> {
    match word.replace(' ', "").to_lowercase().trim_end_matches(['.', '*']) {
        "0-0" => Some([-1.0, -1.0]),
        "2-0" => movetext::payoffs("1-0"),
        "0-2" => movetext::payoffs("0-1"),
        "1-1" | "draw" | "drawn" => movetext::payoffs("1/2-1/2"),
        other => movetext::payoffs(other),
    }
}

/// The move in a word such as `12...22-18!`. Move numbers and annotations hold none.
fn move_in(word: &str) -> Option<&str> {
    let unnumbered = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let text = if unnumbered.starts_with(['.', '…']) { unnumbered } else { word };
    let text = text.trim_matches(['.', '…']);
    (!movetext::is_nag(text) && !text.chars().all(|c| "!?+-=/,".contains(c))).then_some(text)
}
