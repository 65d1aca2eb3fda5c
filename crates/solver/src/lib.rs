//! Exact answers about games on at most 256 elements: winners, lengths, moves, proofs and thresholds.
//!
//! It chooses between the two searches, `avoider_positions` and `avoider_residuals`, which both run on the
//! driver in `avoider_search`.
//!
//! This crate is internal to `avoider`: only what that crate re-exports is stable.

pub mod cluster;
mod dual;
mod pace;
mod prepared;
mod routes;
mod score;
mod solver;
pub mod thresholds;
mod worker;

pub use avoider_positions::{Renamings, minimal_elements as minimal_sets, theorem};
pub use avoider_residuals::pairing_of;
pub use avoider_search::Options;
pub use avoider_search::techniques::{Technique, Techniques};
pub use pace::{Horizon, Pacer};
pub use prepared::Prepared;
pub use score::Scoring;
pub use solver::{Sharing, Solver};
pub use worker::Worker;
