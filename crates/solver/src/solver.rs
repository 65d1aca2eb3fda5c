//! The solver as its callers see it: it answers about states of one game.

use crate::cluster::Cluster;
use crate::coordinator::Coordinator;
use crate::prepared::{Options, Prepared};
use avoider_core::Result;
use avoider_core::atomic::AtomicFile;
use avoider_core::findings::{self, Findings, MOST_WORK, Subject};
use avoider_core::header::Header;
use avoider_core::limits::Watch;
use avoider_core::rules::{Move, Rulebook, Side, Winner};
use avoider_core::searcher::Searcher;
use avoider_core::state::{MAX_SOLVED, State};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Solves states of one game, and remembers what it has found. A limit is an error, never a guess.
pub struct Solver {
    prepared: Prepared,
    rulebook: Rulebook,
    options: Options,
    watch: Watch,
    engine: Box<dyn Searcher>,
    /// Whether a proof needs a fresh search: one by residuals rests on claims, and findings have none.
    lacks_claims: bool,
    /// Where its progress is kept, and the winners that are there.
    findings: Option<Arc<Findings>>,
    winners: FxHashMap<Vec<u64>, Winner>,
    coordinator: Option<Coordinator>,
}

/// What a solver shares beyond its own table.
#[derive(Default)]
pub struct Sharing {
    /// It starts from these findings, and adds its own.
    pub findings: Option<Arc<Findings>>,
    /// Its long searches are split into tasks for this.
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
        mut options: Options,
        watch: Watch,
        sharing: Sharing,
    ) -> Result<Solver> {
        let Sharing { findings, cluster } = sharing;
        if findings.is_some() || cluster.is_some() {
            options.check_table()?;
            options = options.beside_findings(&watch);
        }
        let learns = cluster.is_some()
            || findings.as_ref().is_some_and(|findings| !findings.words().is_empty());
        let lacks_claims =
            options.proves && learns && self.lists_for(rulebook, options.techniques).is_some();
        let mut engine = self.searcher(
            rulebook,
            Options { proves: options.proves && !lacks_claims, ..options },
            &watch,
        )?;
        let mut winners = FxHashMap::default();
        if let Some(findings) = &findings {
            for solved in findings::each(&findings.words()) {
                match solved.entry(Subject::State).and_then(<[u64]>::split_first) {
                    Some((&place, state)) => winners.extend(
                        results(rulebook)
                            .get(place as usize)
                            .map(|&winner| (state.to_vec(), winner)),
                    ),
                    None => engine.learn(solved),
                }
            }
            engine.record_in(Arc::clone(findings));
        }
        let coordinator = cluster.map(|cluster| Coordinator::new(cluster, options.local_positions));
        Ok(Solver {
            prepared: self.clone(),
            rulebook,
            options,
            watch,
            engine,
            lacks_claims,
            findings,
            winners,
            coordinator,
        })
    }
}

/// A state's finding is the winner's place among these, and then the state's words.
fn results(rulebook: Rulebook) -> [Winner; 3] {
    [rulebook.game.name_of(Side::P), rulebook.game.name_of(Side::Q), Winner::Draw]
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
        let mut rounds = 0;
        while self.winner(self.state_within(Some(rounds), steps))? != winner {
            rounds += 1;
            assert!(rounds <= MAX_SOLVED as u64 + 1, "so high a limit is none");
        }
        Ok(Some(rounds))
    }

    /// The winner, if the game is over.
    pub fn result(&self, state: State) -> Result<Option<Winner>> {
        self.prepared.result(state, self.rulebook, &self.watch)
    }

    /// The winner from a state, with perfect play on both sides.
    pub fn winner(&mut self, state: State) -> Result<Winner> {
        if let Some(winner) = self.result(state)? {
            return Ok(winner);
        } else if let Some(&winner) =
            self.findings.as_ref().and_then(|_| self.winners.get(&words(state)))
        {
            return Ok(winner);
        }
        let winner = match &mut self.coordinator {
            Some(coordinator) => coordinator.winner(
                &mut *self.engine,
                state,
                self.findings.as_deref(),
                &self.watch,
            )?,
            None => self.engine.winner(state)?,
        };
        if let Some(findings) = &self.findings {
            let place = results(self.rulebook).iter().take_while(|&&other| other != winner).count();
            findings.add(Subject::State, MOST_WORK, [place as u64].into_iter().chain(words(state)));
            self.winners.insert(words(state), winner);
        }
        Ok(winner)
    }

    /// A move that keeps the winner of a state, unless the game is over. A player who has lost
    /// avoids losing at once.
    pub fn keeping_move(&mut self, state: State) -> Result<Option<Move>> {
        match self.result(state)? {
            Some(_) => Ok(None),
            None => {
                let moves = self.engine.ordered_moves(state)?;
                self.first_keeping(state, moves)
            }
        }
    }

    /// The lowest element that keeps the winner of a state, or the end of the turn if that does.
    pub fn lowest_move(&mut self, state: State) -> Result<Option<Move>> {
        let mut moves = Vec::from_iter(state.moves());
        moves.sort_by_key(|&step| step != Move::EndTurn);
        self.first_keeping(state, moves)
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
        mut header: Header,
        file: &mut AtomicFile,
    ) -> Result<u64> {
        header.insert("version", 3);
        header.insert(
            "claims",
            if self.prepared.lists_for(self.rulebook, self.options.techniques).is_some() {
                "residuals"
            } else {
                "positions"
            },
        );
        file.json_line(&header)?;
        let mut open = Vec::new();
        for &state in states {
            open.extend(self.result(state)?.is_none().then_some(state));
        }
        if self.lacks_claims {
            return self
                .prepared
                .searcher(self.rulebook, self.options, &self.watch)?
                .prove(&open, file);
        }
        self.engine.prove(&open, file)
    }

    /// How many positions have been searched so far.
    pub fn positions(&self) -> u64 {
        self.engine.positions()
            + self.coordinator.as_ref().map_or(0, |coordinator| coordinator.standing.positions)
    }
}
