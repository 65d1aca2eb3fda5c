//! Two short strategies that put the vertices in one order: by the size of their component, then by
//! their free edges, and then the lowest first.

use super::entry::{Entry, Shows};
use super::stars::take_any;
use super::sweep::Sweep;
use crate::plan::Style;
use crate::player::Strategy;
use crate::turn::Turn;
use avoider_basics::Result;
use avoider_graphs::graph::{Edge, edge};
use avoider_rules::Side;

pub const HURRIED: Entry = Entry {
    name: "hurried",
    sides: &[Side::Avoider],
    about: "takes the first join, with vertices ordered by component size and then free edges",
    make: |_, _| Box::new(Hurried(Order::default())),
    style: Style::Scattered,
    positional: true,
    needs_graph: true,
    plays_offers: false,
    seeded: false,
    most_vertices: u32::MAX,
    bytes_per_vertex: 16,
    shows: Shows::Nothing,
    caveat: None,
    parameters: &[],
};
pub const CUTTING: Entry = Entry {
    name: "cutting",
    sides: &[Side::Enforcer],
    about: "takes all the joins at one vertex after another, in the order of `hurried`",
    make: |_, _| Box::new(Cutting(Order::default(), Sweep::default())),
    ..HURRIED
};

/// The vertices that may still have a join.
#[derive(Default)]
struct Order(Option<Vec<u32>>);

impl Order {
    /// Claims up to `count` joins, first by their first end and then by their second.
    fn take_joins(&mut self, turn: &mut Turn, mut count: u64) -> Result<()> {
        let order = self.0.get_or_insert_with(|| (0..turn.n()).collect());
        turn.free_degrees();
        let ownership = turn.ownership();
        order.sort_by_key(|&v| {
            (ownership.components.size(v), ownership.free_degrees[v as usize], v)
        });
        let mut done = 0;
        while count > 0 && done < order.len() {
            let components = &turn.ownership().components;
            let v = order[done];
            let others =
                order[done..].iter().filter(|&&u| components.label(u) != components.label(v));
            let pairs: Vec<Edge> = others.map(|&u| edge(u, v)).collect();
            count -= take_any(turn, pairs, count)?;
            done += usize::from(count > 0);
        }
        order.drain(..done);
        Ok(())
    }
}

struct Hurried(Order);

impl Strategy for Hurried {
    fn name(&self) -> &str {
        HURRIED.name
    }

    fn play(&mut self, turn: &mut Turn) -> Result<()> {
        for left in (0..turn.needed()).rev() {
            self.0.take_joins(turn, 1)?;
            if turn.needed() > left {
                let edge = turn.ownership.lowest_free();
                turn.claim_edges(&[edge])?;
            }
        }
        Ok(())
    }
}

struct Cutting(Order, Sweep);

impl Strategy for Cutting {
    fn name(&self) -> &str {
        CUTTING.name
    }

    fn play(&mut self, turn: &mut Turn) -> Result<()> {
        self.0.take_joins(turn, turn.needed())?;
        self.1.play(turn)
    }
}
