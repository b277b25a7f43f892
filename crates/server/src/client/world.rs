//! A client that steers one actor of a served world.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use counterplay_core::notation::{list, printable, quote};
use counterplay_core::{Error, Result};
use counterplay_life::{Decision, Entry, Turn, World};
use serde::Deserialize;
use serde_json::Value;

use super::connection::{Connection, QUIET, Role};
use super::link::Link;
use crate::protocol::{Code, Phase, Refusal, WorldMessage};

/// What has happened in a served world.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum WorldUpdate {
    /// The client's actor is asked what to do.
    Turn(Box<Turn>),
    /// Others are waiting, so the client has only this long to answer.
    Countdown(Duration),
    /// The client was late, and the actor's own controller steers until it chooses again.
    TimedOut,
    /// A line of some actor's diary.
    Entry(Box<Entry>),
    /// The server turned down a request of this client's.
    Refused(Refusal),
    /// The connection is lost, and the client is trying to get it back.
    Disconnected,
    /// The world has reached its last tick.
    #[non_exhaustive]
    Over {
        /// How many minutes it ran.
        ticks: u64,
        /// Names the world's last state.
        hash: String,
    },
}

/// The fields of any message that matter here.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Heard {
    code: Option<Code>,
    error: String,
    tick: u64,
    hash: String,
    phase: Option<Phase>,
    world: String,
    layout: Value,
    seats: Vec<usize>,
    turns: Vec<Asked>,
    asked: Vec<usize>,
    left_ms: Option<u64>,
    holders: Vec<Holder>,
    events: Vec<Entry>,
}

#[derive(Deserialize)]
struct Asked {
    situation: Turn,
}

#[derive(Deserialize)]
struct Holder {
    actor: usize,
    present: bool,
}

/// A connection to a served world, which reconnects by itself.
pub struct WorldClient {
    connection: Connection,
    actor: Option<usize>,
    world: World,
    updates: VecDeque<WorldUpdate>,
    pinged: Instant,
    is_person: bool,
    /// What the server last said: whether it asks this client, and whether time runs against it.
    is_present: bool,
    is_hurried: bool,
}

impl WorldClient {
    /// The seat of the actor with this name.
    pub fn seat_of(link: &Link, actor: &str) -> Result<usize> {
        let (_, state) =
            Connection::open::<Heard>(link.clone().require(true)?, Role::Spectator, QUIET)?;
        let actors = state.layout["actors"].as_array().into_iter().flatten();
        let names: Vec<_> = actors.filter_map(Value::as_str).collect();
        let known = printable(&list(&names));
        let unknown =
            || Error::bad_spec(format!("unknown actor {}; there are {known}", quote(actor)));
        names.iter().position(|name| name.eq_ignore_ascii_case(actor.trim())).ok_or_else(unknown)
    }

    /// Connects. It gives up once the server has been out of reach for as long as `patience`.
    pub fn connect(link: Link, role: Role, patience: Duration) -> Result<WorldClient> {
        let (connection, state) = Connection::open::<Heard>(link.require(true)?, role, patience)?;
        let world = World::parse("the served world", &state.world)?;
        let (actor, pinged) = (state.seats.first().copied(), Instant::now());
        let (updates, is_person, is_present, is_hurried) = Default::default();
        let mut client = WorldClient {
            connection,
            actor,
            world,
            updates,
            pinged,
            is_person,
            is_present,
            is_hurried,
        };
        client.adopt(state).map(|()| client)
    }

    /// Says that a person steers. While they play alone, the world waits for them however long.
    pub fn steer_by_hand(&mut self) {
        self.is_person = true;
        self.resume();
    }

    fn resume(&mut self) {
        self.connection.send(&WorldMessage::Resume { person: self.is_person });
    }

    /// The token of the client's seat.
    pub fn token(&self) -> Option<&str> {
        self.connection.token.as_deref()
    }

    /// The number of the client's actor.
    pub fn actor(&self) -> Option<usize> {
        self.actor
    }

    /// The fixed part of the world.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// Answers a turn; or with none, acts at once. An answer that is lost is asked for again.
    pub fn choose(&mut self, turn: Option<&Turn>, decision: Decision) {
        if self.is_person && !self.is_present {
            self.resume();
        }
        let (actor, turn) = (self.actor, turn.map(Turn::number));
        self.connection.send(&WorldMessage::Choose { actor, turn, decision });
    }

    /// Gives the actor back to the world, for anybody to take.
    pub fn leave(mut self) {
        self.connection.send(&WorldMessage::Leave);
        self.connection.close();
    }

    /// Waits a moment for something to happen. Fails only when it is no use trying again.
    pub fn poll(&mut self) -> Result<Option<WorldUpdate>> {
        if self.pinged.elapsed() > QUIET {
            self.pinged = Instant::now();
            self.connection.send(&WorldMessage::Ping);
        }
        if !self.updates.is_empty() {
            return Ok(self.updates.pop_front());
        } else if !self.connection.is_open() {
            self.connection.reconnect()?.map_or(Ok(()), |state| self.adopt(state))?;
        } else if let Some(heard) = self.connection.read() {
            self.absorb(heard)?;
        } else if !self.connection.is_open() || self.connection.heard.elapsed() > 3 * QUIET {
            self.connection.drop_socket();
            return Ok(Some(WorldUpdate::Disconnected));
        }
        Ok(self.updates.pop_front())
    }

    fn absorb(&mut self, heard: Heard) -> Result<()> {
        self.updates
            .extend(heard.events.into_iter().map(|entry| WorldUpdate::Entry(Box::new(entry))));
        for Asked { situation } in heard.turns {
            situation.check(&self.world)?;
            self.updates.push_back(WorldUpdate::Turn(Box::new(situation)));
        }
        if let Some(own) = heard.holders.iter().find(|holder| Some(holder.actor) == self.actor) {
            let left = heard.left_ms.filter(|_| heard.asked.contains(&own.actor));
            if self.is_present && !own.present {
                self.updates.push_back(WorldUpdate::TimedOut);
            } else if let Some(left) = left.filter(|_| !self.is_hurried) {
                self.updates.push_back(WorldUpdate::Countdown(Duration::from_millis(left)));
            }
            (self.is_present, self.is_hurried) = (own.present, left.is_some());
        }
        match heard.code {
            Some(Code::Stale) => self.resume(),
            Some(code) => self.updates.push_back(WorldUpdate::Refused(code.because(heard.error))),
            None if heard.phase == Some(Phase::Over) => {
                self.updates.push_back(WorldUpdate::Over { ticks: heard.tick, hash: heard.hash })
            }
            None => {}
        }
        Ok(())
    }

    fn adopt(&mut self, state: Heard) -> Result<()> {
        match self.connection.token {
            Some(_) => self.resume(),
            None => self.connection.send(&WorldMessage::Ping),
        }
        self.absorb(state)
    }
}
