//! The state of a game, and the questions that strategies ask about it.

use crate::columns::{ColumnBuffer, Columns, Run};
use crate::components::Components;
use crate::joins::{Cost, Joins};
use crate::multigraph::Multigraph;
use crate::plan::StorageKind;
use crate::storage::{self, Form, Rows, Storage};
use avoider_basics::Result;
use avoider_boards::edge_board::EdgeBoard;
use avoider_graphs::graph::Edge;
use avoider_rules::Side;

const HAS_ROWS: &str = "the star board is given only to strategies that need no rows";

pub struct Ownership {
    pub n: u32,
    pub free: u64,
    pub storage: Box<dyn Storage>,
    /// Each side's edges, in the order taken. Enforcer's are listed only if someone needs them.
    pub edges: [Vec<Edge>; 2],
    lists_both: bool,
    /// Where each of Avoider's turns starts among his edges.
    pub turn_starts: Vec<usize>,
    /// The same for Enforcer's, if they are listed.
    pub enforcer_starts: Vec<usize>,
    /// The number of free edges at each vertex; empty until a strategy first asks.
    pub free_degrees: Vec<u32>,
    pub components: Components,
    /// One for each [`Cost`]. It is built when a strategy first asks, and shared from then on.
    joins: [Option<Joins>; 2],
    pub multigraph: Multigraph,
}

impl Ownership {
    pub fn new(
        edge_board: EdgeBoard,
        storage_kind: StorageKind,
        lists_both: bool,
    ) -> Result<Ownership> {
        let storage = storage::new(edge_board, storage_kind)?;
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
            enforcer_starts: Vec::new(),
            free_degrees: Vec::new(),
            components: Components::new(n),
            joins: [None, None],
            multigraph: Multigraph::default(),
        })
    }

    /// The free edges by rows, for a strategy whose style asks for them.
    #[inline]
    pub fn rows(&self) -> &dyn Rows {
        self.storage.form().rows().expect(HAS_ROWS)
    }

    #[inline]
    pub fn rows_mut(&mut self) -> &mut dyn Rows {
        self.storage.form_mut().rows().expect(HAS_ROWS)
    }

    #[cold]
    pub fn count_free_degrees(&mut self) {
        let mut degrees = vec![0u32; self.n as usize];
        let mut steps = vec![0i32; self.n as usize + 1];
        for v in 0..self.n {
            for run in self.rows().row(v).runs().take_while(|run| run.start < v) {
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

    /// The number of free edges at a vertex.
    pub fn free_degree(&mut self, v: u32) -> u32 {
        if self.free_degrees.is_empty() {
            if let Form::Stars(board) = self.storage.form() {
                return board.degree(v);
            }
            self.count_free_degrees();
        }
        self.free_degrees[v as usize]
    }

    /// Whether anything is kept that must hear of each edge that goes.
    pub fn counts_edges(&self) -> bool {
        !self.free_degrees.is_empty() || self.multigraph.is_kept()
    }

    /// Keeps the counts up to date, where they are kept. It comes before [`give`](Self::give).
    #[inline]
    pub fn uncount(&mut self, edges: impl Iterator<Item = Edge> + Clone) {
        self.multigraph.uncount(&self.components, edges.clone());
        if !self.free_degrees.is_empty() {
            edges.for_each(|ends| ends.iter().for_each(|&v| self.free_degrees[v as usize] -= 1));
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
            self.multigraph.merge(&*self.storage, &self.components, edge);
            if let Some((label, added)) = self.components.join(edge[0], edge[1]) {
                for joins in self.joins.iter_mut().flatten() {
                    joins.joined(&self.components, label, added);
                }
            }
        }
    }

    pub fn is_free(&self, [u, v]: Edge) -> bool {
        u < v && v < self.n && self.storage.contains([u, v])
    }

    /// The free edge with `rank < self.free` others below it.
    pub fn nth_free(&self, rank: u64) -> Edge {
        self.rows().nth_free(rank)
    }

    /// The first free edge, of which there is one.
    pub fn lowest_free(&mut self) -> Edge {
        self.storage.lowest_free()
    }

    fn index(&mut self, cost: Cost) -> (&mut Joins, &dyn Rows, &Components) {
        let Ownership { n, storage, components, edges, joins, .. } = self;
        let rows = storage.form().rows().expect(HAS_ROWS);
        let build = || Joins::new(*n, cost, rows, components, &edges[0]);
        (joins[cost as usize].get_or_insert_with(build), rows, components)
    }

    /// The lowest of the free edges that join two components at the least cost.
    pub fn lowest_join(&mut self, cost: Cost) -> Option<Edge> {
        let (joins, storage, components) = self.index(cost);
        joins.lowest(storage, components)
    }

    /// The highest rows with joins of least sum. The edges from them to `found` are exactly those.
    pub fn highest_joins(&mut self, found: &mut ColumnBuffer) -> Option<Run> {
        let (joins, storage, components) = self.index(Cost::Sum);
        joins.highest(storage, components, found)
    }

    /// Says that the edges just offered by `highest_joins` are gone from row `start` up.
    pub fn joins_taken_from(&mut self, start: u32) {
        self.index(Cost::Sum).0.emptied_from(start);
    }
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
        Run::new(top.saturating_sub(step).max(rows.start) + 1, top).first_where(fits),
        rows.end,
    )
}
