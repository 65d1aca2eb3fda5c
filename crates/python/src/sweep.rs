//! Sweeps: run here on threads, or handed out by Python in batches of rows.

use crate::board::GivenFamily;
use crate::call::{Budget, Failure, GivenCaption, InputError, json, parsed, raised};
use crate::strategy::Player;
use avoider::{Figure, Limits, Result, Side, Sweep};
use avoider_boards::board::Board;
use avoider_library::{OwnCode, SweepTable};
use pyo3::prelude::*;
use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

/// A predicate is tried out on this complete graph, since a sweep has many boards.
const TRIED_ON: u32 = 7;

#[derive(FromPyObject)]
enum GivenBoards {
    Named(String),
    Read(Py<crate::board::Board>),
}

#[derive(FromPyObject)]
pub struct Grid {
    job: String,
    native_boards: Vec<GivenBoards>,
    native_families: Vec<GivenFamily>,
    biases: Vec<String>,
    rules: Vec<String>,
    firsts: Vec<String>,
    game: Option<String>,
    rounds: Option<u64>,
    fastest: bool,
    sets: u32,
    score: bool,
    native_avoiders: Vec<Player>,
    native_enforcers: Vec<Player>,
    seeds: Option<String>,
    shard: String,
    /// The parts of an [`OwnCode`].
    own_code: Option<(String, String, String)>,
    budget: Budget,
}

impl Grid {
    fn sweep(&self, limits: Limits, failure: &Failure) -> Result<Sweep> {
        let mut sweep = Sweep::empty(self.job.parse()?).shard(&self.shard)?;
        for boards in &self.native_boards {
            sweep = match boards {
                GivenBoards::Named(list) => sweep.boards(list)?,
                GivenBoards::Read(board) => sweep.board(board.get().board.clone()),
            };
        }
        let sweep =
            self.game.as_deref().map(str::parse).transpose()?.into_iter().fold(sweep, Sweep::game);
        let sweep = self
            .rounds
            .into_iter()
            .fold(if self.fastest { sweep.fastest() } else { sweep }, Sweep::rounds);
        let sweep = if self.score { sweep.score() } else { sweep }.sets(self.sets)?;
        let sweep = self.biases.iter().try_fold(sweep, |sweep, list| sweep.biases(list))?;
        let mut sweep = self.seeds.iter().try_fold(sweep, |sweep, list| sweep.seeds(list))?;
        let board = Board::complete(
            Some(sweep.largest()).filter(|&n| n > 0).map_or(TRIED_ON, |n| n.min(TRIED_ON)),
            "cycle".parse()?,
        );
        for family in &self.native_families {
            sweep = sweep.parsed_family(family.on(&board, failure)?);
        }
        for rules in self.rules.iter().flat_map(|list| list.split(',')) {
            sweep = sweep.rules(rules.parse()?);
        }
        for first in self.firsts.iter().flat_map(|list| list.split(',')) {
            sweep = sweep.first_named(first)?;
        }
        for (side, players) in
            [(Side::Avoider, &self.native_avoiders), (Side::Enforcer, &self.native_enforcers)]
        {
            for player in players {
                sweep = match player.factory(failure) {
                    Some(make) => sweep.strategy(side, player.name(), make),
                    None if side == Side::Avoider => sweep.avoiders(player.name())?,
                    None => sweep.enforcers(player.name())?,
                };
            }
        }
        if let Some((compiler, instructions, data)) = self.own_code.clone() {
            sweep = sweep.own_code(OwnCode { compiler, instructions, data });
        }
        Ok(sweep.threads(self.budget.threads).limits(limits))
    }

    fn with<T: Send>(
        &self,
        py: Python,
        out: Option<PathBuf>,
        retry: bool,
        job: impl FnOnce(Sweep) -> Result<T> + Send,
    ) -> PyResult<T> {
        self.budget.run(py, |limits, failure| {
            job(out.into_iter().fold(self.sweep(limits, failure)?.retry(retry), Sweep::out))
        })
    }
}

#[pyfunction]
pub fn run_sweep(
    py: Python,
    grid: Grid,
    out: Option<PathBuf>,
    retry: bool,
    checkpoint: Option<PathBuf>,
) -> PyResult<Table> {
    grid.with(py, out, retry, |sweep| {
        checkpoint.into_iter().fold(sweep, Sweep::checkpoint).run_packed().map(Table)
    })
}

/// These rows, as JSON.
#[pyfunction]
pub fn run_rows(py: Python, grid: Grid, rows: Vec<u64>) -> PyResult<String> {
    grid.with(py, None, false, |sweep| Ok(json(&sweep.run_only(rows)?)))
}

#[pyclass(frozen, module = "avoider._native")]
pub struct Ledger(Mutex<Option<avoider_library::Ledger>>);

