//! Sets of columns, as runs or as bits, and blocks of edges.

use avoider_graphs::graph::pairs;
use multiversion::multiversion;

/// The vertices `start..end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Run {
    pub start: u32,
    pub end: u32,
}

impl Run {
    /// The first place at which a condition that stays true holds, or else the end.
    pub fn first_where(mut self, holds: impl Fn(u32) -> bool) -> u32 {
        while self.start < self.end {
            let middle = self.start + self.len() / 2;
            if holds(middle) { self.end = middle } else { self.start = middle + 1 }
        }
        self.start
    }

    pub fn new(start: u32, end: u32) -> Run {
        Run { start, end }
    }

    pub fn single(v: u32) -> Run {
        Run { start: v, end: v + 1 }
    }

    pub fn len(self) -> u32 {
        self.end.saturating_sub(self.start)
    }

    #[inline]
    pub fn contains(self, v: u32) -> bool {
        (self.start <= v) & (v < self.end)
    }

    /// The vertices in both.
    pub fn meet(self, other: Run) -> Run {
        Run::new(self.start.max(other.start), self.end.min(other.end))
    }

    /// The shortest run that holds both.
    pub fn hull(self, other: Run) -> Run {
        match (self.len(), other.len()) {
            (0, _) => other,
            (_, 0) => self,
            _ => Run::new(self.start.min(other.start), self.end.max(other.end)),
        }
    }
}

/// One end of the order of the vertices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Low,
    High,
}

impl End {
    /// The vertex of `0..n` that is so many steps from this end.
    #[inline]
    pub fn vertex(self, n: u32, steps: u32) -> u32 {
        if self == End::Low { steps } else { n - 1 - steps }
    }

    /// `0..n`, from this end.
    pub fn order(self, n: u32) -> impl Iterator<Item = u32> {
        (0..n).map(move |steps| self.vertex(n, steps))
    }
}

/// Appends a run that starts at or after the last one's end, merging the two if they touch.
#[inline]
pub fn append(runs: &mut Vec<Run>, run: Run) {
    match runs.last_mut() {
        Some(last) if last.end == run.start => last.end = run.end,
        _ => runs.push(run),
    }
}

/// The edges {u, v} with u < v, u among the columns and v among the rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block {
    pub columns: Run,
    pub rows: Run,
}

impl Block {
    #[inline]
    pub fn size(self) -> u64 {
        let Block { columns, rows } = self;
        if columns.end <= rows.start {
            return u64::from(columns.len()) * u64::from(rows.len());
        }
        let from = |u: u32| pairs(rows.end.saturating_sub(u)) - pairs(rows.start.saturating_sub(u));
        from(columns.start) - from(columns.end)
    }

    pub fn edges(self) -> impl Iterator<Item = [u32; 2]> + Clone {
        let Block { columns, rows } = self;
        (rows.start..rows.end)
            .flat_map(move |v| (columns.start..columns.end.min(v)).map(move |u| [u, v]))
    }
}

