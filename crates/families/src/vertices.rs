//! The families whose elements are a graph's vertices: the Maker-Breaker domination game and its kin.

use crate::sets::SetSystem;
use avoider_basics::bits::{Elements, MAX_SOLVED};
use avoider_basics::names::grouped;
use avoider_basics::room::Room;
use avoider_basics::{Error, Result, ensure, words};
use avoider_graphs::graph::Graph;
use avoider_rules::{Game, Rulebook};

/// The most steps in listing the minimal dominating sets, about half a second.
const MOST_STEPS: usize = 1 << 21;
/// About a millisecond.
const STEPS_PER_CHECK: usize = 1 << 12;

words! {
    /// A family of sets of vertices.
    VertexFamily, "family" {
        /// The closed neighbourhoods. Staller is the side that owns one.
        Neighbourhood = "neighbourhood",
        /// The sets that meet every closed neighbourhood.
        DominatingSet = "dominating-set",
    }
}

impl VertexFamily {
    /// Who is who, if this is the domination game. The two families give Maker different roles.
    pub fn roles(self, rulebook: Rulebook) -> Option<String> {
        let names = match self {
            VertexFamily::Neighbourhood => ["Staller", "Dominator"],
            VertexFamily::DominatingSet => ["Dominator", "Staller"],
        };
        let ([maker, breaker], starter) = (names, names[rulebook.first as usize]);
        (rulebook.game == Game::MakerBreaker)
            .then(|| format!("Maker is {maker} and Breaker is {breaker}, so {starter} starts"))
    }

    /// Its sets on a simple graph.
    pub fn sets(self, graph: &Graph, room: &mut Room) -> Result<SetSystem> {
        let n = u64::from(graph.n());
        room.take_sets(n, n + 2 * graph.edges().len() as u64)?;
        let closed = (0..graph.n()).map(|v| [graph.neighbors(v), &[v]].concat());
        Ok(match self {
            VertexFamily::Neighbourhood => SetSystem::from_sets(graph.n(), closed),
            VertexFamily::DominatingSet => {
                let found = dominating_sets(&Vec::from_iter(closed.clone()), room)?;
                room.take_sets(
                    found.len() as u64,
                    found.iter().map(|set| u64::from(set.count())).sum(),
                )?;
                let mut sets = SetSystem::from_sets(
                    graph.n(),
                    found.iter().map(|set| set.members().map(u32::from).collect()),
                );
                sets.dual = Some(SetSystem::from_sets(graph.n(), closed).into());
                sets
            }
        })
    }
}

/// The minimal ones. A set grows by a vertex for some neighbourhood that it misses, for as long as each
/// of its vertices is the only one in some neighbourhood.
fn dominating_sets(closed: &[Vec<u32>], room: &mut Room) -> Result<Vec<Elements>> {
    let advice = "`neighbourhood` has few sets, and is the same game with the sides, the biases and the starter swapped";
    ensure!(
        closed.len() <= MAX_SOLVED,
        Limit,
        "dominating sets are listed on at most {MAX_SOLVED} vertices; {advice}"
    );
    let closed =
        Vec::from_iter(closed.iter().map(|set| Elements::from_iter(set.iter().map(|&v| v as u8))));
    let all = Elements::below(closed.len());
    let around = |v: u8| closed[usize::from(v)];
    let mut found = Vec::new();
    // A set, the vertices that may still join it, and those that it dominates at least once and twice.
    let mut pending = vec![(Elements::EMPTY, all, Elements::EMPTY, Elements::EMPTY)];
    let mut steps = 0;
    while let Some((set, mut open, once, twice)) = pending.pop() {
        steps += 1;
        ensure!(
            steps <= MOST_STEPS,
            Limit,
            "the minimal dominating sets are too many to list, over {}; {advice}",
            grouped(found.len() as u64)
        );
        if steps % STEPS_PER_CHECK == 0 {
            room.watch().check()?;
        }
        let Some(missed) = (all - once).lowest() else {
            room.take(1, size_of::<Elements>() as u64)
                .map_err(|limit| Error::Limit(format!("{limit}; {advice}")))?;
            found.push(set);
            continue;
        };
        for v in (around(missed) & open).members() {
            open = open.without(v);
            let twice = twice | once & around(v);
            if set.members().all(|u| !around(u).is_within(twice)) {
                pending.push((set.with(v), open, once | around(v), twice));
            }
        }
    }
    Ok(found)
}
