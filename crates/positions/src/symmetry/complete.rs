//! A normal form for two sets of edges of K_n, n ≤ 16, by colour refinement with a lane of a vector
//! register for each vertex.
//!
//! Any relabelling of the vertices is a symmetry, so the result is always equivalent to the input.
//! Ties that refinement cannot break go to the lowest vertex with no backtracking. Isomorphic
//! positions then rarely get different forms, which costs a repeated search and nothing else.

use avoider_basics::bits::Bits;

pub const MOST_VERTICES: usize = 16;

/// A number for each vertex.
pub type Lanes = [u16; MOST_VERTICES];

/// Colours are hashes, and these are arbitrary odd numbers for making them: one for an edge of
/// each set, for a vertex's own colour, for mixing, and for a vertex that is singled out.
const EDGE_WEIGHTS: [u16; 2] = [0x9e37, 0x4d2b];
const OWN_WEIGHT: u16 = 0x2f19;
const MIXER: u16 = 0xca6b;
const SINGLED_OUT: u16 = 0x6a09;

/// Reducing a vertex changes nothing, and shows the compiler that no bound needs a check.
#[inline(always)]
fn lane(vertex: impl Into<usize>) -> usize {
    let vertex = vertex.into();
    debug_assert!(vertex < MOST_VERTICES);
    vertex % MOST_VERTICES
}

pub struct Complete {
    n: usize,
    ends: [[u8; 2]; 256],
    element: [[u8; MOST_VERTICES]; MOST_VERTICES],
}

impl Complete {
    /// For a board with all the edges on `n` vertices, in any order.
    pub fn new(n: u32, edges: &[[u32; 2]]) -> Complete {
        assert!(n as usize <= MOST_VERTICES);
        let mut complete = Complete { n: n as usize, ends: [[0; 2]; _], element: [[0; _]; _] };
        for (e, &[u, v]) in edges.iter().enumerate() {
            complete.ends[e] = [u as u8, v as u8];
            complete.element[u as usize][v as usize] = e as u8;
            complete.element[v as usize][u as usize] = e as u8;
        }
        complete
    }

    pub fn n(&self) -> usize {
        self.n
    }

    /// The edge between two vertices.
    pub fn edge(&self, u: usize, v: usize) -> u8 {
        self.element[u][v]
    }

    #[inline(always)]
    fn ends(&self, e: u8) -> [usize; 2] {
        self.ends[usize::from(e)].map(lane)
    }

    /// The new number of each vertex: its rank by colour, once all the colours differ.
    #[inline(always)]
    pub fn labels<const N: usize>(&self, sets: [Bits<N>; 2]) -> Lanes {
        self.labelling(sets).labels
    }

    #[inline(always)]
    pub fn labelling<const N: usize>(&self, sets: [Bits<N>; 2]) -> Labelling {
        let mut weights = [[0; MOST_VERTICES]; MOST_VERTICES];
        for (set, weight) in sets.into_iter().zip(EDGE_WEIGHTS) {
            for [u, v] in set.members().map(|e| self.ends(e)) {
                weights[u][v] ^= weight;
                weights[v][u] ^= weight;
            }
        }
        canonical_order(&weights[..self.n.min(MOST_VERTICES)])
    }

    #[inline(always)]
    pub fn relabel<const N: usize>(&self, set: Bits<N>, labels: &Lanes) -> Bits<N> {
        let mut image = Bits::EMPTY;
        for [u, v] in set.members().map(|e| self.ends(e)) {
            image = image.with(self.element[lane(labels[u])][lane(labels[v])]);
        }
        image
    }

    /// The labels that undo these.
    #[inline(always)]
    pub fn inverse(&self, labels: &Lanes) -> Lanes {
        let mut inverse = [0; MOST_VERTICES];
        for (v, &label) in labels[..self.n.min(MOST_VERTICES)].iter().enumerate() {
            inverse[lane(label)] = v as u16;
        }
        inverse
    }
}

#[derive(Clone, Copy, Default)]
pub struct Labelling {
    /// The new number of each vertex.
    pub labels: Lanes,
    /// Whether no tie had to be broken, so that the graph has no symmetry.
    pub is_forced: bool,
}

/// The labelling of a graph with these weights on its edges.
#[inline(always)]
pub fn canonical_order(weights: &[Lanes]) -> Labelling {
    let mut colors = refine(weights, refine(weights, refine(weights, [1; _])));
    for round in 0..=weights.len() as u16 {
        let (ranks, first_tied) = rank(&colors, weights.len());
        let Some(tied) = first_tied else {
            return Labelling { labels: ranks, is_forced: round == 0 };
        };
        let mark = |v: usize| if v == tied { SINGLED_OUT + round } else { 0 };
        colors = std::array::from_fn(|v| colors[v].wrapping_add(mark(v)));
        colors = refine(weights, refine(weights, colors));
    }
    // The hashes keep colliding, and the identity is a relabelling too.
    Labelling { labels: std::array::from_fn(|v| v as u16), is_forced: false }
}

/// For each of the first n vertices, how many have a lower colour; and the lowest vertex of the
/// lowest colour that several have.
#[inline(always)]
fn rank(colors: &Lanes, n: usize) -> (Lanes, Option<usize>) {
    let mut below = [0; MOST_VERTICES];
    let mut equal = [0; MOST_VERTICES];
    for &color in &colors[..n] {
        for v in 0..MOST_VERTICES {
            below[v] += u16::from(color < colors[v]);
            equal[v] += u16::from(color == colors[v]);
        }
    }
    // One minimum over the lanes finds it, from rank · 16 + vertex for each tied vertex.
    let lanes = MOST_VERTICES as u16;
    let is_tied = |v: usize| (equal[v] > 1) & ((v as u16) < n as u16);
    let tied: Lanes =
        std::array::from_fn(|v| if is_tied(v) { below[v] * lanes + v as u16 } else { u16::MAX });
    let first = tied.into_iter().fold(u16::MAX, u16::min);
    (below, (first != u16::MAX).then_some(usize::from(first % lanes)))
}

/// Each vertex's colour, hashed with those of its neighbours in either set.
#[inline(always)]
fn refine(weights: &[Lanes], colors: Lanes) -> Lanes {
    let mut sums: Lanes = std::array::from_fn(|v| colors[v].wrapping_mul(OWN_WEIGHT));
    for (row, color) in weights.iter().zip(colors) {
        for v in 0..MOST_VERTICES {
            sums[v] = sums[v].wrapping_add(row[v].wrapping_mul(color));
        }
    }
    for sum in &mut sums {
        *sum = (*sum ^ *sum >> 7).wrapping_mul(MIXER);
        *sum ^= *sum >> 9;
    }
    sums
}
