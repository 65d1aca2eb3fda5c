//! An Avoider for Question 4.1, who keeps the edges inside his components few.
//!
//! He plays in stages with a cap of 3, 6, 12, ... on the size of a new component, and raises the
//! cap only when no join is within it. Of the components that have such a join he saves the one with
//! the least cut, since Enforcer could cut it off next. He looks at its eight neighbours of least cut
//! within the cap, and joins it to the one to which it has the fewest edges.

use super::entry::{Entry, Shows};
use crate::columns::End;
use crate::cuts::{Cheapest, Live};
use crate::plan::Style;
use crate::player::Strategy;
use crate::turn::Turn;
use avoider_basics::Result;
use avoider_graphs::graph::Edge;
use avoider_rules::Side;
use rustc_hash::FxHashSet;

pub const ENTRY: Entry = Entry {
    name: "balanced",
    sides: &[Side::Avoider],
    about: "saves the component with the fewest joins, and keeps the sizes even",
    style: Style::Starlike,
    positional: true,
    needs_graph: true,
    plays_offers: false,
    seeded: false,
    most_vertices: u32::MAX,
    bytes_per_vertex: 32,
    shows: Shows::Nothing,
    caveat: None,
    parameters: &[],
    make: |_, _| Box::new(Balanced { cap: FIRST_CAP, stuck: FxHashSet::default() }),
};

const FIRST_CAP: u32 = 3;
/// Longer lists played no better.
const SHORTLIST: usize = 8;

/// Joins only vanish and components only grow, so both fields follow from the position.
struct Balanced {
    cap: u32,
    /// Components that were found to have no join within the cap.
    stuck: FxHashSet<u32>,
}

impl Balanced {
    /// His join for this component, if it has one within the cap.
    fn join_for(&self, turn: &mut Turn, saved: Live) -> Option<Edge> {
        let ownership = &mut turn.ownership;
        let query = Cheapest {
            most_size: self.cap - saved.size,
            within: ownership.storage.reach(&ownership.components, saved.name),
            ..Cheapest::new(SHORTLIST, End::High)
        };
        let neighbours = ownership.cheapest(query, |ownership, other| {
            other.name != saved.name && ownership.are_adjacent(saved.name, other.name)
        });
        let partner = neighbours.into_iter().min_by_key(|other| {
            ownership.storage.count_between(&ownership.components, saved.name, other.name)
        })?;
        ownership.first_join(saved.name, partner.name)
    }

    fn join(&mut self, turn: &mut Turn) -> Option<Edge> {
        while turn.ownership.inside_edges() < turn.free_edges() {
            let most_size = self.cap.saturating_sub(turn.ownership.least_size());
            let query = Cheapest { most_size, ..Cheapest::new(1, End::High) };
            match turn.ownership.cheapest(query, |_, live| !self.stuck.contains(&live.name))[..] {
                [saved] => match self.join_for(turn, saved) {
                    None => _ = self.stuck.insert(saved.name),
                    join => return join,
                },
                _ => {
                    self.cap = self.cap.saturating_mul(2);
                    self.stuck.clear();
                }
            }
        }
        None
    }
}

impl Strategy for Balanced {
    fn name(&self) -> &str {
        ENTRY.name
    }

    fn play(&mut self, turn: &mut Turn) -> Result<()> {
        while turn.needed() > 0 {
            let edge = self.join(turn).unwrap_or_else(|| turn.ownership.lowest_free());
            turn.claim_edges(&[edge])?;
        }
        Ok(())
    }
}
