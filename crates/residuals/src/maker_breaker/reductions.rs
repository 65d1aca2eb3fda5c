//! Techniques for schedules in which Maker never picks twice in a row, as at (1:q). Breaker can then
//! answer each pick. Some need Maker to be able to answer too: the sides alternate to the very end.
//!
//! Two more need that the *gaps*, Breaker's picks between two of Maker's, never decrease. There Breaker
//! follows a strategy for a part of the board, and its clock stands still while Maker plays elsewhere. So
//! the strategy asks for the picks of an earlier gap than the one that Breaker is in.
//!
//! **Twins**, if the gaps never decrease. If x and y can be swapped, give one to each player. Whoever wins
//! that game wins this one, by taking the other twin whenever his opponent takes one. Maker needs
//! alternation for that, unless the twins lie in the same sets: those sets are then just gone.
//!
//! **Components**, if the gaps never decrease. Maker, to move, wins exactly if he wins some component.
//! Otherwise Breaker answers each pick in its own component.
//!
//! **A private element.** Say that {x, y} is the only set with y, and Maker is to move, under
//! alternation. He loses nothing by taking x, which forces y: if Breaker wins then, he wins now, by
//! pairing x with y.
//!
//! **Pairing.** Breaker wins by taking the partner of each element that Maker takes.

use super::position::{Position, won_by};
use crate::influence::Influence;
use crate::key::Outcome;
use crate::proof::{Reason, Rule};
use crate::search::{Answer, Refuted, Search};
use crate::{pairing, sets};
use avoider_basics::bits::Bits;
use avoider_search::techniques::Technique;

/// The outcome, if one of the techniques applies.
#[inline(always)]
pub fn solve<const N: usize>(
    search: &mut Search<N>,
    position: Position<N>,
    influence: &Influence<N>,
    by_weight: &[u8],
) -> Answer<Option<Outcome<N>>> {
    let Position { sets, schedule, survey, .. } = position;
    if schedule.is_his_move() {
        if let Some(pairs) = pairing::in_hand(search, sets) {
            return Ok(Some(paired(search, &pairs)));
        }
    } else if let Some(element) = pairing::mending(search, sets) {
        let after = position.after(search, element)?;
        if !after.value {
            return Ok(Some(won_by(search, element, after)));
        }
    }
    let alternates = schedule.alternates_over(survey.support.count());
    let gaps_never_decrease = alternates || schedule.gaps_never_decrease();
    if search.uses(Technique::Twins)
        && gaps_never_decrease
        && let Some(&pair) = influence.twins(sets, by_weight, alternates).first()
    {
        return shared(search, position, pair).map(Some);
    } else if !schedule.is_his_move() {
        return Ok(None);
    }
    if alternates && search.uses(Technique::Forcing) {
        for y in survey.paired.members() {
            if let Some(x) = influence.companions[y].without(y).lowest() {
                return private(search, position, [x, y]).map(Some);
            }
        }
    }
    if search.uses(Technique::Components)
        && gaps_never_decrease
        && sets::component(sets, survey.support) != survey.support
    {
        return by_components(search, position).map(Some);
    }
    let pairs = pairing::find(search, sets, survey.support, pairing::BREAKERS_STEPS);
    Ok(pairs.map(|pairs| paired(search, &pairs)))
}

/// Breaker's win by these pairs.
fn paired<const N: usize>(search: &mut Search<N>, pairs: &[[u8; 2]]) -> Outcome<N> {
    let link = search.claim(Reason::new(Rule::Pairing, &[], &[]).with(pairs));
    Outcome::new(false, pairs.iter().flatten().copied().collect(), link)
}

/// The outcome with x as Maker's and y as Breaker's.
fn shared<const N: usize>(
    search: &mut Search<N>,
    position: Position<N>,
    [x, y]: [u8; 2],
) -> Answer<Outcome<N>> {
    let Position { sets, schedule, solve, .. } = position;
    let pair = Bits::single(x).with(y);
    let after = solve(search, &sets::taken(&sets::without(sets, Bits::single(y)), x), schedule)?;
    let is_needed = match after.value {
        true => sets::is_needed(sets, x, after.zone),
        // If no set has both, Maker gains nothing by owning the second.
        false => sets.iter().any(|&set| pair.is_within(set)),
    };
    let link = search.claim(Reason::new(Rule::Twins, &[x, y], &[after.link]));
    Ok(Outcome {
        zone: if is_needed { after.zone | pair } else { after.zone },
        best: after.best.or(Some(x)),
        link,
        ..after
    })
}

fn private<const N: usize>(
    search: &mut Search<N>,
    position: Position<N>,
    [x, y]: [u8; 2],
) -> Answer<Outcome<N>> {
    let after = position.after(search, x)?;
    if after.value {
        return Ok(won_by(search, x, after));
    }
    let link = search.claim(Reason::new(Rule::Private, &[x, y], &[after.link]));
    Ok(Outcome::new(false, after.zone.with(x).with(y), link))
}

fn by_components<const N: usize>(
    search: &mut Search<N>,
    position: Position<N>,
) -> Answer<Outcome<N>> {
    let mut components = Vec::new();
    let mut rest = position.sets.to_vec();
    while !rest.is_empty() {
        let component = sets::component(&rest, sets::support(&rest));
        rest = sets::without(&rest, component);
        components.push(component);
    }
    components.sort_by_key(|component| component.count());
    let mut refuted = Refuted::default();
    let mut zone = Bits::EMPTY;
    for component in components {
        let outcome =
            (position.solve)(search, &sets::without(position.sets, !component), position.schedule)?;
        let name = component.lowest().expect("no set is empty");
        if outcome.value {
            return Ok(Outcome {
                link: search.claim(Reason::new(Rule::Split, &[name], &[outcome.link])),
                ..outcome
            });
        }
        refuted.add(name, outcome.link);
        zone |= outcome.zone;
    }
    Ok(Outcome::new(
        false,
        zone,
        search.claim(Reason::new(Rule::Split, &refuted.picks, &refuted.from)),
    ))
}
