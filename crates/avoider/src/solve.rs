//! Exact answers for small games.

use crate::{
    Element, Error, Limits, Result, Setup, Side, Technique, Terms, ThresholdReport, Winner,
};
use avoider_core::atomic::AtomicFile;
use avoider_core::board::Board;
use avoider_core::state::{Move, State};
use avoider_core::{ensure, moves};
use avoider_lab::thresholds::Cell;
use avoider_solver::{Options, Prepared, Solver, Techniques};
use serde::Serialize;
use serde_json::json;
use std::path::PathBuf;

/// An exact search on a board of at most 128 elements, to be [`run`](Self::run).
///
/// ```
/// use avoider::{Setup, Solve, Winner};
///
/// let setup = Setup::new("K6", "cycle")?.bias("1:6")?;
/// assert_eq!(Solve::new(&setup).run()?.winner, Winner::Enforcer);
/// assert_eq!(Solve::new(&setup).thresholds()?.winners, "EAAAAEAAAAAAAA");
/// # Ok::<(), avoider::Error>(())
/// ```
#[must_use]
pub struct Solve<'a> {
    setup: &'a Setup,
    from: Option<String>,
    proof: Option<PathBuf>,
    follows: bool,
    options: Options,
    limits: Limits,
}

/// Who wins a game with best play.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SolveReport {
    /// The board's name.
    pub board: String,
    /// The family's name, if the losing sets are not listed.
    pub family: Option<String>,
    /// The rules, the bias as integers, and the starter.
    #[serde(flatten)]
    pub terms: Terms,
    /// How much of a set counts as all of it.
    pub fraction: String,
    /// The winner, or unknown if a limit came first.
    pub winner: Winner,
    /// The positions searched to find the winner.
    pub positions: u64,
    /// The time that took.
    pub seconds: f64,
    /// The size of the board.
    pub elements: u64,
    /// The number of symmetries of the board that were found; None if it is 2^128 or more.
    pub symmetries: Option<u128>,
    /// The turns that lead to the position solved.
    pub from: Vec<Taken>,
    /// The player to move there, unless the game is over.
    pub to_move: Option<Winner>,
    /// A best next element. None if it is best to end the turn, or there is no move.
    pub best_move: Option<Element>,
    /// A line of best play, up to the point where a set is complete or the board is full.
    pub line: Vec<Taken>,
    /// The winner after each legal move, if a position was given.
    pub moves: Vec<Rated>,
    /// The number of positions in the proof, if one was written.
    pub proof_positions: Option<u64>,
    /// Whether everything asked for was done within the limits.
    pub complete: bool,
    /// What else a reader should know.
    pub notes: Vec<String>,
}

/// The elements that a player takes in one turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Taken {
    /// The player, by his name in this game.
    pub player: Winner,
    /// The elements.
    pub elements: Vec<Element>,
}

/// A legal move, and who wins after it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Rated {
    /// The element taken, or None for ending the turn.
    pub element: Option<Element>,
    /// The winner with best play from there.
    pub winner: Winner,
}

impl<'a> Solve<'a> {
    /// A search of the whole game, on all cores and with every technique.
    pub fn new(setup: &'a Setup) -> Self {
        Solve {
            setup,
            from: None,
            proof: None,
            follows: true,
            options: Options::default(),
            limits: Limits::default(),
        }
    }

    /// Starts after these moves, such as `"0-1 2-3"`, and rates each move there. A `/` ends a turn;
    /// without any, each turn is as short as the rules allow.
    pub fn from(self, moves: &str) -> Self {
        Solve { from: Some(moves.into()), ..self }
    }

    /// Writes a proof there, which [`verify`](crate::verify) checks.
    pub fn proof(self, path: impl Into<PathBuf>) -> Self {
        Solve { proof: Some(path.into()), ..self }
    }

    /// Finds the winner, and no best move or line of play.
    pub fn winner_only(self) -> Self {
        Solve { follows: false, ..self }
    }

    /// Uses so many threads; 0 means one for each core.
    pub fn threads(mut self, threads: usize) -> Self {
        self.options.threads = threads;
        self
    }

    /// Switches a technique off. The answer stays the same.
    pub fn without(mut self, technique: Technique) -> Self {
        self.options.techniques = self.options.techniques.without(technique);
        self
    }

    /// Searches by minimax with a table and symmetry, and no theory.
    pub fn plain(mut self) -> Self {
        self.options.techniques = Techniques::plain();
        self
    }

    /// Sets the limits on time and memory.
    pub fn limits(self, limits: Limits) -> Self {
        Solve { limits, ..self }
    }

    /// Solves the (p:b) game at every b, where p is the setup's. The time limit is for each b.
    pub fn thresholds(self) -> Result<ThresholdReport> {
        self.thresholds_by(&mut |_, _, search| search())
    }

    /// The same, with a caller who watches the cells or has them solved elsewhere.
    #[doc(hidden)]
    pub fn thresholds_by(self, cell: &mut Cell) -> Result<ThresholdReport> {
        ensure!(
            self.from.is_none() && self.proof.is_none(),
            Input,
            "thresholds take neither a position nor a proof"
        );
        let board =
            self.setup.board.small().and_then(|_| self.setup.played(&self.limits.start()))?;
        avoider_lab::thresholds::solve(
            &board,
            self.setup.terms(&mut Vec::new())?,
            self.options,
            &self.limits,
            cell,
        )
    }

