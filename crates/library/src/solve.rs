//! Exact answers for small games.

use crate::checkpointing::Checkpointing;
use crate::solution::SolveReport;
use crate::{Game, Limits, Result, Setup, Side, Technique, ThresholdReport, Winner};
use avoider_basics::ensure;
use avoider_basics::limits::Watch;
use avoider_basics::names::counted;
use avoider_basics::room::Room;
use avoider_boards::board::{Board, Origin};
use avoider_boards::moves;
use avoider_families::instance::Instance;
use avoider_families::sets::Fraction;
use avoider_files::atomic::{AtomicFile, Contents, check_distinct};
use avoider_rules::state::State;
use avoider_rules::{Move, Rulebook};
use avoider_search::checkpoint::{self, Checkpoint, Ending};
use avoider_search::findings::{self, Findings};
use avoider_solver::cluster::Cluster;
use avoider_solver::thresholds::{self, Cell, Means};
use avoider_solver::{Options, Prepared, Scoring, Sharing, Techniques, Worker};
use serde::Serialize;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

/// An exact search on a board of at most 256 elements, to be [`run`](Self::run).
///
/// ```
/// # use avoider_library as avoider;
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
    checkpointing: Option<Checkpointing>,
    /// The lock keeps a `Solve` fit to be shared between threads.
    cluster: Mutex<Option<Box<dyn Cluster>>>,
    follows: bool,
    is_fastest: bool,
    is_scoring: bool,
    options: Options,
    limits: Limits,
}

/// The position that is asked about, once the options have been checked.
struct Question<'a> {
    board: &'a Board,
    rulebook: Rulebook,
    steps: Vec<Move>,
    state: State,
    /// For the proof.
    file: Option<AtomicFile>,
    notes: Vec<String>,
}

impl<'a> Solve<'a> {
    /// A search of the whole game, on all cores and with every technique.
    pub fn new(setup: &'a Setup) -> Self {
        Solve {
            setup,
            from: None,
            proof: None,
            checkpointing: None,
            cluster: Mutex::default(),
            follows: true,
            is_fastest: false,
            is_scoring: false,
            options: Options::default(),
            limits: Limits::default(),
        }
    }

    /// Starts after these moves, such as `"0-1 2-3"`, and rates each move there. A `/` ends a turn;
    /// without any, each turn is as short as the rules allow.
    pub fn from(self, moves: &str) -> Self {
        Solve { from: Some(moves.into()), ..self }
    }

    /// Writes a proof there, which [`verify`](crate::verify()) checks.
    pub fn proof(self, path: impl Into<PathBuf>) -> Self {
        Solve { proof: Some(path.into()), ..self }
    }

    /// Keeps the search's progress in this file, and goes on from what it holds. It is saved at least
    /// once a minute, and at the end. A file that is damaged or from another game is refused.
    pub fn checkpoint(self, path: impl Into<PathBuf>) -> Self {
        Solve { checkpointing: Some(Checkpointing::Own(path.into())), ..self }
    }

    /// Keeps its progress in the checkpoint of a larger job.
    #[doc(hidden)]
    pub fn part_of(self, checkpoint: &Checkpoint) -> Self {
        Solve { checkpointing: Some(Checkpointing::Shared(checkpoint.clone())), ..self }
    }

    /// Sends its questions out as tasks, each of which a [`worker`](Self::worker) has to run.
    #[doc(hidden)]
    pub fn cluster(self, cluster: Box<dyn Cluster>) -> Self {
        Solve { cluster: Some(cluster).into(), ..self }
    }

    /// A worker for the tasks of this search.
    #[doc(hidden)]
    pub fn worker(self) -> Result<Worker> {
        let watch = self.limits.start();
        let rulebook = self.setup.rulebook_or_fixed_order(&mut Vec::new())?;
        let prepared = Prepared::new(&self.played(&watch)?.small()?, rulebook.game, &watch);
        Worker::new(&prepared, rulebook, self.options, &watch)
    }

    fn played(&self, watch: &Watch) -> Result<Board> {
        self.setup.board.small().and_then(|_| self.setup.played(watch))
    }

