//! Questions about the losing sets, answered from their plain definition and remembered.

use crate::board::{Fraction, Shape};
use crate::components::Components;
use crate::family::plain::Effort;
use crate::family::{Family, Property, minimal};
use crate::graph::Graph;
use crate::host::Host;
use crate::mask::{Mask, Set, members, subsets};
use crate::refusal::{Checked, Refusal};
use crate::relabel::Relabeller;
use crate::rules::Side;
use crate::system;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::BuildHasher;
use std::rc::Rc;

/// Up to so many copies of a pattern, running through them is quicker than searching for one.
const MOST_COPIES: usize = 1 << 12;

/// The steps for listing them, a few hundredths of a second.
const LISTING_STEPS: u64 = 1 << 24;

/// The most sets in a list that a rule needs. The solver lists no more.
const MOST_LISTED: usize = 1 << 22;

/// The most sets of edges that are tried one by one, on a board with parallel edges.
const MOST_TRIED: usize = 1 << 18;

/// On a board of at least so many elements, the threats of so many sets are kept.
const LEAST_CACHED: u32 = 21;
const RECENT_SETS: usize = 1 << 14;

enum Definition<'a> {
    /// Sets, each with the number of its elements that a player may lack and still own it.
    Listed(Vec<(Set, u32)>),
    /// Sets, and how many of them he has to own. That is more than one.
    Several(Vec<Set>, usize),
    Graphs {
        board: &'a Graph,
        family: &'a Family,
    },
}

fn mask(set: &[u32]) -> Set {
    Set::gathered(set.iter().map(|&e| e as u8))
}

impl<'a> Definition<'a> {
    fn listed(sets: &[Vec<u32>], fraction: Fraction) -> Self {
        Definition::Listed(sets.iter().map(|set| (mask(set), fraction.spare(set.len()))).collect())
    }

    /// Sets of which a player has to own a whole one.
    fn whole_sets(&self, host: &dyn Host) -> Checked<Vec<Set>> {
        let sets = match self {
            Definition::Listed(sets) => {
                let parts = sets.iter().flat_map(|&(set, spare)| subsets(set, set.size() - spare));
                Vec::from_iter(parts.take(MOST_LISTED.max(sets.len()) + 1))
            }
            Definition::Several(..) => {
                return Err("the rule is for games that one set decides".into());
            }
            Definition::Graphs { board, .. } if !board.is_simple() => self.grown(board, host)?,
            Definition::Graphs { board, family } => {
                let sets =
                    minimal::list(board, family, MOST_LISTED, &mut Effort::new(u64::MAX, host));
                sets.map_err(|_| Refusal::too_many_sets())?.iter().map(|set| mask(set)).collect()
            }
        };
        let is_given = matches!(self, Definition::Listed(given) if given.len() == sets.len());
        (is_given || sets.len() <= MOST_LISTED).then_some(sets).ok_or_else(Refusal::too_many_sets)
    }

    /// The sets that come of adding edges in their order, for as long as they include none.
    fn grown(&self, board: &Graph, host: &dyn Host) -> Checked<Vec<Set>> {
        let mut sets = Vec::new();
        let mut pending = vec![(Set::NONE, 0)];
        for _ in 0..MOST_TRIED {
            let Some((set, next)) = pending.pop() else { return Ok(sets) };
            if self.contains(set, host) {
                sets.push(set);
            } else {
                pending
                    .extend((next..board.edges().len()).map(|e| (set | Set::of(e as u8), e + 1)));
            }
        }
        Err(Refusal::too_many_sets())
    }

