//! The solver as its callers see it: it answers about states of one game.

use crate::cluster::{Cluster, Task};
use crate::prepared::Prepared;
use crate::routes::Routes;
use avoider_basics::limits::Watch;
use avoider_basics::{Result, ensure};
use avoider_files::atomic::AtomicFile;
use avoider_files::header::Header;
use avoider_rules::state::{MAX_SOLVED, State};
use avoider_rules::{Move, Rulebook, Side, Winner};
use avoider_search::driver::Means;
use avoider_search::findings::{self, Findings, MOST_WORK, Subject};
use avoider_search::{Options, checkpoint};
use rustc_hash::FxHashMap;
use std::sync::Arc;
use std::time::Duration;

/// The most words of findings that go with a task, which is 16 MiB.
const MOST_SENT: usize = 1 << 21;
/// After so many lost tasks in a row for each question, it is the game that kills the workers.
const MOST_LOSSES: usize = 4;

/// Once a lower bound on a length has taken so much work, the upper bound gets one part in so many of it.
const LEAST_WORK_FOR_UPPER_BOUND: u64 = 1 << 24;
const UPPER_BOUND_SHARE: u64 = 6;

/// Solves states of one game, and remembers what it has found. A limit is an error, never a guess.
pub struct Solver {
    prepared: Prepared,
    rulebook: Rulebook,
    options: Options,
    watch: Watch,
    routes: Routes,
    /// Whether a proof needs a fresh search: one by residuals rests on claims, and findings have none.
    lacks_claims: bool,
    /// Where its progress is kept, and the winners that are there.
    findings: Option<Arc<Findings>>,
    winners: FxHashMap<Vec<u64>, Winner>,
    cluster: Option<Box<dyn Cluster>>,
    /// The positions that its workers have searched.
    positions_elsewhere: u64,
}

/// What a solver shares beyond its own table.
#[derive(Default)]
pub struct Sharing {
    /// It starts from these findings, and adds its own.
    pub findings: Option<Arc<Findings>>,
    /// Its questions are sent to this.
    pub cluster: Option<Box<dyn Cluster>>,
}

impl Prepared {
    /// A solver with an empty table.
    pub fn solver(&self, rulebook: Rulebook, options: Options, watch: Watch) -> Result<Solver> {
        self.solver_sharing(rulebook, options, watch, Sharing::default())
    }

    /// A solver that keeps its progress, or has help.
    pub fn solver_sharing(
        &self,
        rulebook: Rulebook,
        options: Options,
        watch: Watch,
        sharing: Sharing,
    ) -> Result<Solver> {
        let Sharing { mut findings, cluster } = sharing;
        if cluster.is_some() {
            findings.get_or_insert_with(|| Findings::within(watch.memory()).into());
        }
        if findings.is_some() {
            options.check_table()?;
        }
        let known = findings.as_ref().map(|findings| findings.words().clone()).unwrap_or_default();
        let learns = cluster.is_some() || !known.is_empty();
        let mut means = Means { options, watch: watch.clone(), findings: findings.clone() };
        let lacks_claims =
            options.proves && learns && Routes::may_use_residuals(self, rulebook, &means);
        means.options.proves &= !lacks_claims;
        let mut solver = Solver {
            routes: Routes::new(self, rulebook, means)?,
            prepared: self.clone(),
            rulebook,
            options,
            watch,
            lacks_claims,
            findings,
            winners: FxHashMap::default(),
            cluster,
            positions_elsewhere: 0,
        };
        solver.learn(&known);
        Ok(solver)
    }
}

/// A state's finding is the winner's place among these, and then the state's words.
fn results(rulebook: Rulebook) -> [Winner; 3] {
    [rulebook.game.name_of(Side::P), rulebook.game.name_of(Side::Q), Winner::Draw]
}

/// The legal moves, with the end of the turn before any element.
pub(crate) fn lowest_first(state: State) -> Vec<Move> {
    let mut moves = Vec::from_iter(state.moves());
    moves.sort_by_key(|&step| step != Move::EndTurn);
    moves
}

fn words(state: State) -> Vec<u64> {
    let State { owned: [first, second], free, barred, phase, rounds } = state;
    let turn = [phase.mover as u64, phase.quota.into(), rounds.left().map_or(u64::MAX, u64::from)];
    [&first.0[..], &second.0, &free.0, &barred.0, &turn].concat()
}

impl Solver {
    /// The start of the game.
    pub fn start(&self) -> State {
        State::start(self.prepared.size(), self.rulebook)
    }

    /// The state after some legal moves, in the game with this limit on its rounds. It may end sooner.
    pub fn state_within(&self, rounds: Option<u64>, steps: &[Move]) -> State {
        let start = State::start(self.prepared.size(), Rulebook { rounds, ..self.rulebook });
        let next = |state: State, &step: &Move| {
            if state.rounds.is_over() { state } else { state.after(step, self.rulebook) }
        };
        steps.iter().fold(start, next)
    }

