//! Checks that a permutation is a symmetry of the board, and applies it.

use crate::proof::mask::{Mask, Set, members};
use crate::proof::position::Checked;
use avoider_core::graph::{Edge, edge};
use avoider_core::instance::Instance;
use rustc_hash::{FxHashMap, FxHashSet};

const MOST_REMEMBERED: usize = 1 << 16;

pub struct Symmetries<'a> {
    instance: &'a Instance,
    elements: FxHashMap<Edge, u8>,
    sets: FxHashSet<Set>,
    /// The image of each element, under permutations that have passed.
    passed: FxHashMap<Vec<u8>, Vec<u8>>,
}

fn image(set: Set, images: &[u8]) -> Set {
    Set::gathered(members(set).map(|e| images[usize::from(e)]))
}

impl<'a> Symmetries<'a> {
    pub fn new(instance: &'a Instance) -> Symmetries<'a> {
        let mut elements = FxHashMap::default();
        let mut sets = FxHashSet::default();
        match instance {
            Instance::Graph(graph, _) => {
                elements.extend(graph.edges().iter().copied().zip(0..=u8::MAX))
            }
            Instance::Sets(system) => {
                sets.extend(system.sets().map(|set| Set::gathered(set.iter().map(|&e| e as u8))))
            }
        }
        Symmetries { instance, elements, sets, passed: FxHashMap::default() }
    }

    /// The images of two sets of elements. The empty permutation is the identity.
    pub fn apply(&mut self, permutation: &[u8], sets: [Set; 2]) -> Checked<[Set; 2]> {
        if permutation.is_empty() {
            return Ok(sets);
        }
        if !self.passed.contains_key(permutation) {
            let images = self
                .on_elements(permutation)
                .ok_or("the permutation is not a symmetry of the board")?;
            if self.passed.len() == MOST_REMEMBERED {
                self.passed.clear();
            }
            self.passed.insert(permutation.to_vec(), images);
        }
        Ok(sets.map(|set| image(set, &self.passed[permutation])))
    }

    fn on_elements(&self, permutation: &[u8]) -> Option<Vec<u8>> {
        let mut sorted = permutation.to_vec();
        sorted.sort_unstable();
        let permutes = |n: u32| sorted.iter().map(|&point| u32::from(point)).eq(0..n);
        match self.instance {
            Instance::Graph(graph, _) if permutes(graph.n()) && graph.is_simple() => {
                let moved = graph
                    .edges()
                    .iter()
                    .map(|ends| ends.map(|v| u32::from(permutation[v as usize])));
                moved.map(|[u, v]| self.elements.get(&edge(u, v)).copied()).collect()
            }
            Instance::Sets(system) if permutes(system.elements()) => self
                .sets
                .iter()
                .all(|&set| self.sets.contains(&image(set, permutation)))
                .then(|| permutation.to_vec()),
            _ => None,
        }
    }
}
