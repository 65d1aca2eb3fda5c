//! `avoider play`.

use super::options::{GameOptions, LimitOptions};
use super::output::{Output, heading, paragraph, table};
use crate::{Euler, Play, PlayReport, Result, Side, Stage, Storage, Winner};
use avoider_core::names::{counted, grouped};
use std::path::PathBuf;

/// Sizes beyond so many are summed in one row of the text report.
const SIZES_SHOWN: usize = 12;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    game: GameOptions,
    #[arg(long, value_name = "NAME", visible_alias = "maker", help = super::list::strategy_help(Side::Avoider))]
    avoider: Option<String>,
    #[arg(long, value_name = "NAME", visible_alias = "breaker", help = super::list::strategy_help(Side::Enforcer))]
    enforcer: Option<String>,
    /// The seed of random strategies
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Write the game's record, which `avoider verify` checks
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// List every edge in the record, with no blocks
    #[arg(long, requires = "record")]
    expand: bool,
    /// Write Avoider's final graph, as .g6, .s6, .edges or .dot
    #[arg(long, value_name = "FILE")]
    graph: Option<PathBuf>,
    /// Store the board as runs or as a matrix; the game is the same [default: the better one]
    #[arg(long)]
    storage: Option<Storage>,
    #[command(flatten)]
    limits: LimitOptions,
}

pub fn run(arguments: Arguments, output: &mut Output) -> Result<()> {
    let writes = arguments.record.is_some() || arguments.graph.is_some();
    arguments.game.for_each(writes, output, |setup, output| {
        let play = Play::new(setup)
            .threads(arguments.limits.threads())
            .limits(arguments.limits.limits(output));
        let play = arguments.avoider.iter().fold(play, |play, name| play.avoider(name));
        let play = arguments.enforcer.iter().fold(play, |play, name| play.enforcer(name));
        let play = arguments
            .record
            .iter()
            .fold(play.seed(arguments.seed).expand(arguments.expand), Play::record);
        let play = arguments.graph.iter().fold(play, Play::graph);
        let mut report = arguments.storage.into_iter().fold(play, Play::storage).run()?;
        if report.winner == Winner::Unknown {
            output.limit_reached();
        }
        if writes && !report.finished {
            report.notes.push("no file was written".into());
        }
        output.show(&report, || describe(&report))
    })
}

pub fn describe(report: &PlayReport) -> String {
    let winner = match report.winner {
        Winner::Unknown => "unknown".into(),
        winner => format!("{} (this one game, not a proof)", winner.title()),
    };
    let (terms, rounds) = (report.terms, counted(report.rounds, "round"));
    let [avoider, enforcer] = [Side::Avoider, Side::Enforcer].map(|side| terms.title(side));
    let mut lines = vec![
        heading(&report.board, report.family.as_deref(), terms),
        format!("Winner: {winner}"),
        format!(
            "Played: {rounds}, {avoider} `{}` against {enforcer} `{}`",
            report.avoider, report.enforcer
        ),
    ];
    let noun = if report.family.is_some() { "edge" } else { "element" };
    let [own, other] =
        [report.avoider_edges, report.enforcer_edges].map(|count| counted(count, noun));
    lines.push(match (report.cycle_rank, report.largest_component, report.isolated) {
        (Some(rank), Some(largest), Some(isolated)) => format!(
            "{avoider}'s graph: {own}, cycle rank {}, largest component {}, {} isolated\n{enforcer}'s graph: {other}",
            grouped(rank),
            counted(largest, "vertex"),
            grouped(isolated)
        ),
        _ => format!("{avoider} owns {own}, and {enforcer} {other}"),
    });
    lines.extend(report.euler.map(euler));
    lines.extend(
        report
            .witness
            .iter()
            .map(|witness| format!("Witness: {}", witness.describe(&|v| report.labels.shown(v)))),
    );
    if report.avoider == "forest" && !report.stages.is_empty() {
        lines.push(stages(report));
    }
    paragraph(lines, &report.notes)
}

fn euler(euler: Euler) -> String {
    let about = if euler.first_edges_only { " of A*, the first edge of each turn" } else { "" };
    let (edges, touched) = (counted(euler.edges, "edge"), counted(euler.touched, "vertex"));
    let Some((girth, most)) = euler.girth.zip(euler.most_edges) else {
        return format!("Girth{about}: infinite; {edges} on {touched} make a forest");
    };
    let upshot = if euler.violated { "so it is not planar" } else { "which settles nothing" };
    format!(
        "Girth{about}: {girth}, with {touched} touched\nEuler's inequality allows {} and there are {edges}, {upshot}",
        grouped(most)
    )
}

fn stages(report: &PlayReport) -> String {
    let (shown, rest) = report.stages.split_at(report.stages.len().min(SIZES_SHOWN));
    let row = |stage: &Stage| {
        let bound = stage
            .bound
            .map(|bound| format!("{}.{}", grouped(bound as u64), (bound.fract() * 10.0) as u8));
        vec![grouped(stage.size.into()), grouped(stage.made), bound.unwrap_or_default()]
    };
    let mut rows = vec![["size", "made", "Claim 2.1 bound"].map(String::from).to_vec()];
    rows.extend(shown.iter().map(row));
    if let Some(next) = rest.first() {
        rows.push(vec![
            format!("{}+", grouped(next.size.into())),
            grouped(rest.iter().map(|stage| stage.made).sum()),
        ]);
    }
    let scope = if report.claim_applies {
        ""
    } else {
        " (the claim is for `forest` at b ≥ 200 n ln n, not this game)"
    };
    format!("Stages: components made{scope}\n{}", table(&rows, |_| true))
}
