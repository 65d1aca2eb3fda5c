//! The rules `move`, `each` and `reply`, which rest on the mover's next pick.

use super::claims::{Claimed, Claims, misapplied};
use super::line::{Line, Rule, link};
use crate::game::{Game, Pick, Turn, picked};
use crate::mask::{Mask, Set, members};
use crate::refusal::{Checked, Refusal};
use crate::rules::Side;
use crate::system::is_always_with;

/// The grounds on which one pick is at least as good for the mover as another.
pub enum Dominance {
    None,
    /// He wants an element that lies in more of these sets.
    Heavier(Vec<Set>),
    Lighter(Vec<Set>),
}

/// A position in a game of turns.
pub trait ByPicks: Claimed {
    fn turn(self) -> Turn;

    /// The elements that the mover may take.
    fn choices(self, game: &Game) -> Set;

    fn child(self, game: &mut Game, pick: Pick) -> Self;

    fn dominance(self, game: &mut Game) -> Checked<Dominance>;
}

impl<P: ByPicks> Claims<'_, P> {
    /// Checks a claim by `move` or `each`.
    pub fn by_picks(&mut self, position: P, line: &Line) -> Checked {
        let Turn { mover, quota, .. } = position.turn();
        let mover_wins = line.value == (mover == Side::P);
        let elements = members(position.choices(&self.game)).map(Some);
        let legal = Vec::from_iter(elements.chain((quota == 0).then_some(None)));
        match (line.rule, &line.picks[..]) {
            (Some(Rule::Move), &[pick]) if mover_wins && legal.contains(&pick) => {
                self.step(position, pick, line)
            }
            (Some(Rule::Each), []) if !mover_wins => self.each(position, &legal, line),
            _ => misapplied(),
        }
    }

    /// Checks that Avoider wins in the position `replied`, where he has the picks, and also once Enforcer
    /// has taken any one of them.
    pub fn by_reply(&mut self, position: P, replied: P, line: &Line) -> Checked {
        self.expect(replied, link(&line.after), true)?;
        members(line.picked()).try_for_each(|element| self.step(position, Some(element), line))
    }

    /// Checks that the position after a pick has the line's value.
    fn step(&mut self, position: P, pick: Pick, line: &Line) -> Checked {
        let link = line.steps.iter().find(|step| step.0 == pick);
        let child = position.child(&mut self.game, pick);
        let checked =
            self.expect(child, link.map(|(_, number, images)| (*number, &images[..])), line.value);
        checked.map_err(|cause| after(pick, cause))
    }

    /// A pick that has no step and leads to no leaf has to be dominated by one that is refuted.
    fn each(&mut self, position: P, legal: &[Pick], line: &Line) -> Checked {
        let mut refuted = Set::NONE;
        let mut missing = Vec::new();
        for &pick in legal {
            match (self.step(position, pick, line), pick) {
                (Ok(()), _) => refuted |= picked(pick),
                (Err(_), Some(e)) if line.steps.iter().all(|step| step.0 != pick) => {
                    missing.push(e)
                }
                (Err(cause), _) => return Err(cause),
            }
        }
        let dominance = if missing.is_empty() {
            Dominance::None
        } else {
            position.dominance(&mut self.game)?
        };
        let is_as_good = |better: u8, e: u8| match &dominance {
            Dominance::None => false,
            Dominance::Heavier(sets) => is_always_with(sets, e, better),
            Dominance::Lighter(sets) => is_always_with(sets, better, e),
        };
        match missing.into_iter().find(|&e| !members(refuted).any(|better| is_as_good(better, e))) {
            Some(e) => Err(after(Some(e), "a branch is missing".into())),
            None => Ok(()),
        }
    }
}

fn after(pick: Pick, cause: Refusal) -> Refusal {
    match pick {
        Some(element) => cause.at(format_args!("after element {element}")),
        None => cause.at("after the end of the turn"),
    }
}
