//! Output files. Each is written whole or not at all, and replaces only a file of its own kind.
//!
//! This crate is internal to `avoider`: only what that crate re-exports is stable.

pub mod atomic;
pub mod contents;
mod drafts;
pub mod header;
