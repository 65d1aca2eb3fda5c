//! Tries the reasons from the simplest on, and keeps none that the checker has not accepted.

use crate::Reason;
use crate::find::{Explainer, Tree};
use avoider_check::argument::{Argument, Goal};
use avoider_files::header::Header;
use avoider_library::{Error, Result, Side, Winner};

/// The reasons that need no search of the game.
const SIMPLE: [Reason; 4] = [Reason::Count, Reason::Criterion, Reason::Pairing, Reason::Theorem];

/// A game that takes more work than this to solve has no whole tree that can be read.
const MOST_WORK_FOR_A_TREE: u64 = 1 << 22;
/// A proof of all that is cut off a tree takes some tens of times the work of the search.
const MOST_WORK_FOR_A_CUT_TREE: u64 = 1 << 19;

/// A goal, and an argument that it is reached.
pub struct Claim {
    pub goal: Goal,
    pub argument: Argument,
    /// After how many turns of the opponent's its tree is cut, if it is.
    pub cut_at: Option<u32>,
    /// Beside a strategy, whose search nobody can follow, a whole tree if there is a short one.
    pub by_hand: Option<Argument>,
    /// False only if nothing is shown, and the result rests on the search.
    pub is_checked: bool,
}

pub struct Finder<'a> {
    pub explainer: Explainer<'a>,
    pub header: &'a Header,
    pub simplest: Reason,
    pub depth: Option<u32>,
    pub on_stage: &'a dyn Fn(&str),
}

impl Finder<'_> {
    /// One claim for a win, or one for each side in a draw. It sets the winner as soon as he is known.
    pub fn claims(&mut self, winner: &mut Winner) -> Result<Vec<Claim>> {
        let rulebook = self.explainer.game.rulebook;
        let possible = Side::BOTH.map(|side| rulebook.game.name_of(side)).into_iter();
        let possible =
            possible.chain(Some(rulebook.winner(None)).filter(|&other| other == Winner::Draw));
        let mut results = Vec::from_iter(
            possible.filter(|&other| [other, Winner::Unknown].contains(winner)).map(|winner| {
                let goals = Side::BOTH
                    .into_iter()
                    .map(|side| Goal { side, may_draw: winner == Winner::Draw });
                let goals = goals.filter(|goal| goal.is_met_by(winner, rulebook.game));
                (winner, Vec::from_iter(goals.map(|goal| (goal, None))))
            }),
        );
        // A simple reason may settle a game that is far too large to search.
        for reason in SIMPLE.into_iter().filter({
            let simplest = self.simplest;
            move |&reason| reason >= simplest
        }) {
            for (result, goals) in &mut results {
                for (goal, claim) in goals.iter_mut().filter(|(_, claim)| claim.is_none()) {
                    *claim = self.simple(*goal, reason)?;
                }
                if goals.iter().all(|(_, claim)| claim.is_some()) {
                    *winner = *result;
                    return Ok(goals.drain(..).filter_map(|(_, claim)| claim).collect());
                }
            }
        }
        (self.on_stage)("no count, pairing or theorem settles it; searching for the winner");
        *winner = self.explainer.winner()?;
        let work = self.explainer.solver.work();
        (self.on_stage)(&format!(
            "{} with best play; looking for a short reason",
            winner.verdict()
        ));
        let goals =
            results.into_iter().filter(|(result, _)| result == winner).flat_map(|(_, goals)| goals);
        goals.map(|(goal, claim)| claim.map_or_else(|| self.searched(goal, work), Ok)).collect()
    }

    fn simple(&mut self, goal: Goal, reason: Reason) -> Result<Option<Claim>> {
        let Some(argument) = self.explainer.simple(goal, reason)? else { return Ok(None) };
        let passes = self.passes(goal, &argument)?;
        Ok(passes.then_some(Claim {
            goal,
            argument,
            cut_at: None,
            by_hand: None,
            is_checked: true,
        }))
    }

    /// A strategy or a tree, for a goal that so much work has shown to be reached.
    fn searched(&mut self, goal: Goal, work: u64) -> Result<Claim> {
        let strategy = if self.simplest <= Reason::Strategy && self.depth.is_none() {
            self.strategy(goal)?
        } else {
            None
        };
        let whole = if self.depth.is_none() && work <= MOST_WORK_FOR_A_TREE {
            self.explainer.whole_tree(goal)?
        } else {
            None
        };
        if let Some(argument) = strategy {
            let by_hand = whole.map(|tree| tree.argument);
            by_hand.iter().try_for_each(|tree| self.check(goal, tree))?;
            return Ok(Claim { goal, argument, cut_at: None, by_hand, is_checked: true });
        } else if whole.is_none() && self.depth.is_none() && work > MOST_WORK_FOR_A_CUT_TREE {
            return Ok(Claim {
                goal,
                argument: Argument::Unshown,
                cut_at: Some(0),
                by_hand: None,
                is_checked: false,
            });
        }
        let Tree { argument, cut_at } =
            whole.map_or_else(|| self.explainer.cut_tree(goal, self.depth), Ok)?;
        self.check(goal, &argument)?;
        Ok(Claim { goal, argument, cut_at, by_hand: None, is_checked: true })
    }

    fn strategy(&mut self, goal: Goal) -> Result<Option<Argument>> {
        for name in self.explainer.strategies(goal) {
            let argument = Argument::Strategy(name);
            if self.explainer.always_reaches(goal, name)? && self.passes(goal, &argument)? {
                return Ok(Some(argument));
            }
        }
        Ok(None)
    }

    /// False if it is too much for the checker, while the job itself may go on.
    fn passes(&mut self, goal: Goal, argument: &Argument) -> Result<bool> {
        match self.check(goal, argument) {
            Err(Error::Limit(_)) => self.explainer.game.watch.check().map(|()| false),
            checked => checked.map(|()| true),
        }
    }

    fn check(&mut self, goal: Goal, argument: &Argument) -> Result<()> {
        let watch = self.explainer.game.watch;
        avoider_check::check_argument(self.header, goal, argument, &mut self.explainer, watch).map_err(|error| match error {
            Error::Check(_) => error.at("the checker rejects the explanation that was found, which is a fault of this program"),
            limit => limit,
        })
    }
}
