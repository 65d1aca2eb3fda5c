//! Boards, families and the rest of a game, as Python describes them.

use crate::call::{Budget, Failure, json};
use avoider::{Description, Error, FileOptions, Label, Limits, Result, Setup};
use avoider_basics::ensure;
use avoider_basics::room::Room;
use avoider_boards::board::{self, Shape};
use avoider_families::Predicate;
use avoider_families::instance::Instance;
use avoider_formats::source::{self, Reader, Reading};
use avoider_formats::{Listing, doubt_array};
use pyo3::prelude::*;
use std::path::PathBuf;

/// A board with no family yet, or a board of sets.
#[pyclass(frozen, module = "avoider._native")]
pub struct Board {
    pub(crate) board: board::Board,
    summary: Option<String>,
    file: Option<PathBuf>,
}

impl From<Reading> for Board {
    fn from(Reading { board, summary, file }: Reading) -> Board {
        Board { board, summary, file }
    }
}

/// How a board is to be read.
#[derive(FromPyObject)]
pub struct GivenReader {
    format: Option<String>,
    skip_rows: usize,
    as_written: bool,
    is_for_search: bool,
    budget: Budget,
}

impl GivenReader {
    fn reader(&self, family: Option<&str>, limits: &Limits) -> Result<Reader> {
        let format = self.format.as_deref().map(str::parse).transpose()?;
        let options =
            FileOptions { format, skip_rows: self.skip_rows, as_written: self.as_written };
        let room = Room::within(limits).for_search(self.is_for_search);
        Ok(Reader { family: family.map(str::parse).transpose()?, options, room })
    }
}

/// Edges or sets, by the numbers of their names.
#[derive(FromPyObject)]
pub struct GivenRows {
    names: Vec<String>,
    lists: Vec<Vec<u32>>,
    /// Whether the names are known to be all that is on the board.
    is_whole: bool,
    is_multigraph: bool,
    /// Whether the lists were the rows of an array, which have to be equally long.
    is_array: bool,
}

/// A doubt names the command line's options.
fn with_keywords(error: Error) -> Error {
    let Error::Input(cause) = error else { return error };
    Error::Input(
        cause
            .replace("--as-written", "as_written=True")
            .replace("--skip-rows ", "skip_rows=")
            .replace("--format ", "format="),
    )
}

/// `family` only makes a board a graph, and decides what is doubted. The graph gets its
/// real family with each call.
#[pymethods]
impl Board {
    /// The first `most` boards that a name or a file stands for.
    #[staticmethod]
    fn open(
        py: Python,
        source: PathBuf,
        family: Option<&str>,
        most: usize,
        given: GivenReader,
    ) -> PyResult<Vec<Board>> {
        given.budget.run(py, |limits, _| {
            let reader = given.reader(family, &limits)?;
            let is_name = source.to_str().is_some_and(source::is_name);
            let read = move || {
                let boards = match source.to_str() {
                    Some(name) => source::open(name, reader),
                    None => source::read(&source, reader),
                };
                boards?.take(most).map(|reading| reading.map(Board::from)).collect()
            };
            if is_name { read() } else { limits.start().wait_for(read) }.map_err(with_keywords)
        })
    }

    #[staticmethod]
    fn numbered(
        py: Python,
        name: &str,
        rows: GivenRows,
        family: Option<&str>,
        given: GivenReader,
    ) -> PyResult<Board> {
        let labels = rows.names.iter().map(|name| Label::from(name.as_str())).collect();
        given.budget.run(py, |limits, _| {
            let reader = given.reader(family, &limits)?;
            let listing = Listing::numbered(labels, &rows.lists, rows.is_whole, &reader)?;
            let checked = if rows.is_array { doubt_array(&listing, &reader) } else { Ok(()) };
            let read = checked.and_then(|()| {
                Reading::of(name, listing.keeping_parallel(rows.is_multigraph), &reader)
            });
            read.map(Board::from).map_err(with_keywords)
        })
    }

