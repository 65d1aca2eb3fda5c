//! Takes the highest free edges: all those at vertex n − 1, then those at n − 2, and so on.

use super::entry::{Entry, Shows};
use crate::columns::{End, Run};
use crate::ownership::top_rows;
use crate::plan::Style;
use crate::player::Strategy;
use crate::turn::Turn;
use avoider_basics::Result;
use avoider_rules::Side;

pub const ENTRY: Entry = Entry {
    name: "sweep",
    sides: &[Side::Enforcer],
    about: "takes edges in a fixed order, from the highest vertex down",
    style: Style::Ordered,
    needs_graph: false,
    plays_offers: false,
    positional: true,
    seeded: false,
    most_vertices: u32::MAX,
    bytes_per_vertex: 0,
    shows: Shows::Nothing,
    caveat: None,
    parameters: &[],
    make: |_, _| Box::new(Sweep::default()),
};

/// Nothing is free above `row`, nor in it from `column` up.
pub struct Sweep {
    row: u32,
    column: u32,
}

impl Default for Sweep {
    fn default() -> Sweep {
        Sweep { row: u32::MAX, column: u32::MAX }
    }
}

impl Strategy for Sweep {
    fn name(&self) -> &str {
        ENTRY.name
    }

    fn play(&mut self, turn: &mut Turn) -> Result<()> {
        while turn.needed() > 0 {
            let v = self.row.min(turn.n() - 1);
            let needed = turn.needed();
            if turn.is_on_star_board() {
                self.row = v - u32::from(turn.claim_star(v, End::High, needed, false)? < needed);
                continue;
            }
            let storage = turn.ownership().rows();
            let band = Run::new(storage.band(v).start, v + 1);
            let free = storage.row(v);
            let Some(u) = free.last_before(self.column.min(v)) else {
                self.row = if self.column < v { v } else { band.start } - 1;
                self.column = u32::MAX;
                continue;
            };
            if needed <= u.into() || band.len() == 1 {
                // So many columns cannot hold too many edges.
                self.row = v;
                self.column = (u + 1).saturating_sub(needed.min(v.into()) as u32);
                turn.claim_block(self.column..u + 1, v..v + 1)?;
            } else {
                let rows = top_rows(band, free, needed);
                turn.claim_block(0..v, rows.start..rows.end)?;
                self.row = rows.start.saturating_sub(1);
                self.column = u32::MAX;
            }
        }
        Ok(())
    }
}
