//! The game in which a strategy is to play.

use avoider_basics::limits::Watch;
use avoider_boards::board::Board;
use avoider_rules::{Rulebook, Side};

/// What a strategy is told before its game.
pub struct Seat<'a> {
    /// The board and its losing sets.
    pub board: &'a Board,
    /// The rules.
    pub rulebook: Rulebook,
    /// The side to play.
    pub side: Side,
    /// The game's seed.
    pub seed: u64,
    /// Threads for a search; 0 for all cores.
    pub threads: usize,
    /// The limits.
    pub watch: &'a Watch,
}