impl Ledger {
    fn with<T>(
        &self,
        job: impl FnOnce(&mut Option<avoider_library::Ledger>) -> Option<Result<T>>,
    ) -> PyResult<T> {
        let result = job(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner));
        result.ok_or_else(|| InputError::new_err("the sweep is over"))?.map_err(raised)
    }
}

#[pymethods]
impl Ledger {
    #[new]
    fn new(py: Python, grid: Grid, out: Option<PathBuf>, retry: bool) -> PyResult<Ledger> {
        grid.with(py, out, retry, |sweep| Ok(Ledger(Some(sweep.open()?).into())))
    }

    fn pending(&self) -> PyResult<Vec<u64>> {
        self.with(|ledger| Some(Ok(ledger.as_ref()?.pending())))
    }

    fn add(&self, rows: &str) -> PyResult<()> {
        let rows = parsed(rows)?;
        self.with(|ledger| Some(ledger.as_mut()?.add(rows)))
    }

    fn give_up(&self, row: u64, cause: &str) -> PyResult<()> {
        self.with(|ledger| Some(ledger.as_mut()?.give_up(row, cause)))
    }

    fn close(&self) -> PyResult<Table> {
        self.with(|ledger| Some(ledger.take()?.close().map(Table)))
    }
}

/// The heading, the cells and the remarks of a table.
type Parts = (String, Vec<Vec<String>>, Vec<String>);

#[pyclass(frozen, module = "avoider._native")]
pub struct Table(SweepTable);

#[pymethods]
impl Table {
    #[new]
    fn new(rows: &str, resumed: u64, missing: u64) -> PyResult<Table> {
        Ok(Table(SweepTable::of(&parsed::<Vec<_>>(rows)?, resumed, missing)))
    }

    #[staticmethod]
    fn merge(py: Python, paths: Vec<PathBuf>, out: Option<PathBuf>) -> PyResult<Table> {
        Budget::default().run(py, |_, _| SweepTable::merge(&paths, out.as_deref())).map(Table)
    }

    fn __getnewargs__(&self) -> (String, u64, u64) {
        (self.rows(), self.0.resumed, self.0.missing)
    }

    fn counts(&self) -> (usize, u64, u64) {
        (self.0.count(), self.0.resumed, self.0.missing)
    }

    fn rows(&self) -> String {
        json(&Vec::from_iter(self.0.rows()))
    }

    /// The columns of its file.
    fn columns(&self) -> Vec<&'static str> {
        self.0.columns()
    }

    fn summary(&self) -> String {
        json(&Vec::from_iter(self.0.summary()))
    }

    fn text(&self) -> String {
        self.0.to_string()
    }

    fn table(&self) -> Parts {
        let (heading, cells) = self.0.table();
        (heading, cells.collect(), self.0.remarks())
    }

    fn plot(
        &self,
        x: Option<&str>,
        y: Option<&str>,
        conditions: Vec<String>,
        title: Option<GivenCaption>,
        format: &str,
    ) -> PyResult<String> {
        let drawn = || {
            let report = self.picked(&conditions)?;
            let figure = report.plot_named(x.map(str::parse).transpose()?, y)?;
            rendered(figure, title, format)
        };
        drawn().map_err(raised)
    }

    /// The tournament table: its cells as JSON, its text, its LaTeX, and its parts as in `table`.
    fn tournament(&self, conditions: Vec<String>) -> PyResult<(String, String, String, Parts)> {
        let table = self.picked(&conditions).and_then(|rows| rows.tournament()).map_err(raised)?;
        let sheet = table.sheet();
        let parts = (sheet.heading, sheet.rows, sheet.remarks);
        Ok((json(&table.cells), table.to_string(), table.latex(), parts))
    }

    fn tournament_under(&self, conditions: Vec<String>, caption: GivenCaption) -> PyResult<String> {
        let table = self.picked(&conditions).and_then(|rows| rows.tournament()).map_err(raised)?;
        Ok(table.latex_under(&caption.0))
    }

    fn plot_tournament(
        &self,
        conditions: Vec<String>,
        title: Option<GivenCaption>,
        format: &str,
    ) -> PyResult<String> {
        let drawn = || rendered(self.picked(&conditions)?.tournament()?.plot()?, title, format);
        drawn().map_err(raised)
    }
}

impl Table {
    /// The rows that meet all the conditions.
    fn picked(&self, conditions: &[String]) -> Result<Cow<'_, SweepTable>> {
        conditions.iter().try_fold(Cow::Borrowed(&self.0), |report, condition| {
            report.only(condition).map(Cow::Owned)
        })
    }
}

fn rendered(figure: Figure, title: Option<GivenCaption>, format: &str) -> Result<String> {
    Ok(title
        .into_iter()
        .fold(figure, |figure, title| figure.captioned(title.0))
        .render(format.parse()?))
}
