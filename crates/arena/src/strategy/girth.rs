//! Keeps Avoider from cycles of length at most k.
//!
//! A free edge whose ends are within k − 1 of each other is a threat. He takes the threats, those of
//! shorter cycles first. With what is left he takes the edges at the vertex of highest degree, since
//! an edge there would make the most threats at once.

use super::avoider_graph::AvoiderGraph;
use super::entry::{Entry, Parameter, Shows};
use super::stars::{Stars, take_any};
use super::sweep::Sweep;
use crate::plan::Style;
use crate::player::Strategy;
use crate::turn::Turn;
use avoider_core::Result;
use avoider_core::graph::{Edge, edge};
use avoider_core::rules::Side;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub const K: Parameter =
    Parameter { name: "k", default: 4.0, least: 3.0, most: 10_000.0, whole: true };

pub const ENTRY: Entry = Entry {
    name: "girth",
    sides: &[Side::Enforcer],
    about: "prevents cycles of length at most k, as in girth:k=5",
    parameters: &[K],
    most_vertices: 30_000,
    style: Style::Scattered,
    needs_graph: true,
    plays_offers: false,
    positional: false,
    seeded: false,
    shows: Shows::Euler,
    caveat: None,
    make: |_, values| Box::new(Girth::new(values[0] as u32)),
};

pub struct Girth {
    name: String,
    pub avoider_graph: AvoiderGraph,
    /// Avoider's edges whose threats may still be free, by the length of the cycle less three.
    pending: Vec<Vec<Edge>>,
    /// Avoider's vertices that may have a free edge, by degree and then from the lowest up. A vertex
    /// is also here under its earlier degrees, but has no free edge by the time those come up.
    busy: BinaryHeap<(usize, Reverse<u32>)>,
    stars: Stars,
    leftover: Sweep,
}

impl Girth {
    pub fn new(k: u32) -> Girth {
        let name = format!("girth:k={k}");
        let pending = vec![Vec::new(); k as usize - 2];
        Girth {
            name,
            avoider_graph: AvoiderGraph::default(),
            pending,
            busy: BinaryHeap::new(),
            stars: Stars::default(),
            leftover: Sweep::default(),
        }
    }

    /// Takes up to `count` threats and then edges at vertices of degree at least `cap ≥ 1`. Returns how
    /// many of the `count` are left.
    pub fn round(&mut self, turn: &mut Turn, mut count: u64, cap: usize) -> Result<u64> {
        while let Some(new) = self.avoider_graph.next(turn) {
            self.pending.iter_mut().for_each(|pending| pending.push(new));
            self.busy.extend(new.map(|v| (self.avoider_graph.degree(v), Reverse(v))));
        }
        for (steps, pending) in (1..).zip(&mut self.pending) {
            while count > 0
                && let Some(ends) = pending.pop()
            {
                // A path through the edge has `steps` more edges, shared between its two ends.
                let [near, far] = ends.map(|end| self.avoider_graph.ball(end, steps));
                let layer = |distance: u32| {
                    &far[far.partition_point(|&(d, _)| d < distance)
                        ..far.partition_point(|&(d, _)| d <= distance)]
                };
                let threats = near.iter().flat_map(|&(distance, u)| {
                    layer(steps - distance).iter().map(move |&(_, v)| edge(u, v))
                });
                count -= take_any(turn, threats, count)?;
                pending.extend((count == 0).then_some(ends));
            }
        }
        while count > 0
            && let Some(&(_, Reverse(v))) = self.busy.peek().filter(|&&(degree, _)| degree >= cap)
        {
            count -= self.stars.take(turn, v, count)?;
            if count > 0 {
                self.busy.pop();
            }
        }
        Ok(count)
    }
}

impl Strategy for Girth {
    fn name(&self) -> &str {
        &self.name
    }

    fn play(&mut self, turn: &mut Turn) -> Result<()> {
        self.round(turn, turn.needed(), 1)?;
        self.leftover.play(turn)
    }
}
