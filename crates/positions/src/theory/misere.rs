//! Reductions that hold in Avoider-Enforcer games under either rules and at any bias.
//!
//! **Dead elements.** An element in no live set is dominated by every other, so the mover takes it
//! first. Under monotone rules he takes it even beyond his quota: if it is left, the opponent may
//! take it or not as he likes, and that choice cannot hurt him. Avoider's own elements outside the
//! live sets are forgotten.
//!
//! **Potential.** By a theorem of Hefetz, Krivelevich and Szabó, Avoider wins if the sum of
//! (1 + 1/p)^(−missing) over the live sets is below (1 + 1/p)^(−p). He takes lightest elements, and
//! then it does not matter how many Enforcer takes, so the bound may be used at any point.

use crate::position::{Provable, Reduced, Statement};
use crate::search::Search;
use crate::theorem::Certificate;
use avoider_basics::bits::Bits;
use avoider_rules::{Move, Side, TurnOrder};
use avoider_search::techniques::Technique;

/// How many of Avoider's likeliest moves are tried as replies to all of Enforcer's at once. Later
/// ones seldom work, and each costs a search. The atlas and the safe sets put the good ones nearer the front.
#[inline(always)]
pub fn replies_tried<const N: usize>(search: &Search<N>) -> usize {
    if search.sets.guide.is_some() || search.sets.hypergraph.oracle.weighs_safe_sets() {
        2
    } else {
        4
    }
}

/// The most picks that Enforcer is ever said to owe. No more are free once Avoider has moved, and
/// the proof format fixes it.
const MOST_OWED: u32 = 255;

/// Enforcer's picks once one more turn of his is added to them.
#[inline(always)]
pub fn with_next_turn(picks: u32, turns: TurnOrder) -> u32 {
    (picks + turns.bias(Side::Enforcer)).min(MOST_OWED)
}

pub fn potential_base(turns: TurnOrder) -> f64 {
    1.0 + 1.0 / f64::from(turns.bias(Side::Avoider))
}

/// Whether the potential of the live sets shows that Avoider wins.
#[inline(always)]
pub fn is_bounded<const N: usize>(search: &Search<N>, free: Bits<N>) -> bool {
    let weights = &search.shared.potentials[Side::Avoider as usize];
    search.uses(Technique::Potential)
        && search.sets.is_listed()
        && search.sets.potential(free, weights) < weights[search.p() as usize]
}

/// The extremal bound, if it shows that Avoider loses with at least so many elements.
#[inline(always)]
pub fn extremal<const N: usize>(
    search: &Search<N>,
    fewest_owned: impl FnOnce() -> u32,
) -> Option<Certificate<N>> {
    let most = search.shared.most_safe.filter(|_| search.uses(Technique::Theorems))?;
    (fewest_owned() > most).then_some(Certificate::Extremal)
}

/// Narrows the sets, tries the bounds, and plays out the dead elements. In the position's
/// statement, `own` is Avoider's elements and `rest` those that he may still take.
#[inline(always)]
pub fn reduce<P: Provable<N>, const N: usize>(
    search: &mut Search<N>,
    mut position: P,
) -> Reduced<P> {
    if let Some(certificate) = position.certificate(search) {
        return Reduced::Decided(certificate.value());
    }
    let Statement { own, rest, .. } = position.statement();
    let live = search.sets.narrow(own, rest).live;
    if live.is_empty() {
        return Reduced::Decided(true);
    }
    if is_bounded(search, rest) {
        return Reduced::Decided(true);
    }
    if !search.uses(Technique::Dominance) {
        return Reduced::To(position);
    }
    while let Some(dead) = (position.statement().rest - live).lowest() {
        position = position.child(search, Move::Take(dead));
        if let Some(value) = position.glance(search) {
            return Reduced::Decided(value);
        }
    }
    let Statement { own, rest, .. } = position.statement();
    let sets = [own & live, rest];
    let guide = search.sets.guide.as_ref().filter(|_| search.uses(Technique::Symmetry));
    Reduced::To(position.with_sets(guide.map_or(sets, |guide| guide.renamed(sets))))
}

/// Whether the checker can see the value for itself.
pub fn is_leaf<P: Provable<N>, const N: usize>(search: &mut Search<N>, position: P) -> bool {
    let Statement { own, rest, .. } = position.statement();
    position.glance(search).is_some() || !search.sets.contains(own | rest)
}
