//! A Maker-Breaker position, and the step to the next.

use crate::key::Outcome;
use crate::proof::{Reason, Rule};
use crate::schedule::Schedule;
use crate::search::{Answer, Search};
use crate::sets::{self, Survey};
use avoider_basics::bits::Bits;

/// The search itself, to which a technique hands the positions that it leads to.
pub type Solve<const N: usize> = fn(&mut Search<N>, &[Bits<N>], Schedule<N>) -> Answer<Outcome<N>>;

/// A residual that is not decided at a glance, and Maker's picks on it.
#[derive(Clone, Copy)]
pub struct Position<'a, const N: usize> {
    pub sets: &'a [Bits<N>],
    pub schedule: Schedule<N>,
    pub survey: Survey<N>,
    pub solve: Solve<N>,
}

impl<const N: usize> Position<'_, N> {
    /// The outcome after the mover has taken an element.
    #[inline(always)]
    pub fn after(self, search: &mut Search<N>, element: u8) -> Answer<Outcome<N>> {
        let left = match self.schedule.is_his_move() {
            true => sets::taken(self.sets, element),
            false => sets::without(self.sets, Bits::single(element)),
        };
        (self.solve)(search, &left, self.schedule.after(1))
    }
}

/// The outcome of a position whose mover wins by a move.
#[inline(always)]
pub fn won_by<const N: usize>(
    search: &mut Search<N>,
    element: u8,
    after: Outcome<N>,
) -> Outcome<N> {
    let link = search.claim(Reason::new(Rule::Move, &[element], &[after.link]));
    Outcome { zone: after.zone.with(element), best: Some(element), link, ..after }
}
