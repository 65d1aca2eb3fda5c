//! The *score* of a game in which only one side's sets count: how many he owns in the end, with perfect play.

use crate::{Options, Prepared, Solver};
use avoider_basics::Result;
use avoider_basics::limits::Watch;
use avoider_families::instance::Instance;
use avoider_families::sets::SetSystem;
use avoider_rules::state::State;
use avoider_rules::{Move, Rulebook, Side, Winner};

/// The work that a first guess at an upper bound may take.
const GUESS: u64 = 1 << 21;

/// The games on one list of sets that differ in how many are needed.
pub struct Scoring<'a> {
    sets: &'a SetSystem,
    rulebook: Rulebook,
    options: Options,
    watch: &'a Watch,
    /// The score is at least this.
    pub least: u32,
    /// And at most this.
    pub most: u32,
    /// The positions searched.
    pub positions: u64,
    /// The solvers that have shown the two bounds.
    shown_by: [Option<Solver>; 2],
}

impl<'a> Scoring<'a> {
    /// Nothing is known yet.
    pub fn new(
        sets: &'a SetSystem,
        rulebook: Rulebook,
        options: Options,
        watch: &'a Watch,
    ) -> Self {
        // Three solvers are alive at a time.
        let options = Options { table_bytes: Some(watch.memory() / 4), ..options };
        Scoring {
            sets,
            rulebook,
            options,
            watch,
            least: 0,
            most: sets.sets().len() as u32,
            positions: 0,
            shown_by: [None, None],
        }
    }

    /// A solver of the game that so many sets decide.
    pub fn solver(&self, needed: u32, proves: bool) -> Result<Solver> {
        let mut sets = self.sets.clone();
        sets.needed = needed;
        let prepared = Prepared::new(&Instance::Sets(sets).into(), self.rulebook.game, self.watch);
        prepared.solver(self.rulebook, Options { proves, ..self.options }, self.watch.clone())
    }

    /// The side who gains by each set.
    pub fn gainer(&self) -> Winner {
        self.rulebook.winner(Some(Side::P))
    }

    /// Moves a bound to this number, unless that takes more than so much work.
    fn ask(&mut self, state: State, needed: u32, work: u64) -> Result<()> {
        let mut solver = self.solver(needed, false)?;
        let winner = solver.winner_within(state, work);
        self.positions += solver.positions();
        match winner? {
            Some(winner) if winner == self.gainer() => {
                (self.least, self.shown_by[0]) = (needed, Some(solver))
            }
            Some(_) => (self.most, self.shown_by[1]) = (needed - 1, Some(solver)),
            None => {}
        }
        Ok(())
    }

    /// Finds the score from a state. At a limit the bounds stay as far as they have come.
    pub fn narrow(&mut self, state: State) -> Result<u32> {
        // Questions far from the score are easy, so a bisection on a budget finds an upper bound.
        let mut hard = self.least;
        while hard.max(self.least) < self.most {
            let needed = (hard.max(self.least) + self.most).div_ceil(2);
            self.ask(state, needed, GUESS)?;
            hard = if self.most < needed { hard } else { needed };
        }
        while self.least < self.most {
            self.ask(state, self.least + 1, u64::MAX)?;
        }
        Ok(self.least)
    }

    /// A move that keeps the score, once that is known, unless the game is over. The side who gains by sets
    /// plays for so many, and the other against one more.
    pub fn keeping_move(&mut self, state: State) -> Result<Option<Move>> {
        let is_gainers_move = self.rulebook.game.name_of(state.mover()) == self.gainer();
        if let Some(lower) = self.shown_by[0].as_mut().filter(|_| is_gainers_move)
            && let Some(step) = lower.keeping_move(state)?
        {
            return Ok(Some(step));
        }
        if self.shown_by[1].is_none() {
            self.shown_by[1] = Some(self.solver(self.most + 1, false)?);
        }
        self.shown_by[1].as_mut().map_or(Ok(None), |upper| upper.keeping_move(state))
    }
}
