//! What was claimed in the turn before this one, for a user's strategy.

use crate::columns::{Block, Run};
use avoider_graphs::graph::Edge;

#[derive(Default)]
pub struct LastMove {
    previous: Vec<Block>,
    current: Vec<Block>,
}

impl LastMove {
    pub fn begin_turn(&mut self) {
        std::mem::swap(&mut self.previous, &mut self.current);
        self.current.clear();
    }

    pub fn add_edges(&mut self, edges: &[Edge]) {
        let block = |&[u, v]: &Edge| Block { columns: Run::single(u), rows: Run::single(v) };
        self.current.extend(edges.iter().map(block));
    }

    pub fn add_blocks(&mut self, blocks: &[Block]) {
        self.current.extend(blocks);
    }

    pub fn edges(&self) -> impl Iterator<Item = Edge> {
        self.previous.iter().flat_map(|block| block.edges())
    }

    pub fn bytes(&self) -> u64 {
        (size_of::<Block>() * (self.previous.len() + self.current.len())) as u64
    }
}
