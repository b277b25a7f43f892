//! When time counts against a seat, and what happens when it runs out. In the opening, which lasts
//! until every seat has moved, the clocks stand still and each move has a grace period instead.

use counterplay_core::Seat;

use super::clocks::Clocks;
use super::{Event, Match};
use crate::protocol::{Departure, OnTimeout, Phase, Reason, TimeControl};
use crate::room::{Activity, Roster};
use crate::time::{DAY, MINUTE, Millis};

/// In some games a seat may never get a turn, so no opening is longer.
const LONGEST_OPENING: usize = 200;
const LONGEST_WAIT_FOR_PLAYERS: Millis = 7 * DAY;

/// How long the others wait for somebody who may have gone.
pub(super) fn patience(clock: Option<TimeControl>) -> Millis {
    clock.map_or(0, |clock| clock.initial_ms / 10).max(MINUTE)
}

pub(super) fn usual_grace(clock: Option<TimeControl>) -> Millis {
    match clock.map(|clock| clock.on_timeout) {
        None => DAY,
        Some(OnTimeout::Lose) => patience(clock),
        Some(OnTimeout::RandomMove) => 0,
    }
}

impl Match {
    pub(super) fn is_opening(&self) -> bool {
        !self.unmoved.is_empty() && self.is_in_play()
    }

    fn is_in_grace(&self) -> bool {
        self.terms.grace > 0 && self.is_opening()
    }

    /// The seats that may move, but for those that a bot has taken over.
    fn awaited(&self) -> impl Iterator<Item = usize> {
        self.due_seats().into_iter().filter(|&seat| self.departure(seat).is_none())
    }

    /// The seats whose clocks run.
    pub(super) fn running(&self) -> Vec<usize> {
        if self.clocks.is_none() || self.is_in_grace() {
            return Vec::new();
        }
        self.awaited().collect()
    }

    fn deadline_of(&self, clocks: &Clocks, seat: usize) -> Millis {
        if self.is_in_grace() { clocks.since() + self.terms.grace } else { clocks.deadline(seat) }
    }

    pub(super) fn next_deadline(&self) -> Option<Millis> {
        let clocks = self.clocks.as_ref()?;
        self.awaited().map(|seat| self.deadline_of(clocks, seat)).min()
    }

    pub(super) fn grace_left(&self, now: Millis) -> Option<Millis> {
        let deadline = self.next_deadline().filter(|_| self.is_in_grace())?;
        Some((deadline - now).clamp(0, self.terms.grace))
    }

    /// How long a match that has not begun, and has no clock to end it, may lie idle.
    pub(super) fn longest_idle(&self) -> Option<Millis> {
        match self.phase() {
            Phase::Waiting if self.terms.grace > 0 => Some(LONGEST_WAIT_FOR_PLAYERS),
            _ => (self.is_in_grace() && self.clocks.is_none()).then_some(self.terms.grace),
        }
    }

    /// What happens when the time of a seat has run out. If every seat's has, none is the loser.
    pub(super) fn timeout(&mut self, roster: &Roster, now: Millis) -> Option<Event> {
        let first = self.next_deadline().filter(|&deadline| deadline <= now)?;
        let clocks = self.clocks.as_ref()?;
        let late: Vec<_> =
            self.awaited().filter(|&seat| self.deadline_of(clocks, seat) == first).collect();
        Some(if clocks.control.on_timeout == OnTimeout::RandomMove {
            self.random_move(Some(late[0]))?
        } else if self.is_in_grace() {
            let replaced = self.replacement(roster, &late, Departure::Absence);
            replaced.unwrap_or_else(|| self.ended(Reason::CalledOff, None))
        } else if late.len() == self.game.seats().max(2)
            || self.game.is_timeout_a_draw(Seat::new(late[0]))
        {
            self.ended(Reason::Time, None)
        } else {
            let replaced = self.replacement(roster, &late[..1], Departure::Time);
            replaced.unwrap_or_else(|| self.ended(Reason::Time, Some(late[0])))
        })
    }

    /// Ends the turn of `mover`, or of chance.
    pub(super) fn press_clock(&mut self, mover: Option<usize>, at: Millis) {
        if let (running, Some(clocks)) = (self.running(), &mut self.clocks) {
            clocks.press(&running, mover.filter(|seat| running.contains(seat)), at);
        }
        let is_early = self.ply() < LONGEST_OPENING;
        self.unmoved.retain(|&seat| is_early && Some(seat) != mover);
    }

    pub(super) fn stop_clocks(&mut self, at: Millis) {
        if let (running, Some(clocks)) = (self.running(), &mut self.clocks) {
            clocks.stop(&running, at);
        }
    }
}
