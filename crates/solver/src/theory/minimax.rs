//! Minimax straight from the rules, for any game: the plain mode, and Avoider-Avoider.
//!
//! Here `rest` is the second player's elements, and `flag` says that a draw is enough for the
//! first. With `threats` on, a player of Avoider-Avoider never tries an element that loses at once,
//! and the game is drawn as soon as neither can complete a set.

use super::Theory;
use crate::position::Position;
use crate::search::{Answer, Moves, PASS, Search};
use crate::techniques::Technique;
use crate::word::Word;
use avoider_core::rules::{Game, Rules, Side};
use avoider_core::state::State;

pub struct Minimax;

#[inline(always)]
fn free<W: Word>(search: &Search<W>, position: Position<W>) -> W {
    search.sets.board.all & !(position.own | position.rest)
}

impl Theory for Minimax {
    fn enter<W: Word>(_: &mut Search<W>, state: State, draw_suffices: bool) -> Position<W> {
        Position { rest: W::narrow(state.owned[1]), flag: draw_suffices, ..Position::of(state) }
    }

    #[inline(always)]
    fn child<W: Word>(search: &mut Search<W>, mut position: Position<W>, step: u8) -> Position<W> {
        let first = position.mover == Side::Avoider;
        if step != PASS {
            *(if first { &mut position.own } else { &mut position.rest }) |= W::bit(step);
            position.quota = position.quota.saturating_sub(1);
        }
        if step == PASS || position.quota == 0 && search.shared.terms.rules == Rules::Strict {
            (position.mover, position.quota) =
                (position.mover.other(), if first { search.q } else { search.p });
        }
        position
    }

    #[inline(always)]
    fn settle<W: Word>(search: &mut Search<W>, position: &mut Position<W>) -> Option<bool> {
        let (free, game, Position { own, rest, .. }) =
            (free(search, *position), search.shared.terms.game, *position);
        let making = game == Game::MakerBreaker;
        if search.sets.contains(own) {
            Some(making)
        } else if game != Game::AvoiderAvoider {
            (!search.sets.contains(own | free)).then_some(!making)
        } else if search.sets.contains(rest) {
            Some(true)
        } else {
            // The goal is out of reach, or safe, once the player who would have to slip cannot.
            let at_risk = if position.flag { own } else { rest };
            let over = !free.any()
                || search.uses(Technique::Threats) && !search.sets.contains(at_risk | free);
            over.then_some(position.flag)
        }
    }

    fn choices<W: Word>(_: &Search<W>, _: Position<W>) -> u32 {
        u32::MAX
    }

    fn prepare<W: Word>(_: &mut Search<W>, _: Position<W>) {}

    fn is_leaf<W: Word>(search: &mut Search<W>, mut position: Position<W>) -> bool {
        Self::settle(search, &mut position).is_some()
    }

    #[inline(always)]
    fn expand<W: Word>(search: &mut Search<W>, position: Position<W>) -> Answer {
        let moves = Self::candidates(search, position)?;
        search.choose::<Self>(position, &moves)
    }

    #[inline(always)]
    fn candidates<W: Word>(search: &mut Search<W>, position: Position<W>) -> Answer<Moves> {
        let mut choices = free(search, position);
        let [mine, theirs] = if position.mover == Side::Avoider {
            [position.own, position.rest]
        } else {
            [position.rest, position.own]
        };
        let mut moves = Moves::from_iter((position.quota == 0).then_some(PASS));
        let both_avoid = search.shared.terms.game == Game::AvoiderAvoider;
        if both_avoid && search.uses(Technique::Threats) {
            choices &= !search.sets.threats(mine);
        }
        moves.extend(choices.members());
        if both_avoid && search.uses(Technique::Ordering) {
            // Keep the most safe elements, and save those that the opponent cannot take.
            let (reserve, start) = (search.sets.threats(theirs), usize::from(position.quota == 0));
            moves[start..].sort_by_cached_key(|&e| {
                (search.sets.threats(mine.with(e)) & choices).count()
                    + 2 * u32::from(reserve.has(e))
            });
        }
        Ok(moves)
    }
}
