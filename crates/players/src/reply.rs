//! A strategy's next turn in a [`History`], made under the referee.

use crate::history::History;
use crate::registry::Seated;
use avoider_arena::plan::StorageKind;
use avoider_arena::player::Strategy;
use avoider_arena::referee::Referee;
use avoider_arena::turn::Turn;
use avoider_basics::limits::Watch;
use avoider_basics::{Error, Result};
use avoider_rules::Side;

/// Stops the referee where the history has come to.
fn pause() -> Error {
    Error::Limit("the game goes no further".into())
}

/// Repeats turns, and then hands over to a strategy if there is one.
struct Retracing<'a> {
    turns: Vec<&'a Vec<u64>>,
    then: Option<Box<dyn Strategy>>,
    /// What was on offer at the end of each of its turns.
    offers: Vec<Vec<u64>>,
}

impl Strategy for Retracing<'_> {
    fn name(&self) -> &str {
        self.then.as_ref().map_or("person", |strategy| strategy.name())
    }

    fn play(&mut self, turn: &mut Turn) -> Result<()> {
        let scripted = self.turns.pop();
        scripted.into_iter().flatten().try_for_each(|&e| turn.claim_element(e))?;
        let played = match &mut self.then {
            // Its last scripted turn is the one under way, which may have been begun.
            Some(strategy) if self.turns.is_empty() && turn.needed() > 0 => strategy.play(turn),
            None if scripted.is_none() => Err(pause()),
            _ => Ok(()),
        };
        self.offers.push(turn.offered());
        played
    }
}

/// The elements of Waiter's offers. In each, those of the turn that it repeats come first, as they did there.
fn in_order<'a>(offers: Vec<Vec<u64>>, turns: impl Iterator<Item = &'a Vec<u64>>) -> Vec<u64> {
    let ordered = |(mut offer, turn): (Vec<u64>, &Vec<u64>)| {
        offer.sort_by_key(|e| turn.iter().position(|other| other == e).unwrap_or(usize::MAX));
        offer
    };
    offers.into_iter().zip(turns).flat_map(ordered).collect()
}

/// The elements that a strategy adds to the turn under way.
///
/// One with a memory plays the game again from its start, so that it plays as it would in `play`.
/// If the earlier moves were not its own, it takes over the position as it is.
pub fn reply(history: &History, seated: &Seated, watch: &Watch) -> Result<Vec<u64>> {
    let &History { edge_board, rulebook, .. } = history;
    let side = history.mover();
    let turns = |side: Side| {
        let own =
            history.turns.iter().enumerate().filter(|&(at, _)| history.rulebook.mover(at) == side);
        Vec::from_iter(own.map(|(_, turn)| turn).rev())
    };
    let attempt = |scripted| {
        let mut mover =
            Retracing { turns: scripted, then: Some((seated.factory)()), offers: Vec::new() };
        let mut other = Retracing { turns: turns(side.other()), then: None, offers: Vec::new() };
        let mut players: [&mut dyn Strategy; 2] = [&mut mover, &mut other];
        players.rotate_left(side as usize);
        let referee = Referee {
            edge_board,
            rulebook,
            storage_kind: StorageKind::Matrix,
            lists_both: true,
            keeps_last_move: false,
            strategy_bytes: 0,
            ends: None,
            recorder: None,
            watch,
        };
        let outcome = referee.play(players)?;
        outcome.stopped.filter(|cause| *cause != pause()).map_or(Ok(()), Err)?;
        if rulebook.game.has_offers() && side == Side::Q {
            return Ok(in_order(mover.offers, turns(side).into_iter().rev()));
        }
        Ok(Vec::from_iter(
            outcome.edges[side as usize].iter().filter_map(|&edge| edge_board.element(edge)),
        ))
    };
    let before = Vec::from_iter(turns(side).into_iter().rev().flatten().copied());
    let is_new = |e: &u64| history.owners[*e as usize].is_none();
    let again = (!seated.positional).then(|| attempt(Vec::new()).ok()).flatten().filter(
        |taken: &Vec<u64>| {
            taken
                .strip_prefix(&before[..])
                .is_some_and(|new| new.len() as u64 >= history.picks()[0] && new.iter().all(is_new))
        },
    );
    Ok(again.map_or_else(|| attempt(turns(side)), Ok)?.split_off(before.len()))
}
