//! Questions about the losing sets, with the dearer answers remembered.

use crate::board::Shape;
use crate::components::Components;
use crate::definition::{Definition, mask};
use crate::family::Property;
use crate::graph::Graph;
use crate::host::Host;
use crate::mask::{Mask, Set, members};
use crate::refusal::Checked;
use crate::relabel::Relabeller;
use crate::rules::Side;
use crate::system;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::BuildHasher;
use std::rc::Rc;

/// On a board of at least so many elements, the threats of so many sets are kept.
const LEAST_CACHED: u32 = 21;
const RECENT_SETS: usize = 1 << 14;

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
            Definition::Listed(_) | Definition::Narrow(_) | Definition::Several(..) => None,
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
            Definition::Listed(_) | Definition::Narrow(_) | Definition::Several(..) => None,
            Definition::Graphs { board, family } => Some((board, &family.property)),
        }
    }

    pub fn contains(&mut self, set: Set) -> bool {
        if self.definition.is_quick() {
            return self.definition.contains(set, self.host);
        } else if self.known.len() > self.most_remembered {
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
            if Components::new(board.n(), edges).count().saturating_sub(1) > picks.into() {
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
