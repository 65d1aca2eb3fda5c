//! Tables of thresholds as a grid of winners.

use crate::{Figure, Game, Result, Side, Threshold, ThresholdReport, Winner};
use avoider_basics::ensure;
use avoider_figure::{Outcome, WinnerGrid, WinnerRow};
use avoider_rules::state::MAX_SOLVED;
use avoider_solver::thresholds::initial;

/// A grid of winners by board and bias, for tables of one family, game and starter.
pub fn thresholds(reports: &[ThresholdReport]) -> Result<Figure> {
    check_rows(reports.len())?;
    let widest = reports.iter().map(|report| report.winners.len()).max().unwrap_or(0);
    ensure!(widest < MAX_SOLVED, Input, "a row of thresholds has fewer than {MAX_SOLVED} cells");
    let title = |report: &ThresholdReport| {
        let p = if varies_p(reports) { "p".into() } else { report.p.to_string() };
        let limit = report
            .round_limit
            .map_or(String::new(), |rounds| format!(", ended after {rounds} rounds"));
        let lengths = if report.lengths.is_some() { "; a number is the length" } else { "" };
        heading(report.family.as_deref(), &report.fraction, &p, report.game, report.first)
            + &limit
            + lengths
    };
    let grid = WinnerGrid {
        title: reports.first().map(title).unwrap_or_default(),
        game: reports.first().map(|report| report.game).unwrap_or_default(),
        columns: (1..=widest).map(|b| b.to_string()).collect(),
        rows: reports.iter().map(|report| row(report, varies_p(reports))).collect(),
    };
    Ok(grid.figure())
}

#[doc(hidden)]
pub fn check_rows(rows: usize) -> Result<()> {
    ensure!(rows <= WinnerGrid::MOST, Limit, "a grid has at most {} rows", WinnerGrid::MOST);
    Ok(())
}

/// What exact tables are about.
pub fn heading(family: Option<&str>, fraction: &str, p: &str, game: Game, first: Side) -> String {
    let sets = family.unwrap_or("Sets");
    let share = if fraction == "1" { String::new() } else { format!(" at fraction {fraction}") };
    let start = if game.has_offers() {
        String::new()
    } else {
        format!(", {} starts", game.name_of(first).title())
    };
    format!("{sets}{share}: the winner of ({p}:b) {} with best play{start}", game.title())
}

fn varies_p(reports: &[ThresholdReport]) -> bool {
    reports.iter().any(|report| report.p != reports[0].p)
}

fn row(report: &ThresholdReport, shows_p: bool) -> WinnerRow {
    let [lower, upper] = [report.lower, report.upper].map(Threshold::typeset);
    let results = [Some(Side::P), Some(Side::Q), None].map(|owner| report.game.winner(owner));
    let cell = |(index, letter): (usize, char)| {
        let winner = results
            .into_iter()
            .find(|&winner| initial(winner).starts_with(letter))
            .unwrap_or(Winner::Unknown);
        let length = report.lengths.as_ref().and_then(|lengths| *lengths.get(index)?);
        Some(length.map_or(Outcome::Won(winner), |rounds| Outcome::Took(winner, rounds)))
    };
    WinnerRow {
        name: format!("{}, {}", report.board, report.rules_and_p(shows_p)),
        cells: report.winners.chars().enumerate().map(cell).collect(),
        remark: format!(
            "f⁻ = {lower}, f⁺ = {upper}{}",
            if report.is_irregular() { ", not monotone" } else { "" }
        ),
    }
}
