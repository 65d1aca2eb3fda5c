//! Losing sets given as a list, and the fraction of a set that loses.

use avoider_basics::names::quoted;
use avoider_basics::{Error, Result};
use avoider_graphs::graph::Graph;
use avoider_rules::Side;
use num_bigint::BigUint;
use num_rational::Ratio;
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;

/// The number of losing sets of each size.
pub type Sizes = BTreeMap<usize, BigUint>;

/// The t of partial avoidance, an exact rational with 0 < t ≤ 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fraction(Ratio<u32>);

impl Fraction {
    /// t = 1: only a whole set loses.
    pub const WHOLE: Fraction = Fraction(Ratio::new_raw(1, 1));

    /// The numerator and denominator, in lowest terms.
    pub fn parts(self) -> (u32, u32) {
        self.0.into_raw()
    }

    /// ⌈t·size⌉: so many elements of a set of this size lose.
    pub fn of(self, size: usize) -> usize {
        let (above, below) = self.parts();
        (u64::from(above) * size as u64).div_ceil(below.into()) as usize
    }
}

impl std::str::FromStr for Fraction {
    type Err = Error;

    fn from_str(text: &str) -> Result<Fraction> {
        let value = avoider_rules::formula::constant(&text.replace('%', "/100"));
        let parts = value
            .and_then(|t| Some((u32::try_from(t.numer()).ok()?, u32::try_from(t.denom()).ok()?)));
        match parts {
            Some((above, below)) if (1..=below).contains(&above) => {
                Ok(Fraction(Ratio::new(above, below)))
            }
            _ => Err(Error::Input(format!(
                "a fraction is above 0 and at most 1, as in 3/4 or 0.75, not {}",
                quoted(text)
            ))),
        }
    }
}

impl std::fmt::Display for Fraction {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

/// Sets of the elements `0..elements`, each sorted and with no element twice.
#[derive(Clone, Debug)]
pub struct SetSystem {
    elements: u32,
    starts: Vec<usize>,
    members: Vec<u32>,
    /// How much of a set loses.
    pub fraction: Fraction,
    /// How many of the sets it takes to decide the game. It is at least 1.
    pub needed: u32,
    /// The sets of the side with bias q, if he has sets of his own.
    pub second: Option<Box<SetSystem>>,
    /// If they are known, sets of which some elements include one just if they meet all of these.
    pub dual: Option<Box<SetSystem>>,
}

impl SetSystem {
    /// A board with no sets yet.
    pub fn new(elements: u32) -> SetSystem {
        SetSystem {
            elements,
            starts: vec![0],
            members: Vec::new(),
            fraction: Fraction::WHOLE,
            needed: 1,
            second: None,
            dual: None,
        }
    }

    /// These sets, each once, on a board of at least so many elements.
    pub fn from_sets(elements: u32, sets: impl IntoIterator<Item = Vec<u32>>) -> SetSystem {
        let mut system = SetSystem::new(elements);
        sets.into_iter().for_each(|mut set| system.push(&mut set));
        system.distinct()
    }

    /// Adds a set, and widens the board to hold it.
    pub fn push(&mut self, set: &mut Vec<u32>) {
        set.sort_unstable();
        set.dedup();
        self.elements = self.elements.max(set.last().map_or(0, |last| last + 1));
        self.members.append(set);
        self.starts.push(self.members.len());
    }

    /// The sets that count for a side.
    pub fn of(&self, side: Side) -> &SetSystem {
        self.second.as_deref().filter(|_| side == Side::Q).unwrap_or(self)
    }

    /// The size of the board.
    pub fn elements(&self) -> u32 {
        self.elements
    }

    /// The memory that the list takes.
    pub fn bytes(&self) -> u64 {
        (size_of_val(&self.starts[..]) + size_of_val(&self.members[..])) as u64
    }

    /// The set with this index.
    pub fn set(&self, index: usize) -> &[u32] {
        &self.members[self.starts[index]..self.starts[index + 1]]
    }

    /// The sets, in the order given.
    pub fn sets(&self) -> impl ExactSizeIterator<Item = &[u32]> + Clone {
        (0..self.starts.len() - 1).map(|index| self.set(index))
    }

    /// The same sets, each once.
    pub fn distinct(self) -> SetSystem {
        let mut seen = FxHashSet::with_capacity_and_hasher(self.starts.len(), Default::default());
        let mut distinct = SetSystem { fraction: self.fraction, ..SetSystem::new(self.elements) };
        for set in self.sets().filter(|&set| seen.insert(set)) {
            distinct.members.extend(set);
            distinct.starts.push(distinct.members.len());
        }
        distinct
    }

    /// How many sets there are of each size.
    pub fn sizes(&self) -> Sizes {
        let mut sizes = Sizes::new();
        self.sets().for_each(|set| *sizes.entry(set.len()).or_default() += 1u32);
        sizes
    }

    /// For each element, the indices of its sets.
    pub fn incidence(&self) -> Vec<Vec<u32>> {
        let mut incidence = vec![Vec::new(); self.elements as usize];
        (0..)
            .zip(self.sets())
            .for_each(|(index, set)| set.iter().for_each(|&e| incidence[e as usize].push(index)));
        incidence
    }

    /// The sets of which a player owns enough.
    pub fn owned(&self, owns: impl Fn(u32) -> bool) -> impl Iterator<Item = &[u32]> {
        self.sets().filter(move |set| {
            set.iter().filter(|&&e| owns(e)).count() >= self.fraction.of(set.len())
        })
    }

    /// One of them, if he owns as many as decide the game.
    pub fn find_owned(&self, owns: impl Fn(u32) -> bool) -> Option<&[u32]> {
        self.owned(owns).nth(self.needed as usize - 1)
    }

    /// For each vertex of a graph, the edges at it. Two vertices may have the same set.
    pub fn stars(graph: &Graph) -> SetSystem {
        let mut stars = vec![Vec::new(); graph.n() as usize];
        for (element, ends) in (0..).zip(graph.edges()) {
            ends.iter().for_each(|&v| stars[v as usize].push(element));
        }
        let mut system = SetSystem::new(graph.edges().len() as u32);
        stars.iter_mut().for_each(|star| system.push(star));
        system
    }
}
