//! The free edges, by rows or by stars.

use crate::columns::{Columns, Run};
use crate::components::Components;
use crate::plan::StorageKind;
use crate::star_board::StarBoard;
use crate::storage::{Bands, Matrix, Storage};
use avoider_core::Result;
use avoider_core::board::nth_pair;
use avoider_core::edge_board::EdgeBoard;
use avoider_core::graph::{Edge, edge};

/// Up to so many pairs, looking each one up is quicker than the star board's sorting.
const FEW_PAIRS: u64 = 400;
const NO_ROWS: &str = "the star board is given only to strategies that need no rows";

pub enum FreeEdges {
    Rows(Box<dyn Storage>),
    Stars(Box<StarBoard>),
}

impl FreeEdges {
    pub fn new(edge_board: EdgeBoard, storage_kind: StorageKind) -> Result<FreeEdges> {
        let mut storage: Box<dyn Storage> = match storage_kind {
            StorageKind::Bands => Box::new(Bands::new(edge_board.n)),
            StorageKind::Matrix => Box::new(Matrix::new(edge_board.n)?),
            StorageKind::Stars => return Ok(FreeEdges::Stars(StarBoard::new(edge_board.n).into())),
        };
        carve(edge_board, &mut *storage);
        Ok(FreeEdges::Rows(storage))
    }

    #[inline]
    pub fn rows(&self) -> &dyn Storage {
        let FreeEdges::Rows(storage) = self else { unreachable!("{NO_ROWS}") };
        &**storage
    }

    #[inline]
    pub fn rows_mut(&mut self) -> &mut dyn Storage {
        let FreeEdges::Rows(storage) = self else { unreachable!("{NO_ROWS}") };
        &mut **storage
    }

    #[inline]
    pub fn contains(&self, [u, v]: Edge) -> bool {
        match self {
            FreeEdges::Rows(storage) => storage.row(v).contains(u),
            FreeEdges::Stars(board) => board.is_free(u, v),
        }
    }

    /// Takes the edges in turn, and stops at the first that is not free.
    #[inline]
    pub fn take_edges(&mut self, edges: &[Edge]) -> Result<(), Edge> {
        match self {
            FreeEdges::Rows(storage) => storage.take_edges(edges),
            FreeEdges::Stars(board) => board.take_edges(edges),
        }
    }

    /// Keeps only the free edges.
    #[inline]
    pub fn retain_free(&self, edges: &mut Vec<Edge>) {
        match self {
            FreeEdges::Rows(storage) => storage.retain_free(edges),
            FreeEdges::Stars(board) => edges.retain(|&[u, v]| board.is_free(u, v)),
        }
    }

    pub fn bytes(&self) -> u64 {
        match self {
            FreeEdges::Rows(storage) => storage.bytes(),
            FreeEdges::Stars(board) => board.bytes(),
        }
    }

    /// The number of free edges between two components. Within one, each counts twice.
    pub fn count_between(&self, components: &Components, x: u32, y: u32) -> u64 {
        let pairs = u64::from(components.size(x)) * u64::from(components.size(y));
        match self {
            FreeEdges::Stars(board) if pairs > FEW_PAIRS => {
                let [us, vs] = [x, y].map(|v| components.sorted_members(v));
                let label = components.label(x);
                board.free_pairs(&us, |u| components.label(u) == label, &vs)
            }
            _ => {
                let at =
                    |u| components.members(y).filter(move |&v| u != v && self.contains(edge(u, v)));
                components.members(x).flat_map(at).count() as u64
            }
        }
    }

    /// A run that holds the other end of every join at the component of `x`.
    pub fn reach(&self, components: &Components, x: u32) -> Run {
        match self {
            FreeEdges::Rows(_) => Run::new(0, u32::MAX),
            FreeEdges::Stars(board) => {
                components.members(x).map(|v| board.window(v)).fold(Run::new(0, 0), Run::hull)
            }
        }
    }
}

/// Takes the pairs that are no elements out of a full storage.
fn carve(edge_board: EdgeBoard, storage: &mut dyn Storage) {
    let Some(graph) = edge_board.graph() else {
        let [u, v] = nth_pair(edge_board.board.size());
        if v < edge_board.n {
            storage.take(Run::single(v), Columns::Runs(&[Run::new(u, v)]), None);
        }
        return;
    };
    for v in (1..edge_board.n).rev() {
        let ends = graph.neighbors(v).iter().copied().take_while(|&u| u < v).chain([v]);
        let gaps =
            ends.scan(0, |start, end| Some(Run::new(std::mem::replace(start, end + 1), end)));
        storage.take(
            Run::single(v),
            Columns::Runs(&Vec::from_iter(gaps.filter(|gap| gap.len() > 0))),
            None,
        );
    }
}
