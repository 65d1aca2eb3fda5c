//! A strategy against every opponent, in words.

use crate::{LineTurn, RefuteReport};
use avoider_basics::names::{counted, grouped};
use avoider_library::Winner;
use avoider_library::text::layout::{heading, paragraph};

/// Of a longer line, only the end is shown.
const TURNS_SHOWN: usize = 40;
const TURNS_SHOWN_OF_LONG: usize = 6;

/// The text that the command prints.
pub fn describe(report: &RefuteReport, recorded: bool) -> String {
    let player = format!("{} `{}`", report.rulebook.title(report.side), report.strategy);
    let game = if recorded { "the record has the game" } else { "--record FILE writes the game" };
    let opponent = match report.opponent.as_deref() {
        Some("refutation") | None => "an opponent from the exact search".into(),
        Some("mixture") => "an opponent from the random search".into(),
        Some(name) => format!("`{name}`"),
    };
    let finding = match (report.refuted, report.winner) {
        (None, _) => {
            format!("Unknown: {player} is not refuted by what was tried, which proves nothing")
        }
        (Some(false), _) => format!("Always wins: {player} wins against every opponent"),
        (Some(true), Winner::Draw) => {
            format!("Held to a draw: {player} never loses, but draws with {opponent}; {game}")
        }
        (Some(true), Winner::Unknown) => {
            format!("Refuted: {player} only draws with {opponent}, and may lose to another; {game}")
        }
        (Some(true), _) => format!("Refuted: {player} loses to {opponent}; {game}"),
    };
    let mut lines = vec![
        heading(&report.board, report.family.as_deref(), report.read.as_deref(), report.rulebook),
        finding,
    ];
    lines.extend(line(report));
    lines.extend(report.game.iter().filter_map(avoider_library::text::play::witness));
    if report.refuted.is_none() && !report.tried.opponents.is_empty() {
        lines.push(format!("Not refuted by: {}", report.tried.opponents.join("; ")));
    }
    lines.push(format!(
        "Searched: {}, {} and {} in {:.3} s",
        counted(report.tried.opponents.len() as u64, "built-in opponent"),
        counted(report.tried.games, "random mixture"),
        counted(report.positions, "position"),
        report.seconds
    ));
    paragraph(lines, &report.notes)
}

/// The game that the strategy did not win, a round to a line.
fn line(report: &RefuteReport) -> Vec<String> {
    let (title, turns) = match report.line.len() {
        0 => return Vec::new(),
        1..=TURNS_SHOWN => ("Line:", &report.line[..]),
        length => ("End of the line:", &report.line[length - TURNS_SHOWN_OF_LONG..]),
    };
    let turn = |turn: &LineTurn| {
        let elements = Vec::from_iter(turn.elements.iter().map(ToString::to_string));
        format!("{} {}", report.rulebook.title(turn.side), elements.join(" "))
    };
    let rounds = turns.chunk_by(|one, next| one.round == next.round).map(|round| {
        let turns = Vec::from_iter(round.iter().filter(|turn| !turn.elements.is_empty()).map(turn));
        format!("  {}. {}", grouped(round[0].round), turns.join(";  "))
    });
    [title.into()].into_iter().chain(rounds).collect()
}
