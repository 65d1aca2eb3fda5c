//! Maker-Breaker, at any bias.
//!
//! Owning more never hurts either player. So Maker takes a *threat* (an element that completes a
//! set) at once, Breaker has to take every threat, and nobody takes an element that lies in no live
//! set. Under monotone rules the mover takes everything. Under a limit on the rounds, a set is
//! live only if Maker has enough picks left for it.
//!
//! **Potential.** By the theorem of Erdős and Selfridge, in Beck's biased form, Breaker wins if the
//! sum of (1 + q)^(−missing/p) over the live sets is below 1 at the start of his turn, or below
//! 1/(1 + q) at the start of Maker's. In the middle of a turn the second bound serves: Breaker has
//! more picks to come than it assumes, or Maker fewer.

use crate::key::{Details, Key};
use crate::ordering::{Dominated, order};
use crate::position::{
    Children, Goal, MOST_UNTABLED, Position, Provable, Reduced, Refutation, Statement,
};
use crate::search::{Answer, Moves, Search};
use crate::theorem::{Certificate, lehman};
use avoider_basics::bits::Bits;
use avoider_rules::state::State;
use avoider_rules::{Move, Phase, Rounds, Rules, Side, TurnOrder};
use avoider_search::techniques::Technique;

const MAKER: Side = Side::P;
const BREAKER: Side = Side::Q;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct MakerBreaker<const N: usize> {
    /// Maker's elements. Breaker's are just missing from the board.
    made: Bits<N>,
    free: Bits<N>,
    phase: Phase,
    rounds: Rounds,
}

impl<const N: usize> MakerBreaker<N> {
    /// How many threats are taken away before Maker's next pick.
    #[inline(always)]
    fn blockable(self) -> u32 {
        if self.phase.mover == BREAKER { self.phase.quota } else { 0 }
    }

    #[inline(always)]
    fn picks_left(self, search: &Search<N>) -> u32 {
        self.rounds.picks(MAKER, self.phase, search.turns)
    }
}

/// Whether Beck's bound keeps `maker` from completing one of the live sets.
#[inline(always)]
pub fn is_blocked<const N: usize>(
    search: &Search<N>,
    maker: Side,
    free: Bits<N>,
    phase: Phase,
) -> bool {
    if !search.uses(Technique::Potential) || !search.sets.is_listed() {
        return false;
    }
    let breaker = maker.other();
    let bound = if phase == search.turns.turn_of(breaker) {
        1.0
    } else {
        1.0 / (1.0 + f64::from(search.turns.bias(breaker)))
    };
    search.sets.potential(free, &search.shared.potentials[maker as usize]) < bound
}

impl<const N: usize> Position<N> for MakerBreaker<N> {
    fn potential_base(turns: TurnOrder) -> f64 {
        (1.0 + f64::from(turns.bias(BREAKER))).powf(1.0 / f64::from(turns.bias(MAKER)))
    }

    fn of(_: &mut Search<N>, state: State, _: Goal) -> Self {
        let made = state.owned[MAKER as usize].resized();
        MakerBreaker { made, free: state.free.resized(), phase: state.phase, rounds: state.rounds }
    }

    #[inline(always)]
    fn mover(self) -> Side {
        self.phase.mover
    }

    #[inline(always)]
    fn child(self, search: &mut Search<N>, step: Move) -> Self {
        let Move::Take(e) = step else { unreachable!("a glance settles a monotone game") };
        debug_assert!(self.free.has(e));
        let phase = search.turns.after_pick(self.phase);
        MakerBreaker {
            made: if self.phase.mover == MAKER { self.made.with(e) } else { self.made },
            free: self.free.without(e),
            phase,
            rounds: self.rounds.after(self.phase, phase),
        }
    }

