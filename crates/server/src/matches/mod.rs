//! A match of a registered game, as an [`Activity`] of a room.

mod advice;
mod bots;
mod catalogue;
mod clocks;
mod commands;
mod count;
mod creation;
mod editions;
mod events;
mod outdated;
mod players;
mod record;
mod reopening;
mod report;
mod review;
mod round;
mod sight;
mod validate;

use std::sync::Arc;

use counterplay_core::{Seat, Status};
use counterplay_players::AnyMatch;

use crate::protocol::{Ending, OnTimeout, Phase, Proposal, Reason, ServerMessage, state_hash};
use crate::refusal::{Code, Outcome};
use crate::room::{Activity, BotSearch, Due, Perspective, Roster};
use crate::time::Millis;
use clocks::Clocks;
use reopening::Outdated;
use round::Round;
pub(crate) use {
    advice::*,
    catalogue::*,
    creation::*,
    events::{Command, Event, Setup},
    players::Offerings,
    record::*,
    review::*,
    validate::start_game,
};

/// A match this long is drawn. It leaves room for a very good game of 2048.
const MOST_PLIES: usize = 100_000;

pub(crate) struct Match {
    offerings: Arc<Offerings>,
    terms: Setup,
    game: AnyMatch,
    outdated: Option<Outdated>,
    moves: Vec<String>,
    movers: Vec<Option<usize>>,
    /// Whether each move was sealed.
    sealed: Vec<bool>,
    round: Round,
    /// The seats that may move, each with the ply of its move.
    turns: Vec<(usize, usize)>,
    hash: String,
    /// The hash before the last move.
    before: String,
    /// Why the last move was made, if a bot has said.
    reason: Option<String>,
    /// When play began.
    started: Option<Millis>,
    clocks: Option<Clocks>,
    ending: Option<Ending>,
    /// Whether the log holds the result that the rules gave.
    is_scored: bool,
    undos: u32,
    /// When the game was last counted, how often that was disputed, and what is asked for.
    counted: Millis,
    disputes: u32,
    proposal: Option<Proposal>,
    draw_offers: Vec<usize>,
    /// The seats that have offered a draw at this ply, which each may do once.
    offered: Vec<usize>,
    rematch_offers: Vec<usize>,
    rematch: Option<String>,
}

impl Match {
    fn is_in_play(&self) -> bool {
        self.phase() == Phase::Playing && self.outdated.is_none()
    }

    /// The number of seats that it began with.
    fn seats(&self) -> usize {
        self.terms.edition.as_ref().map_or(self.game.seats(), |edition| edition.seats)
    }

    /// The seat whose move the rules take next.
    fn mover(&self) -> Option<usize> {
        let mover = self.game.status().mover().filter(|_| self.is_in_play());
        mover.map(|seat| seat.index())
    }

    /// The seats that may move, and so those whose clocks run.
    fn running(&self) -> Vec<usize> {
        let turns = self.turns.iter().filter(|_| self.is_in_play());
        turns.map(|&(seat, _)| seat).collect()
    }

    fn ply(&self) -> usize {
        self.moves.len()
    }

    /// The event of a move by `seat` or by chance, which `play` makes on trial.
    fn try_move(
        &mut self,
        seat: Option<usize>,
        reason: Option<&str>,
        play: &dyn Fn(&mut AnyMatch) -> Outcome<()>,
    ) -> Outcome<Option<Event>> {
        if let Some(seat) = seat.filter(|&seat| self.mover() != Some(seat)) {
            let mut game = self.round.ahead(&self.game, seat).game;
            play(&mut game)?;
            return Ok(game.undo().map(|name| Event::Sealed { seat, name }));
        }
        play(&mut self.game)?;
        let (marking, name) = (self.game.marking(), self.game.undo());
        Ok(name.map(|name| match (marking, reason.map(str::to_owned)) {
            (Some(marking), reason) => Event::Counted { name, reason, dead: marking.dead() },
            (None, Some(reason)) => Event::MovedBecause(name, reason),
            (None, None) => Event::Moved(name),
        }))
    }

