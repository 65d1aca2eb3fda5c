//! `avoider criteria`.

use super::options::{GameOptions, LimitOptions};
use super::output::{Output, heading, paragraph, table};
use crate::{CriteriaReport, Criterion, Result, Winner};
use avoider_core::names::counted;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    limits: LimitOptions,
}

pub fn run(arguments: Arguments, output: &mut Output) -> Result<()> {
    arguments.game.for_each(false, output, |setup, output| {
        let report = crate::criteria(setup, &arguments.limits.limits(output))?;
        output.show(&report, || describe(&report))
    })
}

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

pub fn describe(report: &CriteriaReport) -> String {
    let row = |criterion: &Criterion| {
        let finding = criterion
            .winner
            .map_or(criterion.finding.to_string(), |winner| format!("{} wins", winner.title()));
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
        heading(&report.board, report.family.as_deref(), report.terms),
        format!("Board: {}; losing sets: {}", counted(report.elements, "element"), report.sets),
        table(&rows, |column| column == 1 || column == 2),
        match report.winner {
            Winner::Unknown => "Winner: unknown (no criterion decides this game)".into(),
            winner => format!("Winner: {} (proved by a criterion)", winner.title()),
        },
    ];
    paragraph(lines, &report.notes)
}
