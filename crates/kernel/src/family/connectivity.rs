//! Distances and connectivity, straight from the definitions.

use super::plain::{Effort, GaveUp};
use crate::components::Components;
use crate::graph::Graph;

/// The number of vertices within a distance of one, and whether `other` is among them.
pub fn ball(graph: &Graph, centre: u32, radius: usize, other: u32) -> (usize, bool) {
    let mut is_inside = vec![false; graph.n() as usize];
    is_inside[centre as usize] = true;
    let mut rim = vec![centre];
    for _ in 0..radius {
        let beyond = rim.iter().flat_map(|&v| graph.neighbors(v)).copied();
        rim = beyond.filter(|&v| !std::mem::replace(&mut is_inside[v as usize], true)).collect();
    }
    (is_inside.iter().filter(|&&inside| inside).count(), is_inside[other as usize])
}

pub fn has_diameter_within(
    graph: &Graph,
    most: usize,
    effort: &mut Effort,
) -> Result<bool, GaveUp> {
    for v in 0..graph.n() {
        effort.spend(graph.n() as usize + 2 * graph.edges().len())?;
        if ball(graph, v, most, v).0 < graph.n() as usize {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The number of components that are left without these distinct vertices.
pub fn components_without(graph: &Graph, vertices: &[u32]) -> usize {
    let edges =
        graph.edges().iter().copied().filter(|ends| !ends.iter().any(|v| vertices.contains(v)));
    Components::new(graph.n(), edges).sizes().len() - vertices.len()
}

/// Whether a test holds for each way to add at most `more` numbers below `count` to `chosen`.
fn for_all(
    chosen: &mut Vec<u32>,
    count: u32,
    more: usize,
    test: &mut dyn FnMut(&[u32]) -> Result<bool, GaveUp>,
) -> Result<bool, GaveUp> {
    let mut holds = test(chosen)?;
    for next in (chosen.last().map_or(0, |last| last + 1)..count).take_while(|_| more > 0) {
        chosen.push(next);
        holds = holds && for_all(chosen, count, more - 1, test)?;
        chosen.pop();
    }
    Ok(holds)
}

pub fn is_vertex_connected(
    graph: &Graph,
    least: usize,
    effort: &mut Effort,
) -> Result<bool, GaveUp> {
    let mut stays_connected = |gone: &[u32]| {
        effort
            .spend(graph.n() as usize + least * graph.edges().len())
            .map(|()| components_without(graph, gone) == 1)
    };
    Ok(graph.n() as usize > least
        && for_all(&mut Vec::new(), graph.n(), least - 1, &mut stays_connected)?)
}

pub fn is_edge_connected(graph: &Graph, least: usize, effort: &mut Effort) -> Result<bool, GaveUp> {
    let mut stays_connected = |gone: &[u32]| {
        effort.spend(graph.n() as usize + least * graph.edges().len())?;
        let edges =
            (0..).zip(graph.edges()).filter(|(e, _)| !gone.contains(e)).map(|(_, &ends)| ends);
        Ok(Components::new(graph.n(), edges).sizes().len() == 1)
    };
    Ok(graph.n() > 1
        && for_all(&mut Vec::new(), graph.edges().len() as u32, least - 1, &mut stays_connected)?)
}
