//! Checks an explanation's argument. `docs/explanations.md` has the rules.
//!
//! It lists the opponent's turns itself, so a case that is missing is found. A *zone* is handed
//! down the tree: the free elements that the argument may rely on.

mod criteria;
mod leaves;
mod situation;

use super::claims::Claims;
use super::game::{Game, Start};
use super::mask::{Mask, Set};
use super::position::{Pick, Position};
use super::positions::symmetry::Symmetries;
use super::sets::{LosingSets, TOO_MANY};
use crate::header;
use crate::lines::Lines;
use crate::setting::Setting;
use crate::verified::FileKind;
use avoider_core::argument::{Argument, Cases, Goal, Hints};
use avoider_core::bits::Elements;
use avoider_core::family::Family;
use avoider_core::header::Header;
use avoider_core::limits::Watch;
use avoider_core::{Error, Result, ensure};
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
    let setting = Setting { watch, suggest: &Family::judge };
    let text = header.to_string();
    let mut lines = Lines::new(text.as_bytes(), 0, watch);
    lines.advance()?;
    let (board, rulebook) = header::read(&lines, FileKind::Proof, setting)?;
    let picks = from(header)?;
    let instance = board.small()?;
    let mut game = Game::new(LosingSets::new(&instance, setting)?, instance.size(), rulebook, 256);
    let position = match game.replay(&picks, rulebook.rounds).map_err(Error::Check)? {
        Start::Open(position) => position,
        Start::Over(winner) => {
            ensure!(goal.is_met_by(winner, rulebook.game), Check, "the game has ended otherwise");
            return watch.check();
        }
    };
    let mut checker = Checker {
        leaves: Leaves { game, instance: &instance, goal },
        symmetries: Symmetries::new(&instance),
        picks,
        turns: Vec::new(),
        done: FxHashMap::default(),
        unshown: Vec::new(),
        hints,
        watch,
    };
    let checked = checker.follow(argument, Situation { position, offer: Set::NONE }, position.rest);
    let checked = checked.and_then(|()| checker.prove_the_rest());
    // An answer about the sets means nothing once the job has to stop.
    watch.check().and(checked)
}

/// A reason that could not be tested is not thereby wrong.
fn failure(cause: String) -> Error {
    if cause == TOO_MANY { Error::Limit(cause) } else { Error::Check(cause) }
}

fn from(header: &Header) -> Result<Vec<Pick>> {
    let picks = header.get("from");
    picks.map(Option::unwrap_or_default).map_err(|cause| Error::Check(cause.to_string()))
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
    watch: &'a Watch,
}

