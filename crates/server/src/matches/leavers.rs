//! Leaving a match. At a table of three or more a bot takes the seat over, as long as some person
//! is left to play for.

use super::commands::{Decision, over};
use super::timing::patience;
use super::{Command, Event, Match};
use crate::protocol::{Departure, Phase, Reason};
use crate::refusal::Code;
use crate::room::{Activity, Due, Roster};
use crate::time::Millis;

impl Match {
    pub(super) fn departure(&self, seat: usize) -> Option<Departure> {
        self.departures.get(&seat).copied()
    }

    /// Those of `seats` that no bot has taken over.
    pub(super) fn still_playing(&self, seats: &[usize]) -> Vec<usize> {
        seats.iter().copied().filter(|&seat| self.departure(seat).is_none()).collect()
    }

    fn people(&self, roster: &Roster) -> Vec<usize> {
        self.still_playing(&roster.seats_where(|chair| chair.digest().is_some()))
    }

    /// The event by which a bot takes `seats` over, if the match can go on without their holders.
    pub(super) fn replacement(
        &self,
        roster: &Roster,
        seats: &[usize],
        why: Departure,
    ) -> Option<Event> {
        let stays = || self.people(roster).iter().any(|seat| !seats.contains(seat));
        (self.seats() > 2 && self.is_in_play() && stays())
            .then(|| Event::Replaced(seats.to_vec(), why))
    }

    pub(super) fn consider_resignation(
        &self,
        roster: &Roster,
        seats: &[usize],
        one: Option<usize>,
    ) -> Decision {
        if let Some(seat) = one.filter(|seat| !seats.contains(seat)) {
            return Err(Code::Forbidden.because(format!("that token does not hold seat {seat}")));
        }
        let mut seats = one.map_or(seats.to_vec(), |seat| vec![seat]);
        seats.retain(|&seat| self.departure(seat).is_none_or(|why| why == Departure::Absence));
        let Some(&first) = seats.first() else { return Ok(None) };
        let loser = self.mover().filter(|mover| seats.contains(mover)).unwrap_or(first);
        match &self.ending {
            None => Ok(self
                .replacement(roster, &seats, Departure::Resignation)
                .or_else(|| Some(self.ended(Reason::Resignation, Some(loser))))),
            Some(end) if end.reason == Reason::CalledOff => Ok(None),
            Some(end)
                if end.reason == Reason::Resignation
                    && seats.iter().any(|&seat| end.loser == Some(seat)) =>
            {
                Ok(None)
            }
            Some(_) => Err(over()),
        }
    }

    /// If it is the stand-in that has failed, the match cannot go on.
    pub(super) fn after_bots_failure(&self, roster: &Roster, seat: usize) -> Event {
        let replaced = self.replacement(roster, &[seat], Departure::Resignation);
        let replaced = replaced.filter(|_| self.departure(seat).is_none());
        replaced.unwrap_or_else(|| self.ended(Reason::Resignation, Some(seat)))
    }

    pub(super) fn consider_abort(&self, roster: &Roster, seats: &[usize]) -> Decision {
        if self.ending.as_ref().is_some_and(|end| end.reason == Reason::CalledOff) {
            return Ok(None);
        }
        self.require_playing()?;
        if !self.is_opening() {
            Err(Code::Forbidden.because("every seat has moved, so the match stands"))
        } else if self.replacement(roster, seats, Departure::Resignation).is_some() {
            Err(Code::Forbidden.because("the others can play on; resign, and a bot takes over"))
        } else {
            Ok(Some(self.ended(Reason::CalledOff, None)))
        }
    }

    pub(super) fn consider_absence(&self, roster: &Roster, due: Due) -> Option<Event> {
        let is_awaited = self.due().contains(&due) && self.departure(due.seat).is_none();
        self.replacement(roster, &[due.seat], Departure::Absence).filter(|_| is_awaited)
    }

    /// A turn that the bot has begun is its own, so that a seat which is there but idle cannot
    /// hold the match up.
    pub(super) fn may_return(&self, seat: usize) -> bool {
        self.departure(seat) == Some(Departure::Absence)
            && self.is_in_play()
            && !self.due_seats().contains(&seat)
    }

    /// A mover stays away only while somebody else is there to wait.
    pub(super) fn comings_and_goings(
        &self,
        roster: &Roster,
        is_there: &dyn Fn(usize) -> bool,
    ) -> Option<(Due, Millis, Command)> {
        if self.seats() < 3 || self.phase() != Phase::Playing {
            return None;
        }
        if let Some(seat) = (0..self.seats()).find(|&seat| self.may_return(seat) && is_there(seat))
        {
            return Some((Due { seat, turn: 0 }, 0, Command::Back(seat)));
        }
        let is_away = |due: &Due| {
            self.departure(due.seat).is_none()
                && roster.bot(due.seat).is_none()
                && !is_there(due.seat)
        };
        let due = self.due().into_iter().find(is_away)?;
        let wait = self.terms.away.unwrap_or(patience(self.terms.clock));
        self.people(roster).into_iter().any(is_there).then_some((due, wait, Command::Absent(due)))
    }
}
