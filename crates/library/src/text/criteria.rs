//! What the criteria say, in words.

use super::layout::{heading, paragraph, table};
use crate::{CriteriaReport, Criterion, Winner};
use avoider_basics::names::counted;
use avoider_rules::Aim;

/// Six digits of a number, given its logarithm.
fn figure(log10: Option<f64>) -> String {
    match log10 {
        Some(log) if (-4.0..6.0).contains(&log) => {
            let digits = format!("{:.*}", (6.0 - log.floor()) as usize, 10f64.powf(log));
            digits.trim_end_matches('0').trim_end_matches('.').into()
        }
        Some(log) if log.is_finite() => {
            format!("{:.5}e{}", 10f64.powf(log - log.floor()), log.floor())
        }
        _ => "0".into(),
    }
}

/// The text that the command prints.
pub fn describe(report: &CriteriaReport) -> String {
    let row = |criterion: &Criterion| {
        let finding = criterion.winner.map_or(criterion.finding.to_string(), Winner::verdict);
        vec![
            criterion.name.into(),
            figure(criterion.log10_sum),
            figure(Some(criterion.bound.log10())),
            format!("{finding}: {}", criterion.reason),
        ]
    };
    let head = ["criterion", "sum", "bound", "finding"].map(String::from).to_vec();
    let rows: Vec<Vec<String>> =
        [head].into_iter().chain(report.criteria.iter().map(row)).collect();
    let lines = vec![
        heading(&report.board, report.family.as_deref(), report.read.as_deref(), report.rulebook),
        format!(
            "Board: {}; {} sets: {}",
            counted(report.elements, "element"),
            if report.rulebook.game.aim() == Aim::Avoid { "losing" } else { "winning" },
            report.sets
        ),
        table(&rows, |column| column == 1 || column == 2),
        match report.winner {
            Winner::Unknown => "Winner: unknown (no criterion decides this game)".into(),
            winner => format!("Winner: {} (proved by a criterion)", winner.title()),
        },
    ];
    paragraph(lines, &report.notes)
}
