//! What the operator of a server chooses.

use std::net::{Ipv4Addr, SocketAddr};
use std::thread::available_parallelism;
use std::time::Duration;

/// How to run a [`Server`](crate::Server). The defaults are safe on any machine.
#[derive(Clone)]
#[non_exhaustive]
pub struct Settings {
    /// Where to listen; port 0 picks a free one. By default, port 8080 on loopback.
    pub address: SocketAddr,
    /// The path of a SQLite file, or a `postgres://` URL.
    pub database: String,
    /// Origins such as `https://games.example` whose pages may use the server, besides its own.
    pub origins: Vec<String>,
    /// Whether a proxy in front names the client, last in `X-Forwarded-For`. One on loopback is
    /// believed anyway.
    pub behind_proxy: bool,
    /// Requests a second from one address. Unless it is set, 50, and no limit for a client on
    /// loopback, as long as nothing points to a proxy.
    pub rate: Option<u32>,
    /// The most unfinished matches that were played in during the last day.
    pub max_matches: usize,
    /// The same for life simulations.
    pub max_worlds: usize,
    /// The most WebSockets, and apart from them the most HTTP connections.
    pub max_sockets: usize,
    /// Players to offer besides the built-in ones: a name, and any spec. Only the name is shown.
    pub players: Vec<(String, String)>,
    /// The threads on which bots, hints and explanations search.
    pub bot_threads: usize,
    /// Matches in which nothing has happened for this long are deleted. By default, none are.
    pub expiry: Option<Duration>,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            address: (Ipv4Addr::LOCALHOST, 8080).into(),
            database: "counterplay.db".to_owned(),
            origins: Vec::new(),
            behind_proxy: false,
            rate: None,
            max_matches: 10_000,
            max_worlds: 20,
            max_sockets: 10_000,
            players: Vec::new(),
            expiry: None,
            bot_threads: available_parallelism().map_or(1, usize::from).clamp(4, 16),
        }
    }
}
