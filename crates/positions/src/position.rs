//! The interface between the kinds of game and whatever searches them.
//!
//! Every question is yes or no: does the side with bias p reach his goal? That answer is the
//! position's *value*. Each theory has a type of position that leaves out what cannot matter, and
//! so stands for many states of the real game.

use crate::key::Key;
use crate::search::{Answer, Moves, Search};
use crate::theorem::Certificate;
use avoider_basics::bits::Bits;
use avoider_rules::state::State;
use avoider_rules::{Move, Phase, Rounds, Side, TurnOrder};
use std::hash::Hash;

/// What the side with bias p is after. The two differ only in games that can be drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Goal {
    Win,
    WinOrDraw,
}

/// A position made simpler, or its value.
pub enum Reduced<P> {
    Decided(bool),
    To(P),
}

/// What a position's value depends on.
pub enum Children<P> {
    /// Nothing more.
    Decided(bool),
    /// It is the value of this position, to which forced moves lead.
    Forced(P),
    /// The mover wins exactly if one of these moves from this position does. It is the position
    /// that was asked about, with what has been learnt of it. The likeliest move comes first.
    Choice(P, Moves),
}

pub trait Position<const N: usize>: Copy + Eq + Hash + Send + Sync + 'static {
    /// By how much each missing element divides a set's weight in this theory's potential.
    fn potential_base(turns: TurnOrder) -> f64;

    /// The position for a state of a game that is not over.
    fn of(search: &mut Search<N>, state: State, goal: Goal) -> Self;

    fn mover(self) -> Side;

    /// The position after a legal move.
    fn child(self, search: &mut Search<N>, step: Move) -> Self;

    /// The value, if a glance gives it. The methods below are called only where it does not.
    fn glance(self, search: &mut Search<N>) -> Option<bool>;

    /// Simplifies the position before it is looked up. It may narrow the live sets to it.
    fn reduce(self, search: &mut Search<N>) -> Reduced<Self>;

    /// Whether so little is left that searching again is quicker than using the table.
    fn is_small(self) -> bool;

    /// Positions with equal keys have equal values.
    fn key(self, search: &Search<N>) -> Key<N>;

    /// The children of a reduced position. It may narrow the live sets to it.
    fn children(self, search: &mut Search<N>) -> Answer<Children<Self>>;

    /// Fewer children, found by work that pays only once the first of `moves` has failed.
    fn fewer_children(self, _: &mut Search<N>, _moves: &[Move]) -> Answer<Option<Children<Self>>> {
        Ok(None)
    }

    /// In Avoider-Enforcer, the fewest elements that Avoider can end the game with.
    fn fewest_owned(self, _: &Search<N>) -> u32 {
        0
    }

    /// Narrows the live sets to the position, as `candidates` and `refutation` expect.
    fn narrow(self, search: &mut Search<N>);

    /// Moves that include a winning one if the mover has any, likeliest first. None is left out
    /// for being dominated.
    fn candidates(self, search: &mut Search<N>) -> Answer<Moves>;
}

/// With so few elements left, a miss in the processor's cache costs more than the search.
pub const MOST_UNTABLED: u32 = 5;

/// A position as the proof format states it. `docs/proofs.md` says what each field
/// means in each kind of game.
pub struct Statement<const N: usize> {
    pub own: Bits<N>,
    pub rest: Bits<N>,
    pub phase: Phase,
    pub then: u32,
    pub need: u32,
    pub flag: bool,
    pub rounds: Rounds,
}

impl<const N: usize> Statement<N> {
    /// With the fields that only some theories use left empty.
    #[inline(always)]
    pub fn new(own: Bits<N>, rest: Bits<N>, phase: Phase, rounds: Rounds) -> Self {
        Statement { own, rest, phase, then: 0, need: 0, flag: false, rounds }
    }
}

/// Why a position has its value in a game of offers.
pub struct Round<P, const N: usize> {
    /// Waiter's winning offer, if he wins.
    pub offer: Option<Bits<N>>,
    /// What Client keeps, what is on offer, and the position after that.
    pub answers: Vec<(Bits<N>, Bits<N>, P)>,
}

/// Why the player to move loses, whatever he does.
pub enum Refutation<P, const N: usize> {
    /// Each of these moves from this position loses, and any other is dominated or leads to a leaf.
    Each(P, Moves),
    /// The counting bound holds.
    Count,
    /// Avoider's `turn` wins, by the position `after` it, unless Enforcer takes one of its
    /// elements; and that loses too.
    Reply { turn: Bits<N>, after: P },
}

/// A position whose value can be justified by the rules that the checker knows.
pub trait Provable<const N: usize>: Position<N> {
    fn statement(self) -> Statement<N>;

    /// The same position with these as its `own` and `rest`.
    fn with_sets(self, sets: [Bits<N>; 2]) -> Self;

    /// Whether the checker can see the value for itself.
    fn is_leaf(self, search: &mut Search<N>) -> bool;

    /// Whether the potential gives the value. The live sets have been narrowed to the position.
    fn is_bounded(self, search: &Search<N>) -> bool;

    /// A theorem that gives the value, if one does.
    fn certificate(self, _: &Search<N>) -> Option<Certificate<N>> {
        None
    }

    /// In a game of offers, the reason for a value. There it takes the place of `refutation`.
    fn round(self, _: &mut Search<N>, _value: bool) -> Answer<Option<Round<Self, N>>> {
        Ok(None)
    }

    /// For a position that its mover loses: the reason.
    fn refutation(self, search: &mut Search<N>) -> Answer<Refutation<Self, N>>;
}
