//! The rows of a sweep that has ended, packed. Summaries, plots and tournaments are made from this.

use super::file::{self, Journal};
use super::filter::Condition;
use super::packed::Packed;
use super::row::{Row, Version};
use super::rows::Rows;
use super::summary::Summary;
use crate::Result;
use avoider_basics::ensure;
use std::path::Path;

/// A [`SweepReport`](super::SweepReport) for a caller who need not hold each row.
#[doc(hidden)]
#[derive(Clone)]
pub struct SweepTable {
    #[doc(hidden)]
    pub rows: Packed,
    /// Those and the rows that fail the conditions. They tell a row that was not picked from one that is missing.
    pub(crate) all: Packed,
    pub resumed: u64,
    pub missing: u64,
    #[doc(hidden)]
    pub notes: Vec<String>,
    /// The conditions that `rows` were picked by.
    pub(crate) conditions: Vec<String>,
}

impl SweepTable {
    pub(super) fn new(rows: Packed, resumed: u64, missing: u64) -> SweepTable {
        SweepTable {
            all: rows.clone(),
            rows,
            resumed,
            missing,
            notes: Vec::new(),
            conditions: Vec::new(),
        }
    }

    /// A table of rows that were read or computed elsewhere.
    pub fn of(rows: &[Row], resumed: u64, missing: u64) -> SweepTable {
        SweepTable::new(Packed::of(rows), resumed, missing)
    }

    pub fn merge(paths: &[impl AsRef<Path>], out: Option<&Path>) -> Result<SweepTable> {
        let mut rows = Rows::default();
        paths.iter().try_for_each(|path| file::load(path.as_ref(), &mut |row| rows.add(&row)))?;
        let first = rows.iter().next();
        let Some(first) = first else {
            avoider_basics::bail!(Input, "there are no rows in these files")
        };
        if let Some(path) = out {
            Journal::open(path, &mut |row| rows.add(&row))?.close(&rows)?;
        }
        let there = rows.count();
        Ok(SweepTable::new(rows.packed(), there, first.rows - there))
    }

    pub fn count(&self) -> usize {
        self.rows.len()
    }

    pub fn rows(&self) -> impl Iterator<Item = Row> {
        self.rows.iter()
    }

    pub fn only(&self, condition: &str) -> Result<SweepTable> {
        let condition: Condition = condition.parse()?;
        ensure!(self.count() > 0, Input, "there are no rows to pick from");
        let rows = self.rows.such_that(condition.test(self.all.iter())?);
        let conditions = [&self.conditions[..], &[condition.to_string()]].concat();
        ensure!(rows.len() > 0, Input, "no row has {}", conditions.join(" and "));
        Ok(SweepTable {
            rows,
            conditions,
            all: self.all.clone(),
            notes: self.notes.clone(),
            ..*self
        })
    }

    /// The columns of its file.
    pub fn columns(&self) -> Vec<&'static str> {
        Version::CURRENT.columns.split(',').collect()
    }

    /// The figures for each group of games that differ only in their seeds.
    pub fn summary(&self) -> impl Iterator<Item = Summary> + Clone {
        self.rows.runs_by(Row::settings).map(Summary::of)
    }
}
