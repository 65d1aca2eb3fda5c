//! Every strategy by name. `play`, `list` and the help all read this.

use crate::perfect::Perfect;
use avoider_arena::plan::Style;
use avoider_arena::strategy::{STRATEGIES, Strategy};
use avoider_core::board::Board;
use avoider_core::limits::Watch;
use avoider_core::names::{normalize, unknown};
use avoider_core::rules::{Side, Terms};
use avoider_core::{Result, ensure};

const PERFECT: (&str, &str) = ("perfect", "plays as the solver does, on at most 128 elements");

/// What a strategy is told before its game.
pub struct Seat<'a> {
    /// The board and its losing sets.
    pub board: &'a Board,
    /// The rules.
    pub terms: Terms,
    /// The side to play.
    pub side: Side,
    /// The game's seed.
    pub seed: u64,
    /// Threads for a search; 0 for all cores.
    pub threads: usize,
    /// The limits.
    pub watch: &'a Watch,
}

/// The name and description of each strategy that can play a side.
pub fn strategies(side: Side) -> Vec<(&'static str, &'static str)> {
    let suited = STRATEGIES.iter().filter(|entry| entry.sides.contains(&side));
    suited.map(|entry| (entry.name, entry.about)).chain([PERFECT]).collect()
}

/// The named strategy, ready to play, and the style of its claims.
pub fn make(name: &str, seat: &Seat) -> Result<(Box<dyn Strategy>, Style)> {
    if normalize(name) == PERFECT.0 {
        return Ok((Box::new(Perfect::new(seat)?), Style::Scattered));
    }
    let (side, suited) =
        (seat.side, Vec::from_iter(strategies(seat.side).into_iter().map(|(name, _)| name)));
    let entry = STRATEGIES.iter().find(|entry| entry.name == normalize(name));
    let entry = entry.ok_or_else(|| {
        unknown(&format!("strategy for the {side}"), name, suited.iter().copied())
    })?;
    ensure!(
        entry.sides.contains(&side),
        Input,
        "`{}` does not play the {side}; those that do are {}",
        entry.name,
        suited.join(", ")
    );
    Ok((entry.make(side, seat.seed), entry.style))
}
