//! From tokens to games.

use std::sync::Arc;

use counterplay_core::record::{Record, Records};
use counterplay_core::{Error, Game, Match, Result};
use counterplay_files::Text;

use super::dialect::{Dialect, MOST_MOVES, MOST_TAGS};
use super::tokens::{Cursor, Token};

/// An error and its line.
pub(crate) type Fault = (usize, Error);

/// The games of a file. `replay` makes a match of each game's tags and moves.
pub(crate) fn read<G: Game>(
    dialect: &'static Dialect,
    rules: &Arc<G>,
    bytes: &[u8],
    replay: fn(&RawGame, &Arc<G>) -> Result<Match<G>, Fault>,
) -> Records<'static, G> {
    let (text, rules, mut cursor) =
        (Text::decode(bytes, None, None), Arc::clone(rules), Cursor::START);
    Box::new((1_usize..).map_while(move |number| {
        let from = cursor;
        let raw = RawGame::gather(dialect, text.as_str(), &mut cursor)?;
        let record = match text.fault(from.offset..cursor.offset) {
            Some((below, error)) => Err((from.line + below, error)),
            None => replay(&raw, &rules).and_then(|played| raw.into_record(dialect, played)),
        };
        Some(record.map_err(|(line, error)| error.at(format_args!("game {number}, line {line}"))))
    }))
}

/// The same moves under other `rules`, for a game that goes on past a draw which nobody claimed.
pub(crate) fn replayed<G: Game>(played: &Match<G>, rules: G) -> Result<Match<G>> {
    let mut again = Match::from_state(Arc::new(rules), played.states()[0].clone());
    played.history().iter().try_for_each(|&mv| again.play(mv))?;
    Ok(again)
}

/// One game's text, taken apart but not yet played.
#[derive(Default)]
pub(crate) struct RawGame<'a> {
    tags: Vec<(&'a str, String, usize)>,
    moves: Vec<(&'a str, usize)>,
    result: Option<&'a str>,
    /// The first fault in the text; the moves stop there.
    fault: Option<Fault>,
    past_tags: bool,
    /// How many variations are open, and the line of the outermost.
    nesting: (usize, usize),
}

impl<'a> RawGame<'a> {
    /// Reads to the end of the next game, whatever is wrong with it.
    fn gather(dialect: &Dialect, text: &'a str, cursor: &mut Cursor) -> Option<RawGame<'a>> {
        let mut raw: Option<RawGame> = None;
        loop {
            let before = *cursor;
            let Some((token, line)) = cursor.next(text, dialect.word_length) else { break };
            let raw = raw.get_or_insert_default();
            if raw.is_ended_by(&token, line > before.line + 1) {
                *cursor = before;
                break;
            }
            raw.take(dialect, token, line);
            if raw.result.is_some() {
                break;
            }
        }
        let mut raw = raw?;
        if let (1.., line) = raw.nesting {
            raw.fail(line, "the variation opened by `(` is never closed");
        }
        Some(raw)
    }

    /// Whether `token` belongs to the next game, though this one has given no result.
    fn is_ended_by(&self, token: &Token, after_blank_line: bool) -> bool {
        match token {
            Token::Tag(Ok((name, _))) => {
                self.past_tags || (after_blank_line && self.tag(name).is_some())
            }
            Token::Tag(Err(_)) => self.past_tags && after_blank_line,
            _ => false,
        }
    }

    fn take(&mut self, dialect: &Dialect, token: Token<'a>, line: usize) {
        self.past_tags |= !matches!(token, Token::Tag(_));
        match (token, self.nesting.0) {
            (Token::Tag(Ok(_)), _) if self.tags.len() == MOST_TAGS => {
                self.fail(line, format!("more than the limit of {MOST_TAGS} tags"));
            }
            (Token::Tag(Ok((name, value))), _) => self.tags.push((name, value, line)),
            (Token::Tag(Err(error)), _) => self.fail(line, error.to_string()),
            (Token::UnclosedComment, _) => {
                self.fail(line, "the comment opened by `{` is never closed")
            }
            (Token::Open, 0) => self.nesting = (1, line),
            (Token::Open, _) => self.nesting.0 += 1,
            (Token::Close, 0) => self.fail(line, "`)` closes no variation"),
            (Token::Close, _) => self.nesting.0 -= 1,
            (Token::Word(word), 0) => self.take_word(dialect, word, line),
            (Token::Word(_), _) => {}
        }
    }

    fn take_word(&mut self, dialect: &Dialect, word: &'a str, line: usize) {
        if word == "*" || (dialect.payoffs)(word).is_some() {
            self.result = Some(word);
        } else if self.moves.len() == MOST_MOVES {
            self.fail(line, format!("more than the limit of {MOST_MOVES} moves"));
            self.moves.clear();
        } else if self.fault.is_none() {
            self.moves.extend((dialect.move_in)(word).map(|mv| (mv, line)));
        }
    }

    fn fail(&mut self, line: usize, cause: impl Into<String>) {
        self.fault.get_or_insert_with(|| (line, Error::bad_file(cause)));
    }

    /// A tag's value and its line.
    pub(crate) fn tag(&self, wanted: &str) -> Option<(&str, usize)> {
        let found = self.tags.iter().find(|(name, ..)| name.eq_ignore_ascii_case(wanted));
        found.map(|(_, value, line)| (value.trim(), *line))
    }

    /// Whether the tag has this value, in any letter case.
    pub(crate) fn has_tag(&self, name: &str, wanted: &str) -> bool {
        self.tag(name).is_some_and(|(value, _)| value.eq_ignore_ascii_case(wanted))
    }

    /// The moves of the main line, each with its line.
    pub(crate) fn moves(&self) -> impl Iterator<Item = (&'a str, usize)> {
        self.moves.iter().copied()
    }

    /// The match before the moves, from the FEN tag if there is one.
    pub(crate) fn start<G: Game>(&self, rules: &Arc<G>) -> Result<Match<G>, Fault> {
        match self.tag("FEN").filter(|(fen, _)| !fen.is_empty()) {
            Some((fen, line)) => {
                Match::from_position(Arc::clone(rules), fen).map_err(|error| (line, error))
            }
            None => Ok(Match::shared(Arc::clone(rules))),
        }
    }

    fn into_record<G: Game>(self, dialect: &Dialect, played: Match<G>) -> Result<Record<G>, Fault> {
        if let Some(fault) = self.fault {
            return Err(fault);
        }
        let mut record = Record::new(played);
        let tagged = || (dialect.payoffs)(self.tag("Result")?.0);
        if let Some(stated) = self.result.and_then(dialect.payoffs).or_else(tagged) {
            record.returns = Some(stated.to_vec());
        }
        let names = dialect.sides.map(|side| self.tag(side).map_or("?", |(name, _)| name));
        if names != ["?", "?"] {
            record.players = names.map(str::to_owned).to_vec();
        }
        record.tags =
            self.tags.into_iter().map(|(name, value, _)| (name.to_owned(), value)).collect();
        Ok(record)
    }
}
