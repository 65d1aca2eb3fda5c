//! A normal form for two sets of edges of K_n, n ≤ 16, by colour refinement with a lane for each
//! vertex.
//!
//! Any relabelling of the vertices is a symmetry, so the result is always equivalent to the input.
//! Ties that refinement cannot break go to the lowest vertex with no backtracking. Isomorphic
//! positions then rarely get different forms, which costs a repeated search and nothing else.

use crate::word::Word;

type Lanes = [u16; 16];

pub struct Complete {
    n: usize,
    ends: [[u8; 2]; 128],
    element: [[u8; 16]; 16],
}

impl Complete {
    /// For a board with all the edges on `n` vertices, in any order.
    pub fn new(n: u32, edges: &[[u32; 2]]) -> Complete {
        let mut complete = Complete { n: n as usize, ends: [[0; 2]; 128], element: [[0; 16]; 16] };
        for (e, &[u, v]) in edges.iter().enumerate() {
            complete.ends[e] = [u as u8, v as u8];
            complete.element[u as usize][v as usize] = e as u8;
            complete.element[v as usize][u as usize] = e as u8;
        }
        complete
    }

    #[inline(always)]
    fn ends(&self, e: u8) -> [usize; 2] {
        self.ends[usize::from(e % 128)].map(|v| usize::from(v % 16))
    }

    /// The new number of each vertex.
    #[inline(always)]
    pub fn labels<W: Word>(&self, sets: [W; 2]) -> Lanes {
        let mut weights = [[0u16; 16]; 16];
        for (set, weight) in [(sets[0], 0x9e37), (sets[1], 0x4d2b)] {
            for [u, v] in set.members().map(|e| self.ends(e)) {
                (weights[u][v], weights[v][u]) = (weight, weight);
            }
        }
        let weights = &weights[..self.n.min(16)];
        let mut colors = refine(weights, refine(weights, refine(weights, [1; 16])));
        let board: Lanes = std::array::from_fn(|v| if v < self.n { u16::MAX } else { 0 });
        for round in 0..self.n as u16 {
            let (mut below, mut equal) = ([0u16; 16], [0u16; 16]);
            for &color in &colors[..weights.len()] {
                for v in 0..16 {
                    below[v] += u16::from(color < colors[v]);
                    equal[v] += u16::from(color == colors[v]);
                }
            }
            let tied: Lanes = std::array::from_fn(|v| {
                if equal[v] > 1 { below[v] << 4 | v as u16 | !board[v] } else { u16::MAX }
            });
            let first = tied.into_iter().fold(u16::MAX, u16::min);
            if first == u16::MAX {
                return below;
            }
            let chosen: Lanes =
                std::array::from_fn(|v| if v as u16 == first % 16 { 0x6a09 + round } else { 0 });
            colors = refine(
                weights,
                refine(weights, std::array::from_fn(|v| colors[v].wrapping_add(chosen[v]))),
            );
        }
        std::array::from_fn(|v| v as u16)
    }

    #[inline(always)]
    pub fn relabel<W: Word>(&self, set: W, labels: &Lanes) -> W {
        let mut image = W::EMPTY;
        for e in set.members() {
            let [u, v] = self.ends(e);
            image |= W::bit(self.element[usize::from(labels[u] % 16)][usize::from(labels[v] % 16)]);
        }
        image
    }

    pub fn n(&self) -> usize {
        self.n
    }
}

/// Each vertex's colour, hashed with those of its neighbours in either set.
#[inline(always)]
fn refine(weights: &[Lanes], colors: Lanes) -> Lanes {
    let mut sums: Lanes = std::array::from_fn(|v| colors[v].wrapping_mul(0x2f19));
    for (row, color) in weights.iter().zip(colors) {
        for v in 0..16 {
            sums[v] = sums[v].wrapping_add(row[v].wrapping_mul(color));
        }
    }
    for sum in &mut sums {
        *sum = (*sum ^ *sum >> 7).wrapping_mul(0xca6b);
        *sum ^= *sum >> 9;
    }
    sums
}
