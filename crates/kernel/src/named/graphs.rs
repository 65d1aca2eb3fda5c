//! The named graphs, each by its number of vertices, its number of edges, and which pairs are edges.

use super::{number, numbers, parts, sides};
use crate::board::Fraction;
use crate::graph::{Graph, all_pairs};
use std::collections::BTreeSet;

/// Whether this is the graph that the name stands for. None if it stands for no graph.
pub fn is_graph(name: &str, graph: &Graph) -> Option<bool> {
    let (kind, terms) = parts(name)?;
    let n = u64::from(graph.n());
    // Distinct pairs that are all edges, and are as many as the edges, are the edges.
    let has = |edges: u64, is_edge: &dyn Fn(u32, u32) -> bool| {
        graph.is_simple()
            && graph.edges().len() as u64 == edges
            && graph.edges().iter().all(|&[u, v]| is_edge(u, v))
    };
    Some(match kind.as_str() {
        "k" => match numbers(terms)?[..] {
            [size] => graph.n() == size && has(pairs(n), &|_, _| true),
            ref sizes => {
                let sizes = sizes.iter().map(|&size| u64::from(size));
                let ends = Vec::from_iter(sizes.clone().scan(0, |end, size| {
                    *end += size;
                    Some(*end)
                }));
                let part = |v: u32| ends.partition_point(|&end| end <= u64::from(v));
                ends.last() == Some(&n)
                    && has(pairs(n) - sizes.map(pairs).sum::<u64>(), &|u, v| part(u) != part(v))
            }
        },
        "p" => graph.n() == number(terms)? && has(n.saturating_sub(1), &|u, v| v - u == 1),
        "c" => graph.n() == number(terms)? && has(n, &|u, v| v - u == 1 || v - u == graph.n() - 1),
        "q" => {
            let dimension = number(terms)?;
            1u64.checked_shl(dimension) == Some(n)
                && has(n * u64::from(dimension) / 2, &|u, v| (u ^ v).is_power_of_two())
        }
        "grid:" | "torus:" => {
            let [rows, columns] = sides(terms)?;
            let wraps = kind == "torus:";
            let distance = |a: u32, b: u32, side: u32| match a.abs_diff(b) {
                direct if wraps => direct.min(side - direct),
                direct => direct,
            };
            let are_adjacent = |u: u32, v: u32| {
                distance(u / columns, v / columns, rows)
                    + distance(u % columns, v % columns, columns)
                    == 1
            };
            let border = if wraps { 0 } else { u64::from(rows) + u64::from(columns) };
            n > 0 && n == u64::from(rows) * u64::from(columns) && has(2 * n - border, &are_adjacent)
        }
        "petersen" => {
            // A pentagon on 0..5, a pentagram on 5..10, and the spokes.
            let is_edge = |u: u32, v: u32| {
                matches!((u / 5, v / 5, v - u), (0, 0, 1 | 4) | (1, 1, 2 | 3) | (0, 1, 5))
            };
            n == 10 && has(15, &is_edge)
        }
        "gnp:" => {
            let [size, chance, seed] = Vec::from_iter(terms.split(',').map(str::trim))[..] else {
                return None;
            };
            let chance = Fraction::read(chance)?;
            let size = number(size).filter(|&size| size <= MOST_RANDOM_VERTICES)?;
            size == graph.n() && is_drawn(graph, chance, seed.parse().ok()?)
        }
        "g6:" => {
            let coded = Graph::from_graph6(terms).or_else(|| Graph::from_sparse6(terms))?;
            let [listed, named] = [graph, &coded].map(|graph| {
                let mut edges = graph.edges().to_vec();
                edges.sort_unstable();
                (graph.n(), edges)
            });
            listed == named
        }
        _ => return None,
    })
}

/// No larger random graph has a name.
const MOST_RANDOM_VERTICES: u32 = 10_000;

fn pairs(n: u64) -> u64 {
    n * n.saturating_sub(1) / 2
}

/// Each pair in turn draws a number below the chance's denominator, from SplitMix64.
fn is_drawn(graph: &Graph, chance: Fraction, seed: u64) -> bool {
    let mix = |word: u64| {
        let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        word ^ word >> 31
    };
    let mut state = mix(seed);
    let mut word = || {
        state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        mix(state)
    };
    let below = u64::from(chance.below);
    let mut draw = || loop {
        // A few words are thrown away, so that each number is equally likely.
        let product = u128::from(word()) * u128::from(below);
        if product as u64 >= below.wrapping_neg() % below {
            return (product >> 64) as u32;
        }
    };
    let listed = BTreeSet::from_iter(graph.edges().iter().map(|&[u, v]| (v, u)));
    let drawn = all_pairs(graph.n()).filter(|_| draw() < chance.above);
    graph.is_simple() && drawn.map(|[u, v]| (v, u)).eq(listed)
}
