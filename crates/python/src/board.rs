//! Boards, families and the rest of a game, as Python describes them.

use crate::call::{Budget, Failure, json, raised};
use avoider::{Label, Result, Setup};
use avoider_core::board::{self, Shape};
use avoider_core::family::{self, Predicate};
use avoider_core::instance::Instance;
use avoider_core::source;
use pyo3::prelude::*;
use std::path::PathBuf;
use std::sync::Arc;

/// A board with no family yet, or a board of sets.
#[pyclass(frozen, module = "avoider._native")]
pub struct Board {
    board: board::Board,
    #[pyo3(get)]
    warnings: Vec<String>,
}

/// A graph gets its real family with each call.
fn stand_in(is_graph: bool) -> Option<family::Family> {
    is_graph.then_some(family::Family::Connected)
}

#[pymethods]
impl Board {
    /// The first `most` boards that a name or a file stands for.
    #[staticmethod]
    fn open(
        py: Python,
        source: PathBuf,
        is_graph: bool,
        format: Option<&str>,
        most: usize,
    ) -> PyResult<Vec<Board>> {
        Budget::default().run(py, |_, _| {
            let (family, format) = (stand_in(is_graph), format.map(str::parse).transpose()?);
            let boards = match source.to_str() {
                Some(name) => source::open(name, family, format),
                None => source::read(&source, family, format),
            };
            boards?
                .take(most)
                .map(|read| read.map(|(board, warnings)| Board { board, warnings }))
                .collect()
        })
    }

    #[staticmethod]
    fn numbered(
        name: &str,
        names: Vec<String>,
        lists: Vec<Vec<u32>>,
        is_graph: bool,
    ) -> PyResult<Board> {
        let labels = names.iter().map(|name| Label::from(name.as_str())).collect();
        let board = source::numbered(name, labels, lists, stand_in(is_graph)).map_err(raised)?;
        Ok(Board { board, warnings: Vec::new() })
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

#[derive(FromPyObject)]
pub enum Family {
    Named(String),
    /// A name, whether it is symmetric, and a test that takes n and the edges.
    Predicate(String, bool, Py<PyAny>),
}

impl Family {
    /// The family, which is tried out on a board if it is a predicate and the board is small.
    pub fn on(&self, board: &board::Board, failure: &Failure) -> Result<family::Family> {
        let (name, symmetric, test) = match self {
            Family::Named(name) => return name.parse(),
            Family::Predicate(name, symmetric, test) => {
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
        if let Ok(Instance::Graph(graph, _)) = board.small().as_deref() {
            predicate.try_on(graph, &board.labels)?;
        }
        Ok(family::Family::Predicate(predicate))
    }
}

#[derive(FromPyObject)]
pub struct Game {
    native: Py<Board>,
    native_family: Option<Family>,
    bias: String,
    rules: String,
    first: String,
    game: String,
    fraction: String,
}

impl Game {
    pub fn board(&self, failure: &Failure) -> Result<board::Board> {
        let mut board = self.native.get().board.clone();
        let Some(family) =
            self.native_family.as_ref().map(|family| family.on(&board, failure)).transpose()?
        else {
            return Ok(board);
        };
        match &mut board.shape {
            Shape::Complete(_, old) => *old = family,
            Shape::Listed(instance) => {
                if let Instance::Graph(_, old) = Arc::make_mut(instance) {
                    *old = family;
                }
            }
        }
        Ok(board)
    }

    pub fn setup(&self, failure: &Failure) -> Result<Setup> {
        let setup = Setup::on((self.board(failure)?, Vec::new()))?
            .bias(&self.bias)?
            .fraction(&self.fraction)?;
        Ok(setup.rules(self.rules.parse()?).first(self.first.parse()?).game(self.game.parse()?))
    }
}
