//! The strategies, one a file, and their registry.

mod forest;
mod girth;
mod isolate;
mod isolate_adaptive;
mod non_planarity;
mod planar;
mod planarity;
mod potential;
mod random;
mod shadow;
mod shuffle;
mod spoiler;
mod stars;
mod starve;
mod sweep;
mod trap;

pub use potential::Potential;

use crate::plan::Style;
use crate::referee::Turn;
use avoider_core::names::{normalize, quoted};
use avoider_core::rng::Rng;
use avoider_core::rules::Side;
use avoider_core::{Result, bail};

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
    /// Whether its game depends on the seed.
    pub seeded: bool,
    /// The largest graph that it plays on.
    pub most_vertices: u32,
    parameters: &'static [Parameter],
    make: fn(Rng, &[f64]) -> Box<dyn Strategy>,
}

/// A number after a strategy's name, as in `girth:k=5`.
struct Parameter {
    name: &'static str,
    default: f64,
    least: f64,
    most: f64,
    whole: bool,
}

impl Entry {
    /// What most strategies on graphs have in common.
    const GRAPH: Entry = Entry {
        name: "",
        sides: &[],
        about: "",
        style: Style::Scattered,
        needs_graph: true,
        positional: false,
        seeded: false,
        most_vertices: u32::MAX,
        parameters: &[],
        make: |_, _| Box::new(sweep::Sweep::default()),
    };

    /// The values of the parameters, from text such as `k=5,split=0.2` or `5,0.2`.
    pub fn values(&self, text: &str) -> Result<Vec<f64>> {
        let mut values: Vec<f64> =
            self.parameters.iter().map(|parameter| parameter.default).collect();
        let names: Vec<&str> = self.parameters.iter().map(|parameter| parameter.name).collect();
        for (at, item) in text.split([',', ':']).filter(|item| !item.trim().is_empty()).enumerate()
        {
            let (at, value) = match item.split_once('=') {
                Some((name, value)) => {
                    (names.iter().position(|&known| known == normalize(name)), value)
                }
                None => ((at < names.len()).then_some(at), item),
            };
            let known = if names.is_empty() { "none".into() } else { names.join(", ") };
            let Some(at) = at else {
                bail!(
                    Input,
                    "{} is no parameter of `{}`, which has {known}",
                    quoted(item),
                    self.name
                )
            };
            let Parameter { name, least, most, whole, .. } = self.parameters[at];
            let value = value.trim().parse().ok().filter(|value: &f64| {
                (least..=most).contains(value) && (!whole || value.fract() == 0.0)
            });
            let Some(value) = value else {
                bail!(
                    Input,
                    "{name} is a {}number from {least} to {most}",
                    if whole { "whole " } else { "" }
                )
            };
            values[at] = value;
        }
        Ok(values)
    }

    /// A player for one game. The two sides draw different streams from one seed.
    pub fn make(&self, side: Side, seed: u64, values: &[f64]) -> Box<dyn Strategy> {
        (self.make)(Rng::new(Rng::new(seed).word() ^ side as u64), values)
    }
}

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
