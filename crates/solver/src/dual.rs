//! The dual of a Maker-Breaker game.
//!
//! On a full board Maker owns none of his sets just if Breaker owns a *transversal*, which meets them all. So
//! with no limit on the rounds, Breaker is Maker of the transversals. They may be far fewer. Likewise Maker
//! touches fewer than k of n vertices just if Breaker owns the stars of n − k + 1.

use avoider_basics::bits::Elements;
use avoider_families::Family;
use avoider_families::instance::Instance;
use avoider_families::sets::Fraction;
use avoider_graphs::graph::{Edge, Graph};
use avoider_residuals::Lists;
use avoider_rules::state::State;
use avoider_rules::{Game, Phase, Rulebook, Rules};
use rustc_hash::FxHashSet;

/// A dense graph has more than so many edges for each vertex.
const LEAST_DENSITY: usize = 2;
/// A graph's cuts are listed up to so many vertices.
const MOST_CUT_VERTICES: u32 = 14;
/// A vertex is kept below a degree of at most this. Beyond it the ways to do so are too many.
const MOST_DEGREE: usize = 3;

/// The rules with the sides swapped, if the game has a dual.
pub fn rulebook(rulebook: Rulebook) -> Option<Rulebook> {
    let Rulebook { game, rules, bias: [p, q], first, fixed_order, .. } = rulebook;
    let has_dual = (game, rules) == (Game::MakerBreaker, Rules::Strict) && fixed_order.is_none();
    has_dual.then_some(Rulebook { bias: [q, p], first: first.other(), ..rulebook })
}

/// A state with the sides swapped.
pub fn state(state: State) -> State {
    let State { owned: [maker, breaker], phase, .. } = state;
    State { owned: [breaker, maker], phase: Phase { mover: phase.mover.other(), ..phase }, ..state }
}

/// The sets of the dual game, if they are few.
pub fn lists(instance: &Instance) -> Option<Lists> {
    match instance {
        Instance::Graph(graph, Family::Touches(least)) => {
            let needed = graph.n().checked_sub(*least as u32)? + 1;
            Some(Lists::new(Vec::from_iter(stars(graph)), needed))
        }
        _ => Some(Lists::new(transversals(instance)?, 1)),
    }
}

/// The dual game as a family, if the sets are the stars of a dense graph. On a sparse one they are short, and
/// the list is the better.
pub fn touching(instance: &Instance) -> Option<Instance> {
    let Instance::Sets(system) = instance else { return None };
    let n = system.sets().len();
    let mut ends = vec![Vec::new(); instance.size()];
    for (v, star) in (0..).zip(system.sets()) {
        star.iter().for_each(|&e| ends[e as usize].push(v));
    }
    let edges: Vec<Edge> =
        ends.into_iter().map(|ends| ends.try_into().ok()).collect::<Option<_>>()?;
    let is_dense_and_simple =
        edges.len() > LEAST_DENSITY * n && FxHashSet::from_iter(&edges).len() == edges.len();
    let least = (n + 1).checked_sub(system.needed as usize)?;
    (is_dense_and_simple && system.fraction == Fraction::WHOLE)
        .then(|| Instance::Graph(Graph::new(n as u32, edges), Family::Touches(least)))
}

fn stars(graph: &Graph) -> impl Iterator<Item = Elements> {
    (0..graph.n()).map(|v| edges(graph, |ends| ends.contains(&v)))
}

/// Transversals that include all the minimal ones.
fn transversals(instance: &Instance) -> Option<Vec<Elements>> {
    match instance {
        Instance::Sets(system) => {
            let dual = system.dual.as_ref().filter(|_| system.fraction == Fraction::WHOLE)?;
            Some(dual.sets().map(|set| set.iter().map(|&e| e as u8).collect()).collect())
        }
        Instance::Graph(graph, Family::Connected)
            if (2..=MOST_CUT_VERTICES).contains(&graph.n()) =>
        {
            let cut = |side: u32| edges(graph, |[u, v]| side >> u & 1 != side >> v & 1);
            Some((1..1 << (graph.n() - 1)).map(cut).collect())
        }
        &Instance::Graph(ref graph, Family::MinDegree(least @ 1..=MOST_DEGREE))
            if graph.is_simple() =>
        {
            let most_of = |star: Elements| {
                star.subsets(star.count().min(least as u32 - 1)).map(move |spared| star - spared)
            };
            Some(stars(graph).flat_map(most_of).collect())
        }
        Instance::Graph(..) => None,
    }
}

fn edges(graph: &Graph, is_wanted: impl Fn([u32; 2]) -> bool) -> Elements {
    (0..=u8::MAX).zip(graph.edges()).filter(|&(_, &ends)| is_wanted(ends)).map(|(e, _)| e).collect()
}
