//! Looks for a *mirror* in (1:1) Avoider-Avoider: a symmetry of the sets that is its own inverse, and that
//! fixes an element of a set only if it also swaps two others of that set.
//!
//! The player who moves last can answer each element with its image. He never owns both of a pair, so he
//! completes a set only after his opponent has completed its image. Only the order of moves rests on this.

use avoider_basics::bits::{Bits, Elements};
use avoider_basics::rng::Rng;
use avoider_graphs::automorphisms::{Group, Permutation, compose, identity};
use avoider_rules::{Game, Rulebook, Rules, Side};

/// So many random symmetries are tried.
const TRIES: usize = 300;

pub struct Mirror {
    /// Who plays by it.
    pub side: Side,
    images: Permutation,
}

impl Mirror {
    pub fn suits(rulebook: Rulebook) -> bool {
        (rulebook.game, rulebook.rules, rulebook.bias)
            == (Game::AvoiderAvoider, Rules::Strict, [1, 1])
    }

    /// A mirror of the sets that both sides avoid, if one is found.
    pub fn find(sets: &[Elements], size: usize, first: Side) -> Option<Mirror> {
        if !Group::is_within_reach(sets.iter().map(|set| set.count() as usize).sum()) {
            return None;
        }
        let group =
            Group::of(size, &Vec::from_iter(sets.iter().map(|set| set.members().collect())));
        let mut rng = Rng::new(0);
        let random = |_| {
            group.chain.iter().fold(identity(size), |product, (_, cosets)| {
                compose(&product, &cosets[rng.below(cosets.len() as u64) as usize])
            })
        };
        let images = (0..TRIES).map(random).find(|images| is_mirror(images, sets))?;
        let side = if size % 2 == 1 { first } else { first.other() };
        Some(Mirror { side, images })
    }

    /// An element whose image is gone comes first, and then one that is its own image.
    #[inline(always)]
    pub fn reluctance<const N: usize>(&self, element: u8, free: Bits<N>) -> u8 {
        let image = self.images[usize::from(element)];
        u8::from(free.has(image)) + u8::from(free.without(element).has(image))
    }
}

fn is_mirror(images: &[u8], sets: &[Elements]) -> bool {
    let image = |element: u8| images[usize::from(element)];
    let is_harmless = |set: &Elements| {
        set.members().all(|e| image(e) != e)
            || set.members().any(|e| image(e) != e && set.has(image(e)))
    };
    sets.iter().all(|set| set.members().all(|e| image(image(e)) == e) && is_harmless(set))
}
