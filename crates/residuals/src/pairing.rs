//! Looks for a *pairing*: disjoint pairs of elements, with a whole pair in every set.
//!
//! The search takes the set with the fewest pairs to choose from, and tries first those that lie in
//! the most sets. It gives up after a number of steps, so finding none means nothing.
//!
//! For the same reason, a pairing may not be found again a move later. A line of play therefore keeps
//! the last one in hand, and it is tried first.

use crate::influence::Pairs;
use crate::search::Search;
use crate::sets;
use avoider_basics::bits::Bits;
use avoider_basics::per_element::PerElement;
use avoider_basics::tuned;
use avoider_search::techniques::Technique;
use smallvec::SmallVec;

/// A pair seldom lies in more than a few sets, so a longer list has no pairing on a small board.
const MOST_SETS: usize = 256;

/// A pairing has a small zone, which refutes many of Maker's moves at once, so it is worth a long look.
pub const BREAKERS_STEPS: u32 = 400;
/// For Avoider, a longer look costs more than it saves.
pub const AVOIDERS_STEPS: u32 = 10;
/// A pairing of the first position ends the whole search, so it is worth so many times the steps.
const FIRST_FACTOR: u32 = 50;

/// A pairing of the sets, if so many steps find one.
pub fn find<const N: usize>(
    search: &Search<N>,
    sets: &[Bits<N>],
    support: Bits<N>,
    steps: u32,
) -> Option<Pairs> {
    let steps = if search.thread.positions <= 2 { FIRST_FACTOR * steps } else { steps };
    in_hand(search, sets).or_else(|| within(search, sets, support, steps))
}

fn within<const N: usize>(
    search: &Search<N>,
    sets: &[Bits<N>],
    support: Bits<N>,
    steps: u32,
) -> Option<Pairs> {
    search.uses(Technique::Pairing).then(|| pairing_of(sets, support, steps))?
}

/// A pairing of the sets by elements of `support`, if so many steps find one.
pub fn pairing_of<const N: usize>(sets: &[Bits<N>], support: Bits<N>, steps: u32) -> Option<Pairs> {
    match sets.len() {
        ..=64 => cover::<N, 1>(sets, support, steps),
        65..=MOST_SETS => cover::<N, { MOST_SETS / 64 }>(sets, support, steps),
        _ => None,
    }
}

/// A pairing of the whole board, looked for as long as at the first position.
pub fn of_board<const N: usize>(search: &Search<N>, sets: &[Bits<N>]) -> Option<Pairs> {
    within(search, sets, sets::support(sets), FIRST_FACTOR * BREAKERS_STEPS)
}

/// Looks for pairs to keep in hand, unless those there still serve.
pub fn keep_in_hand<const N: usize>(search: &mut Search<N>, sets: &[Bits<N>]) {
    if mending(search, sets).is_none()
        && let Some(pairs) = find(search, sets, sets::support(sets), BREAKERS_STEPS)
    {
        search.pairs_in_hand = pairs;
    }
}

/// The pair in hand that a set includes.
#[inline(always)]
fn pair_in<const N: usize>(search: &Search<N>, set: Bits<N>) -> Option<[u8; 2]> {
    search.pairs_in_hand.iter().copied().find(|&[x, y]| set.has(x) && set.has(y))
}

/// The pairs in hand that the sets need, if each has one.
#[inline(always)]
pub fn in_hand<const N: usize>(search: &Search<N>, sets: &[Bits<N>]) -> Option<Pairs> {
    let mut pairs = Pairs::new();
    for &set in sets {
        let pair = pair_in(search, set)?;
        if !pairs.contains(&pair) {
            pairs.push(pair);
        }
    }
    Some(pairs)
}

/// An element of all the sets that have no pair in hand.
#[inline(always)]
pub fn mending<const N: usize>(search: &Search<N>, sets: &[Bits<N>]) -> Option<u8> {
    if search.pairs_in_hand.is_empty() {
        return None;
    }
    let unpaired = sets.iter().filter(|&&set| pair_in(search, set).is_none());
    unpaired.fold(sets::support(sets), |common, &set| common & set).lowest()
}

struct Cover<'a, const N: usize, const W: usize> {
    sets: &'a [Bits<N>],
    /// The numbers of the sets that hold each element.
    holders: PerElement<Bits<W>, N>,
    pairs: Pairs,
    steps: u32,
}

tuned! {
    fn cover<const N: usize, const W: usize>(sets: &[Bits<N>], support: Bits<N>, steps: u32) -> Option<Pairs> {
        let mut cover = Cover::<N, W> { sets, holders: PerElement::filled(Bits::EMPTY), pairs: Pairs::new(), steps };
        for (index, set) in sets.iter().enumerate() {
            set.members().for_each(|e| cover.holders[e] |= Bits::single(index as u8));
        }
        extend(&mut cover, Bits::below(sets.len()), support).then_some(cover.pairs)
    }
}

tuned! {
    /// Whether the `open` sets can get pairs from the `unused` elements.
    fn extend<const N: usize, const W: usize>(cover: &mut Cover<N, W>, open: Bits<W>, unused: Bits<N>) -> bool {
        // The set with the fewest unused elements, and the elements that are still of use.
        let mut tightest = Bits::EMPTY;
        let mut fewest = u32::MAX;
        let mut useful = Bits::EMPTY;
        for index in open.members() {
            let left = cover.sets[usize::from(index)] & unused;
            useful |= left;
            if left.count() < fewest {
                fewest = left.count();
                tightest = left;
            }
        }
        if open.is_empty() || fewest < 2 || cover.steps == 0 {
            return open.is_empty();
        }
        cover.steps -= 1;
        if fewest > 2 && !may_suffice(cover, open, useful) {
            return false;
        }
        let mut choices = SmallVec::<[(u32, [u8; 2]); 32]>::new();
        for x in tightest.members() {
            for y in tightest.members().take_while(|&y| y < x) {
                let [of_x, of_y] = [x, y].map(|e| cover.holders[e] & open);
                // A pair is as good as the sets that it serves, and as bad as those that it only uses up.
                let harm = (of_x ^ of_y).count() + 4 * (MOST_SETS as u32 - (of_x & of_y).count());
                choices.push((harm, [x, y]));
            }
        }
        choices.sort_unstable();
        for (_, [x, y]) in choices {
            cover.pairs.push([x, y]);
            if extend(cover, open - (cover.holders[x] & cover.holders[y]), unused.without(x).without(y)) {
                return true;
            }
            cover.pairs.pop();
        }
        false
    }
}

/// Whether the elements could serve enough sets, if each had the partner that suits it best.
#[inline(always)]
fn may_suffice<const N: usize, const W: usize>(
    cover: &Cover<N, W>,
    open: Bits<W>,
    useful: Bits<N>,
) -> bool {
    let needed = 2 * open.count();
    let mut served = 0;
    for x in useful.members() {
        let holders = cover.holders[x] & open;
        let near = holders
            .members()
            .fold(Bits::EMPTY, |near, index| near | cover.sets[usize::from(index)]);
        let with = |y: u8| (holders & cover.holders[y]).count();
        served += (near & useful).without(x).members().map(with).max().unwrap_or(0);
        if served >= needed {
            return true;
        }
    }
    false
}
