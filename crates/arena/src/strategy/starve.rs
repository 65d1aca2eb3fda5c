//! Takes the edges that `forest` wants: joins with the least sum of sizes first, and edges inside
//! components last. Ties go to the highest edge.
//!
//! Under monotone rules, once an edge inside a component is free, he takes every join there is.
//! Avoider then has only edges that close a cycle.

use super::entry::{Entry, Shows};
use super::sweep::Sweep;
use crate::columns::{ColumnBuffer, Run};
use crate::ownership::top_rows;
use crate::plan::Style;
use crate::player::Strategy;
use crate::turn::Turn;
use avoider_basics::Result;
use avoider_rules::{Rules, Side};

pub const ENTRY: Entry = Entry {
    name: "starve",
    sides: &[Side::Enforcer],
    about: "takes edges between the smallest components first, and edges inside components last",
    style: Style::BySize,
    positional: true,
    needs_graph: true,
    plays_offers: false,
    seeded: false,
    most_vertices: u32::MAX,
    bytes_per_vertex: 0,
    shows: Shows::Nothing,
    caveat: None,
    parameters: &[],
    make: |_, _| Box::new(Starve::default()),
};

#[derive(Default)]
pub struct Starve {
    found: ColumnBuffer,
    inside: Sweep,
    /// So many of Avoider's edges left no edge free inside their components.
    seen: usize,
    struck: bool,
}

impl Starve {
    fn can_force_cycle(&mut self, turn: &Turn) -> bool {
        let components = &turn.ownership().components;
        let new =
            &turn.avoider_edges()[std::mem::replace(&mut self.seen, turn.avoider_edges().len())..];
        let mut grown: Vec<u32> = new.iter().map(|&[u, _]| components.label(u)).collect();
        grown.sort_unstable();
        grown.dedup();
        grown.into_iter().any(|label| {
            let members = components.members(label);
            members.clone().any(|v| members.clone().any(|u| turn.ownership().is_free([u, v])))
        })
    }

    /// Takes the first `count` joins, or all there are.
    pub fn take_joins(&mut self, turn: &mut Turn, mut count: u64) -> Result<()> {
        while count > 0
            && let Some(rows) = turn.highest_joins(&mut self.found)
        {
            let whole = top_rows(rows, self.found.columns(), count);
            if whole.len() > 0 {
                count -= turn.claim_columns(whole, self.found.columns())?;
                turn.joins_taken_from(whole.start);
            }
            if whole.start > rows.start && count > 0 {
                let row = Run::single(whole.start - 1);
                let columns = self.found.columns();
                let first =
                    columns.nth(columns.area(row) - count).expect("the row has more than enough");
                self.found.drop_below(first);
                count -= turn.claim_columns(row, self.found.columns())?;
            }
        }
        Ok(())
    }
}

impl Strategy for Starve {
    fn name(&self) -> &str {
        ENTRY.name
    }

    fn play(&mut self, turn: &mut Turn) -> Result<()> {
        self.struck = self.struck || turn.rules() == Rules::Monotone && self.can_force_cycle(turn);
        self.take_joins(turn, if self.struck { u64::MAX } else { turn.needed() })?;
        self.inside.play(turn)
    }
}
