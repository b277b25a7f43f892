//! Online play: a turn [`Server`] that acknowledges a move only once it is on disk, the web page
//! that it serves, and a [`Client`].
//!
//! ```no_run
//! use counterplay_players::Registry;
//! use counterplay_server::{Server, Settings};
//!
//! let server = Server::bind(Registry::new(), &Settings::default())?;
//! println!("{}", server.url());
//! server.run();
//! # Ok::<(), counterplay_core::Error>(())
//! ```
//!
//! The feature `life` adds served life simulations, and `postgres` adds PostgreSQL to SQLite.

#![cfg_attr(
    not(feature = "life"),
    allow(dead_code, unused_imports, reason = "rooms offer more than a match uses")
)]

mod accounts;
mod admin;
mod api;
mod client;
mod matches;
mod metrics;
mod pool;
pub mod protocol;
mod refusal;
mod room;
mod secret;
mod server;
mod settings;
mod signals;
mod store;
mod time;
mod tls;
mod upkeep;
#[cfg(feature = "life")]
mod worlds;

pub use admin::{back_up, delete_player};
#[doc(hidden)]
pub use api::PAGE_FILES;
pub use client::{Client, Link, Role, Update};
pub use server::Server;
pub use settings::Settings;
#[cfg(feature = "life")]
pub use {
    client::{WorldClient, WorldUpdate},
    worlds::{StoredWorld, WorldSettings, delete_worlds, list_worlds},
};
