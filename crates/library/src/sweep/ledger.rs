//! The rows of a sweep that is under way, and those that it still lacks.

use super::file::Journal;
use super::grid::Grid;
use super::row::Row;
use super::rows::Rows;
use super::table::SweepTable;
use crate::Result;

pub fn in_shard(row: u64, [i, n]: [u64; 2]) -> bool {
    row % n == i % n
}

/// The rows of a sweep that is under way.
#[doc(hidden)]
pub struct Ledger {
    pub(super) grid: Grid,
    pub(super) shard: [u64; 2],
    #[doc(hidden)]
    pub rows: Rows,
    pub(super) resumed: u64,
    pub(super) journal: Option<Journal>,
}

impl Ledger {
    fn missing(&self) -> impl Iterator<Item = u64> {
        (0..self.grid.games()).filter(|row| in_shard(*row, self.shard) && !self.rows.has(*row))
    }

    /// The games still to run. The largest come first, so that the threads end together.
    pub fn pending(&self) -> Vec<u64> {
        let mut games = Vec::from_iter(self.missing());
        games.sort_unstable_by_key(|&row| (std::cmp::Reverse(self.grid.n(row)), row));
        games
    }

    pub fn add(&mut self, rows: Vec<Row>) -> Result<()> {
        self.journal.iter_mut().try_for_each(|journal| journal.append(&rows))?;
        rows.iter().try_for_each(|row| self.rows.add(row))
    }

    /// Adds an `unknown` row for a game that could not be run to its end.
    pub fn give_up(&mut self, game: u64, cause: &str) -> Result<()> {
        let row = self.grid.blank(game)?;
        self.add(vec![Row { note: cause.into(), ..row }])
    }

    pub fn close(self) -> Result<SweepTable> {
        let missing = self.missing().count() as u64;
        self.journal.into_iter().try_for_each(|journal| journal.close(&self.rows))?;
        Ok(SweepTable {
            notes: self.grid.notes,
            ..SweepTable::new(self.rows.packed(), self.resumed, missing)
        })
    }
}
