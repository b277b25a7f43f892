//! The planner, on PDDL and on tasks built in code.

mod lifted;
mod pddl;
mod random;
