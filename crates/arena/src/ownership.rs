//! The state of a game, and the questions that strategies ask about it.

use crate::columns::{ColumnBuffer, Columns, Run};
use crate::components::Components;
use crate::joins::Joins;
use crate::plan::StorageKind;
use crate::storage::{Bands, Matrix, Storage};
use avoider_core::Result;
use avoider_core::board::nth_pair;
use avoider_core::edge_board::EdgeBoard;
use avoider_core::graph::Edge;
use avoider_core::rules::Side;

pub struct Ownership {
    pub n: u32,
    pub free: u64,
    pub storage: Box<dyn Storage>,
    /// Each side's edges, in the order taken. Enforcer's are listed only if someone needs them.
    pub edges: [Vec<Edge>; 2],
    lists_both: bool,
    /// Where each of Avoider's turns starts among his edges.
    pub turn_starts: Vec<usize>,
    /// The number of free edges at each vertex; empty until a strategy first asks.
    pub free_degrees: Vec<u32>,
    pub components: Components,
    /// Built when a strategy first asks, and shared from then on.
    joins: Option<Joins>,
}

impl Ownership {
    pub fn new(
        edge_board: EdgeBoard,
        storage_kind: StorageKind,
        lists_both: bool,
    ) -> Result<Ownership> {
        let mut storage: Box<dyn Storage> = match storage_kind {
            StorageKind::Bands => Box::new(Bands::new(edge_board.n)),
            StorageKind::Matrix => Box::new(Matrix::new(edge_board.n)?),
        };
        carve(edge_board, &mut *storage);
        let n = edge_board.n;
        let free = edge_board.board.size();
        let edges = Default::default();
        Ok(Ownership {
            n,
            free,
            storage,
            edges,
            lists_both,
            turn_starts: Vec::new(),
            free_degrees: Vec::new(),
            components: Components::new(n),
            joins: None,
        })
    }

    #[cold]
    pub fn count_free_degrees(&mut self) {
        let mut degrees = vec![0u32; self.n as usize];
        let mut steps = vec![0i32; self.n as usize + 1];
        for v in 0..self.n {
            for run in self.storage.row(v).runs().take_while(|run| run.start < v) {
                degrees[v as usize] += run.end.min(v) - run.start;
                steps[run.start as usize] += 1;
                steps[run.end.min(v) as usize] -= 1;
            }
        }
        let above =
            steps.into_iter().scan(0, |sum, step| Some(std::mem::replace(sum, *sum + step) + step));
        self.free_degrees =
            degrees.into_iter().zip(above).map(|(below, above)| below + above as u32).collect();
    }

    /// Keeps the free degrees up to date, if they are kept.
    #[inline]
    pub fn uncount(&mut self, edges: impl IntoIterator<Item = Edge>) {
        if !self.free_degrees.is_empty() {
            edges
                .into_iter()
                .for_each(|ends| ends.iter().for_each(|&v| self.free_degrees[v as usize] -= 1));
        }
    }

    pub fn lists(&self, side: Side) -> bool {
        side == Side::Avoider || self.lists_both
    }

    /// Notes who owns edges that have left the storage.
    #[inline]
    pub fn give(&mut self, side: Side, edges: impl IntoIterator<Item = Edge>) {
        if side == Side::Enforcer {
            return self.edges[1].extend(self.lists_both.then_some(edges).into_iter().flatten());
        }
        for edge in edges {
            self.edges[0].push(edge);
            if let (Some((label, added)), Some(joins)) =
                (self.components.join(edge[0], edge[1]), &mut self.joins)
            {
                joins.joined(&self.components, label, added);
            }
        }
    }

    pub fn is_free(&self, [u, v]: Edge) -> bool {
        u < v && v < self.n && self.storage.row(v).contains(u)
    }

    /// The free edge with `rank < self.free` others below it.
    pub fn nth_free(&self, rank: u64) -> Edge {
        let (start, rank) = self.storage.tally().find(rank);
        let band = self.storage.band(start);
        let columns = self.storage.row(start);
        let before = |v| if v == start { 0 } else { columns.area(Run::new(start, v)) };
        let v = first_where(Run::new(start + 1, band.end), |v| before(v) > rank) - 1;
        [columns.nth(rank - before(v)).expect("the tally counts the free edges"), v]
    }

    fn index(&mut self) -> (&mut Joins, &dyn Storage, &Components) {
        let Ownership { n, storage, components, edges, joins, .. } = self;
        (
            joins.get_or_insert_with(|| Joins::new(*n, &**storage, components, &edges[0])),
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
    let mut top = rows.end;
    let mut step = 2;
    while top - rows.start > step && fits(top - step) {
        top -= step;
        step *= 2;
    }
    Run::new(
        first_where(Run::new(top.saturating_sub(step).max(rows.start) + 1, top), fits),
        rows.end,
    )
}

/// Takes the pairs that are no elements out of a full storage.
fn carve(edge_board: EdgeBoard, storage: &mut dyn Storage) {
    let Some(graph) = edge_board.graph() else {
        let [u, v] = nth_pair(edge_board.board.size());
        if v < edge_board.n {
            storage.take(Run::single(v), Columns::Runs(&[Run::new(u, v)]), None);
        }
        return;
    };
    for v in (1..edge_board.n).rev() {
        let ends = graph.neighbors(v).iter().copied().take_while(|&u| u < v).chain([v]);
        let gaps =
            ends.scan(0, |start, end| Some(Run::new(std::mem::replace(start, end + 1), end)));
        storage.take(
            Run::single(v),
            Columns::Runs(&Vec::from_iter(gaps.filter(|gap| gap.len() > 0))),
            None,
        );
    }
}
