//! The address of a match or a world.

use std::fmt::Display;
use std::io;
use std::net::{TcpStream, ToSocketAddrs};
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use counterplay_core::notation::quote;
use counterplay_core::{Error, ErrorKind, Result};
use rustls::pki_types::ServerName;
use rustls::{ClientConnection, StreamOwned};
use tungstenite::http::Uri;
use tungstenite::{HandshakeError, WebSocket};

use super::stream::Stream;
use crate::tls::{self, Trust};

/// Where a match or a world is, read from the link to its page or from its route under `/api`.
#[derive(Clone, Debug)]
pub struct Link {
    host: String,
    port: u16,
    is_secure: bool,
    /// The path below which a proxy has put the site.
    root: String,
    is_world: bool,
    id: String,
    pub(super) invitation: Option<String>,
}

impl FromStr for Link {
    type Err = Error;

    fn from_str(text: &str) -> Result<Link> {
        let (address, fragment) = text.trim().split_once('#').unwrap_or((text.trim(), ""));
        let bad = || {
            let example = "http://127.0.0.1:8080/m/ID";
            Error::bad_spec(format!(
                "{} is not a link to a match or a world, such as {example}",
                quote(address)
            ))
        };
        let uri: Uri = address.parse().map_err(|_| bad())?;
        let is_secure = match uri.scheme_str() {
            Some("http" | "ws") => false,
            Some("https" | "wss") => true,
            _ => return Err(bad()),
        };
        let path = uri.path().trim_end_matches('/').trim_end_matches("/socket");
        let (kind, id) = path.rsplit_once('/').ok_or_else(bad)?;
        let ends = [("/m", false), ("/api/matches", false), ("/w", true), ("/api/worlds", true)];
        let split = |(end, is_world)| Some((kind.strip_suffix(end)?, is_world));
        let (root, is_world) = ends.into_iter().find_map(split).ok_or_else(bad)?;
        Ok(Link {
            host: uri.host().ok_or_else(bad)?.to_owned(),
            port: uri.port_u16().unwrap_or(if is_secure { 443 } else { 80 }),
            is_secure,
            root: root.to_owned(),
            is_world,
            id: id.to_owned(),
            invitation: fragment.strip_prefix("invitation=").map(str::to_owned),
        })
    }
}

impl Link {
    /// The link to another match on the same server, such as a rematch.
    pub(super) fn to_match(&self, id: &str) -> Link {
        Link { id: id.to_owned(), ..self.clone() }
    }

    /// Refuses a link of the other kind.
    pub(super) fn require(self, to_world: bool) -> Result<Link> {
        let kind = if to_world { "world" } else { "match" };
        let why =
            format!("this is no link to a {kind}; `join` takes matches, and `life join` worlds");
        if to_world == self.is_world { Ok(self) } else { Err(Error::bad_spec(why)) }
    }

    pub(super) fn open(&self, patience: Duration) -> Result<WebSocket<Stream>> {
        let (kind, route) = if self.is_world { ("world", "worlds") } else { ("match", "matches") };
        let Link { host, port, root, id, .. } = self;
        let connect = || {
            let mut outcome = Err(io::ErrorKind::NotFound.into());
            for address in format!("{host}:{port}").to_socket_addrs()? {
                outcome = outcome.or_else(|_| TcpStream::connect_timeout(&address, patience));
            }
            let stream = outcome?;
            stream.set_nodelay(true)?;
            stream.set_read_timeout(Some(patience))?;
            stream.set_write_timeout(Some(patience)).map(|()| stream)
        };
        let stream = connect().map_err(|why| self.unreachable(why))?;
        let stream = self.secure(stream).map_err(|why| self.unreachable(why))?;
        // A browser leaves the usual port out of `Host`, and so does the server's `--origin`.
        let is_usual = *port == if self.is_secure { 443 } else { 80 };
        let port = if is_usual { String::new() } else { format!(":{port}") };
        let address = format!("ws://{host}{port}{root}/api/{route}/{id}/socket");
        match tungstenite::client(address, stream) {
            Ok((socket, _)) => Ok(socket),
            Err(HandshakeError::Failure(tungstenite::Error::Http(reply)))
                if reply.status() == 404 =>
            {
                Err(Error::bad_spec(format!("there is no {kind} with the id {}", quote(id))))
            }
            Err(why) => Err(self.unreachable(why)),
        }
    }

    fn secure(&self, stream: TcpStream) -> Result<Stream, Box<dyn std::error::Error>> {
        if !self.is_secure {
            return Ok(Stream::Plain(stream));
        }
        let name = ServerName::try_from(self.host.trim_matches(['[', ']']).to_owned())?;
        let session = ClientConnection::new(Arc::new(tls::client(&Trust::System)?), name)?;
        Ok(Stream::Tls(Box::new(StreamOwned::new(session, stream))))
    }

    pub(super) fn unreachable(&self, why: impl Display) -> Error {
        Error::new(ErrorKind::Io, format!("cannot reach {}:{}: {why}", self.host, self.port))
    }
}
