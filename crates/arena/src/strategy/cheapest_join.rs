//! Avoiders who always take a join of least cost, and close a cycle only when no join is left. Ties go
//! to the lowest edge, which keeps components on low vertices and runs long.
//!
//! `forest` is the strategy of Theorems 1.1 and 1.2. The paper's stage k is the stretch in which the
//! least sum of sizes is k + 1. Its last stage allows any edge (1.1) or any join (1.2), so going on with
//! the same rule serves both. `cubes` is the strategy that `formal/` proves right at a linear bias.

use super::entry::{Entry, Shows};
use crate::joins::Cost;
use crate::plan::Style;
use crate::player::Strategy;
use crate::turn::Turn;
use avoider_basics::Result;
use avoider_rules::Side;

pub const FOREST: Entry = Entry {
    name: "forest",
    sides: &[Side::Avoider],
    about: "joins the two components with the least sum of sizes (Theorems 1.1 and 1.2)",
    style: Style::BySize,
    positional: true,
    needs_graph: true,
    plays_offers: false,
    seeded: false,
    most_vertices: u32::MAX,
    bytes_per_vertex: 0,
    shows: Shows::Stages,
    caveat: None,
    parameters: &[],
    make: |_, _| Box::new(CheapestJoin { name: FOREST.name, cost: Cost::Sum }),
};

pub const CUBES: Entry = Entry {
    name: "cubes",
    about: "joins the two components whose sizes s and t have the least st(s + t) (Question 4.1)",
    // He cannot share the index that `starve` has.
    bytes_per_vertex: 16,
    shows: Shows::Audit,
    make: |_, _| Box::new(CheapestJoin { name: CUBES.name, cost: Cost::Cubes }),
    ..FOREST
};

struct CheapestJoin {
    name: &'static str,
    cost: Cost,
}

impl Strategy for CheapestJoin {
    fn name(&self) -> &str {
        self.name
    }

    fn play(&mut self, turn: &mut Turn) -> Result<()> {
        for _ in 0..turn.needed() {
            let edge = turn.lowest_join(self.cost).unwrap_or_else(|| turn.ownership().nth_free(0));
            turn.claim_edges(&[edge])?;
        }
        Ok(())
    }
}
