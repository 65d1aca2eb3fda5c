//! The driver that every exact search runs on. It owns the limits, the budgets, the threads, the
//! progress and the checkpoints. A [`Theory`](theory::Theory) brings its own positions, table and proof rules.
//!
//! This crate is internal to `avoider`: only what that crate re-exports is stable.

pub mod checkpoint;
pub mod driver;
pub mod findings;
pub mod halt;
mod options;
pub mod techniques;
pub mod theory;
pub mod thread;
mod traffic;
mod width;

pub use options::Options;