    /// The copies of a pattern are listed if they are few.
    fn of_family(board: &'a Graph, family: &'a Family, host: &dyn Host) -> Definition<'a> {
        if let Property::Subgraph(_) | Property::Hamiltonian | Property::HamiltonianPath =
            family.property
            && let Ok(copies) =
                minimal::list(board, family, MOST_COPIES, &mut Effort::new(LISTING_STEPS, host))
            && copies.len() <= MOST_COPIES
        {
            return Definition::Listed(copies.iter().map(|copy| (mask(copy), 0)).collect());
        }
        Definition::Graphs { board, family }
    }

    /// The elements of `among` that complete a set with `own`, if one pass can find them all.
    fn threats(&self, own: Set, among: Set) -> Option<Set> {
        let mut threats = Set::NONE;
        match self {
            Definition::Listed(sets) if sets.len() <= MOST_COPIES => {
                for &(set, spare) in sets {
                    let missing = set & !own;
                    if spare == 0 && missing & missing.wrapping_sub(Set::ONE) != 0 {
                        continue;
                    } else if missing.size() <= spare {
                        return Some(among);
                    } else if missing.size() == spare + 1 {
                        threats |= missing;
                    }
                }
            }
            // An edge adds to the cycle rank exactly if its ends are in one component.
            Definition::Graphs {
                board,
                family: Family { property: Property::CycleRank(rank), .. },
            } => {
                let ends = |e: u8| board.edges()[usize::from(e)];
                let mut components = Components::new(board.n(), members(own).map(ends));
                threats =
                    match (*rank as u64).saturating_sub(components.cycle_rank) {
                        0 => among,
                        1 => Set::gathered(members(among & !own).filter(|&e| {
                            components.root(ends(e)[0]) == components.root(ends(e)[1])
                        })),
                        _ => Set::NONE,
                    };
            }
            _ => return None,
        }
        Some(threats & among)
    }

    /// Once the job has to stop, the answer means nothing.
    fn contains(&self, owned: Set, host: &dyn Host) -> bool {
        match self {
            Definition::Listed(sets) if sets.len() > MOST_COPIES && host.is_stopped() => false,
            Definition::Listed(sets) => sets.iter().any(|&(set, spare)| {
                let missing = set & !owned;
                missing == 0 || spare > 0 && missing.size() <= spare
            }),
            Definition::Several(sets, needed) => {
                (sets.len() <= MOST_COPIES || !host.is_stopped())
                    && sets.iter().filter(|set| set.is_within(owned)).count() >= *needed
            }
            Definition::Graphs { board, family } => {
                let graph =
                    board.subgraph(members(owned).map(|e| board.edges()[usize::from(e)]).collect());
                let mut effort = Effort::new(u64::MAX, host);
                !host.is_stopped()
                    && family.decide(&graph, &mut effort).is_ok_and(|found| found.holds)
            }
        }
    }
}

/// The losing sets of a small board. The caller looks at the limits before he trusts an answer.
pub struct LosingSets<'a> {
    pub elements: u32,
    /// It has been shown that any so many elements include a set.
    pub known_to_lose: u32,
    definition: Definition<'a>,
    /// The sets of the side with bias q, if he has sets of his own.
    second: Option<Definition<'a>>,
    /// The minimal sets, once a rule has needed them.
    minimal: Option<Rc<[Set]>>,
    host: &'a dyn Host,
    /// A graph on K_n is renamed before it is tested, since a copy may have been.
    relabeller: Option<Relabeller<'a>>,
    known: FxHashMap<Set, bool>,
    /// The latest sets whose threats one pass has found, with those threats. A set's hash picks its place.
    recent: Vec<Option<(Set, Set)>>,
    /// For a set: the elements tried with it, and those of them that complete a losing set.
    completing: FxHashMap<Set, (Set, Set)>,
    most_remembered: usize,
}

