//! Graphs, their automorphisms, and the codes graph6 and sparse6.
//!
//! This crate is internal to `avoider`: only what that crate re-exports is stable.

pub mod automorphisms;
pub mod coded;
pub mod graph;
pub mod graph6;
pub mod sparse6;