    fn random_move(&mut self, seat: Option<usize>) -> Option<Event> {
        let dice = self.offerings.dice.clone();
        let roll = |game: &mut _| dice(game).ok_or_else(|| Code::Over.because("no move is left"));
        self.try_move(seat, None, &roll).ok()?
    }

    /// What happens when the time of a seat has run out. If every seat's has, none is the loser.
    fn timeout(&mut self, now: Millis) -> Option<Event> {
        let (clocks, mut late) = (self.clocks.as_ref()?, self.running());
        let first = self.deadline().filter(|&deadline| deadline <= now)?;
        late.retain(|&seat| clocks.deadline(seat) == first);
        if clocks.control.on_timeout == OnTimeout::RandomMove {
            return self.random_move(Some(late[0]));
        }
        let is_draw = late.len() == self.game.seats().max(2)
            || self.game.is_timeout_a_draw(Seat::new(late[0]));
        Some(self.ended(Reason::Time, (!is_draw).then_some(late[0])))
    }

    fn press_clock(&mut self, mover: Option<usize>, at: Millis) {
        if self.clocks.is_some() {
            let running = self.running();
            self.clocks.iter_mut().for_each(|clocks| clocks.press(&running, mover, at));
        }
    }

    fn play(
        &mut self,
        text: &str,
        reason: Option<&String>,
        dead: &[String],
        at: Millis,
    ) -> Outcome<()> {
        let (mover, is_sealed) = (self.mover(), self.game.is_sealed());
        self.moves.push(self.game.play(text)?);
        if self.game.mark_dead(dead).is_ok() {
            self.counted = at;
        }
        self.movers.push(mover);
        self.sealed.push(is_sealed);
        let was_early = self.round.advance(&self.game, mover, is_sealed);
        self.press_clock(mover.filter(|_| !was_early), at);
        if mover.is_some_and(|seat| !self.draw_offers.contains(&seat)) {
            self.draw_offers.clear();
        }
        self.position_changed();
        self.reason = reason.cloned();
        Ok(())
    }

    fn position_changed(&mut self) {
        self.before = std::mem::replace(&mut self.hash, state_hash(&self.game));
        self.offered.clear();
        self.reason = None;
        if self.outdated.is_none() {
            self.find_turns();
            self.score();
        }
    }

    fn find_turns(&mut self) {
        let set_up = self.game.ply() - self.ply();
        let turns = self.round.due(&self.game).into_iter();
        self.turns = turns.map(|(seat, ply)| (seat, ply - set_up)).collect();
    }

    fn score(&mut self) {
        (self.proposal, self.is_scored) = (None, false);
        let winner = match self.game.status() {
            Status::Won(seat) => Some(seat.index()),
            _ => None,
        };
        let ending = |returns| Ending { reason: Reason::Rules, winner, loser: None, returns };
        self.ending = self.game.returns().map(ending);
    }

    fn ended(&self, reason: Reason, loser: Option<usize>) -> Event {
        let returns = loser.map(|seat| self.game.forfeit_returns(Seat::new(seat)));
        Event::Ended { reason, loser, returns }
    }

    /// The log has a match that was called off as a resignation before the start.
    fn end(&mut self, reason: Reason, loser: Option<usize>, paid: Option<Vec<f64>>, at: Millis) {
        let (reason, loser) =
            if self.started.is_some() { (reason, loser) } else { (Reason::CalledOff, None) };
        if let (running, Some(clocks)) = (self.running(), &mut self.clocks) {
            clocks.stop(&running, at);
        }
        let seats = self.seats();
        let returns = loser.map(Seat::new).map_or(vec![0.0; seats], |loser| {
            let unit = |seat| -Status::Won(loser).payoff(seat, seats);
            paid.unwrap_or_else(|| Seat::all(seats).map(unit).collect())
        });
        let winner = loser.filter(|_| seats == 2).map(|loser| loser ^ 1);
        self.ending = Some(Ending { reason, winner, loser, returns });
        self.draw_offers.clear();
    }
}

