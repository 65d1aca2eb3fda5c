//! Answers about real states of a game: it makes their residuals, and asks the game's theory.

use crate::influence::{Influence, Pairs};
use crate::parts::Named;
use crate::schedule::Schedule;
use crate::search::{Answer, Halt, Search};
use crate::sets::{self, Sets};
use crate::table::{Key, Outcome};
use crate::{avoider_avoider, monotone, pairing, race, strict};
use avoider_core::Result;
use avoider_core::atomic::AtomicFile;
use avoider_core::bits::{Bits, Elements};
use avoider_core::findings::{Findings, Solved, TASK_WORK};
use avoider_core::frontier::{Frontier, Name, Needed};
use avoider_core::limits::{Watch, with_stack};
use avoider_core::rules::{Aim, Kind, Move, Rulebook, Rules, Side, Winner};
use avoider_core::searcher::{Searcher, foreign_task};
use avoider_core::state::State;
use avoider_core::techniques::Techniques;
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// The sets of the sides with the biases p and q.
pub type Lists = [Arc<[Elements]>; 2];

/// Whether there is a theory here for these rules.
pub fn handles(rulebook: Rulebook) -> bool {
    match rulebook.kind() {
        Kind::AvoiderEnforcer | Kind::AvoiderAvoider => true,
        // Under monotone rules the mover just takes everything.
        Kind::MakerBreaker | Kind::MakerMaker => rulebook.rules == Rules::Strict,
        Kind::WaiterClient | Kind::ClientWaiter => false,
    }
}

/// A search for rules that [`handles`] accepts, on so many elements. It can write proofs only if it `proves`.
pub fn searcher(
    lists: &Lists,
    size: usize,
    rulebook: Rulebook,
    techniques: Techniques,
    table_bytes: u64,
    proves: bool,
    watch: Watch,
) -> Box<dyn Searcher> {
    let lists = lists.clone();
    match size {
        ..=64 => Solver::<1>::boxed(
            lists,
            rulebook,
            Search::new(rulebook, techniques, table_bytes, proves, watch),
        ),
        65..=128 => Solver::<2>::boxed(
            lists,
            rulebook,
            Search::new(rulebook, techniques, table_bytes, proves, watch),
        ),
        _ => Solver::<4>::boxed(
            lists,
            rulebook,
            Search::new(rulebook, techniques, table_bytes, proves, watch),
        ),
    }
}

/// A state's elements and residuals.
type Known<const N: usize> = ([Elements; 2], Arc<[Sets<N>; 2]>);

struct Solver<const N: usize> {
    lists: Lists,
    rulebook: Rulebook,
    search: Search<N>,
    /// The next state often follows from the last.
    last: Option<Known<N>>,
    /// A pairing of the empty board, or no pairs, once it has been looked for.
    board_pairs: Option<Pairs>,
}

/// The positions that each move gets at first, when the cheapest winning one is looked for.
const FIRST_BUDGET: u64 = 16;

fn unbudgeted<T>(answer: Answer<T>) -> Result<T> {
    answer.map_err(|halt| match halt {
        Halt::Limit(limit) => *limit,
        Halt::Budget => unreachable!("whoever sets a budget catches its end"),
    })
}

impl<const N: usize> Solver<N> {
    fn boxed(lists: Lists, rulebook: Rulebook, search: Search<N>) -> Box<dyn Searcher> {
        Box::new(Solver { lists, rulebook, search, last: None, board_pairs: None })
    }

    /// The last state, if this one can follow from it.
    fn earlier(&self, state: State) -> Option<&Known<N>> {
        self.last
            .as_ref()
            .filter(|(owned, _)| (0..2).all(|side| owned[side].is_within(state.owned[side])))
    }

    /// A pairing is easier to find before Maker has broken a pair.
    fn pairs_of_the_board(&mut self, state: State) -> Result<Pairs> {
        if self.board_pairs.is_none() {
            let [sets, _] = &*self.residuals(State { owned: [Elements::EMPTY; 2], ..state })?;
            self.board_pairs = Some(pairing::of_board(&self.search, sets).unwrap_or_default());
        }
        Ok(self.board_pairs.clone().unwrap_or_default())
    }

    /// The residual of each side whose sets count.
    fn residuals(&mut self, state: State) -> Result<Arc<[Sets<N>; 2]>> {
        let earlier = self.earlier(state);
        let mut residuals = [Sets::new(), Sets::new()];
        for side in self.rulebook.at_stake().map(|side| side as usize) {
            let own = state.owned[side].resized();
            let other = state.owned[1 - side].resized();
            residuals[side] = match earlier {
                Some((owned, sets)) => {
                    sets::all_taken(&sets::without(&sets[side], other), own - owned[side].resized())
                }
                None => {
                    let live = self.lists[side]
                        .iter()
                        .map(|set| set.resized())
                        .filter(|set| !set.meets(other));
                    sets::minimal(live.map(|set| set - own).collect(), &self.search.watch)?
                }
            };
        }
        Ok(Arc::new(residuals))
    }

