//! The counting bound: Enforcer's picks are counted but not placed.
//!
//! Say that Enforcer has k picks to make, and Avoider then needs m more safe elements. Call a safe
//! element an *answer* if the bound holds after Avoider takes it with those k picks still to come,
//! and q more if that ends his turn. The bound holds if m = 0 or there are more than k answers:
//! wherever the picks go, an answer is left, and the picks are covered by the next step.
//!
//! If the bound holds Avoider wins. If it fails, nothing follows.

use crate::search::{Answer, Search};
use crate::word::{Word, tuned};

/// The most picks for which the bound is tried. Beyond it, searching replies exactly is faster.
pub const DEEPEST: u8 = 3;

/// Enforcer makes `picks`, Avoider `then`, and full turns follow until Avoider has made `need`.
#[derive(Clone, Copy)]
pub struct Demand {
    pub picks: u8,
    pub then: u8,
    pub need: u8,
}

impl Demand {
    /// The demand once Avoider has made one pick ahead of Enforcer's.
    #[inline(always)]
    pub fn after_pick(self, p: u8, q: u8) -> Demand {
        match self.then {
            1 => Demand { picks: self.picks.saturating_add(q), then: p, need: self.need - 1 },
            then => Demand { picks: self.picks, then: then - 1, need: self.need - 1 },
        }
    }

    /// The value, if the number of safe elements decides it.
    #[inline(always)]
    pub fn settle(self, safe: u32, p: u8, q: u8) -> Option<bool> {
        let later = self.need.saturating_sub(self.then);
        let turns = if p == 1 { later } else { later.div_ceil(p) };
        match self.need {
            0 => Some(true),
            _ if safe
                < u32::from(self.picks)
                    + u32::from(self.need)
                    + u32::from(turns) * u32::from(q) =>
            {
                Some(false)
            }
            1 => Some(true),
            _ => None,
        }
    }
}

/// Whether the bound holds.
#[inline(always)]
pub fn holds<W: Word>(search: &mut Search<W>, own: W, safe: W, demand: Demand) -> Answer {
    if let Some(value) = demand.settle(safe.count(), search.p, search.q) {
        return Ok(value);
    }
    Ok(answers(search, own, safe, demand, false)?.count() > demand.picks.into())
}

tuned! {
    /// Answers, up to one more than Enforcer's picks. Unless `all` are wanted, it stops as soon as
    /// that many are out of reach.
    pub fn answers<W: Word>(search: &mut Search<W>, own: W, safe: W, demand: Demand, all: bool) -> Answer<W> {
        search.step()?;
        let (next, mut found, mut possible) = (demand.after_pick(search.p, search.q), W::EMPTY, safe.count());
        for e in safe.members() {
            let left = safe.without(e) & !search.sets.threats(own.with(e));
            if holds(search, own.with(e), left, next)? {
                found = found.with(e);
            } else {
                possible -= 1;
            }
            if found.count() > demand.picks.into() || !all && possible <= demand.picks.into() {
                break;
            }
        }
        Ok(found)
    }
}
