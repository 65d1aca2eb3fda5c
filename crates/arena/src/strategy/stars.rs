//! Claims edges at a given vertex, at a total cost of one pass over the vertex's edges.

use crate::turn::Turn;
use avoider_core::Result;
use avoider_core::graph::{Edge, edge};

const BATCH: u64 = 256;

#[derive(Default)]
pub struct Stars {
    /// For each vertex: it has no free edge to a vertex below this.
    cursors: Vec<u32>,
    batch: Vec<Edge>,
}

impl Stars {
    /// Claims up to `count` free edges at `v`, and returns how many.
    pub fn take(&mut self, turn: &mut Turn, v: u32, count: u64) -> Result<u64> {
        self.cursors.resize(turn.n() as usize, 0);
        let cursor = &mut self.cursors[v as usize];
        let mut taken = 0;
        while taken < count && *cursor < turn.n() {
            let end = turn.n().min(*cursor + (count - taken).clamp(16, BATCH) as u32);
            self.batch.clear();
            self.batch.extend((*cursor..end).filter(|&u| u != v).map(|u| edge(u, v)));
            turn.ownership().storage.retain_free(&mut self.batch);
            *cursor = self.batch.get((count - taken) as usize).map_or(end, |&[a, b]| a ^ b ^ v);
            self.batch.truncate((count - taken) as usize);
            turn.claim_edges(&self.batch)?;
            taken += self.batch.len() as u64;
        }
        Ok(taken)
    }
}

/// Claims up to `count` of these edges, skipping those that are not free, and returns how many.
pub fn take_any(turn: &mut Turn, edges: impl IntoIterator<Item = Edge>, count: u64) -> Result<u64> {
    let mut edges = edges.into_iter();
    let mut taken = 0;
    while taken < count
        && let Some([u, v]) = edges.find(|&[u, v]| turn.is_free(u, v))
    {
        turn.claim(u, v)?;
        taken += 1;
    }
    Ok(taken)
}

/// The edges among these vertices.
pub fn clique(vertices: &[u32]) -> impl Iterator<Item = Edge> {
    (0..vertices.len())
        .flat_map(move |at| vertices[..at].iter().map(move |&u| edge(u, vertices[at])))
}
