//! The rows of one grid, each once.

use super::lists;
use super::packed::{Packed, Place, Store};
use super::row::{Basis, Row};
use crate::Result;
use avoider_basics::ensure;

/// The place of a row that is not there.
const ABSENT: Place = Place::MAX;

#[derive(Default)]
pub struct Rows {
    store: Store,
    /// By the rows' numbers.
    places: Vec<Place>,
    /// The fingerprint and the size of the grid, once there is a row.
    grid: Option<(String, u64)>,
}

impl Rows {
    /// Of two runs of one game, the one with a result is kept.
    pub fn add(&mut self, row: &Row) -> Result<()> {
        let (name, size) = self.grid.get_or_insert_with(|| (row.grid.clone(), row.rows));
        ensure!(
            (&*name, *size) == (&row.grid, row.rows),
            Input,
            "this row is from another grid than those before it"
        );
        ensure!(row.row < row.rows, Input, "there is no row {} in a grid of {}", row.row, row.rows);
        lists::check_count(usize::try_from(row.rows).unwrap_or(usize::MAX))?;
        self.places.resize(row.rows as usize, ABSENT);
        match self.get(row.row).filter(|old| old.evidence != Basis::Unknown) {
            Some(old) => ensure!(
                row.evidence == Basis::Unknown || old.agrees_with(row),
                Check,
                "row {} was found before, with another result",
                row.row
            ),
            None => self.places[row.row as usize] = self.store.put(row),
        }
        Ok(())
    }

    pub fn has(&self, number: u64) -> bool {
        self.places.get(number as usize).is_some_and(|&place| place != ABSENT)
    }

    pub fn get(&self, number: u64) -> Option<Row> {
        self.has(number).then(|| self.store.get(self.places[number as usize]))
    }

    pub fn count(&self) -> u64 {
        self.places.iter().filter(|&&place| place != ABSENT).count() as u64
    }

    /// In the order of their numbers.
    pub fn iter(&self) -> impl Iterator<Item = Row> {
        (0..self.places.len() as u64).filter_map(|number| self.get(number))
    }

    pub fn retain(&mut self, keep: impl Fn(&Row) -> bool) {
        for place in self.places.iter_mut().filter(|place| **place != ABSENT) {
            if !keep(&self.store.get(*place)) {
                *place = ABSENT;
            }
        }
    }

    pub fn packed(mut self) -> Packed {
        self.places.retain(|&place| place != ABSENT);
        Packed { store: self.store.into(), places: self.places }
    }
}
