//! Whether a seat may do what it asks. A repeat of what it has done succeeds with no event.

use counterplay_core::notation::{list, quote};

use super::sight::Sight;
use super::{Event, Match};
use crate::protocol::{Draw, Phase, Play, Reason, Undo};
use crate::refusal::{Code, Outcome, Refusal};
use crate::room::{Activity, Roster};

pub(super) const MOST_UNDOS: u32 = 1000;
const MOST_REMATCH_OFFERS: u32 = 100;
pub(super) const NO_TAKING_BACK: &str =
    "in a game with secrets no move is taken back, since what it showed stays known";

pub(super) type Decision = Outcome<Option<Event>>;

impl Match {
    pub(super) fn consider_move(
        &mut self,
        seats: &[usize],
        play: &Play,
        reason: Option<&str>,
    ) -> Decision {
        if play.undos.is_some_and(|undos| undos != self.undos) {
            return Err(Code::Stale.because("moves have been taken back since"));
        }
        let sight = self.sight(seats);
        let ply = self.own_ply(&sight, seats, play.ply);
        if is_repeat(&sight, seats, ply, &play.text) {
            return Ok(None);
        }
        self.require_playing()?;
        if ply != sight.ply() {
            return Err(stale(&sight, play.ply));
        } else if let Some(mover) = self.mover().filter(|_| !sight.is_due) {
            return Err(
                Code::NotYourTurn.because(format!("it is not your turn: seat {mover} is to move"))
            );
        } else if play.hash.as_ref().is_some_and(|hash| *hash != sight.hash) {
            return Err(Code::Stale.because(format!("the position's hash is {}", sight.hash)));
        }
        let seat = if self.game.has_secrets() { sight.seat } else { self.mover() };
        self.try_move(seat, reason, &|game| match game.play(&play.text) {
            // A game's own account of what is wrong may rest on a secret.
            Err(_) if game.has_secrets() => {
                let (text, legal) = (quote(&play.text), list(&game.legal_moves()));
                Err(Code::IllegalMove
                    .because(format!("illegal move {text}; the legal moves are {legal}")))
            }
            played => Ok(played.map(drop)?),
        })
    }

    /// The first ply from `ply` on that is not another seat's sealed move. So every seat may answer
    /// the ply at which a round begins.
    fn own_ply(&self, sight: &Sight, seats: &[usize], ply: usize) -> usize {
        let is_skipped = |&at: &usize| {
            self.sealed.get(at).is_none_or(|&sealed| sealed)
                && sight.movers[at].is_some_and(|seat| !seats.contains(&seat))
        };
        ply + (ply..sight.ply()).take_while(is_skipped).count()
    }

    pub(super) fn consider_draw(&self, roster: &Roster, seats: &[usize], draw: &Draw) -> Decision {
        if draw.agree && self.ending.as_ref().is_some_and(|end| end.reason == Reason::Agreement) {
            return Ok(None);
        }
        self.require_playing()?;
        let (seat, offers) = (seats[0], &self.offers);
        let (sight, is_on_offer) = (self.shown_to(seats), !offers.draw.is_empty());
        let has_bots = (0..self.seats()).any(|seat| roster.bot(seat).is_some());
        if draw.ply != sight.ply() {
            Err(stale(&sight, draw.ply))
        } else if !draw.agree {
            Ok(is_on_offer.then(|| Event::Declined(seats.to_vec())))
        } else if has_bots || !self.departures.is_empty() {
            Err(Code::Forbidden.because("the computer does not agree to draws"))
        } else if offers.draw.contains(&seat)
            || (!is_on_offer && offers.made_at_this_ply.contains(&seat))
        {
            Ok(None)
        } else {
            Ok(Some(Event::DrawAgreed(seats.to_vec())))
        }
    }

    pub(super) fn consider_rematch(
        &self,
        roster: &Roster,
        seats: &[usize],
        agree: bool,
    ) -> Decision {
        let offers = &self.offers;
        if self.phase() != Phase::Over || self.started.is_none() {
            Err(Code::Forbidden.because("a rematch follows a match that was played to its end"))
        } else if self.is_rematch_agreed(roster) {
            Ok(None)
        } else if !agree {
            // A repeated withdrawal must not decline the offers of others.
            let is_repeat = offers.declined.is_some_and(|last| last.seat == seats[0]);
            Ok((!offers.rematch.is_empty() && !is_repeat).then(|| Event::Declined(seats.to_vec())))
        } else if offers.rematch.contains(&seats[0]) {
            Ok(None)
        } else if offers.rematches_offered >= MOST_REMATCH_OFFERS {
            Err(Code::TooMany.because(format!("a match allows {MOST_REMATCH_OFFERS} such offers")))
        } else {
            Ok(Some(Event::RematchWanted(seats.to_vec())))
        }
    }

    /// Nobody waits for those who have left.
    pub(super) fn is_rematch_agreed(&self, roster: &Roster) -> bool {
        let settled = self.offers.rematch.iter().chain(self.departures.keys());
        !self.offers.rematch.is_empty() && roster.is_covered_by(&Vec::from_iter(settled.copied()))
    }

    /// Goes back to the last turn of one of `seats`.
    pub(super) fn consider_undo(&self, roster: &Roster, seats: &[usize], undo: &Undo) -> Decision {
        let forbid = |why: &str| Err(Code::Forbidden.because(why));
        let is_final = self.ending.as_ref().is_some_and(|ending| ending.reason != Reason::Rules);
        let own = |mover: &Option<usize>| mover.is_some_and(|seat| seats.contains(&seat));
        if self.game.has_secrets() {
            forbid(NO_TAKING_BACK)
        } else if !roster.is_covered_by(seats) || self.clocks.is_some() {
            forbid("moves can be taken back only with no clock and no other person in the match")
        } else if undo.undos < self.undos {
            Ok(None)
        } else if undo.undos > self.undos {
            Err(Code::Stale.because(format!("the match has had {} undos", self.undos)))
        } else if is_final || !self.offers.rematch.is_empty() {
            Err(over())
        } else if self.undos >= MOST_UNDOS {
            Err(Code::TooMany.because(format!("a match allows {MOST_UNDOS} undos")))
        } else if let Some(ply) = self.movers.iter().rposition(own) {
            Ok(Some(Event::Undone { ply }))
        } else {
            forbid("there is no move of yours to take back")
        }
    }

    pub(super) fn require_playing(&self) -> Outcome<()> {
        match self.phase() {
            Phase::Playing => Ok(()),
            Phase::Waiting => {
                Err(Code::NotStarted.because("the match starts when every seat is taken"))
            }
            Phase::Over => Err(over()),
        }
    }
}

fn is_repeat(sight: &Sight, seats: &[usize], ply: usize, text: &str) -> bool {
    let Some(&Some(mover)) = sight.movers.get(ply) else { return false };
    let played = &sight.moves[ply];
    let usual_name = || sight.game_at(ply).ok()?.play(text).ok();
    seats.contains(&mover) && (played == text || usual_name().as_ref() == Some(played))
}

fn stale(sight: &Sight, ply: usize) -> Refusal {
    Code::Stale.because(format!("the match is at ply {}, not {ply}", sight.ply()))
}

pub(super) fn over() -> Refusal {
    Code::Over.because("the match is over")
}
