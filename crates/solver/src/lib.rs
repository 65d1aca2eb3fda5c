//! Exact search for games on at most 128 elements.
//!
//! This crate is internal to `avoider`: only what that crate re-exports is stable.

mod board;
mod engine;
mod listing;
mod oracle;
mod position;
mod proof;
mod search;
mod symmetry;
mod table;
mod techniques;
mod theory;
mod word;

pub use techniques::{Technique, Techniques};

use avoider_core::Result;
use avoider_core::atomic::AtomicFile;
use avoider_core::instance::{Instance, MAX_SOLVED};
use avoider_core::limits::Watch;
use avoider_core::rules::{Game, Rules, Terms, Winner};
use avoider_core::state::{Move, State};
use board::Board;
use engine::{Engine, Solve};
use search::Shared;
use std::marker::PhantomData;
use std::sync::Arc;
use theory::{Maker, Minimax, Monotone, Strict};
use word::Word;

/// What the program and each thread need beside the table.
const RESERVED: u64 = 8 << 20;
const RESERVED_PER_THREAD: u64 = 4 << 20;

/// How to search. None of it changes an answer.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// The techniques in use.
    pub techniques: Techniques,
    /// The number of threads; 0 for all cores.
    pub threads: usize,
    /// The most bytes for the table, if it is not to have all the memory allowed.
    pub table_bytes: Option<u64>,
}

/// The minimal losing sets of a small instance, unless they are too many to find.
pub fn minimal_sets(instance: &Instance, watch: &Watch) -> Option<Vec<u128>> {
    let (most, effort) = listing::LONG;
    listing::minimal_sets(instance, &symmetry::Symmetry::of(instance), most, effort, watch)
}

#[derive(Clone)]
enum Width {
    Narrow(Arc<Board<u64>>),
    Wide(Arc<Board<u128>>),
}

/// An instance made ready for one kind of game, at any bias and under either rules.
#[derive(Clone)]
pub struct Prepared {
    instance: Arc<Instance>,
    board: Width,
}

impl Prepared {
    /// Finds the symmetries of a small instance and, where that pays, lists its sets.
    pub fn new(instance: Arc<Instance>, game: Game, watch: &Watch) -> Prepared {
        assert!(instance.size() <= MAX_SOLVED);
        let board = match instance.size() {
            ..=64 => Width::Narrow(Arc::new(Board::new(&instance, game, watch))),
            _ => Width::Wide(Arc::new(Board::new(&instance, game, watch))),
        };
        Prepared { instance, board }
    }

    /// Whether these elements include a losing set.
    pub fn contains(&self, set: u128) -> bool {
        match &self.board {
            Width::Narrow(board) => board.oracle.contains(set as u64),
            Width::Wide(board) => board.oracle.contains(set),
        }
    }

    /// The number of symmetries found, if it fits.
    pub fn symmetries(&self) -> Option<u128> {
        match &self.board {
            Width::Narrow(board) => board.symmetry.order(),
            Width::Wide(board) => board.symmetry.order(),
        }
    }

    /// A solver with an empty table.
    pub fn solver(&self, terms: Terms, options: Options, watch: Watch) -> Solver {
        let engine = match &self.board {
            Width::Narrow(board) => engine(board, terms, options, watch),
            Width::Wide(board) => engine(board, terms, options, watch),
        };
        Solver { instance: Arc::clone(&self.instance), terms, engine }
    }
}

fn engine<W: Word>(
    board: &Arc<Board<W>>,
    terms: Terms,
    options: Options,
    watch: Watch,
) -> Box<dyn Solve> {
    let wanted = avoider_core::limits::threads(options.threads);
    // A thread's stack of narrowed lists is a few times the whole list.
    let each = RESERVED_PER_THREAD + 8 * board.list.as_deref().map_or(0, size_of_val) as u64;
    let threads = wanted.min((watch.memory() / 2 / each) as usize).max(1);
    let spare =
        watch.memory().saturating_sub(RESERVED + threads as u64 * each).max(watch.memory() / 8);
    let shared = Shared::new(
        terms,
        options.techniques,
        spare.min(options.table_bytes.unwrap_or(spare)),
        threads,
        watch,
    );
    let board = Arc::clone(board);
    match (terms.game, terms.rules, options.techniques.has(Technique::Threats)) {
        (Game::AvoiderEnforcer, Rules::Strict, true) => {
            Box::new(Engine::<W, Strict> { board, shared, threads, theory: PhantomData })
        }
        (Game::AvoiderEnforcer, Rules::Monotone, true) => {
            Box::new(Engine::<W, Monotone> { board, shared, threads, theory: PhantomData })
        }
        (Game::MakerBreaker, _, true) => {
            Box::new(Engine::<W, Maker> { board, shared, threads, theory: PhantomData })
        }
        _ => Box::new(Engine::<W, Minimax> { board, shared, threads, theory: PhantomData }),
    }
}

/// Solves positions of one game, and remembers what it has found. A limit is an error, never a
/// guess.
pub struct Solver {
    instance: Arc<Instance>,
    terms: Terms,
    engine: Box<dyn Solve>,
}

impl Solver {
    /// The start of the game.
    pub fn start(&self) -> State {
        State::start(&self.instance, self.terms)
    }

    /// The winner from a state, with best play on both sides.
    pub fn winner(&mut self, state: State) -> Result<Winner> {
        state.result(&self.instance, self.terms).map_or_else(|| self.engine.winner(state), Ok)
    }

    /// A move that keeps the value of a state, unless the game is over. A player who has lost
    /// avoids losing at once.
    pub fn best_move(&mut self, state: State) -> Result<Option<Move>> {
        match state.result(&self.instance, self.terms) {
            Some(_) => Ok(None),
            None => self.first_keeping_value(state, self.engine.ordered_moves(state)?),
        }
    }

    /// The lowest element that keeps the value of a state, or the end of the turn if that does.
    pub fn lowest_move(&mut self, state: State) -> Result<Option<Move>> {
        let mut moves: Vec<Move> = state.moves().collect();
        moves.sort_by_key(|&step| step != Move::EndTurn);
        self.first_keeping_value(state, moves)
    }

    fn first_keeping_value(&mut self, state: State, moves: Vec<Move>) -> Result<Option<Move>> {
        let (value, terms) = (self.winner(state)?, self.terms);
        if value == terms.game.name_of(state.mover.other()) {
            let goes_on =
                |&step: &Move| state.after(step, terms).result(&self.instance, terms).is_none();
            return Ok(moves.iter().copied().find(goes_on).or(moves.first().copied()));
        }
        for step in moves {
            if self.winner(state.after(step, terms))? == value {
                return Ok(Some(step));
            }
        }
        Ok(None)
    }

    /// Writes the proof of a state's value, after its header, and counts its positions. It needs
    /// [`Technique::Threats`].
    pub fn prove(&mut self, state: State, file: &mut AtomicFile) -> Result<u64> {
        self.engine.prove(state.result(&self.instance, self.terms).is_none().then_some(state), file)
    }

    /// How many positions have been searched so far.
    pub fn positions(&self) -> u64 {
        self.engine.positions()
    }
}
