//! The constructs and forms of the object system, and generic functions.

mod classes;
mod forms;
mod handlers;
mod methods;
mod patterns;
