//! A classical planner. Read a [`Pddl`] problem or build a [`Task`], and solve it with a [`Search`].
//!
//! ```
//! use counterplay_core::Limits;
//! use counterplay_plan::{Action, Search, Task};
//!
//! let mut task = Task::new();
//! let (has_food, fed) = (task.fact(false), task.fact(false));
//! task.add(Action::new("shop").needs(!has_food).makes(has_food).costs(20));
//! task.add(Action::new("cook").needs(has_food).makes(!has_food).makes(fed).costs(30));
//! task.add(Action::new("dine out").makes(fed).costs(60));
//! task.require(fed);
//!
//! let plan = task.solve(Search::Optimal, &Limits::none()).plan.unwrap();
//! assert_eq!((plan.steps, plan.cost), (vec!["shop".into(), "cook".into()], 50));
//! ```

mod bits;
mod compiled;
mod components;
mod derived;
mod ground;
mod heuristics;
mod lists;
mod mutex;
mod pddl;
mod relevance;
mod search;
mod task;

pub use pddl::{Pddl, Verdict};
pub use search::{Plan, Report, Search};
pub use task::{Action, Literal, MAX_COST, Task};