impl<'a> LosingSets<'a> {
    pub fn new(shape: &'a Shape, host: &'a dyn Host) -> LosingSets<'a> {
        let (elements, definition, second) = match shape {
            Shape::Complete(..) => unreachable!("a small board is listed"),
            Shape::Graph(board, family) => {
                (board.edges().len() as u32, Definition::of_family(board, family, host), None)
            }
            Shape::Sets(listed) if listed.needed > 1 => {
                let sets = listed.sets.iter().map(|set| mask(set)).collect();
                (listed.elements, Definition::Several(sets, listed.needed as usize), None)
            }
            Shape::Sets(listed) => {
                let definition = |sets: &Vec<_>| Definition::listed(sets, listed.fraction);
                (listed.elements, definition(&listed.sets), listed.second.as_ref().map(definition))
            }
        };
        let relabeller = match definition {
            Definition::Graphs { board, .. } => Relabeller::new(board),
            Definition::Listed(_) | Definition::Several(..) => None,
        };
        LosingSets {
            relabeller,
            recent: vec![None; if elements < LEAST_CACHED { 1 } else { RECENT_SETS }],
            elements,
            known_to_lose: u32::MAX,
            definition,
            second,
            minimal: None,
            host,
            known: FxHashMap::default(),
            completing: FxHashMap::default(),
            most_remembered: (host.memory() / 1024).min(1 << 22) as usize,
        }
    }

    /// The board and the property, unless the sets are listed.
    pub fn family(&self) -> Option<(&'a Graph, &'a Property)> {
        match self.definition {
            Definition::Listed(_) | Definition::Several(..) => None,
            Definition::Graphs { board, family } => Some((board, &family.property)),
        }
    }

    pub fn contains(&mut self, set: Set) -> bool {
        if self.known.len() > self.most_remembered {
            self.known.clear();
            self.completing.clear();
        }
        let set = self.relabeller.as_ref().map_or(set, |relabeller| relabeller.by_degree(set));
        *self.known.entry(set).or_insert_with(|| self.definition.contains(set, self.host))
    }

    /// Whether these elements include one of the sets that count for a side.
    pub fn counts_for(&mut self, side: Side, set: Set) -> bool {
        match self.second.as_ref().filter(|_| side == Side::Q) {
            Some(second) => second.contains(set, self.host),
            None => self.contains(set),
        }
    }

    /// Sets of which a side has to own a whole one. Some may include others.
    pub fn whole_sets(&self, side: Side) -> Checked<Vec<Set>> {
        self.second
            .as_ref()
            .filter(|_| side == Side::Q)
            .unwrap_or(&self.definition)
            .whole_sets(self.host)
    }

    /// What the minimal sets within `own | free` lack, if that is at most `picks` elements.
    pub fn lacking(&mut self, own: Set, free: Set, picks: u32) -> Checked<Vec<Set>> {
        if let Some((board, Property::Connected)) = self.family() {
            let edges = members(own).map(|e| board.edges()[usize::from(e)]);
            if Components::new(board.n(), edges).sizes().len().saturating_sub(1) > picks as usize {
                return Ok(Vec::new());
            }
        }
        if self.minimal.is_none() {
            self.minimal = Some(system::minimal(self.whole_sets(Side::P)?, self.host)?.into());
        }
        let live = self
            .minimal
            .iter()
            .flat_map(|sets| sets.iter())
            .filter(|set| set.is_within(own | free));
        Ok(live.map(|&set| set & free).filter(|missing| missing.size() <= picks).collect())
    }

    /// The elements of `among` that complete a losing set with `own`.
    pub fn threats(&mut self, own: Set, among: Set) -> Set {
        let place = FxBuildHasher.hash_one(own) as usize % self.recent.len();
        if let Some((set, threats)) = self.recent[place]
            && set == own
        {
            return threats & among;
        } else if let Some(threats) = self.definition.threats(own, Set::below(self.elements)) {
            self.recent[place] = Some((own, threats));
            return threats & among;
        }
        let (tried, mut found) = self.completing.get(&own).copied().unwrap_or_default();
        if among & !tried != 0 {
            found |=
                Set::gathered(members(among & !tried).filter(|&e| self.contains(own | Set::of(e))));
            self.completing.insert(own, (tried | among, found));
        }
        found & among
    }

    /// Whether `size` elements of `free` can join `own`, which holds no losing set, and complete none.
    pub fn has_safe_set(&mut self, own: Set, free: Set, size: u32) -> bool {
        if size == 0 || self.host.is_stopped() {
            return true;
        }
        let safe = free & !self.threats(own, free);
        if safe.size() < size || !self.contains(own | safe) {
            return safe.size() >= size;
        } else if safe.size() == size {
            return false;
        }
        // Every element of a losing set is soon decided, which keeps the search shallow.
        let set = members(safe).fold(safe, |set, e| {
            if self.contains(own | set & !Set::of(e)) { set & !Set::of(e) } else { set }
        });
        let mut own = own;
        let mut safe = safe;
        let mut size = size;
        for e in members(set) {
            safe &= !Set::of(e);
            if self.has_safe_set(own, safe, size) {
                return true;
            } else if self.contains(own | Set::of(e)) {
                break;
            }
            own |= Set::of(e);
            size -= 1;
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::witness::Witness;
    use avoider_basics::rng::Rng;

    struct Patient;

    impl Host for Patient {
        fn memory(&self) -> u64 {
            1 << 30
        }

        fn is_stopped(&self) -> bool {
            false
        }

        fn has_read(&self, _: u64) {}

        fn suggest(&self, _: &str, _: &Graph) -> Option<Witness> {
            None
        }
    }

    #[test]
    fn one_pass_finds_the_threats_that_the_definition_gives() {
        let host = &Patient;
        let mut rng = Rng::new(1);
        let board = Graph::complete(13);
        let mut found = 0;
        for _ in 0..600 {
            let mut some = |count| Set::gathered((0..count).map(|_| rng.below(78) as u8));
            let (own, among) = (some(9), some(60));
            let listed = Vec::from_iter((0..9).map(|at| (some(2 + at % 4), u32::from(at == 2))));
            let family = &Family::named(rng.pick(&["cycle", "two-cycles"])).unwrap();
            let graphs = Definition::Graphs { board: &board, family };
            for definition in [Definition::Listed(listed), graphs] {
                let threats = Set::gathered(
                    members(among).filter(|&e| definition.contains(own | Set::of(e), host)),
                );
                assert_eq!(definition.threats(own, among), Some(threats));
                found += usize::from(threats != Set::NONE && threats != among);
            }
        }
        assert!(found > 300);
    }
}
