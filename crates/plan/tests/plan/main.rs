//! The planner, on PDDL and on tasks built in code.

mod pddl;
mod random;