impl Activity for Match {
    const KIND: &'static str = "match";
    type Context = Offerings;
    type Setup = Setup;
    type Command = Command;
    type Event = Event;
    type Message = ServerMessage;

    fn open(offerings: &Arc<Offerings>, terms: &Setup) -> Outcome<Match> {
        let (game, outdated) = reopening::start(offerings, terms)?;
        let clock = terms.clock.filter(|_| outdated.is_none());
        let mut this = Match {
            offerings: Arc::clone(offerings),
            terms: terms.clone(),
            clocks: clock.map(|control| Clocks::new(control, game.seats())),
            round: Round::new(game.seats()),
            game,
            outdated,
            moves: Vec::new(),
            movers: Vec::new(),
            sealed: Vec::new(),
            turns: Vec::new(),
            hash: String::new(),
            before: String::new(),
            reason: None,
            started: None,
            ending: None,
            is_scored: false,
            undos: 0,
            counted: 0,
            disputes: 0,
            proposal: None,
            draw_offers: Vec::new(),
            offered: Vec::new(),
            rematch_offers: Vec::new(),
            rematch: None,
        };
        this.position_changed();
        Ok(this)
    }

    fn decide(
        &mut self,
        roster: &Roster,
        seats: &[usize],
        command: &Command,
    ) -> Outcome<Option<Event>> {
        match command {
            Command::Resign if self.outdated.is_some() && self.ending.is_none() => {
                Ok(Some(self.ended(Reason::CalledOff, None)))
            }
            Command::Play(_) | Command::Draw(_) | Command::Undo(_) | Command::Dispute { .. }
                if self.outdated.is_some() =>
            {
                Err(Code::Forbidden.because("the rules have changed since this match began"))
            }
            Command::Play(play) => self.consider_move(seats, play, None),
            Command::PlayBecause(play, reason) => self.consider_move(seats, play, Some(reason)),
            Command::Dispute { undos, dead } => {
                self.consider_dispute(roster, seats, *undos, dead.as_deref())
            }
            Command::Draw(draw) => self.consider_draw(roster, seats, draw),
            Command::Undo(undo) => self.consider_undo(roster, seats, undo),
            Command::Resign => self.consider_resignation(seats),
            Command::WantRematch => self.consider_rematch(seats),
            Command::Rematched(id) => {
                let is_new = self.rematch.is_none() && roster.is_covered_by(&self.rematch_offers);
                Ok(is_new.then(|| Event::Rematched(id.clone())))
            }
        }
    }

    fn follow_up(&mut self, roster: &Roster, now: Millis) -> Option<Event> {
        let drawn = |reason| Some(Event::Ended { reason, loser: None, returns: None });
        match self.phase() {
            _ if self.outdated.is_some() => None,
            Phase::Over if self.is_scored || self.terms.edition.is_none() => None,
            Phase::Over => {
                self.ending.clone().filter(|end| end.reason == Reason::Rules).map(Event::Scored)
            }
            Phase::Waiting if !roster.is_full() => None,
            Phase::Waiting => {
                let shared = roster.shared_seats();
                let is_news = self.game.has_secrets() && shared != self.round.in_turn;
                Some(if is_news { Event::SharedScreen(shared) } else { Event::Started })
            }
            _ if self.ply() >= MOST_PLIES => drawn(Reason::MaxPlies),
            _ if self.draw_offers.len() == self.game.seats() => drawn(Reason::Agreement),
            _ if self.game.status() == Status::Chance => self.random_move(None),
            _ => match self.round.kept(self.mover()?).cloned() {
                Some(name) => {
                    self.try_move(None, None, &|game| Ok(game.play(&name).map(drop)?)).ok()?
                }
                None => self.timeout(now),
            },
        }
    }

