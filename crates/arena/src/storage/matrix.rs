//! Storage for scattered play: a bit for each edge, in rows of whole words.

use super::interface::{Form, Rows, Storage};
use super::stars::StarBoard;
use super::tally::Tally;
use crate::columns::{Block, Columns, Run, bits_below};
use avoider_basics::Result;
use avoider_basics::pages::{Pages, prefetch};
use avoider_graphs::graph::Edge;
use multiversion::multiversion;

pub struct Matrix {
    words: Pages,
    tally: Tally,
}

/// The words of the rows before `v`: row w has ⌈w/64⌉.
#[inline]
fn words_before(v: u32) -> u64 {
    let rows = u64::from(v.saturating_sub(1));
    (rows / 64 + 1) * (32 * (rows / 64) + rows % 64)
}

/// Where row `v` starts, in a matrix that fits in memory.
#[inline]
fn offset(v: u32) -> usize {
    words_before(v) as usize
}

impl Matrix {
    pub fn bytes_for(n: u32) -> u64 {
        8 * words_before(n) + 9 * u64::from(n)
    }

    pub fn new(n: u32) -> Result<Matrix> {
        let mut words = Pages::zeroed(usize::try_from(words_before(n)).unwrap_or(usize::MAX))?;
        let mut tally = Tally::new(n);
        for v in 1..n {
            words[offset(v)..offset(v + 1)].fill(u64::MAX);
            words[offset(v + 1) - 1] = bits_below(v);
            tally.add(v, v.into());
        }
        Ok(Matrix { words, tally })
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt", "x86_64+popcnt"))]
fn clear(row: &mut [u64], columns: Columns) -> u64 {
    let clear = |word: &mut u64, mask: u64| {
        let taken = *word & mask;
        *word ^= taken;
        u64::from(taken.count_ones())
    };
    let runs = match columns {
        Columns::Bits(masks) => {
            return row.iter_mut().zip(masks).map(|(word, &mask)| clear(word, mask)).sum();
        }
        Columns::Runs(runs) => runs,
    };
    let mut taken = 0;
    for run in runs {
        let end = run.end.min(64 * row.len() as u32);
        if run.start >= end {
            continue;
        }
        let low = u64::MAX << (run.start % 64);
        let high = bits_below(end);
        taken += match &mut row[run.start as usize / 64..end.div_ceil(64) as usize] {
            [first, middle @ .., last] => {
                clear(first, low)
                    + middle.iter_mut().map(|word| clear(word, !0)).sum::<u64>()
                    + clear(last, high)
            }
            only => clear(&mut only[0], low & high),
        };
    }
    taken
}

impl Rows for Matrix {
    fn band(&self, v: u32) -> Run {
        Run::single(v)
    }

    fn row(&self, v: u32) -> Columns<'_> {
        Columns::Bits(&self.words[offset(v)..offset(v + 1)])
    }

    fn tally(&self) -> &Tally {
        &self.tally
    }

    fn take(&mut self, rows: Run, columns: Columns, mut log: Option<&mut Vec<Block>>) -> u64 {
        let mut total = 0;
        for v in rows.start..rows.end {
            let row = &mut self.words[offset(v)..offset(v + 1)];
            let before = log.as_deref_mut().map(|log| (log, row.to_vec()));
            let taken = clear(row, columns);
            if let Some((log, mut changed)) = before {
                changed.iter_mut().zip(&*row).for_each(|(old, new)| *old ^= new);
                log.extend(
                    Columns::Bits(&changed)
                        .runs()
                        .map(|columns| Block { columns, rows: Run::single(v) }),
                );
            }
            self.tally.subtract(v, taken);
            total += taken;
        }
        total
    }
}

impl Storage for Matrix {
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

    fn bytes(&self) -> u64 {
        8 * self.words.len() as u64
    }

    fn take_edges(&mut self, edges: &[Edge]) -> Result<(), Edge> {
        let words = &mut *self.words;
        for &[u, v] in edges {
            let word = &mut words[offset(v) + u as usize / 64];
            let bit = 1 << (u % 64);
            if *word & bit == 0 {
                return Err([u, v]);
            }
            *word ^= bit;
            self.tally.subtract(v, 1);
        }
        Ok(())
    }

    fn retain_free(&self, edges: &mut Vec<Edge>) {
        let words = &*self.words;
        let word = |[u, v]: Edge| &words[offset(v) + u as usize / 64];
        edges.iter().for_each(|&edge| prefetch(word(edge)));
        edges.retain(|&edge| word(edge) >> (edge[0] % 64) & 1 == 1);
    }
}
