//! The CLIPS Object-Oriented Language (COOL), and generic functions.
//!
//! The network knows only facts. So each object pattern has a *view*: a hidden template with the
//! slots that the pattern names. An instance has a hidden fact for each view of its class, which is
//! made anew when one of those slots is written. A program with no classes pays for none of this.

mod calls;
mod class;
mod dispatch;
mod instance;
mod lifecycle;
mod matching;
mod messages;
mod method;
mod slots;
mod view;

pub(crate) use calls::Calls;
pub(crate) use class::{Access, Class, ClassSlot, Classes, Facets, Handler, HandlerCode, Role};
pub use instance::Instance;
pub(crate) use instance::{Instances, StoredInstance};
pub(crate) use method::{Method, Restriction};
pub(crate) use view::{View, Views};
