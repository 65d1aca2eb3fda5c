//! Finds out whether some safe graph on K_n has m edges, where no formula says so.
//!
//! Such a graph has a vertex of degree at most 2m/n, and stays safe without it. So it is enough to know, for
//! each smaller order, the safe graphs that are dense enough. They are listed a vertex at a time.

use crate::game::Game;
use crate::graph::Graph;
use crate::mask::{Mask, Set};
use crate::refusal::{Checked, Refusal, require};
use crate::relabel::Relabeller;
use std::collections::BTreeSet;

/// The solver gives up long before this.
const MOST_TESTS: u32 = 1 << 23;

/// Checks that every graph with so many edges has a losing set.
pub fn all_lose(game: &mut Game, board: &Graph, edges: u32) -> Checked {
    let names = Relabeller::new(board).ok_or("no extremal bound is known for this game")?;
    let graphs = Listing { game, names, tests: 0 }.safe(board.n(), edges)?;
    require(graphs.is_empty(), "Avoider may stay within the bound")
}

struct Listing<'a, 'b> {
    game: &'a mut Game<'b>,
    names: Relabeller<'a>,
    tests: u32,
}

impl Listing<'_, '_> {
    /// The safe graphs on the first `order` vertices with at least `least` edges, each under at least one labelling.
    fn safe(&mut self, order: u32, least: u32) -> Checked<BTreeSet<Set>> {
        let Some(last) = order.checked_sub(1) else {
            return Ok(BTreeSet::from_iter((least == 0).then_some(Set::NONE)));
        };
        let mut found = BTreeSet::new();
        for smaller in self.safe(last, least.saturating_sub(2 * least / order))? {
            let mut graphs = vec![smaller];
            for u in 0..last {
                graphs.retain(|graph| graph.size() + (last - u) >= least);
                for at in 0..graphs.len() {
                    let larger = graphs[at] | self.names.edge(u, last);
                    graphs.extend(self.is_safe(larger)?.then_some(larger));
                }
            }
            graphs.retain(|graph| graph.size() >= least);
            found.extend(graphs.iter().map(|&graph| self.names.by_degree(graph)));
        }
        Ok(found)
    }

    fn is_safe(&mut self, graph: Set) -> Checked<bool> {
        self.tests += 1;
        if self.tests > MOST_TESTS {
            return Err(Refusal::TooLarge("the safe graphs are too many to list".into()));
        }
        self.game.host.go_on()?;
        Ok(!self.game.sets.contains(graph))
    }
}
