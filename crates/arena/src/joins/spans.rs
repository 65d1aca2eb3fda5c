//! Weights for rows that are lists of runs. Vertices of equal weight come in long spans, and a
//! tree of minima skips the spans that are too heavy to matter.

use super::Survey;
use crate::columns::{Run, append};
use crate::marks::Marks;
use avoider_core::graph::NONE;

const FAN: usize = 16;

pub struct Spans {
    n: u32,
    /// Level 0 has each vertex's weight less one, and each level above the least of a group below.
    levels: Vec<Vec<[u32; FAN]>>,
    /// The vertices whose weight differs from the one before.
    starts: Marks,
    /// How many vertices have each weight above one.
    population: Vec<u32>,
}

impl Spans {
    pub fn new(n: u32) -> Spans {
        let (mut levels, mut length) = (Vec::new(), n as usize);
        while levels.is_empty() || length > 1 {
            // A spare group at the end of each level lets a search step past the last vertex.
            let mut level = vec![[0; FAN]; length.div_ceil(FAN) + 1];
            level.as_flattened_mut()[length..].fill(NONE);
            levels.push(level);
            length = length.div_ceil(FAN);
        }
        Spans { n, levels, starts: Marks::new(n), population: vec![0; n as usize + 1] }
    }

    #[inline]
    pub fn weight(&self, v: u32) -> u32 {
        self.levels[0].as_flattened()[v as usize] + 1
    }

    #[inline]
    pub fn around(&self, v: u32) -> Run {
        Run::new(self.starts.up_to(v), self.starts.after(v))
    }

    #[inline]
    pub fn raise(&mut self, v: u32, weight: u32) {
        let old = self.weight(v) as usize;
        self.population[old] = self.population[old].saturating_sub(1);
        self.population[weight as usize] += 1;
        let (mut at, mut least) = (v as usize, weight - 1);
        for level in &mut self.levels {
            let group = &mut level[at / FAN];
            if std::mem::replace(&mut group[at % FAN], least) == least {
                break;
            }
            (at, least) = (at / FAN, group.iter().fold(NONE, |least, &other| least.min(other)));
        }
        for start in [v, v + 1] {
            if start == 0 || start == self.n {
            } else if self.weight(start - 1) == self.weight(start) {
                self.starts.remove(start);
            } else {
                self.starts.insert(start);
            }
        }
    }

    /// The first vertex of the run with a weight below `bound`.
    #[inline]
    fn first_lighter(&self, run: Run, bound: u32) -> Option<u32> {
        if self.weight(run.start) < bound {
            return Some(run.start);
        }
        let lighter = |group: &[u32; FAN]| {
            (0..FAN).fold(0u32, |bits, at| bits | u32::from(group[at] < bound - 1) << at)
        };
        let (mut at, mut depth) = (run.start as usize, 0);
        loop {
            let bits = lighter(&self.levels.get(depth)?[at / FAN]) >> (at % FAN);
            if bits != 0 {
                at += bits.trailing_zeros() as usize;
                break;
            }
            (at, depth) = (at / FAN + 1, depth + 1);
            if at << (FAN.ilog2() as usize * depth) >= run.end as usize {
                return None;
            }
        }
        let first = self.levels[..depth]
            .iter()
            .rfold(at, |at, level| at * FAN + lighter(&level[at]).trailing_zeros() as usize);
        (first < run.end as usize).then_some(first as u32)
    }

    /// Lists the wanted columns, and returns the least weight of any other that is a join.
    #[inline]
    pub fn survey(&self, survey: &Survey, free: &[Run], found: &mut Vec<Run>) -> u32 {
        let &Survey { components, v, own, wanted, first_only } = survey;
        let alone = own > 1 && self.population[own as usize] == components.size(v);
        let mut next = NONE;
        for run in free {
            let mut rest = Run::new(run.start, run.end.min(v));
            while rest.start < rest.end
                && let Some(u) = self.first_lighter(rest, next)
            {
                let weight = self.weight(u);
                let may_be_inside = weight == own && own > 1;
                if may_be_inside && components.label(u) == components.label(v) {
                    rest.start = if alone { self.starts.after(u) } else { u + 1 };
                    continue;
                }
                let span = Run::new(u, self.starts.after(u).min(rest.end));
                rest.start = span.end;
                if weight != wanted {
                    next = weight;
                } else if first_only {
                    found.push(Run::single(u));
                    return NONE;
                } else if may_be_inside {
                    append_outside(survey, span, found);
                } else {
                    append(found, span);
                }
            }
        }
        next
    }
}

/// Appends the span without the vertices of the row's own component.
fn append_outside(survey: &Survey, mut span: Run, found: &mut Vec<Run>) {
    let &Survey { components, v, own, .. } = survey;
    let mut inside: smallvec::SmallVec<[u32; 16]> = if span.len() <= own {
        (span.start..span.end).filter(|&u| components.label(u) == components.label(v)).collect()
    } else {
        components.members(v).filter(|u| (span.start..span.end).contains(u)).collect()
    };
    inside.sort_unstable();
    for u in inside.into_iter().chain([span.end]) {
        if span.start < u {
            append(found, Run::new(span.start, u));
        }
        span.start = u + 1;
    }
}
