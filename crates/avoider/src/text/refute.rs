//! A strategy against every opponent, in words.

use super::layout::{heading, paragraph};
use crate::{RefuteReport, Winner};
use avoider_core::names::counted;

/// The text that the command prints.
pub fn describe(report: &RefuteReport, recorded: bool) -> String {
    let player = format!("{} `{}`", report.terms.title(report.side), report.strategy);
    let game =
        if recorded { "the record has such a game" } else { "--record FILE writes such a game" };
    let finding = match (report.refuted, report.winner) {
        (None, _) => format!("Unknown: no game that {player} loses was found in time"),
        (Some(false), _) => format!("Not refuted: {player} wins against every opponent"),
        (Some(true), Winner::Draw) => {
            format!("Held to a draw: {player} never loses, but does not always win; {game}")
        }
        (Some(true), _) => format!("Refuted: {player} loses to some opponent; {game}"),
    };
    let mut lines = vec![
        heading(&report.board, report.family.as_deref(), &report.about, report.terms),
        finding,
    ];
    lines.push(format!(
        "Searched: {} in {:.3} s",
        counted(report.positions, "position"),
        report.seconds
    ));
    paragraph(lines, &report.notes)
}
