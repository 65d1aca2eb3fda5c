//! Families of losing sets on graphs, and the verdict: does a graph contain one of the sets?
//!
//! This crate is internal to `avoider`: only what that crate re-exports is stable.

mod coloring;
mod connectivity;
mod contraction;
pub mod criteria;
pub mod cycles;
mod definition;
mod hamiltonian;
pub mod instance;
mod kernel;
pub mod labels;
pub mod left_right;
mod matching;
mod minor;
mod pattern_minor;
mod planarity;
mod predicate;
mod registry;
pub mod sets;
mod subgraph;
pub mod transversals;
mod verdict;
mod vertices;
pub mod witness;

pub use definition::{Family, Traits};
pub use kernel::k4_subdivision;
pub use predicate::Predicate;
pub use registry::{BY_SYNTAX, Entry, FAMILIES};
pub use subgraph::Pattern;
pub use verdict::{Budget, Verdict};
pub use vertices::VertexFamily;
