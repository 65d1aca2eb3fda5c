//! Checks that a permutation is a symmetry of the board, and applies it.

use super::Checked;
use super::family::members;
use avoider_core::graph::{Edge, edge};
use avoider_core::instance::Instance;
use rustc_hash::{FxHashMap, FxHashSet};

const MOST_REMEMBERED: usize = 1 << 16;

pub struct Symmetries<'a> {
    instance: &'a Instance,
    elements: FxHashMap<Edge, u8>,
    sets: FxHashSet<u128>,
    /// The image of each element, under permutations that have passed.
    passed: FxHashMap<Vec<u8>, Vec<u8>>,
}

fn image(set: u128, images: &[u8]) -> u128 {
    members(set).fold(0, |image, e| image | 1 << images[usize::from(e)])
}

impl<'a> Symmetries<'a> {
    pub fn new(instance: &'a Instance) -> Symmetries<'a> {
        let (mut elements, mut sets) = (FxHashMap::default(), FxHashSet::default());
        match instance {
            Instance::Graph(graph, _) => elements.extend(graph.edges().iter().copied().zip(0..)),
            Instance::Sets(system) => {
                sets.extend(system.sets().map(|set| set.iter().map(|e| 1u128 << e).sum::<u128>()))
            }
        }
        Symmetries { instance, elements, sets, passed: FxHashMap::default() }
    }

    /// The images of two sets of elements. The empty permutation is the identity.
    pub fn apply(&mut self, permutation: &[u8], sets: [u128; 2]) -> Checked<[u128; 2]> {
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
            Instance::Graph(graph, _) if permutes(graph.n()) => {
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