    fn apply(&mut self, event: &Event, at: Millis) -> Outcome<()> {
        if self.apply_outdated(event) {
            return Ok(());
        }
        match event {
            Event::Scored(ending) => (self.ending, self.is_scored) = (Some(ending.clone()), true),
            Event::Started => {
                self.press_clock(None, at);
                self.started = Some(at);
            }
            Event::SharedScreen(seats) => {
                self.round.in_turn.clone_from(seats);
                self.find_turns();
            }
            &Event::Sealed { seat, ref name } => {
                if !self.round.keep(seat, name) {
                    return Err(Code::BadRequest.because("it names a seat that is not there"));
                }
                self.press_clock(Some(seat), at);
                self.find_turns();
            }
            Event::Moved(name) => self.play(name, None, &[], at)?,
            Event::MovedBecause(name, reason) => self.play(name, Some(reason), &[], at)?,
            Event::Counted { name, reason, dead } => self.play(name, reason.as_ref(), dead, at)?,
            Event::Proposed(proposal) => {
                self.proposal.clone_from(proposal);
                self.disputes += 1;
            }
            Event::Marked(dead) => {
                self.game.mark_dead(dead)?;
                self.disputes += 1;
                self.score();
            }
            Event::DrawAgreed(seats) => {
                self.draw_offers.extend(seats);
                self.offered.extend(seats);
            }
            Event::DrawDeclined => self.draw_offers.clear(),
            &Event::Undone { ply } => {
                self.game = self.sight(&[]).game_at(ply)?;
                self.moves.truncate(ply);
                self.movers.truncate(ply);
                self.sealed.truncate(ply);
                self.undos += 1;
                self.rematch_offers.clear();
                self.clocks.iter_mut().for_each(|clocks| clocks.press(&[], None, at));
                self.position_changed();
            }
            Event::Ended { reason, loser, returns } => {
                self.end(*reason, *loser, returns.clone(), at)
            }
            Event::RematchWanted(seats) => self.rematch_offers.extend(seats),
            Event::Rematched(id) => self.rematch = Some(id.clone()),
        }
        Ok(())
    }

    fn excuse(&mut self, from: Millis, to: Millis) {
        let running = self.running();
        if let Some(clocks) = self.clocks.as_mut().filter(|_| !running.is_empty()) {
            clocks.excuse(&running, from, to);
        }
    }

    fn waiting_since(&self) -> Option<Millis> {
        self.mover().and(self.clocks.as_ref()).map(Clocks::since)
    }

    fn phase(&self) -> Phase {
        match (&self.ending, self.started.is_some()) {
            (Some(_), _) => Phase::Over,
            (None, true) => Phase::Playing,
            (None, false) => Phase::Waiting,
        }
    }

    fn due(&self) -> Vec<Due> {
        let turns = self.turns.iter().filter(|_| self.is_in_play());
        let undos = u64::from(self.undos) << 32;
        turns.map(|&(seat, ply)| Due { seat, turn: undos | ply as u64 }).collect()
    }

    fn deadline(&self) -> Option<Millis> {
        let clocks = self.clocks.as_ref()?;
        self.running().into_iter().map(|seat| clocks.deadline(seat)).min()
    }

    fn think(&self, seat: usize, bot: &str) -> Option<BotSearch<Command>> {
        let &(_, ply) = self.turns.iter().find(|&&(due, _)| due == seat)?;
        let (offerings, game) =
            (Arc::clone(&self.offerings), self.round.ahead(&self.game, seat).game);
        Some(bots::think(offerings, game, ply, bot.to_owned(), self.clocks.clone()))
    }

    fn snapshot(&self, view: &Perspective) -> ServerMessage {
        ServerMessage::State(Box::new(self.state(view)))
    }

    fn update(&self, event: &Event, view: &Perspective) -> ServerMessage {
        match event {
            Event::Moved(_) | Event::MovedBecause(..) | Event::Counted { .. }
                if self.outdated.is_none() && self.is_one_move_on(view) =>
            {
                ServerMessage::Move(Box::new(self.last_move(view)))
            }
            _ => self.snapshot(view),
        }
    }

    fn summary(&self, id: &str, roster: &Roster) -> String {
        serde_json::to_string(&self.lobby_line(id, roster)).unwrap_or_default()
    }
}
