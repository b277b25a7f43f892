//! A client that steers one actor of a served world.

use std::net::TcpStream;
use std::time::{Duration, Instant};

use counterplay_core::notation::{list, printable, quote};
use counterplay_core::{Error, ErrorKind, Result};
use counterplay_life::{Decision, Entry, Turn, World};
use serde::Deserialize;
use serde_json::Value;
use tungstenite::WebSocket;

use super::{Link, POLL, QUIET, RETRY, Role, is_timeout, refused, text};
use crate::protocol::{ClientMessage, Code, Hello, Join, Phase, Refusal, WorldMessage};
use crate::secret;

/// What has happened in a served world.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum WorldUpdate {
    /// The client's actor is asked what to do.
    Turn(Box<Turn>),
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
    #[serde(rename = "type")]
    kind: String,
    token: Option<String>,
    code: Option<Code>,
    error: String,
    tick: u64,
    hash: String,
    phase: Option<Phase>,
    world: String,
    layout: Value,
    seats: Vec<usize>,
    turns: Vec<Asked>,
    events: Vec<Entry>,
}

#[derive(Deserialize)]
struct Asked {
    situation: Turn,
}

/// A connection to a served world, which reconnects by itself.
pub struct WorldClient {
    link: Link,
    token: Option<String>,
    actor: Option<usize>,
    world: World,
    socket: Option<WebSocket<TcpStream>>,
    updates: std::collections::VecDeque<WorldUpdate>,
    heard: Instant,
    pinged: Instant,
    patience: Duration,
}

impl WorldClient {
    /// The seat of the actor with this name.
    pub fn seat_of(link: &Link, actor: &str) -> Result<usize> {
        let (_, state) = greet(link, None, &mut None)?;
        let names: Vec<&str> = state.layout["actors"]
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(Value::as_str)
            .collect();
        let unknown = || {
            Error::bad_spec(format!(
                "unknown actor {}; there are {}",
                quote(actor),
                printable(&list(&names))
            ))
        };
        names.iter().position(|name| name.eq_ignore_ascii_case(actor.trim())).ok_or_else(unknown)
    }

    /// Connects. It gives up once the server has been out of reach for as long as `patience`.
    pub fn connect(link: Link, role: Role, patience: Duration) -> Result<WorldClient> {
        let (join, mut token) = match role {
            Role::Spectator => (None, None),
            Role::Holder(token) => (None, Some(token)),
            Role::Newcomer { name, seat } => {
                (Some(Join { name, seat, invitation: None, key: Some(secret::token()) }), None)
            }
        };
        let (socket, state) = greet(&link, join, &mut token)?;
        let (world, actor, now) = (
            World::parse("the served world", &state.world)?,
            state.seats.first().copied(),
            Instant::now(),
        );
        let mut client = WorldClient {
            link,
            token,
            actor,
            world,
            socket: None,
            updates: [].into(),
            heard: now,
            pinged: now,
            patience,
        };
        client.adopt(socket, state)?;
        Ok(client)
    }

    /// The token of the client's seat.
    pub fn token(&self) -> Option<&str> {
        self.token.as_deref()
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
        self.send(&WorldMessage::Choose {
            actor: self.actor,
            turn: turn.map(Turn::number),
            decision,
        });
    }

    /// Gives the actor back to the world, for anybody to take.
    pub fn leave(mut self) {
        self.send(&WorldMessage::Leave);
        // Closing at once could cut the request off.
        let began = Instant::now();
        if let Some(socket) = &mut self.socket {
            let _ = socket.close(None);
            while began.elapsed() < QUIET
                && socket.read().map_or_else(|error| is_pause(&error), |_| true)
            {}
        }
    }

    /// Waits a moment for something to happen. Fails only when it is no use trying again.
    pub fn poll(&mut self) -> Result<Option<WorldUpdate>> {
        if self.pinged.elapsed() > QUIET {
            self.pinged = Instant::now();
            self.send(&WorldMessage::Ping);
        }
        match self.socket.as_mut().filter(|_| self.updates.is_empty()).map(WebSocket::read) {
            Some(Ok(message)) => {
                self.absorb(serde_json::from_slice(&message.into_data()).unwrap_or_default())?
            }
            Some(Err(error)) if is_pause(&error) && self.heard.elapsed() < 3 * QUIET => {}
            Some(Err(_)) => {
                (self.socket, self.heard) = (None, Instant::now());
                self.updates.push_back(WorldUpdate::Disconnected);
            }
            None if self.updates.is_empty() => self.reconnect()?,
            None => {}
        }
        Ok(self.updates.pop_front())
    }

    fn send(&mut self, message: &WorldMessage) {
        if let Some(socket) = &mut self.socket {
            // A failure shows again at the next read.
            let _ = socket.send(text(message));
        }
    }

    fn absorb(&mut self, heard: Heard) -> Result<()> {
        self.heard = Instant::now();
        self.updates
            .extend(heard.events.into_iter().map(|entry| WorldUpdate::Entry(Box::new(entry))));
        for Asked { situation } in heard.turns {
            situation.check(&self.world)?;
            self.updates.push_back(WorldUpdate::Turn(Box::new(situation)));
        }
        match heard.code {
            Some(Code::Stale) => self.send(&WorldMessage::Resume),
            Some(code) => self.updates.push_back(WorldUpdate::Refused(code.because(heard.error))),
            None if heard.phase == Some(Phase::Over) => {
                self.updates.push_back(WorldUpdate::Over { ticks: heard.tick, hash: heard.hash })
            }
            None => {}
        }
        Ok(())
    }

    fn adopt(&mut self, socket: WebSocket<TcpStream>, state: Heard) -> Result<()> {
        self.socket = Some(socket);
        self.send(if self.token.is_some() { &WorldMessage::Resume } else { &WorldMessage::Ping });
        self.absorb(state)
    }

    fn reconnect(&mut self) -> Result<()> {
        std::thread::sleep(RETRY);
        match greet(&self.link, None, &mut self.token) {
            Ok((socket, state)) => self.adopt(socket, state),
            Err(error) if error.kind() == ErrorKind::Io && self.heard.elapsed() < self.patience => {
                Ok(())
            }
            Err(error) => Err(error),
        }
    }
}

fn is_pause(error: &tungstenite::Error) -> bool {
    matches!(error, tungstenite::Error::Io(error) if is_timeout(error))
}

/// Opens a socket and reads up to the state. An error of the kind `Io` is worth another try.
fn greet(
    link: &Link,
    join: Option<Join>,
    token: &mut Option<String>,
) -> Result<(WebSocket<TcpStream>, Heard)> {
    let (mut socket, hello) =
        (link.open(true, QUIET)?, Hello { token: token.clone(), join, board: false });
    socket.send(text(&ClientMessage::Hello(hello))).map_err(|why| link.unreachable(why))?;
    loop {
        let message = socket.read().map_err(|why| link.unreachable(why))?;
        let heard: Heard = serde_json::from_slice(&message.into_data()).unwrap_or_default();
        if let Some(code) = heard.code {
            return Err(refused(&code.because(heard.error)));
        } else if heard.kind == "state" {
            socket.get_ref().set_read_timeout(Some(POLL)).map_err(|why| link.unreachable(why))?;
            return Ok((socket, heard));
        }
        *token = heard.token.or(token.take());
    }
}
