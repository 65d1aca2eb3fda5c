//! Weights for rows that are lists of runs. Vertices of equal weight come in long spans, and a
//! tree of minima skips the spans that are too heavy to matter.

use super::survey::Survey;
use crate::columns::{Run, append};
use crate::components::Components;
use crate::marks::Marks;
use avoider_graphs::graph::NONE;

const FAN: usize = 16;
/// A lighter component is stepped over vertex by vertex, which costs less than keeping its pieces.
const LEAST_PIECED: u32 = 32;
/// A row with fewer runs is read without the remembered bounds.
const MANY_RUNS: usize = 8;

pub struct Spans {
    n: u32,
    /// Level 0 has each vertex's weight less one, and each level above the least of a group below.
    levels: Vec<Vec<[u32; FAN]>>,
    /// The vertices whose weight differs from the one before.
    starts: Marks,
    /// The ends of the pieces of heavy components. A piece is consecutive vertices of one component.
    pieces: Marks,
    /// At u, the end of a run from u and the least weight that it once had. Weights only grow, so
    /// that stays a lower bound; and rows near each other have mostly the same runs.
    bounds: Vec<[u32; 2]>,
}

impl Spans {
    pub fn new(n: u32) -> Spans {
        let mut levels = Vec::new();
        let mut length = n as usize;
        while levels.is_empty() || length > 1 {
            // A spare group at the end of each level lets a search step past the last vertex.
            let mut level = vec![[0; FAN]; length.div_ceil(FAN) + 1];
            level.as_flattened_mut()[length..].fill(NONE);
            levels.push(level);
            length = length.div_ceil(FAN);
        }
        let bounds = vec![[0; 2]; n as usize];
        Spans { n, levels, starts: Marks::new(n), pieces: Marks::new(n), bounds }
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
    pub fn raise(&mut self, components: &Components, v: u32, weight: u32) {
        let mut at = v as usize;
        let mut least = weight - 1;
        for level in &mut self.levels {
            let group = &mut level[at / FAN];
            if std::mem::replace(&mut group[at % FAN], least) == least {
                break;
            }
            at /= FAN;
            least = group.iter().fold(NONE, |least, &other| least.min(other));
        }
        for start in [v, v + 1].into_iter().filter(|start| (1..self.n).contains(start)) {
            self.starts.set(start, self.weight(start - 1) != self.weight(start));
            if weight >= LEAST_PIECED {
                self.pieces.set(start, components.label(start - 1) != components.label(start));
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
        let mut at = run.start as usize;
        let mut depth = 0;
        loop {
            let bits = lighter(&self.levels.get(depth)?[at / FAN]) >> (at % FAN);
            if bits != 0 {
                at += bits.trailing_zeros() as usize;
                break;
            }
            at = at / FAN + 1;
            depth += 1;
            if at << (FAN.ilog2() as usize * depth) >= run.end as usize {
                return None;
            }
        }
        let first = self.levels[..depth]
            .iter()
            .rfold(at, |at, level| at * FAN + lighter(&level[at]).trailing_zeros() as usize);
        (first < run.end as usize).then_some(first as u32)
    }

    /// The least weight in a run that is not empty.
    fn least(&self, run: Run) -> u32 {
        if self.starts.after(run.start) >= run.end {
            return self.weight(run.start);
        }
        let mut start = run.start as usize;
        let mut end = run.end as usize;
        let mut least = NONE;
        for level in self.levels.iter().map(|level| level.as_flattened()) {
            let above = start.div_ceil(FAN);
            let below = end / FAN;
            if above >= below {
                return level[start..end].iter().copied().fold(least, u32::min) + 1;
            }
            least = level[start..above * FAN].iter().copied().fold(least, u32::min);
            least = level[below * FAN..end].iter().copied().fold(least, u32::min);
            start = above;
            end = below;
        }
        unreachable!("the top level has one entry")
    }

    /// Lists the wanted columns, and returns a lower bound on the weight of any other join.
    #[inline]
    pub fn survey(&mut self, survey: &Survey, free: &[Run], found: &mut Vec<Run>) -> u32 {
        let &Survey { v, wanted, first_only, .. } = survey;
        let mut next = NONE;
        for run in free.iter().map(|run| Run::new(run.start, run.end.min(v))) {
            if free.len() >= MANY_RUNS && run.len() > 0 {
                let [end, mut least] = self.bounds[run.start as usize];
                if end != run.end || least <= wanted {
                    least = self.least(run);
                    self.bounds[run.start as usize] = [run.end, least];
                }
                if least > wanted {
                    next = next.min(least);
                    continue;
                }
            }
            next = self.search(survey, run, next, found);
            if first_only && !found.is_empty() {
                return NONE;
            }
        }
        next
    }

    /// Lists the run's wanted columns, and lowers `next` to the weight of any other join in it.
    #[inline]
    fn search(&self, survey: &Survey, mut rest: Run, mut next: u32, found: &mut Vec<Run>) -> u32 {
        let &Survey { components, v, own, wanted, first_only } = survey;
        while rest.start < rest.end
            && let Some(u) = self.first_lighter(rest, next)
        {
            let weight = self.weight(u);
            let may_be_inside = weight == own && own > 1;
            if may_be_inside && components.label(u) == components.label(v) {
                rest.start = if own >= LEAST_PIECED { self.pieces.after(u) } else { u + 1 };
                continue;
            }
            let pieced = may_be_inside && own >= LEAST_PIECED && weight == wanted;
            let ends = if pieced { &self.pieces } else { &self.starts };
            let span = Run::new(u, ends.after(u).min(rest.end));
            rest.start = span.end;
            if weight != wanted {
                next = weight;
            } else if first_only {
                found.push(Run::single(u));
                break;
            } else if may_be_inside && !pieced {
                append_outside(survey, span, found);
            } else {
                append(found, span);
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
