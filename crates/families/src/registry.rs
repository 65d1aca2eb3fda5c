//! The families' names. Parsing, `avoider list` and spelling suggestions all read this table.

use super::definition::Family;
use super::subgraph::Pattern;
use super::vertices::VertexFamily;
use avoider_basics::names::{counted, is_slip, normalize, quoted};
use avoider_basics::{Error, Result, ensure};
use avoider_graphs::graph::Graph;
use avoider_graphs::graph6;

/// The largest number in a family's name.
const MAX_PARAMETER: usize = 256;

/// A family, or a kind of family with numbers in its name.
pub struct Entry {
    /// The name in lists.
    pub name: &'static str,
    /// What Avoider's graph must not be.
    pub about: &'static str,
    /// The normalized name, with `#` for each number.
    shape: &'static str,
    /// The least number allowed.
    least: usize,
    make: fn(&[usize]) -> Family,
}

const fn entry(
    name: &'static str,
    shape: &'static str,
    least: usize,
    about: &'static str,
    make: fn(&[usize]) -> Family,
) -> Entry {
    Entry { name, about, shape, least, make }
}

impl Entry {
    /// One family of this kind.
    pub fn example(&self) -> Family {
        (self.make)(&[if self.name.contains('T') { 4 } else { 3 }; 2])
    }
}

impl Family {
    /// What a player must own, to go in a sentence.
    pub fn phrase(&self) -> String {
        match self {
            Family::Cycles(1) => "a cycle".into(),
            Family::Cycles(_) => "two cycles".into(),
            Family::NonPlanar => "a graph that is not planar".into(),
            Family::NonColorable(2) => "an odd cycle".into(),
            Family::NonColorable(colors) => {
                format!("a graph that needs more than {}", counted(*colors as u64, "colour"))
            }
            Family::Minor(order) => format!("a K{order} minor"),
            Family::Connected => "a spanning tree".into(),
            Family::MinDegree(least) => {
                format!("{} at every vertex", counted(*least as u64, "edge"))
            }
            Family::Touches(least) => format!("edges at {}", counted(*least as u64, "vertex")),
            Family::PerfectMatching => "a perfect matching".into(),
            Family::Hamiltonian => "a cycle through every vertex".into(),
            Family::HamiltonianPath => "a path through every vertex".into(),
            Family::NonOuterplanar => "a graph that is not outerplanar".into(),
            Family::Diameter(most) => {
                format!("a graph of diameter at most {most} on all the vertices")
            }
            Family::VertexConnected(_) | Family::EdgeConnected(_) => {
                format!("a {self} graph on all the vertices")
            }
            Family::Core(_) => format!("a {self}"),
            Family::Matching(size) => format!("a matching of {}", counted(*size as u64, "edge")),
            Family::Component(least) => format!("a component on {least} vertices"),
            Family::PatternMinor(_) | Family::Factor(_) => format!("a {self}"),
            Family::Either(parts) => Vec::from_iter(parts.iter().map(Family::phrase)).join(" or "),
            Family::OnVertices(family) => family.phrase(),
            Family::Star => "all the edges at one vertex".into(),
            Family::Subgraph(pattern) if pattern.name() == "triangle" => "a triangle".into(),
            Family::Subgraph(_) | Family::Predicate(_) => format!("a copy of {self}"),
        }
    }
}

/// The families that have a syntax of their own, each with what it is.
pub const BY_SYNTAX: [(&str, &str); 5] = [
    ("subgraph:GRAPH6", "any fixed graph, as in subgraph:Cr"),
    ("minor:GRAPH6", "any fixed graph as a minor"),
    (
        "factor:GRAPH6",
        "disjoint copies of a fixed graph on all the board's vertices, as in factor:Bw",
    ),
    ("induced:GRAPH6", "on vertices: those of an induced copy of a fixed graph"),
    ("A+B", "either of two families on edges, as in triangle+C4"),
];

