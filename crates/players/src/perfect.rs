//! The solver as a player. It takes the lowest element that keeps the best result within reach, so
//! its play does not depend on threads or on the table.

use crate::seat::Seat;
use avoider_arena::player::Strategy;
use avoider_arena::turn::Turn;
use avoider_basics::Result;
use avoider_rules::state::{Elements, State};
use avoider_rules::{Move, Phase, Rulebook, Side};
use avoider_solver::{Options, Prepared, Solver};
use std::cell::RefCell;
use std::rc::Rc;

#[derive(Clone)]
pub struct Perfect {
    solver: Rc<RefCell<Solver>>,
    rulebook: Rulebook,
}

impl Perfect {
    pub fn new(seat: &Seat) -> Result<Perfect> {
        let prepared = Prepared::new(&seat.board.small()?, seat.rulebook.game, seat.watch);
        // Both sides may be this strategy.
        let options = Options {
            threads: seat.threads,
            table_bytes: Some(seat.watch.memory() / 3),
            ..Options::default()
        };
        Ok(Perfect {
            solver: Rc::new(prepared.solver(seat.rulebook, options, seat.watch.clone())?.into()),
            rulebook: seat.rulebook,
        })
    }
}

impl Strategy for Perfect {
    fn name(&self) -> &str {
        "perfect"
    }

    fn play(&mut self, turn: &mut Turn) -> Result<()> {
        let mut solver = self.solver.borrow_mut();
        let owned = Side::BOTH
            .map(|side| Elements::from_iter(turn.elements_since(side, 0).map(|e| e as u8)));
        let free = solver.start().free - (owned[0] | owned[1]);
        let phase = Phase { mover: turn.side(), quota: turn.needed() as u32 };
        let offered = Elements::from_iter(turn.offered().into_iter().map(|e| e as u8));
        let barred =
            if offered.is_empty() || turn.side() == Side::Q { offered } else { free - offered };
        let rounds = solver.start().rounds.less(turn.rounds() as u32);
        let mut state = State { owned, free, barred, phase, rounds };
        while turn.allowed() > 0
            && let Some(step @ Move::Take(element)) = solver.lowest_move(state)?
        {
            turn.claim_element(element.into())?;
            state = state.after(step, self.rulebook);
        }
        Ok(())
    }
}
