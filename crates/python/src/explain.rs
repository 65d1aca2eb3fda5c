//! An explanation, as JSON, text, LaTeX and HTML.

use crate::board::GivenGame;
use crate::call::{Budget, json};
use avoider::{Explain, Result};
use pyo3::prelude::*;
use std::path::PathBuf;

type Texts = (String, String, String, String);
/// The simplest reason to try, and the depth.
type Manner = (String, Option<u32>);

fn texts(explain: Explain, budget: &Budget, (reason, depth): Manner) -> Result<Texts> {
    let explain = explain.reason(reason.parse()?).threads(budget.threads);
    let found = depth.into_iter().fold(explain, Explain::depth).run()?;
    Ok((json(&found), avoider_explain::text::describe(&found), found.to_latex(), found.to_html()))
}

#[pyfunction]
pub fn explain(
    py: Python,
    game: GivenGame,
    budget: Budget,
    moves: Option<&str>,
    manner: Manner,
) -> PyResult<Texts> {
    budget.run(py, |limits, failure| {
        let setup = game.setup(&limits, failure)?;
        texts(
            moves.into_iter().fold(Explain::new(&setup), Explain::from).limits(limits),
            &budget,
            manner,
        )
    })
}

#[pyfunction]
pub fn explain_proof(py: Python, path: PathBuf, budget: Budget, manner: Manner) -> PyResult<Texts> {
    budget.run(py, |limits, _| texts(Explain::proof(path).limits(limits), &budget, manner))
}

#[pyfunction]
pub fn is_stored(path: PathBuf) -> bool {
    avoider_library::is_stored(&path)
}
