//! The solver as a player. It keeps the best result within reach, wins soonest and loses latest. Of such moves it
//! takes the lowest, so its play does not depend on threads.

use crate::seat::Seat;
use avoider_arena::player::Strategy;
use avoider_arena::turn::Turn;
use avoider_basics::Result;
use avoider_rules::state::{Elements, State};
use avoider_rules::{Move, Phase, Rulebook, Side};
use avoider_solver::{Options, Pacer, Prepared, Solver};
use std::cell::RefCell;
use std::rc::Rc;

/// The work on the pace of each pick, which takes some tenths of a second at most.
const PACING: u64 = 1 << 24;

#[derive(Clone)]
pub struct Perfect {
    searches: Rc<RefCell<(Solver, Pacer)>>,
    rulebook: Rulebook,
}

impl Perfect {
    pub fn new(seat: &Seat) -> Result<Perfect> {
        let instance = seat.board.small()?;
        let prepared = Prepared::new(&instance, seat.rulebook.game, seat.watch);
        // Both sides may be this strategy.
        let options = Options {
            threads: seat.threads,
            table_bytes: Some(seat.watch.memory() / 4),
            ..Options::default()
        };
        let solver = prepared.solver(seat.rulebook, options, seat.watch.clone())?;
        let pacer = Pacer::new(&instance, &prepared, seat.rulebook, seat.watch)?;
        Ok(Perfect { searches: Rc::new((solver, pacer).into()), rulebook: seat.rulebook })
    }
}

impl Strategy for Perfect {
    fn name(&self) -> &str {
        "perfect"
    }

    fn play(&mut self, turn: &mut Turn) -> Result<()> {
        let (solver, pacer) = &mut *self.searches.borrow_mut();
        let owned = Side::BOTH
            .map(|side| Elements::from_iter(turn.elements_since(side, 0).map(|e| e as u8)));
        let free = solver.start().free - (owned[0] | owned[1]);
        let phase = Phase { mover: turn.side(), quota: turn.needed() as u32 };
        let offered = Elements::from_iter(turn.offered().into_iter().map(|e| e as u8));
        let barred =
            if offered.is_empty() || turn.side() == Side::Q { offered } else { free - offered };
        let rounds = solver.start().rounds.less(turn.rounds() as u32);
        let mut state = State { owned, free, barred, phase, rounds };
        let mut best = |state| match pacer.step(state, solver.winner(state)?, PACING)? {
            None => solver.lowest_move(state),
            paced => Ok(paced),
        };
        while turn.allowed() > 0
            && let Some(step @ Move::Take(element)) = best(state)?
        {
            turn.claim_element(element.into())?;
            state = state.after(step, self.rulebook);
        }
        Ok(())
    }
}
