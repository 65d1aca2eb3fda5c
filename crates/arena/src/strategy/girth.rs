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
use avoider_basics::Result;
use avoider_graphs::graph::{Edge, edge};
use avoider_rules::Side;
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
    bytes_per_vertex: 256,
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

#[cfg(test)]
mod tests {
    use super::super::testing::{on_board, take_random};
    use super::*;
    use avoider_basics::rng::Rng;
    use avoider_graphs::graph::Graph;
    use avoider_rules::{Game, Rulebook};

    #[test]
    fn with_no_threat_left_he_takes_the_lowest_edge_at_the_busiest_vertex() {
        let mut at_stars = 0;
        for seed in 0..60 {
            let mut rng = Rng::new(seed);
            let n = 5 + rng.below(25) as u32;
            let cap = rng.pick(&[1, 2, 3]);
            let mut girth = Girth::new(3);
            let mut pick = |turn: &mut Turn| {
                let graph = Graph::new(n, turn.avoider_edges().to_vec());
                let mut free = (0..turn.free_edges()).filter_map(|rank| turn.nth_free(rank));
                let has_threat =
                    free.any(|[u, v]| graph.neighbors(u).iter().any(|&w| graph.adjacent(w, v)));
                let mut busy = Vec::from_iter((0..n).filter(|&v| graph.degree(v) >= cap));
                busy.sort_by_key(|&v| Reverse(graph.degree(v)));
                let mut stars = busy.iter().flat_map(|&v| (0..n).map(move |u| edge(u, v)));
                let wanted = stars.find(|&[u, v]| turn.is_free(u, v));
                let left = girth.round(turn, 1, cap)?;
                if !has_threat {
                    let taken = turn.ownership().edges[1].last().copied().filter(|_| left == 0);
                    assert_eq!(taken, wanted, "seed {seed}");
                    at_stars += usize::from(wanted.is_some());
                }
                Sweep::default().play(turn)
            };
            on_board(n, Rulebook::new(Game::default(), [1, 1]), seed, |turn| {
                while turn.free_edges() > 0 {
                    match rng.below(6) {
                        0 => take_random(turn, Side::Avoider, &mut rng),
                        _ => turn.run(Side::Enforcer, &mut pick).unwrap(),
                    }
                }
            });
        }
        assert!(at_stars > 1000, "only {at_stars} picks were compared");
    }
}
