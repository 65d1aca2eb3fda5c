//! Answers about real states of a game: it makes their residuals, and asks the game's theory.

use crate::claims::Claims;
use crate::influence::{Influence, Pairs};
use crate::key::Outcome;
use crate::mirror::Mirror;
use crate::schedule::Schedule;
use crate::search::{Answer, Search, Shared};
use crate::sets::{self, Sets};
use crate::table::Table;
use crate::{avoider_avoider, monotone, pairing, proof, race, scoring, strict};
use avoider_basics::Result;
use avoider_basics::bits::{Bits, Elements};
use avoider_files::atomic::AtomicFile;
use avoider_rules::state::State;
use avoider_rules::{Aim, Game, Move, Rulebook, Rules, Side, Winner};
use avoider_search::driver::{Driver, Means, Needs};
use avoider_search::findings::Solved;
use avoider_search::techniques::Technique;
use avoider_search::theory::{ProofForm, Searcher, Theory};
use avoider_search::with_width;
use std::sync::{Arc, Mutex, PoisonError};

/// A thread's stack of residuals is at most about so many times the whole list.
const LISTS_PER_THREAD: usize = 8;
/// The claims of a proof may hold one part in so many of the memory.
const CLAIMS_SHARE: u64 = 4;
/// Other threads join in, and a mirror is tried, only after so much work, so a short search always finds the same moves.
const HEAD_START: u64 = 1 << 23;

/// The sets of a game.
#[derive(Clone)]
pub struct Lists {
    /// Those of the sides with the biases p and q.
    pub sets: [Arc<[Elements]>; 2],
    /// How many decide the game. Only Maker-Breaker may need several, and that has no proofs here.
    pub needed: u32,
}

impl Lists {
    /// The same sets for both sides.
    pub fn new(sets: impl Into<Arc<[Elements]>>, needed: u32) -> Lists {
        let sets = sets.into();
        Lists { sets: [Arc::clone(&sets), sets], needed }
    }
}

/// Whether there is a theory here for these rules.
pub fn handles(rulebook: Rulebook) -> bool {
    match rulebook.game {
        Game::AvoiderEnforcer | Game::AvoiderAvoider => true,
        // Under monotone rules the mover just takes everything.
        Game::MakerBreaker | Game::MakerMaker => rulebook.rules == Rules::Strict,
        Game::WaiterClient | Game::ClientWaiter => false,
    }
}

/// A search for rules that [`handles`] accepts, on so many elements.
pub fn searcher(lists: &Lists, size: usize, rulebook: Rulebook, means: Means) -> Box<dyn Searcher> {
    with_width!(size, N => Box::new(Solver::<N>::new(lists.clone(), size, rulebook, means)))
}

/// A state's elements and residuals.
type Known<const N: usize> = ([Elements; 2], Arc<[Sets<N>; 2]>);

struct Solver<const N: usize> {
    lists: Lists,
    size: usize,
    rulebook: Rulebook,
    search: Search<N>,
    /// The searches of the other threads, once they have joined in.
    helpers: Vec<Search<N>>,
    /// The work that the first thread does alone.
    head_start: u64,
    /// The next state often follows from the last.
    last: Option<Known<N>>,
    /// A pairing of the empty board, or no pairs, once it has been looked for.
    board_pairs: Option<Pairs>,
}

/// The positions that each move gets at first, when the cheapest winning one is looked for.
const FIRST_BUDGET: u64 = 16;

struct Decision<const N: usize> {
    winner: Winner,
    outcomes: Vec<Outcome<N>>,
}

/// Two threads may have different reasons for one winner.
impl<const N: usize> PartialEq for Decision<N> {
    fn eq(&self, other: &Self) -> bool {
        self.winner == other.winner
    }
}

/// The winner, and the outcome of each question that had to be asked.
fn decision<const N: usize>(
    search: &mut Search<N>,
    rulebook: Rulebook,
    state: State,
    residuals: &[Sets<N>; 2],
) -> Answer<Decision<N>> {
    let mut outcomes = Vec::new();
    for &owner in owners(rulebook) {
        let outcome = ask(search, rulebook, state, residuals, owner)?;
        outcomes.push(outcome);
        if outcome.value {
            return Ok(Decision { winner: rulebook.winner(Some(owner)), outcomes });
        }
    }
    Ok(Decision { winner: rulebook.winner(None), outcomes })
}

