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
mod leavers;
mod offers;
mod outdated;
mod players;
mod rated;
mod record;
mod reopening;
mod report;
mod review;
mod round;
mod sight;
mod timing;
mod validate;

use std::collections::BTreeMap;
use std::sync::Arc;

use counterplay_core::{Seat, Status};
use counterplay_players::AnyMatch;

use crate::protocol::{Departure, Ending, Phase, Proposal, Reason, ServerMessage, state_hash};
use crate::refusal::{Code, Outcome};
use crate::room::{Activity, BotSearch, Due, Perspective, Roster, json};
use crate::time::Millis;
use clocks::Clocks;
use offers::Offers;
use reopening::Outdated;
use round::Round;
pub(crate) use {
    advice::*,
    catalogue::*,
    creation::*,
    events::{Command, Event, Setup},
    players::Offerings,
    rated::{Entrant, Score},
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
    /// The seats that are yet to make a move.
    unmoved: Vec<usize>,
    /// When it began, was last moved in, or ended.
    played: Millis,
    /// The seats that a bot has taken over.
    departures: BTreeMap<usize, Departure>,
    /// The seats whose ratings it counts for.
    rated: Vec<usize>,
    /// A rated result that was taken back: its time, its rated seats and its returns.
    before_undo: Option<(Millis, Vec<usize>, Vec<f64>)>,
    clocks: Option<Clocks>,
    ending: Option<Ending>,
    /// Whether the log holds the result that the rules gave.
    is_scored: bool,
    undos: u32,
    /// When the game was last counted, how often that was disputed, and what is asked for.
    counted: Millis,
    disputes: u32,
    proposal: Option<Proposal>,
    offers: Offers,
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

    /// The seats that may move.
    fn due_seats(&self) -> Vec<usize> {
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
        mover.inspect(|&seat| self.offers.follow_move(seat));
        self.played = at;
        self.position_changed();
        self.reason = reason.cloned();
        Ok(())
    }

    fn position_changed(&mut self) {
        self.before = std::mem::replace(&mut self.hash, state_hash(&self.game));
        self.offers.made_at_this_ply.clear();
        self.reason = None;
        if self.outdated.is_none() {
            self.find_turns();
            self.settle();
        }
    }

    fn find_turns(&mut self) {
        let set_up = self.game.ply() - self.ply();
        let turns = self.round.due(&self.game).into_iter();
        self.turns = turns.map(|(seat, ply)| (seat, ply - set_up)).collect();
    }

    fn settle(&mut self) {
        (self.proposal, self.is_scored) = (None, false);
        let winner = match self.game.status() {
            Status::Won(seat) => Some(seat.index()),
            _ => None,
        };
        let ending = |returns| Ending { reason: Reason::Rules, winner, loser: None, returns };
        self.ending = self.game.returns().map(ending);
        if self.ending.is_some() {
            self.offers.drop_draw();
        }
    }

    fn ended(&self, reason: Reason, loser: Option<usize>) -> Event {
        let returns = loser.map(|seat| self.game.forfeit_returns(Seat::new(seat)));
        Event::Ended { reason, loser, returns }
    }

    /// The log has a match that was called off as a resignation before the start.
    fn end(&mut self, reason: Reason, loser: Option<usize>, paid: Option<Vec<f64>>, at: Millis) {
        let (reason, loser) =
            if self.started.is_some() { (reason, loser) } else { (Reason::CalledOff, None) };
        self.stop_clocks(at);
        let seats = self.seats();
        let returns = loser.map(Seat::new).map_or(vec![0.0; seats], |loser| {
            let unit = |seat| -Status::Won(loser).payoff(seat, seats);
            paid.unwrap_or_else(|| Seat::all(seats).map(unit).collect())
        });
        let winner = loser.filter(|_| seats == 2).map(|loser| loser ^ 1);
        self.ending = Some(Ending { reason, winner, loser, returns });
        self.played = at;
        self.offers.drop_draw();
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
            unmoved: (0..game.seats()).collect(),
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
            played: 0,
            departures: BTreeMap::new(),
            rated: Vec::new(),
            before_undo: None,
            offers: Offers::default(),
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
            Command::Resign(_) if self.outdated.is_some() && self.ending.is_none() => {
                Ok(Some(self.ended(Reason::CalledOff, None)))
            }
            Command::Play(_) | Command::Draw(_) | Command::Undo(_) | Command::Dispute { .. }
                if self.outdated.is_some() =>
            {
                Err(Code::Forbidden.because("the rules have changed since this match began"))
            }
            Command::Play(play) => match &self.still_playing(seats)[..] {
                [] => Err(Code::NotYourTurn.because("a bot has taken your seat over")),
                seats => self.consider_move(seats, play, None),
            },
            Command::BotPlay(play, reason) => self.consider_move(seats, play, reason.as_deref()),
            Command::BotFailed => Ok(Some(self.after_bots_failure(roster, seats[0]))),
            Command::Dispute { undos, dead } => {
                self.consider_dispute(roster, seats, *undos, dead.as_deref())
            }
            Command::Draw(draw) => self.consider_draw(roster, seats, draw),
            Command::Undo(undo) => self.consider_undo(roster, seats, undo),
            &Command::Resign(one) => self.consider_resignation(roster, seats, one),
            Command::Abort => self.consider_abort(roster, seats),
            &Command::Absent(due) => Ok(self.consider_absence(roster, due)),
            &Command::Back(seat) => Ok(self.may_return(seat).then_some(Event::Back(seat))),
            Command::Help => Ok(self.is_rated_and_in_play().then_some(Event::Helped)),
            &Command::WantRematch(agree) => self.consider_rematch(roster, seats, agree),
            Command::Rematched(id) => {
                let is_new = self.rematch.is_none() && self.is_rematch_agreed(roster);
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
                let news = is_news.then_some(Event::SharedScreen(shared));
                news.or_else(|| self.consider_rating(roster)).or(Some(Event::Started))
            }
            _ if self.ply() >= MOST_PLIES => drawn(Reason::MaxPlies),
            _ if self.offers.draw.len() == self.game.seats() => drawn(Reason::Agreement),
            _ if self.game.status() == Status::Chance => self.random_move(None),
            _ => match self.round.kept(self.mover()?).cloned() {
                Some(name) => {
                    self.try_move(None, None, &|game| Ok(game.play(&name).map(drop)?)).ok()?
                }
                None => self.timeout(roster, now),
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
                (self.started, self.played) = (Some(at), at);
            }
            Event::Rated(seats) => self.rated.clone_from(seats),
            Event::Helped => self.rated.clear(),
            Event::Replaced(seats, why) => {
                self.stop_clocks(at);
                self.departures.extend(seats.iter().map(|&seat| (seat, *why)));
                self.offers.drop_draw();
            }
            Event::Back(seat) => _ = self.departures.remove(seat),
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
                self.settle();
            }
            Event::DrawAgreed(seats) => self.offers.agree_to_draw(seats),
            Event::DrawDeclined => self.offers.drop_draw(),
            Event::Declined(seats) => self.offers.decline(seats),
            &Event::Undone { ply } => {
                self.note_undo();
                self.game = self.sight(&[]).game_at(ply)?;
                self.moves.truncate(ply);
                self.movers.truncate(ply);
                self.sealed.truncate(ply);
                self.undos += 1;
                self.offers.rematch.clear();
                self.offers.declined = None;
                self.clocks.iter_mut().for_each(|clocks| clocks.press(&[], None, at));
                self.position_changed();
            }
            Event::Ended { reason, loser, returns } => {
                self.end(*reason, *loser, returns.clone(), at)
            }
            Event::RematchWanted(seats) => self.offers.agree_to_rematch(seats),
            Event::Rematched(id) => self.rematch = Some(id.clone()),
        }
        Ok(())
    }

    fn excuse(&mut self, from: Millis, to: Millis) {
        let (running, is_due) = (self.running(), !self.due_seats().is_empty());
        if let Some(clocks) = self.clocks.as_mut().filter(|_| is_due) {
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
        self.next_deadline()
    }

    fn lapse(&self) -> Option<(Millis, Event)> {
        self.longest_idle().map(|span| (span, self.ended(Reason::CalledOff, None)))
    }

    fn gives_up(command: &Command) -> bool {
        matches!(command, Command::Resign(_))
    }

    fn on_presence(
        &self,
        roster: &Roster,
        is_there: &dyn Fn(usize) -> bool,
    ) -> Option<(Due, Millis, Command)> {
        self.comings_and_goings(roster, is_there)
    }

    fn stand_in(&self, seat: usize) -> Option<&str> {
        self.departure(seat).map(|_| bots::STAND_IN)
    }

    fn think(&self, seat: usize, bot: &str) -> Option<BotSearch<Command>> {
        let &(_, ply) = self.turns.iter().find(|&&(due, _)| due == seat)?;
        let (offerings, game) =
            (Arc::clone(&self.offerings), self.round.ahead(&self.game, seat).game);
        let clocks = self.clocks.clone().filter(|_| self.departure(seat).is_none());
        Some(bots::think(offerings, game, ply, bot.to_owned(), clocks))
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
        json(&self.lobby_line(id, roster))
    }

    fn line(&self, id: &str, roster: &Roster) -> Option<String> {
        Some(json(&self.progress(id, roster)))
    }

    fn score(&self, roster: &Roster) -> Option<(Millis, String)> {
        self.score_to_rate(roster).map(|(due, score)| (due, json(&score)))
    }
}
