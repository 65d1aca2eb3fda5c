//! Lehman's theorem, for Maker-Breaker `connected` under strict rules on any multigraph.
//!
//! Contract Maker's edges, and take two disjoint forests of free edges that are as large as can be
//! together, the first a spanning tree. Say that the second lacks d edges of a spanning tree.
//!
//! **Trees**, for q = 1. If d = 0, Maker answers each pick from one tree with an edge of the other that
//! mends it. If he is to move, he can also make up for as many missing edges as he has picks in this
//! turn. Each of his picks joins two of his components, so no strategy is faster.
//!
//! **Cut**, at any bias. By the theorem of Tutte and Nash-Williams, the vertices fall into t parts with
//! only 2(t − 1) − d free edges between them. Breaker takes those, and wins if Maker's share of them
//! is below t − 1.
//!
//! At (1:1) one of the two always holds.

use super::certificate::Certificate;
use avoider_basics::bits::Bits;
use avoider_basics::per_element::PerElement;
use avoider_families::Family;
use avoider_families::instance::Instance;
use avoider_graphs::graph::{Edge, Graph, Partition};
use avoider_rules::{Phase, Rounds, Side, TurnOrder};
use std::collections::VecDeque;

/// The board, if the theorem is about this instance.
pub fn board(instance: &Instance) -> Option<Graph> {
    match instance {
        // With fewer edges no set is live, and the search sees that at once.
        Instance::Graph(graph, Family::Connected)
            if graph.n() as usize <= graph.edges().len() + 1 =>
        {
            Some(graph.clone())
        }
        _ => None,
    }
}

/// A certificate of the winner, if the theorem gives one. `made` is Maker's edges, which do not connect the board.
pub fn decide<const N: usize>(
    board: &Graph,
    [made, free]: [Bits<N>; 2],
    phase: Phase,
    rounds: Rounds,
    turns: TurnOrder,
) -> Option<Certificate<N>> {
    let contracted = Contracted::new(board, made);
    let joins = contracted.joins(free);
    let needed = contracted.vertices as u32 - 1;
    let first = contracted.forest(joins);
    if first.count() < needed {
        return Some(Certificate::Cut(Bits::EMPTY));
    } else if rounds.picks(Side::P, phase, turns) < needed {
        return Some(Certificate::Cut(joins));
    }
    let mut forests = [first, contracted.forest(joins - first)];
    let crowded = loop {
        if let Err(crowded) = contracted.augment(&mut forests, joins) {
            break crowded;
        }
    };
    let made_up = if phase.mover == Side::P { phase.quota } else { 0 };
    if turns.bias(Side::Q) == 1 && forests[1].count() + made_up >= needed {
        return Some(Certificate::Trees(forests[0]));
    }
    let cut = joins - crowded;
    let needed_from_cut = needed - (forests[0] & crowded).count();
    (turns.share(Side::P, phase, cut.count()) < needed_from_cut).then_some(Certificate::Cut(cut))
}

/// The board with each of Maker's components as one vertex.
struct Contracted {
    vertices: usize,
    ends: Vec<Edge>,
}

impl Contracted {
    fn new<const N: usize>(board: &Graph, made: Bits<N>) -> Contracted {
        let mut components = Partition::new(board.n());
        for [u, v] in made.members().map(|e| board.edges()[usize::from(e)]) {
            components.join(u, v);
        }
        let roots = Vec::from_iter((0..board.n()).filter(|&v| components.root(v) == v));
        let number = |v: u32| roots.partition_point(|&root| root < components.root(v)) as u32;
        let ends = board.edges().iter().map(|ends| ends.map(number)).collect();
        Contracted { vertices: roots.len(), ends }
    }

    fn ends(&self, e: u8) -> [usize; 2] {
        self.ends[usize::from(e)].map(|v| v as usize)
    }

    /// Those of these edges that are no loops.
    fn joins<const N: usize>(&self, edges: Bits<N>) -> Bits<N> {
        edges.members().filter(|&e| self.ends(e)[0] != self.ends(e)[1]).collect()
    }

    /// A largest forest among these edges.
    fn forest<const N: usize>(&self, edges: Bits<N>) -> Bits<N> {
        let mut trees = Partition::new(self.vertices as u32);
        let is_new = |&e: &u8| {
            let [u, v] = self.ends[usize::from(e)];
            trees.join(u, v)
        };
        edges.members().filter(is_new).collect()
    }

    /// For each vertex, the root of its tree and the edges of its path from there.
    fn paths<const N: usize>(&self, forest: Bits<N>) -> Vec<(usize, Bits<N>)> {
        let mut stars = vec![Bits::<N>::EMPTY; self.vertices];
        for e in forest.members() {
            self.ends(e).into_iter().for_each(|v| stars[v] |= Bits::single(e));
        }
        let mut paths = Vec::from_iter((0..self.vertices).map(|v| (v, Bits::EMPTY)));
        let mut unseen = forest;
        let mut pending = Vec::from_iter(0..self.vertices);
        while let Some(v) = pending.pop() {
            let (root, path) = paths[v];
            for e in (stars[v] & unseen).members() {
                let other = self.ends(e).into_iter().sum::<usize>() - v;
                paths[other] = (root, path.with(e));
                pending.push(other);
            }
            unseen -= stars[v];
        }
        paths
    }

    /// Edmonds's step: one more edge enters the forests, by a shortest chain in which each edge pushes
    /// the next out of its forest. If there is none, it gives the edges that such chains reach. Both
    /// forests span each component of those.
    fn augment<const N: usize>(
        &self,
        forests: &mut [Bits<N>; 2],
        joins: Bits<N>,
    ) -> Result<(), Bits<N>> {
        let paths = forests.map(|forest| self.paths(forest));
        let mut reached = joins - (forests[0] | forests[1]);
        let mut pending = VecDeque::from_iter(reached.members());
        let mut pushed_by = PerElement::<Option<u8>, N>::filled(None);
        while let Some(e) = pending.pop_front() {
            for which in (0..2).filter(|&which| !forests[which].has(e)) {
                let [(root, path), (other_root, other_path)] =
                    self.ends(e).map(|v| paths[which][v]);
                if root != other_root {
                    let chain = std::iter::successors(Some(e), |&e| pushed_by[e]);
                    for (e, into) in chain.zip([which, 1 - which].into_iter().cycle()) {
                        forests[into] = forests[into].with(e);
                        forests[1 - into] = forests[1 - into].without(e);
                    }
                    return Ok(());
                }
                let on_cycle = (path ^ other_path) - reached;
                reached |= on_cycle;
                on_cycle.members().for_each(|next| pushed_by[next] = Some(e));
                pending.extend(on_cycle.members());
            }
        }
        Err(reached)
    }
}
