//! Each family, read from its name.

use avoider_core::family::Family;
use avoider_core::graph::Graph;
use avoider_core::{Error, Result};

/// A property of graphs that adding edges never destroys. `docs/families.md` defines each.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Property {
    CycleRank(usize),
    NonPlanar,
    NonColorable(usize),
    Minor(usize),
    Connected,
    MinDegree(usize),
    Touches(usize),
    PerfectMatching,
    Hamiltonian,
    HamiltonianPath,
    Subgraph(Graph),
    NonOuterplanar,
    Diameter(usize),
    VertexConnected(usize),
    EdgeConnected(usize),
    Core(usize),
    Matching(usize),
    Component(usize),
    PatternMinor(Graph),
    Factor(Graph),
    Either(Vec<Property>),
}

impl Property {
    /// The property with this name, spelt as reports spell it.
    pub fn named(name: &str) -> Option<Property> {
        let number = |before: &str, after: &str| -> Option<u32> {
            name.strip_prefix(before)?.strip_suffix(after)?.parse().ok()
        };
        let graph = |n: u32, adjacent: &dyn Fn(u32, u32) -> bool| {
            let pairs = (0..n).flat_map(|v| (0..v).map(move |u| [u, v]));
            Property::Subgraph(Graph::new(n, pairs.filter(|&[u, v]| adjacent(u, v)).collect()))
        };
        Some(match name {
            _ if name.contains('+') => {
                Property::Either(name.split('+').map(Property::named).collect::<Option<_>>()?)
            }
            "non-outerplanar" => Property::NonOuterplanar,
            _ if let Some(k) = number("diameter-", "") => Property::Diameter(k as usize),
            _ if let Some(k) = number("", "-connected") => Property::VertexConnected(k as usize),
            _ if let Some(k) = number("", "-edge-connected") => Property::EdgeConnected(k as usize),
            _ if let Some(k) = number("", "-core") => Property::Core(k as usize),
            _ if let Some(k) = number("matching-", "") => Property::Matching(k as usize),
            _ if let Some(k) = number("component-", "") => Property::Component(k as usize),
            _ if let Some(word) = name.strip_prefix("minor:") => {
                Property::PatternMinor(graph6(word)?)
            }
            _ if let Some(word) = name.strip_prefix("factor:") => Property::Factor(graph6(word)?),
            "cycle" => Property::CycleRank(1),
            "two-cycles" => Property::CycleRank(2),
            "non-planar" => Property::NonPlanar,
            "connected" => Property::Connected,
            "perfect-matching" => Property::PerfectMatching,
            "hamiltonian" => Property::Hamiltonian,
            "hamiltonian-path" => Property::HamiltonianPath,
            "triangle" => graph(3, &|_, _| true),
            _ if let Some(k) = number("non-", "-colorable") => Property::NonColorable(k as usize),
            _ if let Some(t) = number("K", "-minor") => Property::Minor(t as usize),
            _ if let Some(k) = number("min-degree-", "") => Property::MinDegree(k as usize),
            _ if let Some(k) = number("touches-", "") => Property::Touches(k as usize),
            _ if let Some(t) = number("K", "") => graph(t, &|_, _| true),
            _ if let Some(t) = number("C", "") => graph(t, &|u, v| v - u == 1 || v - u == t - 1),
            _ if let Some(t) = number("P", "") => graph(t, &|u, v| v - u == 1),
            _ if let Some(k) = number("star-", "") => graph(k + 1, &|u, _| u == 0),
            _ if let Some(word) = name.strip_prefix("subgraph:") => {
                Property::Subgraph(graph6(word)?)
            }
            _ => {
                let (s, t) = name.strip_prefix('K')?.split_once(',')?;
                let s: u32 = s.parse().ok()?;
                let t: u32 = t.parse().ok()?;
                graph(s + t, &|u, v| u < s && s <= v)
            }
        })
    }

    /// Whether a parallel edge can change the verdict.
    pub fn counts_parallel(&self) -> bool {
        matches!(
            self,
            Property::CycleRank(_)
                | Property::MinDegree(_)
                | Property::EdgeConnected(_)
                | Property::Core(_)
                | Property::Either(_)
        )
    }

    /// The checker's own statement of the family that reports call by this name.
    pub fn of(family: &Family) -> Result<Property> {
        Property::named(&family.to_string())
            .ok_or_else(|| Error::Check(format!("the checker does not know the family {family}")))
    }
}

/// As many disjoint copies of a graph as make n vertices, if that is a whole number.
pub fn copies(graph: &Graph, n: u32) -> Option<Graph> {
    let copy =
        |index: u32| graph.edges().iter().map(move |ends| ends.map(|v| index * graph.n() + v));
    n.is_multiple_of(graph.n()).then(|| Graph::new(n, (0..n / graph.n()).flat_map(copy).collect()))
}

/// A word of graph6 has the number of vertices, and a bit for each pair of them.
fn graph6(word: &str) -> Option<Graph> {
    let digits = word.bytes().map(|byte| byte.checked_sub(63).map(u32::from));
    let digits: Vec<u32> = digits.collect::<Option<_>>()?;
    let (size, body) = match &digits[..] {
        [63, 63, rest @ ..] => rest.split_at_checked(6)?,
        [63, rest @ ..] => rest.split_at_checked(3)?,
        all => all.split_at_checked(1)?,
    };
    let bits = body.iter().flat_map(|digit| (0..6).rev().map(move |bit| digit >> bit & 1 == 1));
    let n = size.iter().fold(0, |n, digit| 64 * n + digit);
    let pairs = (0..n).flat_map(|v| (0..v).map(move |u| [u, v]));
    Some(Graph::new(n, pairs.zip(bits).filter(|&(_, bit)| bit).map(|(pair, _)| pair).collect()))
}
