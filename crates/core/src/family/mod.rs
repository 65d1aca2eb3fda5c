//! Families of losing sets on graphs, and the verdict: does a graph contain one of the sets?

mod coloring;
mod connectivity;
mod contraction;
pub mod cycles;
mod definition;
mod hamiltonian;
mod kernel;
pub mod left_right;
mod matching;
mod minor;
mod pattern_minor;
mod planarity;
mod predicate;
mod registry;
mod subgraph;
mod verdict;
mod vertices;

pub use definition::{Family, Traits};
pub use kernel::k4_subdivision;
pub use predicate::Predicate;
pub use registry::{BY_SYNTAX, Entry, FAMILIES};
pub use subgraph::Pattern;
pub use verdict::{Budget, Verdict};
pub use vertices::VertexFamily;
