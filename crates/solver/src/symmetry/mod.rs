//! The symmetries of a board, used to map equivalent positions to one.

mod complete;
mod general;

use crate::word::{Word, tuned};
use avoider_core::board::pairs;
use avoider_core::family::Family;
use avoider_core::instance::Instance;
use complete::Complete;
use general::General;

pub enum Symmetry {
    None,
    Complete(Box<Complete>),
    General(Box<General>),
}

impl Symmetry {
    pub fn of(instance: &Instance) -> Symmetry {
        match instance {
            Instance::Graph(_, Family::Predicate(own)) if !own.is_symmetric() => Symmetry::None,
            Instance::Graph(graph, _) if graph.edges().len() as u64 == pairs(graph.n()) => {
                Symmetry::Complete(Box::new(Complete::new(graph.n(), graph.edges())))
            }
            _ => match General::new(instance) {
                general if general.group.chain.is_empty() => Symmetry::None,
                general => Symmetry::General(Box::new(general)),
            },
        }
    }

    /// The number of symmetries in use, if it fits.
    pub fn order(&self) -> Option<u128> {
        match self {
            Symmetry::None => Some(1),
            Symmetry::Complete(complete) => Some((1..=complete.n() as u128).product()),
            Symmetry::General(general) => general.group.order().try_into().ok(),
        }
    }

    /// The image of two disjoint sets under some symmetry; nearly always the same one for
    /// equivalent pairs.
    #[inline(always)]
    pub fn normal<W: Word>(&self, sets: [W; 2]) -> [W; 2] {
        match self {
            Symmetry::None => sets,
            _ => normal(self, sets),
        }
    }

    /// The symmetry that `normal` applies, as the image of each vertex or, with no graph, of each
    /// element. It is empty for the identity.
    pub fn permutation<W: Word>(&self, sets: [W; 2]) -> Vec<u8> {
        let images: Vec<u8> = match self {
            Symmetry::None => Vec::new(),
            Symmetry::General(general) => general.permutation(sets),
            Symmetry::Complete(complete) => {
                complete.labels(sets)[..complete.n()].iter().map(|&v| v as u8).collect()
            }
        };
        if images.is_sorted() { Vec::new() } else { images }
    }

    /// The images of a set under generators of the group.
    pub fn neighbors<W: Word>(&self, set: W) -> Vec<W> {
        match self {
            Symmetry::None => Vec::new(),
            Symmetry::General(general) => {
                general.group.generators.iter().map(|points| general.apply(points, set)).collect()
            }
            Symmetry::Complete(complete) => {
                let n = complete.n().max(2) as u16;
                let swap = std::array::from_fn(|v| if v < 2 { 1 - v as u16 } else { v as u16 });
                let turn = std::array::from_fn(|v| (v as u16 + 1) % n);
                vec![complete.relabel(set, &swap), complete.relabel(set, &turn)]
            }
        }
    }
}

tuned! {
    fn normal<W: Word>(symmetry: &Symmetry, sets: [W; 2]) -> [W; 2] {
        match symmetry {
            Symmetry::None => sets,
            Symmetry::General(general) => general.normal(sets),
            Symmetry::Complete(complete) => {
                let labels = complete.labels(sets);
                [complete.relabel(sets[0], &labels), complete.relabel(sets[1], &labels)]
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use avoider_core::graph::Graph;
    use std::collections::HashSet;

    /// The normal forms reached by adding one edge at a time to either set, while `keep` holds.
    fn forms(n: u32, keep: impl Fn([u64; 2]) -> bool) -> HashSet<[u64; 2]> {
        let symmetry = Symmetry::of(&Instance::Graph(Graph::complete(n), "cycle".parse().unwrap()));
        let (mut seen, mut pending) = (HashSet::from([[0, 0]]), vec![[0u64, 0]]);
        while let Some([red, blue]) = pending.pop() {
            let free = (0..pairs(n) as u8).filter(|&e| !(red | blue).has(e));
            let next = free
                .flat_map(|e| [[red.with(e), blue], [red, blue.with(e)]])
                .filter(|&sets| keep(sets));
            pending
                .extend(next.map(|sets| symmetry.normal(sets)).filter(|&sets| seen.insert(sets)));
        }
        seen
    }

    /// The number of classes among the forms, by trying every relabelling.
    fn classes(n: u32, forms: &HashSet<[u64; 2]>) -> usize {
        let complete = Complete::new(n, Graph::complete(n).edges());
        let digits =
            |code: u32| std::array::from_fn(|v| (code / n.pow(n.min(v as u32)) % n) as u16);
        let distinct =
            |labels: &[u16; 16]| (0..n as usize).all(|v| !labels[..v].contains(&labels[v]));
        let labellings: Vec<[u16; 16]> = (0..n.pow(n)).map(digits).filter(distinct).collect();
        let least = |sets: &[u64; 2]| {
            labellings.iter().map(|labels| sets.map(|set| complete.relabel(set, labels))).min()
        };
        forms.iter().map(least).collect::<HashSet<_>>().len()
    }

    #[test]
    fn colourings_of_small_complete_graphs_get_hardly_more_forms_than_classes() {
        for (n, known) in [(5, 792), (6, 25_506)] {
            let forms = forms(n, |_| true);
            assert!(classes(n, &forms) == known && forms.len() <= known + known / 1000);
        }
    }

    #[test]
    fn sim_has_2250_positions() {
        let sim = Instance::Graph(Graph::complete(6), "triangle".parse().unwrap());
        let alternating =
            |[red, blue]: [u64; 2]| (0..=1).contains(&red.count().wrapping_sub(blue.count()));
        let forms =
            forms(6, |sets| alternating(sets) && !sets.iter().any(|set| sim.contains(set.wide())));
        assert_eq!(classes(6, &forms), 2250);
    }
}
