//! A solved game, in words.

use super::layout::{heading, paragraph, table};
use crate::{Side, SolveReport, Taken, Winner};
use avoider_basics::names::counted;
use avoider_boards::board;

/// What a player is called in this game.
fn title(report: &SolveReport, player: Winner) -> &'static str {
    let family = board::on_vertices(report.family.as_deref());
    match (family.and_then(|family| family.players(report.rulebook.game)), player) {
        (Some([maker, _]), Winner::Maker) => maker,
        (Some([_, breaker]), Winner::Breaker) => breaker,
        _ => player.title(),
    }
}

/// `empty` stands for a turn with no element.
fn turns(report: &SolveReport, turns: &[Taken], empty: &str) -> String {
    let row = |turn: &Taken| {
        let elements: Vec<String> = turn.elements.iter().map(ToString::to_string).collect();
        vec![
            match turn.player {
                Winner::Waiter => "Waiter offers".into(),
                Winner::Client => "Client keeps".into(),
                player => title(report, player).into(),
            },
            if elements.is_empty() { empty.into() } else { elements.join(" ") },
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
        lines.push(format!("After:\n{}", turns(report, &report.from, "(passes)")));
    }
    let effort = format!("{}, {:.3} s", counted(report.positions, "position"), report.seconds);
    let winner = report.winner;
    let owner = title(report, report.rulebook.game.name_of(Side::P));
    lines.push(match winner {
        _ if let Some(score) = report.score => match score.exact() {
            Some(sets) => format!(
                "Score: {owner} ends up with {} under perfect play (exact; {effort})",
                counted(sets, "set")
            ),
            None => format!(
                "Score: unknown, from {} to {} sets (stopped after {effort})",
                score.least, score.most
            ),
        },
        Winner::Unknown => format!("Winner: unknown (stopped after {effort})"),
        Winner::Draw => format!("Winner: nobody, a draw with perfect play (exact; {effort})"),
        _ => format!("Winner: {} with perfect play (exact; {effort})", title(report, winner)),
    });
    if let Some(length) = report.asked_length {
        lines.push(match length {
            Some(rounds) => format!("Length: {}, and no fewer (exact)", counted(rounds, "round")),
            None if !report.complete && title(report, winner) != winner.title()
                || winner == Winner::Unknown
                || report.rulebook.needs_set(winner) =>
            {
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
        let player = title(report, mover);
        lines.push(match winner {
            _ if report.score.is_some() => format!("A best move for {player}: {step}"),
            Winner::Draw => format!("A drawing move for {player}: {step}"),
            _ if winner == mover => format!("A winning move for {player}: {step}"),
            _ => format!("A move for {player}: {step} (every move loses)"),
        });
        let kind = if winner == Winner::Draw { "drawn line" } else { "winning line" };
        let about = match report.length {
            _ if report.score.is_some() => "A line of perfect play".into(),
            Some(_) => "The fastest win against the longest defence".into(),
            None => format!("A {kind}, which need not be the shortest"),
        };
        lines.push(format!("{about}:\n{}", turns(report, &report.line, "(ends the turn)")));
    }
    if !report.moves.is_empty() {
        let mut rows: Vec<Vec<String>> = Vec::new();
        for rated in &report.moves {
            let name = rated.element.as_ref().map_or("(end the turn)".into(), ToString::to_string);
            match rows.iter_mut().find(|row| row[0] == title(report, rated.winner)) {
                Some(row) => row[1] += &format!(" {name}"),
                None => rows.push(vec![title(report, rated.winner).into(), name]),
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
