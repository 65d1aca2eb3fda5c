//! An isolation game, in words.

use super::layout::paragraph;
use crate::{IsolateReport, Side};
use avoider_basics::names::grouped;
use avoider_boards::board;

/// The text that the command prints.
pub fn describe(report: &IsolateReport) -> String {
    let n = report.vertices;
    let [p, q] = report.bias;
    let starter = if report.first == Side::Avoider { "second" } else { "first" };
    let basis = match (&report.enforcer, &report.avoider) {
        (Some(enforcer), Some(avoider)) => {
            format!("`{enforcer}` against `{avoider}` in this one game")
        }
        _ => "exact, against every opponent".into(),
    };
    let count = report.isolated.map_or("unknown".into(), |count| {
        format!("{} = {:.4}n ({basis})", grouped(count), count as f64 / f64::from(n.max(1)))
    });
    let standing = match report.isolated {
        _ if !report.in_range => "; it is claimed only for (1:b) with 0.49n ≤ b ≤ 0.59n",
        _ if report.bound <= 0.0 => ", which is vacuous",
        Some(count) if count as f64 >= report.bound => ", which is met",
        Some(_) => ", which is missed; it is claimed only for large n",
        None => "",
    };
    let mut lines = vec![
        format!(
            "{}: strict ({p}:{q}) isolation game, the isolating player moves {starter}",
            report.board
        ),
        format!("Isolated: {count}"),
    ];
    if board::complete(&report.board).is_ok() {
        lines.push(format!("Proposition 3.1's bound: {:.2}{standing}", report.bound));
    }
    paragraph(lines, &report.notes)
}
