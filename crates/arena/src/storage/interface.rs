//! What a storage can be asked.

use super::stars::StarBoard;
use super::tally::Tally;
use crate::columns::{Block, Columns, Run};
use crate::components::Components;
use avoider_graphs::graph::{Edge, edge};

/// The free edges of a board. Every storage gives the same answers.
pub trait Storage {
    fn contains(&self, edge: Edge) -> bool;

    /// Takes the edges in turn, and stops at the first that is not free.
    fn take_edges(&mut self, edges: &[Edge]) -> Result<(), Edge>;

    /// The first free edge in the board's order, of which there is one.
    fn lowest_free(&mut self) -> Edge;

    /// The memory in use.
    fn bytes(&self) -> u64;

    /// Keeps only the free edges.
    fn retain_free(&self, edges: &mut Vec<Edge>) {
        edges.retain(|&edge| self.contains(edge));
    }

    /// The number of free edges between two components. Within one, each counts twice.
    fn count_between(&self, components: &Components, x: u32, y: u32) -> u64 {
        count_each(self, components, x, y)
    }

    /// A run that holds the other end of every join at a component.
    fn reach(&self, _: &Components, _: u32) -> Run {
        Run::new(0, u32::MAX)
    }

    /// What it can do besides. [`choose`](crate::plan::choose) gives a game the form that its strategies need.
    fn form(&self) -> Form<&dyn Rows, &StarBoard>;

    /// The same, to take edges.
    fn form_mut(&mut self) -> Form<&mut dyn Rows, &mut StarBoard>;
}

/// A storage keeps its edges by rows or by stars.
pub enum Form<R, S> {
    Rows(R),
    Stars(S),
}

impl<R, S> Form<R, S> {
    pub fn rows(self) -> Option<R> {
        if let Form::Rows(rows) = self { Some(rows) } else { None }
    }

    pub fn stars(self) -> Option<S> {
        if let Form::Stars(stars) = self { Some(stars) } else { None }
    }
}

/// [`Storage::count_between`], by looking at each pair.
pub fn count_each(free: &(impl Storage + ?Sized), components: &Components, x: u32, y: u32) -> u64 {
    let at = |u| components.members(y).filter(move |&v| u != v && free.contains(edge(u, v)));
    components.members(x).flat_map(at).count() as u64
}

/// The free edges by rows: row v has the edges from v to lower vertices, which are its columns.
pub trait Rows {
    /// The rows around `v` that are stored as one, and so have the same free columns.
    fn band(&self, v: u32) -> Run;

    /// The free columns of the band of `v`. Those from `v` up are no edges of row `v`.
    fn row(&self, v: u32) -> Columns<'_>;

    /// The number of free edges in each band, filed under its first row.
    fn tally(&self) -> &Tally;

    /// Takes the free edges among these rows and columns and counts them. `log` gets exactly those.
    fn take(&mut self, rows: Run, columns: Columns, log: Option<&mut Vec<Block>>) -> u64;

    /// The free edge with `rank` others below it.
    fn nth_free(&self, rank: u64) -> Edge {
        let (start, rank) = self.tally().find(rank);
        let columns = self.row(start);
        let before = |v| if v == start { 0 } else { columns.area(Run::new(start, v)) };
        let v = Run::new(start + 1, self.band(start).end).first_where(|v| before(v) > rank) - 1;
        [columns.nth(rank - before(v)).expect("the tally counts the free edges"), v]
    }
}
