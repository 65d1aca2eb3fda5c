//! Waiter-Client and Client-Waiter, at any bias. The value is whether Client wins.
//!
//! A whole round is searched at once: Waiter wins if some offer leaves Client no good choice.
//!
//! **Threats.** In Waiter-Client, Waiter wins by offering q + 1 elements that would complete a set. In
//! Client-Waiter one such element wins for Client, unless Waiter can put off offering it to the end.
//!
//! **Replies**, in Waiter-Client. Fewer free elements never help Waiter. So if Client has a good choice
//! from a part of an offer, with the rest still free, then no offer with that part wins.
//!
//! **Dead elements**, for p = 1 only. In Waiter-Client, Client would keep one, so Waiter gains nothing
//! by offering it. In Client-Waiter, Client can ignore it in any larger offer, so Waiter offers it
//! alone, which uses up a round. For p > 1 they let Waiter make an offer smaller, and they stay.
//!
//! **Potential.** In Waiter-Client, a random choice does not raise the expected sum of
//! (p/(p + q))^missing over the live sets, so Client wins if that is below 1. In Client-Waiter with
//! p = 1, Waiter wins if the sum of 2^(−missing) is below 1/2, by the pair that `docs/strategies.md` gives.

use super::safe_set;
use crate::depth_first;
use crate::key::{Details, Key};
use crate::ordering::{Dominated, order};
use crate::position::{Children, Goal, Position, Provable, Reduced, Refutation, Round, Statement};
use crate::search::{Answer, Moves, Search};
use avoider_basics::bits::{Bits, Elements};
use avoider_rules::state::State;
use avoider_rules::{Move, Phase, Rounds, Side, TurnOrder};
use avoider_search::techniques::Technique;
use smallvec::SmallVec;

const CLIENT: Side = Side::P;
const WAITER: Side = Side::Q;
/// With so few elements left, a miss in the processor's cache costs more than the search.
const MOST_UNTABLED: u32 = 3;

type Pool = SmallVec<[u8; 48]>;

/// `WANTS_A_SET` says whether Client does, as in Client-Waiter.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Offers<const N: usize, const WANTS_A_SET: bool> {
    /// Client's elements.
    own: Bits<N>,
    free: Bits<N>,
    rounds: Rounds,
    /// In the middle of a round: what the mover may not choose, and how far his turn has come.
    middle: Option<(Bits<N>, Phase)>,
}

/// The least and the most elements in a turn, with these to choose from.
#[inline(always)]
fn sizes<const N: usize>(search: &Search<N>, side: Side, choices: u32) -> [u32; 2] {
    let (least, most) = search.shared.rulebook.allowed(side, choices.into()).into_inner();
    [least as u32, most as u32]
}

impl<const N: usize, const WANTS_A_SET: bool> Offers<N, WANTS_A_SET> {
    /// The limit on the rounds, cut to those in which Client gets something where that is fixed.
    #[inline(always)]
    fn useful_rounds(self, search: &Search<N>) -> Rounds {
        if WANTS_A_SET || self.mover() == CLIENT {
            return self.rounds.within(self.free.count());
        }
        let natural = (self.free.count() + search.p() - 1) / (search.p() + search.q());
        Rounds::of(Some(natural.min(self.rounds.left().unwrap_or(natural)).into()))
    }

    #[inline(always)]
    fn picks_left(self, search: &Search<N>) -> u32 {
        self.useful_rounds(search).left().map_or(u32::MAX, |rounds| rounds * search.p())
    }

    /// The position after a round, or after a part of an offer has been treated as one.
    #[inline(always)]
    fn after(self, offer: Bits<N>, kept: Bits<N>) -> Self {
        Offers {
            own: self.own | kept,
            free: self.free - offer,
            rounds: self.rounds.less(1),
            middle: None,
        }
    }

