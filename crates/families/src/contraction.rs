//! Finds a complete minor of a connected graph by contracting edges.
//!
//! In a connected graph the branch sets can be taken to cover every vertex, so deletions are never
//! needed. A large graph is first contracted greedily. That can destroy a minor, so "there is
//! none" is reported only when every contraction on the way was forced.

use super::verdict::{Budget, Spent};
use avoider_basics::rng::Rng;
use avoider_graphs::graph::{Graph, Partition};
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;

/// The exact search holds a neighbourhood in one word.
const SMALL: usize = 128;

pub fn find(
    graph: &Graph,
    order: usize,
    budget: &mut Budget,
) -> Result<Option<Vec<Vec<u32>>>, Spent> {
    let mut rng = Rng::new(0);
    let mut exact = true;
    loop {
        let mut large = Large::new(graph);
        let lossless = large.shrink(order, if exact { SMALL } else { 0 }, &mut rng, budget)?;
        let alive: Vec<u32> = large.queue.iter().map(|&(_, _, v)| v).collect();
        let groups = if large.is_complete() {
            (alive.len() >= order).then(|| (0..order).map(|at| vec![at]).collect())
        } else {
            // Contracting further by greed is quicker at finding, so the search gets only a share.
            match budget.share(2, |budget| Small::search(&large, &alive, order, budget)) {
                Ok(groups) => groups,
                Err(Spent) => {
                    exact = false;
                    continue;
                }
            }
        };
        if let Some(groups) = groups {
            return Ok(Some(large.branch_sets(&alive, &groups)));
        } else if lossless {
            return Ok(None);
        }
        exact = false;
    }
}

struct Large {
    around: Vec<BTreeSet<u32>>,
    /// The vertices left: degree, a random tie-break, the vertex.
    queue: BTreeSet<(u32, u32, u32)>,
    ties: Vec<u32>,
    parts: Partition,
}

impl Large {
    fn new(graph: &Graph) -> Large {
        let around = (0..graph.n()).map(|v| graph.neighbors(v).iter().copied().collect()).collect();
        Large { around, queue: BTreeSet::new(), ties: Vec::new(), parts: Partition::new(graph.n()) }
    }

    fn key(&self, v: u32) -> (u32, u32, u32) {
        (self.around[v as usize].len() as u32, self.ties[v as usize], v)
    }

    fn is_complete(&self) -> bool {
        self.queue.first().is_none_or(|&(degree, ..)| degree as usize + 1 == self.queue.len())
    }

    /// Contracts vertices of least degree until the graph is complete or has `target` vertices.
    /// Returns whether that kept every K_order minor.
    fn shrink(
        &mut self,
        order: usize,
        target: usize,
        rng: &mut Rng,
        budget: &mut Budget,
    ) -> Result<bool, Spent> {
        self.ties = self.around.iter().map(|_| rng.word() as u32).collect();
        self.queue = (0..self.around.len() as u32).map(|v| self.key(v)).collect();
        let mut lossless = true;
        while self.queue.len() > target && !self.is_complete() {
            let Some((_, _, v)) = self.queue.pop_first() else { break };
            let near = std::mem::take(&mut self.around[v as usize]);
            // Each edge to a common neighbour is lost. A sample is enough to find a cheap choice.
            let common = |u: u32| {
                near.iter().take(64).filter(|w| self.around[u as usize].contains(w)).count()
            };
            let choices = near.iter().copied().take(64);
            let Some(kept) = choices.min_by_key(|&u| (common(u), self.key(u))) else { break };
            budget.spend(20 * near.len() + 2 * near.len().min(64).pow(2))?;
            for &u in &near {
                self.queue.remove(&self.key(u));
            }
            for &u in &near {
                self.around[u as usize].remove(&v);
                if u != kept {
                    self.around[u as usize].insert(kept);
                    self.around[kept as usize].insert(u);
                }
            }
            for &u in &near {
                self.queue.insert(self.key(u));
            }
            self.parts.join(v, kept);
            // Too small for a branch set, v had to merge, and no choice leaves more than a clique.
            let joined =
                |&u: &u32| near.iter().all(|w| *w == u || self.around[u as usize].contains(w));
            lossless = lossless && near.len() + 1 < order && near.iter().all(joined);
        }
        Ok(lossless)
    }

