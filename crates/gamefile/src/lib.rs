//! Game files: rules that speak the bytes of `docs/game-file-interface.md`.
//!
//! A [`Backend`] answers calls of [hooks](Hook), and [`FileGame`] makes a
//! [`Game`](counterplay_core::Game) of it. No answer is trusted.
//!
//! With the feature `native`, `GameFile` runs a module as machine code, and `GamePath` opens a
//! Python file too. With `interpreter`, `forbid_jit` has modules interpreted.

mod answers;
mod backend;
mod description;
#[cfg(feature = "native")]
mod fallback;
#[cfg(feature = "native")]
mod file;
mod game;
mod moves;
#[cfg(feature = "native")]
mod native;
#[cfg(feature = "native")]
mod path;
mod position;
#[cfg(feature = "native")]
mod python;
mod ranking;
mod recent;
mod symbols;
mod view;

pub use backend::{Backend, Call, Hook, Trap};
pub use description::{Description, Parameter, Value};
#[cfg(feature = "native")]
#[doc(hidden)]
pub use fallback::{Compiled, Fallback, Warn};
pub use game::FileGame;
pub use moves::Move;
#[cfg(feature = "interpreter")]
pub use native::forbid_jit;
#[cfg(feature = "native")]
pub use native::own_signals;
pub use position::Position;
#[cfg(feature = "native")]
pub use {file::GameFile, path::GamePath, python::Python};
