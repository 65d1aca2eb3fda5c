//! The rows of a sweep that has ended.

use super::packed::Packed;
use super::plot::{Across, Measure};
use super::row::Row;
use super::summary::Summary;
use super::table::SweepTable;
use super::tournament::Tournament;
use crate::{Figure, Result};
use std::collections::HashSet;
use std::path::Path;

/// The rows of a sweep. Each takes about 600 bytes here.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SweepReport {
    /// The rows that there are, in the grid's order.
    pub rows: Vec<Row>,
    /// How many of them were in the file already.
    pub resumed: u64,
    /// How many rows were asked for and are not there, because the run was stopped or a shard is missing.
    pub missing: u64,
    /// How the boards' files were read.
    pub notes: Vec<String>,
    /// The conditions that `rows` were picked by, and the rows that fail them.
    conditions: Vec<String>,
    left_out: Vec<Row>,
}

impl From<SweepTable> for SweepReport {
    fn from(table: SweepTable) -> SweepReport {
        let rows = Vec::from_iter(table.rows());
        let picked: HashSet<u64> = rows.iter().map(|row| row.row).collect();
        let left_out = table.all.iter().filter(|row| !picked.contains(&row.row)).collect();
        let SweepTable { resumed, missing, notes, conditions, .. } = table;
        SweepReport { rows, resumed, missing, notes, conditions, left_out }
    }
}

impl SweepReport {
    fn table(&self) -> SweepTable {
        let mut all = Vec::from_iter(self.rows.iter().chain(&self.left_out));
        all.sort_by_key(|row| row.row);
        let (notes, conditions) = (self.notes.clone(), self.conditions.clone());
        SweepTable {
            all: Packed::of(all),
            notes,
            conditions,
            ..SweepTable::of(&self.rows, self.resumed, self.missing)
        }
    }

    /// Joins the files of one grid, such as its shards. With `out`, their rows are added to that file.
    pub fn merge(paths: &[impl AsRef<Path>], out: Option<&Path>) -> Result<SweepReport> {
        SweepTable::merge(paths, out).map(SweepReport::from)
    }

    /// The report on the rows that meet a condition, such as `"avoider=forest"`,
    /// `"enforcer!=random,sweep"` or `"n>=1000"`.
    ///
    /// `avoider`, `enforcer`, `family`, `rules`, `first`, `board` and `bias` take `=` and `!=` with
    /// a list. `n`, `p`, `b`, `b/n` and `seed` also take `<`, `<=`, `>` and `>=`. A value that no row
    /// has is refused, and so is a condition that leaves no row.
    pub fn only(&self, condition: &str) -> Result<SweepReport> {
        self.table().only(condition).map(SweepReport::from)
    }

    /// The figures for each group of games that differ only in their seeds.
    pub fn summary(&self) -> Vec<Summary> {
        self.table().summary().collect()
    }

    /// The sweep as a figure. By default the bias runs across if it varies, and otherwise n. The
    /// usual measure is `wins` for `play`, `winner` for `solve`, and `isolated/n` for `isolate`.
    pub fn plot(&self, across: Option<Across>, measure: Option<Measure>) -> Result<Figure> {
        self.table().plot(across, measure)
    }

    /// The same for a measure of the strategies' own, which [`Turn::measure`](crate::Turn::measure) has noted.
    pub fn plot_own(&self, across: Option<Across>, name: &str) -> Result<Figure> {
        self.table().plot_named(across, Some(name))
    }

    /// The tournament table of a sweep of Avoider-Enforcer games between strategies.
    pub fn tournament(&self) -> Result<Tournament> {
        self.table().tournament()
    }
}

impl std::fmt::Display for SweepReport {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.table().fmt(f)
    }
}
