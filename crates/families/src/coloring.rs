//! Colouring. Vertices with fewer than k neighbours can always be coloured last, so only the k-core
//! is searched, a component at a time.

use super::cycles::Forest;
use super::verdict::{Budget, Spent, Verdict};
use crate::witness::Witness;
use avoider_basics::rng::Rng;
use avoider_graphs::graph::{Edge, Graph, NONE, Partition};
use std::collections::{BTreeMap, BTreeSet};

pub fn judge(graph: &Graph, k: usize, budget: &mut Budget) -> Result<Verdict, Spent> {
    if let (1, Some(edge)) = (k, graph.edges().first()) {
        return Ok(Verdict::shown(true, Witness::Clique { vertices: edge.to_vec() }));
    }
    let forest = Forest::of(graph);
    let parity: Vec<u32> = forest.depth.iter().map(|depth| depth % 2).collect();
    match graph.edges().iter().find(|&&[u, v]| parity[u as usize] == parity[v as usize]) {
        None => return Ok(proper(&parity)),
        Some(&edge) if k == 2 => {
            return Ok(Verdict::shown(true, Witness::OddCycle { vertices: forest.cycle(edge) }));
        }
        Some(_) => {}
    }
    let (peeled, core) = graph.peel(k);
    let mut colors = vec![NONE; graph.n() as usize];
    let mut settled = Ok(());
    for component in components(graph.n(), core) {
        let (part, names) = Graph::spanned_by(&component);
        if let Ok(Some(vertices)) = budget.share(8, |budget| greedy_clique(&part, k + 1, budget)) {
            return Ok(Verdict::shown(true, Witness::Clique { vertices }.renamed(&names)));
        }
        let found = budget.share(2, |budget| backtrack(&part, k, budget));
        match found.or_else(|Spent| budget.share(2, |budget| repair(&part, k, budget)).map(Some)) {
            Ok(Some(found)) => {
                names.iter().zip(found).for_each(|(&v, color)| colors[v as usize] = color)
            }
            Ok(None) => return Ok(Verdict::bare(true)),
            Err(Spent) => settled = Err(Spent),
        }
    }
    settled?;
    for &v in peeled.iter().rev() {
        let near = graph.neighbors(v).iter().map(|&u| colors[u as usize]);
        let taken: Vec<u32> = near.filter(|&color| color != NONE).collect();
        colors[v as usize] = (0..k as u32).find(|color| !taken.contains(color)).unwrap_or(0);
    }
    Ok(proper(&colors))
}

fn proper(colors: &[u32]) -> Verdict {
    let mut classes = vec![Vec::new(); colors.iter().max().map_or(0, |&most| most as usize)];
    for (v, &color) in (0..).zip(colors).filter(|&(_, &color)| color > 0) {
        classes[color as usize - 1].push(v);
    }
    Verdict::shown(false, Witness::Coloring { classes })
}

fn components(n: u32, edges: Vec<Edge>) -> impl Iterator<Item = Vec<Edge>> {
    let mut parts = Partition::new(n);
    for &[u, v] in &edges {
        parts.join(u, v);
    }
    let mut components: BTreeMap<u32, Vec<Edge>> = BTreeMap::new();
    edges.into_iter().for_each(|e| components.entry(parts.root(e[0])).or_default().push(e));
    components.into_values()
}

/// Grows a clique from each edge.
fn greedy_clique(
    graph: &Graph,
    order: usize,
    budget: &mut Budget,
) -> Result<Option<Vec<u32>>, Spent> {
    for &[u, v] in graph.edges() {
        let mut clique = vec![u, v];
        let near = graph.neighbors(if graph.degree(u) < graph.degree(v) { u } else { v });
        budget.spend(4 * near.len())?;
        for &w in near {
            if clique.iter().all(|&member| graph.adjacent(member, w)) {
                clique.push(w);
            }
            if clique.len() == order {
                return Ok(Some(clique));
            }
        }
    }
    Ok(None)
}

