//! The solver as a player. It takes the lowest element that keeps the best result within reach, so
//! its play does not depend on threads or on the table.

use crate::registry::Seat;
use avoider_arena::referee::Turn;
use avoider_arena::strategy::Strategy;
use avoider_core::Result;
use avoider_core::graph::{Edge, Graph};
use avoider_core::rules::Terms;
use avoider_core::state::{Move, State};
use avoider_solver::{Options, Prepared, Solver};

pub struct Perfect {
    solver: Solver,
    terms: Terms,
    edges: Vec<Edge>,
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
        let solver = prepared.solver(seat.terms, options, seat.watch.clone());
        Ok(Perfect {
            solver,
            terms: seat.terms,
            edges: Graph::complete(seat.board.n()).into_edges(),
        })
    }
}

impl Strategy for Perfect {
    fn name(&self) -> &str {
        "perfect"
    }

    fn play(&mut self, turn: &mut Turn) -> Result<()> {
        let set = |holds: &dyn Fn(&Edge) -> bool| {
            self.edges.iter().rfold(0, |set, edge| set << 1 | u128::from(holds(edge)))
        };
        let (own, free) =
            (set(&|edge| turn.avoider_edges().contains(edge)), set(&|&[u, v]| turn.is_free(u, v)));
        let owned = [own, set(&|_| true) & !(own | free)];
        let mut state = State { owned, free, mover: turn.side(), quota: turn.needed() as u8 };
        while state.mover == turn.side()
            && let Some(step @ Move::Take(element)) = self.solver.lowest_move(state)?
        {
            let [u, v] = self.edges[usize::from(element)];
            turn.claim(u, v)?;
            state = state.after(step, self.terms);
        }
        Ok(())
    }
}
