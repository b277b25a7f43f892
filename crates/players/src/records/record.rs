//! A recorded game of any game.

use std::fmt;
use std::time::SystemTime;

use counterplay_core::{Error, Result};

use crate::AnyMatch;

/// One recorded game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AnyRecord {
    /// The first position and the moves.
    pub played: AnyMatch,
    /// The players' names in seat order, or none.
    pub players: Vec<String>,
    /// Each seat's payoff as the record states it, which covers resignations and forfeits.
    pub returns: Option<Vec<f64>>,
    /// The result in words, where the record says more than the payoffs do: `Black wins by 5.5`.
    pub result: Option<String>,
    /// Whether the result is our own count of the last position, where the record states none.
    pub is_inferred: bool,
    /// Names and values, in order.
    pub tags: Vec<(String, String)>,
    /// The [hash of the rules](AnyMatch::rules_hash) under which it was played, if that is known.
    pub rules_hash: Option<String>,
    /// Set if the rules have been edited since. `played` then goes as far as the present rules
    /// allow, and the record is written with these moves in its place.
    pub original: Option<Original>,
}

/// A game as it was recorded under another edition of its rules.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Original {
    /// The game's spec.
    pub game: String,
    /// The first position, unless that was the game's start.
    pub start: Option<String>,
    /// All of the moves.
    pub moves: Vec<String>,
    /// The first thing in it that the present rules refuse, if there is one.
    pub refusal: Option<Error>,
}

impl Original {
    #[doc(hidden)]
    pub fn new(game: String, start: Option<String>, moves: Vec<String>) -> Original {
        Original { game, start, moves, refusal: None }
    }
}

impl fmt::Display for Original {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the rules have changed since this game was recorded")?;
        match &self.refusal {
            None => f.write_str(", but they allow all of its moves"),
            Some(refusal) => write!(f, ", and refuse it from {refusal}"),
        }
    }
}

/// The games of a file, in order. A bad game is an error that names its line, and the games after
/// it still follow.
pub type AnyRecords<'a> = Box<dyn Iterator<Item = Result<AnyRecord>> + 'a>;

/// Given a record's tags and whether it has a result, changes the tags or refuses the record.
#[doc(hidden)]
pub type TagEdit<'a> = dyn Fn(&mut Vec<(String, String)>, bool) -> bool + 'a;

impl AnyRecord {
    /// A record with no names or tags, and the result that the rules give.
    pub fn new(played: AnyMatch) -> AnyRecord {
        AnyRecord {
            players: Vec::new(),
            returns: played.returns(),
            result: None,
            is_inferred: false,
            tags: Vec::new(),
            rules_hash: played.rules_hash().map(str::to_owned),
            original: None,
            played,
        }
    }

    /// Adds the tag `Date` as PGN has it, such as `2026.01.31`: the day of `moment` in UTC.
    #[must_use]
    pub fn with_date(mut self, moment: SystemTime) -> AnyRecord {
        let stamp = humantime::format_rfc3339_seconds(moment.max(SystemTime::UNIX_EPOCH));
        self.tags.insert(0, ("Date".to_owned(), stamp.to_string()[..10].replace('-', ".")));
        self
    }

    /// Fails if the rules have been edited, and no longer allow the whole game.
    pub fn require_whole(&self) -> Result<()> {
        let cut_short = self.original.as_ref().filter(|original| original.refusal.is_some());
        cut_short.map_or(Ok(()), |original| Err(Error::bad_file(original.to_string())))
    }
}