impl Checker<'_> {
    fn follow(&mut self, argument: &Argument, at: Situation, zone: Set) -> Result<()> {
        self.watch.check()?;
        let zone = zone & at.position.rest;
        if let Some(is_met) = self.leaves.ending(at, zone) {
            ensure!(is_met, Check, "a line of play ends otherwise");
            return Ok(());
        }
        let is_his_turn = at.position.mover == self.leaves.goal.side;
        let has_all = zone == at.position.rest;
        match argument {
            Argument::Turn(taken, then) => {
                ensure!(
                    is_his_turn && set(*taken).is_within(zone),
                    Check,
                    "a turn is not his to make"
                );
                self.after(at, set(*taken), |checker, next| checker.follow(then, next, zone))?;
            }
            Argument::Cases(cases) => {
                ensure!(!is_his_turn, Check, "the cases are not his opponent's");
                self.cases(cases, at, zone)?;
            }
            Argument::Same { turns, renaming } => {
                let (key, image) = self.renamed(renaming, at, zone)?;
                let earlier = self.done.get(turns);
                let fits =
                    earlier.is_some_and(|&(at, zone)| at.key() == key && zone.is_within(image));
                ensure!(fits, Check, "a position is not the same as the earlier one");
            }
            Argument::Strategy(name) if has_all => {
                self.play(name, at, &mut FxHashSet::default())?
            }
            Argument::Unshown if has_all => self.unshown.push((self.picks.clone(), at.position)),
            Argument::Criterion(name) if has_all && self.picks.is_empty() => {
                criteria::check(&mut self.leaves, name, at.position).map_err(failure)?;
            }
            leaf => self.leaves.check(leaf, at, zone).map_err(failure)?,
        }
        self.done.insert(self.turns.clone(), (at, zone));
        Ok(())
    }

    /// Makes a turn, and checks what follows it.
    fn after(
        &mut self,
        at: Situation,
        taken: Set,
        check: impl FnOnce(&mut Self, Situation) -> Result<()>,
    ) -> Result<()> {
        let before = self.picks.len();
        let next = at.after(&self.leaves.game, taken, &mut self.picks)?;
        self.turns.push(elements(taken));
        check(self, next)?;
        self.turns.pop();
        self.picks.truncate(before);
        Ok(())
    }

    /// The opponent's turns, but for those with which he completes a set and so fails.
    fn replies(&mut self, at: Situation) -> Result<Vec<Set>> {
        let fails_by_set = self.leaves.is_met_if_completed_by(at.position.mover);
        at.turns(&mut self.leaves.game, fails_by_set, MOST_TURNS)
    }

    fn cases(&mut self, Cases { cases, .. }: &Cases, at: Situation, zone: Set) -> Result<()> {
        let has_zones = self.leaves.has_zones();
        for case in cases {
            let own_zone = if has_zones { set(case.zone) } else { zone };
            ensure!(own_zone.is_within(zone), Check, "a case relies on elements outside the zone");
            self.after(at, set(case.taken), |checker, next| {
                checker.follow(&case.then, next, own_zone)
            })?;
        }
        let mut answered = Vec::new();
        let mut open = Vec::new();
        for turn in self.replies(at)? {
            self.watch.check()?;
            let next = at.after(&self.leaves.game, turn, &mut Vec::new())?;
            let rest = next.position.rest;
            let before = answered.len();
            for case in cases {
                let taken = set(case.taken);
                let own_zone = set(case.zone) & !taken;
                if has_zones && turn & own_zone == Set::NONE && turn.size() >= taken.size() {
                    answered.push((next, own_zone));
                } else if !has_zones && turn == taken {
                    answered.push((next, rest));
                }
            }
            if answered.len() == before && !self.leaves.is_plain(next, zone & rest) {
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
    ) -> Result<()> {
        let mut known = FxHashMap::<Key, FxHashSet<Set>>::default();
        for &(next, own_zone) in answered.iter().take_while(|_| !open.is_empty()) {
            let (key, own_zone) = self.normal(next, own_zone)?;
            known.entry(key).or_default().insert(own_zone);
        }
        for &next in open {
            let (key, zone) = self.normal(next, zone)?;
            let is_known = known.get(&key).into_iter().flatten().any(|own| own.is_within(zone));
            ensure!(is_known, Check, "a turn of his opponent's has no case");
        }
        Ok(())
    }

    fn normal(&mut self, at: Situation, zone: Set) -> Result<(Key, Set)> {
        self.watch.check()?;
        let renaming = self.hints.renaming(at.sets().map(elements));
        self.renamed(&renaming, at, zone)
    }

    fn renamed(&mut self, renaming: &[u8], at: Situation, zone: Set) -> Result<(Key, Set)> {
        let is_scripted = self.leaves.game.rulebook.script.is_some();
        ensure!(renaming.is_empty() || !is_scripted, Check, "a .pg game is not renamed");
        let mut apply = |sets| self.symmetries.apply(renaming, sets).map_err(Error::Check);
        let [zone, _] = apply([zone, Set::NONE])?;
        Ok((Key { sets: apply(at.sets())?, ..at.key() }, zone))
    }

    /// Plays every opponent against a strategy.
    fn play(&mut self, name: &str, at: Situation, seen: &mut FxHashSet<Key>) -> Result<()> {
        self.watch.check()?;
        let rest = at.position.rest;
        if !seen.insert(at.key()) {
            return Ok(());
        }
        ensure!(seen.len() <= MOST_FOR_A_STRATEGY, Limit, "the strategy has too many positions");
        if let Some(is_met) = self.leaves.ending(at, rest) {
            ensure!(is_met, Check, "the strategy loses a game");
            return Ok(());
        } else if self.leaves.is_settled(at) {
            return Ok(());
        }
        let turns = match at.position.mover == self.leaves.goal.side {
            true => vec![set(self.hints.turn(name, &self.picks)?)],
            false => self.replies(at)?,
        };
        let mut turns = turns.into_iter();
        turns.try_for_each(|turn| {
            self.after(at, turn, |checker, next| checker.play(name, next, seen))
        })
    }

    /// Checks one proof of all the positions at which the tree is cut.
    fn prove_the_rest(self) -> Result<()> {
        let Checker { leaves: Leaves { game, instance, goal }, unshown, hints, watch, .. } = self;
        if unshown.is_empty() {
            return Ok(());
        }
        let (ways, roots): (Vec<_>, Vec<_>) = unshown.into_iter().unzip();
        let proof = hints.proof(&ways)?;
        let mut lines = Lines::new(&proof[..], 0, watch);
        lines.advance()?;
        let kind = game.rulebook.game;
        let (winners, _) =
            lines.parse::<Claims>()?.check(&mut lines, game, instance, &roots, watch)?;
        let are_met = winners.len() == roots.len()
            && winners.iter().all(|&winner| goal.is_met_by(winner, kind));
        ensure!(are_met, Check, "the proof of a case shows something else");
        Ok(())
    }
}
