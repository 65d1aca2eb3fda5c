//! Searches every reply to a strategy that goes down a list, with the opponent's picks deferred.
//!
//! Such a strategy orders the elements by what it owns itself, and takes the first that is free. It
//! cannot see who owns an element further down its list, so the opponent need not say which he has
//! picked until it comes up. He may then *deny* it, if he has made more picks than denials. Every game
//! has the same moves of the strategy as one of these, namely that which denies just what the
//! strategy passed over. Conversely he can make his picks in the order of his denials: an element
//! that goes before it comes up changes none of the strategy's moves.
//!
//! It holds for the side with bias p = 1, in a game of turns in which only that side's sets count.

use crate::positions::{Fixed, Replay};
use avoider_basics::Result;
use avoider_rules::state::{Elements, State};
use avoider_rules::{Contest, Move, Rulebook, Rules, Side, Winner};
use rustc_hash::FxHashSet;

/// Whether the argument holds for a strategy on this side.
pub fn applies(rulebook: Rulebook, side: Side) -> bool {
    side == Side::P
        && rulebook.bias[0] == 1
        && rulebook.game.contest() == Contest::OneSided
        && !rulebook.game.has_offers()
        && rulebook.fixed_order.is_none()
}

/// A position at the strategy's turn.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Position {
    own: Elements,
    denied: Elements,
    /// How many elements the opponent has picked.
    picks: u32,
}

/// The search.
pub struct Deferring<'a> {
    fixed: &'a Fixed<'a>,
    size: u32,
    q: u32,
    /// The positions from which the strategy always wins.
    won: FxHashSet<Position>,
    /// After a loss: the positions in which the strategy moved, last first.
    line: Vec<Position>,
}

impl<'a> Deferring<'a> {
    /// A search that has not begun.
    pub fn new(fixed: &'a Fixed<'a>) -> Self {
        let size = fixed.edge_board.board.size() as u32;
        let q = fixed.rulebook.bias[1].min(size.into()) as u32;
        Deferring { fixed, size, q, won: FxHashSet::default(), line: Vec::new() }
    }

    /// The number of positions searched.
    pub fn positions(&self) -> u64 {
        (self.won.len() + self.line.len()) as u64
    }

    /// Whether the opponent can win from here.
    fn loses(&mut self, position: Position) -> Result<bool> {
        let Fixed { rulebook, prepared, watch, .. } = self.fixed;
        let Position { own, denied, picks } = position;
        let owns_set = prepared.contains(Side::P, own, watch)?;
        let is_last_round = rulebook.rounds == Some(own.count().into());
        if owns_set || is_last_round || own.count() + picks >= self.size {
            self.line.push(position);
            let is_lost = rulebook.winner(owns_set.then_some(Side::P)) != self.fixed.won();
            self.line.truncate(usize::from(is_lost));
            return Ok(is_lost);
        } else if self.won.contains(&position) {
            return Ok(false);
        }
        let start = State::start(self.size as usize, Rulebook { first: Side::P, ..*rulebook });
        let state = State { owned: [own, denied], free: start.free - own - denied, ..start };
        let wanted = self.fixed.answered(state)?.owned[0] - own;
        if self.loses(Position { own: own | wanted, denied, picks: picks + self.q })? {
            self.line.push(position);
            return Ok(true);
        }
        let has_moved = picks > 0;
        let may_deny = denied.count() < picks || has_moved && rulebook.rules == Rules::Monotone;
        let denied = denied | wanted;
        if may_deny && self.loses(Position { own, denied, picks: picks.max(denied.count()) })? {
            return Ok(true);
        }
        self.won.insert(position);
        self.fixed.check_room(self.positions(), size_of::<Position>())?;
        Ok(false)
    }

    /// The strategy's worst result, and an opponent who brings it about unless it is a win.
    pub fn worst(&mut self) -> Result<(Winner, Option<Replay>)> {
        let rulebook = self.fixed.rulebook;
        let picks = if rulebook.first == Side::Q { self.q } else { 0 };
        if !self.loses(Position { own: Elements::EMPTY, denied: Elements::EMPTY, picks })? {
            return Ok((self.fixed.won(), None));
        }
        // He picks what he denies, in that order, and then what the strategy never takes.
        let mut order = Vec::new();
        let mut listed = self.line[0].own;
        let denials = self.line.iter().rev().map(|position| position.denied);
        for elements in denials.chain([Elements::below(self.size as usize)]) {
            order.extend((elements - listed).members().map(Move::Take));
            listed |= elements;
        }
        let mut order = order.into_iter();
        let mut steps = Vec::new();
        let mut made = 0;
        for position in self.line.iter().rev().filter(|position| position.picks > 0) {
            steps.extend(order.by_ref().take((position.picks - made) as usize));
            steps.extend((rulebook.rules == Rules::Monotone).then_some(Move::EndTurn));
            made = position.picks;
        }
        Ok((rulebook.game.name_of(Side::Q), Some(Replay::new(steps))))
    }
}
