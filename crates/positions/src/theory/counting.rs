//! The counting bound for Avoider-Enforcer: Enforcer's picks are counted but not placed.
//!
//! Say that Enforcer has k picks to make, and Avoider then needs m more safe elements. Call a safe
//! element an *answer* if the bound holds after Avoider takes it with those k picks still to come,
//! and q more if that ends his turn. The bound holds if m = 0 or there are more than k answers:
//! wherever the picks go, an answer is left, and the picks are covered by the next step.
//!
//! If the bound holds Avoider wins. If it fails, nothing follows.

use super::misere::with_next_turn;
use crate::search::{Answer, Search};
use avoider_basics::bits::Bits;
use avoider_basics::tuned;
use avoider_rules::{Side, TurnOrder};

/// The most picks of Avoider's for which the bound is tried. Its cost is exponential in them, and
/// beyond this, searching replies exactly is faster.
pub const MOST_NEEDED: u32 = 3;

/// The picks to come: Enforcer's, then a turn of Avoider's, then full turns until he has made all.
#[derive(Clone, Copy)]
pub struct Demand {
    /// Enforcer's picks before Avoider's next.
    pub enforcer_picks: u32,
    /// The length of Avoider's next turn.
    pub avoider_turn: u32,
    /// The picks that Avoider has to make in all.
    pub need: u32,
}

impl Demand {
    /// The demand once Avoider has made one pick ahead of Enforcer's.
    #[inline(always)]
    pub fn after_pick(self, turns: TurnOrder) -> Demand {
        debug_assert!(self.need > 0 && self.avoider_turn > 0);
        let need = self.need - 1;
        match self.avoider_turn {
            1 => Demand {
                enforcer_picks: with_next_turn(self.enforcer_picks, turns),
                avoider_turn: turns.bias(Side::Avoider),
                need,
            },
            longer => Demand { avoider_turn: longer - 1, need, ..self },
        }
    }

    /// The picks by both players up to and including Avoider's last.
    #[inline(always)]
    fn all_picks(self, turns: TurnOrder) -> u32 {
        let later = self.need.saturating_sub(self.avoider_turn);
        // A division is slow, and p is nearly always 1.
        let rounds = match turns.bias(Side::Avoider) {
            1 => later,
            p => later.div_ceil(p),
        };
        self.enforcer_picks + self.need + rounds * turns.bias(Side::Enforcer)
    }

    /// Whether Avoider meets it, if the number of safe elements decides that. Enforcer takes only
    /// safe ones, so there have to be enough for both players; and for one pick that is enough.
    #[inline(always)]
    pub fn is_met_by_number(self, safe: u32, turns: TurnOrder) -> Option<bool> {
        match self.need {
            0 => Some(true),
            _ if safe < self.all_picks(turns) => Some(false),
            1 => Some(true),
            _ => None,
        }
    }
}

/// Whether the bound holds.
#[inline(always)]
pub fn holds<const N: usize>(
    search: &mut Search<N>,
    own: Bits<N>,
    safe: Bits<N>,
    demand: Demand,
) -> Answer {
    if let Some(value) = demand.is_met_by_number(safe.count(), search.turns) {
        return Ok(value);
    }
    Ok(answers(search, own, safe, demand, Wanted::Enough)?.count() > demand.enforcer_picks)
}

/// Which answers are wanted if there are too few for the bound.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    /// All of them.
    All,
    /// None: the search stops as soon as enough are out of reach.
    Enough,
}

tuned! {
    /// Answers, up to one more than Enforcer's picks.
    pub fn answers<const N: usize>(
        search: &mut Search<N>,
        own: Bits<N>,
        safe: Bits<N>,
        demand: Demand,
        wanted: Wanted,
    ) -> Answer<Bits<N>> {
        search.step()?;
        let next = demand.after_pick(search.turns);
        let mut found = Bits::EMPTY;
        let mut possible = safe.count();
        for e in safe.members() {
            let still_safe = safe.without(e) - search.sets.threats(own.with(e));
            if holds(search, own.with(e), still_safe, next)? {
                found = found.with(e);
            } else {
                possible -= 1;
            }
            let is_hopeless = wanted == Wanted::Enough && possible <= demand.enforcer_picks;
            if found.count() > demand.enforcer_picks || is_hopeless {
                break;
            }
        }
        Ok(found)
    }
}
