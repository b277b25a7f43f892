//! A client of one match, which reconnects and resynchronises by itself.

mod link;
mod world;

use std::collections::VecDeque;
use std::io;
use std::net::TcpStream;
use std::time::{Duration, Instant};

use counterplay_core::notation::printable;
use counterplay_core::{Error, ErrorKind, Result};
use counterplay_players::{AnyMatch, Registry};
use tungstenite::{Message, WebSocket};

use crate::matches::start_game;
use crate::protocol::{
    ChatLine, ClientMessage, Code, Draw, Hello, Join, MatchState, MoveMade, Play, Refusal, Say,
    ServerMessage, state_hash,
};
use crate::secret;
pub use link::Link;
pub use world::{WorldClient, WorldUpdate};

/// The longest that [`Client::poll`] waits for a message.
const POLL: Duration = Duration::from_millis(30);
const RETRY: Duration = Duration::from_millis(250);
/// After this much silence the client pings, and after twice as much it reconnects.
const QUIET: Duration = Duration::from_secs(10);

/// What a [`Client`] comes as.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Role {
    /// It only watches.
    Spectator,
    /// It takes an open seat.
    Newcomer {
        /// What the others call it.
        name: String,
        /// By default, the first that is open.
        seat: Option<usize>,
    },
    /// It returns to the seat of this token.
    Holder(String),
}

/// What has happened. [`Client::state`] shows it already.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Update {
    /// The whole state has been replaced.
    State,
    /// A move was made.
    Move(Box<MoveMade>),
    /// A player said something.
    Chat(ChatLine),
    /// Somebody came or went.
    Presence,
    /// The server turned down a request of this client's.
    Refused(Refusal),
    /// The connection is lost, and the client is trying to get it back.
    Disconnected,
}

/// A connection to one match. Requests are kept until the server has answered them, and sent again
/// after a reconnection, which the protocol makes harmless.
pub struct Client {
    link: Link,
    registry: Registry,
    token: Option<String>,
    state: MatchState,
    game: Option<AnyMatch>,
    socket: Option<WebSocket<TcpStream>>,
    unanswered: VecDeque<Message>,
    heard: Instant,
    pinged: bool,
    patience: Duration,
}

impl Client {
    /// Connects. With the game in `registry`, the client checks each move against the hash. It
    /// gives up once the server has been out of reach for as long as `patience`.
    pub fn connect(
        link: Link,
        role: Role,
        registry: &Registry,
        patience: Duration,
    ) -> Result<Client> {
        let mut hello = Hello { token: None, join: None, board: false };
        match role {
            Role::Spectator => {}
            Role::Holder(token) => hello.token = Some(token),
            Role::Newcomer { name, seat } => {
                let (invitation, key) = (link.invitation.clone(), Some(secret::token()));
                hello.join = Some(Join { name, seat, invitation, key });
            }
        }
        let mut token = hello.token.clone();
        let (socket, state) = greet(&link, hello, &mut token)?;
        let game = replay(registry, &state);
        let (registry, socket, unanswered) = (registry.clone(), Some(socket), VecDeque::new());
        let (heard, pinged) = (Instant::now(), false);
        Ok(Client {
            link,
            registry,
            token,
            state,
            game,
            socket,
            unanswered,
            heard,
            pinged,
            patience,
        })
    }

    /// The token of the client's seat.
    pub fn token(&self) -> Option<&str> {
        self.token.as_deref()
    }

    /// The match as last heard of.
    pub fn state(&self) -> &MatchState {
        &self.state
    }

    /// The match by the local rules, if the registry has the game and agrees with the server.
    pub fn game(&self) -> Option<&AnyMatch> {
        self.game.as_ref()
    }

    /// Whether the client is connected, and the server has answered all its requests.
    pub fn is_settled(&self) -> bool {
        self.socket.is_some() && self.unanswered.is_empty()
    }

    /// Makes a move in the present position.
    pub fn play(&mut self, text: &str) {
        let MatchState { standing, undos, .. } = &self.state;
        let (hash, undos) = (Some(standing.hash.clone()), Some(*undos));
        self.request(&ClientMessage::Move(Play {
            ply: standing.ply,
            text: text.to_owned(),
            hash,
            undos,
        }));
    }

    /// Says something in the chat.
    pub fn say(&mut self, text: &str) {
        self.request(&ClientMessage::Chat(Say {
            text: text.to_owned(),
            key: Some(secret::token()),
        }));
    }

    /// Offers or accepts a draw, or declines one.
    pub fn draw(&mut self, agree: bool) {
        self.request(&ClientMessage::Draw(Draw { ply: self.state.standing.ply, agree }));
    }

    /// Gives up.
    pub fn resign(&mut self) {
        self.request(&ClientMessage::Resign);
    }

    /// Waits a moment for something to happen. Fails only when it is no use trying again.
    pub fn poll(&mut self) -> Result<Option<Update>> {
        let Some(socket) = &mut self.socket else { return self.reconnect() };
        match socket.read() {
            Ok(message) => {
                (self.heard, self.pinged) = (Instant::now(), false);
                Ok(parse(&message).and_then(|message| self.absorb(message)))
            }
            Err(tungstenite::Error::Io(error)) if is_timeout(&error) && !self.is_overdue() => {
                Ok(None)
            }
            Err(_) => Ok(self.disconnect()),
        }
    }

