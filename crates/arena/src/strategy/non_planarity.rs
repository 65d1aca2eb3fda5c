//! The construction of Lemmas 3.2 and 3.3. A share `split` of the bias keeps the girth above k, and
//! the rest isolates vertices as in Proposition 3.1. Avoider's graph then has many edges on few
//! vertices and no short cycle, which Euler's formula may forbid a planar graph.
//!
//! Under monotone rules both parts see only A*, the first edge of each of Avoider's turns. Where the
//! lemma allows an arbitrary edge, he takes threats and edges at busy vertices.

use super::entry::{Entry, Parameter, Shows};
use super::girth::{Girth, K};
use super::isolate::Isolate;
use super::sweep::Sweep;
use crate::plan::Style;
use crate::player::Strategy;
use crate::turn::Turn;
use avoider_basics::Result;
use avoider_rules::{Rules, Side};

pub const ENTRY: Entry = Entry {
    name: "non-planarity",
    sides: &[Side::Enforcer],
    about: "splits the bias between `girth` and `isolate` (Lemma 3.2), as in non-planarity:k=6,split=0.2",
    parameters: &[
        Parameter { default: 6.0, ..K },
        Parameter { name: "split", default: 0.2, least: 0.0, most: 1.0, whole: false },
    ],
    most_vertices: 30_000,
    bytes_per_vertex: 256,
    style: Style::Scattered,
    needs_graph: true,
    plays_offers: false,
    positional: false,
    seeded: false,
    shows: Shows::EulerOnFirstEdges,
    caveat: None,
    make: |_, values| {
        let k = values[0] as u32;
        let split = values[1];
        let name = format!("non-planarity:k={k},split={split}");
        Box::new(NonPlanarity {
            name,
            split,
            girth: Girth::new(k),
            isolate: Isolate::default(),
            leftover: Sweep::default(),
        })
    },
};

/// The degree from which leftover bias closes a vertex.
const CAP: usize = 3;

struct NonPlanarity {
    name: String,
    split: f64,
    girth: Girth,
    isolate: Isolate,
    leftover: Sweep,
}

impl Strategy for NonPlanarity {
    fn name(&self) -> &str {
        &self.name
    }

    fn play(&mut self, turn: &mut Turn) -> Result<()> {
        let first_only = turn.rules() == Rules::Monotone;
        self.girth.avoider_graph.first_only = first_only;
        self.isolate.avoider_graph.first_only = first_only;
        let b = turn.needed();
        let for_girth = ((b as f64 * self.split) as u64).min(b);
        self.girth.round(turn, for_girth, CAP)?;
        self.isolate.round(turn, b - for_girth)?;
        self.girth.round(turn, turn.needed(), CAP)?;
        self.leftover.play(turn)
    }
}
