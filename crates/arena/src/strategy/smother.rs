//! An Enforcer for Question 4.1 who is stronger than `squeeze`, but needs a bit for each edge.
//!
//! He cuts off components as `squeeze` does. With the rest of the turn he takes the joins among the
//! cheapest components, so that each edge lowers two small cuts, and Avoider cannot save two of them
//! with one move. He keeps a list of components with no join between them. One leaves it when it
//! grows or is cut off, and the next to enter is the cheapest of the others.

use super::entry::{Entry, Shows};
use super::siege::{CYCLES, Siege};
use super::stars::take_between;
use crate::columns::End;
use crate::cuts::{Cheapest, Live};
use crate::plan::Style;
use crate::player::Strategy;
use crate::turn::Turn;
use avoider_core::Result;
use avoider_core::rules::Side;

pub const ENTRY: Entry = Entry {
    name: "smother",
    sides: &[Side::Enforcer],
    about: "cuts off components, and takes the joins among those that are next",
    style: Style::Scattered,
    positional: false,
    needs_graph: true,
    plays_offers: false,
    seeded: false,
    most_vertices: u32::MAX,
    shows: Shows::Nothing,
    caveat: None,
    parameters: &[CYCLES],
    make: |_, values| Box::new(Smother { siege: Siege::new(values[0]), listed: Vec::new() }),
};

struct Smother {
    siege: Siege,
    /// As they were when they entered.
    listed: Vec<Live>,
}

impl Smother {
    fn extend_list(&mut self, turn: &mut Turn) -> Result<()> {
        let mut is_listed = vec![false; turn.n() as usize];
        self.listed.retain(|live| turn.ownership().components.size(live.name) == live.size);
        self.listed.iter().for_each(|live| is_listed[live.name as usize] = true);
        while turn.needed() > 0
            && let [next] = turn
                .ownership
                .cheapest(Cheapest::new(1, End::High), |_, live| !is_listed[live.name as usize])[..]
        {
            for other in &self.listed {
                take_between(turn, next.name, other.name, turn.needed())?;
            }
            if turn.needed() > 0 {
                is_listed[next.name as usize] = true;
                self.listed.push(next);
            }
        }
        Ok(())
    }
}

impl Strategy for Smother {
    fn name(&self) -> &str {
        ENTRY.name
    }

    fn play(&mut self, turn: &mut Turn) -> Result<()> {
        self.siege.cut_off(turn)?;
        self.extend_list(turn)?;
        self.siege.finish(turn)
    }
}
