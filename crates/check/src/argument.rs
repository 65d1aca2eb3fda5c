//! Why a player gets what he wants, in steps that a person can follow. These are data alone:
//! `avoider_explain` finds them, and this crate tests them. `docs/explanations.md` has the argument for each.

use avoider_basics::Result;
use avoider_basics::bits::Elements;
use avoider_rules::{Game, Side, Winner};
use std::rc::Rc;

/// What one side can force.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Goal {
    /// The side.
    pub side: Side,
    /// Whether a draw is enough for him.
    pub may_draw: bool,
}

impl Goal {
    /// Whether this end of the game reaches it.
    pub fn is_met_by(self, winner: Winner, game: Game) -> bool {
        winner == game.name_of(self.side) || self.may_draw && winner == Winner::Draw
    }
}

/// Why the goal is reached from a position.
#[derive(Clone, Debug)]
pub enum Argument {
    /// The game is over.
    Over,
    /// This side has too few picks left for any set.
    TooFew(Side),
    /// The side with bias p has so many picks left that he cannot miss every set.
    TooMany,
    /// Strict Avoider can make all his picks among these elements, and so many of them are safe together.
    Reserve(Elements),
    /// An element that completes a set goes to the side whose sets count.
    Threat,
    /// The criterion of this name decides the whole game.
    Criterion(&'static str),
    /// Each of this side's live sets has one of these disjoint pairs, and he gets no whole pair.
    Pairing(Side, Vec<[u8; 2]>),
    /// Lehman's theorem, with the first of Maker's two trees.
    Trees(Elements),
    /// Maker cannot get enough of these edges to connect the board.
    Cut(Elements),
    /// Avoider gets more edges than any graph outside the family has.
    Extremal,
    /// Avoider can keep to fewer edges than any graph in the family has.
    Few,
    /// The built-in strategy of this name reaches it against every opponent.
    Strategy(&'static str),
    /// He takes or offers these elements.
    Turn(Elements, Rc<Argument>),
    /// His opponent is to move.
    Cases(Cases),
    /// The renaming turns this position into the one after `turns`, which has been dealt with.
    Same {
        /// They lead there from the position that is explained.
        turns: Vec<Elements>,
        /// The image of each vertex or, with no graph, of each element. It is empty for the identity.
        renaming: Vec<u8>,
    },
    /// The tree is cut here, and a proof stands for the rest.
    Unshown,
}

/// The opponent's turns.
#[derive(Clone, Debug, Default)]
pub struct Cases {
    /// Those that are followed up.
    pub cases: Vec<Case>,
    /// Those that lose to a [threat](Argument::Threat).
    pub threatened: Tally,
    /// Whether some lose the game on the spot.
    pub some_end: bool,
}

/// One of the opponent's turns, which stands for others.
#[derive(Clone, Debug)]
pub struct Case {
    /// What he takes or offers.
    pub taken: Elements,
    /// The free elements that the argument needs. It answers any turn that leaves them.
    pub zone: Elements,
    /// The further turns that do.
    pub outside_zone: Tally,
    /// The turns that a symmetry maps to this one or to one of those.
    pub symmetric: Tally,
    /// The argument after it.
    pub then: Rc<Argument>,
}

/// A number of turns, and the first of them.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// How many there are.
    pub count: u64,
    /// The first few.
    pub first: Vec<Elements>,
}

impl Tally {
    /// A reader would not go through a longer list.
    const MOST_KEPT: usize = 12;

    /// Counts one more.
    pub fn add(&mut self, turn: Elements) {
        self.count += 1;
        if self.first.len() < Self::MOST_KEPT {
            self.first.push(turn);
        }
    }
}

/// What the checker may ask for. It tests each answer. `picks` lead from the start of the game to a
/// position, as the `from` of a proof does.
pub trait Hints {
    /// A renaming that tends to give one image for all equivalent pairs of sets.
    fn renaming(&mut self, sets: [Elements; 2]) -> Vec<u8>;
    /// What a built-in strategy takes or offers there.
    fn turn(&mut self, strategy: &str, picks: &[Option<u8>]) -> Result<Elements>;
    /// A proof of who wins, with a root for each of these positions.
    fn proof(&mut self, ways: &[Vec<Option<u8>>]) -> Result<Vec<u8>>;
}
