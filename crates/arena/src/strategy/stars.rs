//! Claims edges at a given vertex, at a total cost of one pass over the vertex's edges.

use crate::columns::End;
use crate::cuts::Cheapest;
use crate::ownership::Ownership;
use crate::turn::Turn;
use avoider_basics::Result;
use avoider_graphs::graph::{Edge, edge};
use avoider_rules::Side;

const BATCH: u64 = 256;

pub struct Stars {
    /// The end from which a vertex's neighbours are taken.
    end: End,
    spares_inside: bool,
    /// For each vertex: so many steps from that end, it has no edge that is still wanted.
    cursors: Vec<u32>,
    batch: Vec<Edge>,
}

/// Any edges, from the lowest neighbour up.
impl Default for Stars {
    fn default() -> Stars {
        Stars { end: End::Low, spares_inside: false, cursors: Vec::new(), batch: Vec::new() }
    }
}

impl Stars {
    /// Only joins, from the neighbour at this end on.
    pub fn of_joins(end: End) -> Stars {
        Stars { end, spares_inside: true, ..Stars::default() }
    }

    /// Claims up to `count` free edges at `v`, and returns how many.
    pub fn take(&mut self, turn: &mut Turn, v: u32, count: u64) -> Result<u64> {
        let (n, end) = (turn.n(), self.end);
        if turn.is_on_star_board() && turn.side() == Side::Enforcer {
            return turn.claim_star(v, end, count, self.spares_inside);
        }
        self.cursors.resize(n as usize, 0);
        let cursor = &mut self.cursors[v as usize];
        let mut taken = 0;
        while taken < count && *cursor < n {
            let stop = n.min(*cursor + (count - taken).clamp(16, BATCH) as u32);
            let Ownership { storage, components, .. } = turn.ownership();
            let others = (*cursor..stop).map(|steps| end.vertex(n, steps));
            let is_wanted = |&u: &u32| match self.spares_inside {
                true => components.label(u) != components.label(v),
                false => u != v,
            };
            self.batch.clear();
            self.batch.extend(others.filter(is_wanted).map(|u| edge(u, v)));
            storage.retain_free(&mut self.batch);
            let wanted = (count - taken).min(self.batch.len() as u64) as usize;
            let first_left = self.batch.get(wanted);
            *cursor = first_left.map_or(stop, |&[a, b]| end.vertex(n, a ^ b ^ v));
            self.batch.truncate(wanted);
            turn.claim_edges(&self.batch)?;
            taken += self.batch.len() as u64;
        }
        Ok(taken)
    }

    /// The same for the component of `v`, one vertex after another from the highest down.
    pub fn take_around(&mut self, turn: &mut Turn, v: u32, count: u64) -> Result<u64> {
        let mut members = turn.ownership().components.sorted_members(v);
        let mut taken = 0;
        while taken < count
            && let Some(member) = members.pop()
        {
            taken += self.take(turn, member, count - taken)?;
        }
        Ok(taken)
    }
}

/// Up to `count` vertices that Avoider has not touched and Enforcer has not isolated, those with the
/// fewest free edges first, and then the lowest.
pub fn nearest_to_isolation(turn: &mut Turn, count: usize) -> Vec<u32> {
    let query = Cheapest { most_size: 1, ..Cheapest::new(count, End::Low) };
    turn.ownership.cheapest(query, |_, _| true).iter().map(|lone| lone.name).collect()
}

/// The least level to which `budget` edges can bring these degrees, which are in order.
pub fn level(degrees: &[u64], budget: u64) -> u64 {
    let mut above = 0;
    for (count, &degree) in (1..).zip(degrees.iter().rev()) {
        above += degree;
        let level = above.saturating_sub(budget).div_ceil(count);
        if degrees.len() == count as usize || level >= degrees[degrees.len() - 1 - count as usize] {
            return level;
        }
    }
    0
}

/// Claims up to `count` of these edges, skipping those that are not free, and returns how many.
pub fn take_any(turn: &mut Turn, edges: impl IntoIterator<Item = Edge>, count: u64) -> Result<u64> {
    let mut edges = edges.into_iter();
    let mut taken = 0;
    while taken < count
        && let Some([u, v]) = edges.find(|&[u, v]| turn.is_free(u, v))
    {
        turn.claim(u, v)?;
        taken += 1;
    }
    Ok(taken)
}

/// The same for many edges of the board, of which none is listed twice.
pub fn take_distinct(
    turn: &mut Turn,
    edges: impl IntoIterator<Item = Edge>,
    count: u64,
) -> Result<u64> {
    let mut edges = edges.into_iter();
    let mut batch = Vec::new();
    let mut taken = 0;
    // The bits of a whole batch are fetched from memory at once.
    while taken < count {
        batch.clear();
        batch.extend(edges.by_ref().take((count - taken).min(BATCH) as usize));
        if batch.is_empty() {
            break;
        }
        turn.ownership().storage.retain_free(&mut batch);
        turn.claim_edges(&batch)?;
        taken += batch.len() as u64;
    }
    Ok(taken)
}

/// The edges among these vertices.
pub fn clique(vertices: &[u32]) -> impl Iterator<Item = Edge> {
    (0..vertices.len())
        .flat_map(move |at| vertices[..at].iter().map(move |&u| edge(u, vertices[at])))
}