/// Every other family.
#[rustfmt::skip]
pub const FAMILIES: &[Entry] = &[
    entry("cycle", "cycle", 0, "any cycle", |_| Family::Cycles(1)),
    entry("two-cycles", "two-cycles", 0, "two cycles: more than a forest plus one edge", |_| Family::Cycles(2)),
    entry("non-planar", "non-planar", 0, "a graph that is not planar", |_| Family::NonPlanar),
    entry("non-K-colorable", "non-#-colorable", 1, "a graph that needs more than K colours, as in non-3-colorable", |k| Family::NonColorable(k[0])),
    entry("KT-minor", "k#-minor", 2, "a complete minor on T vertices, as in K4-minor", |t| Family::Minor(t[0])),
    entry("connected", "connected", 0, "a spanning tree of the board", |_| Family::Connected),
    entry("min-degree-K", "min-degree-#", 1, "K edges at every vertex of the board", |k| Family::MinDegree(k[0])),
    entry("touches-K", "touches-#", 1, "edges at K vertices or more", |k| Family::Touches(k[0])),
    entry("perfect-matching", "perfect-matching", 0, "a matching of all the board's vertices", |_| Family::PerfectMatching),
    entry("hamiltonian", "hamiltonian", 0, "a cycle through all the board's vertices", |_| Family::Hamiltonian),
    entry("hamiltonian-path", "hamiltonian-path", 0, "a path through all the board's vertices", |_| Family::HamiltonianPath),
    entry("triangle", "triangle", 0, "a triangle", |_| clique(3)),
    entry("KT", "k#", 2, "a clique on T vertices, as in K4", |t| clique(t[0])),
    entry("KS,T", "k#,#", 1, "a complete bipartite graph, as in K2,3", |k| biclique(format!("K{},{}", k[0], k[1]), k[0], k[1])),
    entry("CT", "c#", 3, "a cycle on T vertices, as in C4", |t| chain('C', t[0], t[0])),
    entry("PT", "p#", 2, "a path on T vertices, as in P3", |t| chain('P', t[0], t[0] - 1)),
    entry("star-K", "star-#", 1, "K edges at one vertex", |k| biclique(format!("star-{}", k[0]), 1, k[0])),
    entry("non-outerplanar", "non-outerplanar", 0, "a graph that is not outerplanar", |_| Family::NonOuterplanar),
    entry("diameter-K", "diameter-#", 1, "a path of at most K edges between any two of the board's vertices", |k| Family::Diameter(k[0])),
    entry("K-connected", "#-connected", 1, "a K-connected graph on all the board's vertices", |k| Family::VertexConnected(k[0])),
    entry("K-edge-connected", "#-edge-connected", 1, "a K-edge-connected graph on all the board's vertices", |k| Family::EdgeConnected(k[0])),
    entry("K-core", "#-core", 1, "a subgraph in which every degree is at least K", |k| Family::Core(k[0])),
    entry("matching-K", "matching-#", 1, "K disjoint edges", |k| Family::Matching(k[0])),
    entry("component-K", "component-#", 2, "a component on K vertices or more", |k| Family::Component(k[0])),
    entry("diamond", "diamond", 0, "K4 less an edge", |_| small("Cz")),
    entry("paw", "paw", 0, "a triangle with a pendant edge", |_| small("C{")),
    entry("claw", "claw", 0, "three edges at one vertex", |_| biclique("star-3".into(), 1, 3)),
    entry("bull", "bull", 0, "a triangle with pendant edges at two vertices", |_| small("D{O")),
    entry("butterfly", "butterfly", 0, "two triangles with a common vertex", |_| small("D{c")),
    entry("house", "house", 0, "a cycle on five vertices with a chord", |_| small("Dxc")),
    entry("star", "star", 0, "all the board's edges at one vertex, a set for each vertex", |_| Family::Star),
    entry("edge", "edge", 0, "on vertices: both ends of an edge", |_| Family::OnVertices(VertexFamily::Edge)),
    entry("neighbourhood", "neighbourhood", 0, "on vertices: a closed neighbourhood", |_| Family::OnVertices(VertexFamily::Neighbourhood)),
    entry("dominating-set", "dominating-set", 0, "on vertices: a dominating set", |_| Family::OnVertices(VertexFamily::DominatingSet)),
    entry("open-neighbourhood", "open-neighbourhood", 0, "on vertices: an open neighbourhood", |_| Family::OnVertices(VertexFamily::OpenNeighbourhood)),
    entry("total-dominating-set", "total-dominating-set", 0, "on vertices: a set with a neighbour of every vertex", |_| Family::OnVertices(VertexFamily::TotalDominatingSet)),
    entry("resolving-set", "resolving-set", 0, "on vertices: a set whose distances tell all vertices apart", |_| Family::OnVertices(VertexFamily::ResolvingSet)),
];

