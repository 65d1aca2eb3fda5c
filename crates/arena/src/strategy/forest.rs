//! Avoider's strategy in Theorems 1.1 and 1.2: always join two components with the least sum of
//! sizes, and close a cycle only when no join is left.
//!
//! The paper's stage k is the stretch in which that sum is k + 1. Its last stage allows any edge
//! (1.1) or any join (1.2), so going on with the same rule serves both. Ties go to the lowest edge,
//! which keeps components on low vertices and runs long.

use super::entry::{Entry, Shows};
use crate::plan::Style;
use crate::player::Strategy;
use crate::turn::Turn;
use avoider_core::Result;
use avoider_core::rules::Side;

pub const ENTRY: Entry = Entry {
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
    make: |_, _| Box::new(Forest),
};

struct Forest;

impl Strategy for Forest {
    fn name(&self) -> &str {
        ENTRY.name
    }

    fn play(&mut self, turn: &mut Turn) -> Result<()> {
        for _ in 0..turn.needed() {
            let edge = turn.lowest_join().unwrap_or_else(|| turn.ownership().nth_free(0));
            turn.claim_edges(&[edge])?;
        }
        Ok(())
    }
}
