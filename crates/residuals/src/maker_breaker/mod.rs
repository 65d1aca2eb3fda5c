//! Maker-Breaker, under any schedule of picks. The value is whether Maker wins.
//!
//! Owning more never hurts either player, so nobody needs an element that lies in no set.
//!
//! **Zones.** Each win names a zone, and holds even if the loser owns all else: Maker wins with just
//! the sets within his zone, and Breaker wins if each set is cut down to his. Say that the loser's
//! move x is refuted with the zone Z. A move outside Z changes nothing there, so the same play refutes
//! it. The loser has to move in the intersection of the zones found so far, and once that is empty he
//! has lost, with their union as the zone.
//!
//! **Dominance.** If y is dominated by a move x that is refuted, then y is refuted by the same play
//! with x in its place.
//!
//! **Threats.** Breaker has to take a set of one element at some time in his turn, so he takes it first.
//! Under a limit on the rounds, a set that lacks more elements than Maker has picks is dropped.
//!
//! `reductions` has the techniques that need each of Maker's picks to be answered.

mod position;
mod potential;
mod reductions;
mod threats;

use crate::influence::Influence;
use crate::key::Outcome;
use crate::passes::Pass;
use crate::proof::{Reason, Rule};
use crate::schedule::Schedule;
use crate::search::{Answer, Refuted, Search};
use crate::sets;
use avoider_basics::bits::Bits;
use avoider_basics::tuned;
use avoider_rules::Aim;
use avoider_search::techniques::Technique;
use position::{Position, won_by};

tuned! {
    pub fn solve<const N: usize>(search: &mut Search<N>, sets: &[Bits<N>], schedule: Schedule<N>) -> Answer<Outcome<N>> {
        if sets.first().is_none_or(|set| set.is_empty()) {
            return Ok(Outcome::leaf(!sets.is_empty()));
        }
        let survey = sets::survey(sets);
        let schedule = schedule.within(survey.support.count());
        let position = Position { sets, schedule, survey, solve };
        if survey.least <= schedule.run() {
            let set = *sets.iter().find(|set| set.count() == survey.least).expect("some set is smallest");
            let link = search.claim_set(Rule::Set, set, &[]);
            return Ok(Outcome { value: true, zone: set, best: set.lowest(), link });
        } else if survey.most > schedule.picks() && (search.is_limited || schedule.picks() == 0) {
            return without_long_sets(search, position);
        } else if let Some(threat) = survey.threats.lowest() {
            let after = position.after(search, threat)?;
            let rule = if after.value { Rule::Forced } else { Rule::Move };
            let link = search.claim(Reason::new(rule, &[threat], &[after.link]));
            return Ok(Outcome { zone: after.zone.with(threat), best: Some(threat), link, ..after });
        } else if potential::holds(search, position) {
            return Ok(Outcome::new(false, survey.support, search.claim(Reason::new(Rule::Potential, &[], &[]))));
        }
        search.remember([sets, &[]], schedule.0, survey.support, #[inline(always)] |search| expand(search, position))
    }
}

/// Breaker's zone has to keep the sets that are dropped too long.
fn without_long_sets<const N: usize>(
    search: &mut Search<N>,
    position: Position<N>,
) -> Answer<Outcome<N>> {
    let picks = position.schedule.picks();
    let short = solve(search, &sets::of_sizes(position.sets, 0, picks), position.schedule)?;
    let zone =
        if short.value { short.zone } else { sets::padded(position.sets, short.zone, picks) };
    let link = search.claim_set(Rule::Short, zone - short.zone, &[short.link]);
    Ok(Outcome { zone, link, ..short })
}

#[inline(always)]
fn expand<const N: usize>(search: &mut Search<N>, position: Position<N>) -> Answer<Outcome<N>> {
    let Position { sets, schedule, survey, .. } = position;
    let influence = Influence::of(
        sets,
        survey.least,
        if schedule.is_his_move() { &search.makers_urgency } else { &search.breakers_urgency },
    );
    let by_weight = influence.order(survey.support, Aim::Complete);
    if schedule.is_answered()
        && let Some(outcome) = reductions::solve(search, position, &influence, &by_weight)?
    {
        return Ok(outcome);
    }
    let is_makers_move = schedule.is_his_move();
    let mut moves = search.tried(by_weight);
    if let Some(first) = threats::winning_start(search, position) {
        moves.insert(0, first);
    }
    // The moves that are not refuted yet, and the union of the zones that refute the others.
    let mut open = survey.support;
    let mut zone = Bits::EMPTY;
    let mut refuted = Refuted::default();
    let mut pass = Pass::resumed(search, is_makers_move);
    while !open.is_empty() {
        for &element in &moves {
            if !open.has(element) {
                continue;
            }
            let better = (influence.companions[element] - open).lowest();
            if let Some(better) = better.filter(|_| search.uses(Technique::Dominance)) {
                refuted.dominated.push([element, better]);
                open = open.without(element);
                zone |= if is_makers_move { Bits::single(better) } else { Bits::EMPTY };
                continue;
            }
            if pass.is_over() {
                break;
            }
            let Some(after) = pass.attempt(
                search,
                #[inline(always)]
                |search| position.after(search, element),
            )?
            else {
                continue;
            };
            if after.value == is_makers_move {
                return Ok(won_by(search, element, after));
            }
            refuted.add(element, after.link);
            open &= if search.uses(Technique::Zones) { after.zone } else { open.without(element) };
            zone |= after.zone;
        }
        pass = pass.next();
    }
    Ok(Outcome::new(!is_makers_move, zone, refuted.claim(search)))
}
