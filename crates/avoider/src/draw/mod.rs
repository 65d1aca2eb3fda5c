//! Figures for papers, as SVG or TikZ.
//!
//! ```
//! use avoider::{FigureFormat, Setup, draw};
//!
//! let figure = draw::position(&Setup::new("K5", "cycle")?, "0-1 2-3 1-2")?;
//! assert!(figure.render(FigureFormat::Tikz).starts_with("\\begin{tikzpicture}"));
//! # Ok::<(), avoider::Error>(())
//! ```

mod charts;
mod story;

pub use story::Story;

use crate::{Figure, Limits, Result, Setup, ThresholdReport};
use avoider_core::instance::MAX_SOLVED;
use avoider_core::{ensure, moves};
use avoider_lab::figure::WinnerGrid;
use avoider_lab::sitting::Sitting;

/// The position after moves such as `"0-1 2-3"`, on a board of at most 128 elements.
pub fn position(setup: &Setup, moves: &str) -> Result<Figure> {
    let watch = Limits::default().start();
    ensure!(
        setup.board.size() <= MAX_SOLVED as u64,
        Limit,
        "moves are read on at most {MAX_SOLVED} elements; on a larger board, draw a record"
    );
    let board = setup.played(&watch)?;
    let terms = setup.terms(&mut Vec::new())?;
    let steps =
        moves::parse(moves, &board, terms)?.0.into_iter().map(|step| step.element().map(u64::from));
    Sitting::after(&board, terms, steps, &watch)?.figure()
}

/// A grid of winners by board and bias, for tables of one family, game and starter.
pub fn thresholds(reports: &[ThresholdReport]) -> Result<Figure> {
    check_rows(reports.len())?;
    let fits = reports.iter().all(|report| report.winners.len() < MAX_SOLVED);
    ensure!(fits, Input, "a row of thresholds has fewer than {MAX_SOLVED} cells");
    Ok(WinnerGrid::of_thresholds(reports).figure())
}

pub(crate) fn check_rows(rows: usize) -> Result<()> {
    ensure!(rows <= WinnerGrid::MOST, Limit, "a grid has at most {} rows", WinnerGrid::MOST);
    Ok(())
}
