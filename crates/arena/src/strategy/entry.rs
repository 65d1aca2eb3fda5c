//! What a built-in strategy declares about itself. Nothing has a default.

use crate::plan::Style;
use crate::player::Strategy;
use avoider_basics::names::{normalize, quoted};
use avoider_basics::rng::Rng;
use avoider_basics::{Result, bail};
use avoider_rules::{Rulebook, Side};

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
    /// Whether it can play Waiter and Client.
    pub plays_offers: bool,
    /// Whether its move depends on the position alone.
    pub positional: bool,
    /// Whether its game depends on the seed.
    pub seeded: bool,
    /// The largest graph that it plays on.
    pub most_vertices: u32,
    /// A bound on what it keeps for itself, apart from lists whose length it fits to the memory.
    pub bytes_per_vertex: u64,
    /// What its games show beyond their winner.
    pub shows: Shows,
    /// What a reader should know about its game on so many vertices.
    pub caveat: Option<fn(u32, Rulebook) -> Option<&'static str>>,
    pub(super) parameters: &'static [Parameter],
    pub(super) make: fn(Rng, &[f64]) -> Box<dyn Strategy>,
}

/// A number after a strategy's name, as in `girth:k=5`.
pub(super) struct Parameter {
    pub name: &'static str,
    pub default: f64,
    pub least: f64,
    pub most: f64,
    pub whole: bool,
}

/// The figures that a strategy's argument is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shows {
    /// None in particular.
    Nothing,
    /// The components made in each stage, which Claim 2.1 bounds.
    Stages,
    /// The invariant that keeps his graph almost acyclic at a linear bias.
    Audit,
    /// The girth of Avoider's graph, and Euler's inequality.
    Euler,
    /// The same, and under monotone rules only for the first edge of each of his turns.
    EulerOnFirstEdges,
}

impl Entry {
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

    /// Its name alone, and then with each parameter in turn at half and at twice its default.
    pub fn variants(&self) -> Vec<String> {
        let changed = self.parameters.iter().flat_map(|parameter| {
            let Parameter { name, default, least, most, .. } = *parameter;
            let values = [default / 2.0, default * 2.0].map(|value| value.clamp(least, most));
            values.map(|value| format!("{}:{name}={value}", self.name))
        });
        [self.name.into()].into_iter().chain(changed).collect()
    }

    /// Each parameter's name and usual value.
    pub fn defaults(&self) -> impl Iterator<Item = (&'static str, f64)> {
        self.parameters.iter().map(|parameter| (parameter.name, parameter.default))
    }

    /// A player for one game. The two sides draw different streams from one seed.
    pub fn make(&self, side: Side, seed: u64, values: &[f64]) -> Box<dyn Strategy> {
        (self.make)(Rng::new(Rng::new(seed).word() ^ side as u64), values)
    }
}
