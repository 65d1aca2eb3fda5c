//! The order that [`Rng::shuffle`] gives to `0..length`, worked out only as far as it is read.
//!
//! That shuffle fixes the front last, so all its random numbers have to be drawn. But its swaps wait
//! for memory, and need not be made: the first few places are followed back through them instead.

use avoider_basics::rng::Rng;
use rustc_hash::FxHashMap;

/// So many places are followed at first, and `GROWTH` times as many whenever they do not suffice.
const FIRST_PLACES: usize = 1 << 12;
const GROWTH: usize = 16;

#[derive(Default)]
pub struct LazyShuffle {
    /// The place that each place is swapped with, from the last one down.
    partners: Vec<u32>,
}

impl LazyShuffle {
    /// The memory for an order of this length, of which so many places have been read.
    pub fn bytes(length: u64, read: u64) -> u64 {
        5 * length + 32 * length.min(GROWTH as u64 * read + FIRST_PLACES as u64)
    }

    /// Leaves `rng` as the shuffle would.
    pub fn order(&mut self, length: u32, rng: &mut Rng) -> impl Iterator<Item = u32> {
        self.partners.resize(length as usize, 0);
        for (place, partner) in self.partners.iter_mut().enumerate().skip(1).rev() {
            *partner = rng.index(place + 1) as u32;
        }
        let mut front = Vec::new();
        (0..length as usize).map(move |place| {
            if place == front.len() {
                front = self.front((GROWTH * place).max(FIRST_PLACES).min(length as usize));
            }
            front[place]
        })
    }

    /// The numbers that end in the first `count` places. The swaps are undone, the latest first.
    fn front(&self, count: usize) -> Vec<u32> {
        let mut ends_in = Vec::from_iter(0..count as u32);
        (1..count).for_each(|place| ends_in.swap(place, self.partners[place] as usize));
        // Where each of them is now, with the place that it ends in. The bits repeat the keys.
        let mut followed = FxHashMap::from_iter((0..).zip(ends_in));
        let mut bits = vec![0u64; self.partners.len().div_ceil(64)];
        let flip = |bits: &mut [u64], place: u32| bits[place as usize / 64] ^= 1 << (place % 64);
        (0..count as u32).for_each(|place| flip(&mut bits, place));
        for (place, &partner) in (count as u32..).zip(&self.partners[count..]) {
            if bits[partner as usize / 64] >> (partner % 64) & 1 == 1
                && let Some(end) = followed.remove(&partner)
            {
                followed.insert(place, end);
                flip(&mut bits, partner);
                flip(&mut bits, place);
            }
        }
        let mut front = vec![0; count];
        followed.into_iter().for_each(|(start, end)| front[end as usize] = start);
        front
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_the_plain_shuffle() {
        let mut lazy = LazyShuffle::default();
        for length in [100_000, 0, 1, 2, 3, 64, 4096, 4097, 20_000] {
            let [mut one, mut other] = [0; 2].map(|_| Rng::new(length.into()));
            let mut plain = Vec::from_iter(0..length);
            one.shuffle(&mut plain);
            assert!(lazy.order(length, &mut other).eq(plain), "{length}");
            assert_eq!(one.word(), other.word());
        }
    }
}
