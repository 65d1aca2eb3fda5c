//! Takes free edges at random, at a cost per edge that does not grow as the board fills.
//!
//! A player with a small share of the board draws each edge by its rank among the free ones. A
//! player with a large share goes through all the edges in a shuffled order and skips the owned
//! ones, which is the same distribution and needs no search.

use super::entry::{Entry, Shows};
use super::shuffle::Shuffle;
use crate::plan::Style;
use crate::player::Strategy;
use crate::turn::Turn;
use avoider_basics::Result;
use avoider_basics::rng::Rng;
use avoider_graphs::graph::Edge;
use avoider_rules::Side;

pub const ENTRY: Entry = Entry {
    name: "random",
    sides: &[Side::Avoider, Side::Enforcer],
    about: "takes free edges at random, from --seed",
    needs_graph: false,
    plays_offers: true,
    seeded: true,
    style: Style::Scattered,
    positional: false,
    most_vertices: u32::MAX,
    bytes_per_vertex: 8,
    shows: Shows::Nothing,
    caveat: None,
    parameters: &[],
    make: |rng, _| Box::new(Random { rng, shuffle: None, waiting: Vec::new(), batch: Vec::new() }),
};

/// Below this a computed shuffle has too few values to mix well, and ranks are quick anyway.
const LEAST_SHUFFLED: u32 = 512;

struct Random {
    rng: Rng,
    shuffle: Option<Shuffle>,
    /// The next edges of the shuffle, last first.
    waiting: Vec<Edge>,
    batch: Vec<Edge>,
}

impl Random {
    /// An offer is as large as the rules allow.
    fn offer_or_keep(&mut self, turn: &mut Turn) -> Result<()> {
        (0..turn.allowed()).try_for_each(|_| {
            let edge = turn.nth_free(self.rng.below(turn.free_edges()));
            turn.claim_edges(edge.as_slice())
        })
    }
}

impl Strategy for Random {
    fn name(&self) -> &str {
        ENTRY.name
    }

    fn play(&mut self, turn: &mut Turn) -> Result<()> {
        let [own, other] =
            [turn.side(), turn.side().other()].map(|side| turn.rulebook().bias[side as usize]);
        if turn.rulebook().game.has_offers() {
            return self.offer_or_keep(turn);
        } else if turn.n() < LEAST_SHUFFLED || own < other / 16 || !turn.is_complete() {
            return (0..turn.needed()).try_for_each(|_| {
                let edge = turn.ownership().nth_free(self.rng.below(turn.free_edges()));
                turn.claim_edges(&[edge])
            });
        }
        if turn.needed() == turn.free_edges() {
            return turn.claim_block(0..turn.n(), 0..turn.n()).map(drop);
        }
        let shuffle = self.shuffle.get_or_insert_with(|| Shuffle::new(turn.n(), &mut self.rng));
        while turn.needed() > 0 {
            if self.waiting.is_empty() {
                shuffle.refill(&mut self.waiting);
                turn.ownership().storage.retain_free(&mut self.waiting);
            }
            let rest = (self.waiting.len() as u64).saturating_sub(turn.needed());
            self.batch.clear();
            self.batch.extend(self.waiting.drain(rest as usize..));
            turn.ownership().storage.retain_free(&mut self.batch);
            turn.claim_edges(&self.batch)?;
        }
        Ok(())
    }
}
