//! Monotone Avoider-Enforcer. The mover takes every dead element, and those count towards his quota.

use super::{
    Checker, Claim, Link, Residual, Rule, Shown, covered_by_lighter, misapplied, none_open,
};
use crate::game::Turn;
use crate::mask::{Mask, members};
use crate::refusal::{Checked, require};
use crate::rules::{AVOIDER, ENFORCER};
use crate::system::{self, blocked, such_that, taken};

impl<'a, M: Mask> Checker<'a, M> {
    /// No set is empty.
    pub(super) fn monotone(
        &mut self,
        sets: Vec<M>,
        free: M,
        turn: Turn,
        link: Link,
    ) -> Checked<Shown<M>> {
        let live = system::union(&sets);
        let quota = turn.quota.saturating_sub((free & !live).size());
        let has_threat = system::in_sets_of(&sets, 1) != M::NONE;
        // A limit that the board cannot reach is none.
        let turn =
            Turn { quota, rounds: turn.rounds.filter(|&rounds| rounds <= live.size()), ..turn };
        let position =
            Residual { sets, rival: Vec::new(), schedule: M::NONE, turn: Some((turn, AVOIDER)) };
        match turn.mover {
            ENFORCER if turn.rounds == Some(0) || live.size() <= quota => Ok(Shown::plain(false)),
            ENFORCER if has_threat && link.is_none() => Ok(Shown::plain(true)),
            AVOIDER if has_threat && link.is_none() => {
                self.no_final_turn(&position, turn).map(|()| Shown::plain(true))
            }
            _ => self.follow(position, link, Self::monotone_rule),
        }
    }

    /// Checks that Avoider has no turn that completes no set and is his last.
    fn no_final_turn(&self, position: &Residual<M>, turn: Turn) -> Checked {
        let free = position.support();
        let to_leave_few =
            if turn.rounds == Some(1) { 0 } else { free.size().saturating_sub(self.q) };
        let size = to_leave_few.max(turn.quota.min(free.size()));
        require(
            !self.has_safe_set(&position.sets, M::NONE, free, size),
            "Avoider has a final turn here",
        )
    }

    /// Whether `size` elements of `open` can join `chosen` and include no set. Once the job has to stop,
    /// it says yes.
    fn has_safe_set(&self, sets: &[M], chosen: M, open: M, size: u32) -> bool {
        if open.size() < size || system::any_within(sets, chosen) {
            return false;
        }
        let Some(&set) = sets.iter().find(|set| set.is_within(chosen | open)) else { return true };
        if size == 0 || open.size() > size + 2 && self.game.host.is_stopped() {
            return true;
        } else if open.size() == size {
            return false;
        }
        let element = M::of((set & open).lowest() as u8);
        self.has_safe_set(sets, chosen, open ^ element, size)
            || self.has_safe_set(sets, chosen | element, open ^ element, size - 1)
    }

    /// Checks that Avoider wins once he has taken these elements and all that they kill, and counts
    /// them. Enforcer owes his next turn, and `owed` picks from before, which may fall on the killed.
    fn after_turn(
        &mut self,
        position: &Residual<M>,
        turn: Turn,
        picks: M,
        owed: u32,
        link: Link,
    ) -> Checked<u32> {
        require(!system::any_within(&position.sets, picks), "the turn completes a set")?;
        let sets = members(picks).fold(position.sets.clone(), |sets, pick| taken(&sets, pick));
        let left = system::union(&sets);
        let killed = position.support() & !picks & !left;
        let quota = owed.saturating_sub(killed.size()) + self.q;
        let rounds = turn.rounds.map(|rounds| rounds - 1);
        self.monotone(sets, left, Turn { mover: ENFORCER, quota, rounds }, link)?.expect(false)?;
        Ok((position.support() & !left).size())
    }

    /// Checks that Enforcer wins by leaving just these elements.
    fn after_leaving(
        &mut self,
        position: &Residual<M>,
        turn: Turn,
        left: M,
        link: Link,
    ) -> Checked<Shown<M>> {
        require(
            (position.support() & !left).size() >= turn.quota
                && turn.rounds != Some(0)
                && left != M::NONE,
            "Enforcer cannot leave that",
        )?;
        let sets = such_that(&position.sets, |set| set.is_within(left));
        self.monotone(sets, left, Turn { mover: AVOIDER, quota: self.p, ..turn }, link)?
            .expect(true)
    }

