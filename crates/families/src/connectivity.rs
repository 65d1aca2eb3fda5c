//! Distances, large components, and connectivity by Menger's theorem.

use super::verdict::{Budget, Spent, Verdict, low_degree};
use crate::witness::Witness;
use avoider_graphs::graph::{Graph, NONE, Partition};

/// The distance of each vertex from one, or `NONE`; and the vertices reached, nearest first.
fn distances(graph: &Graph, root: u32) -> (Vec<u32>, Vec<u32>) {
    let mut distances = vec![NONE; graph.n() as usize];
    distances[root as usize] = 0;
    let mut reached = vec![root];
    let mut next = 0;
    while let Some(&v) = reached.get(next) {
        for &u in graph.neighbors(v) {
            if distances[u as usize] == NONE {
                distances[u as usize] = distances[v as usize] + 1;
                reached.push(u);
            }
        }
        next += 1;
    }
    (distances, reached)
}

/// Whether all distances are at most `most`.
pub fn judge_diameter(graph: &Graph, most: usize, budget: &mut Budget) -> Result<Verdict, Spent> {
    for root in 0..graph.n() {
        let (distances, _) = distances(graph, root);
        if let Some(far) = distances.iter().position(|&distance| distance as usize > most) {
            return Ok(Verdict::shown(
                false,
                Witness::FarApart { vertices: vec![root, far as u32] },
            ));
        } else if distances.iter().all(|&distance| 2 * distance as usize <= most) {
            break;
        }
        budget.spend(distances.len() + 2 * graph.edges().len())?;
    }
    Ok(Verdict::bare(true))
}

/// Whether some component has so many vertices.
pub fn judge_component(graph: &Graph, least: usize) -> Verdict {
    let mut parts = Partition::new(graph.n());
    graph.edges().iter().for_each(|&[u, v]| _ = parts.join(u, v));
    let root = (0..graph.n()).find(|&v| parts.size(v) as usize >= least);
    Verdict::found(
        root.map(|root| Witness::Component {
            vertices: distances(graph, root).1[..least].to_vec(),
        }),
    )
}

/// Arcs with capacities. Arc a ^ 1 is the reverse of arc a.
#[derive(Clone)]
struct Network {
    heads: Vec<u32>,
    capacities: Vec<u32>,
    leaving: Vec<Vec<usize>>,
}

impl Network {
    /// Each arc has a tail, a head, and the capacities of itself and of its reverse.
    fn new(nodes: u32, arcs: impl Iterator<Item = (u32, u32, [u32; 2])>) -> Network {
        let mut network = Network {
            heads: Vec::new(),
            capacities: Vec::new(),
            leaving: vec![Vec::new(); nodes as usize],
        };
        for (tail, head, capacities) in arcs {
            network.leaving[tail as usize].push(network.heads.len());
            network.leaving[head as usize].push(network.heads.len() + 1);
            network.heads.extend([head, tail]);
            network.capacities.extend(capacities);
        }
        network
    }

    /// If the flow from source to sink stays below `wanted`: which nodes are on the source's side of
    /// a smallest cut.
    fn cut(
        &self,
        [source, sink]: [u32; 2],
        wanted: usize,
        budget: &mut Budget,
    ) -> Result<Option<Vec<bool>>, Spent> {
        let mut left = self.capacities.clone();
        for _ in 0..wanted {
            budget.spend(4 * (self.leaving.len() + left.len()))?;
            let mut entered_by = vec![None; self.leaving.len()];
            let mut queue = std::collections::VecDeque::from([source]);
            while let Some(node) = queue.pop_front().filter(|_| entered_by[sink as usize].is_none())
            {
                for &arc in self.leaving[node as usize].iter().filter(|&&arc| left[arc] > 0) {
                    let head = self.heads[arc];
                    if head != source && entered_by[head as usize].is_none() {
                        entered_by[head as usize] = Some(arc);
                        queue.push_back(head);
                    }
                }
            }
            if entered_by[sink as usize].is_none() {
                return Ok(Some(
                    (0..)
                        .zip(entered_by)
                        .map(|(node, arc)| node == source || arc.is_some())
                        .collect(),
                ));
            }
            for arc in std::iter::successors(entered_by[sink as usize], |arc| {
                entered_by[self.heads[arc ^ 1] as usize]
            }) {
                left[arc] -= 1;
                left[arc ^ 1] += 1;
            }
        }
        Ok(None)
    }
}

/// Whether there are two vertices or more, and deleting fewer than `least` edges leaves them connected.
pub fn judge_edges(graph: &Graph, least: usize, budget: &mut Budget) -> Result<Verdict, Spent> {
    if let Some(verdict) = low_degree(graph, least).or(by_counting(graph, least.min(1), least)) {
        return Ok(verdict);
    }
    let network = Network::new(graph.n(), graph.edges().iter().map(|&[u, v]| (u, v, [1, 1])));
    for sink in 1..graph.n() {
        if let Some(is_near) = network.cut([0, sink], least, budget)? {
            return Ok(Verdict::shown(
                false,
                Witness::Cut {
                    vertices: (0..graph.n()).filter(|&v| is_near[v as usize]).collect(),
                },
            ));
        }
    }
    Ok(Verdict::bare(true))
}

/// Whether there are more than `least` vertices, and deleting fewer leaves the rest connected. Such a
/// separator misses one of the first `least` vertices.
pub fn judge_vertices(graph: &Graph, least: usize, budget: &mut Budget) -> Result<Verdict, Spent> {
    if let Some(verdict) = low_degree(graph, least).or(by_counting(graph, least, least)) {
        return Ok(verdict);
    } else if least == 2 && graph.blocks().len() == 1 {
        return Ok(Verdict::bare(true));
    }
    // Paths enter vertex v at node 2v, and leave it at node 2v + 1.
    let through = (0..graph.n()).map(|v| (2 * v, 2 * v + 1, [1, 0]));
    let along = graph
        .edges()
        .iter()
        .flat_map(|&[u, v]| [(u, v), (v, u)])
        .map(|(u, v)| (2 * u + 1, 2 * v, [least as u32, 0]));
    let network = Network::new(2 * graph.n(), through.chain(along));
    for source in 0..least as u32 {
        for sink in (source + 1..graph.n()).filter(|&sink| !graph.adjacent(source, sink)) {
            if let Some(is_near) = network.cut([2 * source + 1, 2 * sink], least, budget)? {
                let is_cut = |&v: &u32| is_near[2 * v as usize] && !is_near[2 * v as usize + 1];
                return Ok(Verdict::shown(
                    false,
                    Witness::Separator { vertices: (0..graph.n()).filter(is_cut).collect() },
                ));
            }
        }
    }
    Ok(Verdict::bare(true))
}

/// The verdict, if the graph has at most `too_few` vertices, or its components decide it.
fn by_counting(graph: &Graph, too_few: usize, least: usize) -> Option<Verdict> {
    let is_connected = graph.n() as usize > too_few && graph.census().components == 1;
    (!is_connected || least == 1).then_some(Verdict::bare(is_connected))
}
