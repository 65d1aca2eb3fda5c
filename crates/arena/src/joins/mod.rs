//! The free edges that join two of Avoider's components, by their [`Cost`].
//!
//! Sizes only grow and free edges only vanish, so the least cost in a row never falls. A row that has
//! been read is therefore put to *sleep*: it is filed under the least cost that it showed, and is read
//! again only when the least cost on the whole board has risen to that.
//!
//! A giant component would wake most rows each time it grew. But once it is far larger than any other,
//! all its joins come after the rest, in an order that does not depend on its size. So costs are taken
//! over *weights*: a weight is the size, except that such a giant keeps its old one.

mod cost;
mod masks;
mod spans;
mod survey;

pub use cost::Cost;

use crate::columns::{ColumnBuffer, Columns, Run, append};
use crate::components::Components;
use crate::storage::Rows;
use avoider_basics::pages::prefetch;
use avoider_graphs::graph::{Edge, NONE};
use masks::Masks;
use spans::Spans;
use std::collections::{BTreeMap, VecDeque};
use survey::Survey;

/// The vertices of each weight, in the form that suits the storage.
enum Classes {
    Spans(Spans),
    Masks(Masks),
}

pub struct Joins {
    classes: Classes,
    cost: Cost,
    /// No join costs less.
    least: u128,
    /// The rows that may have a join of that cost, in order.
    awake: VecDeque<Run>,
    asleep: BTreeMap<u128, Vec<Run>>,
    /// The rows last offered by `highest`, and the cost that they sleep until once emptied.
    offered: (Run, Option<u128>),
    /// A vertex of the largest component, and a bound on the size of every other.
    giant: u32,
    runner_up: u32,
    scratch: ColumnBuffer,
}

impl Joins {
    /// The index for a board on `n ≥ 2` vertices. It may be made at any point of a game.
    pub fn new(
        n: u32,
        cost: Cost,
        storage: &dyn Rows,
        components: &Components,
        edges: &[Edge],
    ) -> Joins {
        let classes = match storage.row(0) {
            Columns::Runs(_) => Classes::Spans(Spans::new(n)),
            Columns::Bits(_) => Classes::Masks(Masks::new(n)),
        };
        let awake = VecDeque::from([Run::new(0, n)]);
        let offered = (Run::new(0, 0), None);
        let scratch = ColumnBuffer::default();
        let mut joins = Joins {
            classes,
            cost,
            least: cost.of(1, 1),
            awake,
            asleep: BTreeMap::new(),
            offered,
            giant: 0,
            runner_up: 1,
            scratch,
        };
        for &[u, _] in edges {
            if joins.weight(u) == 1 {
                joins.weigh_truly(components, u);
                joins.rank(components, u);
            }
        }
        joins
    }

    #[inline]
    fn weight(&self, v: u32) -> u32 {
        match &self.classes {
            Classes::Spans(spans) => spans.weight(v),
            Classes::Masks(masks) => masks.weight(v),
        }
    }

    fn weigh(&mut self, components: &Components, vertices: impl Iterator<Item = u32>, weight: u32) {
        match &mut self.classes {
            Classes::Spans(spans) => vertices.for_each(|v| spans.raise(components, v, weight)),
            Classes::Masks(masks) => masks.raise(vertices, weight),
        }
    }

    fn weigh_truly(&mut self, components: &Components, v: u32) {
        if self.weight(components.label(v)) != components.size(v) {
            self.weigh(components, components.members(v), components.size(v));
        }
    }

    /// Notes the size of the component of `v`, and wakes a giant that has lost its lead.
    fn rank(&mut self, components: &Components, v: u32) {
        let giant = components.label(self.giant);
        if giant == components.label(v) {
            return;
        }
        self.runner_up = self.runner_up.max(components.size(v).min(components.size(giant)));
        if !self.cost.sets_apart(self.weight(giant), self.runner_up) {
            self.weigh_truly(components, giant);
        }
        if components.size(v) > components.size(giant) {
            self.giant = v;
        }
    }

    /// Takes in that `added` vertices have just joined the component named `label`.
    pub fn joined(&mut self, components: &Components, label: u32, added: u32) {
        let weight = self.weight(label);
        if components.label(self.giant) == label && self.cost.sets_apart(weight, self.runner_up) {
            self.weigh(components, components.members(label).take(added as usize), weight);
        } else {
            self.weigh_truly(components, label);
            self.rank(components, label);
        }
    }

