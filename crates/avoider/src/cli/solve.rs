//! `avoider solve`.

use super::options::{GameOptions, SearchOptions};
use super::output::{Output, heading, paragraph, table};
use crate::{Result, SolveReport, Taken, Winner};
use avoider_core::names::counted;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    game: GameOptions,
    /// Start after these moves, such as '0-1 2-3', and rate each move there; a / ends a turn
    #[arg(long, value_name = "MOVES")]
    from: Option<String>,
    /// Write the winner's strategy, which `avoider verify` checks
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    #[command(flatten)]
    search: SearchOptions,
}

pub fn run(arguments: Arguments, output: &mut Output) -> Result<()> {
    arguments.game.for_each(arguments.proof.is_some(), output, |setup, output| {
        let solve = arguments.search.solve(setup, output);
        let solve = arguments.from.iter().fold(solve, |solve, moves| solve.from(moves));
        let report = arguments.proof.iter().fold(solve, |solve, path| solve.proof(path)).run()?;
        if !report.complete {
            output.limit_reached();
        }
        output.show(&report, || describe(&report))
    })
}

fn turns(turns: &[Taken]) -> String {
    let row = |turn: &Taken| {
        let elements: Vec<String> = turn.elements.iter().map(ToString::to_string).collect();
        vec![
            turn.player.title().into(),
            if elements.is_empty() { "(ends the turn)".into() } else { elements.join(" ") },
        ]
    };
    table(&Vec::from_iter(turns.iter().map(row)), |_| false)
}

pub fn describe(report: &SolveReport) -> String {
    let mut lines = vec![heading(&report.board, report.family.as_deref(), report.terms)];
    let symmetries = report.symmetries.map_or("over 10^38".into(), |count| count.to_string());
    lines.push(format!(
        "Board: {}; symmetries found: {symmetries}",
        counted(report.elements, "element")
    ));
    if !report.from.is_empty() {
        lines.push(format!("After:\n{}", turns(&report.from)));
    }
    let (effort, winner) = (
        format!("{}, {:.3} s", counted(report.positions, "position"), report.seconds),
        report.winner,
    );
    lines.push(match winner {
        Winner::Unknown => format!("Winner: unknown (stopped after {effort})"),
        Winner::Draw => format!("Winner: nobody, a draw with best play (exact; {effort})"),
        _ => format!("Winner: {} with best play (exact; {effort})", winner.title()),
    });
    if let (Some(mover), false) = (report.to_move, report.line.is_empty()) {
        let best = report.best_move.as_ref().map_or("end the turn".into(), ToString::to_string);
        let hopeless =
            if winner == mover || winner == Winner::Draw { "" } else { " (every move loses)" };
        lines.push(format!(
            "Best move for {}: {best}{hopeless}\nA line of play:\n{}",
            mover.title(),
            turns(&report.line)
        ));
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
