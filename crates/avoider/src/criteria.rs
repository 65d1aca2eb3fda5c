//! Sufficient conditions for a win, which reach far past exact search.

use crate::{Criterion, Limits, Result, Setup, Terms, Winner};
use avoider_lab::losing_sets;
use serde::Serialize;

/// What the criteria say about a game.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CriteriaReport {
    /// The board's name.
    pub board: String,
    /// The family's name, if the losing sets are not listed.
    pub family: Option<String>,
    /// The rules, the bias as integers, and the starter.
    #[serde(flatten)]
    pub terms: Terms,
    /// The size of the board.
    pub elements: u64,
    /// The number of losing sets in decimal, since it may be too large for an integer type.
    pub sets: String,
    /// The winner if some criterion proves it, and otherwise unknown.
    pub winner: Winner,
    /// Each criterion.
    pub criteria: Vec<Criterion>,
    /// What else a reader should know.
    pub notes: Vec<String>,
}

/// Works out the criteria of Lu, of Hefetz, Krivelevich and Szabó, of Bednarska-Bzdęga, and of
/// Erdős, Selfridge and Beck.
pub fn criteria(setup: &Setup, limits: &Limits) -> Result<CriteriaReport> {
    let (board, mut notes) = (&setup.board, Vec::new());
    let (terms, sizes) = (setup.terms(&mut notes)?, losing_sets::count(board, &limits.start())?);
    let criteria = avoider_core::criteria::evaluate(&sizes, board.size(), terms, setup.fraction);
    Ok(CriteriaReport {
        board: board.name.clone(),
        family: board.family().map(ToString::to_string),
        terms,
        elements: board.size(),
        sets: sizes.into_values().reduce(|sum, count| sum + count).unwrap_or_default().to_string(),
        winner: criteria.iter().find_map(|criterion| criterion.winner).unwrap_or(Winner::Unknown),
        criteria,
        notes,
    })
}
