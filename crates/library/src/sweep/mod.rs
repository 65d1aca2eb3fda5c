//! Many games over a grid of settings, kept in a file that a later run resumes.

mod boards;
mod cell;
mod file;
#[doc(hidden)]
pub mod filter;
mod grid;
mod job;
mod ledger;
#[doc(hidden)]
pub mod lists;
mod own_code;
mod packed;
pub(crate) mod plot;
pub(crate) mod ratio;
mod report;
mod resume;
mod row;
mod rows;
#[doc(hidden)]
pub mod summary;
mod table;
#[doc(hidden)]
pub mod tournament;
mod workers;

pub use job::Job;
pub use ledger::Ledger;
pub use own_code::OwnCode;
pub use plot::{Across, Measure};
pub use report::SweepReport;
pub use row::{Basis, Row, Settings};
pub use summary::{Estimate, Summary};
pub use table::SweepTable;
pub use tournament::{Tournament, TournamentCell};

use crate::description::Starter;
use crate::{FileOptions, Format, Game, Limits, Result, Rules, Side, Strategy};
use avoider_basics::names::{printable, quoted};
use avoider_basics::{Error, bail, ensure, limits};
use avoider_boards::board::{Board, Shape};
use avoider_families::Family;
use avoider_files::atomic::check_distinct;
use avoider_search::checkpoint::Checkpoint;
use boards::Source;
use grid::{Grid, Player};
use ledger::in_shard;
use rows::Rows;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A job on every combination of some boards, families, biases, rules, starters, strategies
/// and seeds, to be [`run`](Self::run). Each method that takes a list adds to it.
///
/// ```
/// # use avoider_library as avoider;
/// use avoider::{Job, Sweep};
///
/// let sweep = Sweep::new(Job::Play, "K100,K200")?.family("cycle")?.biases("n..3n")?;
/// let report = sweep.enforcers("starve,random")?.seeds("0..4")?.run()?;
/// assert_eq!((report.rows.len(), report.summary().len()), (60, 12));
/// # Ok::<(), avoider::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Sweep {
    grid: Grid,
    shard: [u64; 2],
    out: Option<PathBuf>,
    checkpoint: Option<PathBuf>,
    retry: bool,
    threads: usize,
    limits: Limits,
}

impl Sweep {
    /// A sweep on boards such as `"K100,K200"`, `"K4..K8"`, `"K10..K1000..x10"`, `"hex:2..hex:5"`
    /// or the path of a file.
    pub fn new(job: Job, boards: &str) -> Result<Sweep> {
        Ok(Sweep::on(job, boards::parse(boards)?))
    }

    fn on(job: Job, boards: Vec<Source>) -> Sweep {
        let grid = Grid {
            job,
            game: None,
            rounds: None,
            is_fastest: false,
            sets: 1,
            is_scoring: false,
            file_options: FileOptions::default(),
            own_code: None,
            notes: Vec::new(),
            families: Vec::new(),
            boards,
            rules: Vec::new(),
            firsts: Vec::new(),
            players: Default::default(),
            biases: Vec::new(),
            seeds: Vec::new(),
            name: String::new(),
            checkpoint: None,
        };
        Sweep {
            grid,
            shard: [0, 1],
            out: None,
            checkpoint: None,
            retry: false,
            threads: 0,
            limits: Limits::default(),
        }
    }

    /// A sweep with no boards yet.
    #[doc(hidden)]
    pub fn empty(job: Job) -> Sweep {
        Sweep::on(job, Vec::new())
    }

    /// Adds boards, given as for [`new`](Self::new).
    pub fn boards(mut self, list: &str) -> Result<Sweep> {
        self.grid.boards.extend(boards::parse(list)?);
        Ok(self)
    }

    #[doc(hidden)]
    pub fn board(mut self, board: Board) -> Sweep {
        self.grid.boards.push(match board.shape {
            Shape::Complete(n, _) => Source::Complete(n),
            Shape::Listed(_) => Source::listed(board),
        });
        self
    }

    /// Sets the format of the boards' files, if their extensions do not tell it.
    pub fn format(mut self, format: Format) -> Sweep {
        self.grid.file_options.format = Some(format);
        self
    }

    /// Sets how the boards' files are read, their format included.
    pub fn file_options(mut self, options: FileOptions) -> Sweep {
        self.grid.file_options = options;
        self
    }

    /// Says what the user's strategies and tests are made of, where they are not part of this program.
    #[doc(hidden)]
    pub fn own_code(mut self, code: OwnCode) -> Sweep {
        self.grid.own_code = Some(code);
        self
    }

    /// Ends each game after so many turns of the side with bias p.
    pub fn rounds(mut self, rounds: u64) -> Sweep {
        self.grid.rounds = Some(rounds);
        self
    }

    /// Has each search find the game's length too.
    pub fn fastest(mut self) -> Sweep {
        self.grid.is_fastest = true;
        self
    }

