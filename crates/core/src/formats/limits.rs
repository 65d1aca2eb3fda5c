//! How large a board may be.

use crate::names::grouped;
use crate::room::Room;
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

/// Makes room for the pieces that a reader cuts a text into, before it does so.
pub fn take_pieces(text: &str, room: &mut Room) -> Result<()> {
    /// Five for each edge of the largest graph.
    const MOST_PIECES: usize = 5 * MAX_LISTED;
    let ends_piece = |two: &&[u8]| match two[1] {
        b',' | b';' | b'\t' => true,
        b' ' | b'\n' => !b" \n,:{[".contains(&two[0]),
        _ => false,
    };
    let pieces = text.as_bytes().windows(2).filter(ends_piece).take(MOST_PIECES + 1).count();
    ensure!(
        pieces <= MOST_PIECES,
        Limit,
        "a file has at most {} names and cells",
        grouped(MOST_PIECES as u64)
    );
    room.take(pieces as u64, 24)
}
