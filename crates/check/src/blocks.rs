//! Finds the first line of a record that claims an edge twice.
//!
//! A record that lists its edges is checked on a bit array. For one that is small beside its
//! board, the blocks are kept as rectangles, and a line swept across them finds any overlap.

use std::collections::BTreeMap;

/// The edges {u, v} with u0 ≤ u < u1, v0 ≤ v < v1 and u < v, and the line that claims them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Block {
    pub v0: u32,
    pub v1: u32,
    pub u0: u32,
    pub u1: u32,
    pub line: u64,
}

impl Block {
    /// Trims the rows and columns that hold no edge; None if that is all of them. Two trimmed
    /// claims share an edge exactly when they overlap as rectangles.
    pub fn new([u0, u1, v0, v1]: [u32; 4], line: u64) -> Option<Block> {
        let u1 = u1.min(v1.checked_sub(1)?);
        let v0 = v0.max(u0.checked_add(1)?);
        (u0 < u1 && v0 < v1).then_some(Block { v0, v1, u0, u1, line })
    }

    pub fn size(self) -> u64 {
        let [u0, u1, v0, v1] = [self.u0, self.u1, self.v0, self.v1].map(u64::from);
        // Rows below `full` are cut by the diagonal, and their lengths rise by one each.
        let full = u1.clamp(v0, v1);
        (full - v0) * (v0 + full - 1 - 2 * u0) / 2 + (v1 - full) * (u1 - u0)
    }

    pub fn edges(self) -> impl Iterator<Item = [u32; 2]> {
        (self.v0..self.v1).flat_map(move |v| (self.u0..self.u1.min(v)).map(move |u| [u, v]))
    }
}

/// A line, and an edge that was already owned when it was claimed there.
pub type Repeat = (u64, [u32; 2]);

pub enum Claimed {
    Bits(Vec<u64>, Option<Repeat>),
    Rectangles(Vec<Block>),
}

impl Claimed {
    /// The form that takes less memory, for a board of `edges` and a file of `size` bytes.
    pub fn new(edges: u64, size: u64, memory: u64) -> Claimed {
        if edges / 8 <= size.clamp(1 << 16, (memory / 2).max(1 << 16)) {
            Claimed::Bits(vec![0; edges.div_ceil(64) as usize], None)
        } else {
            Claimed::Rectangles(Vec::new())
        }
    }

    pub fn bytes(&self) -> u64 {
        match self {
            Claimed::Bits(words, _) => 8 * words.len() as u64,
            Claimed::Rectangles(claims) => size_of_val(&claims[..]) as u64,
        }
    }

    pub fn add(&mut self, claim: Block) {
        match self {
            Claimed::Rectangles(claims) => claims.push(claim),
            Claimed::Bits(_, Some(_)) => {}
            Claimed::Bits(words, repeat) => {
                *repeat = mark(words, claim).map(|edge| (claim.line, edge))
            }
        }
    }

    pub fn first_repeat(self) -> Option<Repeat> {
        match self {
            Claimed::Bits(_, repeat) => repeat,
            Claimed::Rectangles(claims) => sweep(claims),
        }
    }
}

fn mark(words: &mut [u64], claim: Block) -> Option<[u32; 2]> {
    for v in claim.v0..claim.v1 {
        let row = u64::from(v) * u64::from(v - 1) / 2;
        let mut at = row + u64::from(claim.u0);
        let end = row + u64::from(claim.u1.min(v));
        while at < end {
            let width = (64 - at % 64).min(end - at);
            let word = &mut words[(at / 64) as usize];
            let mask = u64::MAX >> (64 - width) << (at % 64);
            if *word & mask != 0 {
                return Some([
                    (at / 64 * 64 + u64::from((*word & mask).trailing_zeros()) - row) as u32,
                    v,
                ]);
            }
            *word |= mask;
            at += width;
        }
    }
    None
}

fn sweep(mut claims: Vec<Block>) -> Option<Repeat> {
    claims.sort_unstable_by_key(|claim| claim.v0);
    // Claims with disjoint columns, by first column. One that has ended stays until it is met.
    let mut open: BTreeMap<u32, Block> = BTreeMap::new();
    let mut first: Option<Repeat> = None;
    'claims: for claim in claims {
        while let Some((_, &met)) = open.range(..claim.u1).next_back()
            && met.u1 > claim.u0
        {
            if met.v1 > claim.v0 {
                // Of two that clash the later is at fault, and the earlier may clash with others.
                let repeat = (met.line.max(claim.line), [met.u0.max(claim.u0), claim.v0]);
                first = Some(first.map_or(repeat, |first| first.min(repeat)));
                if met.line <= claim.line {
                    continue 'claims;
                }
            }
            open.remove(&met.u0);
        }
        open.insert(claim.u0, claim);
    }
    first
}

#[cfg(test)]
mod tests {
    use super::*;
    use avoider_basics::rng::Rng;

    #[test]
    fn both_forms_find_the_first_repeat() {
        let mut rng = Rng::new(5);
        for _ in 0..20_000 {
            let mut both = [Claimed::new(435, 0, 0), Claimed::Rectangles(Vec::new())];
            let mut owned = std::collections::HashSet::new();
            let mut expected = None;
            for line in 0..8 {
                let [u, v, width, height] = [24, 24, 7, 7].map(|bound| rng.below(bound) as u32);
                let Some(claim) = Block::new([u, u + width, v, v + height], line) else { continue };
                let edges = (u..u + width).flat_map(|u| (v..v + height).map(move |v| [u, v]));
                let edges: Vec<_> = edges.filter(|[u, v]| u < v).collect();
                assert_eq!(
                    (claim.size(), claim.edges().count()),
                    (edges.len() as u64, edges.len())
                );
                if !edges.into_iter().all(|edge| owned.insert(edge)) {
                    expected = expected.or(Some(line));
                }
                both.iter_mut().for_each(|claimed| claimed.add(claim));
            }
            assert_eq!(
                both.map(|claimed| claimed.first_repeat().map(|(line, _)| line)),
                [expected; 2]
            );
        }
    }
}
