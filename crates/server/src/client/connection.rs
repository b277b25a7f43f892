//! A client's socket, from the `hello` to the state, and again after it is lost.

use std::io::ErrorKind::{Interrupted, TimedOut, WouldBlock};
use std::time::{Duration, Instant};

use counterplay_core::notation::printable;
use counterplay_core::{Error, ErrorKind, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tungstenite::{Message, WebSocket};

use super::link::Link;
use super::stream::Stream;
use crate::protocol::{ClientMessage, Code, Hello, Join, Refusal};
use crate::room::json;
use crate::secret;

/// The longest that a read waits for a message.
const POLL: Duration = Duration::from_millis(30);
pub(super) const RETRY: Duration = Duration::from_millis(250);
/// How long the server may take to answer.
pub(super) const QUIET: Duration = Duration::from_secs(10);

/// What a [`Client`](crate::Client) comes as.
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

pub(super) struct Connection {
    pub(super) link: Link,
    pub(super) token: Option<String>,
    socket: Option<WebSocket<Stream>>,
    /// When a message last came, or the socket was lost.
    pub(super) heard: Instant,
    /// How long it tries to reconnect.
    pub(super) patience: Duration,
}

impl Connection {
    /// Connects, and returns the `state` message too.
    pub(super) fn open<S: DeserializeOwned>(
        link: Link,
        role: Role,
        patience: Duration,
    ) -> Result<(Self, S)> {
        let (token, join) = match role {
            Role::Spectator => (None, None),
            Role::Holder(token) => (Some(token), None),
            Role::Newcomer { name, seat } => {
                let (invitation, key) = (link.invitation.clone(), Some(secret::token()));
                (None, Some(Join { name, seat, invitation, key, player: None }))
            }
        };
        let mut connection =
            Connection { link, token, socket: None, heard: Instant::now(), patience };
        connection.greet(join).map(|state| (connection, state))
    }

    pub(super) fn is_open(&self) -> bool {
        self.socket.is_some()
    }

    /// A failure shows again at the next read.
    pub(super) fn send(&mut self, request: &impl Serialize) {
        if let Some(socket) = &mut self.socket {
            let _ = socket.send(Message::text(json(request)));
        }
    }

    /// The next message, if one comes in a moment and can be understood. A failure drops the socket.
    pub(super) fn read<M: DeserializeOwned>(&mut self) -> Option<M> {
        match self.socket.as_mut()?.read() {
            Ok(message) => {
                self.heard = Instant::now();
                return serde_json::from_slice(&message.into_data()).ok();
            }
            Err(tungstenite::Error::Io(error))
                if matches!(error.kind(), WouldBlock | TimedOut | Interrupted) => {}
            Err(_) => self.drop_socket(),
        }
        None
    }

    pub(super) fn drop_socket(&mut self) {
        (self.socket, self.heard) = (None, Instant::now());
    }

    /// Returns the state once it has succeeded, and fails when it is no use trying again.
    pub(super) fn reconnect<S: DeserializeOwned>(&mut self) -> Result<Option<S>> {
        std::thread::sleep(RETRY);
        match self.greet(None) {
            Err(error) if error.kind() == ErrorKind::Io && self.heard.elapsed() < self.patience => {
                Ok(None)
            }
            greeted => greeted.map(Some),
        }
    }

    /// Waits for the server to close too, since closing at once could cut the last request off.
    pub(super) fn close(mut self) {
        let began = Instant::now();
        let _ = self.socket.as_mut().map(|socket| socket.close(None));
        while self.is_open() && began.elapsed() < QUIET {
            self.read::<Value>();
        }
    }

    /// Opens a socket and reads up to the state. An error of the kind `Io` is worth another try.
    fn greet<S: DeserializeOwned>(&mut self, join: Option<Join>) -> Result<S> {
        let (link, hello) = (&self.link, Hello { token: self.token.clone(), join, board: false });
        let mut socket = link.open(QUIET)?;
        socket
            .send(Message::text(json(&ClientMessage::Hello(hello))))
            .map_err(|why| link.unreachable(why))?;
        loop {
            let bytes = socket.read().map_err(|why| link.unreachable(why))?.into_data();
            let message: Value = serde_json::from_slice(&bytes).unwrap_or_default();
            match message["type"].as_str() {
                Some("seated") => self.token = message["token"].as_str().map(str::to_owned),
                Some("error") => {
                    let Refusal { code, error } =
                        serde_json::from_slice(&bytes).map_err(|why| link.unreachable(why))?;
                    let may_pass = matches!(code, Code::Unavailable | Code::TooMany);
                    let kind = if may_pass { ErrorKind::Io } else { ErrorKind::Unsupported };
                    return Err(Error::new(kind, printable(&error)));
                }
                Some("state") => {
                    let state =
                        serde_json::from_slice(&bytes).map_err(|why| link.unreachable(why))?;
                    socket
                        .get_ref()
                        .tcp()
                        .set_read_timeout(Some(POLL))
                        .map_err(|why| link.unreachable(why))?;
                    (self.socket, self.heard) = (Some(socket), Instant::now());
                    return Ok(state);
                }
                _ => {}
            }
        }
    }
}