    /// So many elements of an offer with which Client wins, if there are any. `liked` has the offer's
    /// elements in the order in which he tries single ones.
    #[inline(always)]
    fn good_choice(
        self,
        search: &mut Search<N>,
        liked: impl Iterator<Item = u8> + Clone,
        keeps: u32,
    ) -> Answer<Option<Bits<N>>> {
        search.step()?;
        let offer: Bits<N> = liked.clone().collect();
        let singles = liked.map(Bits::single).take_while(|_| keeps == 1);
        let larger = (keeps != 1).then(|| offer.subsets(keeps)).into_iter().flatten();
        for kept in singles.chain(larger) {
            search.step()?;
            if depth_first::value(search, self.after(offer, kept))? {
                return Ok(Some(kept));
            }
        }
        Ok(None)
    }

    /// A winning offer that includes `part`, if Waiter has one.
    #[inline(always)]
    fn winning_offer(self, search: &mut Search<N>, part: Bits<N>) -> Answer<Option<Bits<N>>> {
        let [least, most] = sizes(search, WAITER, self.free.count());
        let moves = order(search, self.own, self.free, self.free - part, Dominated::Keep);
        let mut pool: Pool = moves.iter().filter_map(|step| step.element()).collect();
        let mut offer: Pool = part.members().collect();
        if WANTS_A_SET {
            // A large offer leaves few elements, so it is quick to search.
            for size in (least.max(part.count())..=most).rev() {
                if self.extend(search, &mut offer, &pool, size)? {
                    return Ok(Some(offer.into_iter().collect()));
                }
            }
            return Ok(None);
        }
        let [keeps, _] = sizes(search, CLIENT, most);
        if most == self.free.count() {
            return Ok(safe_set::find(search, self.own, self.free, keeps)?
                .is_none()
                .then_some(self.free));
        }
        pool.reverse();
        Ok(self
            .narrowed(search, &mut offer, &pool, [keeps, most])?
            .then(|| offer.into_iter().collect()))
    }

    /// Client-Waiter: whether elements of the pool make `offer` a winning one of this size.
    fn extend(self, search: &mut Search<N>, offer: &mut Pool, pool: &[u8], size: u32) -> Answer {
        let lacking = size as usize - offer.len();
        if lacking == 0 {
            let [keeps, _] = sizes(search, CLIENT, size);
            return Ok(self.good_choice(search, offer.iter().copied(), keeps)?.is_none());
        }
        for at in 0..(pool.len() + 1).saturating_sub(lacking) {
            offer.push(pool[at]);
            if self.extend(search, offer, &pool[at + 1..], size)? {
                return Ok(true);
            }
            offer.pop();
        }
        Ok(false)
    }

    /// Waiter-Client: the same. Each element is tried with those before it that leave Client no good
    /// choice yet.
    fn narrowed(
        self,
        search: &mut Search<N>,
        offer: &mut Pool,
        pool: &[u8],
        [keeps, size]: [u32; 2],
    ) -> Answer {
        let mut promising = Pool::new();
        for &element in pool {
            offer.push(element);
            let length = offer.len() as u32;
            let is_tested = length == size || length >= keeps && search.uses(Technique::Replies);
            if !is_tested || self.good_choice(search, offer.iter().copied(), keeps)?.is_none() {
                let has_enough = length + promising.len() as u32 >= size;
                if length == size
                    || has_enough && self.narrowed(search, offer, &promising, [keeps, size])?
                {
                    return Ok(true);
                }
                promising.push(element);
            }
            offer.pop();
        }
        Ok(false)
    }

    /// Client's good choice from an offer, with a leaf for choice.
    fn answer(
        self,
        search: &mut Search<N>,
        offer: Bits<N>,
        keeps: u32,
    ) -> Answer<Option<(Bits<N>, Bits<N>, Self)>> {
        let leaf = offer
            .members()
            .map(Bits::single)
            .find(|&kept| keeps == 1 && self.after(offer, kept).glance(search) == Some(true));
        let liked = order(search, self.own, self.free, offer, Dominated::Keep);
        let kept = match leaf {
            None => {
                self.good_choice(search, liked.iter().filter_map(|step| step.element()), keeps)?
            }
            leaf => leaf,
        };
        Ok(kept.map(|kept| (kept, offer, self.after(offer, kept))))
    }

