//! A client of one match, which reconnects and resynchronises by itself.

mod connection;
mod link;
mod stream;
#[cfg(feature = "life")]
mod world;

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use counterplay_core::{Result, Seat};
use counterplay_players::{AnyMatch, Registry};

use crate::matches::start_game;
use crate::protocol::{
    ChatLine, ClientMessage, Code, Draw, Imagined, MatchState, MoveMade, Play, Refusal, Rematch,
    Resign, Say, ServerMessage, state_hash,
};
use crate::secret;
pub use connection::Role;
use connection::{Connection, QUIET, RETRY};
pub use link::Link;
#[cfg(feature = "life")]
pub use world::{WorldClient, WorldUpdate};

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
    connection: Connection,
    /// The match at its start, if the registry has the game.
    start: Option<AnyMatch>,
    state: MatchState,
    game: Option<AnyMatch>,
    /// The hash for which an imagined history was last asked.
    asked: String,
    unanswered: VecDeque<ClientMessage>,
    pinged: Option<Instant>,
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
        let (connection, state) =
            Connection::open::<MatchState>(link.require(false)?, role, patience)?;
        let start = start_game(registry, &state.game, state.start.as_deref()).ok();
        let is_edition = |game: &AnyMatch| {
            state.rules_hash.as_deref().is_none_or(|hash| game.rules_hash() == Some(hash))
        };
        let start = start.filter(is_edition);
        let (game, asked, unanswered, pinged) = Default::default();
        let mut client = Client { connection, start, state, game, asked, unanswered, pinged };
        client.replay();
        Ok(client)
    }

    /// The token of the client's seat.
    pub fn token(&self) -> Option<&str> {
        self.connection.token.as_deref()
    }

    /// The match as last heard of.
    pub fn state(&self) -> &MatchState {
        &self.state
    }

    /// The match by the local rules, if the registry has the game and agrees with the server.
    ///
    /// While there are secrets it is an [imagined](AnyMatch::imagined) match, which the client's
    /// seat cannot tell from the real one. That is there once the client [is settled](Self::is_settled).
    pub fn game(&self) -> Option<&AnyMatch> {
        self.game.as_ref()
    }

    /// A match to build a player from. With secrets it is there before [`game`](Self::game) is.
    pub fn rules(&self) -> Option<&AnyMatch> {
        if self.state.keeps_secrets() { self.start.as_ref() } else { self.game() }
    }

    /// Whether the client is connected, and the server has answered all its requests.
    pub fn is_settled(&self) -> bool {
        self.connection.is_open() && self.unanswered.is_empty() && !self.must_imagine()
    }

    /// Makes a move in the present position.
    pub fn play(&mut self, text: &str) {
        let MatchState { standing, undos, .. } = &self.state;
        let (hash, undos) = (Some(standing.hash.clone()), Some(*undos));
        let (ply, text) = (standing.ply, text.to_owned());
        self.request(ClientMessage::Move(Play { ply, text, hash, undos }));
    }

    /// Says something in the chat.
    pub fn say(&mut self, text: &str) {
        let (text, key) = (text.to_owned(), Some(secret::token()));
        self.request(ClientMessage::Chat(Say { text, key }));
    }

    /// Offers or accepts a draw, or declines one.
    pub fn draw(&mut self, agree: bool) {
        self.request(ClientMessage::Draw(Draw { ply: self.state.standing.ply, agree }));
    }

    /// Gives up. Before the start a guest leaves the seat, and the host calls the match off.
    pub fn resign(&mut self) {
        self.request(ClientMessage::Resign(Resign::default()));
    }

    /// Calls off a match in which some seat has yet to move.
    pub fn abort(&mut self) {
        self.request(ClientMessage::Abort);
    }

    /// Offers or accepts a rematch, or declines or withdraws one.
    pub fn rematch(&mut self, agree: bool) {
        self.request(ClientMessage::Rematch(Rematch { agree: Some(agree) }));
    }

    /// Connects to the rematch, in the same role, if that has opened.
    pub fn follow_rematch(&self, registry: &Registry) -> Result<Option<Client>> {
        let Connection { link, token, patience, .. } = &self.connection;
        let role = token.clone().map_or(Role::Spectator, Role::Holder);
        let connect = |id| Client::connect(link.to_match(id), role, registry, *patience);
        self.state.rematch.as_deref().map(connect).transpose()
    }

    /// Hangs up, once the server has had all that was sent.
    pub fn close(self) {
        self.connection.close();
    }

    /// Waits a moment for something to happen. Fails only when it is no use trying again.
    pub fn poll(&mut self) -> Result<Option<Update>> {
        if !self.connection.is_open() {
            let Some(state) = self.connection.reconnect()? else { return Ok(None) };
            self.unanswered.iter().for_each(|request| self.connection.send(request));
            return Ok(Some(self.adopt(state)));
        }
        if self.unanswered.is_empty() && self.must_imagine() {
            self.asked.clone_from(&self.state.standing.hash);
            self.request(ClientMessage::Imagine);
        }
        Ok(match self.connection.read() {
            Some(message) => self.absorb(message),
            None if !self.connection.is_open() || self.is_overdue() => self.disconnect(),
            None => None,
        })
    }

    /// After a silence the client pings. Time spent away from `poll` is no sign of a dead server,
    /// so the wait for the answer counts from the ping.
    fn is_overdue(&mut self) -> bool {
        if let Some(pinged) = self.pinged.filter(|&pinged| pinged > self.connection.heard) {
            return pinged.elapsed() > QUIET;
        } else if self.connection.heard.elapsed() > QUIET {
            self.pinged = Some(Instant::now());
            self.request(ClientMessage::Ping);
        }
        false
    }

    fn must_imagine(&self) -> bool {
        let is_lacking = self.start.is_some() && self.game.is_none();
        is_lacking && self.state.keeps_secrets() && self.asked != self.state.standing.hash
    }

    fn request(&mut self, request: ClientMessage) {
        self.connection.send(&request);
        self.unanswered.push_back(request);
    }

    /// On any sign of being out of step the client reconnects, which brings the whole state.
    fn absorb(&mut self, message: ServerMessage) -> Option<Update> {
        let known = self.state.standing.seq;
        match message {
            ServerMessage::State(state) if state.standing.seq >= known => Some(self.adopt(*state)),
            ServerMessage::Move(made) if made.standing.seq > known => {
                let follows =
                    made.standing.seq == known + 1 && made.before == self.state.standing.hash;
                let seat = self.state.seen_by.map(Seat::new);
                let agrees = |game: &mut AnyMatch| match game.play(&made.name) {
                    Ok(_) if game.has_secrets() => {
                        let known = game.perspective(seat);
                        known.position == made.standing.position
                            && known.legal_moves == made.standing.legal
                            && made.standing.due.first().copied()
                                == known.status.mover().map(Seat::index)
                    }
                    played => played.is_ok() && state_hash(game) == made.standing.hash,
                };
                let is_in_step = follows && self.game.as_mut().is_none_or(agrees);
                if follows && self.state.secrets {
                    // A move may well contradict what was imagined.
                    self.game.take_if(|_| !is_in_step);
                    self.state.observations.push(made.observation.clone());
                } else if !is_in_step {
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
            ServerMessage::Imagined(Imagined { hash, moves }) => {
                let (seat, standing) = (self.state.seen_by.map(Seat::new), &self.state.standing);
                // A move that ends a round is known to its maker before it can be played.
                let fits = |game: &_| {
                    standing.position.starts_with(&AnyMatch::perspective(game, seat).position)
                };
                if hash == standing.hash {
                    self.game = self.after(&moves).filter(fits);
                }
                self.unanswered.pop_front().and(None)
            }
            ServerMessage::Ok { .. } => self.unanswered.pop_front().and(None),
            ServerMessage::Error { refusal, .. } if refusal.code == Code::Unavailable => {
                self.disconnect()
            }
            ServerMessage::Error { refusal, .. } => {
                let request = self.unanswered.pop_front();
                if refusal.code == Code::TooMany && matches!(request, Some(ClientMessage::Imagine))
                {
                    std::thread::sleep(RETRY);
                    self.asked.clear();
                    return None;
                }
                Some(Update::Refused(refusal))
            }
            _ => None,
        }
    }

    fn adopt(&mut self, state: MatchState) -> Update {
        self.game.take_if(|_| state.standing.hash != self.state.standing.hash);
        self.state = state;
        self.replay();
        Update::State
    }

    fn replay(&mut self) {
        if !self.state.keeps_secrets() {
            let agrees = |game: &AnyMatch| state_hash(game) == self.state.standing.hash;
            self.game = self.after(&self.state.moves).filter(agrees);
        }
    }

    fn after(&self, moves: &[String]) -> Option<AnyMatch> {
        let mut game = self.start.clone()?;
        moves.iter().try_for_each(|name| game.play(name).map(drop)).ok().map(|()| game)
    }

    fn disconnect(&mut self) -> Option<Update> {
        self.connection.drop_socket();
        Some(Update::Disconnected)
    }
}
