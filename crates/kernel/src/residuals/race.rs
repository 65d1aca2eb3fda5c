//! Maker-Maker, and games in which each side has sets of its own. The owner of `sets` attacks, and has
//! to complete one before the defender completes one of `rival`.

use super::schedule::run;
use super::{Checker, Claim, Link, Residual, Rule, Shown, misapplied, none_open};
use crate::mask::Mask;
use crate::refusal::{Checked, require};
use crate::system::{self, blocked, such_that, taken};

impl<'a, M: Mask> Checker<'a, M> {
    /// With `choices`, the first pick has to be one of them.
    pub(super) fn race_from_start(
        &mut self,
        position: Residual<M>,
        choices: Option<M>,
        link: Link,
    ) -> Checked<Shown<M>> {
        let Some(choices) = choices else { return self.race(position, link) };
        let claim = &self.claims[link.ok_or("a branch is missing")? as usize];
        self.among(&position, claim, choices, choices)
    }

    /// If the attacker fails, he also fails with every element outside the zone.
    fn race(&mut self, position: Residual<M>, link: Link) -> Checked<Shown<M>> {
        let support = position.support();
        let Residual { sets, rival, schedule, .. } = position;
        if sets.contains(&M::NONE) || rival.contains(&M::NONE) {
            return Ok(Shown { completes: sets.contains(&M::NONE), zone: !M::NONE });
        }
        let schedule = schedule & M::below(support.size());
        let short = such_that(&sets, |set| set.size() <= schedule.size());
        let defenders_picks = schedule.end() - schedule.size();
        let rival = such_that(&rival, |set| {
            set.size() <= defenders_picks && system::any_within(&short, !set)
        });
        if rival.is_empty() {
            return self.maker_breaker(sets, schedule, link);
        }
        let is_attackers_move = schedule.has(0);
        let (movers, quota) =
            if is_attackers_move { (&short, run(schedule)) } else { (&rival, schedule.lowest()) };
        if movers.iter().any(|set| set.size() <= quota) {
            return Ok(Shown { completes: is_attackers_move, zone: !M::NONE });
        }
        if let Some(Claim { rule: Rule::Relax, from, .. }) =
            link.map(|number| &self.claims[number as usize])
        {
            return self
                .maker_breaker(sets, schedule, from.first().copied().flatten())?
                .expect(false);
        }
        let mut position = Residual { sets: short, rival, schedule, turn: None };
        position.schedule &= M::below(position.support().size());
        Ok(Shown { zone: !M::NONE, ..self.follow(position, link, Self::race_rule)? })
    }

    fn race_rule(&mut self, position: &Residual<M>, claim: &'a Claim) -> Checked<Shown<M>> {
        let schedule = position.schedule;
        let (others, quota) = if schedule.has(0) {
            (&position.rival, run(schedule))
        } else {
            (&position.sets, schedule.lowest())
        };
        // The last pick of a turn has to stop a set that the other side would complete next.
        let threat = others.iter().find(|set| set.size() == 1 && quota == 1);
        self.among(
            position,
            claim,
            position.support(),
            threat.copied().unwrap_or(position.support()),
        )
    }

    /// A winner picks from `legal`, and a loser has to be refuted on `open`.
    fn among(
        &mut self,
        position: &Residual<M>,
        claim: &Claim,
        legal: M,
        mut open: M,
    ) -> Checked<Shown<M>> {
        let is_attackers_move = position.schedule.has(0);
        let completes = match claim.rule {
            Rule::Move if claim.picks.len() == 1 => is_attackers_move,
            Rule::Each => !is_attackers_move,
            _ => return misapplied(),
        };
        require(claim.picks.len() == claim.from.len(), "a branch is missing")?;
        for (&pick, &link) in claim.picks.iter().zip(&claim.from) {
            require(legal.has(pick), "a move is not legal")?;
            let (sets, rival) = match is_attackers_move {
                true => (taken(&position.sets, pick), blocked(&position.rival, pick)),
                false => (blocked(&position.sets, pick), taken(&position.rival, pick)),
            };
            let child =
                Residual { sets, rival, schedule: position.schedule.lowered(1), turn: None };
            let shown = self.race(child, link)?.expect(completes)?;
            open &= !M::of(pick) & if is_attackers_move { shown.zone } else { open };
        }
        if claim.rule == Rule::Each {
            none_open(open)?;
        }
        Ok(Shown::plain(completes))
    }
}
