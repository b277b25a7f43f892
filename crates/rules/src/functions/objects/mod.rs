//! The functions of the object system, and those about generic functions.

pub(super) mod classes;
pub(super) mod generics;
pub(super) mod handlers;
pub(super) mod instances;
