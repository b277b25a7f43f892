//! Which matches count towards ratings, and with what result.

use serde::{Deserialize, Serialize};

use super::count::RIGHT_TO_PLAY_ON;
use super::{Event, Match};
use crate::protocol::Reason;
use crate::room::Roster;
use crate::time::Millis;

/// A result that is yet to be rated.
#[derive(Serialize, Deserialize)]
pub(crate) struct Score {
    pub(crate) game: String,
    pub(crate) at: Millis,
    pub(crate) entrants: Vec<Entrant>,
}

/// The seat of a player, or of a level.
#[derive(Serialize, Deserialize)]
pub(crate) struct Entrant {
    pub(crate) seat: usize,
    pub(crate) level: Option<u8>,
    /// None for one who left, and so is behind all who stayed.
    pub(crate) payoff: Option<f64>,
}

fn level(roster: &Roster, seat: usize) -> Option<u8> {
    roster.bot(seat)?.strip_prefix("level:")?.parse().ok()
}

impl Match {
    /// It takes a player against another, or against a level, from the game's own start.
    pub(super) fn consider_rating(&self, roster: &Roster) -> Option<Event> {
        let players = roster.seats_where(|chair| chair.player().is_some());
        let levels = (0..self.seats()).filter_map(|seat| level(roster, seat)).count();
        let sits_once = |&seat: &usize| {
            roster.seats_where(|chair| chair.player() == roster.chairs[seat].player()) == [seat]
        };
        let is_rated = !players.is_empty()
            && players.len() + levels > 1
            && players.iter().all(sits_once)
            && self.terms.position.is_none();
        (is_rated && self.rated.is_empty()).then_some(Event::Rated(players))
    }

    pub(super) fn is_rated_and_in_play(&self) -> bool {
        !self.rated.is_empty() && self.is_in_play()
    }

    /// Called before moves are taken back. That spoils a match, but a result that it had stands.
    /// To play on after a count is a player's right.
    pub(super) fn note_undo(&mut self) {
        if !self.is_counted() {
            self.before_undo = self.before_undo.take().or_else(|| self.result());
            self.rated.clear();
        }
    }

    fn is_counted(&self) -> bool {
        self.ending.as_ref().is_some_and(|end| end.reason == Reason::Rules)
            && self.game.marking().is_some()
    }

    /// When it ended, the seats that are rated, and what each seat was paid.
    fn result(&self) -> Option<(Millis, Vec<usize>, Vec<f64>)> {
        let ending = self.ending.as_ref().filter(|_| !self.rated.is_empty())?;
        let has_begun = self.unmoved.is_empty() || ending.reason == Reason::Rules;
        (has_begun && ending.reason != Reason::CalledOff)
            .then(|| (self.played, self.rated.clone(), ending.returns.clone()))
    }

    /// The result, and when it is final enough to be rated.
    pub(super) fn score_to_rate(&self, roster: &Roster) -> Option<(Millis, Score)> {
        let (at, rated, mut returns) = self.before_undo.clone().or_else(|| self.result())?;
        let is_counted = self.is_counted();
        // The computer agrees to any marking.
        if is_counted && roster.is_covered_by(&rated[..1]) {
            returns = self.game.as_judged().returns()?;
        }
        let entrant = |(seat, payoff)| {
            let has_left = self.departure(seat).is_some();
            let (level, payoff) = (level(roster, seat), (!has_left).then_some(payoff));
            (level.is_some() || rated.contains(&seat)).then_some(Entrant { seat, level, payoff })
        };
        let entrants = returns.into_iter().enumerate().filter_map(entrant).collect();
        let due = if is_counted { at + RIGHT_TO_PLAY_ON } else { at };
        Some((due, Score { game: self.terms.game.clone(), at, entrants }))
    }
}