    /// Has it take so many sets to decide each game.
    pub fn sets(mut self, sets: u32) -> Result<Sweep> {
        ensure!(sets > 0, Input, "the sets needed are a whole number from 1, not 0");
        self.grid.sets = sets;
        Ok(self)
    }

    /// Has each game find its score: how many sets the side with bias p ends up owning.
    pub fn score(mut self) -> Sweep {
        self.grid.is_scoring = true;
        self
    }

    /// Adds a family.
    pub fn family(self, name: &str) -> Result<Sweep> {
        Ok(self.parsed_family(name.parse()?))
    }

    #[doc(hidden)]
    pub fn parsed_family(mut self, family: Family) -> Sweep {
        self.grid.families.push(family);
        self
    }

    /// Adds biases such as `"2n,n ln n"`, `"1..8"` or `"1n..2n..0.25n"`.
    pub fn biases(mut self, list: &str) -> Result<Sweep> {
        self.grid.biases.extend(lists::biases(&printable(list))?);
        Ok(self)
    }

    /// Adds a rule set.
    pub fn rules(mut self, rules: Rules) -> Sweep {
        self.grid.rules.push(rules);
        self
    }

    /// Adds a starter.
    pub fn first(mut self, first: Side) -> Sweep {
        self.grid.firsts.push(first);
        self
    }

    /// Adds a starter by his name, which in the domination games may be `dominator` or `staller`. The game and
    /// the families have to be set first.
    pub fn first_named(self, name: &str) -> Result<Sweep> {
        let name = match name.parse()? {
            Starter::Side(side) => return Ok(self.first(side)),
            Starter::Named(name) => name,
        };
        let side_in = |family: &Family| {
            let Family::OnVertices(family) = family else { return None };
            let [maker, _] = family.players(self.grid.game?)?;
            Some(if name == maker { Side::P } else { Side::Q })
        };
        let sides = Vec::from_iter(self.grid.families.iter().map(side_in));
        let Some(&Some(side)) = sides.first() else {
            bail!(
                Input,
                "{name} plays only the domination games, which take the game maker-breaker"
            )
        };
        ensure!(
            sides.iter().all(|&other| other == Some(side)),
            Input,
            "{name} is not the same side in all these families; give each a sweep of its own"
        );
        Ok(self.first(side))
    }

    /// Sets what owning a whole set means.
    pub fn game(mut self, game: Game) -> Sweep {
        self.grid.game = Some(game);
        self
    }

    /// Adds strategies for Avoider, such as `"forest,random"`.
    pub fn avoiders(self, list: &str) -> Result<Sweep> {
        self.named(Side::Avoider, list)
    }

    /// Adds strategies for Enforcer.
    pub fn enforcers(self, list: &str) -> Result<Sweep> {
        self.named(Side::Enforcer, list)
    }

    fn named(mut self, side: Side, list: &str) -> Result<Sweep> {
        let players =
            lists::strategies(&printable(list))?.into_iter().map(|name| Player { name, own: None });
        self.grid.players[side as usize].extend(players);
        Ok(self)
    }

    /// Adds a strategy of your own. `make` is called for each game, with its seed. If the program has been
    /// built anew since a file's rows were made, they are run again, and the file is refused if one differs.
    pub fn strategy(
        mut self,
        side: Side,
        name: &str,
        make: impl Fn(u64) -> Box<dyn Strategy> + Send + Sync + 'static,
    ) -> Sweep {
        self.grid.players[side as usize]
            .push(Player { name: printable(name.trim()), own: Some(Arc::new(make)) });
        self
    }

    /// Adds seeds such as `"0..9"` or `"1,5"`.
    pub fn seeds(mut self, list: &str) -> Result<Sweep> {
        self.grid.seeds.extend(lists::numbers::<u64>(list, "seed")?);
        Ok(self)
    }

    /// Adds so many seeds, from 0 up.
    pub fn first_seeds(self, count: u64) -> Result<Sweep> {
        ensure!(count > 0, Input, "a sweep needs at least one seed");
        self.seeds(&format!("0..{}", count - 1))
    }

    /// Runs only the rows whose number is I modulo N, for a shard `"I/N"`. Shards may be counted from
    /// 0 or from 1.
    pub fn shard(self, shard: &str) -> Result<Sweep> {
        let numbers = shard
            .split_once('/')
            .and_then(|(i, n)| Some([i.trim().parse().ok()?, n.trim().parse().ok()?]));
        let numbers = numbers.filter(|&[i, n]: &[u64; 2]| n > 0 && i <= n);
        let refusal = || {
            Error::Input(format!(
                "a shard is I/N with I from 0 to N, as in 3/10, not {}",
                quoted(shard)
            ))
        };
        Ok(Sweep { shard: numbers.ok_or_else(refusal)?, ..self })
    }

    /// Keeps the rows in this CSV file. Those that it has already are not run again.
    pub fn out(self, path: impl Into<PathBuf>) -> Sweep {
        Sweep { out: Some(path.into()), ..self }
    }