    /// Maker owns no set yet, since a position in which he can complete one is not expanded.
    #[inline(always)]
    fn glance(self, search: &mut Search<N>) -> Option<bool> {
        if self.rounds.is_over() {
            return Some(false);
        }
        let is_monotone = search.shared.rulebook.rules == Rules::Monotone;
        let takes_all = is_monotone || self.free.count() <= self.phase.quota;
        takes_all.then(|| self.phase.mover == MAKER && search.sets.contains(self.made | self.free))
    }

    /// Narrowing the sets is dear, so it waits until the table has missed.
    #[inline(always)]
    fn reduce(self, _: &mut Search<N>) -> Reduced<Self> {
        Reduced::To(self)
    }

    #[inline(always)]
    fn is_small(self) -> bool {
        self.free.count() <= MOST_UNTABLED
    }

    #[inline(always)]
    fn key(self, search: &Search<N>) -> Key<N> {
        let numbers = [0, self.rounds.digit(self.free.count())];
        search.key_of_one_side(self.made, self.free, |mark| {
            Details::new(self.phase, numbers, [mark, false])
        })
    }

    #[inline(always)]
    fn children(mut self, search: &mut Search<N>) -> Answer<Children<Self>> {
        let survey = search.sets.narrow_within(self.made, self.free, self.picks_left(search));
        if survey.live.is_empty() {
            return Ok(Children::Decided(false));
        }
        let threats = match search.sets.is_listed() {
            true => survey.threats,
            false => search.sets.threats(self.made) & self.free,
        };
        if threats.count() > self.blockable() {
            return Ok(Children::Decided(true));
        }
        if search.uses(Technique::Dominance) {
            self.made &= survey.live;
            self.free &= survey.live;
        }
        if is_blocked(search, MAKER, self.free, self.phase) {
            return Ok(Children::Decided(false));
        }
        if let Some(certificate) = self.certificate(search) {
            return Ok(Children::Decided(certificate.value()));
        }
        Ok(match threats.lowest() {
            Some(threat) => Children::Forced(self.child(search, Move::Take(threat))),
            None => Children::Choice(
                self,
                order(search, self.made, self.free, self.free, Dominated::Skip),
            ),
        })
    }

    fn narrow(self, search: &mut Search<N>) {
        search.sets.narrow_within(self.made, self.free, self.picks_left(search));
    }

    fn candidates(self, search: &mut Search<N>) -> Answer<Moves> {
        let threats = search.sets.threats(self.made) & self.free;
        let among = if threats.is_empty() { self.free } else { threats };
        Ok(order(search, self.made, self.free, among, Dominated::Keep))
    }
}

impl<const N: usize> Provable<N> for MakerBreaker<N> {
    fn statement(self) -> Statement<N> {
        Statement::new(self.made, self.free, self.phase, self.rounds)
    }

    fn with_sets(self, [made, free]: [Bits<N>; 2]) -> Self {
        MakerBreaker { made, free, ..self }
    }

    fn is_leaf(self, search: &mut Search<N>) -> bool {
        self.glance(search).is_some()
            || !search.sets.contains(self.made | self.free)
            || (search.sets.threats(self.made) & self.free).count() > self.blockable()
    }

    fn is_bounded(self, search: &Search<N>) -> bool {
        is_blocked(search, MAKER, self.free, self.phase)
            || search.sets.is_out_of_reach(self.made, self.picks_left(search))
    }

    #[inline(always)]
    fn certificate(self, search: &Search<N>) -> Option<Certificate<N>> {
        let board = search
            .sets
            .hypergraph
            .to_connect
            .as_ref()
            .filter(|_| search.uses(Technique::Theorems))?;
        lehman::decide(board, [self.made, self.free], self.phase, self.rounds, search.turns)
    }

    fn refutation(self, search: &mut Search<N>) -> Answer<Refutation<Self, N>> {
        Ok(Refutation::Each(
            self,
            order(search, self.made, self.free, self.free, Dominated::in_proofs(search)),
        ))
    }
}
