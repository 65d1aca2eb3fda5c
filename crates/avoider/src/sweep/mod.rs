//! Many games over a grid of settings, kept in a file that a later run resumes.

mod cell;
mod file;
mod grid;
pub(crate) mod lists;
mod plot;
mod row;
pub(crate) mod summary;
mod workers;

pub use grid::Job;
pub use plot::{Across, Measure};
pub use row::{Basis, Row, Settings};
pub use summary::{Estimate, Summary};

use crate::{Game, Limits, Result, Rules, Side, Strategy};
use avoider_core::family::Family;
use avoider_core::names::{printable, quoted};
use avoider_core::{Error, ensure, limits};
use file::{Journal, Rows};
use grid::{Grid, Player};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A job on every combination of some complete graphs, families, biases, rules, starters, strategies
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
    retry: bool,
    threads: usize,
    limits: Limits,
}

/// The rows of a sweep.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SweepReport {
    /// The rows that there are, in the grid's order.
    pub rows: Vec<Row>,
    /// How many of them were in the file already.
    pub resumed: u64,
    /// How many rows were asked for and are not there, because the run was stopped or a shard is missing.
    pub missing: u64,
}

impl Sweep {
    /// A sweep on boards such as `"K100,K200"`, `"K4..K8"`, `"K100..K900..200"` or `"K10..K1000..x10"`.
    pub fn new(job: Job, boards: &str) -> Result<Sweep> {
        let grid = Grid {
            job,
            game: Game::default(),
            families: Vec::new(),
            sizes: lists::sizes(boards)?,
            rules: Vec::new(),
            firsts: Vec::new(),
            players: Default::default(),
            biases: Vec::new(),
            seeds: Vec::new(),
            name: String::new(),
        };
        Ok(Sweep {
            grid,
            shard: [0, 1],
            out: None,
            retry: false,
            threads: 0,
            limits: Limits::default(),
        })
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
        self.grid.game = game;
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
        let (mut ledger, watch) = (self.open()?, self.limits.start());
        let (games, mut done) = (ledger.pending(), 0);
        let total = Some(games.len() as u64);
        workers::run(
            &ledger.grid.clone(),
            games,
            limits::threads(self.threads),
            &self.limits,
            &mut |rows| {
                done += rows.len() as u64;
                // The workers notice a stop for themselves.
                let _ = watch.report("games", done, total);
                ledger.add(rows)
            },
        )?;
        ledger.close()
    }

    #[doc(hidden)]
    pub fn largest(&self) -> u32 {
        self.grid.sizes.iter().copied().max().unwrap_or(0)
    }

    /// Checks the grid and opens its file, for a caller who has the games run elsewhere.
    #[doc(hidden)]
    pub fn open(&self) -> Result<Ledger> {
        let (grid, mut rows) = (self.grid.clone().settled()?, Rows::default());
        grid.check(&self.limits)?;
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
        let mut journal =
            self.out.as_deref().map(|path| Journal::open(path, &mut rows, accepts)).transpose()?;
        if self.retry {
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
        let (grid, mut rows) = (self.grid.clone().settled()?, Vec::new());
        workers::run(&grid, games, limits::threads(self.threads), &self.limits, &mut |found| {
            rows.extend(found);
            Ok(())
        })?;
        Ok(rows)
    }
}

fn in_shard(row: u64, [i, n]: [u64; 2]) -> bool {
    row % n == i % n
}

/// The rows of a sweep that is under way.
#[doc(hidden)]
pub struct Ledger {
    grid: Grid,
    shard: [u64; 2],
    rows: Rows,
    resumed: u64,
    journal: Option<Journal>,
}

impl Ledger {
    fn missing(&self) -> impl Iterator<Item = u64> {
        (0..self.grid.games())
            .filter(|row| in_shard(*row, self.shard) && !self.rows.0.contains_key(row))
    }

    /// The games still to run. The largest come first, so that the threads end together.
    pub fn pending(&self) -> Vec<u64> {
        let mut games = Vec::from_iter(self.missing());
        games.sort_by_key(|&row| std::cmp::Reverse(self.grid.n(row)));
        games
    }

    pub fn add(&mut self, rows: Vec<Row>) -> Result<()> {
        self.journal.iter_mut().try_for_each(|journal| journal.append(&rows))?;
        rows.into_iter().try_for_each(|row| self.rows.add(row))
    }

    pub fn close(self) -> Result<SweepReport> {
        let missing = self.missing().count() as u64;
        self.journal.into_iter().try_for_each(|journal| journal.close(&self.rows))?;
        Ok(SweepReport {
            rows: self.rows.0.into_values().collect(),
            resumed: self.resumed,
            missing,
        })
    }
}

impl SweepReport {
    /// Joins the files of one grid, such as its shards. With `out`, their rows are added to that file.
    pub fn merge(paths: &[impl AsRef<Path>], out: Option<&Path>) -> Result<SweepReport> {
        let mut rows = Rows::default();
        paths.iter().try_for_each(|path| rows.load(path.as_ref()))?;
        ensure!(!rows.0.is_empty(), Input, "there are no rows in these files");
        if let Some(path) = out {
            Journal::open(path, &mut rows, |_| Ok(()))?.close(&rows)?;
        }
        let rows = Vec::from_iter(rows.0.into_values());
        Ok(SweepReport {
            resumed: rows.len() as u64,
            missing: rows[0].rows - rows.len() as u64,
            rows,
        })
    }

    /// A report on rows that were read or computed elsewhere.
    #[doc(hidden)]
    pub fn of(rows: Vec<Row>, resumed: u64, missing: u64) -> SweepReport {
        SweepReport { rows, resumed, missing }
    }

    /// The figures for each group of games that differ only in their seeds.
    pub fn summary(&self) -> Vec<Summary> {
        self.rows.chunk_by(|a, b| a.settings() == b.settings()).map(Summary::of).collect()
    }
}
