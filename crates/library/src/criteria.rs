//! Sufficient conditions for a win, which reach far past exact search.

use crate::{Criterion, Limits, Result, Rulebook, Setup, Winner};
use avoider_players::losing_sets;
use serde::Serialize;

/// What the criteria say about a game.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CriteriaReport {
    /// The board's name.
    pub board: String,
    /// The family's name, if the losing sets are not listed.
    pub family: Option<String>,
    /// The format and the size of the board as it was read, if it came from a file.
    pub read: Option<String>,
    /// The rules, with the bias as numbers.
    #[serde(flatten)]
    pub rulebook: Rulebook,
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

/// Works out the criteria that go with the kind of game. `docs/commands.md` states them.
pub fn criteria(setup: &Setup, limits: &Limits) -> Result<CriteriaReport> {
    setup.check_one_set("a criterion")?;
    let board = &setup.board;
    let mut notes = Vec::new();
    let rulebook = setup.rulebook(&mut notes)?;
    let sizes = losing_sets::count(board, &limits.start())?;
    let criteria = avoider_families::criteria::evaluate(
        &sizes,
        board.size(),
        rulebook,
        setup.options.fraction,
    );
    Ok(CriteriaReport {
        board: board.name.clone(),
        family: board.family_name(),
        read: setup.read_as().map(String::from),
        rulebook,
        elements: board.size(),
        sets: sizes.into_values().reduce(|sum, count| sum + count).unwrap_or_default().to_string(),
        winner: criteria.iter().find_map(|criterion| criterion.winner).unwrap_or(Winner::Unknown),
        criteria,
        notes,
    })
}
