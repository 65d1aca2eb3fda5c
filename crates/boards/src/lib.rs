//! Boards: their elements and labels, the names such as `hex:6`, and moves as users write them.
//!
//! This crate is internal to `avoider`: only what that crate re-exports is stable.

pub mod board;
pub mod edge_board;
pub mod moves;
pub mod named;
