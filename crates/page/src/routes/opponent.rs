//! Who plays against the person, and his replies.

use super::call::Call;
use avoider_families::Family;
use avoider_library::{Error, Limits, Result, Side};
use avoider_players::history::History;
use avoider_players::registry::{self, Seated};
use avoider_players::reply::reply;
use avoider_players::seat::Seat;
use avoider_rules::Game;
use avoider_solver::{Options, Prepared, Solver};
use std::time::Duration;

/// The solver reaches a game if it finds the winner so soon.
const REACH: Duration = Duration::from_secs(2);
const LONGEST_REPLY: Duration = Duration::from_secs(10);

pub fn solver(history: &History, limits: &Limits) -> Result<Solver> {
    let rulebook = history.rulebook;
    let watch = limits.start();
    let prepared = Prepared::new(&history.edge_board.board.small()?, rulebook.game, &watch);
    prepared.solver(rulebook, Options { threads: 1, ..Options::default() }, watch)
}

pub struct Opponent<'a> {
    pub side: Side,
    pub seed: u64,
    pub call: &'a Call<'a>,
}

impl Opponent<'_> {
    fn seat(&self, name: &str, history: &History, limits: &Limits) -> Result<Seated> {
        let board = history.edge_board.board;
        let rulebook = history.rulebook;
        let watch = &limits.start();
        registry::seat(
            name,
            &Seat { board, rulebook, side: self.side, seed: self.seed, threads: 1, watch },
        )
    }

    /// The strategy that suits a game out of the solver's reach.
    fn stand_in(&self, history: &History) -> &'static str {
        let suited = match (
            history.rulebook.game,
            history.edge_board.board.family().filter(|_| history.edge_board.is_graph()),
        ) {
            (Game::AvoiderEnforcer, Some(Family::NonPlanar)) => ["short-cycles", "trap"],
            (
                Game::AvoiderEnforcer,
                Some(Family::Cycles(_) | Family::Minor(_) | Family::NonColorable(_)),
            ) => ["forest", "starve"],
            _ if self.seat("potential", history, &self.call.within(REACH)).is_ok() => {
                ["potential"; 2]
            }
            _ => ["random"; 2],
        };
        suited[self.side as usize]
    }

    /// The strategy asked for. For a blank name, `perfect` if the solver reaches the game.
    pub fn choose(&self, asked: &str, history: &History) -> Result<String> {
        let name = avoider_basics::names::normalize(asked);
        if name == "perfect" {
            return history.edge_board.board.small().map(|_| name);
        } else if !name.is_empty() {
            return self.seat(asked, history, &self.call.limits).map(|_| asked.trim().into());
        }
        let solved = solver(history, &self.call.within(REACH))
            .and_then(|mut solver| solver.winner(solver.start()));
        Ok(if solved.is_ok() { "perfect" } else { self.stand_in(history) }.into())
    }

    /// Makes his turn. Returns a note if another strategy had to make it.
    pub fn reply(&self, name: &str, history: &mut History) -> Result<Option<String>> {
        let limits = self.call.within(LONGEST_REPLY);
        let turn = |name| reply(history, &self.seat(name, history, &limits)?, &limits.start());
        let (taken, note) = match turn(name) {
            Err(Error::Limit(cause)) if !self.call.limits.is_stopped() => {
                let other = self.stand_in(history);
                (turn(other)?, Some(format!("This reply is by {other}, not {name}: {cause}.")))
            }
            taken => (taken?, None),
        };
        history.take(taken)?;
        if history.ending.is_none() && history.mover() == self.side {
            history.step(None)?;
        }
        Ok(note)
    }
}
