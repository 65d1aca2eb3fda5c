//! What is reported of a solved game: its winner, a line of play, the rated moves and a proof.

use crate::{Element, Error, Result, Score, Setup, Side, Winner};
use avoider_boards::board::Board;
use avoider_boards::moves;
use avoider_files::atomic::AtomicFile;
use avoider_rules::state::State;
use avoider_rules::{Move, Rulebook};
use avoider_solver::Solver;
use serde::Serialize;
use serde_json::json;

/// Who wins a game with best play.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SolveReport {
    /// The board's name.
    pub board: String,
    /// The family's name, if the losing sets are not listed.
    pub family: Option<String>,
    /// The format and the size of the board as it was read, if it came from a file.
    pub read: Option<String>,
    /// The rules, with the bias as numbers.
    #[serde(flatten)]
    pub rulebook: Rulebook,
    /// How much of a set counts as all of it.
    pub fraction: String,
    /// The winner, or unknown if a limit came first.
    pub winner: Winner,
    /// After [`fastest`](crate::Solve::fastest): the least number of rounds within which the winner wins. It is None if
    /// he needs no set to be completed, or if a limit came first.
    #[serde(skip)]
    pub length: Option<u64>,
    /// The same, if it was asked for.
    #[serde(rename = "length", skip_serializing_if = "Option::is_none")]
    pub(crate) asked_length: Option<Option<u64>>,
    /// If a limit came before the length was found: the least and the most that it can be. With no winner
    /// known there is no most, and the least holds for whoever completes a set.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length_bounds: Option<(u64, Option<u64>)>,
    /// After [`score`](crate::Solve::score): how many sets the side with bias p ends up owning. The winner is
    /// then that of the game that one set decides.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<Score>,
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
    /// A next element that keeps the result. None for ending the turn, or if there is no move.
    pub best_move: Option<Element>,
    /// A line in which the winner never lets the win go, up to the point where a set is complete
    /// or the board is full. With a length, it is the fastest win against the longest defence.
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

pub(crate) fn element(board: &Board, step: Move) -> Option<Element> {
    step.element().map(|index| board.element(index.into()))
}

#[doc(hidden)]
pub fn turns(board: &Board, rulebook: Rulebook, mut state: State, steps: &[Move]) -> Vec<Taken> {
    let mut turns: Vec<Taken> = Vec::new();
    let mut last: Option<Side> = None;
    for &step in steps {
        if last.replace(state.mover()) != Some(state.mover()) {
            turns
                .push(Taken { player: rulebook.game.name_of(state.mover()), elements: Vec::new() });
        }
        turns.last_mut().into_iter().for_each(|turn| turn.elements.extend(element(board, step)));
        state = state.after(step, rulebook);
    }
    turns
}

impl SolveReport {
    /// A report of which only the game and the position are known.
    pub(crate) fn unknown(
        setup: &Setup,
        board: &Board,
        rulebook: Rulebook,
        steps: &[Move],
    ) -> SolveReport {
        SolveReport {
            board: board.name.clone(),
            family: board.family_name(),
            read: setup.read_as().map(String::from),
            rulebook,
            winner: Winner::Unknown,
            length: None,
            length_bounds: None,
            asked_length: None,
            score: None,
            positions: 0,
            seconds: 0.0,
            fraction: board.fraction().to_string(),
            elements: board.size(),
            symmetries: None,
            from: turns(board, rulebook, State::start(board.size() as usize, rulebook), steps),
            to_move: None,
            best_move: None,
            line: Vec::new(),
            moves: Vec::new(),
            proof_positions: None,
            complete: true,
            notes: Vec::new(),
        }
    }

    /// Notes what a limit has left undone. Any other error ends the job.
    pub(crate) fn bear(&mut self, result: Result<()>, effect: &str) -> Result<()> {
        let Err(Error::Limit(cause)) = result else { return result };
        self.notes.push(format!("{cause}, so {effect}"));
        self.complete = false;
        Ok(())
    }

    /// The state after some moves in the game that the winner has to win; and, with a length, in the game
    /// that ends a round sooner.
    fn states(
        &self,
        solver: &Solver,
        steps: &[Move],
        length: Option<u64>,
    ) -> (State, Option<State>) {
        let sooner = length.and_then(|length| length.checked_sub(1));
        (
            solver.state_within(length.or(self.rulebook.rounds), steps),
            sooner.map(|rounds| solver.state_within(Some(rounds), steps)),
        )
    }

    /// The winner keeps his win. With a length, the loser keeps him from winning a round sooner.
    fn next_move(&self, solver: &mut Solver, steps: &[Move]) -> Result<Option<Move>> {
        let (state, sooner) = self.states(solver, steps, self.length);
        let is_losers_move = self.rulebook.game.name_of(state.mover()) != self.winner;
        let delaying = sooner
            .filter(|_| is_losers_move)
            .map(|sooner| solver.keeping_move(sooner))
            .transpose()?;
        delaying.flatten().map_or_else(|| solver.keeping_move(state), |step| Ok(Some(step)))
    }

    pub(crate) fn measure(&mut self, solver: &mut Solver, steps: &[Move]) -> Result<()> {
        if !self.rulebook.needs_set(self.winner) {
            return Ok(());
        }
        let mut bounds = [0; 2];
        let narrowed = solver.narrow_length(steps, self.winner, &mut bounds);
        match narrowed {
            Ok(()) => self.length = Some(bounds[0]),
            Err(_) => self.length_bounds = Some((bounds[0], Some(bounds[1]))),
        }
        narrowed
    }

    pub(crate) fn follow(
        &mut self,
        solver: &mut Solver,
        board: &Board,
        before: &[Move],
    ) -> Result<()> {
        let mut steps = before.to_vec();
        let ended = loop {
            match self.next_move(solver, &steps) {
                Ok(Some(step)) => steps.push(step),
                end => break end.map(drop),
            }
        };
        let line = &steps[before.len()..];
        self.best_move = line.first().and_then(|&step| element(board, step));
        self.line = turns(board, self.rulebook, self.states(solver, before, self.length).0, line);
        ended
    }

    pub(crate) fn rate(&mut self, solver: &mut Solver, board: &Board, state: State) -> Result<()> {
        let next = Vec::from_iter(state.moves().map(|step| state.after(step, self.rulebook)));
        let mut ended = solver.ask_cluster(&next, |_, _| true);
        for (step, next) in state.moves().zip(next) {
            let winner = solver.winner(next).unwrap_or_else(|limit| {
                ended = Err(limit);
                Winner::Unknown
            });
            self.moves.push(Rated { element: element(board, step), winner });
        }
        ended
    }

    /// Writes the proof of the winner, and counts its claims.
    pub(crate) fn prove(
        &self,
        solver: &mut Solver,
        board: &Board,
        steps: &[Move],
        file: &mut AtomicFile,
    ) -> Result<u64> {
        let picks = steps.iter().map(|step| json!(step.element()));
        let mut header = board.header("avoider-proof", self.rulebook);
        if !moves::passes(steps, board, self.rulebook).is_empty() {
            header.insert("version", 4);
        }
        header.insert("from", Vec::from_iter(picks));
        header.insert("winner", self.winner);
        let mut length = self.length;
        if length.is_none() && solver.wins_sooner(self.states(solver, steps, None).0)? {
            length = solver.length(steps, self.winner)?;
        }
        if let Some(length) = length {
            header.insert("length", length);
        }
        let (state, sooner) = self.states(solver, steps, length);
        solver.prove(&Vec::from_iter([state].into_iter().chain(sooner)), header, file)
    }
}
