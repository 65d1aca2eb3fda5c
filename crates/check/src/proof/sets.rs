//! Questions about the losing sets, answered from their plain definition and remembered.

use super::mask::{Mask, Set, members, subsets};
use super::position::{Checked, require};
use crate::components::Components;
use crate::family::plain::Effort;
use crate::family::{Property, minimal};
use crate::setting::Setting;
use avoider_core::Result;
use avoider_core::family::Family;
use avoider_core::graph::Graph;
use avoider_core::instance::Instance;
use avoider_core::rules::Side;
use avoider_core::sets::SetSystem;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// Up to so many copies of a pattern, running through them is quicker than searching for one.
const MOST_COPIES: usize = 1 << 12;

/// The steps for listing them, a few hundredths of a second.
const LISTING_STEPS: u64 = 1 << 24;

/// The most sets in a list that a rule needs. The solver lists no more.
const MOST_LISTED: usize = 1 << 22;

/// The most sets of edges that are tried one by one, on a board with parallel edges.
const MOST_TRIED: usize = 1 << 18;

/// Why a rule could not be tested.
pub const TOO_MANY: &str = "the sets are too many to list";

enum Definition<'a> {
    /// Sets, each with the number of its elements that a player may lack and still own it.
    Listed(Vec<(Set, u32)>),
    Graphs {
        board: &'a Graph,
        family: &'a Family,
        property: Property,
    },
}

fn mask(set: &[u32]) -> Set {
    Set::gathered(set.iter().map(|&e| e as u8))
}

impl<'a> Definition<'a> {
    fn listed(system: &SetSystem) -> Self {
        let (above, below) = system.fraction.parts();
        let spare = |size: usize| size as u64 * u64::from(below - above) / u64::from(below);
        Definition::Listed(system.sets().map(|set| (mask(set), spare(set.len()) as u32)).collect())
    }

    /// Sets of which a player has to own a whole one.
    fn whole_sets(&self, setting: Setting) -> Checked<Vec<Set>> {
        let sets = match self {
            Definition::Listed(sets) => {
                let parts = sets.iter().flat_map(|&(set, spare)| subsets(set, set.size() - spare));
                Vec::from_iter(parts.take(MOST_LISTED.max(sets.len()) + 1))
            }
            Definition::Graphs { board, .. } if !board.is_simple() => self.grown(board, setting)?,
            Definition::Graphs { board, family, property } => {
                let finder = |graph: &Graph| setting.suggest(family, graph).witness;
                let mut effort = Effort::new(u64::MAX, setting.watch);
                let sets = minimal::list(board, property, MOST_LISTED, &finder, &mut effort);
                sets.map_err(|_| TOO_MANY)?.iter().map(|set| mask(set)).collect()
            }
        };
        let is_given = matches!(self, Definition::Listed(given) if given.len() == sets.len());
        require(is_given || sets.len() <= MOST_LISTED, TOO_MANY).map(|()| sets)
    }

    /// The sets that come of adding edges in their order, for as long as they include none.
    fn grown(&self, board: &Graph, setting: Setting) -> Checked<Vec<Set>> {
        let mut sets = Vec::new();
        let mut pending = vec![(Set::NONE, 0)];
        for _ in 0..MOST_TRIED {
            let Some((set, next)) = pending.pop() else { return Ok(sets) };
            if self.contains(set, setting) {
                sets.push(set);
            } else {
                pending
                    .extend((next..board.edges().len()).map(|e| (set | Set::of(e as u8), e + 1)));
            }
        }
        Err(TOO_MANY.into())
    }

