//! Lists the minimal losing sets, where they are few enough. Dominance and potentials need them.

use crate::oracle::{self, Clock, Oracle};
use crate::symmetry::{MOST_VERTICES, Symmetry};
use avoider_basics::Result;
use avoider_basics::bits::{Bits, Elements};
use avoider_basics::limits::Watch;
use avoider_families::Pattern;
use avoider_families::instance::Instance;
use avoider_families::sets::SetSystem;
use avoider_graphs::graph::{Graph, pairs};
use avoider_rules::Side;
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// Finding copies one by one is slow, so on a board with no symmetry to help, fewer are listed.
const MOST_EMBEDDED: usize = 1 << 16;
/// The tests of one set within another that are spent on dropping supersets: a few hundredths of a
/// second.
const MOST_SUBSET_TESTS: usize = 1 << 25;
/// What the images of a set under the generators cost, in the steps that a [`Clock`] counts.
const STEPS_PER_ORBIT_MEMBER: usize = 256;

/// What a listed set costs at worst: its place in the list, in each thread's stack of narrowed
/// lists, and in the hash table that finds it.
const BYTES_PER_SET: usize = 1024;
/// So many sets are listed however little memory there is.
const LEAST_LISTED: usize = 1 << 10;

/// How much work a list is worth.
#[derive(Clone, Copy)]
pub struct Allowance {
    /// The most sets.
    pub sets: usize,
    /// The most graphs to explore, for a family whose minimal graphs are not copies of one.
    pub graphs: usize,
}

impl Allowance {
    /// Enough for the Hamilton cycles of K10, and for exploring the 12,346 graphs on K8.
    pub const LONG: Allowance = Allowance { sets: 1 << 20, graphs: 1 << 16 };
    /// Running through a longer list at each position is slower than asking the family.
    pub const SHORT: Allowance = Allowance { sets: oracle::MOST_SCANNED, graphs: 0 };

    /// For a sample, with the graphs counted for each size. The longest list gave the fewest positions
    /// and the least time on K8, where it holds all minimal graphs with a K5 minor.
    pub const SAMPLE: Allowance = Allowance { sets: 1 << 20, graphs: 1 << 12 };

    /// Beside the safe sets a longer sample saves a few positions, but no time.
    const SHORT_SAMPLE: Allowance = Allowance { sets: 1 << 13, ..Allowance::SAMPLE };

    /// The same, with no more sets than the memory holds.
    pub fn within(self, watch: &Watch) -> Allowance {
        let affordable = (watch.memory() as usize / BYTES_PER_SET).max(LEAST_LISTED);
        Allowance { sets: self.sets.min(affordable), ..self }
    }
}

/// The minimal sets in increasing order, if the allowance covers them. A long list that was given
/// may keep some supersets, which do no harm.
pub fn minimal_sets<const N: usize>(
    instance: &Instance,
    symmetry: &Symmetry,
    allowance: Allowance,
    watch: &Watch,
) -> Option<Vec<Bits<N>>> {
    let clock = &Clock::new(watch);
    let mut sets = match instance {
        Instance::Sets(system) if system.needed > 1 => return None,
        Instance::Sets(system) => {
            without_supersets(parts(system, allowance.sets.max(system.sets().len()), clock)?)
        }
        Instance::Graph(graph, family) => {
            match (family.pattern(graph.n()).filter(|_| graph.is_simple()), symmetry) {
                (Some(pattern), Symmetry::Complete(_)) => orbits(
                    Vec::from_iter(first_copy(&pattern, graph)),
                    symmetry,
                    allowance.sets,
                    clock,
                )?,
                (Some(pattern), _) => {
                    let most = allowance.sets.min(MOST_EMBEDDED);
                    let copies = Pattern::new(String::new(), pattern).copies(graph, most, watch)?;
                    copies.sets().map(|set| set.iter().map(|&e| e as u8).collect()).collect()
                }
                (None, _) => orbits(
                    explore(instance, symmetry, allowance.graphs, clock)?,
                    symmetry,
                    allowance.sets,
                    clock,
                )?,
            }
        }
    };
    clock.check().ok()?;
    sets.sort_unstable();
    Some(sets)
}

/// The minimal losing sets of a small instance, unless they are too many to find.
pub fn minimal_elements(instance: &Instance, watch: &Watch) -> Option<Vec<Elements>> {
    minimal_sets(instance, &Symmetry::of(instance), Allowance::LONG.within(watch), watch)
}

/// Each side's sets, if the search by residuals suits the instance: its sets are given, or they are
/// the copies of a pattern on a board that has not the symmetries of a small complete graph.
pub fn for_residuals(instance: &Instance, watch: &Watch) -> Option<[Arc<[Elements]>; 2]> {
    /// The sums that order the moves have room for so many sets.
    const MOST_GIVEN: usize = 1 << 22;
    let allowance = Allowance::LONG.within(watch);
    match instance {
        Instance::Sets(system) if system.needed > 1 => {
            let sets = system.sets().map(|set| set.iter().map(|&e| e as u8).collect());
            let list: Arc<[Elements]> = (sets.len() <= MOST_GIVEN).then(|| sets.collect())?;
            Some([Arc::clone(&list), list])
        }
        Instance::Sets(system) => {
            let list = |side| {
                let system = system.of(side);
                let most = allowance.sets.max(system.sets().len()).min(MOST_GIVEN);
                parts(system, most, &Clock::new(watch)).map(Arc::from)
            };
            let first = list(Side::P)?;
            let second = if system.second.is_some() { list(Side::Q)? } else { Arc::clone(&first) };
            Some([first, second])
        }
        Instance::Graph(graph, family) => {
            let is_complete = graph.edges().len() as u64 == pairs(graph.n())
                && graph.n() as usize <= MOST_VERTICES;
            let suits = !is_complete && graph.is_simple() && family.pattern(graph.n()).is_some();
            let list = Arc::from(
                suits.then(|| minimal_sets(instance, &Symmetry::None, allowance, watch))??,
            );
            Some([Arc::clone(&list), list])
        }
    }
}

