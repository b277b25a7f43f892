//! One finished game.

use std::time::SystemTime;

use counterplay_core::Seat;
use counterplay_players::{AnyMatch, AnyRecord};
use serde::{Deserialize, Serialize};

use crate::sampler::Opening;

/// One finished game of a contest.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// Its place in the schedule, from 0.
    pub index: u64,
    /// The player in each seat, by its place among the entrants.
    pub seating: Vec<usize>,
    /// The game, with its opening.
    pub played: AnyMatch,
    /// Each seat's payoff.
    pub returns: Vec<f64>,
    /// What ended it.
    pub ending: Ending,
    /// The seat that resigned or forfeited.
    pub loser: Option<Seat>,
    /// Why it forfeited.
    pub reason: Option<String>,
    pub(crate) opening: Opening,
    /// For each move that a level made short of its budget, the player and the share reached.
    pub(crate) hurried: Vec<(usize, f64)>,
}

/// What ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    /// The game's own rules.
    Rules,
    /// The cap on a game's length. Every seat gets 0.
    MaxPlies,
    /// A player gave up.
    Resignation,
    /// A player's clock ran out. That is a draw if nobody else could still have won.
    Time,
    /// A player answered with a move that is not legal.
    IllegalMove,
    /// A player hung, died or broke its protocol.
    Failure,
}

impl Ending {
    /// Whether a player lost by a fault rather than by its play.
    pub fn is_forfeit(self) -> bool {
        matches!(self, Ending::Time | Ending::IllegalMove | Ending::Failure)
    }
}

impl Outcome {
    /// The names of the tags in a game's record, as in PGN.
    #[doc(hidden)]
    pub const TAGS: [&str; 4] = ["Round", "TimeControl", "Termination", "TerminationDetails"];

    /// Each participant's place among the entrants and its payoff, in the entrants' order.
    pub fn payoffs(&self) -> Vec<(usize, f64)> {
        let mut payoffs: Vec<_> = self.seating.iter().copied().zip(self.returns.clone()).collect();
        payoffs.sort_by_key(|&(player, _)| player);
        payoffs
    }

    /// The game as a record.
    pub(crate) fn record(&self, players: Vec<String>, clock: Option<String>) -> AnyRecord {
        let termination = match self.ending {
            Ending::Rules | Ending::Resignation => "normal",
            Ending::MaxPlies => "adjudication",
            Ending::Time => "time forfeit",
            Ending::IllegalMove => "rules infraction",
            Ending::Failure => "abandoned",
        };
        let round = (self.index + 1).to_string();
        let values = [Some(round), clock, Some(termination.to_owned()), self.reason.clone()];
        let tags = Self::TAGS.into_iter().zip(values);
        let mut record = AnyRecord::new(self.played.clone()).with_date(SystemTime::now());
        record.players = players;
        record.returns = Some(self.returns.clone());
        record.tags.extend(tags.filter_map(|(name, text)| Some((name.into(), text?))));
        record
    }
}
