//! Avoiders who keep their graph planar for as long as any free edge allows it.

use super::avoider_graph::AvoiderGraph;
use super::entry::{Entry, Shows};
use super::planarity::Planarity;
use super::safe_draw::SafeDraw;
use crate::joins::Cost;
use crate::plan::Style;
use crate::player::Strategy;
use crate::turn::Turn;
use avoider_basics::Result;
use avoider_basics::rng::Rng;
use avoider_graphs::graph::{Edge, edge};
use avoider_rules::{Rules, Side};

/// Each move may look at all the pairs in a component, so a larger game would take hours.
const MOST_VERTICES: u32 = 10_000;

pub const PLANAR: Entry = Entry {
    name: "planar",
    about: "takes a random edge that keeps his graph planar",
    seeded: true,
    style: Style::Scattered,
    needs_graph: true,
    plays_offers: false,
    positional: false,
    shows: Shows::Nothing,
    caveat: None,
    parameters: &[],
    make: |rng, _| Planar::boxed(Habit::Random, rng),
    sides: &[Side::Avoider],
    most_vertices: 100_000,
    bytes_per_vertex: 2048,
};
pub const SHORT_CYCLES: Entry = Entry {
    name: "short-cycles",
    about: "plays `forest`, then closes the shortest cycle that keeps his graph planar",
    positional: true,
    style: Style::Scattered,
    needs_graph: true,
    plays_offers: false,
    seeded: false,
    shows: Shows::Nothing,
    caveat: None,
    parameters: &[],
    make: |rng, _| Planar::boxed(Habit::ShortCycles, rng),
    sides: &[Side::Avoider],
    most_vertices: MOST_VERTICES,
    bytes_per_vertex: 2048,
};
pub const HUB: Entry = Entry {
    name: "hub",
    about: "grows stars, then plays `short-cycles`",
    positional: true,
    style: Style::Scattered,
    needs_graph: true,
    plays_offers: false,
    seeded: false,
    shows: Shows::Nothing,
    caveat: None,
    parameters: &[],
    make: |rng, _| Planar::boxed(Habit::Hub, rng),
    sides: &[Side::Avoider],
    most_vertices: MOST_VERTICES,
    bytes_per_vertex: 2048,
};
pub const GREEDY: Entry = Entry {
    name: "greedy",
    about: "plays `short-cycles`, and under monotone rules takes extra edges",
    positional: true,
    style: Style::Scattered,
    needs_graph: true,
    plays_offers: false,
    seeded: false,
    shows: Shows::Nothing,
    caveat: None,
    parameters: &[],
    make: |rng, _| Planar::boxed(Habit::Greedy, rng),
    sides: &[Side::Avoider],
    most_vertices: MOST_VERTICES,
    bytes_per_vertex: 2048,
};

#[derive(Clone, Copy, PartialEq)]
enum Habit {
    Random,
    ShortCycles,
    Hub,
    Greedy,
}

struct Planar {
    habit: Habit,
    rng: Rng,
    avoider_graph: AvoiderGraph,
    planarity: Planarity,
    safe_draw: SafeDraw,
}

impl Planar {
    fn boxed(habit: Habit, rng: Rng) -> Box<dyn Strategy> {
        Box::new(Planar {
            habit,
            rng,
            avoider_graph: AvoiderGraph::default(),
            planarity: Planarity::default(),
            safe_draw: SafeDraw::default(),
        })
    }

    /// An edge from a vertex of highest degree to a lone vertex.
    fn spoke(&mut self, turn: &mut Turn) -> Option<Edge> {
        let lone = self.avoider_graph.open(turn).to_vec();
        let free = turn.free_degrees();
        let mut hubs: Vec<u32> = (0..free.len() as u32).filter(|&v| free[v as usize] > 0).collect();
        hubs.sort_by_key(|&v| std::cmp::Reverse(self.avoider_graph.degree(v)));
        hubs.into_iter()
            .find_map(|v| lone.iter().find(|&&u| turn.is_free(u, v)).map(|&u| edge(u, v)))
    }

    /// The edge that his habit picks among those that keep his graph planar.
    fn safe_edge(&mut self, turn: &mut Turn) -> Result<Option<Edge>> {
        self.avoider_graph.catch_up(turn);
        if turn.free_edges() == 0 || self.planarity.is_lost(turn) {
            return Ok(None);
        } else if self.habit == Habit::Random {
            return self.safe_draw.draw(turn, &mut self.planarity, &mut self.rng);
        }
        let mut found = (self.habit == Habit::Hub)
            .then(|| self.spoke(turn))
            .flatten()
            .or_else(|| turn.lowest_join(Cost::Sum));
        if found.is_none() {
            self.avoider_graph.chords(turn, |turn, edge| {
                found = Some(edge).filter(|&edge| !self.planarity.kills(turn, edge));
                Ok(found.is_some())
            })?;
        }
        Ok(found)
    }

    /// He matches up all lone vertices, so that none can be isolated. Near the end he takes all he
    /// can, in the hope of leaving Enforcer no choice.
    fn take_more(&mut self, turn: &mut Turn) -> Result<()> {
        let q = turn.rulebook().bias[1];
        while turn.free_edges() > q {
            let next = match turn.free_edges() <= q.saturating_mul(2) {
                true => self.safe_edge(turn)?,
                false => turn
                    .lowest_join(Cost::Sum)
                    .filter(|ends| ends.iter().all(|&v| turn.ownership().components.size(v) == 1)),
            };
            let Some(edge) = next else { break };
            turn.claim_edges(&[edge])?;
        }
        Ok(())
    }
}

impl Strategy for Planar {
    fn name(&self) -> &str {
        [PLANAR.name, SHORT_CYCLES.name, HUB.name, GREEDY.name][self.habit as usize]
    }

    fn play(&mut self, turn: &mut Turn) -> Result<()> {
        while turn.needed() > 0 {
            let edge = self.safe_edge(turn)?.unwrap_or_else(|| turn.ownership().nth_free(0));
            turn.claim_edges(&[edge])?;
        }
        if self.habit == Habit::Greedy && turn.rules() == Rules::Monotone {
            self.take_more(turn)
        } else {
            Ok(())
        }
    }
}