/// A partial colouring that knows how many neighbours of each vertex have each colour.
struct Painted<'a> {
    graph: &'a Graph,
    k: usize,
    colors: Vec<u32>,
    seen: Vec<u32>,
}

impl<'a> Painted<'a> {
    fn new(graph: &'a Graph, k: usize) -> Painted<'a> {
        let n = graph.n() as usize;
        Painted { graph, k, colors: vec![NONE; n], seen: vec![0; n * k] }
    }

    fn seen(&self, v: u32) -> &[u32] {
        &self.seen[v as usize * self.k..][..self.k]
    }

    fn paint(&mut self, v: u32, color: u32) {
        let old = std::mem::replace(&mut self.colors[v as usize], color);
        for &u in self.graph.neighbors(v) {
            let seen = &mut self.seen[u as usize * self.k..][..self.k];
            seen.get_mut(old as usize).into_iter().for_each(|count| *count -= 1);
            seen.get_mut(color as usize).into_iter().for_each(|count| *count += 1);
        }
    }

    /// Brélaz's order: most colours ruled out, then most neighbours.
    fn urgency(&self, v: u32) -> (usize, usize, u32) {
        (self.seen(v).iter().filter(|&&count| count > 0).count(), self.graph.degree(v), v)
    }
}

/// An exact search that colours the most urgent vertex first.
fn backtrack(graph: &Graph, k: usize, budget: &mut Budget) -> Result<Option<Vec<u32>>, Spent> {
    let mut state = Painted::new(graph, k);
    let mut waiting: BTreeSet<_> = (0..graph.n()).map(|v| state.urgency(v)).collect();
    // Each coloured vertex, with the number of colours in use before it.
    let mut trail = Vec::new();
    let mut used = 0;
    while let Some((.., next)) = waiting.pop_last() {
        trail.push((next, used));
        loop {
            let Some(&(v, before)) = trail.last() else { return Ok(None) };
            budget.spend((20 + k) * graph.degree(v))?;
            // Unused colours are alike, so only one of them is tried.
            let mut choices = state.colors[v as usize].wrapping_add(1)..(before + 1).min(k as u32);
            let color = choices.find(|&color| state.seen(v)[color as usize] == 0);
            let near: Vec<u32> = graph
                .neighbors(v)
                .iter()
                .copied()
                .filter(|&u| waiting.remove(&state.urgency(u)))
                .collect();
            state.paint(v, color.unwrap_or(NONE));
            waiting.extend(near.into_iter().map(|u| state.urgency(u)));
            if let Some(color) = color {
                used = before.max(color + 1);
                break;
            }
            waiting.insert(state.urgency(v));
            trail.pop();
        }
    }
    Ok(Some(state.colors))
}

/// A random walk that recolours clashing vertices. It finds colourings of large sparse graphs that
/// backtracking misses, and proves nothing when it fails.
fn repair(graph: &Graph, k: usize, budget: &mut Budget) -> Result<Vec<u32>, Spent> {
    let mut state = Painted::new(graph, k);
    let mut rng = Rng::new(0);
    (0..graph.n()).for_each(|v| state.paint(v, rng.index(k) as u32));
    let mut suspects: Vec<u32> = (0..graph.n()).collect();
    let mut listed = vec![true; suspects.len()];
    while !suspects.is_empty() {
        let at = rng.index(suspects.len());
        let v = suspects[at];
        let color = rng.index(k);
        budget.spend(10)?;
        let now = state.seen(v)[state.colors[v as usize] as usize];
        let then = state.seen(v)[color];
        if now == 0 {
            listed[suspects.swap_remove(at) as usize] = false;
        } else if (now..then).all(|_| rng.below(4) == 0) {
            budget.spend(2 * graph.degree(v))?;
            state.paint(v, color as u32);
            for &u in graph.neighbors(v) {
                if state.colors[u as usize] == color as u32
                    && !std::mem::replace(&mut listed[u as usize], true)
                {
                    suspects.push(u);
                }
            }
        }
    }
    Ok(state.colors)
}