    /// The graph's vertices in each group of positions in `alive`.
    fn branch_sets(&self, alive: &[u32], groups: &[Vec<usize>]) -> Vec<Vec<u32>> {
        let mut members = vec![Vec::new(); self.around.len()];
        (0..members.len() as u32).for_each(|v| members[self.parts.root(v) as usize].push(v));
        let of = |&at: &usize| members[self.parts.root(alive[at]) as usize].iter().copied();
        groups.iter().map(|group| group.iter().flat_map(of).collect()).collect()
    }
}

/// A contraction of the small graph. Each vertex is named after its lowest member.
#[derive(Clone)]
struct Small {
    around: Vec<u128>,
    name: Vec<u8>,
    alive: u128,
    /// The vertices chosen as whole branch sets.
    fixed: u128,
}

fn members(set: u128) -> impl Iterator<Item = usize> {
    avoider_basics::bits::Bits([set as u64, (set >> 64) as u64]).members().map(usize::from)
}

impl Small {
    fn search(
        large: &Large,
        alive: &[u32],
        order: usize,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Vec<usize>>>, Spent> {
        let row = |v: &u32| {
            let adjacent = alive.iter().map(|u| large.around[*v as usize].contains(u));
            adjacent.rev().fold(0, |row, adjacent| row << 1 | u128::from(adjacent))
        };
        let around = alive.iter().map(row).collect();
        let name = (0..alive.len() as u8).collect();
        let start = Small { around, name, alive: u128::MAX >> (SMALL - alive.len()), fixed: 0 };
        let mut pending = vec![start];
        let mut seen = FxHashSet::default();
        while let Some(state) = pending.pop() {
            budget.spend(200 + 10 * alive.len())?;
            if state.fixed.count_ones() as usize == order {
                let group =
                    |v| (0..alive.len()).filter(|&u| usize::from(state.name[u]) == v).collect();
                return Ok(Some(members(state.fixed).map(group).collect()));
            }
            if state.is_hopeful(order) && seen.insert((state.name.clone(), state.fixed)) {
                state.branch(order, &mut pending);
            }
        }
        Ok(None)
    }

    fn degree(&self, v: usize) -> usize {
        self.around[v].count_ones() as usize
    }

    /// Each contraction still to come costs an edge, and no degree of a fixed vertex can grow.
    fn is_hopeful(&self, order: usize) -> bool {
        let count = self.alive.count_ones() as usize;
        let size = members(self.alive).map(|v| self.degree(v)).sum::<usize>() / 2;
        count >= order
            && size >= order * (order - 1) / 2 + count - order
            && members(self.fixed).all(|v| self.degree(v) + 1 >= order)
    }

    /// Either a vertex of least degree is a branch set, or it merges with a neighbour.
    fn branch(&self, order: usize, pending: &mut Vec<Small>) {
        let Some(v) = members(self.alive & !self.fixed).min_by_key(|&v| self.degree(v)) else {
            return;
        };
        let near = self.around[v];
        let large_enough = self.degree(v) + 1 >= order;
        let mut choices: Vec<usize> = members(near & !self.fixed).collect();
        let leaves_clique =
            |u: usize| members(near ^ 1 << u).all(|w| near & !self.around[w] & !(1 << u) == 1 << w);
        if let Some(&best) = choices.iter().find(|&&u| leaves_clique(u)) {
            choices = vec![best];
        }
        // The last one pushed is tried first.
        choices.sort_by_key(|&u| {
            std::cmp::Reverse(((near & self.around[u]).count_ones(), self.degree(u)))
        });
        if large_enough && self.fixed & !near == 0 {
            pending.push(Small { fixed: self.fixed | 1 << v, ..self.clone() });
        }
        pending.extend(choices.into_iter().map(|u| self.contract(u.min(v), u.max(v))));
    }

    fn contract(&self, kept: usize, gone: usize) -> Small {
        let mut next = self.clone();
        for u in members(self.around[gone]) {
            next.around[u] = self.around[u] & !(1 << gone) | 1 << kept;
        }
        next.around[kept] = (self.around[kept] | self.around[gone]) & !(1 << kept | 1 << gone);
        next.name
            .iter_mut()
            .filter(|name| usize::from(**name) == gone)
            .for_each(|name| *name = kept as u8);
        next.alive ^= 1 << gone;
        next
    }
}
