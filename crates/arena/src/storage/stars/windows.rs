//! Each vertex's window, and counts of the vertices that see a given one.
//!
//! A window is a run of vertices that only ever narrows, and u *sees* v if v is in u's window.

use super::multiset::Multiset;
use crate::columns::Run;
use multiversion::multiversion;
use std::cell::Cell;

/// So many vertices are read one by one, which takes as long as a step in the tree above them.
const BLOCK: u32 = 1024;
/// A degree that is at most so many narrowings old is brought up to date, not counted again.
const REMEMBERED: usize = 1024;

/// The windows of a range of blocks, leaving out those that are closed.
#[derive(Clone, Default)]
struct Summary {
    open: u32,
    /// Their starts, unless 0.
    starts: Multiset,
    /// Their ends, unless n.
    ends: Multiset,
}

impl Summary {
    fn seeing(&self, v: u32) -> u32 {
        let start_later = self.starts.count() - self.starts.count_below(v + 1);
        self.open - start_later - self.ends.count_below(v + 1)
    }
}

pub struct Windows {
    windows: Vec<Run>,
    /// A Fenwick tree: entry i sums the blocks from i − (lowest bit of i) up to i − 1.
    summaries: Vec<Summary>,
    narrowings: u64,
    /// For the latest narrowings: whose window it was, and the part that it lost.
    narrowed: Vec<u32>,
    lost: Vec<Run>,
    /// Each vertex's degree after so many narrowings, if its own window has not changed since.
    degrees: Vec<Cell<Option<(u32, u64)>>>,
}

#[multiversion(targets("x86_64+avx2"))]
fn count_seeing(windows: &[Run], v: u32) -> u32 {
    windows.iter().map(|window| u32::from(window.contains(v))).sum()
}

/// How many of these narrowings took an edge from `v`, which has this window.
#[multiversion(targets("x86_64+avx2"))]
fn count_parted(narrowed: &[u32], lost: &[Run], v: u32, window: Run) -> u32 {
    narrowed
        .iter()
        .zip(lost)
        .map(|(&u, part)| u32::from(part.contains(v) & window.contains(u)))
        .sum()
}

impl Windows {
    /// Every vertex sees all.
    pub fn new(n: u32) -> Windows {
        let summary = |at: u32| Summary {
            open: n.min(at * BLOCK) - (at & at.wrapping_sub(1)) * BLOCK,
            ..Summary::default()
        };
        Windows {
            windows: vec![Run::new(0, n); n as usize],
            summaries: (0..=n.div_ceil(BLOCK)).map(summary).collect(),
            narrowings: 0,
            narrowed: Vec::new(),
            lost: Vec::new(),
            degrees: vec![Cell::new(Some((n.saturating_sub(1), 0))); n as usize],
        }
    }

    #[inline]
    pub fn of(&self, v: u32) -> Run {
        self.windows[v as usize]
    }

    #[inline]
    pub fn see_each_other(&self, u: u32, v: u32) -> bool {
        self.of(u).contains(v) && self.of(v).contains(u)
    }

    /// How many of the vertices below `end` see `v`.
    pub fn seeing_below(&self, end: u32, v: u32) -> u32 {
        let mut at = end / BLOCK;
        let mut count = count_seeing(&self.windows[(at * BLOCK) as usize..end as usize], v);
        while at > 0 {
            count += self.summaries[at as usize].seeing(v);
            at &= at - 1;
        }
        count
    }

    /// Of the vertices that see `v`, the one with `rank` others below it.
    pub fn nth_seeing(&self, v: u32, mut rank: u32) -> Option<u32> {
        let mut at = 0;
        for step in (0..=self.summaries.len().ilog2()).rev().map(|bit| 1 << bit) {
            let seeing = self.summaries.get(at + step).map(|summary| summary.seeing(v));
            if let Some(seeing) = seeing.filter(|&seeing| seeing <= rank) {
                rank -= seeing;
                at += step;
            }
        }
        (at as u32 * BLOCK..self.windows.len() as u32)
            .filter(|&u| self.of(u).contains(v))
            .nth(rank as usize)
    }

    /// The number of other vertices that `v` sees and is seen by.
    pub fn degree(&self, v: u32) -> u32 {
        let window = self.of(v);
        let degree = match self.degrees[v as usize].get() {
            _ if window.len() == 0 => 0,
            Some((degree, then)) if self.narrowings - then <= REMEMBERED as u64 => {
                let since = self.lost.len() - (self.narrowings - then) as usize;
                degree - count_parted(&self.narrowed[since..], &self.lost[since..], v, window)
            }
            _ => {
                self.seeing_below(window.end, v)
                    - self.seeing_below(window.start, v)
                    - u32::from(window.contains(v))
            }
        };
        self.degrees[v as usize].set(Some((degree, self.narrowings)));
        degree
    }

    /// Takes a part off one end of the window of `v`.
    pub fn narrow(&mut self, v: u32, part: Run) {
        let n = self.windows.len() as u32;
        let old = self.of(v);
        let new = match part.start == old.start {
            true => Run::new(part.end, old.end),
            false => Run::new(old.start, part.start),
        };
        let is_open = new.len() > 0;
        let mut at = (v / BLOCK) as usize + 1;
        while let Some(summary) = self.summaries.get_mut(at) {
            summary.open -= u32::from(!is_open);
            let sides = [
                (&mut summary.starts, old.start, new.start, 0),
                (&mut summary.ends, old.end, new.end, n),
            ];
            for (multiset, old, new, unlisted) in sides {
                if old != unlisted {
                    multiset.remove(old);
                }
                if new != unlisted && is_open {
                    multiset.insert(new);
                }
            }
            at += at & at.wrapping_neg();
        }
        self.windows[v as usize] = new;
        self.degrees[v as usize].set(None);
        if self.lost.len() == 2 * REMEMBERED {
            self.narrowed.drain(..REMEMBERED);
            self.lost.drain(..REMEMBERED);
        }
        self.narrowed.push(v);
        self.lost.push(part);
        self.narrowings += 1;
    }
}
