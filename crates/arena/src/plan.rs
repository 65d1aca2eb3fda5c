//! Chooses the storage for a game, and refuses one that cannot fit, before any memory is taken.

use crate::storage::Matrix;
use crate::storage::stars;
use avoider_basics::limits::bytes;
use avoider_basics::names::counted;
use avoider_basics::{Result, ensure};
use avoider_boards::edge_board::EdgeBoard;
use avoider_rules::Rulebook;

avoider_basics::words! {
    /// How the free edges are stored. The game is the same with each.
    #[non_exhaustive]
    StorageKind, "storage" {
        /// Bands of rows with runs of columns, for structured play.
        Runs = "runs",
        /// A bit for each edge.
        Matrix = "matrix",
        /// A run for each vertex, for strategies that take stars on K_n.
        Stars = "stars",
    }
}

/// What a strategy's claims do to runs of free edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Takes edges in the board's order, which leaves runs whole and also makes stars.
    Ordered,
    /// Takes edges by the sizes of Avoider's components, so runs are as long as those allow.
    BySize,
    /// Each edge may split a run.
    Scattered,
    /// As scattered, but Enforcer takes stars, and neither side needs more than the star board.
    Starlike,
    /// Takes single elements, and needs both sides' elements listed.
    Informed,
    /// A user's strategy.
    Unknown,
}

impl Style {
    /// Whether a record lists its edges one by one.
    pub fn scatters(self) -> bool {
        matches!(self, Style::Scattered | Style::Starlike)
    }

    fn suits_stars(self) -> bool {
        matches!(self, Style::Starlike | Style::Ordered)
    }

    /// Whether their game on K_n needs far less than a bit for each edge.
    pub fn is_compact_against(self, other: Style) -> bool {
        let keeps_runs = |style| matches!(style, Style::Ordered | Style::BySize | Style::Unknown);
        self.suits_stars() && other.suits_stars() || keeps_runs(self) && keeps_runs(other)
    }
}

/// On fewer vertices the matrix is quicker than the star board.
const LEAST_FOR_STARS: u32 = 4096;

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
    let scatters = |style: Style| style.scatters() || style == Style::Informed;
    let styles = styles.map(|style| if scatters(style) { Style::Scattered } else { style });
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

/// The storage for a game between strategies of these styles: `wanted`, or else the best one.
///
/// The star board cannot say which edges a star took, so it serves no game that `lists_enforcer`.
pub fn choose(
    edge_board: EdgeBoard,
    rulebook: Rulebook,
    styles: [Style; 2],
    lists_enforcer: bool,
    wanted: Option<StorageKind>,
    strategy_bytes: u64,
    memory: u64,
) -> Result<StorageKind> {
    let n = edge_board.n;
    let size = edge_board.board.size();
    // An offer leaves the board one edge at a time.
    let styles = if rulebook.game.has_offers() { [Style::Scattered; 2] } else { styles };
    let bands = band_bytes(edge_board, rulebook, styles) as u64;
    let matrix = Matrix::bytes_for(n);
    let edges = rulebook.share_of_p(size);
    let graph = graph_bytes(n, edges).saturating_add(strategy_bytes);
    // A user's strategy is safest on the matrix while that is modest.
    let cautious = styles.contains(&Style::Unknown) && matrix <= (1 << 30).min(memory / 2);
    let allows_stars = edge_board.is_graph()
        && edge_board.is_complete()
        && !lists_enforcer
        && styles.into_iter().all(Style::suits_stars);
    ensure!(
        allows_stars || wanted != Some(StorageKind::Stars),
        Input,
        "the storage `stars` is for `balanced` or `spoiler` against `squeeze`, `isolate` or `sweep`, \
         on K_n, with no record, and where only one side's sets count"
    );
    let storage_kind = wanted.unwrap_or(if allows_stars && n >= LEAST_FOR_STARS {
        StorageKind::Stars
    } else if cautious || matrix <= bands {
        StorageKind::Matrix
    } else {
        StorageKind::Runs
    });
    let board = match storage_kind {
        StorageKind::Runs => bands,
        StorageKind::Matrix => matrix,
        StorageKind::Stars => stars::BYTES_PER_VERTEX * u64::from(n),
    };
    let advice = if graph > board && edges > n.into() {
        format!("Avoider would own {}, so raise Enforcer's bias", counted(edges, "edge"))
    } else if storage_kind == StorageKind::Matrix
        || storage_kind == StorageKind::Runs && styles.into_iter().any(Style::scatters)
    {
        "scattered moves need a bit for each edge, so use `forest` against `starve` or `sweep`, or \
         `balanced` against `squeeze` with no record"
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