    /// Checks that the mover loses after each of these picks.
    fn all_lose(
        &mut self,
        position: &Residual<M>,
        turn: Turn,
        picks: &[u8],
        links: &[Link],
    ) -> Checked<Shown<M>> {
        let is_avoiders_move = turn.mover == AVOIDER;
        require(picks.len() == links.len(), "a branch is missing")?;
        for (&pick, &link) in picks.iter().zip(links) {
            let sets = if is_avoiders_move {
                taken(&position.sets, pick)
            } else {
                blocked(&position.sets, pick)
            };
            require(!sets.contains(&M::NONE), "the turn completes a set")?;
            let later = Turn { quota: turn.quota.saturating_sub(1), ..turn };
            self.monotone(sets, position.support() ^ M::of(pick), later, link)?
                .expect(is_avoiders_move)?;
        }
        Ok(Shown::plain(is_avoiders_move))
    }

    fn monotone_rule(&mut self, position: &Residual<M>, claim: &'a Claim) -> Checked<Shown<M>> {
        let (turn, _) = position.turn.expect("a monotone position has a turn");
        let free = position.support();
        let picked = M::gathered(claim.picks.iter().copied());
        require(claim.picks.iter().all(|&pick| free.has(pick)), "a move is not legal")?;
        match (turn.mover, claim.rule, &claim.from[..]) {
            (AVOIDER, Rule::Turn, &[link]) => {
                let size = self.after_turn(position, turn, picked, 0, link)?;
                require(size >= turn.quota.min(free.size()), "the turn is too short")
                    .map(|()| Shown::plain(false))
            }
            (AVOIDER, Rule::Each, _) if turn.quota > 0 => {
                self.quiet_picks_lose(position, turn, claim, None)
            }
            (AVOIDER, Rule::Trap, &[left, Some(each)])
                if self.claims[each as usize].rule == Rule::Each =>
            {
                let ended =
                    Turn { quota: self.q, rounds: turn.rounds.map(|rounds| rounds - 1), ..turn };
                self.after_leaving(position, ended, picked, left)?;
                self.quiet_picks_lose(position, turn, &self.claims[each as usize], Some(picked))
            }
            (ENFORCER, Rule::Turn, &[link]) => self.after_leaving(position, turn, picked, link),
            (ENFORCER, Rule::Each, links) if turn.quota > 0 => {
                none_open(free & !covered_by_lighter(position, claim)?)?;
                self.all_lose(position, turn, &claim.picks, links)
            }
            (ENFORCER, Rule::Reply, [replied, links @ ..])
                if picked.size() >= self.p.min(free.size()) =>
            {
                self.after_turn(position, turn, picked, turn.quota, *replied)?;
                self.all_lose(position, turn, &claim.picks, links)
            }
            (ENFORCER, Rule::Potential, []) => {
                let is_light = system::is_light(
                    position.sets.iter().map(|set| set.size()),
                    system::avoiders_base(self.p),
                    self.p,
                );
                require(is_light, "the potential is too large").map(|()| Shown::plain(false))
            }
            _ => misapplied(),
        }
    }

    /// With no final turn, Avoider loses by any turn that leaves a threat, and so by taking an element
    /// of a set of two. With a `trap`, he also loses by a turn that misses it and leaves q others.
    fn quiet_picks_lose(
        &mut self,
        position: &Residual<M>,
        turn: Turn,
        each: &Claim,
        trap: Option<M>,
    ) -> Checked<Shown<M>> {
        self.no_final_turn(position, turn)?;
        let free = position.support();
        let open =
            free & !system::in_sets_of(&position.sets, 2) & !covered_by_lighter(position, each)?;
        none_open(open & trap.unwrap_or(free))?;
        if let Some(trap) = trap {
            let outside = free & !trap;
            let can_deny = (outside & !open).size() < self.q
                && self.has_safe_set(&position.sets, M::NONE, outside, outside.size() + 1 - self.q);
            require(!can_deny, "Avoider may keep Enforcer from leaving the trap")?;
        }
        self.all_lose(position, turn, &each.picks, &each.from)
    }
}