/// A graph with a usual name. Reports and files give it by its graph6.
fn small(word: &str) -> Family {
    Family::Subgraph(Pattern::new(
        format!("subgraph:{word}"),
        graph6::read(word).expect("it is graph6"),
    ))
}

fn clique(order: usize) -> Family {
    let name = if order == 3 { "triangle".into() } else { format!("K{order}") };
    Family::Subgraph(Pattern::new(name, Graph::complete(order as u32)))
}

fn biclique(name: String, s: usize, t: usize) -> Family {
    let n = (s + t) as u32;
    let s = s as u32;
    let edges = (0..s).flat_map(|u| (s..n).map(move |v| [u, v])).collect();
    Family::Subgraph(Pattern::new(name, Graph::new(n, edges)))
}

fn chain(letter: char, order: usize, size: usize) -> Family {
    let n = order as u32;
    let edges = (0..size as u32).map(|v| avoider_graphs::graph::edge(v, (v + 1) % n)).collect();
    Family::Subgraph(Pattern::new(format!("{letter}{order}"), Graph::new(n, edges)))
}

impl std::str::FromStr for Family {
    type Err = Error;

    fn from_str(text: &str) -> Result<Family> {
        if text.contains('+') {
            ensure!(
                text.matches('+').count() < MAX_PARAMETER,
                Input,
                "a family has at most {MAX_PARAMETER} parts"
            );
            let parts = text.split('+').map(str::parse).collect::<Result<Vec<Family>>>()?;
            ensure!(
                !parts.iter().any(|part| matches!(part, Family::OnVertices(_) | Family::Star)),
                Input,
                "only families on edges, and not `star`, can be joined by +"
            );
            return Ok(Family::Either(parts));
        }
        let of_graph: [_; 4] = [
            ("subgraph", Family::Subgraph as fn(Pattern) -> Family),
            ("minor", Family::PatternMinor),
            ("factor", Family::Factor),
            ("induced", |pattern| Family::OnVertices(VertexFamily::Induced(pattern))),
        ];
        if let Some((prefix, word)) = text.trim().split_once(':')
            && let Some((prefix, make)) =
                of_graph.into_iter().find(|(known, _)| *known == normalize(prefix))
        {
            let graph = graph6::read(word.trim()).map_err(|error| error.at(quoted(text)))?;
            let has_enough = !graph.edges().is_empty() || prefix == "induced" && graph.n() > 0;
            let fits = has_enough && graph.n() as usize <= MAX_PARAMETER;
            ensure!(fits, Input, "a {prefix} has an edge, and at most {MAX_PARAMETER} vertices");
            return Ok(make(Pattern::new(format!("{prefix}:{}", word.trim()), graph)));
        }
        let name = normalize(text)
            .replace("colour", "color")
            .replace("neighbor", "neighbour")
            .replace(['{', '}'], "");
        let digits = name.split(|c: char| !c.is_ascii_digit()).filter(|part| !part.is_empty());
        let mut shape = name.replace('-', "");
        let mut numbers = Vec::new();
        for number in digits {
            shape = shape.replacen(number, "#", 1);
            numbers.push(number.parse().unwrap_or(usize::MAX));
        }
        let fits = |entry: &&Entry| {
            entry.shape.replace('-', "") == shape
                && entry.shape.matches('#').count() == numbers.len()
        };
        let Some(entry) = FAMILIES.iter().find(fits) else {
            return Err(Error::Input(match meant(&name, numbers.first().copied()) {
                Some(meant) => format!("unknown family {}; the nearest is `{meant}`", quoted(text)),
                None => format!(
                    "unknown family {}; `avoider list` has them all, and copies of any other graph are written subgraph:GRAPH6, as in subgraph:C^ for K4 less an edge",
                    quoted(text)
                ),
            }));
        };
        let least = entry.least;
        let name = entry.name;
        let allowed = numbers.iter().all(|number| (least..=MAX_PARAMETER).contains(number));
        ensure!(allowed, Input, "the number in {name} is from {least} to {MAX_PARAMETER}");
        Ok((entry.make)(&numbers))
    }
}