    /// Also finds the game's length, and makes the line of play the fastest win against the longest
    /// defence. A proof then shows the length too.
    pub fn fastest(self) -> Self {
        Solve { is_fastest: true, ..self }
    }

    /// Finds the score: how many sets the side with bias p ends up owning, where only his sets count. The
    /// line of play then ends with so many, and a proof shows the score.
    pub fn score(self) -> Self {
        Solve { is_scoring: true, ..self }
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
            self.from.is_none() && self.proof.is_none() && !self.is_scoring,
            Input,
            "thresholds take no position, no proof and no score"
        );
        let board = self.played(&self.limits.start())?;
        let mut notes = Vec::new();
        let rulebook = self.setup.rulebook(&mut notes)?;
        let opened = self.checkpointing.as_ref().map(|checkpointing| {
            checkpointing
                .open(self.setup, self.options, &self.limits, || self.row(&board, rulebook))
        });
        let checkpoint = opened.transpose()?;
        let means =
            Means { options: self.options, limits: &self.limits, checkpoint: checkpoint.as_ref() };
        let mut report = thresholds::solve(&board, rulebook, means, cell)?;
        report.read = self.setup.read_as().map(String::from);
        report.notes = notes;
        if self.is_fastest {
            thresholds::measure(&mut report, &board, rulebook, means)?;
        }
        if let Some((checkpointing, checkpoint)) = self.checkpointing.zip(checkpoint) {
            report
                .notes
                .extend(checkpointing.close(checkpoint, report.is_complete()).unwrap_or_else(Some));
        }
        Ok(report)
    }

    /// A row of thresholds as a checkpoint's job, in words and exactly.
    fn row(&self, board: &Board, rulebook: Rulebook) -> (String, impl Serialize + use<>) {
        let identity = checkpoint::identity(board, rulebook, self.options.techniques);
        (format!("the thresholds of {}", board.heading(rulebook)), ("thresholds", identity.game))
    }

    /// The thresholds of several games, with one checkpoint for all.
    #[doc(hidden)]
    pub fn thresholds_kept(solves: Vec<Solve>, path: &Path) -> Result<Vec<ThresholdReport>> {
        let Some(first) = solves.first() else { return Ok(Vec::new()) };
        let row = |solve: &Solve| {
            Ok(solve.row(&solve.setup.board, solve.setup.rulebook(&mut Vec::new())?))
        };
        let (abouts, jobs): (Vec<String>, Vec<_>) =
            solves.iter().map(row).collect::<Result<_>>()?;
        let checkpointing = Checkpointing::Own(path.into());
        let checkpoint = checkpointing
            .open(first.setup, first.options, &first.limits, || (abouts[0].clone(), jobs))?;
        let reports = solves.into_iter().map(|solve| solve.part_of(&checkpoint).thresholds());
        let reports: Result<Vec<ThresholdReport>> = reports.collect();
        checkpoint.close().and(reports)
    }

    /// Solves the game. Reaching a limit is no error: the report then says what is unknown.
    pub fn run(mut self) -> Result<SolveReport> {
        let watch = self.limits.start();
        let mut notes = Vec::new();
        let board = &if self.is_scoring { self.countable(&watch)? } else { self.played(&watch)? };
        let rulebook = self.setup.rulebook_or_fixed_order(&mut notes)?;
        // No number of sets ends a game that is played for the score.
        let endless = self.is_scoring.then(|| board.needing(u32::MAX));
        let text = self.from.as_deref().unwrap_or("");
        let (steps, state) = moves::parse(text, endless.as_ref().unwrap_or(board), rulebook)?;
        for (side, passes) in Side::BOTH.map(|side| (side, moves::passes(&steps, board, rulebook)))
        {
            let count = passes.iter().filter(|&&passer| passer == side).count() as u64;
            let handicap = format!(
                "{} passes {}, as a handicap",
                rulebook.title(side),
                counted(count, "time")
            );
            notes.extend((count > 0).then_some(handicap));
        }
        self.setup.check_storable(self.proof.is_some())?;
        let file = self
            .proof
            .as_deref()
            .map(|path| AtomicFile::create(path, Contents::Proof))
            .transpose()?;
        if file.is_some() {
            ensure!(
                self.options.techniques.has(Technique::Threats),
                Input,
                "a proof needs the technique `threats`"
            );
            ensure!(
                !state.is_mid_round(rulebook),
                Input,
                "a proof starts between two rounds, so add Client's choice to the moves"
            );
            self.options.table_bytes = Some(watch.memory() / 3);
            self.options.proves = true;
        }
        let question = Question { board, rulebook, steps, state, file, notes };
        if self.is_scoring {
            return self.answer_score(question, &watch);
        }
        let Some(checkpointing) = self.checkpointing.take() else {
            return self.answer(question, None, &watch);
        };
        check_distinct(
            self.proof.as_deref(),
            checkpointing.path(),
            "the proof and the checkpoint",
        )?;
        let identity = checkpoint::identity(board, rulebook, self.options.techniques);
        let checkpoint = checkpointing.open(self.setup, self.options, &self.limits, || {
            (board.heading(rulebook), &identity.game)
        })?;
        let mut report = match checkpointing {
            Checkpointing::Own(_) => {
                self.answer(question, Some(checkpoint.findings(&identity)), &watch)
            }
            Checkpointing::Shared(_) => checkpoint.lend(&identity, |findings| {
                match self.answer(question, Some(findings), &watch) {
                    Ok(report @ SolveReport { complete: true, positions, .. }) => {
                        (Ok(report), Ending::Settled { positions })
                    }
                    other => (other, Ending::Open),
                }
            }),
        };
        // What was found before an error is kept too.
        let closed =
            checkpointing.close(checkpoint, report.as_ref().is_ok_and(|report| report.complete));
        if let Ok(report) = &mut report {
            report.complete &= closed.is_ok();
            report.notes.extend(closed.unwrap_or_else(Some));
        }
        report
    }

    /// The board whose score is asked for.
    fn countable(&self, watch: &Watch) -> Result<Board> {
        ensure!(
            self.setup.options.sets == 1,
            Input,
            "give either a number of sets or the score, which tries every number"
        );
        let has_cluster = self.cluster.lock().is_ok_and(|cluster| cluster.is_some());
        ensure!(
            !self.is_fastest && self.checkpointing.is_none() && !has_cluster,
            Input,
            "a score has no length, no checkpoint and no executor; give a number of sets to have those"
        );
        self.setup.board.small().and_then(|_| self.setup.countable(watch))
    }

    fn answer_score(self, question: Question, watch: &Watch) -> Result<SolveReport> {
        let Question { board, rulebook, steps, state, file, notes } = question;
        let sets = board.sets().expect("they are listed to be counted");
        let mut scoring = Scoring::new(sets, rulebook, self.options, watch);
        let has_ended = state.free.is_empty() || state.rounds.is_over();
        let mut report = SolveReport {
            symmetries: Prepared::new(&board.small()?, rulebook.game, watch).symmetries(),
            to_move: (!has_ended).then(|| rulebook.game.name_of(state.mover())),
            notes,
            ..SolveReport::unknown(self.setup, board, rulebook, &steps)
        };
        let found = report.find_score(&mut scoring, state);
        report.seconds = watch.seconds();
        report.bear(found, "the score is unknown")?;
        let is_known = report.complete;
        if is_known && let Some(mut file) = file {
            let proved = report.prove_score(&scoring, board, &steps, &mut file);
            let proved = proved
                .and_then(|claims| file.commit().map(|()| report.proof_positions = Some(claims)));
            report.bear(proved, "no proof was written")?;
        }
        if is_known && self.follows {
            let followed = report.follow_score(&mut scoring, board, state);
            report.bear(followed, "the line of play is cut short")?;
        }
        Ok(report)
    }

    /// In a domination game that Breaker wins, his length and his line are those of the same game with the sides swapped.
    fn measure_breaker(
        &self,
        report: &mut SolveReport,
        board: &Board,
        steps: &[Move],
        watch: &Watch,
    ) -> Result<()> {
        let Some(Origin::Vertices(graph, family)) = &self.setup.board.origin else {
            return Ok(());
        };
        let Rulebook { bias: [p, q], first, .. } = report.rulebook;
        let is_plain = report.rulebook
            == Rulebook { first, ..Rulebook::new(Game::MakerBreaker, [p, q]) }
            && self.setup.options.sets == 1
            && self.setup.options.fraction == Fraction::WHOLE;
        let Some(opposite) =
            family.opposite().filter(|_| is_plain && report.winner == Winner::Breaker)
        else {
            return Ok(());
        };
        let sets = opposite.sets(graph, &mut Room::within(&watch.rest(None)))?;
        let swapped = Rulebook { bias: [q, p], first: first.other(), ..report.rulebook };
        let prepared = Prepared::new(&Instance::Sets(sets).into(), swapped.game, watch);
        let options = Options { proves: false, ..self.options };
        let mut solver = prepared.solver(swapped, options, watch.clone())?;
        let mut dual = SolveReport {
            winner: Winner::Maker,
            ..SolveReport::unknown(self.setup, board, swapped, steps)
        };
        dual.measure(&mut solver, steps)?;
        if self.follows {
            dual.follow(&mut solver, board, steps)?;
            for turn in &mut dual.line {
                turn.player =
                    if turn.player == Winner::Maker { Winner::Breaker } else { Winner::Maker };
            }
            (report.best_move, report.line) = (dual.best_move, dual.line);
        }
        report.length = dual.length;
        Ok(())
    }

    fn answer(
        mut self,
        question: Question,
        findings: Option<Arc<Findings>>,
        watch: &Watch,
    ) -> Result<SolveReport> {
        let Question { board, rulebook, steps, state, file, mut notes } = question;
        let resumed =
            findings.as_ref().map_or(0, |findings| findings::each(&findings.words()).count());
        notes.extend((resumed > 0).then(|| {
            format!("the search went on from {}", counted(resumed as u64, "saved position"))
        }));
        let cluster = self.cluster.get_mut().unwrap_or_else(PoisonError::into_inner).take();
        let prepared = Prepared::new(&board.small()?, rulebook.game, watch);
        let mut solver = prepared.solver_sharing(
            rulebook,
            self.options,
            watch.clone(),
            Sharing { findings, cluster },
        )?;
        let is_over = matches!(solver.result(state), Ok(Some(_)));
        let to_move = (!is_over).then(|| rulebook.game.name_of(state.mover()));
        let winner = solver.ask_cluster(&[state], |_, _| true).and_then(|()| solver.winner(state));
        let mut report = SolveReport {
            winner: *winner.as_ref().unwrap_or(&Winner::Unknown),
            asked_length: self.is_fastest.then_some(None),
            symmetries: prepared.symmetries(),
            to_move,
            notes,
            ..SolveReport::unknown(self.setup, board, rulebook, &steps)
        };
        report.bear(winner.map(drop), "the winner is unknown")?;
        if self.is_fastest && report.complete {
            let measured = report.measure(&mut solver, &steps);
            report.bear(measured, "the length is unknown")?;
        } else if self.is_fastest {
            report.length_bounds = solver.rounds_survived().map(|rounds| (rounds + 1, None));
        }
        (report.positions, report.seconds) = (solver.positions(), watch.seconds());
        let is_known = report.complete;
        if is_known && let Some(mut file) = file {
            let proved = report.prove(&mut solver, board, &steps, &mut file);
            let proved = proved
                .and_then(|claims| file.commit().map(|()| report.proof_positions = Some(claims)));
            report.bear(proved, "no proof was written")?;
        }
        if is_known && self.follows {
            let followed = report.follow(&mut solver, board, &steps);
            report.bear(followed, "the line of play is cut short")?;
        }
        if self.from.is_some() && to_move.is_some() {
            let rated = report.rate(&mut solver, board, state);
            report.bear(rated, "some moves are not rated")?;
        }
        drop(solver);
        if self.is_fastest {
            if is_known && report.length.is_none() {
                let found = self.measure_breaker(&mut report, board, &steps, watch);
                report.bear(found, "the length is unknown")?;
            }
            report.asked_length = Some(report.length);
        }
        Ok(report)
    }
}
