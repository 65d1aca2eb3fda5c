//! How large a board may be.

use crate::names::grouped;
use crate::{Result, ensure};

/// The most vertices, edges or elements on a board that is not a complete graph.
pub const MAX_LISTED: usize = 10_000_000;

/// The most text in a file of one board, and in a line of a stream of graphs.
pub const MAX_BYTES: u64 = 1 << 28;

/// Refuses more names or edges than a board may have.
pub(super) fn check_count(count: usize, things: &str) -> Result<()> {
    ensure!(
        count <= MAX_LISTED,
        Limit,
        "a board has at most {} {things}",
        grouped(MAX_LISTED as u64)
    );
    Ok(())
}
