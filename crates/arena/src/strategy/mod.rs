//! The strategies, one a file, and their registry.

mod avoider_graph;
mod balanced;
mod cheapest_join;
mod entry;
mod girth;
mod hurried;
mod isolate;
mod isolate_adaptive;
mod lazy_shuffle;
mod non_planarity;
mod planar;
mod planarity;
mod potential;
mod random;
mod safe_draw;
mod shuffle;
mod siege;
mod smother;
mod spoiler;
mod squeeze;
mod stars;
mod starve;
mod sweep;
#[cfg(test)]
mod testing;
mod trap;

pub use entry::{Entry, Shows};
pub use potential::Potential;

/// Every strategy that needs no more than the board.
pub const STRATEGIES: &[Entry] = &[
    cheapest_join::FOREST,
    cheapest_join::CUBES,
    random::ENTRY,
    sweep::ENTRY,
    starve::ENTRY,
    balanced::ENTRY,
    squeeze::ENTRY,
    smother::ENTRY,
    hurried::HURRIED,
    hurried::CUTTING,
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

/// Whether a strategy orders the elements by its own alone, and takes the first that is free.
pub fn follows_list(entry: &Entry) -> bool {
    [cheapest_join::FOREST.name, cheapest_join::CUBES.name].contains(&entry.name)
}