    /// Keeps the progress of each hard search in this file. The `unknown` rows are then run again, from there.
    pub fn checkpoint(self, path: impl Into<PathBuf>) -> Sweep {
        Sweep { checkpoint: Some(path.into()), ..self }
    }

    /// Runs the file's `unknown` rows again.
    pub fn retry(self, retry: bool) -> Sweep {
        Sweep { retry, ..self }
    }

    /// Uses so many threads; 0 means one for each core.
    pub fn threads(self, threads: usize) -> Sweep {
        Sweep { threads, ..self }
    }

    /// Sets the time for each game, and the memory for all together.
    pub fn limits(self, limits: Limits) -> Sweep {
        Sweep { limits, ..self }
    }

    /// Runs the games. One that reaches a limit gives an `unknown` row. After an error or a stop, the
    /// file has every row that was finished.
    pub fn run(self) -> Result<SweepReport> {
        self.run_packed().map(SweepReport::from)
    }

    /// The same, in a tenth of the memory.
    #[doc(hidden)]
    pub fn run_packed(self) -> Result<SweepTable> {
        let grid = self.settled()?;
        let checkpoint =
            self.checkpoint.as_deref().map(|path| self.open_checkpoint(&grid, path)).transpose()?;
        let mut ledger = self.open_file(grid)?;
        let watch = self.limits.start();
        let games = ledger.pending();
        let mut done = 0;
        let total = Some(games.len() as u64);
        let ran = workers::run(
            &Grid { checkpoint: checkpoint.clone(), ..ledger.grid.clone() },
            games,
            limits::threads(self.threads),
            &self.limits,
            &mut |rows| {
                done += rows.len() as u64;
                // The workers notice a stop for themselves.
                let _ = watch.report("games", done, total);
                ledger.add(rows)
            },
        );
        let saved = checkpoint.map_or(Ok(()), Checkpoint::close);
        ran.and(saved).and_then(|()| ledger.close())
    }

    fn open_checkpoint(&self, grid: &Grid, path: &Path) -> Result<Checkpoint> {
        ensure!(grid.job == Job::Solve, Input, "only the job `solve` keeps a checkpoint");
        ensure!(!grid.is_scoring, Input, "a score has no checkpoint");
        check_distinct(self.out.as_deref(), Some(path), "the rows and the checkpoint")?;
        grid.families
            .iter()
            .try_for_each(|family| crate::checkpointing::check_family(Some(family)))?;
        let [shard, shards] = self.shard;
        let about = format!("shard {shard}/{shards} of a sweep of {} games", grid.games());
        let job = serde_json::json!(["sweep", grid.name.split('-').next(), shard % shards, shards]);
        Checkpoint::open(path, &about, &job, self.limits.start().memory())
    }

    #[doc(hidden)]
    pub fn largest(&self) -> u32 {
        self.grid.boards.iter().map(Source::n).max().unwrap_or(0)
    }

    /// Checks the grid and opens its file, for a caller who has the games run elsewhere.
    #[doc(hidden)]
    pub fn open(&self) -> Result<Ledger> {
        self.open_file(self.settled()?)
    }

    /// The grid, read and checked.
    fn settled(&self) -> Result<Grid> {
        /// What a row takes when it is packed, with its place in the queue.
        const ROW_BYTES: u64 = 80;
        let (grid, limits) = (self.grid.clone(), self.limits.clone().untimed());
        // A board may be read from a pipe that keeps silent.
        let is_read = grid.boards.iter().any(|source| matches!(source, Source::Text(_)));
        let watch = limits.start();
        let grid = if is_read {
            watch.wait_for(move || grid.settled(&limits))
        } else {
            grid.settled(&limits)
        }?;
        ensure!(
            grid.games() * ROW_BYTES <= watch.memory(),
            Limit,
            "these rows need {}, and the memory limit is {}",
            limits::bytes(grid.games() * ROW_BYTES),
            limits::bytes(watch.memory())
        );
        grid.check(&self.limits).map(|()| grid)
    }

    fn open_file(&self, grid: Grid) -> Result<Ledger> {
        let opened = self
            .out
            .as_deref()
            .map(|path| resume::open(path, &grid, limits::threads(self.threads), &self.limits));
        let (mut journal, rows) = opened.transpose()?.unzip();
        let mut rows: Rows = rows.unwrap_or_default();
        if self.retry || self.checkpoint.is_some() {
            rows.retain(|row| row.evidence != Basis::Unknown || !in_shard(row.row, self.shard));
            journal = journal.map(|journal| journal.restart(&rows)).transpose()?;
        }
        Ok(Ledger { resumed: rows.count(), grid, shard: self.shard, rows, journal })
    }

    /// Runs some of the games, and keeps no file.
    #[doc(hidden)]
    pub fn run_only(&self, games: Vec<u64>) -> Result<Vec<Row>> {
        let grid = self.grid.clone().settled(&self.limits)?;
        let mut rows = Vec::new();
        workers::run(&grid, games, limits::threads(self.threads), &self.limits, &mut |found| {
            rows.extend(found);
            Ok(())
        })?;
        Ok(rows)
    }
}
