//! HTTP and WebSocket: the routes, and the checks in front of them.
//!
//! Handlers take one type and give one type, straight on `hyper`. A framework's extractors would be
//! compiled anew for each route.

mod app;
mod call;
mod guard;
mod matches;
mod openapi;
mod page;
mod players;
mod rate;
mod route;
mod router;
mod socket;
#[cfg(test)]
mod tests;
#[cfg(feature = "life")]
mod worlds;

pub use page::PAGE_FILES;
pub(crate) use {app::App, guard::Guard, router::Router};
