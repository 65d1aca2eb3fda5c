//! What needs both the referee and the solver.
//!
//! This crate is internal to `avoider`: only what that crate re-exports is stable.

pub mod deferring;
pub mod ending;
pub mod explanation;
pub mod history;
pub mod lines;
pub mod losing_sets;
mod perfect;
pub mod refute;
pub mod registry;
pub mod reply;
pub mod schedule;
pub mod seat;
pub mod thresholds;
