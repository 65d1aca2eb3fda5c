//! All the edges of a complete graph in a pseudo-random order, in constant memory.
//!
//! The pair (x, d) with x < n and d < ⌊n/2⌋ stands for the edge from x to x + d + 1 modulo n. A
//! Feistel network, which adds a keyed hash of each half to the other in turn, permutes the pairs.

use avoider_basics::rng::Rng;
use avoider_graphs::graph::{Edge, edge};
use multiversion::multiversion;

const BATCH: usize = 256;

pub struct Shuffle {
    n: u32,
    keys: [[u32; 2]; 3],
    /// The next pair, before it is permuted.
    x: u32,
    d: u32,
}

impl Shuffle {
    pub fn new(n: u32, rng: &mut Rng) -> Shuffle {
        Shuffle { n, keys: [(); 3].map(|()| [(); 2].map(|()| rng.word() as u32)), x: 0, d: 0 }
    }

    /// Appends the next few edges.
    pub fn refill(&mut self, edges: &mut Vec<Edge>) {
        let n = self.n;
        let half = self.n / 2;
        assert!(self.d < half, "every free edge is still ahead in the shuffle");
        let count = (n - self.x).min(BATCH as u32);
        let mut xs = std::array::from_fn(|at| self.x + at as u32);
        let mut ds = [self.d; BATCH];
        permute(&mut xs, &mut ds, n, &self.keys);
        // For even n, each diameter has two pairs.
        let pairs = xs
            .into_iter()
            .zip(ds)
            .take(count as usize)
            .filter(|&(x, d)| 2 * (d + 1) < n || x < half);
        edges.extend(pairs.map(|(x, d)| edge(x, wrap(x + d + 1, n))));
        (self.x, self.d) =
            if self.x + count == n { (0, self.d + 1) } else { (self.x + count, self.d) };
    }
}

/// `value` modulo `modulus`, where `value < 2 * modulus`.
#[inline(always)]
fn wrap(value: u32, modulus: u32) -> u32 {
    value.min(value.wrapping_sub(modulus))
}

#[inline(always)]
fn hash(value: u32, key: u32, modulus: u32) -> u32 {
    let mixed = (value ^ key).wrapping_mul(0x9e37_79b1);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b);
    let mixed = (mixed ^ mixed >> 13).wrapping_mul(0xc2b2_ae35);
    ((u64::from(mixed) * u64::from(modulus)) >> 32) as u32
}

#[multiversion(targets("x86_64+avx2"))]
fn permute(xs: &mut [u32; BATCH], ds: &mut [u32; BATCH], n: u32, keys: &[[u32; 2]; 3]) {
    for &[first, second] in keys {
        for (x, d) in xs.iter_mut().zip(ds.iter_mut()) {
            *d = wrap(*d + hash(*x, first, n / 2), n / 2);
            *x = wrap(*x + hash(*d, second, n), n);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use avoider_graphs::graph::Graph;

    fn order(n: u32, seed: u64) -> Vec<Edge> {
        let mut shuffle = Shuffle::new(n, &mut Rng::new(seed));
        let mut edges = Vec::new();
        while shuffle.d < n / 2 {
            shuffle.refill(&mut edges);
        }
        edges
    }

    #[test]
    fn lists_each_edge_once() {
        for n in [512, 513, 700] {
            let mut edges = order(n, n.into());
            edges.sort_by_key(|&[u, v]| (v, u));
            assert_eq!(edges, Graph::complete(n).into_edges());
        }
    }

    #[test]
    fn a_prefix_looks_like_a_random_graph() {
        let n = 1000;
        let graph = Graph::new(n, order(n, 7)[..49_950].to_vec());
        // In G(1000, 0.1) a degree has variance 89.9, and there are 166,167 triangles.
        let variance =
            (0..n).map(|v| (graph.degree(v) as f64 - 99.9).powi(2)).sum::<f64>() / 1000.0;
        let common =
            |&[u, v]: &Edge| graph.neighbors(u).iter().filter(|&&w| graph.adjacent(v, w)).count();
        let triangles = graph.edges().iter().map(common).sum::<usize>() / 3;
        assert!((75.0..105.0).contains(&variance), "{variance}");
        assert!((164_000..168_500).contains(&triangles), "{triangles}");
    }
}
