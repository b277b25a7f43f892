//! Games and players chosen by name at run time.
//!
//! A [`Registry`] turns a game's spec into an [`AnyMatch`], which turns a player's spec into a
//! [`Player`]. A [`Setup`] gives a game record formats, players and engine options of its own.
//! Types are erased once per search, so an engine runs as fast here as when called directly.

mod any_match;
mod blindfold;
#[doc(hidden)]
pub mod board;
mod census;
#[cfg(feature = "characters")]
mod characters;
mod editions;
mod engine_player;
mod engine_spec;
mod equilibria;
mod explaining;
mod extras;
mod hot_loops;
mod knowledge;
mod learning;
mod lines;
mod model_player;
#[doc(hidden)]
pub mod page;
mod perft;
mod perspective;
mod played;
mod player_spec;
mod random;
mod records;
mod registry;
mod setup;
mod solver;
mod strategy_player;
mod weights;
mod wording;

pub use any_match::{AnyMatch, Player};
pub use census::Census;
#[doc(inline)]
pub use counterplay_search::player::{Answer, Clock, Request};
pub use extras::EngineRequest;
pub use hot_loops::HotLoop;
pub use perspective::Perspective;
pub use records::{AnyRecord, AnyRecords, MAX_RECORD_FILE, Original, TagEdit};
pub use registry::{GameInfo, Registry};
pub use setup::Setup;
pub use solver::AnySolver;
