//! Exact search for games on at most 256 elements.
//!
//! Listed sets are handed on to `avoider_residual`. What follows is the search for everything else.
//!
//! To audit a verdict, read in this order: `position` (what a search asks of a game),
//! `depth_first` (the search), and the file in `theory` for the kind of game, which opens with its
//! arguments. `oracle` answers questions about the losing sets, and `symmetry` and `table` only
//! spare repeated work. `checkpoint` and `coordinator` carry solved positions between runs and machines.
//!
//! This crate is internal to `avoider`: only what that crate re-exports is stable.

pub mod checkpoint;
pub mod cluster;
mod coordinator;
mod depth_first;
mod engine;
mod hypergraph;
mod key;
mod listing;
mod live;
mod memo;
mod oracle;
mod ordering;
mod position;
mod prepared;
mod proof;
mod search;
mod solver;
mod symmetry;
mod table;
pub mod theorem;
mod theory;
mod worker;

pub use avoider_core::techniques::{Technique, Techniques};
pub use avoider_residual::pairing_of;
pub use prepared::{Options, Prepared, minimal_sets};
pub use solver::{Sharing, Solver};
pub use symmetry::Renamings;
pub use worker::Worker;
