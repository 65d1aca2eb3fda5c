//! Many games over a grid of settings, kept in a file that a later run resumes.

mod boards;
mod cell;
mod file;
pub(crate) mod filter;
mod grid;
mod job;
mod ledger;
pub(crate) mod lists;
pub(crate) mod plot;
pub(crate) mod ratio;
mod report;
mod row;
pub(crate) mod summary;
pub(crate) mod tournament;
mod workers;

pub use job::Job;
pub use ledger::Ledger;
pub use plot::{Across, Measure};
pub use report::SweepReport;
pub use row::{Basis, Row, Settings};
pub use summary::{Estimate, Summary};
pub use tournament::{Tournament, TournamentCell};

use crate::{Format, Game, Limits, Result, Rules, Side, Strategy};
use avoider_core::board::{Board, Shape};
use avoider_core::family::Family;
use avoider_core::names::{printable, quoted};
use avoider_core::{Error, ensure, limits};
use avoider_solver::checkpoint::Checkpoint;
use boards::Source;
use file::{Journal, Rows};
use grid::{Grid, Player};
use ledger::in_shard;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A job on every combination of some boards, families, biases, rules, starters, strategies
/// and seeds, to be [`run`](Self::run). Each method that takes a list adds to it.
///
/// ```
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
            format: None,
            notes: Vec::new(),
            families: Vec::new(),
            boards,
            rules: Vec::new(),
            firsts: Vec::new(),
            players: Default::default(),
            biases: Vec::new(),
            seeds: Vec::new(),
            name: String::new(),
            has_names: false,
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
        self.grid.format = Some(format);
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

    /// Adds a strategy of your own. `make` is called for each game, with its seed.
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
        let place = |path: &Path| std::path::absolute(path).ok();
        ensure!(
            self.out.as_deref().and_then(place) != place(path),
            Input,
            "the rows and the checkpoint need different files"
        );
        grid.families.iter().try_for_each(|family| crate::keeping::check_family(Some(family)))?;
        let [shard, shards] = self.shard;
        let about = format!("shard {shard}/{shards} of a sweep of {} games", grid.games());
        let job = serde_json::json!(["sweep", grid.name, shard % shards, shards]);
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
        let grid = self.grid.clone();
        // A board may be read from a pipe that keeps silent.
        let is_read = grid.boards.iter().any(|source| matches!(source, Source::Text(_)));
        let grid = if is_read {
            self.limits.clone().untimed().start().wait_for(|| grid.settled())
        } else {
            grid.settled()
        }?;
        grid.check(&self.limits).map(|()| grid)
    }

    fn open_file(&self, grid: Grid) -> Result<Ledger> {
        let mut rows = Rows::default();
        let accepts = |rows: &Rows| {
            let Some(row) = rows.0.values().find(|row| !grid.holds(row)) else { return Ok(()) };
            ensure!(
                row.grid == grid.name,
                Input,
                "this file is from another grid: {} games, of which row {} is {}; repeat its options exactly, or name a new file",
                row.rows,
                row.row,
                Vec::from_iter(row.settings().named().into_iter().map(|(_, value)| value))
                    .join(", ")
            );
            Err(Error::Input(format!(
                "the settings in row {} were changed after it was written",
                row.row
            )))
        };
        let mut journal = self
            .out
            .as_deref()
            .map(|path| Journal::open(path, grid.version(), &mut rows, accepts))
            .transpose()?;
        if self.retry || self.checkpoint.is_some() {
            rows.0.retain(|&number, row| {
                row.evidence != Basis::Unknown || !in_shard(number, self.shard)
            });
            journal = journal.map(|journal| journal.restart(&rows)).transpose()?;
        }
        Ok(Ledger { resumed: rows.0.len() as u64, grid, shard: self.shard, rows, journal })
    }

    /// Runs some of the games, and keeps no file.
    #[doc(hidden)]
    pub fn run_only(&self, games: Vec<u64>) -> Result<Vec<Row>> {
        let grid = self.grid.clone().settled()?;
        let mut rows = Vec::new();
        workers::run(&grid, games, limits::threads(self.threads), &self.limits, &mut |found| {
            rows.extend(found);
            Ok(())
        })?;
        Ok(rows)
    }
}
