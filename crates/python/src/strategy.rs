//! A strategy written in Python, and its view of the referee.

use crate::call::{CheckError, Failure, raised};
use avoider::{Result, Side, Strategy};
use avoider_basics::ensure;
use pyo3::prelude::*;
use std::cell::Cell;
use std::ptr::NonNull;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

thread_local! {
    /// The number of the turn that this thread is playing, and the referee's side of it.
    static CURRENT: Cell<Option<(u64, NonNull<avoider::Turn<'static>>)>> = const { Cell::new(None) };
}

static TURNS: AtomicU64 = AtomicU64::new(0);

/// Python may keep this for as long as it likes, so it holds only a number.
#[pyclass(frozen, module = "avoider._native")]
pub struct Turn(u64);

impl Turn {
    /// `ask` must not run Python code, which could come here again.
    fn with<T>(&self, ask: impl FnOnce(&mut avoider::Turn) -> Result<T>) -> PyResult<T> {
        let Some((_, mut turn)) = CURRENT.get().filter(|&(number, _)| number == self.0) else {
            return Err(CheckError::new_err(
                "a turn can be used only in the call of `play` that it was given to",
            ));
        };
        // SAFETY: the entry is there only while `Own::play`, further up this thread's stack, holds
        // the one reference to the turn and leaves it alone.
        ask(unsafe { turn.as_mut() }).map_err(raised)
    }

    fn on_graph<T>(&self, ask: impl FnOnce(&mut avoider::Turn) -> Result<T>) -> PyResult<T> {
        self.with(|turn| {
            ensure!(
                turn.board().is_simple_graph(),
                Input,
                "only a simple graph has edges that their ends name; use the methods about elements"
            );
            ask(turn)
        })
    }
}

fn edges(turn: &avoider::Turn, elements: Vec<u64>) -> Vec<(u32, u32)> {
    elements.into_iter().filter_map(|element| turn.ends(element)).map(Into::into).collect()
}

/// The bytes of a Python array of unsigned integers.
fn packed(numbers: &[u32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_ne_bytes()).collect()
}

#[pymethods]
impl Turn {
    /// The side, the rules, n and the board's size.
    fn terms(&self) -> PyResult<(&'static str, &'static str, u32, u64)> {
        self.with(|turn| {
            Ok((turn.side().as_str(), turn.rules().as_str(), turn.board().n(), turn.size()))
        })
    }

    fn bias(&self) -> PyResult<(u64, u64)> {
        self.with(|turn| Ok(turn.bias().into()))
    }

    fn round(&self) -> PyResult<u64> {
        self.with(|turn| turn.round())
    }

    fn last_move(&self) -> PyResult<Vec<(u32, u32)>> {
        self.on_graph(|turn| turn.last_move().map(|elements| edges(turn, elements)))
    }

    fn last_elements(&self) -> PyResult<Vec<u64>> {
        self.with(|turn| turn.last_move())
    }

    fn enforcer_edges(&self) -> PyResult<Vec<(u32, u32)>> {
        self.on_graph(|turn| Ok(edges(turn, turn.elements(Side::Enforcer)?)))
    }

    fn enforcer_elements(&self) -> PyResult<Vec<u64>> {
        self.with(|turn| turn.elements(Side::Enforcer))
    }

    fn components(&self) -> PyResult<Vec<u8>> {
        self.on_graph(|turn| Ok(packed(&turn.components())))
    }

    fn free_degrees(&self) -> PyResult<Vec<u8>> {
        self.on_graph(|turn| Ok(packed(turn.free_degrees())))
    }

    fn inside_count(&self) -> PyResult<u64> {
        self.on_graph(|turn| Ok(turn.inside_edges()))
    }

    /// The elements' names, if the board is one of sets.
    fn element_names(&self) -> PyResult<Option<Vec<String>>> {
        self.with(|turn| {
            let board = turn.board();
            let name = |e| turn.board().labels.get(e).to_string();
            Ok(board.sets().map(|_| (0..board.n()).map(name).collect()))
        })
    }

    fn needed(&self) -> PyResult<u64> {
        self.with(|turn| Ok(turn.needed()))
    }

    fn allowed(&self) -> PyResult<u64> {
        self.with(|turn| Ok(turn.allowed()))
    }

    fn offered(&self) -> PyResult<Vec<u64>> {
        self.with(|turn| Ok(turn.offered()))
    }

    fn free_count(&self) -> PyResult<u64> {
        self.with(|turn| Ok(turn.free_edges()))
    }

    fn is_free(&self, u: u32, v: u32) -> PyResult<bool> {
        self.on_graph(|turn| Ok(turn.is_free(u, v)))
    }

    fn nth_free(&self, rank: u64) -> PyResult<Option<(u32, u32)>> {
        self.on_graph(|turn| Ok(turn.nth_free(rank).map(Into::into)))
    }

    fn avoider_edges(&self, start: usize) -> PyResult<Vec<(u32, u32)>> {
        self.on_graph(|turn| {
            Ok(turn.avoider_edges().iter().skip(start).map(|&edge| edge.into()).collect())
        })
    }

    fn avoider_elements(&self) -> PyResult<Vec<u64>> {
        self.with(|turn| Ok(turn.elements_since(Side::Avoider, 0).collect()))
    }

    fn component(&self, v: u32) -> PyResult<Vec<u32>> {
        self.on_graph(|turn| Ok(turn.component(v).collect()))
    }

    fn cut(&self, v: u32) -> PyResult<u64> {
        self.on_graph(|turn| Ok(turn.cut(v)))
    }

    fn measure(&self, name: &str, value: f64) -> PyResult<()> {
        self.with(|turn| turn.measure(name, value))
    }

    fn free_degree(&self, v: usize) -> PyResult<u32> {
        self.on_graph(|turn| Ok(turn.free_degrees().get(v).copied().unwrap_or(0)))
    }

    fn is_element_free(&self, element: u64) -> PyResult<bool> {
        self.with(|turn| Ok(turn.is_element_free(element)))
    }

    fn claim(&self, u: u32, v: u32) -> PyResult<()> {
        self.on_graph(|turn| turn.claim(u, v))
    }

    fn claim_block(&self, lower: (u32, u32), higher: (u32, u32)) -> PyResult<u64> {
        self.on_graph(|turn| turn.claim_block(lower.0..lower.1, higher.0..higher.1))
    }

    fn claim_element(&self, element: u64) -> PyResult<()> {
        self.with(|turn| turn.claim_element(element))
    }
}

#[derive(FromPyObject)]
pub enum Player {
    Named(String),
    /// A name, and what makes the function that plays a turn, given a game's seed.
    Own(String, Py<PyAny>),
}

impl Player {
    pub fn name(&self) -> &str {
        let (Player::Named(name) | Player::Own(name, _)) = self;
        name
    }

    /// What makes the strategy for each game, unless it is built in.
    pub fn factory(
        &self,
        failure: &Failure,
    ) -> Option<impl Fn(u64) -> Box<dyn Strategy> + Send + Sync + use<>> {
        let Player::Own(name, make) = self else { return None };
        let name = name.clone();
        let make = Arc::new(Python::attach(|py| make.clone_ref(py)));
        let failure = failure.clone();
        Some(move |seed| {
            Box::new(Own {
                name: name.clone(),
                make: Arc::clone(&make),
                seed,
                play: None,
                failure: failure.clone(),
            }) as _
        })
    }
}

struct Own {
    name: String,
    make: Arc<Py<PyAny>>,
    seed: u64,
    play: Option<Py<PyAny>>,
    failure: Failure,
}

/// Puts back the turn of the game, if any, from whose strategy this game was started.
struct Outer(Option<(u64, NonNull<avoider::Turn<'static>>)>);

impl Drop for Outer {
    fn drop(&mut self) {
        CURRENT.set(self.0);
    }
}

impl Strategy for Own {
    fn name(&self) -> &str {
        &self.name
    }

    fn play(&mut self, turn: &mut avoider::Turn) -> Result<()> {
        let number = TURNS.fetch_add(1, Relaxed);
        let _outer = Outer(CURRENT.replace(Some((number, NonNull::from(turn).cast()))));
        Python::attach(|py| {
            let made = self.play.take().map_or_else(|| self.make.call1(py, (self.seed,)), Ok);
            let played = made.and_then(|play| self.play.insert(play).call1(py, (Turn(number),)));
            played.map(drop).map_err(|exception| self.failure.keep(py, exception))
        })
    }
}
