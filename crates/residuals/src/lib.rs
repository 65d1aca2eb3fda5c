//! Exact search for games whose sets are listed.
//!
//! A position is its *residual*: what is left of each set that can still be completed, with no set
//! that includes another. Different histories meet there, and elements that no longer matter vanish.
//!
//! To audit a verdict, read `sets`, and then the file for the kind of game: `maker_breaker`, `race`,
//! `strict`, `monotone`, `avoider_avoider` or `scoring`. Each opens with its arguments. Outside `scoring`, every
//! step of a search is a rule of the proof format, so a proof is just the part of the search that the answer needs.
//!
//! This crate is internal to `avoider`: only what that crate re-exports is stable.

mod avoider_avoider;
mod bookmarks;
mod claims;
mod columns;
mod endings;
mod influence;
mod key;
mod maker_breaker;
mod mirror;
mod monotone;
mod outnumber;
mod packing;
mod pairing;
mod passes;
mod proof;
mod queue;
mod race;
mod relabel;
mod safe_set;
mod schedule;
mod scoring;
mod search;
mod sets;
mod solver;
mod strict;
mod table;

pub use pairing::pairing_of;
pub use solver::{Lists, handles, searcher};
