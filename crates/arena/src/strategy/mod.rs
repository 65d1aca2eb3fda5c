//! The strategies, one a file, and their registry.

mod avoider_graph;
mod entry;
mod forest;
mod girth;
mod isolate;
mod isolate_adaptive;
mod non_planarity;
mod planar;
mod planarity;
mod potential;
mod random;
mod shuffle;
mod spoiler;
mod stars;
mod starve;
mod sweep;
mod trap;

pub use entry::{Entry, Shows};
pub use potential::Potential;

/// Every strategy that needs no more than the board.
pub const STRATEGIES: &[Entry] = &[
    forest::ENTRY,
    random::ENTRY,
    sweep::ENTRY,
    starve::ENTRY,
    isolate::ENTRY,
    isolate_adaptive::ENTRY,
    spoiler::ENTRY,
    girth::ENTRY,
    non_planarity::ENTRY,
    trap::ENTRY,
    planar::PLANAR,
    planar::SHORT_CYCLES,
    planar::HUB,
    planar::GREEDY,
];
