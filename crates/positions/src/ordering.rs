//! Which elements are tried, and in which order.
//!
//! **Dominance.** Say that every live set with d also has e. Swap d and e in any line of play: the
//! side whose sets count completes a set with e whenever he did with d. So e is at least as good to
//! take for Maker and for Breaker, and d for Avoider and for Enforcer. This holds at any bias and
//! under either rules, in games where only one side's sets count. Twins, which lie in the same
//! live sets, dominate each other, and one of them is kept.
//!
//! **Order.** An element weighs as much as its live sets together. Who wants a set completed or
//! blocked tries heavy elements first, and Avoider and Enforcer light ones. No answer rests on it.

use crate::oracle::Influence;
use crate::search::{Moves, Search};
use avoider_basics::bits::Bits;
use avoider_rules::{Aim, Contest, Move};
use avoider_search::techniques::Technique;
use smallvec::SmallVec;

/// Whether dominated elements are left out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dominated {
    Skip,
    Keep,
}

impl Dominated {
    /// The checker sees dominance only in a list of the sets.
    pub fn in_proofs<const N: usize>(search: &Search<N>) -> Dominated {
        if search.sets.is_listed() { Dominated::Skip } else { Dominated::Keep }
    }
}

/// The elements of `among`, most promising first. The sets have been narrowed to `own | free`, or
/// to something larger.
#[inline(always)]
pub fn order<const N: usize>(
    search: &Search<N>,
    own: Bits<N>,
    free: Bits<N>,
    among: Bits<N>,
    dominated: Dominated,
) -> Moves {
    debug_assert!(among.is_within(free));
    let skips = dominated == Dominated::Skip && search.uses(Technique::Dominance);
    let sorts = search.uses(Technique::Ordering);
    if !among.has_several() || !skips && !sorts {
        return among.members().map(Move::Take).collect();
    }
    let game = search.shared.rulebook.game;
    debug_assert!(!skips || game.contest() == Contest::OneSided);
    let aim = game.aim();
    let mut influence = Influence::new();
    search.sets.weigh(own, free, &search.shared.urgency, &mut influence);
    let kept = if skips { undominated(among, &influence, aim) } else { among };
    let weight = |e: u8| if sorts { influence.weights[e] } else { 0.0 };
    let mut ranks: SmallVec<[Rank; 64]> =
        kept.members().map(|e| Rank::new(e, weight(e), aim)).collect();
    ranks.sort_unstable();
    ranks.iter().map(|rank| Move::Take(rank.element())).collect()
}

/// Each element that is dropped is dominated by one that is still there at that moment, and so in
/// the end by one that is kept.
#[inline(always)]
fn undominated<const N: usize>(among: Bits<N>, influence: &Influence<N>, aim: Aim) -> Bits<N> {
    let mut kept = among;
    for d in among.members() {
        let heavier = influence.companions[d].without(d) & kept;
        if kept.has(d) && !heavier.is_empty() {
            kept -= match aim {
                Aim::Complete => Bits::single(d),
                Aim::Avoid => heavier,
            };
        }
    }
    kept
}

/// A number that sorts an element into its place, with ties to the lowest.
///
/// ```text
/// bit:  | 31 .. 8                                   | 7 .. 0  |
///       | the weight's exponent and leading digits  | element |
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank(u32);

impl Rank {
    #[inline(always)]
    fn new(element: u8, weight: f32, aim: Aim) -> Rank {
        // The bits of a float with no sign sort as the float does.
        let digits = weight.to_bits() >> 7;
        let place = match aim {
            Aim::Complete => !digits,
            Aim::Avoid => digits,
        };
        Rank(place << 8 | u32::from(element))
    }

    #[inline(always)]
    fn element(self) -> u8 {
        self.0 as u8
    }
}
