//! What needs both the referee and the solver.
//!
//! This crate is internal to `avoider`: only what that crate re-exports is stable.

mod perfect;
pub mod registry;
pub mod thresholds;