    /// Whether the bound decides the game, with Waiter to move. In Waiter-Client it holds against every
    /// offer, and so also once one has been begun.
    #[inline(always)]
    fn is_bounded_midway(self, search: &Search<N>) -> bool {
        (!WANTS_A_SET || self.middle.is_none()) && self.is_bounded(search)
    }

    /// The position whose children may be searched with this one's live sets.
    #[inline(always)]
    fn searched(self, search: &Search<N>) -> Self {
        Offers { rounds: self.useful_rounds(search), ..self }
    }

    /// Answers every offer that is `part` with some of `open`, in the order in which the checker asks.
    fn cover(
        self,
        search: &mut Search<N>,
        part: Bits<N>,
        mut open: Bits<N>,
        round: &mut Round<Self, N>,
    ) -> Answer<()> {
        let [least, most] = sizes(search, WAITER, self.free.count());
        if part.count() >= least {
            let answer = self.answer(search, part, sizes(search, CLIENT, part.count())[0])?;
            round.answers.push(search.trusted(answer)?.expect("Client wins against every offer"));
        }
        let [keeps, _] = sizes(search, CLIENT, most);
        if !WANTS_A_SET && (keeps..most).contains(&(part.count() + 1)) {
            for element in open.members() {
                if let Some(answer) = self.answer(search, part.with(element), keeps)? {
                    round.answers.push(answer);
                    open = open.without(element);
                }
            }
        }
        while let Some(element) =
            open.lowest().filter(|_| part.count() < most && (part | open).count() >= least)
        {
            open = open.without(element);
            self.cover(search, part.with(element), open, round)?;
        }
        Ok(())
    }
}

impl<const N: usize, const WANTS_A_SET: bool> Position<N> for Offers<N, WANTS_A_SET> {
    fn potential_base(turns: TurnOrder) -> f64 {
        if WANTS_A_SET {
            2.0
        } else {
            1.0 + f64::from(turns.bias(WAITER)) / f64::from(turns.bias(CLIENT))
        }
    }

    fn of(_: &mut Search<N>, state: State, _: Goal) -> Self {
        let is_middle = state.mover() == CLIENT || !state.barred.is_empty();
        Offers {
            own: state.owned[CLIENT as usize].resized(),
            free: state.free.resized(),
            rounds: state.rounds,
            middle: is_middle.then(|| (state.barred.resized(), state.phase)),
        }
    }

    #[inline(always)]
    fn mover(self) -> Side {
        self.middle.map_or(WAITER, |(_, phase)| phase.mover)
    }

    /// Only Client's choice from an offer that a user has made goes one element at a time.
    fn child(self, search: &mut Search<N>, step: Move) -> Self {
        let (barred, phase) = self.middle.expect("Client is to move");
        let owned = [self.own.resized(), Elements::EMPTY];
        let state = State {
            owned,
            free: self.free.resized(),
            barred: barred.resized(),
            phase,
            rounds: self.rounds,
        };
        Self::of(search, state.after(step, search.shared.rulebook), Goal::Win)
    }

    #[inline(always)]
    fn glance(self, search: &mut Search<N>) -> Option<bool> {
        let Offers { own, free, rounds, middle } = self;
        if search.sets.contains(own) {
            return Some(WANTS_A_SET);
        } else if middle.is_some() {
            return None;
        } else if free.is_empty() || self.picks_left(search) == 0 {
            return Some(!WANTS_A_SET);
        }
        let threats = (search.sets.threats(own) & free).count();
        let is_forced = match WANTS_A_SET {
            false => threats > search.q(),
            true => {
                threats > 0
                    && rounds
                        .left()
                        .is_none_or(|rounds| rounds > (free.count() - threats) / search.p())
            }
        };
        is_forced.then_some(WANTS_A_SET)
    }

    #[inline(always)]
    fn reduce(mut self, search: &mut Search<N>) -> Reduced<Self> {
        let live = search.sets.narrow_within(self.own, self.free, self.picks_left(search)).live;
        if live.is_empty() || self.mover() == WAITER && self.is_bounded_midway(search) {
            return Reduced::Decided(!WANTS_A_SET);
        } else if self.middle.is_none() && search.p() == 1 && search.uses(Technique::Dominance) {
            self.rounds =
                self.rounds.less(if WANTS_A_SET { (self.free - live).count() } else { 0 });
            self.own &= live;
            self.free &= live;
        }
        self.glance(search).map_or(Reduced::To(self.searched(search)), Reduced::Decided)
    }

