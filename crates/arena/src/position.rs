//! The state of a game, and the questions that strategies ask about it.

use crate::columns::{ColumnBuffer, Columns, Run};
use crate::components::Components;
use crate::joins::Joins;
use crate::storage::Storage;
use avoider_core::board::pairs;
use avoider_core::graph::Edge;

pub struct Position {
    pub n: u32,
    pub free: u64,
    pub storage: Box<dyn Storage>,
    /// Avoider's edges, in the order taken.
    pub edges: Vec<Edge>,
    pub components: Components,
    /// Built when a strategy first asks, and shared from then on.
    joins: Option<Joins>,
}

impl Position {
    pub fn new(n: u32, storage: Box<dyn Storage>) -> Position {
        Position {
            n,
            free: pairs(n),
            storage,
            edges: Vec::new(),
            components: Components::new(n),
            joins: None,
        }
    }

    pub fn give_avoider(&mut self, edge: Edge) {
        self.edges.push(edge);
        if let (Some((label, added)), Some(joins)) =
            (self.components.join(edge[0], edge[1]), &mut self.joins)
        {
            joins.joined(&self.components, label, added);
        }
    }

    pub fn is_free(&self, [u, v]: Edge) -> bool {
        u < v && v < self.n && self.storage.row(v).contains(u)
    }

    /// The free edge with `rank < self.free` others below it.
    pub fn nth_free(&self, rank: u64) -> Edge {
        let (start, rank) = self.storage.tally().find(rank);
        let (band, columns) = (self.storage.band(start), self.storage.row(start));
        let before = |v| if v == start { 0 } else { columns.area(Run::new(start, v)) };
        let v = first_where(Run::new(start + 1, band.end), |v| before(v) > rank) - 1;
        [columns.nth(rank - before(v)).expect("the tally counts the free edges"), v]
    }

    fn index(&mut self) -> (&mut Joins, &dyn Storage, &Components) {
        let Position { n, storage, components, edges, joins, .. } = self;
        (
            joins.get_or_insert_with(|| Joins::new(*n, &**storage, components, edges)),
            &**storage,
            components,
        )
    }

    /// The lowest of the free edges that join two components with the least sum of sizes.
    pub fn lowest_join(&mut self) -> Option<Edge> {
        let (joins, storage, components) = self.index();
        joins.lowest(storage, components)
    }

    /// The highest rows with such edges. The edges from them to `found` are exactly those.
    pub fn highest_joins(&mut self, found: &mut ColumnBuffer) -> Option<Run> {
        let (joins, storage, components) = self.index();
        joins.highest(storage, components, found)
    }

    /// Says that the edges just offered by `highest_joins` are gone from row `start` up.
    pub fn joins_taken_from(&mut self, start: u32) {
        self.index().0.emptied_from(start);
    }
}

/// The first of `range` at which a condition that stays true holds, or else its end.
fn first_where(mut range: Run, holds: impl Fn(u32) -> bool) -> u32 {
    while range.start < range.end {
        let middle = range.start + range.len() / 2;
        range = if holds(middle) {
            Run::new(range.start, middle)
        } else {
            Run::new(middle + 1, range.end)
        };
    }
    range.start
}

/// The most rows from the top of `rows` that have at most `count` edges to these columns.
pub fn top_rows(rows: Run, columns: Columns, count: u64) -> Run {
    let fits = |v| columns.area(Run::new(v, rows.end)) <= count;
    if fits(rows.start) {
        return rows;
    }
    // A band can be far taller than a turn is long, so search outward from its top.
    let (mut top, mut step) = (rows.end, 2);
    while top - rows.start > step && fits(top - step) {
        (top, step) = (top - step, 2 * step);
    }
    Run::new(
        first_where(Run::new(top.saturating_sub(step).max(rows.start) + 1, top), fits),
        rows.end,
    )
}