    /// The same, kept for the states that follow.
    fn move_to(&mut self, state: State) -> Result<Arc<[Sets<N>; 2]>> {
        let is_jump = state.owned != [Elements::EMPTY; 2] && self.earlier(state).is_none();
        if is_jump && self.rulebook.kind() == Kind::MakerBreaker {
            self.search.pairs_in_hand = self.pairs_of_the_board(state)?;
        }
        let residuals = self.residuals(state)?;
        self.last = Some((state.owned, Arc::clone(&residuals)));
        Ok(residuals)
    }

    /// The sides who may come to own a set first, in the order in which they are asked about.
    fn owners(&self) -> &'static [Side] {
        match self.rulebook.at_stake().count() {
            2 if self.rulebook.script.is_none() => &Side::BOTH,
            _ => &[Side::P],
        }
    }

    /// The outcome, with the value saying whether `owner` comes to own a set first.
    fn ask(&mut self, state: State, residuals: &[Sets<N>; 2], owner: Side) -> Answer<Outcome<N>> {
        let rulebook = self.rulebook;
        let search = &mut self.search;
        let State { phase, rounds, .. } = state;
        let free = state.free.resized();
        let lists = [&residuals[owner as usize][..], &residuals[owner.other() as usize]];
        let schedule = || Schedule::of(owner, state, rulebook);
        let avoided = |outcome: Outcome<N>| Outcome { value: !outcome.value, ..outcome };
        search.is_limited = rounds.left().is_some();
        search.set_owner(owner);
        match (rulebook.kind(), rulebook.rules) {
            (Kind::MakerBreaker | Kind::MakerMaker, _) if !state.barred.is_empty() => {
                race::among(search, lists, schedule(), &Vec::from_iter(state.choices().members()))
            }
            (Kind::MakerBreaker | Kind::MakerMaker, _) => {
                Ok(race::solve(search, lists, schedule())?.outcome)
            }
            (Kind::AvoiderEnforcer, Rules::Strict) => {
                strict::solve(search, lists[0], free, schedule()).map(avoided)
            }
            (Kind::AvoiderEnforcer, Rules::Monotone) => {
                monotone::solve(search, lists[0], free, phase, rounds).map(avoided)
            }
            (Kind::AvoiderAvoider, _) => {
                let lists = [&residuals[0][..], &residuals[1]];
                avoider_avoider::solve(
                    search,
                    avoider_avoider::Position { lists, free, phase, rounds, victim: owner },
                )
            }
            (Kind::WaiterClient | Kind::ClientWaiter, _) => unreachable!("`handles` refuses them"),
        }
    }

    /// The outcome of the position that has this key in the table.
    fn take_up(&mut self, key: Key<N>) -> Answer<Outcome<N>> {
        let Key { lists, details, .. } = key;
        let search = &mut self.search;
        match (self.rulebook.kind(), self.rulebook.rules) {
            (Kind::MakerBreaker | Kind::MakerMaker, _) => {
                Ok(race::solve(search, lists, Schedule(details))?.outcome)
            }
            (Kind::AvoiderEnforcer, Rules::Strict) => {
                strict::solve(search, lists[0], sets::support(lists[0]), Schedule(details))
            }
            (Kind::AvoiderEnforcer, Rules::Monotone) => {
                monotone::take_up(search, lists[0], details)
            }
            (Kind::AvoiderAvoider, _) => avoider_avoider::take_up(search, lists, details),
            (Kind::WaiterClient | Kind::ClientWaiter, _) => unreachable!("`handles` refuses them"),
        }
    }

    /// The winner, and the outcome of each question that had to be asked.
    fn decide(
        &mut self,
        state: State,
        residuals: &[Sets<N>; 2],
    ) -> Answer<(Winner, Vec<Outcome<N>>)> {
        let mut outcomes = Vec::new();
        for &owner in self.owners() {
            outcomes.push(with_stack(N, || self.ask(state, residuals, owner))?);
            if outcomes.last().is_some_and(|outcome| outcome.value) {
                return Ok((self.rulebook.winner(Some(owner)), outcomes));
            }
        }
        Ok((self.rulebook.winner(None), outcomes))
    }

    /// Whether a move keeps the winner, if so many positions tell.
    fn keeps(
        &mut self,
        state: State,
        step: Move,
        winner: Winner,
        budget: u64,
    ) -> Result<Option<bool>> {
        let next = state.after(step, self.rulebook);
        let residuals = self.residuals(next)?;
        let owns_set =
            |side: Side, _| residuals[side as usize].first().is_some_and(|set| set.is_empty());
        if let Some(result) = next.result(self.rulebook, owns_set) {
            return Ok(Some(result == winner));
        }
        let outer = self.search.allow(budget);
        let found = self.decide(next, &residuals);
        Ok(unbudgeted(self.search.restore(outer, found))?.map(|(found, _)| found == winner))
    }
}

