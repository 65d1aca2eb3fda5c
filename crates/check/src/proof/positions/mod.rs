//! Claims about positions of the board, each following from earlier ones by a rule.
//!
//! Claims refer only backward, so one pass shows all of them true. Nothing is looked up by a
//! canonical form: each reference brings its permutation, which is checked and applied.

mod avoider_avoider;
mod claims;
mod maker_breaker;
mod maker_maker;
mod monotone;
mod offers;
mod strict;
pub mod symmetry;
pub mod theorems;
mod theory;

use super::game::Game;
use super::mask::{Mask, Set, members};
use super::position::{Checked, Pick, Position, require};
use super::system;
use crate::lines::Lines;
use avoider_core::instance::Instance;
use avoider_core::limits::{Watch, bytes};
use avoider_core::rules::{Kind, Rulebook, Rules, Side, Winner};
use avoider_core::{Result, ensure};
use claims::{Checker, Line, Rule, set};
use symmetry::Symmetries;
use theory::Theory;

fn theory(rulebook: Rulebook) -> &'static dyn Theory {
    match (rulebook.kind(), rulebook.rules) {
        (Kind::AvoiderEnforcer, Rules::Strict) => &strict::Strict,
        (Kind::AvoiderEnforcer, Rules::Monotone) => &monotone::Monotone,
        (Kind::MakerBreaker, _) => &maker_breaker::MakerBreaker,
        (Kind::AvoiderAvoider, _) => &avoider_avoider::AvoiderAvoider,
        (Kind::MakerMaker, _) => &maker_maker::MakerMaker,
        (Kind::WaiterClient | Kind::ClientWaiter, _) => &offers::Offers,
    }
}

/// The winner from each start, and the number of claims.
pub fn check<'a>(
    lines: &mut Lines,
    game: Game<'a>,
    instance: &'a Instance,
    starts: &[Position],
    version: u64,
    watch: &Watch,
) -> Result<(Vec<Winner>, u64)> {
    if game.rulebook.script.is_some() {
        return Err(lines.refuse("a game with a fixed order of picks is proved by residuals"));
    }
    let mut checker = Checker {
        theory: theory(game.rulebook),
        game,
        symmetries: Symmetries::new(instance),
        claims: Vec::new(),
        has_later_rules: version >= 3,
    };
    let ending = loop {
        if !lines.advance()? {
            return Err(lines.refuse("the proof is cut short here"));
        }
        let line: Line = lines.parse()?;
        if line.roots.is_some() {
            break line;
        }
        let checked = checker.claim(&line);
        // A bound that was cut off by a limit has refuted nothing.
        watch.check()?;
        checked.map_err(|cause| lines.refuse(cause))?;
        let needed = 4 * size_of_val(&checker.claims[..]) as u64;
        ensure!(
            needed <= watch.memory(),
            Limit,
            "checking this proof needs more than the memory limit of {}",
            bytes(watch.memory())
        );
    };
    let winners = checker.conclude(starts, &ending);
    watch.check()?;
    Ok((winners.map_err(|cause| lines.refuse(cause))?, checker.claims.len() as u64))
}

