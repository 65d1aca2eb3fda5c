//! A solver for one width of word and one theory: its threads, and its answers about real states.

use crate::board::Board;
use crate::proof;
use crate::search::{Answer, Halt, PASS, Search, Shared};
use crate::theory::Theory;
use crate::word::Word;
use avoider_core::Result;
use avoider_core::atomic::AtomicFile;
use avoider_core::limits::STACK_BYTES;
use avoider_core::rules::{Game, Side, Winner};
use avoider_core::state::{Move, State};
use std::marker::PhantomData;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

/// Other threads join in only if a search takes longer than this.
const HEAD_START: Duration = Duration::from_millis(2);

/// An [`Engine`] with its types erased. States are of games that are not over.
pub trait Solve: Send + Sync {
    fn winner(&self, state: State) -> Result<Winner>;
    /// The legal moves, with those that the search would try first in front.
    fn ordered_moves(&self, state: State) -> Result<Vec<Move>>;
    fn positions(&self) -> u64;
    /// Writes all of a proof but its header, and counts its positions. `state` is None if the game
    /// is over.
    fn prove(&self, state: Option<State>, file: &mut AtomicFile) -> Result<u64>;
}

pub struct Engine<W, T> {
    pub board: Arc<Board<W>>,
    pub shared: Shared<W>,
    pub threads: usize,
    pub theory: PhantomData<fn() -> T>,
}

impl<W: Word, T: Theory> Engine<W, T> {
    /// Runs a search on this thread alone.
    pub fn alone<R>(&self, job: impl FnOnce(&mut Search<W>) -> Answer<R>) -> Option<Result<R>> {
        let mut search = Search::new(&self.board, &self.shared);
        let answer = job(&mut search);
        search.flush();
        match answer {
            Ok(value) => Some(Ok(value)),
            Err(Halt::Limit(limit)) => Some(Err(*limit)),
            Err(_) => None,
        }
    }

    /// Whether the side with bias p reaches his goal. The first thread to know tells the others.
    fn reaches(&self, state: State, draw_suffices: bool) -> Result<bool> {
        let work = || {
            let answer = self.alone(|search| {
                let position = T::enter(search, state, draw_suffices);
                search.wins::<T>(position)
            });
            self.shared.finished.store(true, Relaxed);
            answer
        };
        let help = || {
            let mut wait = HEAD_START;
            loop {
                std::thread::park_timeout(wait);
                if self.shared.finished.load(Relaxed) {
                    return None;
                } else if let Some(answer) = self.shared.watch.on_idle_core(work) {
                    return answer;
                }
                wait = 10 * HEAD_START;
            }
        };
        let answers: Vec<_> = std::thread::scope(|scope| {
            // A thread that the system refuses is only missed for its speed.
            let spawn = |_| {
                std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, help).ok()
            };
            let helpers: Vec<_> = (1..self.threads).filter_map(spawn).collect();
            let own = work();
            helpers.iter().for_each(|helper| helper.thread().unpark());
            let joined = helpers.into_iter().map(|helper| {
                helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            });
            joined.chain([own]).flatten().collect()
        });
        self.shared.finished.store(false, Relaxed);
        answers
            .into_iter()
            .min_by_key(Result::is_err)
            .expect("the first thread to stop has an answer or a limit")
    }
}

impl<W: Word, T: Theory> Solve for Engine<W, T> {
    fn winner(&self, state: State) -> Result<Winner> {
        let game = self.shared.terms.game;
        Ok(if game == Game::AvoiderAvoider && self.reaches(state, true)? {
            if self.reaches(state, false)? { Winner::First } else { Winner::Draw }
        } else if game != Game::AvoiderAvoider && self.reaches(state, false)? {
            game.name_of(Side::Avoider)
        } else {
            game.name_of(Side::Enforcer)
        })
    }

    fn ordered_moves(&self, state: State) -> Result<Vec<Move>> {
        let hints = self.alone(|search| {
            let mut position = T::enter(search, state, true);
            if T::settle(search, &mut position).is_some() {
                return Ok(Default::default());
            }
            T::prepare(search, position);
            T::candidates(search, position)
        });
        let hints = hints.expect("no other thread is running")?;
        let mut moves: Vec<Move> = state.moves().collect();
        let code = |step: Move| if let Move::Take(e) = step { e } else { PASS };
        let place =
            |step: Move| hints.iter().position(|&hint| hint == code(step)).unwrap_or(usize::MAX);
        moves.sort_by_key(|&step| (place(step), step != Move::EndTurn));
        Ok(moves)
    }

    fn prove(&self, state: Option<State>, file: &mut AtomicFile) -> Result<u64> {
        let goals = if self.shared.terms.game == Game::AvoiderAvoider {
            &[true, false][..]
        } else {
            &[false]
        };
        let proved = self.alone(|search| proof::write::<W, T>(search, state, goals, file));
        proved.expect("no other thread is running")
    }

    fn positions(&self) -> u64 {
        self.shared.positions.load(Relaxed)
    }
}