/// The sides who may come to own a set first, in the order in which they are asked about.
fn owners(rulebook: Rulebook) -> &'static [Side] {
    match rulebook.at_stake().count() {
        2 if rulebook.fixed_order.is_none() => &Side::BOTH,
        _ => &[Side::P],
    }
}

/// The outcome, with the value saying whether `owner` comes to own a set first.
fn ask<const N: usize>(
    search: &mut Search<N>,
    rulebook: Rulebook,
    state: State,
    residuals: &[Sets<N>; 2],
    owner: Side,
) -> Answer<Outcome<N>> {
    let State { phase, rounds, .. } = state;
    let free = state.free.resized();
    let lists = [&residuals[owner as usize][..], &residuals[owner.other() as usize]];
    let schedule = || Schedule::of(owner, state, rulebook);
    let avoided = |outcome: Outcome<N>| Outcome { value: !outcome.value, ..outcome };
    search.is_limited = rounds.left().is_some();
    search.set_owner(owner);
    match (rulebook.game, rulebook.rules) {
        _ if search.shared.needed > 1 => {
            scoring::solve(search, lists[0], search.shared.needed, schedule())
        }
        (Game::MakerBreaker | Game::MakerMaker, _) if !state.barred.is_empty() => {
            race::among(search, lists, schedule(), &Vec::from_iter(state.choices().members()))
        }
        (Game::MakerBreaker | Game::MakerMaker, _) => {
            Ok(race::solve(search, lists, schedule())?.outcome)
        }
        (Game::AvoiderEnforcer, Rules::Strict) => {
            strict::solve(search, lists[0], free, schedule()).map(avoided)
        }
        (Game::AvoiderEnforcer, Rules::Monotone) => {
            monotone::solve(search, lists[0], free, phase, rounds).map(avoided)
        }
        (Game::AvoiderAvoider, _) => {
            let lists = [&residuals[0][..], &residuals[1]];
            avoider_avoider::solve(
                search,
                avoider_avoider::Position { lists, free, phase, rounds, victim: owner },
            )
        }
        (Game::WaiterClient | Game::ClientWaiter, _) => unreachable!("`handles` refuses them"),
    }
}

