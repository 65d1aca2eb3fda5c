//! Decides which rows of a file a sweep may take over.

use super::file::Journal;
use super::grid::Grid;
use super::row::{Basis, Row};
use super::rows::Rows;
use super::workers;
use crate::{Error, Limits, Result, Winner};
use avoider_basics::{bail, ensure};
use std::path::Path;

const CHANGED: &str = "your own code has changed since these rows were made; name a new file";

/// Opens or starts the grid's file, and gives its rows.
pub fn open(path: &Path, grid: &Grid, threads: usize, limits: &Limits) -> Result<(Journal, Rows)> {
    let mut rows = Rows::default();
    // Whether a row's fingerprint is this grid's only up to its end, and whether one was saved in another spelling.
    let (mut is_renamed, mut is_respelt) = (false, false);
    let journal = Journal::open(path, &mut |stored| {
        let row = adopted(grid, &stored)?;
        is_renamed |= row.grid != stored.grid;
        is_respelt |= row.bias != stored.bias;
        // Under the bare fingerprint, `twins` and `components` may have denied Black a win in such a game.
        let is_doubted = row.grid != stored.grid
            && grid.cell(row.row).board.has_shrinking_gap()
            && (row.winner == Some(Winner::Second) || row.length.is_some());
        if is_doubted { Ok(()) } else { rows.add(&row) }
    })?;
    if is_renamed && grid.own_code.is_some() {
        confirm(grid, &rows, threads, limits).map_err(|error| error.at(path.display()))?;
    }
    let is_outdated = is_renamed || is_respelt || !journal.is_current;
    Ok((if is_outdated { journal.restart(&rows)? } else { journal }, rows))
}

/// The row as this grid would have written it, unless it is from another.
fn adopted(grid: &Grid, row: &Row) -> Result<Row> {
    let bare = |name: &str| name.split('-').next().map(String::from);
    if (bare(&row.grid), row.rows) != (bare(&grid.name), grid.games()) {
        let settings = Vec::from_iter(row.settings().named().into_iter().map(|(_, value)| value));
        bail!(
            Input,
            "this file is from another grid: {} games, of which row {} is {}; repeat its options exactly, or name a new file",
            row.rows,
            row.row,
            settings.join(", ")
        );
    }
    ensure!(
        !grid.own_code.as_ref().is_some_and(|code| code.differs_from(&row.grid)),
        Input,
        "{CHANGED}"
    );
    ensure!(row.row < row.rows, Input, "there is no row {} in a grid of {}", row.row, row.rows);
    let cell = grid.cell(row.row);
    let mut adopted = Row { grid: grid.name.clone(), ..row.clone() };
    // Spreadsheets write the bias 1 as 1.0, and take 1:2 for the time 1:02.
    let numbers = |bias: &str| {
        bias.split(':').map(|part| part.parse::<f64>().ok()).collect::<Option<Vec<_>>>()
    };
    let is_respelt =
        numbers(&row.bias).zip(numbers(&cell.settings.bias)).is_some_and(|(stored, given)| {
            stored
                .strip_prefix(&given[..])
                .is_some_and(|seconds| seconds.is_empty() || given.len() == 2 && seconds == [0.0])
        });
    if is_respelt {
        adopted.bias = cell.settings.bias.clone();
    }
    let seed = grid.job.is_played().then_some(cell.seed);
    if (adopted.settings(), adopted.seed) == (cell.settings.clone(), seed) {
        return Ok(adopted);
    }
    let [stored, given] =
        [adopted.settings(), cell.settings].map(|settings| serde_json::json!(settings));
    let changed =
        given.as_object().into_iter().flatten().find(|(column, value)| stored[column] != **value);
    let column = changed.map_or("seed", |(column, _)| column);
    Err(Error::Input(format!("the `{column}` of row {} was changed after it was written", row.row)))
}

/// Where the file does not show that the user's code is the same, its games are run again and compared.
fn confirm(grid: &Grid, rows: &Rows, threads: usize, limits: &Limits) -> Result<()> {
    let known = rows.iter().filter(|row| row.evidence != Basis::Unknown).map(|row| row.row);
    workers::run(grid, known.collect(), threads, limits, &mut |again| {
        for row in again {
            ensure!(
                row.evidence != Basis::Unknown,
                Limit,
                "row {} could not be run again, to see whether your own code has changed",
                row.row
            );
            ensure!(
                rows.get(row.row).is_some_and(|stored| stored.agrees_with(&row)),
                Input,
                "{CHANGED}"
            );
        }
        Ok(())
    })?;
    ensure!(!limits.is_stopped(), Limit, "interrupted");
    Ok(())
}
