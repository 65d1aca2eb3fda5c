//! A game as a user describes it.

use avoider_core::bias::Bias;
use avoider_core::board::Board;
use avoider_core::rules::{Game, Rules, Side, Terms};
use avoider_core::{Result, board};

/// A board, its losing sets and the rules. It starts as strict (1:1) with Avoider first.
#[derive(Clone, Debug)]
pub struct Setup {
    pub(crate) board: Board,
    bias: Bias,
    game: Game,
    rules: Rules,
    first: Side,
}

impl Setup {
    /// A game on a board such as `"K7"`, with a family such as `"cycle"` or `"non-3-colorable"`.
    pub fn new(board: &str, family: &str) -> Result<Setup> {
        Setup::on(Board::complete(board::complete(board)?, family.parse()?))
    }

    pub(crate) fn on(board: Board) -> Result<Setup> {
        Ok(Setup {
            board,
            bias: "1:1".parse()?,
            game: Game::default(),
            rules: Rules::default(),
            first: Side::default(),
        })
    }

    /// Sets the bias: `"3"`, `"2:5"`, a formula such as `"1:0.59n"`, or `"theorem-1.2"`. A formula
    /// is evaluated exactly and rounded up.
    pub fn bias(self, bias: &str) -> Result<Setup> {
        Ok(Setup { bias: bias.parse()?, ..self })
    }

    /// Sets the rules.
    pub fn rules(self, rules: Rules) -> Setup {
        Setup { rules, ..self }
    }

    /// Sets who starts.
    pub fn first(self, first: Side) -> Setup {
        Setup { first, ..self }
    }

    /// Sets what owning a whole set means.
    pub fn game(self, game: Game) -> Setup {
        Setup { game, ..self }
    }

    pub(crate) fn terms(&self, notes: &mut Vec<String>) -> Result<Terms> {
        Ok(Terms {
            game: self.game,
            rules: self.rules,
            bias: self.bias.at(self.board.n(), notes)?,
            first: self.first,
        })
    }
}
