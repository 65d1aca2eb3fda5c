//! A solved game, in words.

use super::layout::{heading, paragraph, table};
use crate::{SolveReport, Taken, Winner};
use avoider_basics::names::counted;

fn turns(turns: &[Taken]) -> String {
    let row = |turn: &Taken| {
        let elements: Vec<String> = turn.elements.iter().map(ToString::to_string).collect();
        vec![
            match turn.player {
                Winner::Waiter => "Waiter offers".into(),
                Winner::Client => "Client keeps".into(),
                player => player.title().into(),
            },
            if elements.is_empty() { "(ends the turn)".into() } else { elements.join(" ") },
        ]
    };
    table(&Vec::from_iter(turns.iter().map(row)), |_| false)
}

/// The text that the command prints.
pub fn describe(report: &SolveReport) -> String {
    let mut lines = vec![heading(
        &report.board,
        report.family.as_deref(),
        report.read.as_deref(),
        report.rulebook,
    )];
    let symmetries = report.symmetries.map_or("over 10^38".into(), |count| count.to_string());
    lines.push(format!(
        "Board: {}; symmetries found: {symmetries}",
        counted(report.elements, "element")
    ));
    if !report.from.is_empty() {
        lines.push(format!("After:\n{}", turns(&report.from)));
    }
    let effort = format!("{}, {:.3} s", counted(report.positions, "position"), report.seconds);
    let winner = report.winner;
    lines.push(match winner {
        Winner::Unknown => format!("Winner: unknown (stopped after {effort})"),
        Winner::Draw => format!("Winner: nobody, a draw with perfect play (exact; {effort})"),
        _ => format!("Winner: {} with perfect play (exact; {effort})", winner.title()),
    });
    if let Some(length) = report.asked_length {
        lines.push(match length {
            Some(rounds) => format!("Length: {}, and no fewer (exact)", counted(rounds, "round")),
            None if winner == Winner::Unknown || report.rulebook.needs_set(winner) => {
                match report.length_bounds {
                    None => "Length: unknown".into(),
                    Some((least, None)) => {
                        format!("Length: unknown, at least {least} if a set is completed")
                    }
                    Some((least, Some(most))) => {
                        format!("Length: unknown, from {least} to {most} rounds")
                    }
                }
            }
            None => "Length: none, since no set has to be completed".into(),
        });
    }
    if let (Some(mover), false) = (report.to_move, report.line.is_empty()) {
        let step = report.best_move.as_ref().map_or("end the turn".into(), ToString::to_string);
        let step = match mover {
            Winner::Waiter if report.line[0].player == mover => format!(
                "offer {}",
                Vec::from_iter(report.line[0].elements.iter().map(ToString::to_string)).join(" ")
            ),
            _ => step,
        };
        let player = mover.title();
        lines.push(match winner {
            Winner::Draw => format!("A drawing move for {player}: {step}"),
            _ if winner == mover => format!("A winning move for {player}: {step}"),
            _ => format!("A move for {player}: {step} (every move loses)"),
        });
        let kind = if winner == Winner::Draw { "drawn line" } else { "winning line" };
        let about = match report.length {
            Some(_) => "The fastest win against the longest defence".into(),
            None => format!("A {kind}, which need not be the shortest"),
        };
        lines.push(format!("{about}:\n{}", turns(&report.line)));
    }
    if !report.moves.is_empty() {
        let mut rows: Vec<Vec<String>> = Vec::new();
        for rated in &report.moves {
            let name = rated.element.as_ref().map_or("(end the turn)".into(), ToString::to_string);
            match rows.iter_mut().find(|row| row[0] == rated.winner.title()) {
                Some(row) => row[1] += &format!(" {name}"),
                None => rows.push(vec![rated.winner.title().into(), name]),
            }
        }
        lines.push(format!("The winner after each move:\n{}", table(&rows, |_| false)));
    }
    lines.extend(
        report
            .proof_positions
            .map(|count| format!("Proof written: {}", counted(count, "position"))),
    );
    paragraph(lines, &report.notes)
}
