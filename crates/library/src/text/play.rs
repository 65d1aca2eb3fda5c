//! A played game, in words.

use super::layout::{heading, paragraph, table};
use crate::report::has_stages;
use crate::{Audit, Euler, PlayReport, Side, Stage, Winner};
use avoider_arena::strategy::Shows;
use avoider_basics::names::{counted, grouped};

/// Sizes beyond so many are summed in one row.
const SIZES_SHOWN: usize = 12;

/// The text that the command prints.
pub fn describe(report: &PlayReport) -> String {
    let winner = match report.winner {
        Winner::Unknown => "unknown".into(),
        winner => format!("{} (this one game, not a proof)", winner.title()),
    };
    let rulebook = report.rulebook;
    let rounds = counted(report.rounds, "round");
    let [avoider, enforcer] = Side::BOTH.map(|side| rulebook.title(side));
    let mut lines = vec![
        heading(&report.board, report.family.as_deref(), report.read.as_deref(), report.rulebook),
        format!("Winner: {winner}"),
        format!(
            "Played: {rounds}, {avoider} `{}` against {enforcer} `{}`",
            report.avoider, report.enforcer
        ),
    ];
    let noun = if report.cycle_rank.is_some() { "edge" } else { "element" };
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
    lines
        .extend(report.completed_in.map(|round| format!("Completed: in round {}", grouped(round))));
    lines.extend(
        report
            .score
            .map(|sets| format!("Score in this one game: {avoider} owns {}", counted(sets, "set"))),
    );
    lines.extend(report.measures.iter().map(|(name, value)| format!("Measured: {name} = {value}")));
    lines.extend(report.euler.map(euler));
    lines.extend(report.most_inside.map(|most| {
        format!("Inside {avoider}'s components: at most {} free at a time", counted(most, "edge"))
    }));
    lines.extend(witness(report));
    lines.extend(report.audit.as_ref().map(|found| audit(found, report.shows)));
    if report.shows == Shows::Stages && has_stages(rulebook) && !report.stages.is_empty() {
        lines.push(stages(report));
    }
    paragraph(lines, &report.notes)
}

#[doc(hidden)]
pub fn witness(report: &PlayReport) -> Option<String> {
    let witness = report.witness.as_ref()?;
    Some(format!("Witness: {}", witness.describe(&|v| report.labels.shown(v))))
}

fn audit(audit: &Audit, shows: Shows) -> String {
    let scope = if shows == Shows::Audit { "" } else { " (the theorem is about `cubes`)" };
    format!(
        "Audit for b ≥ {}n: S/n reached {:.4} against the bound 7/4, and {}{scope}",
        audit.factor,
        audit.greatest,
        audit.upshot()
    )
}

fn euler(euler: Euler) -> String {
    let about = if euler.first_edges_only { " of A*, the first edge of each turn" } else { "" };
    let edges = counted(euler.edges, "edge");
    let touched = counted(euler.touched, "vertex");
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
