//! Rules, boards, families of losing sets and file formats. No game is played or searched here.
//!
//! This crate is internal to `avoider`: only what that crate re-exports is stable.

pub mod about;
pub mod argument;
pub mod atomic;
pub mod automorphisms;
pub mod bias;
pub mod bits;
pub mod board;
pub mod boards;
pub mod contents;
pub mod criteria;
mod drafts;
pub mod edge_board;
pub mod error;
pub mod family;
pub mod findings;
pub mod formats;
pub mod formula;
pub mod frontier;
pub mod graph;
pub mod header;
mod input;
pub mod instance;
pub mod labels;
pub mod limits;
pub mod linear;
pub mod moves;
pub mod names;
pub mod pages;
pub mod paper;
pub mod per_element;
mod platform;
pub mod rng;
pub mod room;
pub mod rules;
pub mod searcher;
pub mod sets;
pub mod source;
pub mod state;
pub mod techniques;
mod tuned;
pub mod witness;

pub use error::{Error, Result};
pub use platform::HAS_CLUSTERS;