impl Checker<'_> {
    fn is_valid(&self, position: Position) -> bool {
        let Position { own, rest, quota, .. } = position;
        (own | rest) & !self.game.board == 0
            && own & rest == 0
            && (quota > 0 || self.game.rulebook.rules == Rules::Monotone)
            && self.theory.is_valid(&self.game, position)
    }

    /// The legal picks.
    fn picks(&self, position: Position) -> Vec<Pick> {
        let elements = members(self.theory.choices(&self.game, position));
        elements.map(Some).chain((position.quota == 0).then_some(None)).collect()
    }

    fn claim(&mut self, line: &Line) -> Checked {
        let &Line { mover, quota, then, need, flag, rounds, value, .. } = line;
        let [quota, then, need] = [quota, then, need].map(u32::from);
        let position = Position {
            own: set(&line.own)?,
            rest: set(&line.rest)?,
            mover,
            quota,
            then,
            need,
            flag,
            rounds: rounds.map(u32::from),
        };
        if !self.is_valid(position) || self.theory.leaf(&mut self.game, position).is_some() {
            return Err("this is not a position of the game that needs a proof".into());
        }
        match line.rule {
            Some(Rule::Potential) if self.has_later_rules => {
                let bound = self.theory.potential(&mut self.game, position)?;
                require(bound == Some(value), "the potential is too large")?;
            }
            Some(Rule::Trees) if self.has_later_rules && value => {
                theorems::trees(&self.game, position, line.picked())?
            }
            Some(Rule::Cut) if self.has_later_rules && !value => {
                theorems::cut(&self.game, position, line.picked())?
            }
            Some(Rule::Extremal) if self.has_later_rules && !value => {
                theorems::extremal(&self.game, position)?
            }
            Some(Rule::Few) if self.has_later_rules && value => {
                theorems::few(&self.game, position)?
            }
            _ if crate::rules::has_offers(self.game.rulebook) => self.round(position, line)?,
            _ => self.pick(position, line)?,
        }
        self.claims.push((position, value));
        Ok(())
    }

    /// Checks a claim that rests on the mover's next pick.
    fn pick(&mut self, position: Position, line: &Line) -> Checked {
        let &Line { mover, value, .. } = line;
        let mut parent = position;
        let mover_wins = value == (mover == Side::Avoider);
        let picks = match (&line.rule, &line.picks[..]) {
            (Some(Rule::Move), &[pick]) if mover_wins && self.picks(position).contains(&pick) => {
                vec![pick]
            }
            (Some(Rule::Each), []) if !mover_wins => {
                parent = self.theory.before_each(&mut self.game, position)?;
                self.picks(parent)
            }
            (Some(Rule::Count), [])
                if value
                    && mover == Side::Q
                    && self.theory.is_counted(&mut self.game, position) =>
            {
                Vec::new()
            }
            (Some(Rule::Reply), picks) if value && mover == Side::Q => {
                let turn =
                    picks.iter().try_fold(Set::NONE, |turn, &pick| Some(turn | Set::of(pick?)));
                let (turn, after) = turn
                    .filter(|turn| turn & !position.rest == 0)
                    .and_then(|turn| {
                        Some((turn, self.theory.replied(&mut self.game, position, turn)?))
                    })
                    .ok_or("the reply is not legal")?;
                self.expect(
                    after,
                    line.after.as_ref().map(|(number, images)| (*number, &images[..])),
                    true,
                )?;
                members(turn).map(Some).collect()
            }
            _ => return Err("the rule does not apply to this position".into()),
        };
        let mut covered = Set::NONE;
        let mut missing = Vec::new();
        for pick in picks {
            let link = line
                .steps
                .iter()
                .find(|step| step.0 == pick)
                .map(|(_, number, images)| (*number, &images[..]));
            let child = self.theory.child(&mut self.game, parent, pick);
            let name = || pick.map_or("the end of the turn".into(), |e| format!("element {e}"));
            match (self.expect(child, link, value), pick) {
                (Ok(()), _) => covered |= super::position::picked(pick),
                (Err(_), Some(e))
                    if link.is_none()
                        && self.has_later_rules
                        && matches!(line.rule, Some(Rule::Each)) =>
                {
                    missing.push(e)
                }
                (Err(cause), _) => return Err(format!("after {}: {cause}", name())),
            }
        }
        self.are_dominated(parent, &missing, covered)
    }

    /// Checks that for each of these picks, one that is `covered` is at least as good for the mover.
    fn are_dominated(&mut self, position: Position, picks: &[u8], covered: Set) -> Checked {
        let Some(&first) = picks.first() else { return Ok(()) };
        let refusal = |e: u8| format!("after element {e}: a branch is missing");
        let (sets, wants_heavy) =
            self.theory.dominance(&mut self.game, position)?.ok_or(refusal(first))?;
        let is_as_good = |better: u8, e: u8| match wants_heavy {
            true => system::is_always_with(&sets, e, better),
            false => system::is_always_with(&sets, better, e),
        };
        picks
            .iter()
            .find(|&&e| !members(covered).any(|better| is_as_good(better, e)))
            .map_or(Ok(()), |&e| Err(refusal(e)))
    }

    fn conclude(&mut self, starts: &[Position], ending: &Line) -> Checked<Vec<Winner>> {
        if ending.positions != self.claims.len() {
            return Err(format!(
                "the proof has {} positions, not {}",
                self.claims.len(),
                ending.positions
            ));
        }
        let mut roots = ending.roots.iter().flatten();
        let mut winners = Vec::new();
        for &start in starts {
            let mut values = Vec::new();
            for position in self.theory.roots(&mut self.game, start) {
                let root = roots.next().ok_or("a root is missing")?;
                values.push(self.value(
                    position,
                    root.as_ref().map(|(number, images)| (*number, &images[..])),
                )?);
            }
            winners.push(self.theory.winner(&self.game, &values));
        }
        require(roots.next().is_none(), "there is a root too many").map(|()| winners)
    }
}
