//! Games and players chosen by name at run time.
//!
//! A [`Registry`] turns a game's spec into an [`AnyMatch`], which turns a player's spec into a
//! [`Player`]. A [`Setup`] gives a game record formats, players and engine options of its own.
//! Types are erased once per search, so an engine runs as fast here as when called directly.

mod any_match;
#[doc(hidden)]
pub mod board;
mod census;
mod clock;
mod composed;
mod engine_player;
mod erased;
mod explaining;
#[cfg(feature = "go")]
pub mod gtp;
mod learning;
mod perft;
mod player;
#[doc(hidden)]
pub mod process;
mod random;
mod records;
mod registry;
mod setup;
mod solver;
mod table;
pub mod uci;

pub use any_match::AnyMatch;
pub use census::Census;
pub use clock::Clock;
pub use player::{Answer, Player, Request};
pub use records::{AnyRecord, AnyRecords, MAX_RECORD_FILE};
pub use registry::{GameInfo, Registry};
pub use setup::{EngineRequest, Setup};
pub use solver::AnySolver;

/// Set by the build of the JavaScript package, which offers only playing and solving. The rest would
/// be compiled for each game all the same, and treble the download.
const IS_LEAN: bool = cfg!(counterplay_lean);
