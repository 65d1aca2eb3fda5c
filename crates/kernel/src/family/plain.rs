//! Searches that follow the definitions, for graphs that have no short witness.

use crate::graph::{Graph, NONE};
use crate::host::Host;
use std::collections::{BTreeMap, BTreeSet};

/// A search recurses once for each vertex, and any thread's stack has room for so many.
const MOST_VERTICES: usize = 1000;

/// The clock is read once in so many steps, each of which takes nanoseconds.
const STEPS_PER_LOOK: u64 = 1 << 14;

/// A search ran out of steps or time, or its graph is too large.
#[derive(Debug)]
pub struct GaveUp;

type Search<T = bool> = Result<T, GaveUp>;

/// The steps that searches may still take.
pub struct Effort<'a> {
    left: u64,
    pub host: &'a dyn Host,
}

impl<'a> Effort<'a> {
    /// At most so many steps, within the limits of a job.
    pub fn new(steps: u64, host: &'a dyn Host) -> Effort<'a> {
        Effort { left: steps, host }
    }

    pub(crate) fn spend(&mut self, steps: usize) -> Search<()> {
        let before = self.left;
        self.left = before.checked_sub(steps as u64).ok_or(GaveUp)?;
        let looks = before / STEPS_PER_LOOK != self.left / STEPS_PER_LOOK;
        if looks && self.host.is_stopped() {
            self.left = 0;
            return Err(GaveUp);
        }
        Ok(())
    }
}

pub(super) fn check_size(vertices: usize) -> Search<()> {
    if vertices <= MOST_VERTICES { Ok(()) } else { Err(GaveUp) }
}

/// Which vertices are left when those of degree below `least` are deleted, over and over.
pub(super) fn core(graph: &Graph, least: usize) -> Vec<bool> {
    let mut degrees = Vec::from_iter((0..graph.n()).map(|v| graph.degree(v)));
    let mut low = Vec::from_iter((0..graph.n()).filter(|&v| graph.degree(v) < least));
    while let Some(v) = low.pop() {
        for &u in graph.neighbors(v) {
            if degrees[u as usize] == least {
                low.push(u);
            }
            degrees[u as usize] -= 1;
        }
    }
    degrees.into_iter().map(|degree| degree >= least).collect()
}

/// A vertex with fewer neighbours than there are colours can be coloured last, so only the core
/// is searched.
pub fn is_colorable(graph: &Graph, colors: usize, effort: &mut Effort) -> Search {
    fn extend(
        graph: &Graph,
        left: &mut Vec<u32>,
        color: &mut [Option<usize>],
        [used, colors]: [usize; 2],
        effort: &mut Effort,
    ) -> Search {
        let seen = |v: u32| graph.neighbors(v).iter().filter_map(|&u| color[u as usize]);
        effort.spend(left.iter().map(|&v| graph.degree(v)).sum())?;
        let Some(at) = (0..left.len()).max_by_key(|&at| seen(left[at]).count()) else {
            return Ok(true);
        };
        let v = left.swap_remove(at);
        let taken = Vec::from_iter(seen(v));
        // The colours that are not in use yet are all alike, so one of them is tried.
        for choice in (0..colors.min(used + 1)).filter(|choice| !taken.contains(choice)) {
            color[v as usize] = Some(choice);
            if extend(graph, left, color, [used.max(choice + 1), colors], effort)? {
                return Ok(true);
            }
        }
        color[v as usize] = None;
        left.push(v);
        Ok(false)
    }
    let kept = core(graph, colors);
    let mut left = Vec::from_iter((0..graph.n()).filter(|&v| kept[v as usize]));
    check_size(left.len())?;
    extend(graph, &mut left, &mut vec![None; kept.len()], [0, colors], effort)
}

/// The lowest vertex that is not matched yet is tried with each neighbour.
pub fn has_perfect_matching(graph: &Graph, effort: &mut Effort) -> Search {
    fn extend(graph: &Graph, matched: &mut [bool], effort: &mut Effort) -> Search {
        effort.spend(matched.len())?;
        let Some(v) = matched.iter().position(|&matched| !matched) else { return Ok(true) };
        for &u in graph.neighbors(v as u32) {
            if !matched[u as usize] {
                [matched[u as usize], matched[v]] = [true; 2];
                if extend(graph, matched, effort)? {
                    return Ok(true);
                }
                [matched[u as usize], matched[v]] = [false; 2];
            }
        }
        Ok(false)
    }
    check_size(graph.n() as usize)?;
    extend(graph, &mut vec![false; graph.n() as usize], effort)
}

/// Some largest matching has an edge at one of the ends of any edge.
pub fn has_matching(edges: &[[u32; 2]], size: usize, effort: &mut Effort) -> Search {
    let Some(first) = edges.first().filter(|_| size > 0) else { return Ok(size == 0) };
    let meets = |a: &[u32; 2], b: &[u32; 2]| a.iter().any(|v| b.contains(v));
    for chosen in edges.iter().filter(|ends| meets(ends, first)) {
        effort.spend(edges.len())?;
        let rest = Vec::from_iter(edges.iter().copied().filter(|ends| !meets(ends, chosen)));
        if has_matching(&rest, size - 1, effort)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// A minor is a subgraph of what is left when some edges are contracted.
pub fn has_minor(graph: &Graph, pattern: &Graph, effort: &mut Effort) -> Search {
    /// The graphs that are kept take about a hundred megabytes.
    const MOST_EDGES_SEEN: usize = 1 << 23;
    let mut seen = BTreeSet::new();
    let mut pending = vec![graph.clone()];
    while let Some(graph) = pending.pop() {
        if any_copy(pattern, &graph, effort, &mut |_| true)? {
            return Ok(true);
        }
        let can_shrink = graph.n() > pattern.n() && graph.edges().len() > pattern.edges().len();
        for &[kept, gone] in graph.edges().iter().filter(|_| can_shrink) {
            effort.spend(20 * graph.edges().len())?;
            let renamed = |v: u32| if v == gone { kept } else { v - u32::from(v > gone) };
            let edges = graph.edges().iter().map(|ends| ends.map(renamed)).filter(|[u, v]| u != v);
            let smaller =
                Graph::new(graph.n() - 1, edges.map(|[u, v]| [u.min(v), u.max(v)]).collect())
                    .simplified();
            if seen.len() * smaller.edges().len() > MOST_EDGES_SEEN {
                return Err(GaveUp);
            } else if seen.insert((smaller.n(), smaller.edges().to_vec())) {
                pending.push(smaller);
            }
        }
    }
    Ok(false)
}

/// Whether a path visits every vertex and, if it is to be `closed`, ends beside its start.
pub fn has_tour(graph: &Graph, closed: bool, effort: &mut Effort) -> Search {
    fn extend(graph: &Graph, path: &mut Vec<u32>, closed: bool, effort: &mut Effort) -> Search {
        let end = path[path.len() - 1];
        if path.len() == graph.n() as usize {
            return Ok(!closed || path.len() > 2 && graph.adjacent(end, path[0]));
        }
        effort.spend(path.len() * graph.degree(end))?;
        for &next in graph.neighbors(end) {
            if !path.contains(&next) {
                path.push(next);
                if extend(graph, path, closed, effort)? {
                    return Ok(true);
                }
                path.pop();
            }
        }
        Ok(false)
    }
    if crate::components::Components::new(graph.n(), graph.edges().iter().copied()).sizes().len()
        > 1
    {
        return Ok(false);
    }
    check_size(graph.n() as usize)?;
    // A cycle may as well start at vertex 0.
    for start in 0..if closed { graph.n().min(1) } else { graph.n() } {
        if extend(graph, &mut vec![start], closed, effort)? {
            return Ok(true);
        }
    }
    Ok(graph.n() == 0 && !closed)
}

/// A graph in which edges can be contracted.
#[derive(Clone)]
struct Contracted(BTreeMap<u32, BTreeSet<u32>>);

impl Contracted {
    /// Contracts `v` into a neighbour or, with none, deletes it.
    fn remove(&mut self, v: u32, into: Option<u32>) {
        for u in self.0.remove(&v).unwrap_or_default() {
            self.0.entry(u).or_default().remove(&v);
            if let Some(into) = into.filter(|&into| into != u) {
                self.0.entry(u).or_default().insert(into);
                self.0.entry(into).or_default().insert(u);
            }
        }
    }

    /// Whether there is a complete minor of this order in which each of `whole` is a branch set.
    ///
    /// Any other vertex is a whole branch set too, or shares one with a neighbour, or is in none.
    /// In the last case it can be contracted all the same, since that loses no edge of the minor.
    fn has_minor(mut self, order: usize, whole: &[u32], effort: &mut Effort) -> Search {
        loop {
            let ends: usize = self.0.values().map(BTreeSet::len).sum();
            effort.spend(10 * (ends + self.0.len()))?;
            let open = self.0.iter().filter(|(v, _)| !whole.contains(v));
            let lowest = open.min_by_key(|(_, around)| around.len());
            let Some((&v, around)) = lowest.filter(|_| ends >= order * (order - 1)) else {
                return Ok(false);
            };
            let partners = Vec::from_iter(around.iter().copied().filter(|u| !whole.contains(u)));
            if around.len() >= order - 1 && whole.iter().all(|u| around.contains(u)) {
                let more = [whole, &[v]].concat();
                if more.len() == order || self.clone().has_minor(order, &more, effort)? {
                    return Ok(true);
                }
            }
            // With two neighbours, either contraction leaves the same graph.
            for &partner in partners.iter().skip(1).filter(|_| around.len() > 2) {
                let mut contracted = self.clone();
                contracted.remove(v, Some(partner));
                if contracted.has_minor(order, whole, effort)? {
                    return Ok(true);
                }
            }
            self.remove(v, partners.first().copied());
        }
    }
}

/// For an order of at least 4.
pub fn has_complete_minor(graph: &Graph, order: usize, effort: &mut Effort) -> Search {
    let kept = core(graph, 2);
    let is_kept = |v: &u32| kept[*v as usize];
    let around = |v: u32| (v, graph.neighbors(v).iter().copied().filter(is_kept).collect());
    let contracted = Contracted((0..graph.n()).filter(is_kept).map(around).collect());
    check_size(contracted.0.len())?;
    contracted.has_minor(order, &[], effort)
}

/// Tries each three and three vertices, and all the ways to join them by nine disjoint paths.
pub fn has_subdivided_k33(graph: &Graph, effort: &mut Effort) -> Search {
    /// Extends the path of the first pair, which has come as far as `at`.
    fn join(
        graph: &Graph,
        pairs: &[[u32; 2]],
        at: u32,
        used: &mut Vec<u32>,
        effort: &mut Effort,
    ) -> Search {
        effort.spend(used.len() * graph.degree(at))?;
        if graph.adjacent(at, pairs[0][1]) {
            let rest = &pairs[1..];
            return rest.first().map_or(Ok(true), |pair| join(graph, rest, pair[0], used, effort));
        }
        for &next in graph.neighbors(at) {
            if !used.contains(&next) {
                used.push(next);
                if join(graph, pairs, next, used, effort)? {
                    return Ok(true);
                }
                used.pop();
            }
        }
        Ok(false)
    }
    check_size(graph.n() as usize)?;
    let branches = &Vec::from_iter((0..graph.n()).filter(|&v| graph.degree(v) > 2));
    let above = move |v: u32| branches.iter().copied().filter(move |&u| u > v);
    let triples = || {
        let pairs = branches.iter().flat_map(move |&u| above(u).map(move |v| [u, v]));
        pairs.flat_map(move |[u, v]| above(v).map(move |w| [u, v, w]))
    };
    for (left, right) in triples().flat_map(|left| triples().map(move |right| (left, right))) {
        effort.spend(10)?;
        if left < right && !left.iter().any(|v| right.contains(v)) {
            let pairs = left.map(|u| right.map(|v| [u, v]));
            if join(graph, pairs.as_flattened(), left[0], &mut [left, right].concat(), effort)? {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// Shows `accept` the copies of a pattern, until it takes one. A copy is the image of each of the
/// pattern's vertices that is on an edge, and it may come more than once.
pub fn any_copy(
    pattern: &Graph,
    host: &Graph,
    effort: &mut Effort,
    accept: &mut dyn FnMut(&[u32]) -> bool,
) -> Search {
    let mut order: Vec<u32> = Vec::new();
    let mut left = Vec::from_iter((0..pattern.n()).filter(|&v| pattern.degree(v) > 0));
    let placed = |order: &[u32], v: u32| order.iter().filter(|&&u| pattern.adjacent(u, v)).count();
    while let Some(at) =
        (0..left.len()).max_by_key(|&at| (placed(&order, left[at]), pattern.degree(left[at])))
    {
        order.push(left.remove(at));
    }
    let others = |u: u32, v: u32| pattern.neighbors(u).iter().filter(move |&&w| w != v);
    let twin = |at: usize| {
        order[..at].iter().copied().rfind(|&u| others(u, order[at]).eq(others(order[at], u)))
    };
    let least = order.iter().map(|&v| pattern.degree(v)).min().unwrap_or(0);
    let kept = core(host, least);
    let mut embedding = Embedding {
        pattern,
        host,
        steps: Vec::from_iter((0..order.len()).map(|at| (order[at], twin(at)))),
        pool: Vec::from_iter((0..host.n()).filter(|&v| kept[v as usize])),
    };
    embedding.pool.retain(|_| pattern.n() <= host.n());
    embedding.extend(0, &mut vec![NONE; pattern.n() as usize], effort, accept)
}

struct Embedding<'a> {
    pattern: &'a Graph,
    host: &'a Graph,
    /// The pattern's vertices in the order of placing, each with an earlier twin if it has one.
    /// Swapping twins gives the same copy, so their images are taken in increasing order.
    steps: Vec<(u32, Option<u32>)>,
    /// Where a vertex with no placed neighbour may go.
    pool: Vec<u32>,
}

impl Embedding<'_> {
    fn extend(
        &self,
        done: usize,
        image: &mut [u32],
        effort: &mut Effort,
        accept: &mut dyn FnMut(&[u32]) -> bool,
    ) -> Search {
        let Some(&(v, twin)) = self.steps.get(done) else { return Ok(accept(image)) };
        let placed = self.pattern.neighbors(v).iter().map(|&u| image[u as usize]);
        let anchors = Vec::from_iter(placed.filter(|&u| u != NONE));
        let around = anchors.iter().map(|&u| self.host.neighbors(u));
        let choices = around.min_by_key(|choices| choices.len()).unwrap_or(&self.pool);
        effort.spend(10 + choices.len() * (1 + anchors.len()))?;
        for &choice in choices {
            if twin.is_none_or(|twin| image[twin as usize] < choice)
                && self.host.degree(choice) >= self.pattern.degree(v)
                && anchors.iter().all(|&u| self.host.adjacent(u, choice))
                && !image.contains(&choice)
            {
                image[v as usize] = choice;
                if self.extend(done + 1, image, effort, accept)? {
                    return Ok(true);
                }
                image[v as usize] = NONE;
            }
        }
        Ok(false)
    }
}