    #[inline(always)]
    fn is_small(self) -> bool {
        self.middle.is_some() || self.free.count() <= MOST_UNTABLED
    }

    #[inline(always)]
    fn key(self, search: &Search<N>) -> Key<N> {
        let (own, mark) = search.representative(self.own, self.free);
        let phase = Phase { mover: WAITER, quota: 0 };
        search.key(
            [own, self.free],
            Details::new(phase, [0, self.rounds.digit(self.free.count())], [mark, false]),
        )
    }

    #[inline(always)]
    fn children(self, search: &mut Search<N>) -> Answer<Children<Self>> {
        Ok(match self.middle {
            Some((barred, Phase { mover: CLIENT, .. })) => Children::Choice(
                self,
                order(search, self.own, self.free, self.free - barred, Dominated::Keep),
            ),
            middle => Children::Decided(
                self.winning_offer(search, middle.map_or(Bits::EMPTY, |(part, _)| part))?.is_none(),
            ),
        })
    }

    fn narrow(self, search: &mut Search<N>) {
        search.sets.narrow_within(self.own, self.free, self.picks_left(search));
    }

    fn candidates(self, search: &mut Search<N>) -> Answer<Moves> {
        let barred = self.middle.map_or(Bits::EMPTY, |(barred, _)| barred);
        let offer = match self.mover() {
            CLIENT => None,
            WAITER if !WANTS_A_SET && self.is_bounded(search) => None,
            WAITER => self.searched(search).winning_offer(search, barred)?,
        };
        Ok(match offer.unwrap_or(self.free) - barred {
            rest if rest.is_empty() => Moves::from_slice(&[Move::EndTurn]),
            rest => order(search, self.own, self.free, rest, Dominated::Keep),
        })
    }
}

impl<const N: usize, const WANTS_A_SET: bool> Provable<N> for Offers<N, WANTS_A_SET> {
    fn statement(self) -> Statement<N> {
        debug_assert!(self.middle.is_none());
        Statement::new(self.own, self.free, Phase { mover: WAITER, quota: 1 }, self.rounds)
    }

    fn with_sets(self, [own, free]: [Bits<N>; 2]) -> Self {
        Offers { own, free, ..self }
    }

    fn is_leaf(self, search: &mut Search<N>) -> bool {
        self.glance(search).is_some() || !search.sets.contains(self.own | self.free)
    }

    #[inline(always)]
    fn is_bounded(self, search: &Search<N>) -> bool {
        if !search.sets.is_listed() {
            return search.sets.is_out_of_reach(self.own, self.picks_left(search));
        }
        let applies = search.uses(Technique::Potential) && (!WANTS_A_SET || search.p() == 1);
        let bound = if WANTS_A_SET { 0.5 } else { 1.0 };
        search.sets.listed().is_empty()
            || applies
                && search.sets.potential(self.free, &search.shared.potentials[CLIENT as usize])
                    < bound
    }

    fn round(self, search: &mut Search<N>, value: bool) -> Answer<Option<Round<Self, N>>> {
        let mut round = Round { offer: None, answers: Vec::new() };
        if value {
            // After a part of an offer more rounds may be left, in which the sets that were dropped count.
            search.sets.widen();
            search.sets.narrow(self.own, self.free);
            self.cover(search, Bits::EMPTY, self.free, &mut round)?;
            return Ok(Some(round));
        }
        let offer = self.searched(search).winning_offer(search, Bits::EMPTY)?;
        let offer = search.trusted(offer)?.expect("Waiter has a winning offer");
        for kept in offer.subsets(sizes(search, CLIENT, offer.count())[0]) {
            search.step()?;
            round.answers.push((kept, offer, self.after(offer, kept)));
        }
        Ok(Some(Round { offer: Some(offer), ..round }))
    }

    fn refutation(self, _: &mut Search<N>) -> Answer<Refutation<Self, N>> {
        unreachable!("`round` gives every reason")
    }
}
