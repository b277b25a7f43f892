//! A match as its viewers are told of it.

use counterplay_core::{Seat, Status};
use counterplay_players::AnyMatch;

use super::Match;
use super::sight::Sight;
use crate::protocol::{
    Board, MatchState, MoveMade, Mover, Progress, SeatState, Standing, Summary, variant_name,
};
use crate::room::{Activity, Perspective, Roster};
use crate::time;

impl Match {
    pub(crate) fn state(&self, view: &Perspective) -> MatchState {
        let sight = self.shown_to(&view.viewer.seats);
        MatchState {
            id: view.id.to_owned(),
            game: self.terms.game.clone(),
            rules_hash: self.terms.edition.as_ref().map(|edition| edition.hash.clone()),
            rules_changed: self.rules_changed(),
            start: self.terms.position.clone(),
            standing: self.standing(&sight, view),
            secrets: self.game.has_secrets(),
            seen_by: sight.seat,
            moves: sight.moves.into_owned(),
            notation: self.notation(view, self.ply()),
            movers: sight.movers.into_owned(),
            observations: sight.observations,
            seats: self.seat_states(view.roster),
            host: view.roster.host,
            rated: !self.rated.is_empty(),
            you: view.viewer.seats.clone(),
            private: view.roster.is_private(),
            clock: self.terms.clock.filter(|_| self.clocks.is_some()),
            undos: self.undos,
            rematch_offers: self.offers.rematch.clone(),
            rematch: self.rematch.clone(),
            chat: view.chat.lines(),
            presence: view.presence.clone(),
        }
    }

    /// Whether the last move has only added itself to what the viewer knows. It does more if it
    /// ends the secrets, belongs to a round of sealed moves or begins one, or passes a screen on.
    pub(super) fn is_one_move_on(&self, view: &Perspective) -> bool {
        let in_round = || self.game.is_sealed() || self.sealed.iter().rev().take(2).any(|&is| is);
        !self.game.has_secrets()
            || (self.keeps_secrets() && view.viewer.seats.len() < 2 && !in_round())
    }

    pub(super) fn last_move(&self, view: &Perspective) -> MoveMade {
        let sight = self.shown_to(&view.viewer.seats);
        MoveMade {
            name: sight.moves.last().cloned().unwrap_or_default(),
            written: self.notation(view, 1).and_then(|mut last| last.pop()),
            seat: sight.movers.last().copied().flatten(),
            observation: sight.observations.last().cloned().flatten(),
            before: sight.hash_before().unwrap_or_else(|| self.before.clone()),
            standing: self.standing(&sight, view),
        }
    }

    /// Of the last `count` moves.
    fn notation(&self, view: &Perspective, count: usize) -> Option<Vec<String>> {
        view.viewer.draws.then(|| self.game.notation_from(self.game.ply() - count))?
    }

    pub(super) fn lobby_line(&self, id: &str, roster: &Roster) -> Summary {
        let (id, game, seats) = (id.to_owned(), self.terms.game.clone(), self.seat_states(roster));
        Summary { id, game, phase: self.phase(), seats, clock: self.terms.clock }
    }

    pub(super) fn progress(&self, id: &str, roster: &Roster) -> Progress {
        let offers = self.offers.rematch.iter().filter(|_| self.rematch.is_none());
        Progress {
            summary: self.lobby_line(id, roster),
            due: self.due_seats(),
            result: self.ending.clone(),
            rematch_offers: offers.copied().collect(),
            played_ms: if self.played > 0 { self.played } else { time::now() },
        }
    }

    /// A seat that a bot has taken over is shown only to one who has no other, and has no moves.
    pub(super) fn shown_to(&self, seats: &[usize]) -> Sight<'_> {
        if self.departures.is_empty() {
            return self.sight(seats);
        }
        let playing = self.still_playing(seats);
        let mut sight = self.sight(if playing.is_empty() { seats } else { &playing });
        sight.is_due &= !playing.is_empty();
        sight
    }

    fn seat_states(&self, roster: &Roster) -> Vec<SeatState> {
        let states = seats(&self.game, roster).into_iter().enumerate();
        states.map(|(seat, state)| SeatState { left: self.departure(seat), ..state }).collect()
    }

    fn standing(&self, sight: &Sight, view: &Perspective) -> Standing {
        let running = self.running();
        let to_move = match self.game.status() {
            _ if self.ending.is_some() || self.outdated.is_some() => None,
            _ if sight.is_due && self.game.has_secrets() => sight.seat.map(Mover::Seat),
            Status::Turn(seat) => Some(Mover::Seat(seat.index())),
            _ => Some(Mover::Chance("chance".to_owned())),
        };
        let board = || match self.as_proposed() {
            Some(game) => Board::of(&game, sight.seat.as_slice(), false),
            None => sight.board(),
        };
        Standing {
            seq: view.seq,
            phase: self.phase(),
            ply: sight.ply(),
            to_move,
            position: sight.position(),
            hash: sight.hash.to_string(),
            legal: sight.legal_moves(),
            clocks_ms: self.clocks.as_ref().map(|clocks| clocks.read(&running, view.now)),
            running,
            opening: self.is_opening(),
            grace_ms: self.grace_left(view.now),
            due: self.due_seats(),
            draw_offers: self.offers.draw.clone(),
            declined: self.offers.declined,
            // A bot's reason may speak of its hand.
            reason: self.reason.clone().filter(|_| !self.keeps_secrets()),
            result: self.ending.clone(),
            count: self.count(),
            board: view.viewer.draws.then(board),
        }
    }
}

pub(super) fn seats(game: &AnyMatch, roster: &Roster) -> Vec<SeatState> {
    let describe = |seat: Seat| {
        let side = game.side(seat);
        let name = roster.name(seat.index()).map(str::to_owned);
        let bot = roster.bot(seat.index()).is_some();
        SeatState { side: side.name, tint: variant_name(side.tint), name, bot, left: None }
    };
    Seat::all(game.seats().max(roster.chairs.len())).map(describe).collect()
}
