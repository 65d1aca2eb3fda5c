//! A board for the tests that look inside a strategy.

use crate::ownership::Ownership;
use crate::plan::StorageKind;
use crate::turn::Turn;
use avoider_basics::limits::Limits;
use avoider_basics::rng::Rng;
use avoider_boards::board::Board;
use avoider_boards::edge_board::EdgeBoard;
use avoider_rules::{Rulebook, Side};

/// Hands `game` an empty K_n, on a storage that depends on the seed. Both sides' edges are listed.
pub fn on_board<T>(n: u32, rulebook: Rulebook, seed: u64, game: impl FnOnce(&mut Turn) -> T) -> T {
    let board = Board::complete(n, "non-planar".parse().unwrap());
    let edge_board = EdgeBoard::new(&board);
    let storage_kind = [StorageKind::Runs, StorageKind::Matrix][seed as usize % 2];
    let ownership = Ownership::new(edge_board, storage_kind, true).unwrap();
    game(&mut Turn::new(edge_board, ownership, rulebook, None, &Limits::default().start()))
}

/// Has a side with bias 1 take a random edge.
pub fn take_random(turn: &mut Turn, side: Side, rng: &mut Rng) {
    let edge = turn.ownership().nth_free(rng.below(turn.free_edges()));
    turn.run(side, |turn| turn.claim_edges(&[edge])).unwrap();
}
