//! Rows in about 50 bytes each, where a [`Row`] takes 600. A sweep may have millions.
//!
//! A row is a run of numbers, seven bits to a byte. Texts and words repeat from row to row, so each is kept once
//! and a row has its number.

use super::job::Job;
use super::row::{Basis, Row};
use crate::{Game, Rules, Side, Winner};
use indexmap::IndexSet;
use std::sync::Arc;

type Words = (Job, Option<Game>, Rules, Side, Basis, Option<Winner>);

/// Where a row starts in its [`Store`].
pub type Place = u32;

#[derive(Clone, Default)]
pub struct Store {
    bytes: Vec<u8>,
    words: IndexSet<Words>,
    texts: IndexSet<String>,
    /// The size, the fingerprint and the format of each grid.
    grids: IndexSet<(u64, String, String)>,
}

impl Store {
    pub fn put(&mut self, row: &Row) -> Place {
        let place = Place::try_from(self.bytes.len()).expect("the largest sweep takes far less");
        let words = self
            .words
            .insert_full((row.job, row.game, row.rules, row.first, row.evidence, row.winner))
            .0;
        let grid = self.grids.insert_full((row.rows, row.grid.clone(), row.format.clone())).0;
        for number in
            [row.row, words as u64, grid as u64, row.n.into(), row.p, row.q, row.remainder]
        {
            self.put_number(number.into());
        }
        for text in [
            row.board.as_ref(),
            row.family.as_ref(),
            row.avoider.as_ref(),
            row.enforcer.as_ref(),
            Some(&row.bias),
            Some(&row.note),
        ] {
            let number = text.map(|text| self.texts.insert_full(text.clone()).0 as u64);
            self.put_optional(number);
        }
        let counts = [
            row.round_limit,
            row.seed,
            row.length,
            row.completed_in,
            row.rounds,
            row.avoider_edges,
            row.enforcer_edges,
            row.cycle_rank,
            row.largest_component,
            row.isolated,
            row.positions,
            row.sets_needed,
            row.score,
            row.most_inside,
        ];
        for number in counts
            .into_iter()
            .chain([row.bound, Some(row.seconds)].map(|real| real.map(f64::to_bits)))
        {
            self.put_optional(number);
        }
        self.put_number(row.measures.len() as u128);
        for (name, value) in &row.measures {
            let name = self.texts.insert_full(name.clone()).0;
            self.put_optional(Some(name as u64));
            self.put_optional(Some(value.to_bits()));
        }
        place
    }

    fn put_optional(&mut self, number: Option<u64>) {
        self.put_number(number.map_or(0, |number| u128::from(number) + 1));
    }

    fn put_number(&mut self, mut number: u128) {
        while number >= 0x80 {
            self.bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.bytes.push(number as u8);
    }

    pub fn get(&self, place: Place) -> Row {
        let runs = self.bytes[place as usize..].split_inclusive(|&byte| byte < 0x80);
        let mut numbers =
            runs.map(|run| run.iter().rfold(0, |high, byte| high << 7 | u128::from(byte & 0x7f)));
        let mut next = || numbers.next().expect("the row was put whole");
        let [row, words, grid, n, p, q, remainder] = std::array::from_fn(|_| next() as u64);
        let mut optional = || next().checked_sub(1).map(|number| number as u64);
        let [board, family, avoider, enforcer, bias, note] =
            std::array::from_fn(|_| optional().map(|at| self.texts[at as usize].clone()));
        let [
            round_limit,
            seed,
            length,
            completed_in,
            rounds,
            avoider_edges,
            enforcer_edges,
            cycle_rank,
            largest_component,
            isolated,
            positions,
            sets_needed,
            score,
            most_inside,
        ] = std::array::from_fn(|_| optional());
        let [bound, seconds] = std::array::from_fn(|_| optional().map(f64::from_bits));
        let measures = (0..optional().map_or(0, |less| less + 1))
            .filter_map(|_| {
                Some((self.texts[optional()? as usize].clone(), f64::from_bits(optional()?)))
            })
            .collect();
        let (job, game, rules, first, evidence, winner) = self.words[words as usize];
        let (rows, grid, format) = self.grids[grid as usize].clone();
        let (n, bias, note, seconds) = (
            n as u32,
            bias.unwrap_or_default(),
            note.unwrap_or_default(),
            seconds.unwrap_or_default(),
        );
        Row {
            row,
            job,
            board,
            family,
            game,
            rules,
            first,
            round_limit,
            avoider,
            enforcer,
            n,
            bias,
            p,
            q,
            seed,
            remainder,
            evidence,
            winner,
            length,
            completed_in,
            rounds,
            avoider_edges,
            enforcer_edges,
            cycle_rank,
            largest_component,
            isolated,
            bound,
            positions,
            seconds,
            note,
            sets_needed,
            score,
            most_inside,
            measures,
            rows,
            grid,
            format,
        }
    }
}

/// A list of rows. Its clones and its parts share their bytes.
#[derive(Clone, Default)]
pub struct Packed {
    pub store: Arc<Store>,
    pub places: Vec<Place>,
}

impl Packed {
    pub fn of<'a>(rows: impl IntoIterator<Item = &'a Row>) -> Packed {
        let mut store = Store::default();
        let places = rows.into_iter().map(|row| store.put(row)).collect();
        Packed { store: store.into(), places }
    }

    pub fn len(&self) -> usize {
        self.places.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = Row> + Clone {
        self.places.iter().map(|&place| self.store.get(place))
    }

    pub fn first(&self) -> Option<Row> {
        self.iter().next()
    }

    /// Those that pass a test.
    pub fn such_that(&self, test: impl Fn(&Row) -> bool) -> Packed {
        let places = self.places.iter().copied().filter(|&place| test(&self.store.get(place)));
        Packed { store: Arc::clone(&self.store), places: places.collect() }
    }

    /// The runs of rows that have the same key.
    pub fn runs_by<K: PartialEq>(
        &self,
        key: fn(&Row) -> K,
    ) -> impl Iterator<Item = impl Iterator<Item = Row> + Clone> + Clone {
        let mut rest = &self.places[..];
        std::iter::from_fn(move || {
            let key_at = |&place: &Place| key(&self.store.get(place));
            let first = key_at(rest.first()?);
            let length = 1 + rest[1..].iter().take_while(|place| key_at(place) == first).count();
            Some(rest.split_off(..length)?.iter().map(|&place| self.store.get(place)))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Sweep;

    #[test]
    fn a_row_comes_back_whole_from_under_a_hundred_bytes() {
        let sweep = Sweep::new(Job::Play, "K30,C9").unwrap().family("cycle").unwrap();
        let mut rows = sweep.seeds("0..99,18446744073709551615").unwrap().run().unwrap().rows;
        rows[0] = Row {
            bound: Some(-0.5),
            positions: Some(u64::MAX),
            note: "é".into(),
            measures: [("cut".into(), 0.0), ("share".into(), -0.25)].into(),
            ..rows[0].clone()
        };
        let packed = Packed::of(&rows);
        assert!(packed.iter().eq(rows.iter().cloned()));
        assert!(packed.store.bytes.len() < 64 * rows.len());
    }
}
