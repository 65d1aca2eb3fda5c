//! Every strategy by name, those that need the solver included, and games that go a pick at a time.
//!
//! This crate is internal to `avoider`: only what that crate re-exports is stable.

pub mod history;
pub mod losing_sets;
mod perfect;
pub mod registry;
pub mod reply;
pub mod seat;
