//! Avoider-Avoider. The question is whether the owner of `sets` can be made to complete one first.

use super::{
    Checker, Claim, Link, Residual, Rule, Shown, covered_by_lighter, misapplied, none_open,
};
use crate::game::Turn;
use crate::mask::{Mask, members};
use crate::refusal::{Checked, require};
use crate::rules::Side;
use crate::system::{self, blocked, taken};

impl<'a, M: Mask> Checker<'a, M> {
    /// No set is empty. The mover takes a dead element as long as there is one.
    pub(super) fn avoider_avoider(
        &mut self,
        [sets, rival]: [Vec<M>; 2],
        free: M,
        (turn, owner): (Turn, Side),
        link: Link,
    ) -> Checked<Shown<M>> {
        let mut position = Residual { sets, rival, schedule: M::NONE, turn: None };
        let live = position.support();
        let turn =
            members(free & !live).fold(turn, |turn, dead| self.game.next_turn(turn, Some(dead)));
        if turn.rounds == Some(0) || position.sets.is_empty() {
            return Ok(Shown::plain(false));
        }
        // A limit that the board cannot reach is none.
        position.turn = Some((
            Turn { rounds: turn.rounds.filter(|&rounds| rounds <= live.size()), ..turn },
            owner,
        ));
        self.follow(position, link, Self::avoider_avoider_rule)
    }

    fn avoider_avoider_rule(
        &mut self,
        position: &Residual<M>,
        claim: &'a Claim,
    ) -> Checked<Shown<M>> {
        let (turn, owner) = position.turn.expect("the position has a turn");
        let free = position.support();
        let is_owners_move = turn.mover == owner;
        let safe = free
            & !system::in_sets_of(if is_owners_move { &position.sets } else { &position.rival }, 1);
        let mut picks = Vec::from_iter(claim.picks.iter().copied().map(Some));
        let mover_wins = match claim.rule {
            Rule::Move if picks.len() == 1 => true,
            Rule::End if picks.is_empty() && turn.quota == 0 => {
                picks.push(None);
                true
            }
            Rule::Each => {
                none_open(safe & !covered_by_lighter(position, claim)?)?;
                picks.extend((turn.quota == 0).then_some(None));
                false
            }
            _ => return misapplied(),
        };
        require(picks.len() == claim.from.len(), "a branch is missing")?;
        for (pick, &link) in picks.into_iter().zip(&claim.from) {
            let Residual { sets, rival, .. } = position;
            let lists = match pick {
                None => [sets.clone(), rival.clone()],
                Some(e) if !safe.has(e) => return Err("a move is not legal".into()),
                Some(e) if is_owners_move => [taken(sets, e), blocked(rival, e)],
                Some(e) => [blocked(sets, e), taken(rival, e)],
            };
            let left = free & !M::gathered(pick);
            self.avoider_avoider(lists, left, (self.game.next_turn(turn, pick), owner), link)?
                .expect(mover_wins != is_owners_move)?;
        }
        Ok(Shown::plain(mover_wins != is_owners_move))
    }
}
