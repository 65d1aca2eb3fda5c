//! Finds the simplest argument for a result. Nothing here is trusted: the checker tests what it finds.
//!
//! `reasons` has the arguments that need no cases, `planner` looks for a small tree of cases, and
//! `tree` refers each repeated position to its first place.

mod cases;
mod planner;
mod reasons;
mod rules;
mod tree;

pub use reasons::Weights;
pub use rules::{Share, TurnGame};
pub use tree::Tree;

use avoider_arena::referee;
use avoider_basics::bits::Elements;
use avoider_basics::{Error, Result, words};
use avoider_boards::edge_board::EdgeBoard;
use avoider_check::argument::{Argument, Goal, Hints};
use avoider_files::atomic::AtomicFile;
use avoider_files::header::Header;
use avoider_players::registry::{self, Factory};
use avoider_players::seat::Seat;
use avoider_refute::positions::{Fixed, Refuter};
use avoider_rules::Side;
use avoider_rules::state::State;
use avoider_solver::{Options, Solver};
use planner::Planner;

words! {
    /// A kind of explanation, from the simplest.
    #[derive(PartialOrd, Ord)]
    #[non_exhaustive]
    Reason, "reason" {
        /// A count of picks, which includes who has the last one.
        Count = "count",
        /// A criterion, with its sum.
        Criterion = "criterion",
        /// A pairing.
        Pairing = "pairing",
        /// A theorem about the family, with its certificate.
        Theorem = "theorem",
        /// A built-in strategy that wins against every opponent.
        Strategy = "strategy",
        /// A tree of cases.
        Cases = "cases",
    }
}

impl Reason {
    /// The kind that an argument is of.
    #[doc(hidden)]
    pub fn of(argument: &Argument) -> Reason {
        use Argument::*;
        match argument {
            Over | TooFew(_) | TooMany | Reserve(_) | Threat => Reason::Count,
            Criterion(_) => Reason::Criterion,
            Pairing(..) => Reason::Pairing,
            Trees(_) | Cut(_) | Extremal | Few => Reason::Theorem,
            Strategy(_) => Reason::Strategy,
            Turn(..) | Cases(_) | Same { .. } | Unshown => Reason::Cases,
        }
    }
}

/// A strategy is searched in so much memory, which is some 30,000 positions on K7, and in far less
/// if the sets are many. A limit on the time would make the explanation depend on the machine.
const BYTES_FOR_A_STRATEGY: u64 = 3 << 20;

/// The search for arguments in one game.
pub struct Explainer<'a> {
    /// The game.
    pub game: &'a TurnGame<'a>,
    /// The position that is explained.
    pub start: State,
    /// The first line of a proof about this game.
    header: &'a Header,
    options: Options,
    pub(crate) solver: Solver,
    /// The strategy that is being checked.
    seated: Option<(&'static str, Side, Box<Factory<'static>>)>,
}

