//! Forces a non-planar graph at biases that Lemma 3.2 reaches only for astronomical n.
//!
//! He closes triangles and vertices of high degree, which keeps Avoider from cheap planar edges. He
//! takes joins as `starve` does, which drives Avoider into one large component. Then he takes the
//! edges inside it, those of short cycles first, but never one that would kill planarity. Once he
//! has kept as many of those as will be free at Avoider's last turn, he takes everything else.

use super::entry::{Entry, Shows};
use super::girth::Girth;
use super::planarity::Planarity;
use super::starve::Starve;
use super::sweep::Sweep;
use crate::joins::Cost;
use crate::plan::Style;
use crate::player::Strategy;
use crate::turn::Turn;
use avoider_basics::Result;
use avoider_families::k4_subdivision;
use avoider_rules::{Rules, Side};
use std::collections::BTreeSet;

pub const ENTRY: Entry = Entry {
    name: "trap",
    sides: &[Side::Enforcer],
    about: "herds Avoider into one component, and leaves him only edges that kill planarity",
    most_vertices: 100_000,
    bytes_per_vertex: 2048,
    style: Style::Scattered,
    needs_graph: true,
    plays_offers: false,
    positional: false,
    seeded: false,
    shows: Shows::Euler,
    caveat: None,
    parameters: &[],
    make: |_, _| Box::new(Trap::new()),
};

/// The degree from which he closes a vertex.
const CAP: usize = 5;

struct Trap {
    girth: Girth,
    starve: Starve,
    planarity: Planarity,
    /// Free edges that would kill planarity, each as its row and then its column.
    kept: BTreeSet<[u32; 2]>,
    /// So many of the lowest free edges are known to be kept. If Avoider takes one, he has lost.
    passed: u64,
    leftover: Sweep,
}

/// How many killing edges leave Avoider no way out.
fn enough(turn: &Turn) -> u64 {
    let [p, q] = turn.rulebook().bias;
    match (turn.rules(), (turn.free_edges() - turn.needed()).checked_sub(1)) {
        (Rules::Strict, Some(before_last)) => {
            (before_last % p.saturating_add(q) + 1).saturating_sub(p) + 1
        }
        _ => 1,
    }
}

impl Trap {
    fn new() -> Trap {
        let (planarity, starve, kept, leftover) = Default::default();
        Trap { girth: Girth::new(3), starve, planarity, kept, passed: 0, leftover }
    }

    /// Takes all but the kept edges, from the lowest up, as far as the rules allow.
    fn spring(&mut self, turn: &mut Turn) -> Result<()> {
        let is_monotone = turn.rules() == Rules::Monotone;
        while (turn.needed() > 0 || is_monotone)
            && let Some([u, v]) = turn.nth_free(self.passed)
        {
            let next_kept = self.kept.range([v, u]..[v, v]).next().map_or(v, |&[_, kept]| kept);
            let gap = u64::from(next_kept - u);
            // So many columns cannot hold too many edges.
            match if is_monotone { gap } else { gap.min(turn.needed()) } {
                0 => self.passed += 1,
                width => _ = turn.claim_block(u..u + width as u32, v..v + 1)?,
            }
        }
        Ok(())
    }
}

impl Strategy for Trap {
    fn name(&self) -> &str {
        ENTRY.name
    }

    fn play(&mut self, turn: &mut Turn) -> Result<()> {
        if self.planarity.is_lost(turn) {
            return self.leftover.play(turn);
        }
        let enough = enough(turn);
        if self.kept.is_empty() && turn.lowest_join(Cost::Sum).is_some() {
            self.girth.round(turn, turn.needed(), CAP)?;
            self.starve.take_joins(turn, turn.needed())?;
        }
        self.girth.avoider_graph.catch_up(turn);
        let planarity = &mut self.planarity;
        let kept = &mut self.kept;
        if turn.needed() > 0 && (kept.len() as u64) < enough {
            // Under monotone rules he looks on for a killing edge. K5 and K3,3 both keep a K4 minor
            // when they lose an edge, so without one he would look through all the pairs in vain.
            let looks_on =
                turn.rules() == Rules::Monotone && k4_subdivision(turn.avoider_edges()).is_some();
            self.girth.avoider_graph.chords(turn, |turn, edge| {
                if planarity.kills(turn, edge) {
                    kept.insert([edge[1], edge[0]]);
                } else if turn.needed() > 0 {
                    turn.claim_edges(&[edge])?;
                }
                Ok(kept.len() as u64 >= enough || turn.needed() == 0 && !looks_on)
            })?;
        }
        if turn.needed() > 0 || self.kept.len() as u64 >= enough {
            self.spring(turn)?;
        }
        self.leftover.play(turn)
    }
}

#[cfg(test)]
mod tests {
    use super::super::testing::on_board;
    use super::*;
    use avoider_basics::rng::Rng;
    use avoider_graphs::graph::Graph;
    use avoider_rules::{Game, Rulebook};

    #[test]
    fn springing_takes_the_lowest_edges_that_are_not_kept() {
        for seed in 0..200 {
            let mut rng = Rng::new(seed);
            let n = 3 + rng.below(80) as u32;
            let mut rulebook = Rulebook::new(Game::default(), [1, 1 + rng.below(200)]);
            rulebook.rules = rng.pick(&[Rules::Strict, Rules::Strict, Rules::Monotone]);
            let mut trap = Trap::new();
            let mut rest = Graph::complete(n).into_edges();
            rest.sort_by_key(|&[u, v]| [v, u]);
            let rarity = rng.pick(&[2, 10, 100]);
            let kept = rest.extract_if(.., |_| rng.below(rarity) == 0);
            trap.kept.extend(kept.map(|[u, v]| [v, u]));
            on_board(n, rulebook, seed, |turn| {
                while rest.len() as u64 > rulebook.bias[1] {
                    let owned = rest.remove(rng.index(rest.len()));
                    turn.run(Side::Avoider, |turn| turn.claim_edges(&[owned])).unwrap();
                    let before = turn.ownership().edges[1].len();
                    turn.run(Side::Enforcer, |turn| trap.spring(turn)).unwrap();
                    let count = match rulebook.rules {
                        Rules::Strict => rulebook.bias[1] as usize,
                        Rules::Monotone => rest.len(),
                    };
                    assert_eq!(
                        turn.ownership().edges[1][before..],
                        *rest.drain(..count).as_slice()
                    );
                }
            });
        }
    }
}