impl<const N: usize> Solver<N> {
    fn new(lists: Lists, size: usize, rulebook: Rulebook, means: Means) -> Self {
        let claims = Claims::within(means.watch.memory() / CLAIMS_SHARE);
        let claims = means.options.proves.then(|| claims.into());
        let head_start = means.options.patience.unwrap_or(HEAD_START);
        let thread_bytes = (LISTS_PER_THREAD * size_of_val(&*lists.sets[0])) as u64;
        let driver = Driver::new(means, Needs { words: N, shared_bytes: 0, thread_bytes });
        let table = Table::new(driver.table_bytes, driver.threads);
        let shared = Shared {
            driver,
            table,
            bookmarks: Default::default(),
            claims,
            needed: lists.needed,
            mirror: Default::default(),
        };
        let search = Search::new(rulebook, &Arc::new(shared));
        Solver {
            lists,
            size,
            rulebook,
            search,
            helpers: Vec::new(),
            head_start,
            last: None,
            board_pairs: None,
        }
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
                _ if self.lists.needed > 1 => {
                    let all = self.lists.sets[side].iter().map(|set| set.resized());
                    let mut live =
                        Vec::from_iter(all.filter(|set| !set.meets(other)).map(|set| set - own));
                    live.sort_unstable();
                    live
                }
                Some((owned, sets)) => {
                    sets::all_taken(&sets::without(&sets[side], other), own - owned[side].resized())
                }
                None => {
                    let live = self.lists.sets[side]
                        .iter()
                        .map(|set| set.resized())
                        .filter(|set| !set.meets(other));
                    sets::minimal(live.map(|set| set - own).collect(), self.search.watch())?
                }
            };
        }
        Ok(Arc::new(residuals))
    }

    /// The same, kept for the states that follow.
    fn move_to(&mut self, state: State) -> Result<Arc<[Sets<N>; 2]>> {
        let is_jump = state.owned != [Elements::EMPTY; 2] && self.earlier(state).is_none();
        if is_jump && self.rulebook.game == Game::MakerBreaker && self.lists.needed == 1 {
            self.search.pairs_in_hand = self.pairs_of_the_board(state)?;
        }
        let residuals = self.residuals(state)?;
        self.last = Some((state.owned, Arc::clone(&residuals)));
        Ok(residuals)
    }

    /// The decision, by this thread alone, unless that takes more than so many positions.
    fn decide_within(
        &mut self,
        state: State,
        residuals: &[Sets<N>; 2],
        budget: u64,
    ) -> Result<Option<Decision<N>>> {
        let rulebook = self.rulebook;
        let decide = |search: &mut Search<N>| decision(search, rulebook, state, residuals);
        let decided = Arc::clone(self.driver()).alone(|| self.search.within(budget, decide));
        self.search.thread.report();
        decided
    }

    fn decide(&mut self, state: State, residuals: &[Sets<N>; 2]) -> Result<Decision<N>> {
        let driver = Arc::clone(self.driver());
        let may_mirror = self.search.uses(Technique::Pairing)
            && Mirror::suits(self.rulebook)
            && self.search.shared.mirror.get().is_none()
            && self.lists.sets[0] == self.lists.sets[1];
        let alone = if driver.threads > 1 || may_mirror { self.head_start } else { u64::MAX };
        let decided = driver.within(alone, || self.decide_within(state, residuals, u64::MAX))?;
        if let Some(decision) = decided.flatten() {
            return Ok(decision);
        }
        let rulebook = self.rulebook;
        if may_mirror {
            self.search
                .shared
                .mirror
                .get_or_init(|| Mirror::find(&self.lists.sets[0], self.size, rulebook.first));
        }
        self.helpers.resize_with(driver.threads - 1, || Search::new(rulebook, &self.search.shared));
        let all = [&mut self.search].into_iter().chain(&mut self.helpers);
        let searches = Vec::from_iter(all.map(Mutex::new));
        driver.together(&|number| {
            let mut search = searches[number].lock().unwrap_or_else(PoisonError::into_inner);
            let decided = decision(&mut search, rulebook, state, residuals);
            search.thread.report();
            decided
        })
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
        let owns_set = |side: Side, _| {
            residuals[side as usize]
                .get(self.lists.needed as usize - 1)
                .is_some_and(|set| set.is_empty())
        };
        if let Some(result) = next.result(self.rulebook, owns_set) {
            return Ok(Some(result == winner));
        }
        Ok(self.decide_within(next, &residuals, budget)?.map(|found| found.winner == winner))
    }
}

impl<const N: usize> Searcher for Solver<N> {
    fn winner(&mut self, state: State) -> Result<Winner> {
        let residuals = self.move_to(state)?;
        Ok(self.decide(state, &residuals)?.winner)
    }

    /// A win by a pairing or a bound names no move, and a losing move may be hard to refute. So the
    /// moves get growing budgets, until one is found to keep the result.
    fn ordered_moves(&mut self, state: State) -> Result<Vec<Move>> {
        let residuals = self.move_to(state)?;
        let Decision { winner, outcomes } = self.decide(state, &residuals)?;
        if self.lists.needed == 1 {
            pairing::keep_in_hand(&mut self.search, &residuals[0]);
        }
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

    fn driver(&self) -> &Arc<Driver> {
        &self.search.thread.driver
    }

    fn proof_form(&self) -> ProofForm {
        ProofForm::Residuals
    }

    fn prove(&mut self, states: &[State], file: &mut AtomicFile) -> Result<u64> {
        let mut roots = Vec::new();
        for &state in states {
            let residuals = self.move_to(state)?;
            let Decision { outcomes, .. } = self.decide(state, &residuals)?;
            roots.extend(outcomes.iter().map(|outcome| outcome.link));
        }
        let claims = self.search.shared.claims().expect("the solver was made to prove");
        proof::write(&claims, &roots, file, self.search.watch())
    }

    fn learn(&mut self, solved: Solved) {
        assert!(
            self.search.shared.claims.is_none(),
            "a finding has no claim for a proof to rest on"
        );
        self.search.table().learn(solved);
        self.search.shared.bookmarks.learn(solved);
    }
}