impl<const N: usize> Searcher for Solver<N> {
    fn winner(&mut self, state: State) -> Result<Winner> {
        let residuals = self.move_to(state)?;
        Ok(unbudgeted(self.decide(state, &residuals))?.0)
    }

    /// A win by a pairing or a bound names no move, and a losing move may be hard to refute. So the
    /// moves get growing budgets, until one is found to keep the result.
    fn ordered_moves(&mut self, state: State) -> Result<Vec<Move>> {
        let residuals = self.move_to(state)?;
        let (winner, outcomes) = unbudgeted(self.decide(state, &residuals))?;
        pairing::keep_in_hand(&mut self.search, &residuals[0]);
        let least = residuals.iter().map(|sets| sets::survey(sets).least).min().unwrap_or(0);
        let mut influence = Influence::of(&residuals[0], least, &self.search.urgency);
        influence.add(&residuals[1], least, &self.search.urgency);
        let aim = self.rulebook.game.aim();
        let choices: Bits<N> = state.choices().resized();
        let mut moves = Vec::from_iter(influence.order(choices, aim).into_iter().map(Move::Take));
        let hints =
            Vec::from_iter(outcomes.iter().filter_map(|outcome| outcome.best).map(Move::Take));
        if state.phase.may_end() && aim == Aim::Avoid {
            moves.insert(0, Move::EndTurn);
        }
        if winner == self.rulebook.game.name_of(state.mover().other()) {
            return Ok(moves);
        }
        moves.sort_by_key(|step| !hints.contains(step));
        let mut open = moves.clone();
        let mut budget = FIRST_BUDGET;
        loop {
            let mut undecided = Vec::new();
            for (rank, step) in (1..).zip(open) {
                match self.keeps(state, step, winner, budget / rank)? {
                    Some(true) => {
                        moves.sort_by_key(|&other| other != step);
                        return Ok(moves);
                    }
                    Some(false) => {}
                    None => undecided.push(step),
                }
            }
            assert!(!undecided.is_empty(), "some move keeps the result");
            open = undecided;
            budget *= 4;
        }
    }

    fn positions(&self) -> u64 {
        self.search.positions
    }

    fn prove(&mut self, states: &[State], file: &mut AtomicFile) -> Result<u64> {
        let mut roots = Vec::new();
        for &state in states {
            let residuals = self.move_to(state)?;
            let (_, outcomes) = unbudgeted(self.decide(state, &residuals))?;
            roots.extend(outcomes.iter().map(|outcome| outcome.link));
        }
        let claims = self.search.claims.as_ref().expect("the solver was made to prove");
        claims.write(&roots, file, || self.search.watch.check())
    }

    fn set_watch(&mut self, watch: Watch) {
        self.search.watch = watch;
    }

    fn record_in(&mut self, findings: Arc<Findings>) {
        self.search.findings = Some(findings);
    }

    fn learn(&mut self, solved: Solved) {
        self.search.learn(solved);
    }

    fn pass(
        &mut self,
        state: State,
        opened: &FxHashSet<Name>,
    ) -> Result<Result<Winner, Vec<Needed>>> {
        let residuals = self.move_to(state)?;
        self.search.frontier = Some(Frontier::new(opened.clone()));
        let decided = self.decide(state, &residuals);
        let frontier = self.search.frontier.take().expect("it was set above");
        Ok(frontier.conclude(unbudgeted(decided)?.0))
    }

    fn supply(&mut self, needed: &Needed, budget: Option<u64>) -> Result<bool> {
        let (owner, is_limited) =
            serde_json::from_str(&needed.position).map_err(|_| foreign_task())?;
        let named = Named::read(&needed.name).ok_or_else(foreign_task)?;
        self.search.set_owner(owner);
        self.search.is_limited = is_limited;
        let before = self.search.positions;
        let outer = self.search.allow(budget.unwrap_or(u64::MAX));
        let found = with_stack(N, || self.take_up(named.key()));
        let outcome = unbudgeted(self.search.restore(outer, found))?;
        let positions = (self.search.positions - before).max(1 << TASK_WORK);
        let key = named.key();
        Ok(outcome
            .inspect(|&outcome| self.search.store(&key, key.hash(), outcome, positions))
            .is_some())
    }
}
