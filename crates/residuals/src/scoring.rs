//! Maker-Breaker where Maker needs several sets, under any schedule of picks. The value is whether he gets them.
//!
//! Every set counts here, so a list may have equal sets, and sets that include others. It is in increasing order.
//! Once he needs only one more, this is the usual game.
//!
//! **Potential.** Give a set the weight (1 + q)^(−size/p). If Breaker takes heaviest elements, the sum does not
//! grow from the start of one of his turns to the next, and each set that Maker completes adds 1 to it. So Maker
//! gets no more sets than that sum. This holds at any bias.
//!
//! **Dominance.** Say that e is a set by itself at least as often as d lies in a set without e. Whoever has one
//! of them in the end, Maker has at least as many sets with e. So e is at least as good for either side.
//!
//! **Twins**, if the sides alternate to the end. Of two elements that can be swapped, each side gets one: he
//! takes the other whenever his opponent takes one.
//!
//! **Counting** against long turns is in `outnumber`.
//!
//! **Equal components** need no rule of their own, since a renamed position is the same whichever is played in.

use crate::influence::{Influence, Order};
use crate::key::Outcome;
use crate::maker_breaker;
use crate::outnumber;
use crate::queue::Queue;
use crate::schedule::Schedule;
use crate::search::{Answer, Search};
use crate::sets::{self, Sets};
use avoider_basics::bits::Bits;
use avoider_basics::per_element::PerElement;
use avoider_basics::tuned;
use avoider_rules::Aim;
use avoider_search::techniques::Technique;

/// A turn of so many picks is dearer to search than to count against.
const LEAST_OUTNUMBERED: u32 = 3;

/// The list once Maker has taken an element. The sets that he has completed stay, as empty ones.
#[inline(always)]
fn taken<const N: usize>(sets: &[Bits<N>], element: u8) -> Sets<N> {
    let mut left = Vec::from_iter(sets.iter().map(|set| set.without(element)));
    left.sort_unstable();
    left
}

tuned! {
    /// The outcome if Maker needs so many of these sets. It has no zone and no claim.
    pub fn solve<const N: usize>(search: &mut Search<N>, sets: &[Bits<N>], needed: u32, schedule: Schedule<N>) -> Answer<Outcome<N>> {
        let completed = sets.iter().take_while(|set| set.is_empty()).count();
        let (sets, needed) = (&sets[completed..], needed.saturating_sub(completed as u32));
        if needed == 0 || sets.len() < needed as usize {
            return Ok(Outcome::leaf(needed == 0));
        }
        let survey = sets::survey(sets);
        let schedule = schedule.within(survey.support.count());
        if survey.most > schedule.picks() {
            return solve(search, &sets::of_sizes(sets, 0, schedule.picks()), needed, schedule);
        } else if is_bounded(search, sets, needed, schedule) {
            return Ok(Outcome::leaf(false));
        } else if needed == 1 {
            let minimal = sets::minimal(sets.to_vec(), search.watch())?;
            return maker_breaker::solve(search, &minimal, schedule);
        }
        let expand = |search: &mut Search<N>| expand(search, sets, needed, schedule);
        search.remember_needing(needed, [sets, &[]], schedule.0, survey.support, expand)
    }
}

#[inline(always)]
fn is_bounded<const N: usize>(
    search: &Search<N>,
    sets: &[Bits<N>],
    needed: u32,
    schedule: Schedule<N>,
) -> bool {
    let makers_picks =
        if schedule.wait() >= search.q() { 0 } else { schedule.after(schedule.wait()).run() };
    let sum: f64 = sets.iter().map(|set| search.potential[set.count() as usize]).sum();
    search.uses(Technique::Potential) && sum < f64::from(needed) * search.bound(makers_picks)
}

tuned! {
    fn expand<const N: usize>(search: &mut Search<N>, sets: &[Bits<N>], needed: u32, schedule: Schedule<N>) -> Answer<Outcome<N>> {
        if search.uses(Technique::Counting) && schedule.run() >= search.p().max(LEAST_OUTNUMBERED) {
            let (is_stopped, positions) = outnumber::stops_maker(sets, needed, schedule);
            search.step(positions * sets.len())?;
            if is_stopped {
                return Ok(Outcome::leaf(false));
            }
        }
        let support = sets::support(sets);
        let influence = Influence::of(sets, 1, &search.urgency);
        let by_weight = influence.order(support, Aim::Complete);
        if search.uses(Technique::Twins)
            && schedule.alternates_over(support.count())
            && let Some([x, y]) = twins(sets, &influence, &by_weight)
        {
            let left = taken(&sets::without(sets, Bits::single(y)), x);
            return Ok(Outcome::leaf(solve(search, &left, needed, schedule)?.value));
        }
        let moves = if search.uses(Technique::Dominance) { undominated(sets, &by_weight) } else { by_weight };
        let moves = search.tried(moves);
        let is_makers_move = schedule.is_his_move();
        let mut queue = Queue::new(&moves);
        while let Some(element) = queue.next() {
            let left = if is_makers_move { taken(sets, element) } else { sets::without(sets, Bits::single(element)) };
            let after = queue.attempt(search, #[inline(always)] |search| solve(search, &left, needed, schedule.after(1)))?;
            if after.is_some_and(|after| after.value == is_makers_move) {
                return Ok(Outcome { best: Some(element), ..Outcome::leaf(is_makers_move) });
            }
        }
        Ok(Outcome::leaf(!is_makers_move))
    }
}

/// Two elements that can be swapped, among those in order of weight.
#[inline(always)]
fn twins<const N: usize>(
    sets: &[Bits<N>],
    influence: &Influence<N>,
    order: &[u8],
) -> Option<[u8; 2]> {
    let copies = |set: Bits<N>| {
        sets[sets.partition_point(|&other| other < set)..]
            .iter()
            .take_while(|&&other| other == set)
            .count()
    };
    for equal in order.chunk_by(|&x, &y| influence.weights[x] == influence.weights[y]) {
        for (at, &x) in equal.iter().enumerate() {
            for &y in &equal[..at] {
                let pair = Bits::single(x).with(y);
                let is_matched =
                    |&set: &Bits<N>| (set & pair).count() != 1 || copies(set) == copies(set ^ pair);
                if influence.companions[x] - pair == influence.companions[y] - pair
                    && sets.iter().all(is_matched)
                {
                    return Some([x, y]);
                }
            }
        }
    }
    None
}

/// The elements that no earlier one, which is kept, dominates.
#[inline(always)]
fn undominated<const N: usize>(sets: &[Bits<N>], order: &[u8]) -> Order {
    let [mut alone, mut degrees] = [0; 2].map(PerElement::<u32, N>::filled);
    let mut near = PerElement::<Bits<N>, N>::filled(Bits::EMPTY);
    for &set in sets {
        for e in set.members() {
            alone[e] += u32::from(!set.has_several());
            degrees[e] += 1;
            near[e] |= set;
        }
    }
    let mut kept = Order::new();
    for &d in order {
        let without = |e: u8| match near[d].has(e) {
            true => sets.iter().filter(|set| set.has(d) && !set.has(e)).count() as u32,
            false => degrees[d],
        };
        if !kept.iter().any(|&e| alone[e] >= without(e)) {
            kept.push(d);
        }
    }
    kept
}
