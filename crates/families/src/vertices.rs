//! The families whose elements are a graph's vertices: the Maker-Breaker domination game and its kin.

use crate::sets::SetSystem;
use crate::subgraph::Pattern;
use crate::transversals;
use avoider_basics::bits::{Elements, MAX_SOLVED};
use avoider_basics::room::Room;
use avoider_basics::{Error, Result, ensure};
use avoider_graphs::graph::Graph;
use avoider_rules::{Game, Rulebook};
use std::collections::{BTreeSet, VecDeque};

/// The most steps in listing induced copies, which take some seconds.
const MOST_STEPS: u64 = 1 << 28;
/// About a millisecond.
const STEPS_PER_CHECK: u64 = 1 << 16;

/// A family of sets of vertices.
#[derive(Clone, Debug)]
pub enum VertexFamily {
    /// The two ends of each edge.
    Edge,
    /// The closed neighbourhoods. Staller is the side that owns one.
    Neighbourhood,
    /// The open neighbourhoods.
    OpenNeighbourhood,
    /// The sets that meet every closed neighbourhood.
    DominatingSet,
    /// The sets that meet every open neighbourhood.
    TotalDominatingSet,
    /// The sets whose distances tell all vertices apart.
    ResolvingSet,
    /// The sets that induce a copy of this graph.
    Induced(Pattern),
}

impl VertexFamily {
    /// Its name.
    pub fn name(&self) -> &str {
        match self {
            VertexFamily::Edge => "edge",
            VertexFamily::Neighbourhood => "neighbourhood",
            VertexFamily::OpenNeighbourhood => "open-neighbourhood",
            VertexFamily::DominatingSet => "dominating-set",
            VertexFamily::TotalDominatingSet => "total-dominating-set",
            VertexFamily::ResolvingSet => "resolving-set",
            VertexFamily::Induced(pattern) => pattern.name(),
        }
    }

    /// What a player must own, to go in a sentence.
    pub fn phrase(&self) -> String {
        match self {
            VertexFamily::Edge => "both ends of an edge".into(),
            VertexFamily::Neighbourhood => "a closed neighbourhood".into(),
            VertexFamily::OpenNeighbourhood => "an open neighbourhood".into(),
            VertexFamily::Induced(_) => format!("a copy of {}", self.name()),
            _ => format!("a {}", self.name().replace('-', " ")),
        }
    }

    /// In a domination game, the family of the same game with the sides swapped.
    pub fn opposite(&self) -> Option<VertexFamily> {
        match self {
            VertexFamily::Neighbourhood => Some(VertexFamily::DominatingSet),
            VertexFamily::DominatingSet => Some(VertexFamily::Neighbourhood),
            VertexFamily::OpenNeighbourhood => Some(VertexFamily::TotalDominatingSet),
            VertexFamily::TotalDominatingSet => Some(VertexFamily::OpenNeighbourhood),
            VertexFamily::Edge | VertexFamily::ResolvingSet | VertexFamily::Induced(_) => None,
        }
    }

    /// In a domination game, what Maker and Breaker are called.
    pub fn players(&self, game: Game) -> Option<[&'static str; 2]> {
        match self {
            _ if game != Game::MakerBreaker => None,
            VertexFamily::Neighbourhood | VertexFamily::OpenNeighbourhood => {
                Some(["Staller", "Dominator"])
            }
            VertexFamily::DominatingSet | VertexFamily::TotalDominatingSet => {
                Some(["Dominator", "Staller"])
            }
            VertexFamily::Edge | VertexFamily::ResolvingSet | VertexFamily::Induced(_) => None,
        }
    }

    /// Who is who there, in words.
    pub fn roles(&self, rulebook: Rulebook) -> Option<String> {
        let names = self.players(rulebook.game)?;
        let ([maker, breaker], starter) = (names, names[rulebook.first as usize]);
        Some(format!("Maker is {maker} and Breaker is {breaker}, so {starter} starts"))
    }

