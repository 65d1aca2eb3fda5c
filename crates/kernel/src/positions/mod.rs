//! Claims about positions of the board, each following from earlier ones by a rule.
//!
//! Claims refer only backward, so one pass shows all of them true. Nothing is looked up by a
//! canonical form: each reference brings its permutation, which is checked and applied.

mod claims;
mod contraction;
mod dense;
mod line;
mod maker_breaker;
mod monotone;
mod offers;
mod picks;
mod race;
mod strict;
pub mod symmetry;
pub mod theorems;

use crate::game::{Game, Position};
use crate::lines::Lines;
use crate::refusal::Checked;
use crate::rules::{Kind, Rules, Winner};
use claims::Links;
use contraction::Contractions;
use symmetry::Symmetries;

/// The winner from each start, and the number of claims.
pub fn check(
    lines: &mut Lines,
    game: Game,
    starts: &[Position],
    contracts: bool,
) -> Checked<(Vec<Winner>, u64)> {
    if game.rulebook.fixed_order.is_some() {
        return Err(lines.refuse("a game with a fixed order of picks is proved by residuals"));
    }
    let links = if contracts {
        let applies = matches!(game.rulebook.kind, Kind::AvoiderEnforcer | Kind::MakerBreaker);
        let contractions = Contractions::new(game.shape).filter(|_| applies);
        Links::Contracted(
            contractions.ok_or_else(|| lines.refuse("this game cannot be contracted"))?,
        )
    } else {
        Links::Symmetric(Symmetries::new(game.shape))
    };
    let check = match (game.rulebook.kind, game.rulebook.rules) {
        (Kind::AvoiderEnforcer, Rules::Strict) => claims::check::<strict::Strict>,
        (Kind::AvoiderEnforcer, Rules::Monotone) => claims::check::<monotone::Monotone>,
        (Kind::MakerBreaker, _) => claims::check::<maker_breaker::MakerBreaker>,
        (Kind::AvoiderAvoider | Kind::MakerMaker, _) => claims::check::<race::Race>,
        (Kind::WaiterClient | Kind::ClientWaiter, _) => claims::check::<offers::Round>,
    };
    check(lines, game, links, starts)
}
