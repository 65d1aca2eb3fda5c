//! The first player in the isolation game: he touches the vertex that is nearest to being isolated,
//! and with the same edge the nearest other one that he can.

use super::entry::{Entry, Shows};
use super::stars::{Stars, nearest_to_isolation};
use crate::columns::End;
use crate::cuts::Cheapest;
use crate::plan::Style;
use crate::player::Strategy;
use crate::turn::Turn;
use avoider_basics::Result;
use avoider_graphs::graph::edge;
use avoider_rules::Side;

pub const ENTRY: Entry = Entry {
    name: "spoiler",
    sides: &[Side::Avoider],
    about: "touches the vertices that are nearest to being isolated",
    positional: true,
    style: Style::Starlike,
    needs_graph: true,
    plays_offers: false,
    seeded: false,
    most_vertices: u32::MAX,
    bytes_per_vertex: 16,
    shows: Shows::Nothing,
    caveat: None,
    parameters: &[],
    make: |_, _| Box::new(Spoiler::default()),
};

#[derive(Default)]
struct Spoiler {
    stars: Stars,
}

impl Strategy for Spoiler {
    fn name(&self) -> &str {
        ENTRY.name
    }

    fn play(&mut self, turn: &mut Turn) -> Result<()> {
        while turn.needed() > 0 {
            let [v] = nearest_to_isolation(turn, 1)[..] else {
                let edge = turn.ownership.lowest_free();
                turn.claim_edges(&[edge])?;
                continue;
            };
            let ownership = &mut turn.ownership;
            let within = ownership.storage.reach(&ownership.components, v);
            let query = Cheapest { most_size: 1, within, ..Cheapest::new(1, End::Low) };
            match ownership.cheapest(query, |ownership, u| ownership.is_free(edge(u.name, v)))[..] {
                [u] => turn.claim(u.name, v)?,
                _ => _ = self.stars.take(turn, v, 1)?,
            }
        }
        Ok(())
    }
}
