//! Maker-Breaker. The winner wins even if the loser owns every element outside the zone.

use super::schedule::{alternates, gaps, longest_turn, run};
use super::{
    Checker, Claim, Link, Residual, Rule, Shown, is_needed, misapplied, none_open, pairing, shared,
};
use crate::mask::Mask;
use crate::refusal::{Checked, require};
use crate::system::{self, blocked, such_that, taken};

/// Breaker's strategy for a part of the board falls behind the game while Maker plays elsewhere. He can
/// follow it only if no later gap is shorter than the one that it counts on.
fn can_fall_behind<M: Mask>(schedule: M) -> Checked {
    require(
        gaps(schedule).is_sorted(),
        "Breaker has fewer picks in a later turn than in an earlier one",
    )
}

impl<'a, M: Mask> Checker<'a, M> {
    pub(super) fn maker_breaker(
        &mut self,
        sets: Vec<M>,
        schedule: M,
        link: Link,
    ) -> Checked<Shown<M>> {
        if sets.first().is_none_or(|&set| set == M::NONE) {
            return Ok(Shown::plain(!sets.is_empty()));
        }
        let schedule = schedule & M::below(system::union(&sets).size());
        self.follow(Residual::scheduled(sets, schedule), link, Self::maker_breaker_rule)
    }

    fn after_pick(&mut self, position: &Residual<M>, pick: u8, link: Link) -> Checked<Shown<M>> {
        require(position.support().has(pick), "a move is not legal")?;
        let left = if position.schedule.has(0) {
            taken(&position.sets, pick)
        } else {
            blocked(&position.sets, pick)
        };
        self.maker_breaker(left, position.schedule.lowered(1), link)
    }

    fn maker_breaker_rule(
        &mut self,
        position: &Residual<M>,
        claim: &'a Claim,
    ) -> Checked<Shown<M>> {
        let &Residual { ref sets, schedule, .. } = position;
        let picked = M::gathered(claim.picks.iter().copied());
        let is_makers_move = schedule.has(0);
        let is_answered = longest_turn(schedule) <= 1;
        let alternates = alternates(schedule, position.support().size());
        match (claim.rule, &claim.picks[..], &claim.from[..]) {
            (Rule::Set, _, []) if sets.contains(&picked) && picked.size() <= run(schedule) => {
                Ok(Shown { completes: true, zone: picked })
            }
            (Rule::Move, &[pick], &[link]) => {
                Ok(self.after_pick(position, pick, link)?.expect(is_makers_move)?.widened(picked))
            }
            (Rule::Forced, &[pick], &[link])
                if !is_makers_move && schedule != M::NONE && sets.contains(&picked) =>
            {
                Ok(self.after_pick(position, pick, link)?.expect(true)?.widened(picked))
            }
            (Rule::Each, picks, links) if picks.len() == links.len() => {
                self.each_in_the_zones(position, claim)
            }
            (Rule::Short, _, &[link]) if picked.is_within(position.support()) => {
                let is_short = |set: M| set.size() <= schedule.size();
                let shown =
                    self.maker_breaker(such_that(sets, is_short), schedule, link)?.widened(picked);
                let stay_long =
                    sets.iter().all(|&set| is_short(set) || !is_short(set & shown.zone));
                require(shown.completes || stay_long, "a set is short enough within the zone")
                    .map(|()| shown)
            }
            (Rule::Potential, [], []) => {
                require(
                    self.is_blocked(sets.iter().map(|set| set.size()), schedule),
                    "the potential is too large",
                )?;
                Ok(Shown { completes: false, zone: position.support() })
            }
            (Rule::Pairing, [], []) if is_answered => {
                Ok(Shown { completes: false, zone: pairing(sets, &claim.pairs)? })
            }
            (Rule::Twins, &[x, y], &[link]) if is_answered => {
                let shown = self.maker_breaker(shared(sets, [x, y])?, schedule, link)?;
                let uses_pair = match shown.completes {
                    true => is_needed(sets, x, shown.zone),
                    false => sets.iter().any(|&set| picked.is_within(set)),
                };
                require(
                    alternates || !(uses_pair && shown.completes),
                    "Maker may not get his twin in time",
                )?;
                if uses_pair && !shown.completes {
                    can_fall_behind(schedule)?;
                }
                Ok(if uses_pair { shown.widened(picked) } else { shown })
            }
            (Rule::Private, &[x, y], &[link])
                if is_makers_move && alternates && picked.size() == 2 =>
            {
                require(
                    such_that(sets, |set| set.has(y)) == [picked],
                    "the element is not private",
                )?;
                Ok(self.after_pick(position, x, link)?.expect(false)?.widened(picked))
            }
            (Rule::Split, picks, links)
                if is_makers_move && is_answered && picks.len() == links.len() =>
            {
                self.split(position, claim)
            }
            _ => misapplied(),
        }
    }

    /// Beck's bound. It holds if Maker picks at most p times in a row, and Breaker at least q times
    /// between two turns of Maker's.
    fn is_blocked(&self, sizes: impl Iterator<Item = u32>, schedule: M) -> bool {
        let first_turn = run(schedule.lowered(schedule.lowest()));
        let before_breaker = if schedule.lowest() >= self.q { 0 } else { first_turn };
        longest_turn(schedule) <= self.p
            && gaps(schedule).all(|gap| gap == 0 || gap >= self.q)
            && system::is_light(sizes, system::becks_base(self.p, self.q), before_breaker)
    }

    /// A move outside the zone of a refutation is refuted by the same play, and so is one that a refuted
    /// move dominates.
    fn each_in_the_zones(&mut self, position: &Residual<M>, claim: &Claim) -> Checked<Shown<M>> {
        let is_makers_move = position.schedule.has(0);
        let mut open = position.support();
        let mut shown = Shown::plain(!is_makers_move);
        for (&pick, &link) in claim.picks.iter().zip(&claim.from) {
            let zone = self.after_pick(position, pick, link)?.expect(!is_makers_move)?.zone;
            open &= zone;
            shown = shown.widened(zone);
        }
        for &[pick, better] in &claim.pairs {
            let is_refuted = position.support().has(better) && !open.has(better);
            require(
                is_refuted && system::is_always_with(&position.sets, pick, better),
                "a move is not dominated",
            )?;
            open &= !M::of(pick);
            shown = shown.widened(if is_makers_move { M::of(better) } else { M::NONE });
        }
        none_open(open).map(|()| shown)
    }

    /// Each pick names a component.
    fn split(&mut self, position: &Residual<M>, claim: &Claim) -> Checked<Shown<M>> {
        let mut open = position.support();
        let mut zone = M::NONE;
        for (&pick, &link) in claim.picks.iter().zip(&claim.from) {
            let mut component = M::NONE;
            let mut grown = M::of(pick);
            while grown != component {
                component = grown;
                position
                    .sets
                    .iter()
                    .for_each(|&set| grown |= if set & grown == M::NONE { M::NONE } else { set });
            }
            let sets = such_that(&position.sets, |set| set.is_within(component));
            let shown = self.maker_breaker(sets, position.schedule, link)?;
            if shown.completes {
                return Ok(shown);
            }
            open &= !component;
            zone |= shown.zone;
        }
        can_fall_behind(position.schedule)?;
        require(open == M::NONE, "a component is missing")
            .map(|()| Shown { completes: false, zone })
    }
}
