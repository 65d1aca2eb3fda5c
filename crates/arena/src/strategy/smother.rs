//! An Enforcer for Question 4.1 who is stronger than `squeeze`, but needs a bit for each edge.
//!
//! He cuts off components as `squeeze` does. With the rest of the turn he takes the joins among the
//! cheapest components, so that each edge lowers two small cuts, and Avoider cannot save two of them
//! with one move. He keeps a list of components with no join between them. One leaves it when it
//! grows or is cut off, and the next to enter is the cheapest of the others.

use super::entry::{Entry, Shows};
use super::siege::{CYCLES, Siege};
use super::stars::take_distinct;
use crate::columns::End;
use crate::cuts::{Cheapest, Live};
use crate::plan::Style;
use crate::player::Strategy;
use crate::turn::Turn;
use avoider_basics::Result;
use avoider_graphs::graph::edge;
use avoider_rules::Side;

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
    bytes_per_vertex: 64,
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
        turn.free_degrees();
        let ownership = turn.ownership();
        let free = &ownership.free_degrees;
        self.listed.retain(|live| {
            ownership.components.size(live.name) == live.size
                && ownership.components.members(live.name).any(|v| free[v as usize] > 0)
        });
        let mut is_listed = vec![false; turn.n() as usize];
        let mut vertices = Vec::from_iter(
            self.listed.iter().flat_map(|live| ownership.components.sorted_members(live.name)),
        );
        vertices.iter().for_each(|&v| is_listed[v as usize] = true);
        let first = Cheapest::new(1, End::High);
        while turn.needed() > 0
            && let [next] =
                turn.ownership.cheapest(first, |_, live| !is_listed[live.name as usize])[..]
        {
            let members = turn.ownership().components.sorted_members(next.name);
            // The oldest on the list come first, since they are the next to be cut off.
            let pairs = vertices.iter().flat_map(|&v| members.iter().map(move |&u| edge(u, v)));
            take_distinct(turn, pairs, turn.needed())?;
            if turn.needed() > 0 {
                is_listed[next.name as usize] = true;
                vertices.extend(members);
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
