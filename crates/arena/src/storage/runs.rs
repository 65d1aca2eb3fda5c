//! Storage for structured play. Consecutive rows with the same free columns form a band, which
//! keeps those columns once, as a list of runs. A move costs what it takes to describe.
//!
//! ```text
//! rows 7..9   ███··██··     two bands: runs [0..3, 5..8] and [0..2], cut off at the diagonal
//! rows 0..7   ██····
//! ```

use super::interface::{Form, Rows, Storage};
use super::stars::StarBoard;
use super::tally::Tally;
use crate::columns::{Block, Columns, Run};
use crate::marks::Marks;
use avoider_graphs::graph::{Edge, pairs};
use smallvec::{SmallVec, smallvec};

type List = SmallVec<[Run; 2]>;

pub struct Runs {
    starts: Marks,
    /// At the first row of a band: its place in `lists`.
    slots: Vec<u32>,
    lists: Vec<List>,
    tally: Tally,
    scratch: Vec<Run>,
    heap_bytes: u64,
}

fn heap_bytes(list: &List) -> u64 {
    if list.spilled() { 16 + 8 * list.capacity() as u64 } else { 0 }
}

impl Runs {
    pub fn new(n: u32) -> Runs {
        let mut tally = Tally::new(n);
        tally.add(0, pairs(n));
        let slots = vec![0; n as usize];
        let lists = vec![smallvec![Run::new(0, n)]];
        Runs { starts: Marks::new(n), slots, lists, tally, scratch: Vec::new(), heap_bytes: 0 }
    }

    /// Splits the band so that a new one starts at row `at`.
    fn split(&mut self, band: Run, at: u32) {
        let lower = &mut self.lists[self.slots[band.start as usize] as usize];
        let upper = List::from_slice(lower);
        lower.truncate(lower.partition_point(|run| run.start + 1 < at));
        let moved = Columns::Runs(&upper).area(Run::new(at, band.end));
        self.tally.subtract(band.start, moved);
        self.tally.add(at, moved);
        self.starts.insert(at);
        self.slots[at as usize] = self.lists.len() as u32;
        self.heap_bytes += heap_bytes(&upper);
        self.lists.push(upper);
    }

    fn subtract(&mut self, rows: Run, mut cuts: &[Run], mut log: Option<&mut Vec<Block>>) -> u64 {
        let list = &mut self.lists[self.slots[rows.start as usize] as usize];
        let mut taken = 0;
        self.scratch.clear();
        for &(mut run) in list.iter() {
            run.end = run.end.min(rows.end - 1);
            while let [cut, later @ ..] = cuts
                && cut.start < run.end
                && run.start < run.end
            {
                if cut.end > run.start {
                    if cut.start > run.start {
                        self.scratch.push(Run::new(run.start, cut.start));
                    }
                    let columns = Run::new(run.start.max(cut.start), run.end.min(cut.end));
                    taken += Block { columns, rows }.size();
                    log.iter_mut().for_each(|log| log.push(Block { columns, rows }));
                    run.start = columns.end;
                }
                if cut.end <= run.end {
                    cuts = later;
                }
            }
            if run.start < run.end {
                self.scratch.push(run);
            }
        }
        self.heap_bytes -= heap_bytes(list);
        if self.scratch.len() <= list.capacity() && 4 * self.scratch.len() >= list.capacity() {
            list.clear();
            list.extend_from_slice(&self.scratch);
        } else {
            *list = List::from_slice(&self.scratch);
        }
        self.heap_bytes += heap_bytes(list);
        self.tally.subtract(rows.start, taken);
        taken
    }
}

impl Rows for Runs {
    fn band(&self, v: u32) -> Run {
        Run::new(self.starts.up_to(v), self.starts.after(v))
    }

    fn row(&self, v: u32) -> Columns<'_> {
        Columns::Runs(&self.lists[self.slots[self.starts.up_to(v) as usize] as usize])
    }

    fn tally(&self) -> &Tally {
        &self.tally
    }

    fn take(&mut self, mut rows: Run, columns: Columns, mut log: Option<&mut Vec<Block>>) -> u64 {
        let Columns::Runs(cuts) = columns else {
            return self.take(rows, Columns::Runs(&columns.runs().collect::<Vec<_>>()), log);
        };
        let mut taken = 0;
        while rows.start < rows.end {
            let band = self.band(rows.start);
            let part = Run::new(rows.start, band.end.min(rows.end));
            if self.tally.get(band.start) > 0 {
                if part.end < band.end {
                    self.split(band, part.end);
                }
                if part.start > band.start {
                    self.split(Run::new(band.start, part.end), part.start);
                }
                taken += self.subtract(part, cuts, log.as_deref_mut());
            }
            rows.start = part.end;
        }
        taken
    }
}

impl Storage for Runs {
    fn contains(&self, [u, v]: Edge) -> bool {
        self.row(v).contains(u)
    }

    fn lowest_free(&mut self) -> Edge {
        self.nth_free(0)
    }

    fn form(&self) -> Form<&dyn Rows, &StarBoard> {
        Form::Rows(self)
    }

    fn form_mut(&mut self) -> Form<&mut dyn Rows, &mut StarBoard> {
        Form::Rows(self)
    }

    fn take_edges(&mut self, edges: &[Edge]) -> Result<(), Edge> {
        for &[u, v] in edges {
            if self.take(Run::single(v), Columns::Runs(&[Run::single(u)]), None) == 0 {
                return Err([u, v]);
            }
        }
        Ok(())
    }

    fn bytes(&self) -> u64 {
        13 * self.slots.len() as u64
            + (self.lists.len() * size_of::<List>()) as u64
            + self.heap_bytes
    }
}
