//! The free edges of K_n in O(n) space, for games in which Enforcer takes stars.
//!
//! Taking the edges at v from one end narrows v's window. As a rule an edge is free if its ends see
//! each other. The *exceptions* are listed: edges that were taken singly, and edges that a star
//! spared. Each question and each star costs O(log² n), and a step for each exception at its vertex.

mod multiset;
mod storage;
mod windows;

use crate::columns::{End, Run};
use avoider_graphs::graph::Edge;
use multiset::Multiset;
use smallvec::SmallVec;
use windows::Windows;

/// Memory for each vertex: its window, its cached degree, and its share of the trees here and in
/// `cuts`. It is an upper bound on measured games.
pub const BYTES_PER_VERTEX: u64 = 600;

/// Up to so many pairs, looking each one up is quicker than sorting.
const FEW_PAIRS: u64 = 400;

pub struct StarBoard {
    windows: Windows,
    /// For each vertex, in order, the other ends of its exceptions.
    exceptions: Vec<SmallVec<[u32; 4]>>,
    /// For each vertex, its spared edges less those taken singly.
    surplus: Vec<i32>,
    listed: u64,
    /// No edge before this one is free.
    lowest: Edge,
}

/// What a star took.
pub struct Star {
    pub edges: u64,
    /// Their other ends are among these.
    pub ends: Run,
}

impl StarBoard {
    pub fn new(n: u32) -> StarBoard {
        StarBoard {
            windows: Windows::new(n),
            exceptions: vec![SmallVec::new(); n as usize],
            surplus: vec![0; n as usize],
            listed: 0,
            lowest: [0, 1],
        }
    }

    /// Every free join at `v` ends here: only edges inside a component are ever spared.
    pub fn window(&self, v: u32) -> Run {
        self.windows.of(v)
    }

    #[inline]
    pub fn is_free(&self, u: u32, v: u32) -> bool {
        let is_exception = self.exceptions[u as usize].binary_search(&v).is_ok();
        u != v && self.windows.see_each_other(u, v) != is_exception
    }

    pub fn degree(&self, v: u32) -> u32 {
        self.windows.degree(v).wrapping_add_signed(self.surplus[v as usize])
    }

    /// Lists an edge as an exception, or strikes it off.
    fn flip(&mut self, u: u32, v: u32, surplus: i32) {
        for (end, other) in [(u, v), (v, u)] {
            let list = &mut self.exceptions[end as usize];
            match list.binary_search(&other) {
                Ok(at) => {
                    list.remove(at);
                    self.listed -= u64::from(end == u);
                }
                Err(at) => {
                    list.insert(at, other);
                    self.listed += u64::from(end == u);
                }
            }
            self.surplus[end as usize] += surplus;
        }
    }

    /// The ends of the free edges at `v` that a star has spared, in order.
    fn spared(&self, v: u32) -> impl DoubleEndedIterator<Item = u32> {
        self.exceptions[v as usize]
            .iter()
            .copied()
            .filter(move |&u| !self.windows.see_each_other(u, v))
    }

    /// Takes up to `count` free edges at `v`, in the order of their other ends from `end`, and
    /// spares those to the sorted `mates`.
    pub fn take_star(&mut self, v: u32, end: End, count: u64, mates: &[u32]) -> Star {
        let before = self.window(v);
        let mut stops = Vec::from_iter(self.spared(v).filter(|u| mates.binary_search(u).is_err()));
        if end == End::High {
            stops.reverse();
        }
        let mut left = count;
        let mut ends = Run::new(u32::MAX, 0);
        for u in stops {
            let earlier = if end == End::Low { Run::new(0, u) } else { Run::new(u, u32::MAX) };
            left -= self.narrow(v, end, left, self.window(v).meet(earlier), mates);
            if left > 0 {
                self.flip(u, v, -1);
                ends = ends.hull(Run::single(u));
                left -= 1;
            }
        }
        left -= self.narrow(v, end, left, self.window(v), mates);
        let lost = match end {
            _ if self.window(v).len() == 0 => before,
            End::Low => Run::new(before.start, self.window(v).start),
            End::High => Run::new(self.window(v).end, before.end),
        };
        Star { edges: count - left, ends: ends.hull(lost) }
    }

    /// The same for the edges whose ends see each other, within a `span` at that end of the window.
    fn narrow(&mut self, v: u32, end: End, count: u64, span: Run, mates: &[u32]) -> u64 {
        if count == 0 || span.len() == 0 {
            return 0;
        }
        // These vertices see v, and yet give no edge.
        let mut passed = Vec::from_iter(
            (self.exceptions[v as usize].iter().chain(mates).copied().chain([v]))
                .filter(|&u| span.contains(u) && self.window(u).contains(v)),
        );
        passed.sort_unstable();
        passed.dedup();
        let passed_in = |part: Run| {
            passed.partition_point(|&u| u < part.start)..passed.partition_point(|&u| u < part.end)
        };
        let [first, last] = [span.start, span.end].map(|end| self.windows.seeing_below(end, v));
        let all = u64::from(last - first) - passed.len() as u64;
        let mut part = span;
        let mut seeing = 0;
        let mut wanted = count as u32;
        while count < all && seeing < wanted {
            seeing = wanted;
            let nth = |rank| self.windows.nth_seeing(v, rank).expect("so many see it");
            part = match end {
                End::Low => Run::new(span.start, nth(first + seeing - 1) + 1),
                End::High => Run::new(nth(last - seeing), span.end),
            };
            wanted = count as u32 + passed_in(part).len() as u32;
        }
        self.windows.narrow(v, part);
        // An edge that was taken singly now follows the rule, and a free one to a mate breaks it.
        for &u in passed[passed_in(part)].iter().filter(|&&u| u != v) {
            self.flip(u, v, 1);
        }
        count.min(all)
    }