/// A set of columns. Runs are sorted and disjoint; column u is bit `u % 64` of word `u / 64`.
#[derive(Clone, Copy)]
pub enum Columns<'a> {
    Runs(&'a [Run]),
    Bits(&'a [u64]),
}

/// The bits of a word below position `end`, for `end` from 1 to 64 modulo 64.
#[inline]
pub fn bits_below(end: u32) -> u64 {
    u64::MAX >> (end.wrapping_neg() % 64)
}

impl<'a> Columns<'a> {
    pub fn contains(self, u: u32) -> bool {
        match self {
            Columns::Runs(_) => self.first_from(u) == Some(u),
            Columns::Bits(words) => {
                words.get(u as usize / 64).is_some_and(|word| word >> (u % 64) & 1 == 1)
            }
        }
    }

    pub fn first_from(self, u: u32) -> Option<u32> {
        match self {
            Columns::Runs(runs) => {
                runs.get(runs.partition_point(|run| run.end <= u)).map(|run| run.start.max(u))
            }
            Columns::Bits(words) => first_bit(words, u, 0),
        }
    }

    pub fn last_before(self, end: u32) -> Option<u32> {
        match self {
            Columns::Runs(runs) => {
                let last = runs[..runs.partition_point(|run| run.start < end)].last();
                last.map(|run| run.end.min(end) - 1)
            }
            Columns::Bits(words) => {
                let end = end.min(64 * words.len() as u32);
                let mut at = end.checked_sub(1)? as usize / 64;
                let mut word = words[at] & bits_below(end);
                if word == 0 {
                    at = words[..at].iter().rposition(|&word| word != 0)?;
                    word = words[at];
                }
                Some(64 * at as u32 + word.ilog2())
            }
        }
    }

    /// The member with `rank` others below it.
    pub fn nth(self, mut rank: u64) -> Option<u32> {
        match self {
            Columns::Runs(runs) => runs.iter().find_map(|run| {
                let found = (rank < run.len().into()).then(|| run.start + rank as u32);
                rank = rank.saturating_sub(run.len().into());
                found
            }),
            Columns::Bits(words) => nth_bit(words, rank),
        }
    }

    /// The number of edges from these rows to these columns.
    #[inline]
    pub fn area(self, rows: Run) -> u64 {
        match self {
            Columns::Bits(words) if rows.len() == 1 => count_below(words, rows.start),
            Columns::Bits(_) => self.runs().map(|columns| Block { columns, rows }.size()).sum(),
            Columns::Runs(runs) => runs.iter().map(|&columns| Block { columns, rows }.size()).sum(),
        }
    }

    pub fn runs(self) -> impl Iterator<Item = Run> + 'a {
        let mut next = 0;
        std::iter::from_fn(move || match self {
            Columns::Runs(runs) => {
                next += 1;
                runs.get(next as usize - 1).copied()
            }
            Columns::Bits(words) => {
                let start = first_bit(words, next, 0)?;
                next = first_bit(words, start, u64::MAX).unwrap_or(64 * words.len() as u32);
                Some(Run::new(start, next))
            }
        })
    }
}

/// The first position from `u` on at which the words differ from `blank`.
fn first_bit(words: &[u64], u: u32, blank: u64) -> Option<u32> {
    let mut at = u as usize / 64;
    let mut word = (words.get(at)? ^ blank) & u64::MAX << (u % 64);
    if word == 0 {
        at += 1 + words[at + 1..].iter().position(|&word| word != blank)?;
        word = words[at] ^ blank;
    }
    Some(64 * at as u32 + word.trailing_zeros())
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt", "x86_64+popcnt"))]
fn count_below(words: &[u64], end: u32) -> u64 {
    let (whole, rest) = words.split_at(words.len().min(end as usize / 64));
    let last = rest.first().map_or(0, |word| word & !(u64::MAX << (end % 64)));
    whole.iter().map(|word| u64::from(word.count_ones())).sum::<u64>()
        + u64::from(last.count_ones())
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt", "x86_64+popcnt"))]
fn nth_bit(words: &[u64], mut rank: u64) -> Option<u32> {
    for (at, &word) in words.iter().enumerate() {
        let count = u64::from(word.count_ones());
        if rank < count {
            let rest = (0..rank).fold(word, |word, _| word & (word - 1));
            return Some(64 * at as u32 + rest.trailing_zeros());
        }
        rank -= count;
    }
    None
}

/// A reusable set of columns in either form.
#[derive(Default)]
pub struct ColumnBuffer {
    runs: Vec<Run>,
    bits: Vec<u64>,
}

impl ColumnBuffer {
    pub fn fill_runs(&mut self) -> &mut Vec<Run> {
        self.runs.clear();
        self.bits.clear();
        &mut self.runs
    }

    pub fn fill_bits(&mut self) -> &mut Vec<u64> {
        self.fill_runs();
        &mut self.bits
    }

    pub fn columns(&self) -> Columns<'_> {
        if self.bits.is_empty() { Columns::Runs(&self.runs) } else { Columns::Bits(&self.bits) }
    }

    /// Removes the members below `u`, which is a member.
    pub fn drop_below(&mut self, u: u32) {
        if self.bits.is_empty() {
            self.runs.drain(..self.runs.partition_point(|run| run.end <= u));
            self.runs[0].start = u;
        } else {
            self.bits[..u as usize / 64].fill(0);
            self.bits[u as usize / 64] &= u64::MAX << (u % 64);
        }
    }
}
