//! Strict Avoider-Enforcer. No rule here uses a zone.

use super::schedule::{alternates, longest_turn};
use super::{
    Checker, Claim, Link, Residual, Rule, Shown, covered_by_lighter, misapplied, none_open,
    pairing, shared,
};
use crate::mask::Mask;
use crate::refusal::{Checked, require};
use crate::system::{self, blocked, such_that, taken};

impl<'a, M: Mask> Checker<'a, M> {
    /// Avoider has to find a safe element for each time of the schedule. No set is empty.
    pub(super) fn strict(
        &mut self,
        mut sets: Vec<M>,
        free: M,
        mut schedule: M,
        link: Link,
    ) -> Checked<Shown<M>> {
        let mut safe = free & !system::in_sets_of(&sets, 1);
        if schedule.end() > safe.size() {
            return Ok(Shown::plain(true));
        }
        loop {
            sets.retain(|set| (2..=schedule.size()).contains(&set.size()));
            let dead = safe & !system::union(&sets);
            if sets.is_empty() {
                return Ok(Shown::plain(false));
            } else if dead == M::NONE {
                break;
            }
            schedule = schedule.lowered(dead.size());
            safe = safe ^ dead;
        }
        self.follow(Residual::scheduled(sets, schedule), link, Self::strict_rule)
    }

    /// The position once Avoider has made his next pick, in his turn or ahead of it.
    fn after_avoider(&mut self, position: &Residual<M>, pick: u8, link: Link) -> Checked<Shown<M>> {
        let later = position.schedule ^ M::of(position.schedule.lowest() as u8);
        self.strict(
            taken(&position.sets, pick),
            position.support() ^ M::of(pick),
            later.lowered(1),
            link,
        )
    }

    fn after_mover(&mut self, position: &Residual<M>, pick: u8, link: Link) -> Checked<Shown<M>> {
        if position.schedule.has(0) {
            return self.after_avoider(position, pick, link);
        }
        self.strict(
            blocked(&position.sets, pick),
            position.support() ^ M::of(pick),
            position.schedule.lowered(1),
            link,
        )
    }

    fn strict_rule(&mut self, position: &Residual<M>, claim: &'a Claim) -> Checked<Shown<M>> {
        let &Residual { ref sets, schedule, .. } = position;
        let safe = position.support();
        let is_avoiders_move = schedule.has(0);
        require(
            claim.rule == Rule::Relax || claim.picks.iter().all(|&pick| safe.has(pick)),
            "a move is not legal",
        )?;
        match (claim.rule, &claim.picks[..], &claim.from[..]) {
            (Rule::Move, &[pick], &[link]) => {
                self.after_mover(position, pick, link)?.expect(!is_avoiders_move)
            }
            (Rule::Each, picks, links) if picks.len() == links.len() => {
                none_open(safe & !covered_by_lighter(position, claim)?)?;
                for (&pick, &link) in picks.iter().zip(links) {
                    self.after_mover(position, pick, link)?.expect(is_avoiders_move)?;
                }
                Ok(Shown::plain(is_avoiders_move))
            }
            (Rule::Reply, &[pick], &[replied, spoilt]) if !is_avoiders_move => {
                self.after_avoider(position, pick, replied)?.expect(false)?;
                self.after_mover(position, pick, spoilt)?.expect(false)
            }
            (Rule::Relax, &[size], &[link]) => self
                .strict(such_that(sets, |set| set.size() <= size.into()), safe, schedule, link)?
                .expect(true),
            (Rule::Twins, &[x, y], &[link]) if alternates(schedule, safe.size()) => {
                let pair = M::of(x) | M::of(y);
                self.strict(shared(sets, [x, y])?, safe ^ pair, schedule.lowered(2), link)
            }
            (Rule::Pairing, [], []) => {
                let later = schedule.lowered(schedule.lowest());
                require(alternates(later, later.end()), "a pairing needs the sides to alternate")?;
                pairing(sets, &claim.pairs).map(|_| Shown::plain(false))
            }
            (Rule::Potential, [], []) if longest_turn(schedule) <= self.p => {
                let slack = if self.p == 1 && schedule.end() < safe.size() { 0 } else { self.p };
                let is_light = system::is_light(
                    sets.iter().map(|set| set.size()),
                    system::avoiders_base(self.p),
                    slack,
                );
                require(is_light, "the potential is too large").map(|()| Shown::plain(false))
            }
            _ => misapplied(),
        }
    }
}
