//! Renames the vertices of a graph on K_n, so that many copies of one graph become equal.
//!
//! No family depends on the names of the vertices, so any renaming is as good as the graph itself.

use crate::graph::{Graph, pairs};
use crate::mask::{Mask, Set, members};

/// K23 is the largest complete graph that a proof can be about.
const MOST_VERTICES: usize = 23;

pub struct Relabeller<'a> {
    board: &'a Graph,
    elements: [[u8; MOST_VERTICES]; MOST_VERTICES],
}

impl<'a> Relabeller<'a> {
    /// None unless the board is complete.
    pub fn new(board: &'a Graph) -> Option<Relabeller<'a>> {
        if !board.is_simple() || board.edges().len() as u64 != pairs(board.n()) {
            return None;
        }
        let mut elements = [[0; _]; _];
        for (element, &[u, v]) in (0..=u8::MAX).zip(board.edges()) {
            elements[u as usize][v as usize] = element;
            elements[v as usize][u as usize] = element;
        }
        Some(Relabeller { board, elements })
    }

    /// The edge between two vertices.
    pub fn edge(&self, u: u32, v: u32) -> Set {
        Set::of(self.elements[u as usize][v as usize])
    }

    /// The same graph, with its vertices in the order of their degrees and then of their neighbours'. Those
    /// with no edge come last.
    pub fn by_degree(&self, graph: Set) -> Set {
        let edges =
            || members(graph).map(|e| self.board.edges()[usize::from(e)].map(|v| v as usize));
        let mut degrees = [0u32; MOST_VERTICES];
        edges().flatten().for_each(|v| degrees[v] += 1);
        let mut weights = degrees.map(|degree| degree << 20);
        for [u, v] in edges() {
            weights[u] += degrees[v].pow(3);
            weights[v] += degrees[u].pow(3);
        }
        // A vertex's new name is the number of those that come before it. No two weights are left equal.
        let weights: [u32; MOST_VERTICES] =
            std::array::from_fn(|v| weights[v] << 5 | (31 - v as u32));
        let n = self.board.n() as usize;
        let mut names = [0; MOST_VERTICES];
        for (name, &weight) in names[..n].iter_mut().zip(&weights) {
            *name = weights[..n].iter().filter(|&&other| other > weight).count();
        }
        Set::gathered(edges().map(|[u, v]| self.elements[names[u]][names[v]]))
    }
}
