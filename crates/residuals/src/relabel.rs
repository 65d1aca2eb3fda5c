//! Renames the elements of a position, so that isomorphic positions nearly always become equal.
//!
//! Elements are coloured by the colours in their sets, over and over, and then numbered by colour.
//! Any renaming gives the same game, so a tie that is broken badly costs only a repeated search. This
//! covers the symmetries of the board, and also those that only the residual has.

use crate::sets::Sets;
use avoider_basics::bits::Bits;
use avoider_basics::per_element::PerElement;
use avoider_basics::rng::mix;
use avoider_basics::tuned;

/// Enough to spread a colour along the longest path, and to single out each element once.
const ROUNDS_PER_ELEMENT: usize = 3;

pub struct Renaming<const N: usize> {
    /// The old name of each new one.
    old: Vec<u8>,
    new: PerElement<u8, N>,
}

impl<const N: usize> Renaming<N> {
    pub fn of(lists: [&[Bits<N>]; 2], support: Bits<N>) -> Self {
        let mut old = Vec::from_iter(support.members());
        let mut colors = PerElement::filled(1);
        let mut classes = 1;
        for _ in 0..ROUNDS_PER_ELEMENT * old.len() {
            colors = refine(lists, &colors);
            old.sort_by_key(|&e| colors[e]);
            let is_tie = |pair: &&[u8]| colors[pair[0]] == colors[pair[1]];
            let Some(tied) = old.windows(2).find(is_tie).map(|pair| pair[0]) else { break };
            let found = old.len() - old.windows(2).filter(is_tie).count();
            if std::mem::replace(&mut classes, found) >= found {
                colors[tied] = mix(colors[tied].wrapping_add(1));
                classes += 1;
            }
        }
        let mut new = PerElement::filled(0);
        old.iter().zip(0..=u8::MAX).for_each(|(&e, name)| new[e] = name);
        Renaming { old, new }
    }

    #[inline(always)]
    pub fn forward(&self, e: u8) -> u8 {
        self.new[e]
    }

    #[inline(always)]
    pub fn backward(&self, e: u8) -> u8 {
        self.old[usize::from(e)]
    }

    /// Each old name with its new one.
    pub fn pairs(&self) -> impl Iterator<Item = [u8; 2]> {
        self.old.iter().map(|&e| [e, self.new[e]])
    }

    pub fn apply(&self, sets: &[Bits<N>]) -> Sets<N> {
        let mut images: Sets<N> =
            sets.iter().map(|set| set.members().map(|e| self.new[e]).collect()).collect();
        images.sort_unstable();
        images
    }
}

tuned! {
    /// Each element's colour, hashed with the colours in each of its sets.
    fn refine<const N: usize>(lists: [&[Bits<N>]; 2], colors: &PerElement<u64, N>) -> PerElement<u64, N> {
        let mut next = PerElement::<u64, N>::filled(0);
        let mut support = Bits::EMPTY;
        for (which, sets) in (0..).zip(lists) {
            for &set in sets {
                let hash = mix(set.members().fold(which << 32, |sum: u64, e| sum.wrapping_add(colors[e])));
                set.members().for_each(|e| next[e] = next[e].wrapping_add(hash));
                support |= set;
            }
        }
        support.members().for_each(|e| next[e] = mix(next[e] ^ colors[e]));
        next
    }
}
