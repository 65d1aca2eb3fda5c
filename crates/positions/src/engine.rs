//! A solver for one theory and one size of sets: its answers about real states.

use crate::depth_first;
use crate::hypergraph::Hypergraph;
use crate::position::{Goal, Position};
use crate::proof;
use crate::search::{Answer, Moves, STEPS_PER_POSITION, Search, Shared};
use crate::theorem::dense;
use avoider_basics::{Result, bail};
use avoider_files::atomic::AtomicFile;
use avoider_rules::state::State;
use avoider_rules::{Contest, Game, Move, Side, Winner};
use avoider_search::driver::Driver;
use avoider_search::findings::Solved;
use avoider_search::theory::{ProofForm, Searcher, Theory};
use std::marker::PhantomData;
use std::sync::Arc;

/// Writes a proof in some theory.
pub type Prove<const N: usize> =
    fn(&mut Search<N>, &[State], &[Goal], &mut AtomicFile) -> Answer<u64>;

pub struct Engine<P, const N: usize> {
    pub hypergraph: Arc<Hypergraph<N>>,
    pub shared: Shared<N>,
    /// The steps of work after which the family is studied, unless that is done or of no use.
    pub study_after: Option<u64>,
    /// The same for computing an extremal bound.
    pub bound_after: Option<u64>,
    pub prove: Option<Prove<N>>,
    pub theory: PhantomData<fn() -> P>,
}

impl<P: Position<N>, const N: usize> Engine<P, N> {
    /// Does a job with a new thread's search.
    fn searching<R>(&self, job: impl FnOnce(&mut Search<N>) -> Answer<R>) -> Answer<R> {
        let mut search = Search::new(&self.hypergraph, &self.shared);
        job(&mut search).and_then(|result| search.trusted(result))
    }

    fn alone<R>(&self, job: impl FnOnce(&mut Search<N>) -> Answer<R>) -> Result<R> {
        self.shared.driver.alone(|| self.searching(job))
    }

    /// The value if so many steps of work find it, and the steps that are left.
    fn within(&self, steps: u64, state: State, goal: Goal) -> Result<(Option<bool>, u64)> {
        self.alone(|search| {
            search.patience = steps;
            let value = search.within(u64::MAX, |search| value::<P, N>(search, state, goal))?;
            Ok((value, steps.saturating_sub(search.sets.clock.add(0))))
        })
    }

    /// Whether the side with bias p reaches his goal. One thread searches until it is clear that
    /// studying the family pays. So whether that happens, and with it the order of moves, does not
    /// depend on the threads.
    fn reaches(&mut self, state: State, goal: Goal) -> Result<bool> {
        if let Some(steps) = self.bound_after {
            if let (Some(value), left) = self.within(steps, state, goal)? {
                self.bound_after = Some(left);
                return Ok(value);
            }
            self.shared.most_safe = self.bound(state, goal)?;
            self.bound_after = None;
        }
        if let Some(steps) = self.study_after {
            if let (Some(value), left) = self.within(steps, state, goal)? {
                self.study_after = Some(left);
                return Ok(value);
            }
            self.hypergraph = self.hypergraph.studied(&self.shared.driver.watch)?;
            self.study_after = None;
        }
        self.shared
            .driver
            .together(&|_| self.searching(|search| value::<P, N>(search, state, goal)))
    }

    /// An extremal bound by which Avoider loses from this state, if one is soon found.
    fn bound(&self, state: State, goal: Goal) -> Result<Option<u32>> {
        let Some(board) = self.hypergraph.lacks_extremal_bound() else { return Ok(None) };
        self.alone(|search| {
            let edges = P::of(search, state, goal).fewest_owned(search);
            let holds =
                dense::rules_out(&*self.hypergraph.oracle, board, edges, &search.sets.clock);
            Ok(holds.then(|| edges - 1))
        })
    }
}

fn value<P: Position<N>, const N: usize>(
    search: &mut Search<N>,
    state: State,
    goal: Goal,
) -> Answer {
    let position = P::of(search, state, goal);
    depth_first::value(search, position)
}

/// The questions whose answers give the winner.
fn goals(game: Game) -> &'static [Goal] {
    match game.contest() {
        Contest::OneSided => &[Goal::Win],
        Contest::Race => &[Goal::WinOrDraw, Goal::Win],
    }
}

/// The legal moves, with the hinted ones first.
fn in_order(state: State, hints: &[Move]) -> Vec<Move> {
    let place = |step: Move| hints.iter().position(|&hint| hint == step).unwrap_or(usize::MAX);
    let mut moves = Vec::from_iter(state.moves());
    moves.sort_by_key(|&step| (place(step), step != Move::EndTurn));
    moves
}

impl<P: Position<N>, const N: usize> Searcher for Engine<P, N> {
    fn driver(&self) -> &Arc<Driver> {
        &self.shared.driver
    }

    /// Each goal that the side with bias p reaches improves the result by one step.
    fn winner(&mut self, state: State) -> Result<Winner> {
        let game = self.shared.rulebook.game;
        let mut winner = game.name_of(Side::Q);
        for &goal in goals(game) {
            if !self.reaches(state, goal)? {
                break;
            }
            winner = if goal == Goal::Win { game.name_of(Side::P) } else { Winner::Draw };
        }
        Ok(winner)
    }

    fn ordered_moves(&mut self, state: State) -> Result<Vec<Move>> {
        let hints = self.alone(|search| {
            let position = P::of(search, state, goals(self.shared.rulebook.game)[0]);
            if position.glance(search).is_some() {
                return Ok(Moves::new());
            }
            position.narrow(search);
            position.candidates(search)
        })?;
        Ok(in_order(state, &hints))
    }

    fn proof_form(&self) -> ProofForm {
        proof::contracted(&self.hypergraph, &self.shared)
            .map_or(ProofForm::Positions, |_| ProofForm::Contracted)
    }

    fn prove(&mut self, states: &[State], file: &mut AtomicFile) -> Result<u64> {
        let Some(prove) = self.prove else { bail!(Input, "a proof needs the technique `threats`") };
        // An answer from a checkpoint has left nothing in the table, and no study.
        for &state in states {
            self.winner(state)?;
        }
        self.alone(|search| prove(search, states, goals(self.shared.rulebook.game), file))
    }

    fn learn(&mut self, solved: Solved) {
        self.study_after = self
            .study_after
            .map(|after| after.saturating_sub(STEPS_PER_POSITION as u64 * solved.positions()));
        self.shared.table.learn(solved);
    }
}