/// What games are called in the literature, with their families.
const OTHER_NAMES: [(&str, &str); 9] = [
    ("connectivity", "connected"),
    ("spanning-tree", "connected"),
    ("domination", "dominating-set"),
    ("total-domination", "total-dominating-set"),
    ("planarity", "non-planar"),
    ("hamiltonicity", "hamiltonian"),
    ("hamilton-cycle", "hamiltonian"),
    ("odd-cycle", "non-2-colorable"),
    ("non-bipartite", "non-2-colorable"),
];

/// The family that an unknown name surely stands for: it is another name of the game, or a slip of the
/// fingers. A name with a word more or less, such as `even-cycle` or `planar`, is another game.
fn meant(name: &str, number: Option<usize>) -> Option<String> {
    if let Some((_, family)) = OTHER_NAMES.iter().find(|(other, _)| *other == name) {
        return Some(family.to_string());
    }
    let fits = |entry: &&Entry| entry.shape.contains('#') == number.is_some();
    let examples =
        FAMILIES.iter().filter(fits).map(|entry| spell(entry.shape, number.unwrap_or(0)));
    examples.into_iter().find(|example| is_slip(name, example) && example.parse::<Family>().is_ok())
}

fn spell(shape: &str, number: usize) -> String {
    let name = shape.replace("k#", "K#").replace("c#", "C#").replace("p#", "P#");
    name.replace('#', &number.to_string())
}

impl std::fmt::Display for Family {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Family::Cycles(1) => write!(f, "cycle"),
            Family::Cycles(_) => write!(f, "two-cycles"),
            Family::NonPlanar => write!(f, "non-planar"),
            Family::NonColorable(colors) => write!(f, "non-{colors}-colorable"),
            Family::Minor(order) => write!(f, "K{order}-minor"),
            Family::Connected => write!(f, "connected"),
            Family::MinDegree(least) => write!(f, "min-degree-{least}"),
            Family::Touches(least) => write!(f, "touches-{least}"),
            Family::PerfectMatching => write!(f, "perfect-matching"),
            Family::Hamiltonian => write!(f, "hamiltonian"),
            Family::HamiltonianPath => write!(f, "hamiltonian-path"),
            Family::Subgraph(pattern) | Family::PatternMinor(pattern) | Family::Factor(pattern) => {
                f.write_str(pattern.name())
            }
            Family::NonOuterplanar => write!(f, "non-outerplanar"),
            Family::Diameter(most) => write!(f, "diameter-{most}"),
            Family::VertexConnected(least) => write!(f, "{least}-connected"),
            Family::EdgeConnected(least) => write!(f, "{least}-edge-connected"),
            Family::Core(least) => write!(f, "{least}-core"),
            Family::Matching(size) => write!(f, "matching-{size}"),
            Family::Component(least) => write!(f, "component-{least}"),
            Family::Either(parts) => {
                f.write_str(&Vec::from_iter(parts.iter().map(Family::to_string)).join("+"))
            }
            Family::OnVertices(family) => f.write_str(family.name()),
            Family::Star => write!(f, "star"),
            Family::Predicate(predicate) => write!(f, "predicate:{}", predicate.name()),
        }
    }
}
