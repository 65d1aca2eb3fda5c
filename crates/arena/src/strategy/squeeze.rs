//! An Enforcer for Question 4.1, who cuts off Avoider's components as fast as he can.
//!
//! He takes the whole cut of the cheapest component for as long as he can afford it. What is left
//! of the turn would be lost on one component, which Avoider would save. So he spreads it over the
//! smallest group of the cheapest from which one can still be cut off, though Avoider saves one a
//! round: first the joins within the group, and then so as to level their cuts.

use super::entry::{Entry, Shows};
use super::siege::{CYCLES, Siege, cheapest};
use super::stars::{level, take_any};
use crate::cuts::Live;
use crate::plan::Style;
use crate::player::Strategy;
use crate::turn::Turn;
use avoider_basics::Result;
use avoider_graphs::graph::edge;
use avoider_rules::Side;

pub const ENTRY: Entry = Entry {
    name: "squeeze",
    sides: &[Side::Enforcer],
    about: "cuts off the components with the fewest joins, and saves the edges inside them",
    style: Style::Starlike,
    positional: true,
    needs_graph: true,
    plays_offers: false,
    seeded: false,
    most_vertices: u32::MAX,
    bytes_per_vertex: 16,
    shows: Shows::Nothing,
    caveat: None,
    parameters: &[CYCLES],
    make: |_, values| Box::new(Squeeze { siege: Siege::new(values[0]) }),
};

/// Larger groups played no better.
const MOST_IN_GROUP: usize = 8;

struct Squeeze {
    siege: Siege,
}

/// Claims up to `count` of the joins between two components, and returns how many.
fn take_between(turn: &mut Turn, x: u32, y: u32, count: u64) -> Result<u64> {
    let [xs, ys] = [x, y].map(|v| turn.ownership().components.sorted_members(v));
    take_any(turn, xs.iter().flat_map(|&u| ys.iter().map(move |&v| edge(u, v))), count)
}

/// The group on which to spend the rest of the turn.
fn group(turn: &mut Turn) -> Vec<Live> {
    let mut group = cheapest(turn, MOST_IN_GROUP);
    let cuts = Vec::from_iter(group.iter().map(|live| live.cut));
    // What a later turn will have left, after cutting off components that he has not prepared.
    let spare = cuts.last().map_or(0, |usual| turn.rulebook().bias[1] % usual);
    let mut reach = 0;
    let size = (2..=cuts.len()).find(|&size| {
        reach += spare / (size as u64 - 1);
        level(&cuts[..size], turn.needed()) <= reach
    });
    group.truncate(size.unwrap_or(MOST_IN_GROUP));
    group
}

impl Squeeze {
    fn prepare(&mut self, turn: &mut Turn) -> Result<()> {
        let mut group = group(turn);
        for x in 0..group.len() {
            for y in 0..x {
                let taken = take_between(turn, group[x].name, group[y].name, turn.needed())?;
                group[x].cut -= taken;
                group[y].cut -= taken;
            }
        }
        let mut cuts = Vec::from_iter(group.iter().map(|live| live.cut));
        cuts.sort_unstable();
        let level = level(&cuts, turn.needed());
        for live in group {
            self.siege.stars.take_around(turn, live.name, live.cut.saturating_sub(level))?;
        }
        Ok(())
    }
}

impl Strategy for Squeeze {
    fn name(&self) -> &str {
        ENTRY.name
    }

    fn play(&mut self, turn: &mut Turn) -> Result<()> {
        self.siege.cut_off(turn)?;
        if turn.needed() > 0 {
            self.prepare(turn)?;
        }
        self.siege.finish(turn)
    }
}
