//! Each family, read from its name.

use crate::graph::{Graph, all_pairs};
use crate::refusal::{Checked, quoted};

/// The largest number in a family's name, and the most vertices in its pattern.
const MOST: u32 = 256;

/// A property with its name, spelt as reports spell it.
#[derive(Clone, Debug)]
pub struct Family {
    pub name: String,
    pub property: Property,
}

impl Family {
    pub fn named(name: &str) -> Checked<Family> {
        let unknown = || format!("the checker does not know the family {}", quoted(name));
        let property = Property::named(name).filter(|_| name.matches('+').count() < MOST as usize);
        Ok(Family { name: name.into(), property: property.ok_or_else(unknown)? })
    }
}

/// A property of graphs that adding edges never destroys. `docs/families.md` defines each.
#[derive(Clone, Debug)]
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
    fn named(name: &str) -> Option<Property> {
        let number = |before: &str, after: &str| -> Option<u32> {
            in_range(name.strip_prefix(before)?.strip_suffix(after)?)
        };
        let graph = |n: u32, adjacent: &dyn Fn(u32, u32) -> bool| {
            Property::Subgraph(Graph::new(
                n,
                all_pairs(n).filter(|&[u, v]| adjacent(u, v)).collect(),
            ))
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
            _ if let Some(k @ 2..) = number("component-", "") => Property::Component(k as usize),
            _ if let Some(word) = name.strip_prefix("minor:") => {
                Property::PatternMinor(pattern(word)?)
            }
            _ if let Some(word) = name.strip_prefix("factor:") => Property::Factor(pattern(word)?),
            "cycle" => Property::CycleRank(1),
            "two-cycles" => Property::CycleRank(2),
            "non-planar" => Property::NonPlanar,
            "connected" => Property::Connected,
            "perfect-matching" => Property::PerfectMatching,
            "hamiltonian" => Property::Hamiltonian,
            "hamiltonian-path" => Property::HamiltonianPath,
            "triangle" => graph(3, &|_, _| true),
            _ if let Some(k) = number("non-", "-colorable") => Property::NonColorable(k as usize),
            _ if let Some(t @ 2..) = number("K", "-minor") => Property::Minor(t as usize),
            _ if let Some(k) = number("min-degree-", "") => Property::MinDegree(k as usize),
            _ if let Some(k) = number("touches-", "") => Property::Touches(k as usize),
            _ if let Some(t @ 2..) = number("K", "") => graph(t, &|_, _| true),
            _ if let Some(t @ 3..) = number("C", "") => {
                graph(t, &|u, v| v - u == 1 || v - u == t - 1)
            }
            _ if let Some(t @ 2..) = number("P", "") => graph(t, &|u, v| v - u == 1),
            _ if let Some(k) = number("star-", "") => graph(k + 1, &|u, _| u == 0),
            _ if let Some(word) = name.strip_prefix("subgraph:") => {
                Property::Subgraph(pattern(word)?)
            }
            _ => {
                let (s, t) = name.strip_prefix('K')?.split_once(',')?;
                let (s, t) = (in_range(s)?, in_range(t)?);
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
}

/// As many disjoint copies of a graph as make n vertices, if that is a whole number.
pub fn copies(graph: &Graph, n: u32) -> Option<Graph> {
    let copy =
        |index: u32| graph.edges().iter().map(move |ends| ends.map(|v| index * graph.n() + v));
    n.is_multiple_of(graph.n()).then(|| Graph::new(n, (0..n / graph.n()).flat_map(copy).collect()))
}

fn in_range(digits: &str) -> Option<u32> {
    digits.parse().ok().filter(|number| (1..=MOST).contains(number))
}

fn pattern(word: &str) -> Option<Graph> {
    Graph::from_graph6(word).filter(|graph| graph.n() <= MOST && !graph.edges().is_empty())
}
