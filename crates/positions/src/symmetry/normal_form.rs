//! Chooses how a board's symmetries are used, and applies them.

use super::complete::{Complete, Labelling, Lanes, MOST_VERTICES};
use super::general::General;
use avoider_basics::bits::{Bits, Elements};
use avoider_basics::tuned;
use avoider_families::instance::Instance;
use avoider_graphs::automorphisms::Group;
use avoider_graphs::graph::pairs;

pub enum Symmetry {
    None,
    Complete(Box<Complete>),
    General(Box<General>),
}

impl Symmetry {
    pub fn of(instance: &Instance) -> Symmetry {
        match instance {
            Instance::Graph(graph, family)
                if !family.traits().is_symmetric || !graph.is_simple() =>
            {
                Symmetry::None
            }
            Instance::Graph(graph, _)
                if graph.edges().len() as u64 == pairs(graph.n())
                    && graph.n() as usize <= MOST_VERTICES =>
            {
                Symmetry::Complete(Box::new(Complete::new(graph.n(), graph.edges())))
            }
            Instance::Sets(sets)
                if sets.second.is_some()
                    || !Group::is_within_reach(sets.sets().map(<[u32]>::len).sum()) =>
            {
                Symmetry::None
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

    /// The image of two sets under some symmetry; nearly always the same one for
    /// equivalent pairs.
    #[inline(always)]
    pub fn normal<const N: usize>(&self, sets: [Bits<N>; 2]) -> [Bits<N>; 2] {
        match self {
            Symmetry::None => sets,
            _ => normal(self, sets),
        }
    }

    /// On K_n, the normal form of one set and the symmetry that leads back. Elsewhere, the set itself.
    #[inline(always)]
    pub fn with_way_back<const N: usize>(
        &self,
        set: Bits<N>,
    ) -> (Bits<N>, impl Fn(Bits<N>) -> Bits<N>) {
        let (normal, back) = match self {
            Symmetry::Complete(complete) => {
                let (normal, Labelling { labels, .. }) = labelled(complete, set);
                (normal, Some((complete, complete.inverse(&labels))))
            }
            Symmetry::None | Symmetry::General(_) => (set, None),
        };
        (normal, move |set| back.map_or(set, |(complete, labels)| complete.relabel(set, &labels)))
    }

    /// The symmetry that `normal` applies, as the image of each vertex or, with no graph, of each
    /// element. It is empty for the identity.
    pub fn permutation<const N: usize>(&self, sets: [Bits<N>; 2]) -> Vec<u8> {
        let images: Vec<u8> = match self {
            Symmetry::None => Vec::new(),
            Symmetry::General(general) => general.permutation(sets),
            Symmetry::Complete(complete) => {
                complete.labels(sets)[..complete.n()].iter().map(|&v| v as u8).collect()
            }
        };
        if images.is_sorted() { Vec::new() } else { images }
    }

    /// Both `normal` and `permutation`, with the work done once on K_n.
    pub fn normal_by_permutation<const N: usize>(
        &self,
        sets: [Bits<N>; 2],
    ) -> ([Bits<N>; 2], Vec<u8>) {
        let Symmetry::Complete(complete) = self else {
            return (self.normal(sets), self.permutation(sets));
        };
        let (normal, labels) = relabelled(complete, sets);
        let images = Vec::from_iter(labels[..complete.n()].iter().map(|&v| v as u8));
        (normal, if images.is_sorted() { Vec::new() } else { images })
    }

    /// The images of a set under generators of the group.
    pub fn neighbors<const N: usize>(&self, set: Bits<N>) -> Vec<Bits<N>> {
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

/// A board's symmetries, for use outside the search.
pub struct Renamings(Symmetry);

impl Renamings {
    /// Finds them.
    pub fn of(instance: &Instance) -> Renamings {
        Renamings(Symmetry::of(instance))
    }

    /// The one that gives the normal form of two sets, as the image of each vertex or, with no graph,
    /// of each element. It is empty for the identity.
    pub fn to_normal(&self, sets: [Elements; 2]) -> Vec<u8> {
        self.0.permutation(sets)
    }
}

tuned! {
    fn normal<const N: usize>(symmetry: &Symmetry, sets: [Bits<N>; 2]) -> [Bits<N>; 2] {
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

tuned! {
    fn relabelled<const N: usize>(complete: &Complete, sets: [Bits<N>; 2]) -> ([Bits<N>; 2], Lanes) {
        let labels = complete.labels(sets);
        ([complete.relabel(sets[0], &labels), complete.relabel(sets[1], &labels)], labels)
    }
}

tuned! {
    /// The normal form of one graph, and how it came about.
    pub fn labelled<const N: usize>(complete: &Complete, set: Bits<N>) -> (Bits<N>, Labelling) {
        let labelling = complete.labelling([set, Bits::EMPTY]);
        (complete.relabel(set, &labelling.labels), labelling)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use avoider_graphs::graph::Graph;
    use std::collections::HashSet;

    /// The normal forms reached by adding one edge at a time to either set, while `keep` holds.
    fn forms(n: u32, keep: impl Fn([Bits<1>; 2]) -> bool) -> HashSet<[Bits<1>; 2]> {
        let symmetry = Symmetry::of(&Instance::Graph(Graph::complete(n), "cycle".parse().unwrap()));
        let mut seen = HashSet::from([[Bits::EMPTY; 2]]);
        let mut pending = vec![[Bits::EMPTY; 2]];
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
    fn classes(n: u32, forms: &HashSet<[Bits<1>; 2]>) -> usize {
        let complete = Complete::new(n, Graph::complete(n).edges());
        let digits =
            |code: u32| std::array::from_fn(|v| (code / n.pow(n.min(v as u32)) % n) as u16);
        let distinct =
            |labels: &[u16; 16]| (0..n as usize).all(|v| !labels[..v].contains(&labels[v]));
        let labellings: Vec<[u16; 16]> = (0..n.pow(n)).map(digits).filter(distinct).collect();
        let least = |sets: &[Bits<1>; 2]| {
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
            |[red, blue]: [Bits<1>; 2]| (0..=1).contains(&red.count().wrapping_sub(blue.count()));
        let forms = forms(6, |sets| {
            alternating(sets) && !sets.iter().any(|set| sim.contains(set.resized()))
        });
        assert_eq!(classes(6, &forms), 2250);
    }
}
