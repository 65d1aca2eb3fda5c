//! Who plays against the person, and his replies.

use super::work::Workshop;
use crate::{Error, Game, Limits, Result, Side};
use avoider_core::family::Family;
use avoider_lab::registry::{self, Seat, Seated};
use avoider_lab::reply::reply;
use avoider_lab::sitting::Sitting;
use avoider_solver::{Options, Prepared, Solver};
use std::time::Duration;

/// The solver reaches a game if it finds the winner so soon.
const REACH: Duration = Duration::from_secs(2);
const LONGEST_REPLY: Duration = Duration::from_secs(10);

pub fn solver(sitting: &Sitting, limits: &Limits) -> Result<Solver> {
    let (terms, watch) = (sitting.terms, limits.start());
    let prepared = Prepared::new(sitting.ground.board.small()?, terms.game, &watch);
    Ok(prepared.solver(terms, Options { threads: 1, ..Options::default() }, watch))
}

pub struct Opponent<'a> {
    pub side: Side,
    pub seed: u64,
    pub workshop: &'a Workshop,
    pub limits: &'a Limits,
}

impl Opponent<'_> {
    fn seat(&self, name: &str, sitting: &Sitting, limits: &Limits) -> Result<Seated> {
        let (board, terms, watch) = (sitting.ground.board, sitting.terms, &limits.start());
        registry::seat(
            name,
            &Seat { board, terms, side: self.side, seed: self.seed, threads: 1, watch },
        )
    }

    /// The strategy that suits a game out of the solver's reach.
    fn stand_in(&self, sitting: &Sitting) -> &'static str {
        let suited = match (sitting.terms.game, sitting.ground.board.family()) {
            (Game::AvoiderEnforcer, Some(Family::NonPlanar)) => ["short-cycles", "trap"],
            (
                Game::AvoiderEnforcer,
                Some(Family::Cycles(_) | Family::Minor(_) | Family::NonColorable(_)),
            ) => ["forest", "starve"],
            _ if self
                .seat("potential", sitting, &self.workshop.within(self.limits, REACH))
                .is_ok() =>
            {
                ["potential"; 2]
            }
            _ => ["random"; 2],
        };
        suited[self.side as usize]
    }

    /// The strategy asked for. For a blank name, `perfect` if the solver reaches the game.
    pub fn choose(&self, asked: &str, sitting: &Sitting) -> Result<String> {
        let name = avoider_core::names::normalize(asked);
        if name == "perfect" {
            return sitting.ground.board.small().map(|_| name);
        } else if !name.is_empty() {
            return self.seat(asked, sitting, self.limits).map(|_| asked.trim().into());
        }
        let solved = solver(sitting, &self.workshop.within(self.limits, REACH))
            .and_then(|mut solver| solver.winner(solver.start()));
        Ok(if solved.is_ok() { "perfect" } else { self.stand_in(sitting) }.into())
    }

    /// Makes his turn. Returns a note if another strategy had to make it.
    pub fn reply(&self, name: &str, sitting: &mut Sitting) -> Result<Option<String>> {
        let limits = self.workshop.within(self.limits, LONGEST_REPLY);
        let turn = |name| reply(sitting, &self.seat(name, sitting, &limits)?, &limits.start());
        let (taken, note) = match turn(name) {
            Err(Error::Limit(cause)) if !self.limits.is_stopped() => {
                let other = self.stand_in(sitting);
                (turn(other)?, Some(format!("This reply is by {other}, not {name}: {cause}.")))
            }
            taken => (taken?, None),
        };
        sitting.take(taken)?;
        if sitting.ending.is_none() && sitting.mover() == self.side {
            sitting.step(None)?;
        }
        Ok(note)
    }
}
