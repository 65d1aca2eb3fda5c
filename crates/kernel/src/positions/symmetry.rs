//! Checks that a permutation is a symmetry of the board, and applies it.

use crate::board::Shape;
use crate::graph::{Edge, edge};
use crate::mask::{Mask, Set, members};
use crate::refusal::Checked;
use rustc_hash::FxHashMap;

const MOST_REMEMBERED: usize = 1 << 16;

pub struct Symmetries<'a> {
    shape: &'a Shape,
    elements: FxHashMap<Edge, u8>,
    /// How often each set is listed, as far as that matters.
    sets: FxHashMap<Set, u32>,
    /// The image of each element, under permutations that have passed.
    passed: FxHashMap<Vec<u8>, Vec<u8>>,
}

fn image(set: Set, images: &[u8]) -> Set {
    Set::gathered(members(set).map(|e| images[usize::from(e)]))
}

impl<'a> Symmetries<'a> {
    pub fn new(shape: &'a Shape) -> Symmetries<'a> {
        let mut elements = FxHashMap::default();
        let mut sets = FxHashMap::default();
        match shape {
            Shape::Graph(graph, _) => {
                elements.extend(graph.edges().iter().copied().zip(0..=u8::MAX))
            }
            Shape::Complete(..) => unreachable!("a small board is listed"),
            Shape::Sets(system) => {
                for set in &system.sets {
                    let times =
                        sets.entry(Set::gathered(set.iter().map(|&e| e as u8))).or_insert(0);
                    *times = if system.needed > 1 { *times + 1 } else { 1 };
                }
            }
        }
        Symmetries { shape, elements, sets, passed: FxHashMap::default() }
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
        match self.shape {
            Shape::Graph(graph, _) if permutes(graph.n()) && graph.is_simple() => {
                let moved = graph
                    .edges()
                    .iter()
                    .map(|ends| ends.map(|v| u32::from(permutation[v as usize])));
                moved.map(|[u, v]| self.elements.get(&edge(u, v)).copied()).collect()
            }
            Shape::Sets(system) if permutes(system.elements) => self
                .sets
                .iter()
                .all(|(&set, times)| self.sets.get(&image(set, permutation)) == Some(times))
                .then(|| permutation.to_vec()),
            _ => None,
        }
    }
}
