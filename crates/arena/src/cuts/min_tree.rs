//! Values at some of the vertices, with the least of any run in O(log n).

use crate::columns::{End, Run};

/// A node has 2⁴ parts, so that a million vertices are five steps deep.
const BITS: u32 = 4;
const PARTS: usize = 1 << BITS;
/// Stands for no value. What is added to it can never bring it down to half.
const EMPTY: i64 = 1 << 62;

fn value(stored: i64) -> Option<i64> {
    (stored < EMPTY / 2).then_some(stored)
}

#[derive(Clone)]
struct Node {
    /// The least value in each part, with what was added to it here but not what was added higher up.
    least: [i64; PARTS],
    added: [i64; PARTS],
    /// The node for each part, or 0 until it has had a value.
    below: [u32; PARTS],
}

const BLANK: Node = Node { least: [EMPTY; PARTS], added: [0; PARTS], below: [0; PARTS] };

/// A node, and the vertices under it: its parts have 2^`shift` each, from `start` on.
#[derive(Clone, Copy)]
struct Place {
    node: usize,
    start: u32,
    shift: u32,
}

impl Place {
    fn part(self, part: usize) -> Run {
        let start = self.start + ((part as u32) << self.shift);
        Run::new(start, start.saturating_add(1 << self.shift))
    }

    /// The parts that a run meets.
    fn parts(self, run: Run) -> std::ops::Range<usize> {
        let [start, end] = [run.start, run.end].map(|v| v.saturating_sub(self.start));
        (start >> self.shift) as usize..PARTS.min(end.div_ceil(1 << self.shift) as usize)
    }
}

pub struct MinTree {
    root: Place,
    nodes: Vec<Node>,
}

impl MinTree {
    pub fn new(n: u32) -> MinTree {
        let root = Place { node: 0, start: 0, shift: n.max(1).ilog2() / BITS * BITS };
        MinTree { root, nodes: vec![BLANK] }
    }

    pub fn is_empty(&self) -> bool {
        value(self.least_at(self.root)).is_none()
    }

    fn least_at(&self, place: Place) -> i64 {
        self.nodes[place.node].least.into_iter().fold(i64::MAX, i64::min)
    }

    fn descend(&self, place: Place, part: usize) -> Place {
        let node = self.nodes[place.node].below[part] as usize;
        Place { node, start: place.part(part).start, shift: place.shift - BITS }
    }

    fn recount(&mut self, place: Place, part: usize) {
        let least = self.least_at(self.descend(place, part));
        let node = &mut self.nodes[place.node];
        node.least[part] = least + node.added[part];
    }

    /// Gives `v` a value or none, and returns what it had.
    pub fn replace(&mut self, v: u32, new: Option<i64>) -> Option<i64> {
        value(self.replace_below(self.root, v, new.unwrap_or(EMPTY)))
    }

    fn replace_below(&mut self, place: Place, v: u32, new: i64) -> i64 {
        let part = (v >> place.shift) as usize % PARTS;
        if place.shift == 0 {
            return std::mem::replace(&mut self.nodes[place.node].least[part], new);
        } else if self.nodes[place.node].below[part] == 0 {
            self.nodes[place.node].below[part] = self.nodes.len() as u32;
            self.nodes.push(BLANK);
        }
        let added = self.nodes[place.node].added[part];
        let old = self.replace_below(self.descend(place, part), v, new - added);
        self.recount(place, part);
        old + added
    }

    /// Adds to the values that these vertices have.
    pub fn add(&mut self, run: Run, amount: i64) {
        self.add_below(self.root, run, amount);
    }

    fn add_below(&mut self, place: Place, run: Run, amount: i64) {
        for part in place.parts(run) {
            let node = &mut self.nodes[place.node];
            if place.part(part).meet(run) == place.part(part) {
                node.least[part] += amount;
                node.added[part] += amount;
            } else if node.below[part] != 0 {
                self.add_below(self.descend(place, part), run, amount);
                self.recount(place, part);
            }
        }
    }

    /// The least value in a run, and the vertex nearest to the end `ties` that has it.
    pub fn least(&self, run: Run, ties: End) -> Option<(i64, u32)> {
        self.least_below(self.root, run, ties)
    }

    fn least_below(&self, place: Place, run: Run, ties: End) -> Option<(i64, u32)> {
        let node = &self.nodes[place.node];
        let search = |part: usize| match value(node.least[part])? {
            least if place.shift == 0 => Some((least, place.part(part).start)),
            _ => (self.least_below(self.descend(place, part), run, ties))
                .map(|(least, v)| (least + node.added[part], v)),
        };
        // Only the parts at its two ends can stick out of the run.
        let mut whole = place.parts(run);
        let sticks_out = |part: &usize| place.part(*part).meet(run) != place.part(*part);
        let low = whole.clone().next().filter(sticks_out).and_then(|_| whole.next());
        let high = whole.clone().next_back().filter(sticks_out).and_then(|_| whole.next_back());
        let least = |part: &usize| node.least[*part];
        let parts = match ties {
            End::Low => [low, whole.min_by_key(least), high],
            End::High => [high, whole.rev().min_by_key(least), low],
        };
        parts.into_iter().flatten().filter_map(search).min_by_key(|&(least, _)| least)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use avoider_basics::rng::Rng;

    #[test]
    fn it_finds_what_a_scan_finds() {
        let mut rng = Rng::new(3);
        for n in [1, 15, 16, 17, 256, 700] {
            let mut tree = MinTree::new(n);
            let mut values = vec![None; n as usize];
            for _ in 0..3000 {
                let [v, a, b, c, d] =
                    [0, 1, 1, 1, 1].map(|more| rng.below(u64::from(n) + more) as u32);
                let new = (rng.below(3) > 0).then(|| rng.below(5) as i64);
                assert_eq!(tree.replace(v, new), std::mem::replace(&mut values[v as usize], new));
                let amount = rng.below(3) as i64 - 1;
                tree.add(Run::new(a, b), amount);
                (a..b)
                    .for_each(|v| values[v as usize] = values[v as usize].map(|old| old + amount));
                for ties in [End::Low, End::High] {
                    let held = ties.order(n).filter_map(|v| Some((values[v as usize]?, v)));
                    let least = held.filter(|(_, v)| (c..d).contains(v)).min_by_key(|pair| pair.0);
                    assert_eq!(tree.least(Run::new(c, d), ties), least);
                }
                assert_eq!(tree.is_empty(), values.iter().all(Option::is_none));
            }
        }
    }
}