    /// The least limit on the rounds under which `winner`, who wins after these moves, still wins. It
    /// is None if he needs no set to be completed.
    pub fn length(&mut self, steps: &[Move], winner: Winner) -> Result<Option<u64>> {
        if !self.rulebook.needs_set(winner) {
            return Ok(None);
        }
        let mut bounds = [0; 2];
        self.narrow_length(steps, winner, &mut bounds).map(|()| Some(bounds[0]))
    }

    /// The same as the least and the most that it can be, for a winner who needs a set. They are equal
    /// unless a limit comes first.
    pub fn narrow_length(
        &mut self,
        steps: &[Move],
        winner: Winner,
        bounds: &mut [u64; 2],
    ) -> Result<()> {
        let [least, most] = bounds;
        // In each round but the last, the side with bias p gets an element. Only Waiter can make the rounds more than usual.
        let whole = Rulebook { rounds: None, ..self.rulebook };
        let start = State::start(self.prepared.size(), whole);
        let picks = if whole.game.has_offers() { start.free } else { start.times(Side::P, whole) };
        // A pass is a round too.
        let passes = steps.iter().filter(|&&step| step == Move::EndTurn).count() as u64;
        let picks = if passes > 0 { start.free } else { picks };
        *most =
            (u64::from(picks.count()) + passes + 1).min(self.rulebook.rounds.unwrap_or(u64::MAX));
        let limits = 0..=self.prepared.size().min(MAX_SOLVED) as u64 + passes + 1;
        let states = Vec::from_iter(limits.map(|rounds| self.state_within(Some(rounds), steps)));
        // More rounds never hurt him, so an answer settles every limit on one side of it.
        self.ask_cluster(&states, |known, at| {
            !known[..at].contains(&Some(winner))
                && known[at..].iter().flatten().all(|&other| other == winner)
        })?;
        for (rounds, known) in (0..).zip(self.known(&states)?) {
            match known {
                Some(known) if known == winner => *most = rounds.min(*most),
                Some(_) => *least = rounds + 1,
                None => {}
            }
        }
        loop {
            let before = self.routes.work();
            if self.winner(states[*least as usize])? == winner {
                *most = *least;
                return Ok(());
            }
            *least += 1;
            // Only a search that meets a limit needs the upper bound, so that gets little of the work.
            let spent = self.routes.work() - before;
            let end = self.routes.work() + spent / UPPER_BOUND_SHARE;
            while spent >= LEAST_WORK_FOR_UPPER_BOUND && *least < *most {
                let sooner = states[*most as usize - 1];
                match self.winner_within(sooner, end.saturating_sub(self.routes.work()))? {
                    Some(found) if found == winner => *most -= 1,
                    Some(_) => *least = *most,
                    None => break,
                }
            }
        }
    }

    /// So many more rounds are known to pass with no set, from the state whose search was last cut short.
    pub fn rounds_survived(&self) -> Option<u64> {
        self.routes.rounds_survived
    }

    /// Whether the winner from a state was found only with fewer rounds. A proof then has to give his length.
    pub fn wins_sooner(&mut self, state: State) -> Result<bool> {
        Ok(self.routes.deepens(state)
            && self.result(state)?.is_none()
            && self.routes.find(state)?.state != state)
    }

    /// The winner, if the game is over.
    pub fn result(&self, state: State) -> Result<Option<Winner>> {
        self.prepared.result(state, self.rulebook, &self.watch)
    }

    /// Takes over the findings of a search of the same game.
    pub(crate) fn learn(&mut self, words: &[u64]) {
        for solved in findings::each(words) {
            match solved.entry(Subject::State) {
                Some([place, state @ ..])
                    if let Some(&winner) = results(self.rulebook).get(*place as usize) =>
                {
                    self.winners.insert(state.to_vec(), winner);
                }
                _ => self.routes.learn(solved),
            }
        }
    }

    /// Adds a state's winner to the findings, if they are kept.
    pub(crate) fn note(&mut self, state: State, winner: Winner) {
        if let Some(findings) = &self.findings {
            let place = results(self.rulebook).iter().take_while(|&&other| other != winner).count();
            findings.add(Subject::State, MOST_WORK, [place as u64].into_iter().chain(words(state)));
            self.winners.insert(words(state), winner);
        }
    }

    /// The winners that need no search.
    fn known(&self, states: &[State]) -> Result<Vec<Option<Winner>>> {
        let noted =
            |state| self.findings.as_ref().and_then(|_| self.winners.get(&words(state)).copied());
        states.iter().map(|&state| Ok(self.result(state)?.or_else(|| noted(state)))).collect()
    }

