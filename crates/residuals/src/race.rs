//! Maker-Maker, and games in which each side has sets of its own, under any schedule of picks.
//!
//! One side is the *attacker*, and the value is whether he completes a set before the *defender* does.
//! Owning more never hurts either, so nobody needs an element that lies in no set.
//!
//! **Sets that cannot matter.** A set is dropped if its owner has too few picks for it, where the
//! defender's count only up to the attacker's last. So is a set of the defender's that meets all of
//! the attacker's: if she owns it, he has failed anyway. With none of hers left, this is Maker-Breaker.
//!
//! **Relaxing.** If she wins as Breaker, with her own sets ignored, he fails. Her zone there is a zone
//! here too, so it refutes each of his moves outside it. No other win has a zone. If he
//! wins as Maker, his move there is tried first.
//!
//! **Threats.** A side that can complete a set in its turn has won. With one pick left in the turn, it
//! otherwise has to take an element that would complete one of the other's.

use crate::influence::Influence;
use crate::key::Outcome;
use crate::passes::Pass;
use crate::proof::{Reason, Rule};
use crate::schedule::Schedule;
use crate::search::{Answer, Refuted, Search};
use crate::{maker_breaker, sets};
use avoider_basics::bits::Bits;
use avoider_search::techniques::Technique;

/// So many of the defender's sets are tested between two looks at the limits.
const BATCH: usize = 256;

/// The attacker's residual and the defender's.
pub type Lists<'a, const N: usize> = [&'a [Bits<N>]; 2];

pub fn solve<const N: usize>(
    search: &mut Search<N>,
    [attack, defence]: Lists<N>,
    schedule: Schedule<N>,
) -> Answer<Found<N>> {
    let is_complete = |sets: &[Bits<N>]| sets.first().is_some_and(|set| set.is_empty());
    if is_complete(attack) || is_complete(defence) {
        return Ok(Found::plain(Outcome::leaf(is_complete(attack))));
    }
    let schedule = schedule.within((sets::support(attack) | sets::support(defence)).count());
    let short = sets::of_sizes(attack, 0, schedule.picks());
    let defenders_picks = schedule.length() - schedule.picks();
    let matters = |set: Bits<N>| set.count() <= defenders_picks && sets::any_within(&short, !set);
    let mut mattering = Vec::with_capacity(defence.len());
    for batch in defence.chunks(BATCH) {
        search.step(attack.len() * batch.len() / 16)?;
        mattering.extend(batch.iter().copied().filter(|&set| matters(set)));
    }
    let defence = &mattering[..];
    if defence.is_empty() {
        let outcome = maker_breaker::solve(search, attack, schedule)?;
        return Ok(Found { outcome, is_breakers: !outcome.value });
    }
    let surveys = [&short[..], defence].map(sets::survey);
    let support = surveys[0].support | surveys[1].support;
    let is_attackers_move = schedule.is_his_move();
    let (mover, quota) = if is_attackers_move { (0, schedule.run()) } else { (1, schedule.wait()) };
    if surveys[mover].least <= quota {
        let smallest = [&short[..], defence][mover].iter().min_by_key(|set| set.count());
        let best = smallest.and_then(|set| set.lowest());
        return Ok(Found::plain(Outcome { best, ..Outcome::leaf(is_attackers_move) }));
    }
    let threat = surveys[1 - mover].threats.lowest().filter(|_| quota == 1);
    let mut makers_move = None;
    if threat.is_none() && search.uses(Technique::Relaxing) {
        let relaxed = maker_breaker::solve(search, attack, schedule)?;
        if !relaxed.value {
            let link = search.claim(Reason::new(Rule::Relax, &[], &[relaxed.link]));
            return Ok(Found { outcome: Outcome { link, ..relaxed }, is_breakers: true });
        }
        makers_move = relaxed.best.filter(|_| is_attackers_move);
    }
    let lists = [&short[..], defence];
    let schedule = schedule.within(support.count());
    let expand = |search: &mut Search<N>| {
        let least = surveys[0].least.min(surveys[1].least);
        let mut influence = Influence::of(lists[0], least, &search.urgency);
        influence.add(lists[1], least, &search.urgency);
        let mut moves = search.order(&influence, threat.map_or(support, Bits::single));
        moves.sort_by_key(|&element| Some(element) != makers_move);
        among(search, lists, schedule, &moves)
    };
    Ok(Found::plain(search.remember(lists, schedule.0, support, expand)?))
}

/// An outcome, and whether it is a win of Breaker's, with a zone.
pub struct Found<const N: usize> {
    pub outcome: Outcome<N>,
    is_breakers: bool,
}

impl<const N: usize> Found<N> {
    fn plain(outcome: Outcome<N>) -> Self {
        Found { outcome, is_breakers: false }
    }
}

/// The outcome if the mover has only these moves.
pub fn among<const N: usize>(
    search: &mut Search<N>,
    lists: Lists<N>,
    schedule: Schedule<N>,
    moves: &[u8],
) -> Answer<Outcome<N>> {
    let is_attackers_move = schedule.is_his_move();
    let mut open: Bits<N> = moves.iter().copied().collect();
    let mut refuted = Refuted::default();
    let mut pass = Pass::resumed(search, is_attackers_move && moves.len() > 1);
    while !open.is_empty() {
        for &element in moves {
            if !open.has(element) {
                continue;
            }
            if pass.is_over() {
                break;
            }
            let [attack, defence] = [0, 1].map(|owner| match (owner == 0) == is_attackers_move {
                true => sets::taken(lists[owner], element),
                false => sets::without(lists[owner], Bits::single(element)),
            });
            let after =
                |search: &mut Search<N>| solve(search, [&attack, &defence], schedule.after(1));
            let Some(Found { outcome, is_breakers }) = pass.attempt(search, after)? else {
                continue;
            };
            if outcome.value == is_attackers_move {
                let link = search.claim(Reason::new(Rule::Move, &[element], &[outcome.link]));
                return Ok(Outcome {
                    best: Some(element),
                    ..Outcome::new(outcome.value, Bits::EMPTY, link)
                });
            }
            refuted.add(element, outcome.link);
            open = open.without(element);
            if is_breakers && search.uses(Technique::Zones) {
                open &= outcome.zone;
            }
        }
        pass = pass.next();
    }
    Ok(Outcome::new(!is_attackers_move, Bits::EMPTY, refuted.claim(search)))
}