    /// Its sets on a simple graph. Where every superset of one would do, they are the minimal ones.
    pub fn sets(&self, graph: &Graph, room: &mut Room) -> Result<SetSystem> {
        let n = graph.n();
        room.take_sets(n.into(), u64::from(n) + 2 * graph.edges().len() as u64)?;
        let closed =
            || SetSystem::from_sets(n, (0..n).map(|v| [graph.neighbors(v), &[v]].concat()));
        let open = || SetSystem::from_sets(n, (0..n).map(|v| graph.neighbors(v).to_vec()));
        let targets = match self {
            VertexFamily::Edge => {
                room.take_sets(graph.edges().len() as u64, 0)?;
                return Ok(SetSystem::from_sets(n, graph.edges().iter().map(|ends| ends.to_vec())));
            }
            VertexFamily::Neighbourhood => return Ok(closed()),
            VertexFamily::OpenNeighbourhood => return Ok(open()),
            VertexFamily::Induced(pattern) => return induced(graph, pattern.graph(), room),
            _ if n as usize > MAX_SOLVED => {
                return Err(self.advised(Error::Limit(format!(
                    "these sets are listed on at most {MAX_SOLVED} vertices"
                ))));
            }
            VertexFamily::DominatingSet => closed(),
            VertexFamily::TotalDominatingSet => open(),
            VertexFamily::ResolvingSet => separating_sets(graph),
        };
        let small =
            Vec::from_iter(targets.sets().map(|set| set.iter().map(|&v| v as u8).collect()));
        let found = transversals::minimal(&small, room).map_err(|limit| self.advised(limit))?;
        room.take_sets(found.len() as u64, found.iter().map(|set| u64::from(set.count())).sum())?;
        let mut sets =
            SetSystem::from_sets(n, found.iter().map(|set| set.members().map(u32::from).collect()));
        sets.dual = Some(targets.into());
        Ok(sets)
    }

    /// A limit, with the way around it if there is one.
    fn advised(&self, limit: Error) -> Error {
        let Some(other) = self.opposite() else { return limit };
        Error::Limit(format!(
            "{limit}; `{}` has few sets, and is the same game with the sides, the biases and the starter swapped",
            other.name()
        ))
    }
}

/// For each two vertices, those that are at different distances from them. Only the minimal such sets are kept.
fn separating_sets(graph: &Graph) -> SetSystem {
    let distances = |from: u32| {
        let mut distances = vec![u32::MAX; graph.n() as usize];
        let mut queue = VecDeque::from([(from, 0)]);
        while let Some((v, distance)) = queue.pop_front() {
            if distance < distances[v as usize] {
                distances[v as usize] = distance;
                queue.extend(graph.neighbors(v).iter().map(|&u| (u, distance + 1)));
            }
        }
        distances
    };
    let rows = Vec::from_iter((0..graph.n()).map(distances));
    let separating = |u: usize, v: usize| -> Elements {
        (0..rows.len()).filter(|&w| rows[u][w] != rows[v][w]).map(|w| w as u8).collect()
    };
    let mut all =
        Vec::from_iter((0..rows.len()).flat_map(|v| (0..v).map(move |u| separating(u, v))));
    all.sort_by_key(|set| set.count());
    let mut minimal: Vec<Elements> = Vec::new();
    for set in all {
        if !minimal.iter().any(|smaller| smaller.is_within(set)) {
            minimal.push(set);
        }
    }
    SetSystem::from_sets(
        graph.n(),
        minimal.iter().map(|set| set.members().map(u32::from).collect()),
    )
}

/// The pattern's vertices are placed one after another, each where it has the right edges to the earlier ones.
fn induced(graph: &Graph, pattern: &Graph, room: &mut Room) -> Result<SetSystem> {
    let mut found = BTreeSet::new();
    let mut pending = vec![Vec::new()];
    let mut steps = 0;
    while let Some(mut placed) = pending.pop() {
        let next = placed.len() as u32;
        if next == pattern.n() {
            placed.sort_unstable();
            if found.insert(placed) {
                room.take_sets(2, 2 * u64::from(next))?;
            }
            continue;
        }
        let anchor = (0..next).find(|&earlier| pattern.adjacent(earlier, next));
        let places = anchor.map_or_else(
            || Vec::from_iter(0..graph.n()),
            |at| graph.neighbors(placed[at as usize]).to_vec(),
        );
        for v in places {
            steps += 1;
            ensure!(steps <= MOST_STEPS, Limit, "the induced copies take too long to list");
            if steps % STEPS_PER_CHECK == 0 {
                room.watch().check()?;
            }
            let fits = |(earlier, &u): (u32, &u32)| {
                u != v && graph.adjacent(u, v) == pattern.adjacent(earlier, next)
            };
            if (0..).zip(&placed).all(fits) {
                pending.push([&placed[..], &[v]].concat());
            }
        }
    }
    Ok(SetSystem::from_sets(graph.n(), found))
}