    #[getter]
    fn name(&self) -> &str {
        &self.board.name
    }

    #[getter]
    fn n(&self) -> u32 {
        self.board.n()
    }

    #[getter]
    fn is_graph(&self) -> bool {
        self.board.family().is_some()
    }

    #[getter]
    fn is_multigraph(&self) -> bool {
        self.board.multigraph().is_some()
    }

    /// Whether its file fixes the order of the picks, which `lists` does not give.
    #[getter]
    fn is_scripted(&self) -> bool {
        self.board.fixed_order.is_some()
    }

    /// As JSON; null if they are just the numbers.
    fn labels(&self) -> String {
        json(&self.board.labels.listed())
    }

    /// The edges or the sets; None for a complete graph.
    fn lists(&self) -> Option<Vec<Vec<u32>>> {
        let Shape::Listed(instance) = &self.board.shape else { return None };
        Some(match &**instance {
            Instance::Graph(graph, _) => graph.edges().iter().map(|edge| edge.to_vec()).collect(),
            Instance::Sets(sets) => sets.sets().map(<[u32]>::to_vec).collect(),
        })
    }
}

/// Whether a family's elements are vertices.
#[pyfunction]
pub fn is_on_vertices(family: &str) -> bool {
    matches!(family.parse(), Ok(avoider_families::Family::OnVertices(_)))
}

#[derive(FromPyObject)]
pub enum GivenFamily {
    Named(String),
    /// A name, whether it is symmetric, and a test that takes n and the edges.
    Predicate(String, bool, Py<PyAny>),
}

impl GivenFamily {
    /// The family, which is tried out on a board if it is a predicate and the board is small.
    pub fn on(&self, board: &board::Board, failure: &Failure) -> Result<avoider_families::Family> {
        let (name, symmetric, test) = match self {
            GivenFamily::Named(name) => return name.parse(),
            GivenFamily::Predicate(name, symmetric, test) => {
                (name, *symmetric, Python::attach(|py| test.clone_ref(py)))
            }
        };
        let failure = failure.clone();
        // After an exception the answers mean nothing, and the job is about to stop.
        let predicate = Predicate::new(name, symmetric, move |graph| {
            !failure.has_happened()
                && Python::attach(|py| {
                    let edges = Vec::from_iter(graph.edges().iter().map(|&[u, v]| (u, v)));
                    let answer =
                        test.call1(py, (graph.n(), edges)).and_then(|answer| answer.is_truthy(py));
                    answer.map_err(|exception| failure.set(exception)).unwrap_or(false)
                })
        });
        ensure!(
            board.multigraph().is_none(),
            Input,
            "a test of your own gets simple graphs, so it cannot judge a multigraph"
        );
        if let Ok(Instance::Graph(graph, _)) = board.small().as_deref() {
            predicate.try_on(graph, &board.labels)?;
        }
        Ok(avoider_families::Family::Predicate(predicate))
    }
}

#[derive(FromPyObject)]
pub struct GivenGame {
    native: Py<Board>,
    native_family: Option<GivenFamily>,
    /// A [`Description`] as JSON.
    description: String,
}

impl GivenGame {
    pub fn board(&self, failure: &Failure) -> Result<board::Board> {
        let board = self.native.get().board.clone();
        let family =
            self.native_family.as_ref().map(|family| family.on(&board, failure)).transpose()?;
        Ok(family.into_iter().fold(board, board::Board::with_family))
    }

    pub fn setup(&self, limits: &Limits, failure: &Failure) -> Result<Setup> {
        let Board { summary, file, .. } = self.native.get();
        let description: Description = serde_json::from_str(&self.description)
            .map_err(|cause| Error::Input(cause.to_string()))?;
        let reading =
            Reading { board: self.board(failure)?, summary: summary.clone(), file: file.clone() };
        Setup::on(reading, Room::within(limits))?.described(&description)
    }
}
