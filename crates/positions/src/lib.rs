//! The search by positions. It asks a family about graphs, and so needs no list of the sets.
//!
//! To audit a verdict, read in this order: `position` (what a search asks of a game),
//! `depth_first` (the search), and the file in `theory` for the kind of game, which opens with its
//! arguments. `oracle` answers questions about the losing sets, and `symmetry` and `table` only
//! spare repeated work.
//!
//! This crate is internal to `avoider`: only what that crate re-exports is stable.

mod contraction;
mod depth_first;
mod engine;
mod guide;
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
mod symmetry;
mod table;
pub mod theorem;
mod theory;

pub use listing::{for_residuals, minimal_elements};
pub use prepared::{Prepared, prepare, symmetries};
pub use symmetry::Renamings;
