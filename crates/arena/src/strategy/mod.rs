//! The strategies, one a file, and their registry.

mod forest;
mod potential;
mod random;
mod shuffle;
mod starve;
mod sweep;

pub use potential::Potential;

use crate::plan::Style;
use crate::referee::Turn;
use avoider_core::Result;
use avoider_core::rng::Rng;
use avoider_core::rules::Side;

/// A way to play.
pub trait Strategy {
    /// The name in reports, records and the referee's messages.
    fn name(&self) -> &str;

    /// Makes one whole turn. An error from a claim should be passed on.
    fn play(&mut self, turn: &mut Turn) -> Result<()>;
}

/// A built-in strategy.
pub struct Entry {
    /// Its name.
    pub name: &'static str,
    /// The sides that it can play.
    pub sides: &'static [Side],
    /// One line about it.
    pub about: &'static str,
    /// What its claims look like.
    pub style: Style,
    /// Whether it makes sense only on a graph.
    pub needs_graph: bool,
    /// Whether its move depends on the position alone.
    pub positional: bool,
    make: fn(Rng) -> Box<dyn Strategy>,
}

impl Entry {
    /// A player for one game. The two sides draw different streams from one seed.
    pub fn make(&self, side: Side, seed: u64) -> Box<dyn Strategy> {
        (self.make)(Rng::new(Rng::new(seed).word() ^ side as u64))
    }
}

/// Every built-in strategy.
pub const STRATEGIES: &[Entry] = &[forest::ENTRY, random::ENTRY, sweep::ENTRY, starve::ENTRY];