    fn of(instance: &'a Instance, setting: Setting) -> Result<Definition<'a>> {
        match instance {
            Instance::Sets(system) => Ok(Definition::listed(system)),
            Instance::Graph(board, family) => {
                let property = Property::of(family)?;
                let mut effort = Effort::new(LISTING_STEPS, setting.watch);
                if let Property::Subgraph(_) | Property::Hamiltonian | Property::HamiltonianPath =
                    property
                    && board.is_simple()
                    && let Ok(copies) =
                        minimal::list(board, &property, MOST_COPIES, &|_| None, &mut effort)
                    && copies.len() <= MOST_COPIES
                {
                    return Ok(Definition::Listed(
                        copies.iter().map(|copy| (mask(copy), 0)).collect(),
                    ));
                }
                Ok(Definition::Graphs { board, family, property })
            }
        }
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
            Definition::Graphs { board, property: Property::CycleRank(rank), .. } => {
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
    fn contains(&self, owned: Set, setting: Setting) -> bool {
        match self {
            Definition::Listed(sets)
                if sets.len() > MOST_COPIES && setting.watch.check().is_err() =>
            {
                false
            }
            Definition::Listed(sets) => sets.iter().any(|&(set, spare)| {
                let missing = set & !owned;
                missing == 0 || spare > 0 && missing.size() <= spare
            }),
            Definition::Graphs { board, family, property } => {
                let edges = members(owned).map(|e| board.edges()[usize::from(e)]);
                let graph = board.subgraph(edges.collect());
                let finder = |graph: &Graph| setting.suggest(family, graph).witness;
                let mut effort = Effort::new(u64::MAX, setting.watch);
                setting.watch.check().is_ok()
                    && property.decide(&graph, &finder, &mut effort).is_ok_and(|(holds, _)| holds)
            }
        }
    }
}

/// The losing sets of a small board. The caller looks at the limits before he trusts an answer.
pub struct LosingSets<'a> {
    definition: Definition<'a>,
    /// The sets of the side with bias q, if he has sets of his own.
    second: Option<Definition<'a>>,
    /// The minimal sets, once a rule has needed them.
    minimal: Option<Rc<[Set]>>,
    setting: Setting<'a>,
    known: FxHashMap<Set, bool>,
    /// For a set: the elements tried with it, and those of them that complete a losing set.
    completing: FxHashMap<Set, (Set, Set)>,
    most_remembered: usize,
}

impl<'a> LosingSets<'a> {
    pub fn new(instance: &'a Instance, setting: Setting<'a>) -> Result<LosingSets<'a>> {
        Ok(LosingSets {
            definition: Definition::of(instance, setting)?,
            second: match instance {
                Instance::Sets(system) => system.second.as_deref().map(Definition::listed),
                Instance::Graph(..) => None,
            },
            minimal: None,
            setting,
            known: FxHashMap::default(),
            completing: FxHashMap::default(),
            most_remembered: (setting.watch.memory() / 1024).min(1 << 22) as usize,
        })
    }

    /// The board and the property, unless the sets are listed.
    pub fn family(&self) -> Option<(&'a Graph, &Property)> {
        match &self.definition {
            Definition::Listed(_) => None,
            Definition::Graphs { board, property, .. } => Some((board, property)),
        }
    }

    pub fn contains(&mut self, set: Set) -> bool {
        if self.known.len() > self.most_remembered {
            self.known.clear();
            self.completing.clear();
        }
        *self.known.entry(set).or_insert_with(|| self.definition.contains(set, self.setting))
    }

    /// Whether these elements include one of the sets that count for a side.
    pub fn counts_for(&mut self, side: Side, set: Set) -> bool {
        match self.second.as_ref().filter(|_| side == Side::Q) {
            Some(second) => second.contains(set, self.setting),
            None => self.contains(set),
        }
    }

    /// Sets of which a side has to own a whole one. Some may include others.
    pub fn whole_sets(&self, side: Side) -> Checked<Vec<Set>> {
        self.second
            .as_ref()
            .filter(|_| side == Side::Q)
            .unwrap_or(&self.definition)
            .whole_sets(self.setting)
    }

    /// What the minimal sets within `own | free` lack, if that is at most `picks` elements.
    pub fn lacking(&mut self, own: Set, free: Set, picks: u32) -> Checked<Vec<Set>> {
        if let Definition::Graphs { board, property: Property::Connected, .. } = &self.definition {
            let edges = members(own).map(|e| board.edges()[usize::from(e)]);
            if Components::new(board.n(), edges).sizes().len().saturating_sub(1) > picks as usize {
                return Ok(Vec::new());
            }
        }
        if self.minimal.is_none() {
            self.minimal =
                Some(super::system::minimal(self.whole_sets(Side::P)?, self.setting.watch)?.into());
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
        if let Some(threats) = self.definition.threats(own, among) {
            return threats;
        }
        let (tried, mut found) = self.completing.get(&own).copied().unwrap_or_default();
        if among & !tried != 0 {
            found |=
                Set::gathered(members(among & !tried).filter(|&e| self.contains(own | Set::of(e))));
            self.completing.insert(own, (tried | among, found));
        }
        found & among
    }

    /// Whether the job has to stop. A search then gives up, and its caller reports the limit.
    pub fn is_stopped(&self) -> bool {
        self.setting.watch.check().is_err()
    }

    /// Whether `size` elements of `free` can join `own`, which holds no losing set, and complete none.
    pub fn has_safe_set(&mut self, own: Set, free: Set, size: u32) -> bool {
        if size == 0 || self.is_stopped() {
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
    use avoider_core::limits::Limits;
    use avoider_core::rng::Rng;

    #[test]
    fn one_pass_finds_the_threats_that_the_definition_gives() {
        let watch = &Limits::default().start();
        let setting = Setting { watch, suggest: &|_, _, _| unreachable!("counting decides") };
        let mut rng = Rng::new(1);
        let board = Graph::complete(13);
        let mut found = 0;
        for _ in 0..600 {
            let mut some = |count| Set::gathered((0..count).map(|_| rng.below(78) as u8));
            let (own, among) = (some(9), some(60));
            let listed = Vec::from_iter((0..9).map(|at| (some(2 + at % 4), u32::from(at == 2))));
            let rank = 1 + rng.index(2);
            let graphs = Definition::Graphs {
                board: &board,
                family: &Family::Cycles(rank),
                property: Property::CycleRank(rank),
            };
            for definition in [Definition::Listed(listed), graphs] {
                let threats = Set::gathered(
                    members(among).filter(|&e| definition.contains(own | Set::of(e), setting)),
                );
                assert_eq!(definition.threats(own, among), Some(threats));
                found += usize::from(threats != Set::NONE && threats != among);
            }
        }
        assert!(found > 300);
    }
}
