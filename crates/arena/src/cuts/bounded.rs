//! Cuts on the star board, where one star changes nearly all of them.
//!
//! Each component is filed under a lower bound on its cut. A star at another vertex takes at most
//! one edge from each of its members, so its bound drops by its size. The cut is counted only when
//! the bound is the least of all, and if the two are equal the component is the cheapest.

use super::min_tree::MinTree;
use super::{Cheapest, Live};
use crate::columns::Run;
use crate::components::Components;
use crate::storage::Storage;
use crate::storage::stars::{Star, StarBoard};
use avoider_graphs::graph::Edge;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

pub struct BoundedCuts {
    n: u32,
    /// The bounds for each size, by name, each with `self.offset(size)` added.
    by_size: BTreeMap<u32, MinTree>,
    stars: i64,
    /// The number of changes to the board, from 1.
    now: u64,
    /// By name: when the bound was last made exact.
    counted_at: Vec<u64>,
    /// By name: the free edges inside, if they are known. They seldom change.
    inside: Vec<Option<u64>>,
}

impl BoundedCuts {
    /// Takes each component's cut under its name, and 0 at other vertices.
    pub fn new(cuts: Vec<u64>, components: &Components) -> BoundedCuts {
        let n = cuts.len() as u32;
        let mut bounds = BoundedCuts {
            n,
            by_size: BTreeMap::new(),
            stars: 0,
            now: 1,
            counted_at: vec![0; cuts.len()],
            inside: vec![None; cuts.len()],
        };
        for (name, cut) in (0..).zip(cuts).filter(|&(_, cut)| cut > 0) {
            bounds.file(components.size(name), name, Some(cut as i64));
        }
        bounds
    }

    /// Lone vertices tie in great numbers, so a star lowers only the bounds of those that it reaches.
    fn offset(&self, size: u32) -> i64 {
        if size == 1 { 0 } else { i64::from(size) * self.stars }
    }

    /// Sets a component's bound or removes it, and returns the old one.
    fn file(&mut self, size: u32, name: u32, bound: Option<i64>) -> Option<i64> {
        let offset = self.offset(size);
        let tree = self.by_size.entry(size).or_insert_with(|| MinTree::new(self.n));
        tree.replace(name, bound.map(|bound| bound + offset)).map(|old| old - offset)
    }

    /// Notes that an edge is gone.
    pub fn uncount(&mut self, components: &Components, ends: Edge) {
        match ends.map(|v| components.name(v)) {
            [x, y] if x == y => self.inside[x as usize] = None,
            names => names.into_iter().for_each(|name| self.lower(components, name, 1)),
        }
    }

    /// Notes that at most so many joins at `v` are gone.
    fn lower(&mut self, components: &Components, v: u32, edges: u64) {
        self.now += 1;
        if let Some(tree) = self.by_size.get_mut(&components.size(v)) {
            tree.add(Run::single(components.name(v)), -(edges as i64));
        }
    }

    pub fn uncount_star(
        &mut self,
        components: &Components,
        v: u32,
        star: &Star,
        spares_inside: bool,
    ) {
        if !spares_inside {
            self.inside[components.name(v) as usize] = None;
        }
        self.lower(components, v, star.edges);
        self.stars += 1;
        if let Some(lone) = self.by_size.get_mut(&1) {
            lone.add(star.ends, -1);
        }
    }

    /// Merges two components, the lower name first, that are still apart in `components`.
    pub fn merge(&mut self, components: &Components, names: [u32; 2]) {
        self.now += 1;
        self.inside[names[0] as usize] = None;
        let [x, y] = names.map(|name| components.size(name));
        let bounds = names.map(|name| self.file(components.size(name), name, None).unwrap_or(0));
        let bound = bounds[0] + bounds[1] - 2 * i64::from(x) * i64::from(y);
        self.file(x + y, names[0], Some(bound));
    }

    /// No live component is smaller.
    pub fn least_size(&self) -> u32 {
        self.by_size.iter().find(|(_, tree)| !tree.is_empty()).map_or(1, |(&size, _)| size)
    }

    /// The component of this size with the least bound, after its place in the order.
    fn head(&self, size: u32, query: Cheapest) -> Option<Reverse<(i64, u32, u32)>> {
        // A name is a lowest vertex, so it lies below the end of any run that its component meets.
        let names = if size == 1 { query.within } else { Run::new(0, query.within.end) };
        let (bound, name) = self.by_size[&size].least(names, query.ties)?;
        Some(Reverse((bound - self.offset(size), size, name)))
    }

    /// A component's cut.
    fn count(&mut self, components: &Components, board: &StarBoard, name: u32) -> u64 {
        let inside = *self.inside[name as usize]
            .get_or_insert_with(|| board.count_between(components, name, name) / 2);
        components.members(name).map(|v| u64::from(board.degree(v))).sum::<u64>() - 2 * inside
    }

    pub fn cheapest(
        &mut self,
        query: Cheapest,
        components: &Components,
        board: &StarBoard,
        mut accepts: impl FnMut(Live) -> bool,
    ) -> Vec<Live> {
        self.by_size.retain(|_, tree| !tree.is_empty());
        let sizes = self.by_size.range(..=query.most_size).map(|(&size, _)| size);
        let mut heads = BinaryHeap::from_iter(sizes.filter_map(|size| self.head(size, query)));
        let mut best = Vec::new();
        let mut set_aside = Vec::new();
        while best.len() < query.count
            && let Some(Reverse((bound, size, name))) = heads.pop()
        {
            let is_exact =
                std::mem::replace(&mut self.counted_at[name as usize], self.now) == self.now;
            let live = Live {
                cut: if is_exact { bound as u64 } else { self.count(components, board, name) },
                size,
                name,
            };
            debug_assert!(bound <= live.cut as i64);
            let is_next = live.cut > 0 && bound == live.cut as i64;
            self.file(size, name, (live.cut > 0 && !is_next).then_some(live.cut as i64));
            if is_next {
                set_aside.push(live);
                best.extend(accepts(live).then_some(live));
            }
            heads.extend(self.head(size, query));
        }
        for live in set_aside {
            self.file(live.size, live.name, Some(live.cut as i64));
        }
        best
    }
}
