//! The rows of a sweep that has ended.

use super::file::{Journal, Rows};
use super::row::{Row, Version};
use super::summary::Summary;
use crate::Result;
use avoider_core::ensure;
use std::path::Path;

/// The rows of a sweep.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SweepReport {
    /// The rows that there are, in the grid's order.
    pub rows: Vec<Row>,
    /// How many of them were in the file already.
    pub resumed: u64,
    /// How many rows were asked for and are not there, because the run was stopped or a shard is missing.
    pub missing: u64,
    /// How the boards' files were read, and what was doubtful in them.
    pub notes: Vec<String>,
}

impl SweepReport {
    /// Joins the files of one grid, such as its shards. With `out`, their rows are added to that file.
    pub fn merge(paths: &[impl AsRef<Path>], out: Option<&Path>) -> Result<SweepReport> {
        let mut rows = Rows::default();
        paths.iter().try_for_each(|path| rows.load(path.as_ref()))?;
        ensure!(!rows.0.is_empty(), Input, "there are no rows in these files");
        if let Some(path) = out {
            let version = rows.0.values().next().map_or(Version::FIRST, Version::of);
            Journal::open(path, version, &mut rows, |_| Ok(()))?.close(&rows)?;
        }
        let rows = Vec::from_iter(rows.0.into_values());
        Ok(SweepReport {
            resumed: rows.len() as u64,
            missing: rows[0].rows - rows.len() as u64,
            rows,
            notes: Vec::new(),
        })
    }

    /// A report on rows that were read or computed elsewhere.
    #[doc(hidden)]
    pub fn of(rows: Vec<Row>, resumed: u64, missing: u64) -> SweepReport {
        SweepReport { rows, resumed, missing, notes: Vec::new() }
    }

    /// The columns of its file.
    #[doc(hidden)]
    pub fn columns(&self) -> Vec<&'static str> {
        self.rows.first().map_or(Version::FIRST, Version::of).columns.split(',').collect()
    }

    /// The figures for each group of games that differ only in their seeds.
    pub fn summary(&self) -> Vec<Summary> {
        self.rows.chunk_by(|a, b| a.settings() == b.settings()).map(Summary::of).collect()
    }
}
