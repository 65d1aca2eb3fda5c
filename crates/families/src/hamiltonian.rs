//! Hamilton cycles and paths: simple obstacles first, then Pósa's rotations, then an exact search.

use super::cycles::Forest;
use super::verdict::{Budget, Spent, Verdict, low_degree};
use crate::witness::Witness;
use avoider_basics::rng::Rng;
use avoider_graphs::graph::{Graph, NONE};

pub fn judge_cycle(graph: &Graph, budget: &mut Budget) -> Result<Verdict, Spent> {
    if let Some(verdict) = low_degree(graph, 2) {
        return Ok(verdict);
    }
    Ok(Verdict::found(tour(graph, budget)?.map(|vertices| Witness::Tour { vertices })))
}

/// A Hamilton path is a Hamilton cycle through one more vertex, adjacent to all the others.
pub fn judge_path(graph: &Graph, budget: &mut Budget) -> Result<Verdict, Spent> {
    let n = graph.n();
    if n <= 1 {
        return Ok(Verdict::shown(true, Witness::Tour { vertices: (0..n).collect() }));
    }
    if let Some(verdict) = low_degree(graph, 1) {
        return Ok(verdict);
    }
    let spokes = (0..n).map(|v| [v, n]);
    let cone = Graph::new(n + 1, graph.edges().iter().copied().chain(spokes).collect());
    Ok(Verdict::found(tour(&cone, budget)?.map(|cycle| {
        let vertices = cycle.split(|&v| v == n).rev().flatten().copied().collect();
        Witness::Tour { vertices }
    })))
}

/// A Hamilton cycle of a graph whose degrees are all at least 2.
fn tour(graph: &Graph, budget: &mut Budget) -> Result<Option<Vec<u32>>, Spent> {
    let Some(start) = (0..graph.n()).min_by_key(|&v| graph.degree(v)) else { return Ok(None) };
    if is_obstructed(graph) {
        return Ok(None);
    }
    // Each method wins on some graphs, so they take turns with growing budgets.
    for parts in [1 << 16, 1 << 8, 2] {
        let found = budget.share(parts, |budget| backtrack(graph, start, budget));
        let rotated = |Spent| budget.share(parts, |budget| rotate(graph, start, budget)).map(Some);
        if let Ok(found) = found.or_else(rotated) {
            return Ok(found);
        }
    }
    Err(Spent)
}

/// Three forced edges at a vertex, a cut vertex, or unequal sides of a bipartite graph.
fn is_obstructed(graph: &Graph) -> bool {
    let forced = |v| graph.neighbors(v).iter().filter(|&&u| graph.degree(u) == 2).count();
    if (0..graph.n()).any(|v| forced(v) > 2) || graph.blocks().len() > 1 {
        return true;
    }
    let depth = Forest::of(graph).depth;
    let bipartite = graph.edges().iter().all(|&[u, v]| depth[u as usize] != depth[v as usize]);
    bipartite && 2 * depth.iter().filter(|&depth| depth % 2 == 0).count() != depth.len()
}

/// A path being grown, which knows each vertex's number of neighbours off it.
struct Walk<'a> {
    graph: &'a Graph,
    path: Vec<u32>,
    place: Vec<u32>,
    exits: Vec<u32>,
}

impl<'a> Walk<'a> {
    fn new(graph: &'a Graph, start: u32) -> Walk<'a> {
        let exits = (0..graph.n()).map(|v| graph.degree(v) as u32).collect();
        let mut walk =
            Walk { graph, path: Vec::new(), place: vec![NONE; graph.n() as usize], exits };
        walk.push(start);
        walk
    }

    fn end(&self) -> u32 {
        self.path[self.path.len() - 1]
    }

    fn push(&mut self, v: u32) {
        self.place[v as usize] = self.path.len() as u32;
        self.path.push(v);
        self.graph.neighbors(v).iter().for_each(|&u| self.exits[u as usize] -= 1);
    }

    fn pop(&mut self) {
        let Some(v) = self.path.pop() else { return };
        self.place[v as usize] = NONE;
        self.graph.neighbors(v).iter().for_each(|&u| self.exits[u as usize] += 1);
    }

    /// The end's neighbours off the path, each after its number of exits.
    fn onward(&self) -> impl Iterator<Item = (u32, u32)> {
        let near = self.graph.neighbors(self.end()).iter();
        near.filter(|&&u| self.place[u as usize] == NONE).map(|&u| (self.exits[u as usize], u))
    }

    fn is_closed(&self) -> bool {
        self.path.len() == self.place.len() && self.graph.adjacent(self.end(), self.path[0])
    }
}

fn backtrack(graph: &Graph, start: u32, budget: &mut Budget) -> Result<Option<Vec<u32>>, Spent> {
    let mut walk = Walk::new(graph, start);
    // For each vertex of the path, the last way on that was tried.
    let mut tried = vec![None];
    while let Some(last) = tried.last_mut() {
        if walk.is_closed() {
            return Ok(Some(walk.path));
        }
        budget.spend(10 + 4 * graph.degree(walk.end()))?;
        // A neighbour with one other way in or out must come next.
        let cornered = |&(exits, u): &(u32, u32)| {
            walk.path.len() > 1 && exits + u32::from(graph.adjacent(u, start)) < 2
        };
        let forced: Vec<(u32, u32)> = walk.onward().filter(cornered).take(2).collect();
        let next = match forced[..] {
            _ if walk.exits[start as usize] == 0 => None,
            [] => walk.onward().filter(|&choice| Some(choice) > *last).min(),
            [only] if last.is_none() => Some(only),
            _ => None,
        };
        *last = next;
        if let Some((_, v)) = next {
            walk.push(v);
            tried.push(None);
        } else {
            walk.pop();
            tried.pop();
        }
    }
    Ok(None)
}

/// Extends the path where it can, and otherwise turns its tail around a random neighbour.
fn rotate(graph: &Graph, start: u32, budget: &mut Budget) -> Result<Vec<u32>, Spent> {
    let mut walk = Walk::new(graph, start);
    let mut rng = Rng::new(0);
    while !walk.is_closed() {
        budget.spend(10 + graph.degree(walk.end()))?;
        if let Some((_, v)) = walk.onward().min() {
            walk.push(v);
            continue;
        }
        let pivot = rng.pick(graph.neighbors(walk.end()));
        let from = if rng.below(16) == 0 { 0 } else { walk.place[pivot as usize] as usize + 1 };
        budget.spend((walk.path.len() - from) / 2)?;
        walk.path[from..].reverse();
        (from..walk.path.len()).for_each(|at| walk.place[walk.path[at] as usize] = at as u32);
    }
    Ok(walk.path)
}
