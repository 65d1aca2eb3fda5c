//! The automorphism group of a system of points and blocks, as a chain of stabilisers.
//!
//! Points are singled out one after another until colour refinement tells them all apart. Then,
//! from the last of them back to the first, a search finds one automorphism for each new place
//! that the point can go to. The group is never listed.
//!
//! Every permutation is checked against the blocks. Hash collisions or a spent budget can only make
//! the group found smaller than the true one.

use avoider_basics::rng::mix;
use num_bigint::BigUint;
use rustc_hash::FxHashSet;

/// The most points: a point is one byte.
pub const MAX_POINTS: usize = 256;
/// About a tenth of a second, in visits to a point of a block.
const BUDGET: u64 = 30_000_000;

/// The image of each point.
pub type Permutation = Vec<u8>;

/// A group of permutations.
#[derive(Clone, Debug, Default)]
pub struct Group {
    /// Permutations that generate it.
    pub generators: Vec<Permutation>,
    /// For each point of the base: the point, and for each place that it can go to while the
    /// earlier ones stay, a permutation that takes it there. The first is the identity.
    pub chain: Vec<(u8, Vec<Permutation>)>,
    /// Whether the search ran to its end, so that these are all the automorphisms.
    pub complete: bool,
}

/// First `inner`, then `outer`.
pub fn compose(outer: &[u8], inner: &[u8]) -> Permutation {
    inner.iter().map(|&point| outer[usize::from(point)]).collect()
}

/// The permutation that moves none of `points`.
pub fn identity(points: usize) -> Permutation {
    (0..points).map(|point| point as u8).collect()
}

impl Group {
    /// Whether the budget could find any automorphism of blocks with so many points in all. That
    /// takes two refinements and a check.
    pub fn is_within_reach(members: usize) -> bool {
        8 * members as u64 <= BUDGET
    }

    /// The automorphisms of distinct, sorted blocks on at most [`MAX_POINTS`] points.
    pub fn of(points: usize, blocks: &[Vec<u8>]) -> Group {
        let known = blocks.iter().map(Vec::as_slice).collect();
        let cost = (points + blocks.iter().map(Vec::len).sum::<usize>()) as u64;
        let mut search = Search { blocks, known, cost, left: BUDGET, path: Vec::new() };
        let mut colors = search.refine(vec![0; points]);
        while let Some(point) =
            (0..points).find(|&point| colors[point + 1..].contains(&colors[point]))
        {
            let next = search.single_out(&colors, point, search.path.len());
            search.path.push((std::mem::replace(&mut colors, next), point));
            if search.left == 0 {
                return Group::default();
            }
        }
        search.path.push((colors, 0));
        let mut group = Group::default();
        for depth in (0..search.path.len() - 1).rev() {
            let (colors, point) = search.path[depth].clone();
            let mut cosets = group.cosets(points, point);
            for place in (0..points).filter(|&place| colors[place] == colors[point]) {
                if !cosets.iter().any(|coset| usize::from(coset[point]) == place)
                    && let Some(found) = search
                        .swap(points, point, place)
                        .or_else(|| search.extend(&colors, place, depth))
                {
                    group.generators.push(found);
                    cosets = group.cosets(points, point);
                }
            }
            group.chain.extend((cosets.len() > 1).then_some((point as u8, cosets)));
        }
        group.chain.reverse();
        Group { complete: search.left > 0, ..group }
    }

    fn cosets(&self, points: usize, point: usize) -> Vec<Permutation> {
        let mut cosets = vec![identity(points)];
        let mut reached = [false; MAX_POINTS];
        let mut next = 0;
        reached[point] = true;
        while next < cosets.len() {
            for generator in &self.generators {
                if !std::mem::replace(
                    &mut reached[usize::from(generator[usize::from(cosets[next][point])])],
                    true,
                ) {
                    cosets.push(compose(generator, &cosets[next]));
                }
            }
            next += 1;
        }
        cosets
    }

    /// The number of permutations.
    pub fn order(&self) -> BigUint {
        self.chain.iter().map(|(_, cosets)| BigUint::from(cosets.len())).product()
    }
}

struct Search<'a> {
    blocks: &'a [Vec<u8>],
    known: FxHashSet<&'a [u8]>,
    cost: u64,
    left: u64,
    /// At each depth, the colours and the point singled out.
    path: Vec<(Vec<u64>, usize)>,
}

