//! What every crate needs and no game defines: errors, limits, words, random numbers and bit sets.
//!
//! This crate is internal to `avoider`: only what that crate re-exports is stable.

pub mod bits;
mod error;
pub mod limits;
pub mod names;
pub mod pages;
pub mod per_element;
pub mod platform;
pub mod rng;
pub mod room;
mod tuned;

pub use error::{Error, Result};
