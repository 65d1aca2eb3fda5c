//! The second player's strategy in Proposition 3.1.
//!
//! He fixes a group of untouched vertices and claims the edges among them, so that the opponent can
//! touch only one a round. He shares each turn evenly among those left, drops one a round, and
//! isolates the last. A group has four vertices for b ≤ 5n/9 and otherwise three; for b ≥ 11n/19 it
//! has two once n − 1.5b vertices are isolated.
//!
//! The paper leaves three things open. A new group is the vertices with the fewest free edges, and
//! those are also the ones kept. Edges that are already claimed are skipped. Leftover bias goes to
//! the highest free edges.

use super::avoider_graph::AvoiderGraph;
use super::entry::{Entry, Shows};
use super::stars::{Stars, clique, nearest_to_isolation, take_any};
use super::sweep::Sweep;
use crate::plan::Style;
use crate::player::Strategy;
use crate::turn::Turn;
use avoider_basics::Result;
use avoider_rules::{Rulebook, Side, paper};

pub const ENTRY: Entry = Entry {
    name: "isolate",
    sides: &[Side::Enforcer],
    about: "isolates vertices as in Proposition 3.1, which is for 0.49n ≤ b ≤ 0.59n",
    style: Style::Starlike,
    needs_graph: true,
    plays_offers: false,
    positional: false,
    seeded: false,
    most_vertices: u32::MAX,
    bytes_per_vertex: 16,
    shows: Shows::Nothing,
    caveat: Some(caveat),
    parameters: &[],
    make: |_, _| Box::new(Isolate::default()),
};

fn caveat(n: u32, rulebook: Rulebook) -> Option<&'static str> {
    let caveat = "Proposition 3.1 is for 0.49n ≤ b ≤ 0.59n, so its nearest case was played; `isolate-adaptive` suits any b";
    (!paper::is_isolation_bias(n, rulebook.bias[1])).then_some(caveat)
}

#[derive(Default)]
pub struct Isolate {
    pub avoider_graph: AvoiderGraph,
    stars: Stars,
    group: Vec<u32>,
    /// The rounds left for this group.
    rounds: usize,
    isolated: u64,
    leftover: Sweep,
}

impl Isolate {
    fn group_size(&self, n: u64, b: u64) -> usize {
        match () {
            () if 9 * b <= 5 * n => 4,
            () if 19 * b >= 11 * n && 2 * self.isolated + 3 * b >= 2 * n => 2,
            () => 3,
        }
    }

    /// Plays one round of the game with bias `b`, and may take fewer edges.
    pub fn round(&mut self, turn: &mut Turn, b: u64) -> Result<()> {
        self.avoider_graph.catch_up(turn);
        self.group
            .retain(|&v| self.avoider_graph.degree(v) == 0 && turn.ownership.free_degree(v) > 0);
        self.group.sort_by_key(|&v| turn.ownership.free_degree(v));
        // Outside the proposition's range, the last vertex may need more rounds.
        self.rounds = self.rounds.saturating_sub(1).max(1);
        self.group.truncate(self.rounds);
        let mut left = b.min(turn.needed());
        if self.group.is_empty() {
            self.rounds = self.group_size(turn.n().into(), b);
            self.group = match turn.is_on_star_board() {
                true => nearest_to_isolation(turn, self.rounds),
                // Within `non-planarity` only some of Avoider's edges count as touching.
                false => self.avoider_graph.nearest_to_isolation(turn, self.rounds),
            };
            left -= take_any(turn, clique(&self.group), left)?;
        }
        for (at, &v) in self.group.iter().enumerate() {
            left -= self.stars.take(turn, v, left / (self.group.len() - at) as u64)?;
            self.isolated += u64::from(turn.ownership.free_degree(v) == 0);
        }
        Ok(())
    }
}

impl Strategy for Isolate {
    fn name(&self) -> &str {
        ENTRY.name
    }

    fn play(&mut self, turn: &mut Turn) -> Result<()> {
        self.round(turn, turn.needed())?;
        self.leftover.play(turn)
    }
}
