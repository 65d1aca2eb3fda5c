//! What either storage can be asked.

use super::tally::Tally;
use crate::columns::{Block, Columns, Run};
use avoider_core::graph::Edge;

pub trait Storage {
    /// The rows around `v` that are stored as one, and so have the same free columns.
    fn band(&self, v: u32) -> Run;

    /// The free columns of the band of `v`. Those from `v` up are no edges of row `v`.
    fn row(&self, v: u32) -> Columns<'_>;

    /// The number of free edges in each band, filed under its first row.
    fn tally(&self) -> &Tally;

    /// Takes the free edges among these rows and columns and counts them. `log` gets exactly those.
    fn take(&mut self, rows: Run, columns: Columns, log: Option<&mut Vec<Block>>) -> u64;

    /// The memory in use.
    fn bytes(&self) -> u64;

    /// Takes the edges in turn, and stops at the first that is not free.
    fn take_edges(&mut self, edges: &[Edge]) -> Result<(), Edge> {
        for &[u, v] in edges {
            if self.take(Run::single(v), Columns::Runs(&[Run::single(u)]), None) == 0 {
                return Err([u, v]);
            }
        }
        Ok(())
    }

    /// Keeps only the free edges.
    fn retain_free(&self, edges: &mut Vec<Edge>) {
        edges.retain(|&[u, v]| self.row(v).contains(u));
    }
}
