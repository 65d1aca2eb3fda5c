//! A solver for one theory and one size of sets: its threads, and its answers about real states.

use crate::depth_first;
use crate::hypergraph::Hypergraph;
use crate::key::Key;
use crate::position::{Goal, Position};
use crate::search::{Answer, Halt, Moves, Search, Shared};
use avoider_core::atomic::AtomicFile;
use avoider_core::findings::{Findings, Solved, TASK_WORK};
use avoider_core::frontier::{Frontier, Name, Needed};
use avoider_core::limits::{STACK_BYTES, Watch, with_stack};
use avoider_core::rules::{Contest, Game, Move, Side, Winner};
use avoider_core::searcher::{Searcher, foreign_task};
use avoider_core::state::State;
use avoider_core::{Result, bail};
use rustc_hash::FxHashSet;
use std::marker::PhantomData;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

/// Other threads join in only if a search takes longer than this. Most take less.
const HEAD_START: Duration = Duration::from_millis(2);
/// A helper that finds no idle core asks again after so long.
const RETRY: Duration = Duration::from_millis(20);

/// Writes a proof in some theory.
pub type Prove<const N: usize> =
    fn(&mut Search<N>, &[State], &[Goal], &mut AtomicFile) -> Answer<u64>;

pub struct Engine<P, const N: usize> {
    pub hypergraph: Arc<Hypergraph<N>>,
    pub shared: Shared<N>,
    pub threads: usize,
    /// The positions after which the family is studied, unless that is done or of no use.
    pub study_after: Option<u64>,
    pub prove: Option<Prove<N>>,
    pub theory: PhantomData<fn() -> P>,
}

impl<P: Position<N>, const N: usize> Engine<P, N> {
    /// Runs a search on this thread. It gives None if another thread finishes first, or the budget runs out.
    fn run<R>(&self, job: impl FnOnce(&mut Search<N>) -> Answer<R>) -> Option<Result<R>> {
        let mut search = Search::new(&self.hypergraph, &self.shared);
        let answer = with_stack(N, || job(&mut search)).and_then(|result| search.trusted(result));
        search.report_positions();
        match answer {
            Ok(value) => Some(Ok(value)),
            Err(Halt::Limit(limit)) => Some(Err(*limit)),
            Err(Halt::Finished | Halt::Budget) => None,
            Err(Halt::Solved { .. }) => unreachable!("it is caught at the depth that it names"),
        }
    }

    /// Runs a search while no other thread is running.
    fn run_alone<R>(&self, job: impl FnOnce(&mut Search<N>) -> Answer<R>) -> Result<R> {
        self.run(job).expect("no other thread is running")
    }

    /// Whether the side with bias p reaches his goal.
    fn reaches(&mut self, state: State, goal: Goal) -> Result<bool> {
        let position = self.run_alone(|search| Ok(P::of(search, state, goal)))?;
        self.value(position)
    }

    /// One thread searches until it is clear that studying the family pays. So whether that happens,
    /// and with it the order of moves, does not depend on the threads.
    fn value(&mut self, position: P) -> Result<bool> {
        if let Some(after) = self.study_after
            && after > self.positions()
            && let Some(value) = self.value_within(position, after - self.positions())?
        {
            return Ok(value);
        }
        self.study()?;
        self.value_by_all_threads(position)
    }

    /// The value, if one thread finds it in about so many positions.
    fn value_within(&self, position: P, budget: u64) -> Result<Option<bool>> {
        let answer = self.run(|search| {
            search.budget = budget;
            depth_first::value(search, position)
        });
        answer.transpose()
    }

    /// Studies the family, unless that is done or of no use.
    fn study(&mut self) -> Result<()> {
        if self.study_after.is_some() {
            self.hypergraph = self.hypergraph.studied(&self.shared.watch)?;
            self.study_after = None;
        }
        Ok(())
    }

    /// The first thread to know tells the others.
    fn value_by_all_threads(&self, position: P) -> Result<bool> {
        let work = || {
            let answer = self.run(|search| depth_first::value(search, position));
            self.shared.finished.store(true, Relaxed);
            answer
        };
        let help = || {
            std::thread::park_timeout(HEAD_START);
            while !self.shared.finished.load(Relaxed) {
                if let Some(answer) = self.shared.watch.on_idle_core(work) {
                    return answer;
                }
                std::thread::park_timeout(RETRY);
            }
            None
        };
        let mut answers = Vec::new();
        std::thread::scope(|scope| {
            // A thread that the system refuses is only missed for its speed.
            let spawn = |_| {
                std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, help).ok()
            };
            let helpers = Vec::from_iter((1..self.threads).filter_map(spawn));
            answers.extend(work());
            helpers.iter().for_each(|helper| helper.thread().unpark());
            for helper in helpers {
                answers
                    .extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
        });
        self.shared.finished.store(false, Relaxed);
        assert!(
            !(answers.contains(&Ok(true)) && answers.contains(&Ok(false))),
            "two threads disagree"
        );
        let answer = answers.into_iter().min_by_key(Result::is_err);
        answer.expect("the first thread to stop has an answer or a limit")
    }
}

