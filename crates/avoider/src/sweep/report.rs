//! The rows of a sweep that has ended.

use super::file::{Journal, Rows};
use super::filter::Condition;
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
    /// The conditions that `rows` were picked by.
    pub(crate) conditions: Vec<String>,
    /// The rows that fail them. They tell a row that was not picked from one that is missing.
    pub(crate) left_out: Vec<Row>,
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
        let there = rows.len() as u64;
        let missing = rows[0].rows - there;
        Ok(SweepReport::of(rows, there, missing))
    }

    /// A report on rows that were read or computed elsewhere.
    #[doc(hidden)]
    pub fn of(rows: Vec<Row>, resumed: u64, missing: u64) -> SweepReport {
        let (notes, conditions, left_out) = Default::default();
        SweepReport { rows, resumed, missing, notes, conditions, left_out }
    }

    /// The report on the rows that meet a condition, such as `"avoider=forest"`,
    /// `"enforcer!=random,sweep"` or `"n>=1000"`.
    ///
    /// `avoider`, `enforcer`, `family`, `rules`, `first`, `board` and `bias` take `=` and `!=` with
    /// a list. `n`, `p`, `b`, `b/n` and `seed` also take `<`, `<=`, `>` and `>=`. A value that no row
    /// has is refused, and so is a condition that leaves no row.
    pub fn only(&self, condition: &str) -> Result<SweepReport> {
        let condition: Condition = condition.parse()?;
        ensure!(!self.rows.is_empty(), Input, "there are no rows to pick from");
        let meets = condition.test(self.rows.iter().chain(&self.left_out))?;
        let mut picked = self.clone();
        picked.conditions.push(condition.to_string());
        picked.left_out.extend(picked.rows.extract_if(.., |row| !meets(row)));
        ensure!(!picked.rows.is_empty(), Input, "no row has {}", picked.conditions.join(" and "));
        Ok(picked)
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
