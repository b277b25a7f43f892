//! A life simulation: actors with needs, feelings, skills and goals, in a town that one TOML file
//! describes. A [`Scenario`] and the chosen actions fix the whole history.
//!
//! ```
//! use counterplay_life::{Cast, Decision, Scenario, Town};
//!
//! let scenario = Scenario::bundled().with_seed(7).with_controller("planner")?;
//! let (mut cast, mut town) = (Cast::new(&scenario)?, Town::new(&scenario)?);
//! town.keep_choices();
//! town.choose(town.actor("Ada")?, Decision::new("shower"))?;
//! town.run(&mut cast, 24 * 60)?;
//!
//! let (resumed, _) = Town::resume(&town.save()?)?;
//! assert_eq!(resumed.hash(), town.hash());
//! # Ok::<(), counterplay_core::Error>(())
//! ```

mod action;
mod controllers;
mod district;
mod emotion;
mod goals;
mod journal;
mod person;
mod plan;
mod records;
mod save;
mod scenario;
mod spec;
mod study;
#[cfg(test)]
mod tests;
mod town;
mod turn;
mod view;
mod words;
mod world;

use counterplay_worldfile::{fixed, time};

pub use controllers::{Cast, Controller};
pub use journal::{Entry, Payment};
pub use save::Replay;
pub use scenario::{BUNDLED_WORLD, Scenario};
pub use spec::BUNDLED_RULES;
pub use study::{Finding, Study, Trial};
pub use time::DAY;
pub use town::Town;
pub use turn::{Decision, Listed, Turn};
pub use world::World;