/// The questions whose answers give the winner.
fn goals(game: Game) -> &'static [Goal] {
    match game.contest() {
        Contest::OneSided => &[Goal::Win],
        Contest::Race => &[Goal::WinOrDraw, Goal::Win],
    }
}

/// Each goal that the side with bias p reaches improves the result by one step.
fn winner<E>(game: Game, mut reaches: impl FnMut(Goal) -> Result<bool, E>) -> Result<Winner, E> {
    let mut winner = game.name_of(Side::Q);
    for &goal in goals(game) {
        if !reaches(goal)? {
            break;
        }
        winner = match goal {
            Goal::WinOrDraw => Winner::Draw,
            Goal::Win => game.name_of(Side::P),
        };
    }
    Ok(winner)
}

/// The legal moves, with the hinted ones first.
fn in_order(state: State, hints: &[Move]) -> Vec<Move> {
    let place = |step: Move| hints.iter().position(|&hint| hint == step).unwrap_or(usize::MAX);
    let mut moves = Vec::from_iter(state.moves());
    moves.sort_by_key(|&step| (place(step), step != Move::EndTurn));
    moves
}

/// Where this fails, the compiler leaves out all that follows it.
#[inline(always)]
fn check_clusters() -> Result<()> {
    avoider_core::ensure!(avoider_core::HAS_CLUSTERS, Input, "a search cannot be split here");
    Ok(())
}

impl<P: Position<N>, const N: usize> Searcher for Engine<P, N> {
    fn winner(&mut self, state: State) -> Result<Winner> {
        winner(self.shared.rulebook.game, |goal| self.reaches(state, goal))
    }

    fn ordered_moves(&mut self, state: State) -> Result<Vec<Move>> {
        let hints = self.run_alone(|search| {
            let position = P::of(search, state, goals(self.shared.rulebook.game)[0]);
            if position.glance(search).is_some() {
                return Ok(Moves::new());
            }
            position.narrow(search);
            position.candidates(search)
        })?;
        Ok(in_order(state, &hints))
    }

    fn prove(&mut self, states: &[State], file: &mut AtomicFile) -> Result<u64> {
        let Some(prove) = self.prove else { bail!(Input, "a proof needs the technique `threats`") };
        self.run_alone(|search| prove(search, states, goals(self.shared.rulebook.game), file))
    }

    fn positions(&self) -> u64 {
        self.shared.positions.load(Relaxed)
    }

    fn set_watch(&mut self, watch: Watch) {
        self.shared.watch = watch;
    }

    fn record_in(&mut self, findings: Arc<Findings>) {
        self.shared.findings = Some(findings);
    }

    fn learn(&mut self, solved: Solved) {
        self.study_after = self.study_after.map(|after| after.saturating_sub(solved.positions()));
        self.shared.learn(solved);
    }

    fn pass(
        &mut self,
        state: State,
        opened: &FxHashSet<Name>,
    ) -> Result<Result<Winner, Vec<Needed>>> {
        check_clusters()?;
        self.study()?;
        self.run_alone(|search| {
            search.frontier = Some(Frontier::new(opened.clone()));
            let winner = winner(self.shared.rulebook.game, |goal| {
                let position = P::of(search, state, goal);
                depth_first::value(search, position)
            })?;
            Ok(search.frontier.take().expect("it was set above").conclude(winner))
        })
    }

    fn supply(&mut self, needed: &Needed, budget: Option<u64>) -> Result<bool> {
        check_clusters()?;
        let position: P = serde_json::from_str(&needed.position).map_err(|_| foreign_task())?;
        let key = Key::named(&needed.name).ok_or_else(foreign_task)?;
        let before = self.positions();
        let value = match budget {
            Some(budget) => self.value_within(position, budget)?,
            None => Some(self.value(position)?),
        };
        let positions = (self.positions() - before).max(1 << TASK_WORK);
        Ok(value.inspect(|&value| self.shared.store(&key, value, positions)).is_some())
    }
}
