//! Checks an explanation's argument. `docs/explanations.md` has the rules.
//!
//! It lists the opponent's turns itself, so a case that is missing is found. A *zone* is handed
//! down the tree: the free elements that the argument may rely on.

mod criteria;
mod leaves;
mod situation;

use crate::argument::{Argument, Cases, Goal, Hints};
use crate::host::Job;
use avoider_basics::bits::Elements;
use avoider_basics::limits::Watch;
use avoider_basics::{Error, Result};
use avoider_families::Family;
use avoider_files::header::Header;
use avoider_kernel::game::{Game, Pick, Position, Start};
use avoider_kernel::header;
use avoider_kernel::lines::Lines;
use avoider_kernel::mask::{Mask, Set};
use avoider_kernel::positions::symmetry::Symmetries;
use avoider_kernel::proof::Stated;
use avoider_kernel::refusal::{Checked, Refusal, require};
use leaves::Leaves;
use rustc_hash::{FxHashMap, FxHashSet};
use situation::{Key, Situation, elements, set};

/// A strategy that needs more positions than this is not checked, and so is not shown.
const MOST_FOR_A_STRATEGY: usize = 100_000;
/// An explanation has no more turns to choose from than this.
const MOST_TURNS: usize = 1 << 20;

/// Checks that the goal is reached in the game and from the position that a proof's header states.
/// A wrong argument gives [`Error::Check`].
pub fn check(
    header: &Header,
    goal: Goal,
    argument: &Argument,
    hints: &mut dyn Hints,
    watch: &Watch,
) -> Result<()> {
    let job = &Job::new(watch, 0, &Family::judge);
    job.run(|| {
        let text = header.to_string();
        let mut lines = Lines::new(text.as_bytes(), job);
        lines.advance()?;
        let stated: Stated = lines.parse()?;
        let (board, rulebook) = header::read(&lines, stated.keys())?;
        if matches!(&board.shape, avoider_kernel::board::Shape::Sets(sets) if sets.needed > 1) {
            return Err("an explanation is about a game that one set decides".into());
        }
        let shape = board.small()?;
        let mut leaves = Leaves::new(Game::new(&shape, rulebook, 256, job), goal);
        let position = match leaves.game.replay(&stated.from, rulebook.rounds)? {
            Start::Open(position) => position,
            Start::Over(winner) => {
                return require(leaves.is_met_by(winner), "the game has ended otherwise");
            }
        };
        let mut checker = Checker {
            leaves,
            symmetries: Symmetries::new(&shape),
            picks: stated.from,
            turns: Vec::new(),
            done: FxHashMap::default(),
            unshown: Vec::new(),
            hints,
        };
        checker.follow(argument, Situation { position, offer: Set::NONE }, position.free)?;
        checker.prove_the_rest()
    })
}

/// A hint that could not be had refutes nothing.
fn no_hint(error: Error) -> Refusal {
    match error {
        Error::Limit(cause) => Refusal::TooLarge(cause),
        other => other.to_string().into(),
    }
}

struct Checker<'a> {
    leaves: Leaves<'a>,
    symmetries: Symmetries<'a>,
    /// The way to the position at hand, from the start of the game.
    picks: Vec<Pick>,
    /// The same in whole turns, from the position that is explained.
    turns: Vec<Elements>,
    /// The positions whose arguments have passed, each with its zone.
    done: FxHashMap<Vec<Elements>, (Situation, Set)>,
    /// The positions at which the tree is cut, each with the way there.
    unshown: Vec<(Vec<Pick>, Position)>,
    hints: &'a mut dyn Hints,
}

