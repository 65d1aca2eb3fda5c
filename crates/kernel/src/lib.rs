//! Checks proofs. This crate is all that a verdict of "proved" rests on: it uses no other crate of
//! avoider's, and states the rules, the boards and the families once more.
//!
//! To audit it, read in this order:
//!
//! 1. `rules`, `board` and `header`: which game a file is about.
//! 2. `game` and `losing_sets`: that game, a pick at a time. `family` says which graphs lose.
//! 3. `proof`: what has to be shown about it.
//! 4. `positions` or `residuals`: the rules for the claims. `docs/proofs.md` has the argument for each.
//!
//! This crate is internal to `avoider`: only what that crate re-exports is stable.
#![expect(missing_docs, reason = "the names are those that docs/proofs.md defines")]

pub mod board;
pub mod components;
mod definition;
pub mod family;
pub mod game;
pub mod graph;
pub mod header;
pub mod host;
pub mod lines;
pub mod losing_sets;
pub mod mask;
mod named;
pub mod positions;
pub mod proof;
pub mod refusal;
mod relabel;
mod residuals;
pub mod rules;
pub mod system;
pub mod witness;
