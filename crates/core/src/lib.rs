//! Rules, boards, families of losing sets and file formats. No game is played or searched here.
//!
//! This crate is internal to `avoider`: only what that crate re-exports is stable.

pub mod atomic;
pub mod automorphisms;
pub mod bias;
pub mod board;
pub mod criteria;
pub mod error;
pub mod family;
pub mod formats;
pub mod formula;
pub mod graph;
pub mod instance;
pub mod labels;
pub mod limits;
pub mod moves;
pub mod names;
pub mod pages;
pub mod paper;
pub mod rng;
pub mod rules;
pub mod sets;
pub mod source;
pub mod state;
pub mod witness;

pub use error::{Error, Result};