impl Checker<'_> {
    fn follow(&mut self, argument: &Argument, at: Situation, zone: Set) -> Checked {
        self.leaves.game.host.go_on()?;
        let zone = zone & at.position.free;
        if let Some(is_met) = self.leaves.ending(at, zone) {
            require(is_met, "a line of play ends otherwise")?;
            return Ok(());
        }
        let is_his_turn = at.position.turn.mover == self.leaves.side;
        let has_all = zone == at.position.free;
        match argument {
            Argument::Turn(taken, then) => {
                require(is_his_turn && set(*taken).is_within(zone), "a turn is not his to make")?;
                self.after(at, set(*taken), |checker, next| checker.follow(then, next, zone))?;
            }
            Argument::Cases(cases) => {
                require(!is_his_turn, "the cases are not his opponent's")?;
                self.cases(cases, at, zone)?;
            }
            Argument::Same { turns, renaming } => {
                let (key, image) = self.renamed(renaming, at, zone)?;
                let earlier = self.done.get(turns);
                let fits =
                    earlier.is_some_and(|&(at, zone)| at.key() == key && zone.is_within(image));
                require(fits, "a position is not the same as the earlier one")?;
            }
            Argument::Strategy(name) if has_all => {
                self.play(name, at, &mut FxHashSet::default())?
            }
            Argument::Unshown if has_all => self.unshown.push((self.picks.clone(), at.position)),
            Argument::Criterion(name) if has_all && self.picks.is_empty() => {
                criteria::check(&mut self.leaves, name, at.position)?;
            }
            leaf => self.leaves.check(leaf, at, zone)?,
        }
        self.done.insert(self.turns.clone(), (at, zone));
        Ok(())
    }

    /// Makes a turn, and checks what follows it.
    fn after(
        &mut self,
        at: Situation,
        taken: Set,
        check: impl FnOnce(&mut Self, Situation) -> Checked,
    ) -> Checked {
        let before = self.picks.len();
        let next = at.after(&self.leaves.game, taken, &mut self.picks)?;
        self.turns.push(elements(taken));
        check(self, next)?;
        self.turns.pop();
        self.picks.truncate(before);
        Ok(())
    }

    /// The opponent's turns, but for those with which he completes a set and so fails.
    fn replies(&mut self, at: Situation) -> Checked<Vec<Set>> {
        let fails_by_set = self.leaves.is_met_if_completed_by(at.position.turn.mover);
        at.turns(&mut self.leaves.game, fails_by_set, MOST_TURNS)
    }

    fn cases(&mut self, Cases { cases, .. }: &Cases, at: Situation, zone: Set) -> Checked {
        let has_zones = self.leaves.has_zones();
        for case in cases {
            let own_zone = if has_zones { set(case.zone) } else { zone };
            require(own_zone.is_within(zone), "a case relies on elements outside the zone")?;
            self.after(at, set(case.taken), |checker, next| {
                checker.follow(&case.then, next, own_zone)
            })?;
        }
        let mut answered = Vec::new();
        let mut open = Vec::new();
        for turn in self.replies(at)? {
            self.leaves.game.host.go_on()?;
            let next = at.after(&self.leaves.game, turn, &mut Vec::new())?;
            let free = next.position.free;
            let before = answered.len();
            for case in cases {
                let taken = set(case.taken);
                let own_zone = set(case.zone) & !taken;
                if has_zones && turn & own_zone == Set::NONE && turn.size() >= taken.size() {
                    answered.push((next, own_zone));
                } else if !has_zones && turn == taken {
                    answered.push((next, free));
                }
            }
            if answered.len() == before && !self.leaves.is_plain(next, zone & free) {
                open.push(next);
            }
        }
        self.match_up(&open, &answered, zone)
    }

    /// Checks that each open position is an answered one renamed, with a zone that stays in this one.
    fn match_up(
        &mut self,
        open: &[Situation],
        answered: &[(Situation, Set)],
        zone: Set,
    ) -> Checked {
        let mut known = FxHashMap::<Key, FxHashSet<Set>>::default();
        for &(next, own_zone) in answered.iter().take_while(|_| !open.is_empty()) {
            let (key, own_zone) = self.normal(next, own_zone)?;
            known.entry(key).or_default().insert(own_zone);
        }
        for &next in open {
            let (key, zone) = self.normal(next, zone)?;
            let is_known = known.get(&key).into_iter().flatten().any(|own| own.is_within(zone));
            require(is_known, "a turn of his opponent's has no case")?;
        }
        Ok(())
    }

    fn normal(&mut self, at: Situation, zone: Set) -> Checked<(Key, Set)> {
        self.leaves.game.host.go_on()?;
        let renaming = self.hints.renaming(at.sets().map(elements));
        self.renamed(&renaming, at, zone)
    }

    fn renamed(&mut self, renaming: &[u8], at: Situation, zone: Set) -> Checked<(Key, Set)> {
        let is_fixed = self.leaves.game.rulebook.fixed_order.is_some();
        require(renaming.is_empty() || !is_fixed, "a .pg game is not renamed")?;
        let mut apply = |sets| self.symmetries.apply(renaming, sets);
        let [zone, _] = apply([zone, Set::NONE])?;
        Ok((Key { sets: apply(at.sets())?, ..at.key() }, zone))
    }

    /// Plays every opponent against a strategy.
    fn play(&mut self, name: &str, at: Situation, seen: &mut FxHashSet<Key>) -> Checked {
        self.leaves.game.host.go_on()?;
        let free = at.position.free;
        if !seen.insert(at.key()) {
            return Ok(());
        }
        if seen.len() > MOST_FOR_A_STRATEGY {
            return Err(Refusal::TooLarge("the strategy has too many positions".into()));
        }
        if let Some(is_met) = self.leaves.ending(at, free) {
            require(is_met, "the strategy loses a game")?;
            return Ok(());
        } else if self.leaves.is_settled(at) {
            return Ok(());
        }
        let turns = match at.position.turn.mover == self.leaves.side {
            true => vec![set(self.hints.turn(name, &self.picks).map_err(no_hint)?)],
            false => self.replies(at)?,
        };
        let mut turns = turns.into_iter();
        turns.try_for_each(|turn| {
            self.after(at, turn, |checker, next| checker.play(name, next, seen))
        })
    }

    /// Checks one proof of all the positions at which the tree is cut.
    fn prove_the_rest(self) -> Checked {
        let Checker { leaves, unshown, hints, .. } = self;
        if unshown.is_empty() {
            return Ok(());
        }
        let (ways, roots): (Vec<_>, Vec<_>) = unshown.into_iter().unzip();
        let proof = hints.proof(&ways).map_err(no_hint)?;
        let mut lines = Lines::new(&proof[..], leaves.game.host);
        lines.advance()?;
        let good =
            [Some(leaves.side), None].map(|winner| leaves.is_met_by(winner).then_some(winner));
        let shown = lines.parse::<Stated>()?.check_claims(&mut lines, leaves.game, &roots)?;
        let are_met = shown.winners.iter().all(|&winner| good.contains(&Some(winner)));
        require(are_met, "the proof of a case shows something else")
    }
}
