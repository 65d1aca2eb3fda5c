//! The solver as a player. It takes the lowest element that keeps the best result within reach, so
//! its play does not depend on threads or on the table.

use crate::registry::Seat;
use avoider_arena::referee::Turn;
use avoider_arena::strategy::Strategy;
use avoider_core::Result;
use avoider_core::rules::{Side, Terms};
use avoider_core::state::{Move, State};
use avoider_solver::{Options, Prepared, Solver};
use std::cell::RefCell;
use std::rc::Rc;

#[derive(Clone)]
pub struct Perfect {
    solver: Rc<RefCell<Solver>>,
    terms: Terms,
}

impl Perfect {
    pub fn new(seat: &Seat) -> Result<Perfect> {
        let prepared = Prepared::new(seat.board.small()?, seat.terms.game, seat.watch);
        // Both sides may be this strategy.
        let options = Options {
            threads: seat.threads,
            table_bytes: Some(seat.watch.memory() / 3),
            ..Options::default()
        };
        Ok(Perfect {
            solver: Rc::new(prepared.solver(seat.terms, options, seat.watch.clone()).into()),
            terms: seat.terms,
        })
    }
}

impl Strategy for Perfect {
    fn name(&self) -> &str {
        "perfect"
    }

    fn play(&mut self, turn: &mut Turn) -> Result<()> {
        let mut solver = self.solver.borrow_mut();
        let owned = [Side::Avoider, Side::Enforcer]
            .map(|side| turn.elements_since(side, 0).map(|e| 1u128 << e).sum::<u128>());
        let free = solver.start().free & !(owned[0] | owned[1]);
        let mut state = State { owned, free, mover: turn.side(), quota: turn.needed() as u8 };
        while state.mover == turn.side()
            && let Some(step @ Move::Take(element)) = solver.lowest_move(state)?
        {
            turn.claim_element(element.into())?;
            state = state.after(step, self.terms);
        }
        Ok(())
    }
}