    /// Has the cluster, if there is one, find the winners of these states side by side. `is_needed` is given
    /// the winners that are known, and a state's place.
    pub fn ask_cluster(
        &mut self,
        states: &[State],
        is_needed: impl Fn(&[Option<Winner>], usize) -> bool,
    ) -> Result<()> {
        let Some(mut cluster) = self.cluster.take() else { return Ok(()) };
        let mut is_running = vec![false; states.len()];
        let mut losses = 0;
        let mut ask = || loop {
            let known = self.known(states)?;
            for (at, is_running) in is_running.iter_mut().enumerate() {
                let is_open = known[at].is_none() && is_needed(&known, at);
                match (std::mem::replace(is_running, is_open), is_open) {
                    (false, true) => cluster.submit(at, self.task(states[at]))?,
                    (true, false) => cluster.cancel(at)?,
                    _ => {}
                }
            }
            if !is_running.contains(&true) {
                return Ok(());
            }
            self.watch.check()?;
            for (at, reply) in cluster.wait()? {
                is_running[at] = false;
                losses = if reply.is_some() { 0 } else { losses + 1 };
                ensure!(losses <= MOST_LOSSES * states.len(), Limit, "the workers keep dying");
                let Some(reply) = reply else { continue };
                self.learn(&reply.findings);
                self.findings
                    .as_ref()
                    .expect("a solver with a cluster has findings")
                    .extend(&reply.findings);
                self.positions_elsewhere += reply.positions;
            }
        };
        let asked = ask();
        let cancelled =
            (0..states.len()).filter(|&at| is_running[at]).try_for_each(|at| cluster.cancel(at));
        self.cluster = Some(cluster);
        asked.and(cancelled)
    }

    /// A task's findings come home as often as a checkpoint is saved, and before the time is up.
    fn task(&self, state: State) -> Task {
        let interval = checkpoint::interval(Duration::from_secs_f64(self.watch.seconds()));
        let mut findings =
            self.findings.as_ref().map(|kept| kept.words().clone()).unwrap_or_default();
        findings::thin(&mut findings, MOST_SENT);
        let slice = self.watch.left().map_or(interval, |left| interval.min(left.mul_f64(0.9)));
        Task { state, slice, findings }
    }

    /// The winner from a state, with perfect play on both sides.
    pub fn winner(&mut self, state: State) -> Result<Winner> {
        Ok(self.winner_within(state, u64::MAX)?.expect("no search does so much work"))
    }

    /// The same, unless that takes more than so much [`work`](Self::work).
    pub fn winner_within(&mut self, state: State, work: u64) -> Result<Option<Winner>> {
        if let Some(winner) = self.known(&[state])?[0] {
            return Ok(Some(winner));
        }
        let winner = self.routes.find_within(state, work)?.map(|found| found.winner);
        Ok(winner.inspect(|&winner| self.note(state, winner)))
    }

    /// A move that keeps the winner of a state, unless the game is over. A player who has lost
    /// avoids losing at once.
    pub fn keeping_move(&mut self, state: State) -> Result<Option<Move>> {
        match self.result(state)? {
            Some(_) => Ok(None),
            None => {
                let found = self.routes.find(state)?;
                let moves = self.routes.ordered_moves(found)?;
                self.first_keeping(found.state, moves)
            }
        }
    }

    /// The lowest element that keeps the winner of a state, or the end of the turn if that does.
    pub fn lowest_move(&mut self, state: State) -> Result<Option<Move>> {
        self.first_keeping(state, lowest_first(state))
    }

    fn first_keeping(&mut self, state: State, moves: Vec<Move>) -> Result<Option<Move>> {
        let winner = self.winner(state)?;
        let has_lost = winner == self.rulebook.game.name_of(state.mover().other());
        for &step in &moves {
            let next = state.after(step, self.rulebook);
            let suits =
                if has_lost { self.result(next)?.is_none() } else { self.winner(next)? == winner };
            if suits {
                return Ok(Some(step));
            }
        }
        Ok(moves.first().copied().filter(|_| has_lost))
    }

    /// Writes the proof of these states' winners after its header, and counts its claims. It needs
    /// [`Options::proves`] and [`crate::Technique::Threats`].
    pub fn prove(
        &mut self,
        states: &[State],
        header: Header,
        file: &mut AtomicFile,
    ) -> Result<u64> {
        let mut open = Vec::new();
        for &state in states {
            open.extend(self.result(state)?.is_none().then_some(state));
        }
        if self.lacks_claims {
            let means = Means { options: self.options, watch: self.watch.clone(), findings: None };
            return Routes::new(&self.prepared, self.rulebook, means)?.prove(&open, header, file);
        }
        self.routes.prove(&open, header, file)
    }

    /// The work so far, in steps that every machine counts alike on one thread.
    pub fn work(&self) -> u64 {
        self.routes.work()
    }

    /// Moves that keep the winner and finish a round of offers, if one is under way.
    pub fn finish_round(&mut self, mut state: State) -> Result<Vec<Move>> {
        let mut steps = Vec::new();
        while state.is_mid_round(self.rulebook)
            && let Some(step) = self.keeping_move(state)?
        {
            steps.push(step);
            state = state.after(step, self.rulebook);
        }
        Ok(steps)
    }

    /// How many positions have been searched so far.
    pub fn positions(&self) -> u64 {
        self.routes.positions() + self.positions_elsewhere
    }
}
