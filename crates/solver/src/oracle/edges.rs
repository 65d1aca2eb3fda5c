//! A board graph on at most 64 vertices, with sets of edges and of vertices as masks.

use super::Weights;
use crate::word::Word;
use avoider_core::graph::Graph;

pub struct Edges<W> {
    pub n: usize,
    pub ends: Vec<[u8; 2]>,
    /// The edges at each vertex.
    pub stars: Vec<W>,
}

/// A component of a set of edges.
#[derive(Clone, Copy)]
pub struct Component<W> {
    /// The board's edges with both ends in it, and with one.
    pub inside: W,
    pub leaving: W,
    /// The edges inside that join two vertices at distances of equal parity from a root.
    pub even: W,
}

impl<W: Word> Edges<W> {
    pub fn new(graph: &Graph) -> Option<Edges<W>> {
        if graph.n() > 64 {
            return None;
        }
        let ends: Vec<[u8; 2]> = graph.edges().iter().map(|edge| edge.map(|v| v as u8)).collect();
        let star =
            |v: u8| W::of((0..ends.len() as u8).filter(|&e| ends[usize::from(e)].contains(&v)));
        Some(Edges { n: graph.n() as usize, stars: (0..graph.n() as u8).map(star).collect(), ends })
    }

    #[inline(always)]
    pub fn vertices(&self) -> u64 {
        u64::MAX.checked_shr(64 - self.n as u32).unwrap_or(0)
    }

    /// Each vertex's neighbours.
    #[inline(always)]
    pub fn adjacency(&self, set: W) -> [u64; 64] {
        let mut around = [0; 64];
        for [u, v] in set.members().map(|e| self.ends[usize::from(e)]) {
            around[usize::from(u % 64)] |= 1 << v;
            around[usize::from(v % 64)] |= 1 << u;
        }
        around
    }

    #[inline(always)]
    pub fn components(&self, set: W) -> impl Iterator<Item = Component<W>> {
        let mut unseen = self.vertices();
        std::iter::from_fn(move || {
            let mut layer = 1u64.checked_shl(unseen.trailing_zeros())?;
            // An edge between two vertices of a set cancels out of the sum of their stars.
            let (mut touched, mut sums) = (W::EMPTY, [W::EMPTY; 2]);
            while layer != 0 {
                unseen &= !layer;
                let mut stars = W::EMPTY;
                for star in layer.members().map(|v| self.stars[usize::from(v)]) {
                    (stars, sums[0]) = (stars | star, sums[0] ^ star);
                }
                layer = u64::of(
                    (stars & set & !touched).members().flat_map(|e| self.ends[usize::from(e)]),
                ) & unseen;
                (touched, sums) = (touched | stars, [sums[1], sums[0]]);
            }
            let leaving = sums[0] ^ sums[1];
            Some(Component {
                inside: touched & !leaving,
                leaving,
                even: touched & !(sums[0] | sums[1]),
            })
        })
    }

    /// The edges left when vertices of degree below `least` are removed, over and over.
    #[inline(always)]
    pub fn core(&self, mut set: W, least: u32) -> W {
        loop {
            let before = set;
            for &star in &self.stars {
                set &= if (set & star).count() < least { !star } else { set };
            }
            if set == before {
                return set;
            }
        }
    }

    /// Weighs each free edge by a score of each of its ends, given that end's owned and free degree.
    #[inline(always)]
    pub fn weigh(&self, own: W, free: W, weights: &mut Weights, score: impl Fn(f32, f32) -> f32) {
        let mut scores = [0.0; 64];
        for (slot, &star) in scores.iter_mut().zip(&self.stars) {
            *slot = score((own & star).count() as f32, (free & star).count() as f32);
        }
        for e in free.members().map(usize::from) {
            weights[e] = self.ends[e].map(|v| scores[usize::from(v % 64)]).iter().product();
        }
    }

    /// For families that need dense spots: edges between busy vertices matter most.
    #[inline(always)]
    pub fn weigh_dense(&self, own: W, free: W, weights: &mut Weights) {
        self.weigh(own, free, weights, |own, free| 3.0 * own + free);
    }

    /// For families that need every vertex: edges at poor vertices matter most.
    #[inline(always)]
    pub fn weigh_spanning(&self, own: W, free: W, weights: &mut Weights) {
        self.weigh(own, free, weights, |own, free| 1.0 + 1.0 / (1.0 + 4.0 * own + free));
    }
}