    /// Time spent away from `poll` is no sign of a dead server, so the wait counts from the ping.
    fn is_overdue(&mut self) -> bool {
        let is_quiet = self.heard.elapsed() > QUIET;
        if is_quiet && !self.pinged {
            (self.heard, self.pinged) = (Instant::now(), true);
            self.request(&ClientMessage::Ping);
            return false;
        }
        is_quiet
    }

    fn request(&mut self, request: &ClientMessage) {
        self.unanswered.push_back(text(request));
        if let Some(socket) = &mut self.socket {
            // A failure shows again at the next read.
            let _ = socket.send(text(request));
        }
    }

    /// On any sign of being out of step the client reconnects, which brings the whole state.
    fn absorb(&mut self, message: ServerMessage) -> Option<Update> {
        let known = self.state.standing.seq;
        match message {
            ServerMessage::State(state) if state.standing.seq >= known => Some(self.adopt(*state)),
            ServerMessage::Move(made) if made.standing.seq > known => {
                let follows =
                    made.standing.seq == known + 1 && made.before == self.state.standing.hash;
                let agrees = |game: &mut AnyMatch| {
                    game.play(&made.name).is_ok() && state_hash(game) == made.standing.hash
                };
                if !follows || !self.game.as_mut().is_none_or(agrees) {
                    return self.disconnect();
                }
                self.state.moves.push(made.name.clone());
                self.state.movers.push(made.seat);
                self.state.standing = made.standing.clone();
                Some(Update::Move(made))
            }
            ServerMessage::Chat { seq, line } if seq == known + 1 => {
                self.state.standing.seq = seq;
                self.state.chat.push(line.clone());
                Some(Update::Chat(line))
            }
            ServerMessage::Chat { seq, .. } | ServerMessage::Ok { seq, .. } if seq > known => {
                self.disconnect()
            }
            ServerMessage::Presence(presence) => {
                self.state.presence = presence;
                Some(Update::Presence)
            }
            ServerMessage::Ok { .. } => self.unanswered.pop_front().and(None),
            ServerMessage::Error { refusal, .. } if refusal.code == Code::Unavailable => {
                self.disconnect()
            }
            ServerMessage::Error { refusal, .. } => {
                self.unanswered.pop_front();
                Some(Update::Refused(refusal))
            }
            _ => None,
        }
    }

    fn adopt(&mut self, state: MatchState) -> Update {
        (self.game, self.state) = (replay(&self.registry, &state), state);
        Update::State
    }

    fn disconnect(&mut self) -> Option<Update> {
        (self.socket, self.heard, self.pinged) = (None, Instant::now(), false);
        Some(Update::Disconnected)
    }

    fn reconnect(&mut self) -> Result<Option<Update>> {
        std::thread::sleep(RETRY);
        let hello = Hello { token: self.token.clone(), join: None, board: false };
        match greet(&self.link, hello, &mut self.token) {
            Ok((mut socket, state)) => {
                let _ = self.unanswered.iter().all(|request| socket.send(request.clone()).is_ok());
                (self.socket, self.heard) = (Some(socket), Instant::now());
                Ok(Some(self.adopt(state)))
            }
            Err(error) if error.kind() == ErrorKind::Io && self.heard.elapsed() < self.patience => {
                Ok(None)
            }
            Err(error) => Err(error),
        }
    }
}

/// Opens a socket and reads up to the state. An error of the kind `Io` is worth another try.
fn greet(
    link: &Link,
    hello: Hello,
    token: &mut Option<String>,
) -> Result<(WebSocket<TcpStream>, MatchState)> {
    let mut socket = link.open(false, QUIET)?;
    socket.send(text(&ClientMessage::Hello(hello))).map_err(|why| link.unreachable(why))?;
    loop {
        match parse(&socket.read().map_err(|why| link.unreachable(why))?) {
            Some(ServerMessage::Seated(seated)) => *token = Some(seated.token),
            Some(ServerMessage::Error { refusal, .. }) => return Err(refused(&refusal)),
            Some(ServerMessage::State(state)) => {
                socket
                    .get_ref()
                    .set_read_timeout(Some(POLL))
                    .map_err(|why| link.unreachable(why))?;
                return Ok((socket, *state));
            }
            _ => {}
        }
    }
}

fn refused(refusal: &Refusal) -> Error {
    let may_pass = matches!(refusal.code, Code::Unavailable | Code::TooMany);
    Error::new(
        if may_pass { ErrorKind::Io } else { ErrorKind::Unsupported },
        printable(&refusal.error),
    )
}

fn replay(registry: &Registry, state: &MatchState) -> Option<AnyMatch> {
    let mut game = start_game(registry, &state.game, state.start.as_deref()).ok()?;
    state.moves.iter().try_for_each(|name| game.play(name).map(drop)).ok()?;
    (state_hash(&game) == state.standing.hash).then_some(game)
}

fn parse(message: &Message) -> Option<ServerMessage> {
    serde_json::from_str(message.to_text().ok()?).ok()
}

fn text(request: &impl serde::Serialize) -> Message {
    Message::text(serde_json::to_string(request).unwrap_or_default())
}

fn is_timeout(error: &io::Error) -> bool {
    use io::ErrorKind::{Interrupted, TimedOut, WouldBlock};
    matches!(error.kind(), WouldBlock | TimedOut | Interrupted)
}