    /// The lowest join of least cost.
    pub fn lowest(&mut self, storage: &dyn Rows, components: &Components) -> Option<Edge> {
        loop {
            self.wake()?;
            let first = self.awake[0];
            let rows = Run::new(first.start, self.alike(storage, first.start).end.min(first.end));
            let mut found = std::mem::take(&mut self.scratch);
            let next = self.survey(storage, components, rows, true, &mut found);
            let column = found.columns().first_from(0);
            self.scratch = found;
            if let Some(u) = column {
                return Some([u, rows.start.max(u + 1)]);
            }
            self.sleep(rows, next);
            self.awake[0].start = rows.end;
            self.awake.pop_front_if(|run| run.len() == 0);
        }
    }

    /// The highest rows with joins of least cost. Their joins of that cost go to the columns `found`.
    pub fn highest(
        &mut self,
        storage: &dyn Rows,
        components: &Components,
        found: &mut ColumnBuffer,
    ) -> Option<Run> {
        loop {
            self.wake()?;
            let last = *self.awake.back()?;
            let rows = Run::new(self.alike(storage, last.end - 1).start.max(last.start), last.end);
            // Reading a long row waits mostly for memory, so the one after the next is sent for now.
            if let Columns::Runs(below) = storage.row(rows.start.saturating_sub(2)) {
                below.iter().step_by(8).for_each(prefetch);
            }
            self.offered = (rows, self.survey(storage, components, rows, false, found));
            if found.columns().first_from(0).is_some() {
                return Some(rows);
            }
            self.emptied_from(rows.start);
        }
    }

    /// Takes in that the rows just offered, from `start` up, have lost the joins offered. Without
    /// this call they would only be read once more.
    pub fn emptied_from(&mut self, start: u32) {
        let (rows, next) = self.offered;
        if start < rows.end {
            self.sleep(Run::new(start, rows.end), next);
            self.awake.back_mut().into_iter().for_each(|last| last.end = start);
            self.awake.pop_back_if(|run| run.len() == 0);
        }
    }

    /// Moves on to the next cost that has rows, if none are awake.
    #[inline]
    fn wake(&mut self) -> Option<()> {
        if self.awake.is_empty() {
            let (least, mut rows) = self.asleep.pop_first()?;
            rows.sort();
            let mut merged = Vec::new();
            rows.into_iter().for_each(|run| append(&mut merged, run));
            self.awake = merged.into();
            self.least = least;
        }
        Some(())
    }

    /// Rows with no join left sleep for good.
    #[inline]
    fn sleep(&mut self, rows: Run, until: Option<u128>) {
        let Some(until) = until else { return };
        let bucket = self.asleep.entry(until).or_default();
        match bucket.last_mut() {
            Some(last) if last.start == rows.end => last.start = rows.start,
            _ => append(bucket, rows),
        }
    }

    /// The rows around `v` that one survey covers.
    #[inline]
    fn alike(&self, storage: &dyn Rows, v: u32) -> Run {
        match &self.classes {
            Classes::Spans(spans) if spans.weight(v) == 1 => {
                let band = storage.band(v);
                let span = spans.around(v);
                Run::new(band.start.max(span.start), band.end.min(span.end))
            }
            _ => Run::single(v),
        }
    }

    /// Finds the rows' joins of the current cost, and returns a lower bound on the cost of any other.
    #[inline]
    fn survey(
        &mut self,
        storage: &dyn Rows,
        components: &Components,
        rows: Run,
        first_only: bool,
        found: &mut ColumnBuffer,
    ) -> Option<u128> {
        let v = rows.end - 1;
        let own = self.weight(rows.start);
        let wanted = self.cost.partner(own, self.least);
        let survey = Survey { components, v, own, wanted, first_only };
        let next = match (&mut self.classes, storage.row(v)) {
            (Classes::Spans(spans), Columns::Runs(free)) => {
                spans.survey(&survey, free, found.fill_runs())
            }
            (Classes::Masks(masks), Columns::Bits(free)) => {
                masks.survey(&survey, free, storage.tally().get(v), found.fill_bits())
            }
            _ => unreachable!("a storage keeps all its rows in one form"),
        };
        (next != NONE).then(|| self.cost.of(own, next))
    }
}
