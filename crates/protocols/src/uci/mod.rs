//! The Universal Chess Interface, both ways: [`serve`] makes our players an engine for any GUI, and
//! [`player`] makes any engine one of our players.

mod client;
mod go;
mod info;
mod options;
mod ponder;
mod position;
mod server;
mod thinker;

pub use client::player;
pub use server::serve;

/// The text that stands for no move.
const NO_MOVE: &str = "0000";
