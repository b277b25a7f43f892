//! A rule engine for the CLIPS language, with incremental (Rete) matching. It knows no game.
//!
//! ```
//! use counterplay_rules::{Engine, Value};
//!
//! let mut engine = Engine::new();
//! engine.load("needs.clp", "
//!     (deftemplate need (slot name) (slot level))
//!     (defrule eat (need (name hunger) (level ?level&:(> ?level 70))) => (assert (do eat)))")?;
//! engine.reset()?;
//! engine.assert("need", [("name", Value::symbol("hunger")), ("level", 85.into())])?;
//! assert_eq!(engine.run()?.fired, 1);
//! assert_eq!(engine.facts_of("do").next().unwrap().to_string(), "(do eat)");
//! # Ok::<(), counterplay_rules::Error>(())
//! ```

mod agenda;
mod catalog;
mod changes;
mod compile;
mod cycle;
mod engine;
mod error;
mod eval;
mod explain;
mod expr;
mod fact;
mod functions;
mod history;
mod host;
mod limits;
mod loading;
mod memory;
mod metering;
mod modules;
mod objects;
mod output;
mod pretty;
mod program;
mod queries;
mod ranking;
mod rete;
mod settings;
mod statements;
mod template;
mod value;

pub use agenda::{End, Run, Strategy};
pub use engine::Engine;
pub use error::{Error, ErrorKind, Result};
pub use fact::Fact;
pub use history::Firing;
pub use host::{Host, Watch};
pub use limits::Limits;
pub use loading::is_complete;
pub use objects::Instance;
pub use value::{FactId, InstanceAddress, Text, Value};
