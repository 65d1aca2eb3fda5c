//! A stronger way to isolate vertices, for any bias.
//!
//! Each turn he finishes every vertex that he can. With the rest he levels the smallest group of
//! vertices from which one can still be finished: against an opponent who touches one a round, a
//! group of g with d free edges each needs d ≤ b(1 + 1/2 + ... + 1/(g − 1)). Edges to other untouched
//! vertices come first, since they count twice and keep the opponent from touching two at once.

use super::avoider_graph::AvoiderGraph;
use super::entry::{Entry, Shows};
use super::stars::{Stars, clique, level, take_any};
use super::sweep::Sweep;
use crate::plan::Style;
use crate::player::Strategy;
use crate::turn::Turn;
use avoider_basics::Result;
use avoider_graphs::graph::edge;
use avoider_rules::Side;

pub const ENTRY: Entry = Entry {
    name: "isolate-adaptive",
    sides: &[Side::Enforcer],
    about: "isolates more vertices than `isolate`, at any bias",
    style: Style::Scattered,
    needs_graph: true,
    plays_offers: false,
    positional: false,
    seeded: false,
    most_vertices: u32::MAX,
    bytes_per_vertex: 16,
    shows: Shows::Nothing,
    caveat: None,
    parameters: &[],
    make: |_, _| Box::new(Adaptive::default()),
};

/// He claims all the edges among the open vertices once that takes at most so many turns.
const CLIQUE_TURNS: u64 = 16;

#[derive(Default)]
struct Adaptive {
    avoider_graph: AvoiderGraph,
    stars: Stars,
    /// For each vertex: it has no free edge to an open vertex below this.
    cursors: Vec<u32>,
    leftover: Sweep,
}

impl Adaptive {
    fn spend(&mut self, turn: &mut Turn, open: &[u32], v: u32, count: u64) -> Result<()> {
        let cursor = &mut self.cursors[v as usize];
        let others =
            open[open.partition_point(|&u| u < *cursor)..].iter().inspect(|&&u| *cursor = u);
        let taken = take_any(turn, others.map(|&u| edge(u, v)), count)?;
        self.stars.take(turn, v, count - taken).map(drop)
    }

    /// The smallest group that can be finished, or else the largest that is worth a try.
    fn group(&mut self, turn: &mut Turn, b: u64) -> Vec<u32> {
        let mut size = 8;
        loop {
            let mut best = self.avoider_graph.nearest_to_isolation(turn, size);
            let budget = turn.needed();
            let degrees: Vec<u64> =
                best.iter().map(|&v| turn.free_degrees()[v as usize].into()).collect();
            let mut reach = 0;
            for g in 2..=best.len() {
                reach += b / (g as u64 - 1);
                if level(&degrees[..g], budget) <= reach {
                    best.truncate(g);
                    return best;
                }
            }
            if best.len() < size || size as u64 > b {
                return best;
            }
            size *= 4;
        }
    }
}

impl Strategy for Adaptive {
    fn name(&self) -> &str {
        ENTRY.name
    }

    fn play(&mut self, turn: &mut Turn) -> Result<()> {
        let b = turn.needed();
        self.avoider_graph.catch_up(turn);
        self.cursors.resize(turn.n() as usize, 0);
        while let [v] = self.avoider_graph.nearest_to_isolation(turn, 1)[..]
            && u64::from(turn.free_degrees()[v as usize]) <= turn.needed()
        {
            self.stars.take(turn, v, turn.needed())?;
        }
        let open = self.avoider_graph.open(turn).to_vec();
        if (open.len() as u64).pow(2) <= 2 * CLIQUE_TURNS * b {
            take_any(turn, clique(&open), turn.needed())?;
        }
        let group = self.group(turn, b);
        take_any(turn, clique(&group), turn.needed())?;
        let mut degrees: Vec<u64> =
            group.iter().map(|&v| turn.free_degrees()[v as usize].into()).collect();
        degrees.sort_unstable();
        let level = level(&degrees, turn.needed());
        for floor in [level, 0] {
            for &v in &group {
                let count = u64::from(turn.free_degrees()[v as usize])
                    .saturating_sub(floor)
                    .min(turn.needed());
                self.spend(turn, &open, v, count)?;
            }
        }
        self.leftover.play(turn)
    }
}
