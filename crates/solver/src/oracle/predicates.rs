//! The remaining graph families, tested directly on adjacency masks.

use super::edges::Edges;
use super::{Oracle, Weights};
use crate::word::Word;
use avoider_core::family::{Family, left_right};
use avoider_core::instance::Instance;

/// Above this, plain backtracking loses to the searches that judge large graphs.
const MOST_BACKTRACKED: usize = 16;

/// The plain definition, for what nothing faster covers.
pub struct Defined(pub Instance);

impl<W: Word> Oracle<W> for Defined {
    fn contains(&self, set: W) -> bool {
        self.0.contains(set.wide())
    }
}

pub struct Predicate<W> {
    pub edges: Edges<W>,
    pub family: Family,
    pub defined: Defined,
}

impl<W: Word> Predicate<W> {
    /// The least degree in a minimal graph of a family that ignores isolated vertices.
    fn least_degree(&self) -> u32 {
        match self.family {
            Family::NonColorable(colors) => colors as u32,
            Family::NonPlanar | Family::Minor(3..) => 2,
            _ => 0,
        }
    }
}

impl<W: Word> Oracle<W> for Predicate<W> {
    fn contains(&self, set: W) -> bool {
        let (edges, set) = (&self.edges, self.edges.core(set, self.least_degree()));
        let (all, small) = (edges.vertices(), (3..=MOST_BACKTRACKED).contains(&edges.n));
        let degrees =
            |least: usize| edges.stars.iter().all(|&star| (star & set).count() as usize >= least);
        match self.family {
            Family::MinDegree(least) => degrees(least),
            Family::Touches(least) => {
                edges.stars.iter().filter(|&&star| (star & set).any()).count() >= least
            }
            Family::NonPlanar => set.count() >= 9 && !is_planar(edges.adjacency(set), all),
            Family::Minor(4) => set.count() >= 6 && kernel(&mut edges.adjacency(set), all) != 0,
            Family::Minor(order @ 5..) if (set.count() as usize) < order * (order - 1) / 2 => false,
            Family::Minor(5..) if is_planar(edges.adjacency(set), all) => false,
            Family::NonColorable(k) if small => {
                set.any() && !colors(&edges.adjacency(set), all, &mut [0; 16][..k.min(16)])
            }
            Family::PerfectMatching if small => {
                edges.n % 2 == 0 && degrees(1) && matches(&edges.adjacency(set), all)
            }
            Family::Hamiltonian if small => {
                let around = edges.adjacency(set);
                degrees(2) && tours(&around, around[0], all & !1, around[0])
            }
            Family::HamiltonianPath if small => {
                degrees(1) && tours(&edges.adjacency(set), all, all, all)
            }
            _ => Oracle::<W>::contains(&self.defined, set),
        }
    }

    fn live(&self, own: W, free: W) -> W {
        // An edge matters only at a vertex that still lacks one.
        let least = if let Family::MinDegree(least) = self.family { least } else { 1 };
        match self.family {
            _ if !self.contains(own | free) => W::EMPTY,
            Family::MinDegree(_) | Family::Touches(_) => {
                let poor = self
                    .edges
                    .stars
                    .iter()
                    .filter(|&&star| ((star & own).count() as usize) < least);
                poor.fold(own, |live, &star| live | star & free)
            }
            _ => self.edges.core(own | free, self.least_degree()),
        }
    }

    /// Where only the touched vertices matter, so do only the edges among them.
    fn essence(&self, own: W, free: W) -> (W, bool) {
        if !matches!(self.family, Family::MinDegree(1) | Family::Touches(_)) {
            return (own, false);
        }
        let gather = |touched: bool| {
            self.edges
                .stars
                .iter()
                .filter(|&&star| (star & own).any() == touched)
                .fold(W::EMPTY, |all, &star| all | star)
        };
        (gather(true) & !gather(false) & !free, false)
    }

    fn weigh(&self, own: W, free: W, weights: &mut Weights, _: &mut [W; 128]) {
        match self.family.is_spanning() || matches!(self.family, Family::Touches(_)) {
            true => self.edges.weigh_spanning(own, free, weights),
            false => self.edges.weigh_dense(own, free, weights),
        }
    }
}

/// Deletes or suppresses vertices of degree at most two, and returns those that remain.
fn kernel(around: &mut [u64; 64], mut alive: u64) -> u64 {
    while let Some(v) = alive.members().find(|&v| around[usize::from(v)].count() <= 2) {
        let near = std::mem::take(&mut around[usize::from(v)]);
        near.members().for_each(|u| {
            around[usize::from(u)] = around[usize::from(u)].without(v) | near.without(u)
        });
        alive = alive.without(v);
    }
    alive
}

fn is_planar(mut around: [u64; 64], all: u64) -> bool {
    let alive = kernel(&mut around, all);
    let (order, size) =
        (alive.count(), alive.members().map(|v| around[usize::from(v)].count()).sum::<u32>() / 2);
    if order <= 5 || size > 3 * order - 6 {
        return size < 10;
    }
    let below = |v: u8| {
        (around[usize::from(v)] & !(u64::MAX << v)).members().map(move |u| [u, v].map(u32::from))
    };
    left_right::is_planar(alive.ilog2() + 1, &alive.members().flat_map(below).collect::<Vec<_>>())
}

/// Whether the vertices `left` can be added to the colour classes.
fn colors(around: &[u64; 64], left: u64, classes: &mut [u64]) -> bool {
    let choices =
        |v: &u8| classes.iter().filter(|&&class| class & around[usize::from(*v)] == 0).count();
    let Some(v) = left.members().filter(|&v| around[usize::from(v)] != 0).min_by_key(choices)
    else {
        return true;
    };
    for at in 0..classes.len() {
        let class = classes[at];
        if class & around[usize::from(v)] == 0 {
            classes[at] = class.with(v);
            if colors(around, left.without(v), classes) {
                return true;
            }
            classes[at] = class;
        }
        if class == 0 {
            break;
        }
    }
    false
}

fn matches(around: &[u64; 64], left: u64) -> bool {
    let rest = left.without_lowest();
    left == 0
        || (around[usize::from(left.lowest())] & rest)
            .members()
            .any(|u| matches(around, rest.without(u)))
}

/// Whether a path through all of `left` starts in `next` and ends in `last`.
fn tours(around: &[u64; 64], next: u64, left: u64, last: u64) -> bool {
    if left.without_lowest() == 0 || left & last == 0 {
        return left & next & last != 0;
    }
    // A vertex with one neighbour left has to be an end.
    let ends =
        u64::of(left.members().filter(|&v| (around[usize::from(v)] & left).without_lowest() == 0));
    let starts = if ends.count() == 2 { ends } else { left };
    ends.count() <= 2
        && (next & starts)
            .members()
            .any(|v| tours(around, around[usize::from(v)], left.without(v), last))
}