impl Search<'_> {
    fn refine(&mut self, mut colors: Vec<u64>) -> Vec<u64> {
        let classes = |colors: &[u64]| colors.iter().collect::<FxHashSet<_>>().len();
        loop {
            self.left = self.left.saturating_sub(2 * self.cost);
            let mut next = colors.clone();
            for block in self.blocks {
                let hash = mix(block.iter().fold(block.len() as u64, |sum, &point| {
                    sum.wrapping_add(colors[usize::from(point)])
                }));
                block.iter().for_each(|&point| {
                    next[usize::from(point)] = next[usize::from(point)].wrapping_add(hash)
                });
            }
            next.iter_mut().for_each(|color| *color = mix(*color));
            if classes(&next) <= classes(&colors) {
                return next;
            }
            colors = next;
        }
    }

    fn single_out(&mut self, colors: &[u64], point: usize, depth: usize) -> Vec<u64> {
        let mut colors = colors.to_vec();
        colors[point] = mix(colors[point].wrapping_add(depth as u64 + 1));
        self.refine(colors)
    }

    fn checked(&mut self, permutation: Permutation) -> Option<Permutation> {
        let mut image = Vec::new();
        let keeps = self.left > 0
            && self.blocks.iter().all(|block| {
                image.clear();
                image.extend(block.iter().map(|&point| permutation[usize::from(point)]));
                image.sort_unstable();
                self.left = self.left.saturating_sub(4 * block.len() as u64);
                image == *block || self.known.contains(&image[..])
            });
        let bijective = permutation.iter().collect::<FxHashSet<_>>().len() == permutation.len();
        (keeps && bijective).then_some(permutation)
    }

    /// Twins are common, and need no search.
    fn swap(&mut self, points: usize, point: usize, place: usize) -> Option<Permutation> {
        let mut swap = identity(points);
        swap.swap(point, place);
        self.checked(swap)
    }

    /// An automorphism that takes the base point at this depth to `place`, given the colours that
    /// the earlier choices led to.
    fn extend(&mut self, colors: &[u64], place: usize, depth: usize) -> Option<Permutation> {
        let colors = (self.left > 0).then(|| self.single_out(colors, place, depth))?;
        let (wanted, point) = &self.path[depth + 1];
        let sum = |colors: &[u64]| colors.iter().fold(0u64, |sum, &color| sum.wrapping_add(color));
        if sum(&colors) != sum(wanted) {
            return None;
        } else if depth + 2 == self.path.len() {
            let images = wanted
                .iter()
                .map(|color| Some(colors.iter().position(|other| other == color)? as u8));
            return self.checked(images.collect::<Option<_>>()?);
        }
        let color = wanted[*point];
        (0..colors.len())
            .filter(|&place| colors[place] == color)
            .find_map(|place| self.extend(&colors, place, depth + 1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use avoider_basics::rng::Rng;

    #[test]
    fn orders_agree_with_trying_every_permutation() {
        let mut rng = Rng::new(1);
        let all = (0..6u32.pow(6))
            .map(|code| Vec::from_iter((0..6).map(|at| (code / 6u32.pow(at) % 6) as u8)));
        let all: Vec<Permutation> =
            all.filter(|images| (0..6).all(|point| images.contains(&point))).collect();
        for _ in 0..400 {
            let size = 2 + rng.below(2) as u32;
            let density = 1 + rng.below(9);
            let masks: Vec<u8> = (0..64u8)
                .filter(|mask| mask.count_ones() == size && rng.below(10) < density)
                .collect();
            let blocks: Vec<Vec<u8>> = masks
                .iter()
                .map(|mask| (0..6).filter(|point| mask >> point & 1 == 1).collect())
                .collect();
            let image = |images: &[u8], block: &[u8]| {
                block.iter().map(|&point| 1u8 << images[usize::from(point)]).sum()
            };
            let kept = all
                .iter()
                .filter(|images| blocks.iter().all(|block| masks.contains(&image(images, block))));
            assert_eq!(Group::of(6, &blocks).order(), kept.count().into(), "{blocks:?}");
        }
    }

    #[test]
    fn large_groups_are_counted_and_not_listed() {
        let pairs: Vec<Vec<u8>> = (0..20).map(|pair| vec![2 * pair, 2 * pair + 1]).collect();
        assert_eq!(
            Group::of(40, &pairs).order(),
            (1..=20u32).map(|k| BigUint::from(2 * k)).product()
        );
        let lines = (0..7).map(|line| {
            Vec::from_iter(std::collections::BTreeSet::from([line, (line + 1) % 7, (line + 3) % 7]))
        });
        assert_eq!(Group::of(7, &lines.collect::<Vec<_>>()).order(), 168u32.into());
    }
}
