//! Avoider's components in the order of their cuts.
//!
//! A *join* is a free edge between two components, and a component's *cut* is the number of its
//! joins. It is *live* while that is not 0. A component is named by its lowest vertex.

mod bounded;
mod counted;
mod min_tree;

use crate::columns::{End, Run};
pub use bounded::BoundedCuts;
pub use counted::CountedCuts;

/// A live component.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Live {
    pub cut: u64,
    pub size: u32,
    pub name: u32,
}

/// Asks for the first live components, by cut, then by size, and then by name.
#[derive(Clone, Copy)]
pub struct Cheapest {
    pub count: usize,
    /// Larger components are left out.
    pub most_size: u32,
    /// The end of the names that comes first.
    pub ties: End,
    /// A promise that each component which the asker accepts has a vertex here.
    pub within: Run,
}

impl Cheapest {
    pub fn new(count: usize, ties: End) -> Cheapest {
        Cheapest { count, most_size: u32::MAX, ties, within: Run::new(0, u32::MAX) }
    }

    fn rank(self, live: Live) -> (u64, u32, u32) {
        (live.cut, live.size, if self.ties == End::Low { live.name } else { !live.name })
    }
}

/// Both forms give the same answers.
pub enum Cuts {
    Counted(CountedCuts),
    Bounded(BoundedCuts),
}
