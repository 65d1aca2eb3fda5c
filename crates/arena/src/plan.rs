//! Chooses the storage for a game, and refuses one that cannot fit, before any memory is taken.

use crate::storage::Matrix;
use avoider_core::edge_board::EdgeBoard;
use avoider_core::limits::bytes;
use avoider_core::names::counted;
use avoider_core::rules::Rulebook;
use avoider_core::{Result, ensure};

avoider_core::words! {
    /// How the free edges are stored. The game is the same either way.
    #[non_exhaustive]
    StorageKind, "storage" {
        /// Bands of rows with runs of columns, for structured play.
        Bands = "runs",
        /// A bit for each edge.
        Matrix = "matrix",
    }
}

/// What a strategy's claims do to runs of free edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Takes edges in the board's order, and leaves runs whole.
    Ordered,
    /// Takes edges by the sizes of Avoider's components, so runs are as long as those allow.
    BySize,
    /// Each edge may split a run.
    Scattered,
    /// Takes single elements, and needs both sides' elements listed.
    Informed,
    /// A user's strategy.
    Unknown,
}

/// Listed edges and Avoider's components, with room for the verdict.
pub(crate) fn graph_bytes(n: u32, edges: u64) -> u64 {
    (32 * u64::from(n)).saturating_add(edges.saturating_mul(72))
}

/// An estimate of what bands need. The constants are upper bounds on measured games.
fn band_bytes(edge_board: EdgeBoard, rulebook: Rulebook, styles: [Style; 2]) -> f64 {
    let size = edge_board.board.size() as f64;
    let avoider = rulebook.share_of_p(edge_board.board.size()) as f64;
    let n = f64::from(edge_board.n);
    let enforcer = size - avoider;
    if !edge_board.is_complete() {
        return 53.0 * n + 8.0 * size;
    }
    let styles =
        styles.map(|style| if style == Style::Informed { Style::Scattered } else { style });
    // Each turn ends in the middle of a band, and each of Avoider's vertices gets its own.
    let bands = n.min(8.0 * avoider + 8.0);
    let runs = match styles {
        [_, Style::Scattered] => enforcer.min(n * n / 8.0),
        [Style::Scattered, Style::BySize] => bands * avoider.min(n / 4.0) / 2.0,
        [Style::Scattered, _] => avoider,
        _ => 4.0 * bands,
    };
    13.0 * n + 40.0 * bands + 8.0 * runs
}

/// The storage for a game between strategies of these styles: `wanted`, or else the better one.
pub fn choose(
    edge_board: EdgeBoard,
    rulebook: Rulebook,
    styles: [Style; 2],
    wanted: Option<StorageKind>,
    memory: u64,
) -> Result<StorageKind> {
    let n = edge_board.n;
    let size = edge_board.board.size();
    // An offer leaves the board one edge at a time.
    let styles = if rulebook.game.has_offers() { [Style::Scattered; 2] } else { styles };
    let bands = band_bytes(edge_board, rulebook, styles) as u64;
    let matrix = Matrix::bytes_for(n);
    let edges = rulebook.share_of_p(size);
    let graph = graph_bytes(n, edges);
    // A user's strategy is safest on the matrix while that is modest.
    let cautious = styles.contains(&Style::Unknown) && matrix <= (1 << 30).min(memory / 2);
    let storage_kind = wanted.unwrap_or(if cautious || matrix <= bands {
        StorageKind::Matrix
    } else {
        StorageKind::Bands
    });
    let board = if storage_kind == StorageKind::Matrix { matrix } else { bands };
    let advice = if graph > board && edges > n.into() {
        format!("Avoider would own {}, so raise Enforcer's bias", counted(edges, "edge"))
    } else if storage_kind == StorageKind::Matrix || styles.contains(&Style::Scattered) {
        "scattered moves need a bit for each edge, so use `forest` against `starve` or `sweep`"
            .into()
    } else {
        "it grows with n".into()
    };
    ensure!(
        board.saturating_add(graph) <= memory,
        Limit,
        "this game needs about {} and the memory limit is {}; {advice}, or use a smaller board or a larger --memory",
        bytes(board.saturating_add(graph)),
        bytes(memory)
    );
    Ok(storage_kind)
}
