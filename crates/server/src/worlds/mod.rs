//! A life simulation, as an [`Activity`](crate::room::Activity) of a room. Each actor is a seat.
//!
//! Time moves in frames. A frame ends early when an actor whose client is present falls idle, and
//! the next waits for its answer, so a history does not depend on where a controller runs. Every
//! other actor is steered here, by its own controller.

mod activity;
mod archive;
mod attendance;
mod creation;
mod report;
mod simulation;

pub use archive::{StoredWorld, delete_worlds, list_worlds};
pub(crate) use archive::{save_from_log, stored};
pub(crate) use attendance::Steering;
pub use creation::WorldSettings;
pub(crate) use creation::{create, create_bundled, resume};
pub(crate) use simulation::{Command, Simulation};