    /// Solves the game. Reaching a limit is no error: the report then says what is unknown.
    pub fn run(mut self) -> Result<SolveReport> {
        let (watch, mut notes) = (self.limits.start(), Vec::new());
        let board = &self.setup.board.small().and_then(|_| self.setup.played(&watch))?;
        let (instance, terms) = (board.small()?, self.setup.terms(&mut notes)?);
        let (steps, state) = moves::parse(self.from.as_deref().unwrap_or(""), board, terms)?;
        self.setup.check_storable(self.proof.is_some())?;
        let file = self.proof.as_deref().map(AtomicFile::create).transpose()?;
        if file.is_some() {
            ensure!(
                self.options.techniques.has(Technique::Threats),
                Input,
                "a proof needs the technique `threats`"
            );
            self.options.table_bytes = Some(watch.memory() / 3);
        }
        let to_move =
            state.result(&instance, terms).is_none().then(|| terms.game.name_of(state.mover));
        let prepared = Prepared::new(instance, terms.game, &watch);
        let mut solver = prepared.solver(terms, self.options, watch.clone());
        let winner = solver.winner(state);
        let mut report = SolveReport {
            board: board.name.clone(),
            family: board.family().map(ToString::to_string),
            terms,
            winner: *winner.as_ref().unwrap_or(&Winner::Unknown),
            positions: solver.positions(),
            seconds: watch.seconds(),
            fraction: board.fraction().to_string(),
            elements: board.size(),
            symmetries: prepared.symmetries(),
            from: turns(board, terms, solver.start(), &steps),
            to_move,
            best_move: None,
            line: Vec::new(),
            moves: Vec::new(),
            proof_positions: None,
            complete: true,
            notes,
        };
        let mut stopped =
            Vec::from_iter(winner.err().map(|limit| (limit, "the winner is unknown")));
        if stopped.is_empty() {
            if let Some(file) = file {
                let proved = report.prove(&mut solver, board, &steps, state, file);
                stopped.extend(proved.err().map(|limit| (limit, "no proof was written")));
            }
            if self.follows {
                let followed = report.follow(&mut solver, board, state);
                stopped
                    .extend(followed.err().map(|limit| (limit, "the line of play is cut short")));
            }
        }
        if self.from.is_some() && to_move.is_some() {
            stopped.extend(
                report
                    .rate(&mut solver, board, state)
                    .err()
                    .map(|limit| (limit, "some moves are not rated")),
            );
        }
        for (error, effect) in stopped {
            let Error::Limit(cause) = error else { return Err(error) };
            report.notes.push(format!("{cause}, so {effect}"));
            report.complete = false;
        }
        Ok(report)
    }
}

fn element(board: &Board, step: Move) -> Option<Element> {
    step.element().map(|index| board.element(index.into()))
}

fn turns(board: &Board, terms: Terms, mut state: State, steps: &[Move]) -> Vec<Taken> {
    let (mut turns, mut last): (Vec<Taken>, Option<Side>) = (Vec::new(), None);
    for &step in steps {
        if last.replace(state.mover) != Some(state.mover) {
            turns.push(Taken { player: terms.game.name_of(state.mover), elements: Vec::new() });
        }
        turns.last_mut().into_iter().for_each(|turn| turn.elements.extend(element(board, step)));
        state = state.after(step, terms);
    }
    turns
}

impl SolveReport {
    fn follow(&mut self, solver: &mut Solver, board: &Board, start: State) -> Result<()> {
        let (mut steps, mut state) = (Vec::new(), start);
        let ended = loop {
            match solver.best_move(state) {
                Ok(Some(step)) => {
                    steps.push(step);
                    state = state.after(step, self.terms);
                }
                end => break end.map(drop),
            }
        };
        self.best_move = steps.first().and_then(|&step| element(board, step));
        self.line = turns(board, self.terms, start, &steps);
        ended
    }

    fn rate(&mut self, solver: &mut Solver, board: &Board, state: State) -> Result<()> {
        let mut ended = Ok(());
        for step in state.moves() {
            let winner = solver.winner(state.after(step, self.terms)).unwrap_or_else(|limit| {
                ended = Err(limit);
                Winner::Unknown
            });
            self.moves.push(Rated { element: element(board, step), winner });
        }
        ended
    }

    fn prove(
        &mut self,
        solver: &mut Solver,
        board: &Board,
        steps: &[Move],
        state: State,
        mut file: AtomicFile,
    ) -> Result<()> {
        let picks = steps.iter().map(|step| json!(step.element()));
        let mut header = board.header("avoider-proof", 1, self.terms);
        header.extend([("from".into(), picks.collect()), ("winner".into(), json!(self.winner))]);
        file.json_line(&header)?;
        let positions = solver.prove(state, &mut file)?;
        file.commit()?;
        self.proof_positions = Some(positions);
        Ok(())
    }
}