impl<'a> Explainer<'a> {
    /// One for the position after these picks.
    pub fn new(
        game: &'a TurnGame<'a>,
        header: &'a Header,
        picks: &[Option<u8>],
        threads: usize,
    ) -> Result<Explainer<'a>> {
        let table_bytes = Some(game.watch.memory() / 5);
        let options = Options { threads, table_bytes, ..Options::default() };
        let solver = game.prepared.solver(game.rulebook, options, game.watch.clone())?;
        let start = game.after_picks(picks);
        Ok(Explainer { game, start, header, options, solver, seated: None })
    }

    /// The winner, by exact search.
    pub fn winner(&mut self) -> Result<avoider_rules::Winner> {
        self.solver.winner(self.start)
    }

    /// An argument of this kind that needs no search of the game.
    pub fn simple(&self, goal: Goal, reason: Reason) -> Result<Option<Argument>> {
        match reason {
            Reason::Count => reasons::count(self.game, goal, self.start),
            Reason::Criterion => {
                Ok(self.weights(goal).map(|weights| Argument::Criterion(weights.name)))
            }
            Reason::Pairing => {
                Ok(reasons::pairing(self.game, goal, self.start, reasons::FIRST_STEPS))
            }
            Reason::Theorem => Ok(reasons::theorem(self.game, goal, self.start)),
            Reason::Strategy | Reason::Cases => Ok(None),
        }
    }

    /// The sum of a criterion that shows the goal.
    pub fn weights(&self, goal: Goal) -> Option<Weights> {
        reasons::criterion(self.game, goal).filter(|_| self.is_at_start())
    }

    fn is_at_start(&self) -> bool {
        self.start == self.game.after_picks(&[]) && self.game.rulebook.fixed_order.is_none()
    }

    /// The built-in strategies that are worth a try. `perfect` would explain nothing.
    pub fn strategies(&self, goal: Goal) -> Vec<&'static str> {
        let is_small = self.is_at_start() && self.game.sets(Side::P).is_some();
        let names = registry::strategies(goal.side).into_iter().map(|(name, _)| name);
        names
            .filter(|&name| is_small && name != "perfect" && !registry::may_use_seed(name))
            .collect()
    }

    /// Whether a search of every reply, within its budget, shows that a strategy reaches the goal.
    pub fn always_reaches(&mut self, goal: Goal, name: &'static str) -> Result<bool> {
        let &TurnGame { board, rulebook, watch, .. } = self.game;
        let side = goal.side;
        let seat = Seat { board, rulebook, side, seed: 0, threads: 1, watch };
        let Some(seated) = registry::seat(name, &seat).ok().filter(|seated| seated.positional)
        else {
            return watch.check().map(|()| false);
        };
        let fixed = Fixed {
            edge_board: EdgeBoard::new(board),
            prepared: self.game.prepared.clone(),
            rulebook,
            side,
            factory: &*seated.factory,
            watch: &watch
                .rest(None)
                .memory(BYTES_FOR_A_STRATEGY / self.game.dearness().pow(2))
                .start(),
        };
        let worst = Refuter::new(&fixed).worst();
        self.seated = Some((name, side, seated.factory));
        watch.check().map(|()| worst.is_ok_and(|(worst, _)| goal.is_met_by(worst, rulebook.game)))
    }

    /// A whole tree that is small enough to read, if one is found.
    pub fn whole_tree(&mut self, goal: Goal) -> Result<Option<Tree>> {
        Planner::new(self.game, &mut self.solver, goal).whole(self.start)
    }

    /// A tree that is cut at this depth, or else as deep as can be read.
    pub fn cut_tree(&mut self, goal: Goal, depth: Option<u32>) -> Result<Tree> {
        Planner::new(self.game, &mut self.solver, goal).cut(self.start, depth)
    }
}

impl Hints for Explainer<'_> {
    fn renaming(&mut self, sets: [Elements; 2]) -> Vec<u8> {
        self.game.to_normal(sets)
    }

    fn turn(&mut self, strategy: &str, picks: &[Option<u8>]) -> Result<Elements> {
        let &TurnGame { board, rulebook, watch, .. } = self.game;
        let state = self.game.after_picks(picks);
        let seated =
            self.seated.as_ref().filter(|seated| (seated.0, seated.1) == (strategy, state.mover()));
        let (_, _, factory) =
            seated.ok_or_else(|| Error::Check(format!("{strategy} is not seated")))?;
        let taken =
            referee::advise(EdgeBoard::new(board), rulebook, state, &mut *factory(), watch)?;
        Ok(taken.into_iter().map(|e| e as u8).collect())
    }

    fn proof(&mut self, ways: &[Vec<Option<u8>>]) -> Result<Vec<u8>> {
        let &TurnGame { rulebook, watch, ref prepared, .. } = self.game;
        // This solver keeps a claim for all that it solves, which the other could not afford.
        let mut prover =
            prepared.solver(rulebook, Options { proves: true, ..self.options }, watch.clone())?;
        let states = Vec::from_iter(ways.iter().map(|picks| self.game.after_picks(picks)));
        states.iter().try_for_each(|&state| prover.winner(state).map(drop))?;
        AtomicFile::gather(|file| prover.prove(&states, self.header.clone(), file).map(drop))
    }
}