/// The pattern on the first vertices of a complete board, if it fits.
fn first_copy<const N: usize>(pattern: &Graph, board: &Graph) -> Option<Bits<N>> {
    let in_pattern = |&e: &usize| pattern.edges().contains(&board.edges()[e]);
    let copy = (0..board.edges().len()).filter(in_pattern).map(|e| e as u8);
    (pattern.n() <= board.n()).then(|| copy.collect())
}

/// All the images of some sets, if there are at most `most`.
fn orbits<const N: usize>(
    mut pending: Vec<Bits<N>>,
    symmetry: &Symmetry,
    most: usize,
    clock: &Clock,
) -> Option<Vec<Bits<N>>> {
    let mut seen = FxHashSet::from_iter(pending.iter().copied());
    while let Some(set) = pending.pop() {
        pending.extend(symmetry.neighbors(set).into_iter().filter(|&image| seen.insert(image)));
        if seen.len() > most || !clock.allows(STEPS_PER_ORBIT_MEMBER) {
            return None;
        }
    }
    Some(seen.into_iter().collect())
}

/// A minimal set from each orbit, found by growing all the safe sets up to symmetry.
fn explore<const N: usize>(
    instance: &Instance,
    symmetry: &Symmetry,
    most: usize,
    clock: &Clock,
) -> Option<Vec<Bits<N>>> {
    let oracle = oracle::choose::<N>(instance, None);
    if oracle.contains(Bits::EMPTY, clock) {
        return Some(vec![Bits::EMPTY]);
    }
    let board = Bits::below(instance.size());
    let mut seen = FxHashSet::default();
    let mut pending = vec![Bits::EMPTY];
    let mut minimal = Vec::new();
    while let Some(safe) = pending.pop() {
        if seen.len() >= most || !clock.look() {
            return None;
        }
        let larger =
            (board - safe).members().map(|e| symmetry.normal([safe.with(e), Bits::EMPTY])[0]);
        for set in larger.filter(|&set| seen.insert(set)) {
            if !oracle.contains(set, clock) {
                pending.push(set);
            } else if set.members().all(|e| !oracle.contains(set.without(e), clock)) {
                minimal.push(set);
            }
        }
    }
    Some(minimal)
}

/// The minimal sets of the smallest sizes, as many as are worth running through to order the moves.
pub fn smallest_sets<const N: usize>(
    oracle: &dyn Oracle<N>,
    board: Bits<N>,
    symmetry: &Symmetry,
    watch: &Watch,
) -> Result<Vec<Bits<N>>> {
    let clock = &Clock::new(watch);
    let most = if oracle.weighs_safe_sets() { Allowance::SHORT_SAMPLE } else { Allowance::SAMPLE };
    let most = most.within(watch);
    let mut sample = Vec::new();
    // The safe sets of one size, up to symmetry.
    let mut safe = vec![Bits::EMPTY];
    while (1..=most.graphs).contains(&safe.len()) && clock.look() {
        let larger = safe.iter().flat_map(|&set| (board - set).members().map(move |e| set.with(e)));
        let larger = FxHashSet::from_iter(larger.map(|set| symmetry.normal([set, Bits::EMPTY])[0]));
        let mut minimal;
        (minimal, safe) = larger.into_iter().partition(|&set| oracle.contains(set, clock));
        minimal.retain(|set| set.members().all(|e| !oracle.contains(set.without(e), clock)));
        let Some(copies) = orbits(minimal, symmetry, most.sets - sample.len(), clock) else {
            break;
        };
        sample.extend(copies);
    }
    sample.sort_unstable();
    clock.check().map(|()| sample)
}

/// The parts of the sets that lose at the system's fraction, if there are at most `most`.
fn parts<const N: usize>(system: &SetSystem, most: usize, clock: &Clock) -> Option<Vec<Bits<N>>> {
    let mut parts = FxHashSet::default();
    let mut pending = Vec::new();
    for set in system.sets() {
        // The elements still to decide on, how many of them are wanted, and those chosen so far.
        pending.push((set, system.fraction.of(set.len()), Bits::EMPTY));
        while let Some((undecided, wanted, part)) = pending.pop() {
            if wanted == 0 {
                parts.insert(part);
            } else if undecided.len() >= wanted {
                pending.push((&undecided[1..], wanted, part));
                pending.push((&undecided[1..], wanted - 1, part.with(undecided[0] as u8)));
            }
            if parts.len() > most || !clock.allows(2) {
                return None;
            }
        }
    }
    Some(parts.into_iter().collect())
}

/// In a long list only the smallest sets are tried as subsets of the others.
fn without_supersets<const N: usize>(mut sets: Vec<Bits<N>>) -> Vec<Bits<N>> {
    sets.sort_unstable_by_key(|set| set.count());
    let tried = MOST_SUBSET_TESTS / sets.len().max(1);
    let mut minimal: Vec<Bits<N>> = Vec::new();
    for set in sets {
        if !minimal.iter().take(tried).any(|smaller| smaller.is_within(set)) {
            minimal.push(set);
        }
    }
    minimal
}
