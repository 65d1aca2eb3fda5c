//! The free edges of a board, in any of three storages behind one interface.

mod interface;
mod matrix;
mod runs;
pub mod stars;
mod tally;

pub use interface::{Form, Rows, Storage};
pub use matrix::Matrix;

use crate::columns::{Columns, Run};
use crate::plan::StorageKind;
use avoider_basics::Result;
use avoider_boards::edge_board::EdgeBoard;
use avoider_graphs::graph::nth_pair;
use runs::Runs;
use stars::StarBoard;

/// A storage in which the whole board is free.
pub fn new(edge_board: EdgeBoard, kind: StorageKind) -> Result<Box<dyn Storage>> {
    let mut storage: Box<dyn Storage> = match kind {
        StorageKind::Runs => Box::new(Runs::new(edge_board.n)),
        StorageKind::Matrix => Box::new(Matrix::new(edge_board.n)?),
        StorageKind::Stars => Box::new(StarBoard::new(edge_board.n)),
    };
    // The star board serves only K_n, from which there is nothing to carve.
    if let Form::Rows(rows) = storage.form_mut() {
        carve(edge_board, rows);
    }
    Ok(storage)
}

/// Takes the pairs that are no elements out of a full storage.
fn carve(edge_board: EdgeBoard, storage: &mut dyn Rows) {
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