    /// The first free edge in the board's order, if there is one.
    fn first_free(&mut self) -> Option<Edge> {
        while self.lowest[1] < self.surplus.len() as u32 {
            let [from, v] = self.lowest;
            let span = self.window(v).meet(Run::new(from, v));
            let seen = (span.len() > 0).then(|| {
                (self.windows.seeing_below(span.start, v)..)
                    .map_while(|rank| self.windows.nth_seeing(v, rank).filter(|&u| u < span.end))
                    .find(|&u| self.is_free(u, v))
            });
            let spared = self.spared(v).next().filter(|&u| u < v);
            if let Some(u) = seen.flatten().into_iter().chain(spared).min() {
                self.lowest = [u, v];
                return Some(self.lowest);
            }
            self.lowest = [0, v + 1];
        }
        None
    }

    /// The number of pairs (u, v) from these two sorted lists that are free edges. `is_listed` says
    /// whether a vertex is on the first.
    pub fn free_pairs(&self, us: &[u32], is_listed: impl Fn(u32) -> bool, vs: &[u32]) -> u64 {
        // As v grows, each u starts to see it and later stops.
        let open = us.iter().filter(|&&u| self.window(u).len() > 0);
        let mut changes = Vec::from_iter(
            open.flat_map(|&u| [(self.window(u).start, u, true), (self.window(u).end, u, false)]),
        );
        changes.sort_unstable();
        let mut changes = changes.into_iter().peekable();
        let mut seeing = Multiset::default();
        let mut pairs = 0;
        for &v in vs {
            while let Some((_, u, starts)) = changes.next_if(|&(at, ..)| at <= v) {
                if starts { seeing.insert(u) } else { seeing.remove(u) }
            }
            let window = self.window(v);
            pairs += i64::from(seeing.count_below(window.end) - seeing.count_below(window.start));
            pairs -= i64::from(window.contains(v) && is_listed(v));
            for &u in self.exceptions[v as usize].iter().filter(|&&u| is_listed(u)) {
                pairs += if self.windows.see_each_other(u, v) { -1 } else { 1 };
            }
        }
        pairs as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::storage::interface::Storage;
    use avoider_basics::rng::Rng;

    #[test]
    fn it_agrees_with_a_table_of_the_edges() {
        let mut rng = Rng::new(2);
        for n in [2, 7, 40, 1024, 2200] {
            let mut board = StarBoard::new(n);
            let mut free = Vec::from_iter((0..n).map(|u| Vec::from_iter((0..n).map(|v| u != v))));
            for _ in 0..(5 * n).min(2500) {
                let mut vertex = || rng.below(n.into()) as u32;
                let [u, v, count] = [vertex(), vertex(), vertex() / 2];
                let [mates, others] =
                    [0, 1].map(|_| Vec::from_iter((0..n).filter(|_| rng.below(n.into()) < 6)));
                let is_free = |u: u32, v: u32| free[u as usize][v as usize];
                assert_eq!(board.degree(u) as usize, (0..n).filter(|&w| is_free(u, w)).count());
                let pairs =
                    mates.iter().flat_map(|&u| others.iter().filter(move |&&v| is_free(u, v)));
                assert_eq!(
                    board.free_pairs(&mates, |u| mates.contains(&u), &others),
                    pairs.count() as u64
                );
                let mut edges = (0..n).flat_map(|v| (0..v).map(move |u| [u, v]));
                assert_eq!(board.first_free(), edges.find(|&[u, v]| is_free(u, v)));

                assert_eq!(board.take_edges(&[[u, v]]).is_ok(), is_free(u, v));
                let mut ends = Vec::from_iter(
                    (0..n).filter(|&w| w != u && is_free(v, w) && !mates.contains(&w)),
                );
                let end = [End::Low, End::High][rng.below(2) as usize];
                if end == End::High {
                    ends.reverse();
                }
                ends.truncate(count as usize);
                let star = board.take_star(v, end, count.into(), &mates);
                assert_eq!(star.edges, ends.len() as u64);
                assert!(ends.iter().all(|&w| star.ends.contains(w)));
                for w in ends.into_iter().chain([u]) {
                    free[w as usize][v as usize] = false;
                    free[v as usize][w as usize] = false;
                }
                assert!((0..n).all(|w| board.is_free(v, w) == free[v as usize][w as usize]));
            }
        }
    }
}
