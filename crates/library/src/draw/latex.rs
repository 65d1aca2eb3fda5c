//! Thresholds as a LaTeX table, which needs no package.

use avoider_figure::latex_text;
use avoider_solver::thresholds::{Threshold, ThresholdReport};

/// What stands above the rows.
pub fn head(has_lengths: bool) -> String {
    let cells = if has_lengths { "length, or winner," } else { "winner" };
    format!(
        "\\begin{{tabular}}{{llrrl}}\n\\hline\nboard & rules & $f^-$ & $f^+$ & {cells} at $b = 1, 2, \\dots$ \\\\\n\\hline"
    )
}

/// What stands below them.
pub const FOOT: &str = "\\hline\n\\end{tabular}";

/// Thresholds as a LaTeX table, as `avoider thresholds --latex` prints it.
pub fn table(reports: &[ThresholdReport]) -> String {
    let rows: String = reports
        .iter()
        .map(|report| row(report, reports.iter().any(|other| other.p != report.p)) + "\n")
        .collect();
    let head = head(reports.iter().any(|report| report.lengths.is_some()));
    format!("{head}\n{rows}{FOOT}\n")
}

/// A board's name.
pub fn board(name: &str) -> String {
    let is_size = |size: &&str| size.chars().all(|c| c.is_ascii_digit() || c == ',');
    match name.strip_prefix('K').filter(is_size) {
        Some(size) => format!("$K_{{{size}}}$"),
        // The accents of the typewriter font are incomplete.
        None if !name.is_ascii() => format!("{{{}}}", latex_text(name)),
        None => format!("\\texttt{{{}}}", String::from_iter(name.chars().map(symbol))),
    }
}

/// The row for one board under one rule set.
pub fn row(report: &ThresholdReport, shows_p: bool) -> String {
    let board = board(&report.board);
    let [lower, upper] = [report.lower, report.upper].map(bias);
    let cells = report.cells().join(if report.lengths.is_some() { " " } else { "" });
    format!(
        "{board} & {} & {lower} & {upper} & \\texttt{{{}}} \\\\",
        report.rules_and_p(shows_p),
        cells
    )
}

fn symbol(c: char) -> String {
    if c.is_ascii_punctuation() { format!("\\symbol{{{}}}", c as u32) } else { c.into() }
}

fn bias(bias: Threshold) -> String {
    let text = bias.to_string().replace("inf", "$\\infty$");
    if bias.least == bias.most { text } else { format!("[{}]", text.replace("..", ", ")) }
}
