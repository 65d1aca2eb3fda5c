//! The first player in the isolation game: he touches the vertex that is nearest to being isolated,
//! and with the same edge the nearest other one that he can.

use super::avoider_graph::AvoiderGraph;
use super::entry::{Entry, Shows};
use super::stars::Stars;
use crate::plan::Style;
use crate::player::Strategy;
use crate::turn::Turn;
use avoider_core::Result;
use avoider_core::rules::Side;

pub const ENTRY: Entry = Entry {
    name: "spoiler",
    sides: &[Side::Avoider],
    about: "touches the vertices that are nearest to being isolated",
    positional: true,
    style: Style::Scattered,
    needs_graph: true,
    plays_offers: false,
    seeded: false,
    most_vertices: u32::MAX,
    shows: Shows::Nothing,
    caveat: None,
    parameters: &[],
    make: |_, _| Box::new(Spoiler::default()),
};

#[derive(Default)]
struct Spoiler {
    avoider_graph: AvoiderGraph,
    stars: Stars,
}

impl Strategy for Spoiler {
    fn name(&self) -> &str {
        ENTRY.name
    }

    fn play(&mut self, turn: &mut Turn) -> Result<()> {
        while turn.needed() > 0 {
            self.avoider_graph.catch_up(turn);
            let [v] = self.avoider_graph.nearest_to_isolation(turn, 1)[..] else {
                turn.claim_edges(&[turn.ownership().nth_free(0)])?;
                continue;
            };
            // Looking an edge up is the slow part, so it is done only for a better partner.
            let mut best: Option<(u32, u32)> = None;
            for &u in self.avoider_graph.open(turn) {
                let free = turn.free_degrees()[u as usize];
                if best.is_none_or(|(least, _)| free < least) && turn.is_free(u, v) {
                    best = Some((free, u));
                }
            }
            match best {
                Some((_, u)) => turn.claim(u, v)?,
                None => _ = self.stars.take(turn, v, 1)?,
            }
        }
        Ok(())
    }
}
