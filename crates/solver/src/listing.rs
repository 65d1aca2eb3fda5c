//! Lists the minimal losing sets, where they are few enough. Dominance and potentials need them.

use crate::oracle;
use crate::symmetry::Symmetry;
use crate::word::Word;
use avoider_core::family::{Family, Pattern};
use avoider_core::graph::{Edge, Graph, edge};
use avoider_core::instance::Instance;
use avoider_core::limits::Watch;
use avoider_core::sets::SetSystem;
use rustc_hash::FxHashSet;

/// Limits on the sets listed and on the graphs explored.
pub const LONG: (usize, usize) = (1 << 20, 1 << 16);
pub const SHORT: (usize, usize) = (1 << 12, 0);

/// The minimal sets if there are at most `most`. A family with no simple description is explored
/// through at most `effort` graphs.
pub fn minimal_sets<W: Word>(
    instance: &Instance,
    symmetry: &Symmetry,
    most: usize,
    effort: usize,
    watch: &Watch,
) -> Option<Vec<W>> {
    let mut sets = match instance {
        Instance::Sets(system) => expand(system, most.max(system.sets().len()))?,
        Instance::Graph(graph, family) => match (pattern(graph.n(), family), symmetry) {
            (Some(pattern), Symmetry::Complete(_)) => {
                orbits(Vec::from_iter(place(&pattern, graph)), symmetry, most)?
            }
            (Some(pattern), _) => {
                let copies =
                    Pattern::new(String::new(), pattern).copies(graph, most.min(1 << 16), watch)?;
                copies.sets().map(|set| W::of(set.iter().map(|&e| e as u8))).collect()
            }
            (None, _) => orbits(explore(instance, symmetry, effort, watch)?, symmetry, most)?,
        },
    };
    sets.sort_unstable();
    Some(sets)
}

/// The one graph whose copies are the family's minimal sets, if there is one.
fn pattern(n: u32, family: &Family) -> Option<Graph> {
    let chain = |size: u32, step| {
        Graph::new(n, (0..size).step_by(step).map(|v| edge(v, (v + 1) % n)).collect())
    };
    match family {
        Family::Subgraph(pattern) => Some(pattern.graph().clone()),
        Family::Hamiltonian if (3..=128).contains(&n) => Some(chain(n, 1)),
        Family::HamiltonianPath if (2..=128).contains(&n) => Some(chain(n - 1, 1)),
        Family::PerfectMatching if (2..=256).contains(&n) && n.is_multiple_of(2) => {
            Some(chain(n, 2))
        }
        _ => None,
    }
}

fn element(board: &Graph, ends: Edge) -> Option<u8> {
    board.edges().iter().position(|&other| other == ends).map(|at| at as u8)
}

/// The pattern on the first vertices of a complete board, if it fits.
fn place<W: Word>(pattern: &Graph, board: &Graph) -> Option<W> {
    (pattern.n() <= board.n())
        .then(|| W::of(pattern.edges().iter().filter_map(|&ends| element(board, ends))))
}

fn orbits<W: Word>(mut pending: Vec<W>, symmetry: &Symmetry, most: usize) -> Option<Vec<W>> {
    let mut seen: FxHashSet<W> = pending.iter().copied().collect();
    while let Some(set) = pending.pop() {
        pending.extend(symmetry.neighbors(set).into_iter().filter(|&image| seen.insert(image)));
        if seen.len() > most {
            return None;
        }
    }
    Some(seen.into_iter().collect())
}

/// A minimal set from each orbit, found by growing all the safe sets up to symmetry.
fn explore<W: Word>(
    instance: &Instance,
    symmetry: &Symmetry,
    effort: usize,
    watch: &Watch,
) -> Option<Vec<W>> {
    let (oracle, board) = (oracle::choose::<W>(instance, None), W::narrow(instance.all()));
    if oracle.contains(W::EMPTY) {
        return Some(vec![W::EMPTY]);
    }
    let (mut seen, mut pending, mut minimal) = (FxHashSet::default(), vec![W::EMPTY], Vec::new());
    while let Some(safe) = pending.pop() {
        if seen.len() >= effort || watch.check().is_err() {
            return None;
        }
        let larger =
            (board & !safe).members().map(|e| symmetry.normal([safe.with(e), W::EMPTY])[0]);
        for set in larger.filter(|&set| seen.insert(set)) {
            if !oracle.contains(set) {
                pending.push(set);
            } else if set.members().all(|e| !oracle.contains(set.without(e))) {
                minimal.push(set);
            }
        }
    }
    Some(minimal)
}

/// The parts of the sets that lose, without repeats and supersets.
fn expand<W: Word>(system: &SetSystem, most: usize) -> Option<Vec<W>> {
    let mut parts = FxHashSet::default();
    for set in system.sets() {
        let mut pending = vec![(set, system.fraction.of(set.len()), W::EMPTY)];
        while let Some((rest, wanted, part)) = pending.pop() {
            match rest {
                _ if wanted == 0 => _ = parts.insert(part),
                [first, others @ ..] if rest.len() >= wanted => {
                    pending.extend([
                        (others, wanted, part),
                        (others, wanted - 1, part.with(*first as u8)),
                    ]);
                }
                _ => {}
            }
            if parts.len() > most {
                return None;
            }
        }
    }
    let mut parts = Vec::from_iter(parts);
    parts.sort_unstable_by_key(|part| part.count());
    // Supersets are harmless, so in a long list only the smallest sets are tried as their subsets.
    let tried = (1 << 25) / parts.len().max(1);
    let mut minimal: Vec<W> = Vec::new();
    for part in parts {
        if !minimal.iter().take(tried).any(|&smaller| !(smaller & !part).any()) {
            minimal.push(part);
        }
    }
    Some(minimal)
}
