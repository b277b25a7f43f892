//! `serve`: the web page and the turn server.

use std::io::{self, Write};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::time::{Duration, SystemTime};

use clap::builder::RangedU64ValueParser;
use counterplay::{Registry, Result};
use counterplay_server::{Server, Settings};
use log::{LevelFilter, Log, Metadata, Record};
use serde_json::json;

use crate::console::{BOLD, Console, Exit};
use crate::options::parse_threads;

#[derive(clap::Args)]
#[group(id = "server")]
pub(crate) struct Args {
    /// The port; 0 picks a free one
    #[arg(long, default_value_t = Settings::default().address.port())]
    port: u16,
    /// The address to listen on; 0.0.0.0 lets other machines in
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1", value_parser = parse_host)]
    host: IpAddr,
    /// A SQLite file, or a postgres:// URL that several servers may share
    #[arg(long, value_name = "PATH_OR_URL", default_value_t = Settings::default().database)]
    db: String,
    /// Offer a player under a name, such as Sage=mcts:time=2s or Sage=sage.toml; may be repeated
    #[arg(long, value_name = "NAME=SPEC", value_parser = parse_player)]
    player: Vec<(String, String)>,
    /// Let pages of this origin, such as https://games.example, use the server; may be repeated
    #[arg(long)]
    origin: Vec<String>,
    /// Take a client's address from X-Forwarded-For, as set by your own proxy on another machine
    #[arg(long)]
    behind_proxy: bool,
    /// Requests a second from one address [default: 50, and no limit for this machine's own user]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    rate: Option<u32>,
    /// Delete the matches in which nothing has happened for this long, such as 90d [default: never]
    #[arg(long, value_name = "TIME", value_parser = parse_expiry)]
    expire: Option<Duration>,
    /// The most unfinished matches
    #[arg(long, value_name = "N", default_value_t = Settings::default().max_matches)]
    max_matches: usize,
    /// The most unfinished life simulations
    #[arg(long, value_name = "N", default_value_t = Settings::default().max_worlds)]
    max_worlds: usize,
    /// The most WebSockets
    #[arg(long, value_name = "N", default_value_t = Settings::default().max_sockets)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..))]
    max_sockets: usize,
    /// The threads for bots and hints [default: one a core, from 4 to 16]
    #[arg(long, value_name = "N", value_parser = parse_threads)]
    threads: Option<usize>,
    /// What to log on standard error: off, error, warn, info, or debug for every request
    #[arg(long, value_name = "LEVEL", default_value = "info")]
    log: LevelFilter,
}

fn parse_host(text: &str) -> Result<IpAddr, &'static str> {
    match text {
        "localhost" => Ok(Ipv4Addr::LOCALHOST.into()),
        _ => text.parse().map_err(|_| "it must be an IP address, such as 127.0.0.1 or 0.0.0.0"),
    }
}

/// A bare `m` is refused: whoever meant months would lose all but the last minutes.
fn parse_expiry(text: &str) -> Result<Duration, &'static str> {
    let span = humantime::parse_duration(text).ok();
    span.filter(|span| !span.is_zero() && !text.trim_end().ends_with('m'))
        .ok_or("it must be a time such as 12h, 90d, 6months or 1year")
}

fn parse_player(text: &str) -> Result<(String, String), &'static str> {
    let (name, spec) = text.split_once('=').ok_or("write a name, `=`, and a player's spec")?;
    Ok((name.trim().to_owned(), spec.trim().to_owned()))
}

/// Writes the server's log, and not that of its libraries, to standard error.
struct Logger;

impl Log for Logger {
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.target().starts_with("counterplay_server")
    }

    fn log(&self, record: &Record) {
        if self.enabled(record.metadata()) {
            let time = humantime::format_rfc3339_micros(SystemTime::now());
            let line = format!("{time} {:>5} {}\n", record.level(), record.args());
            let _ = io::stderr().write_all(line.as_bytes());
        }
    }

    fn flush(&self) {}
}

pub(crate) fn bind(args: &Args, registry: &Registry) -> Result<Server> {
    // A program that embeds the command may have set up its own log.
    if log::set_logger(&Logger).is_ok() {
        log::set_max_level(args.log);
    }
    let mut settings = Settings::default();
    settings.address = SocketAddr::new(args.host, args.port);
    (settings.database, settings.origins) = (args.db.clone(), args.origin.clone());
    (settings.behind_proxy, settings.rate) = (args.behind_proxy, args.rate);
    (settings.max_matches, settings.max_sockets) = (args.max_matches, args.max_sockets);
    (settings.players, settings.max_worlds) = (args.player.clone(), args.max_worlds);
    settings.expiry = args.expire;
    settings.bot_threads = args.threads.unwrap_or(settings.bot_threads);

    Server::bind(registry.clone(), &settings)
}

/// The `games` that were typed head the list.
pub(crate) fn run(
    games: &[String],
    args: Args,
    registry: &Registry,
    console: &Console,
) -> Result<Exit> {
    let mut registry = registry.clone();
    for spec in games.iter().rev() {
        let game = registry.start(spec)?;
        game.refuse_undeclared_secrets()?;
        registry = registry.with_first(game.name());
    }
    let server = bind(&args, &registry)?;
    console.json(&json!({"url": server.url()}))?;
    console.line(format_args!("Play at {} (Ctrl-C stops)", console.paint(BOLD, server.url())))?;
    server.run();
    Ok(Exit::Done)
}
