//! What is said of the opponent's turns that have no case of their own.

use super::words::{Words, listed};
use avoider_basics::bits::Elements;
use avoider_basics::names::counted;
use avoider_check::argument::{Argument, Case, Cases, Tally};
use avoider_library::{Result, Rules, Side};
use avoider_rules::Game;
use avoider_rules::state::State;

/// Turns that are equal by symmetry are listed if they have so many elements in all, and else counted.
const MOST_LISTED: u64 = 12;

/// Whether a tree has such a case.
fn has_case(argument: &Argument, fits: fn(&Case) -> bool) -> bool {
    match argument {
        Argument::Turn(_, then) => has_case(then, fits),
        Argument::Cases(cases) => {
            cases.cases.iter().any(|case| fits(case) || has_case(&case.then, fits))
        }
        _ => false,
    }
}

impl Words<'_> {
    /// How one case of this tree can stand for other turns.
    pub fn conventions(self, tree: &Argument) -> Vec<String> {
        let symmetry = "A turn is covered by symmetry if, up to renaming, it leads to the same position as one that is answered.";
        let zones = format!(
            "Where the play after a turn answers other turns too, {} pretends that this one was made.",
            self.hero()
        );
        let symmetry = has_case(tree, |case| case.symmetric.count > 0).then(|| symmetry.into());
        let zones = has_case(tree, |case| case.outside_zone.count > 0).then_some(zones);
        zones.into_iter().chain(symmetry).collect()
    }

    /// What becomes of the turns that need no answer, if there are any.
    pub fn failure(self, cases: &Cases, state: State) -> Result<Option<String>> {
        let rulebook = self.game.rulebook;
        let [owns, ends] = if cases.some_end { self.game.endings(state)? } else { [false; 2] };
        let threat = || match (rulebook.game, rulebook.rules) {
            (Game::AvoiderEnforcer, Rules::Strict) if self.spare(state) > 0 => {
                format!("{} or more {} are then unsafe", self.spare(state) + 1, self.nouns())
            }
            (Game::AvoiderEnforcer, Rules::Strict) => {
                format!("he leaves an unsafe {}", self.noun())
            }
            (Game::AvoiderEnforcer, Rules::Monotone) => {
                format!(
                    "he leaves more than {} free, and one is unsafe",
                    counted(rulebook.bias[1], self.noun())
                )
            }
            (Game::ClientWaiter, _) => format!("{} has a threat", self.title(Side::P)),
            _ => format!("{} then completes {}", self.hero(), self.set()),
        };
        let ways = [
            owns.then(|| format!("he owns {}", self.set())),
            ends.then(|| "the game ends with no set complete".into()),
            (cases.threatened.count > 0).then(threat),
        ];
        Ok(ways.into_iter().flatten().reduce(|one, other| format!("{one} or {other}")))
    }

    /// One turn that leaves too much unsafe, if there is one.
    pub fn instance(self, cases: &Cases, state: State) -> Result<String> {
        let Some(&taken) =
            cases.threatened.first.first().filter(|taken| self.avoids() && !taken.is_empty())
        else {
            return Ok(String::new());
        };
        let unsafe_ones = self.game.threats(self.game.after(state, taken), Side::P)?;
        let verb = if unsafe_ones.has_several() { "are" } else { "is" };
        Ok(format!(
            " For instance, if he takes {}, then {} {verb} unsafe.",
            self.list(taken),
            self.list(unsafe_ones)
        ))
    }

    /// The other turns that a case stands for.
    pub fn covered(self, case: &Case, state: State) -> String {
        let has_zone = case.outside_zone.count > 0;
        let zone = if has_zone { self.zone(case, state) } else { String::new() };
        let Tally { count, first } = &case.symmetric;
        let name = |&turn: &Elements| match turn.count() {
            1 => self.list(turn),
            _ => format!("({})", Vec::from_iter(turn.members().map(|e| self.name(e))).join(", ")),
        };
        let others = match count * u64::from(case.taken.count().max(1)) {
            0 => return zone,
            1..=MOST_LISTED => listed(first.iter().map(name)),
            _ => counted(*count, "other turn"),
        };
        format!(
            "{zone} By symmetry {} {others}.",
            if has_zone { "those turns also cover" } else { "this also covers" }
        )
    }

    fn zone(self, case: &Case, state: State) -> String {
        let (zone, outside) = (case.zone & state.free, state.free - case.zone);
        let is_long = case.taken.count() > state.turn_sizes(self.game.rulebook)[0];
        let turn = if is_long {
            format!("turn of at least {}", self.some(case.taken.count()))
        } else {
            "turn".into()
        };
        let is_breakers =
            self.game.rulebook.game == Game::MakerBreaker && self.goal.side == Side::Q;
        let (needed, spare) = (self.list(zone), self.list(outside));
        match zone.count() {
            0 => format!(" What follows answers any {turn}."),
            1 => format!(
                " What follows needs only {needed}, so it answers any {turn} that leaves it."
            ),
            count if count <= outside.count() => {
                format!(
                    " What follows needs only {needed}, so it answers any {turn} that leaves those."
                )
            }
            _ if is_breakers => format!(
                " What follows holds even if {} has {spare}, so it answers any {turn} among those.",
                self.foe()
            ),
            _ => {
                format!(" What follows uses none of {spare}, so it answers any {turn} among those.")
            }
        }
    }
}
