//! A sweep's summary, as the command line and a notebook show it.

use super::layout::Widths;
use crate::sweep::summary::varying;
use crate::{Basis, Estimate, Job, Side, Summary, SweepTable};
use avoider_basics::names::{counted, grouped};

/// More notes on the boards would hide the table.
const NOTES_SHOWN: usize = 20;

fn number(value: f64) -> String {
    match value {
        ..0.0 => format!("-{}", number(-value)),
        _ if value >= 1000.0 || value.fract() == 0.0 => grouped(value.round() as u64),
        10.0.. => format!("{value:.1}"),
        _ => format!("{value:.2}"),
    }
}

fn estimate(estimate: Option<Estimate>, show: impl Fn(f64) -> String) -> String {
    estimate.map_or("-".into(), |Estimate { mean, interval }| {
        let interval = interval.map(|[low, high]| format!(" [{}, {}]", show(low), show(high)));
        show(mean) + &interval.unwrap_or_default()
    })
}

fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

/// The columns of results for a group, each with its heading.
fn results(group: &Summary) -> Vec<(String, String)> {
    let game = group.settings.game.unwrap_or_default();
    let n = f64::from(group.settings.n.max(1));
    match group.settings.job {
        Job::Play => vec![
            (
                format!("{} wins", game.name_of(Side::Enforcer).title()),
                estimate(group.wins, percent),
            ),
            ("cycle rank".into(), estimate(group.cycle_rank, number)),
            ("largest component".into(), estimate(group.largest_component, number)),
        ],
        Job::Solve => vec![
            ("winner".into(), group.winner.map_or("-", |winner| winner.title()).into()),
            ("positions".into(), estimate(group.positions, number)),
        ],
        Job::Isolate | Job::IsolateExact => vec![
            ("isolated".into(), estimate(group.isolated, number)),
            ("isolated/n".into(), estimate(group.isolated, |count| format!("{:.4}", count / n))),
        ],
    }
}

impl SweepTable {
    /// The summary's heading, and its table a row at a time. The first row names the columns.
    pub fn table(&self) -> (String, impl Iterator<Item = Vec<String>> + Clone) {
        let [mut unknown, mut has_lengths, mut has_draws, mut has_rounds] = [false; 4];
        let [mut has_scores, mut has_inside] = [false; 2];
        let mut measures = std::collections::BTreeSet::new();
        let varying = varying(self.summary().map(|group| {
            has_scores |= group.score.is_some();
            has_inside |= group.most_inside.is_some();
            measures.extend(group.measures.into_keys());
            unknown |= group.unknown > 0;
            has_lengths |= group.length.is_some();
            has_draws |= group.draws.is_some();
            has_rounds |= group.completed_in.is_some();
            group.settings
        }));
        let heading = self.rows.first().map(|row| row.settings().heading(&varying));
        let columns = move |group: &Summary| {
            let settings =
                group.settings.named().into_iter().filter(|(key, _)| varying.contains(key));
            let mut columns = Vec::from_iter(settings.map(|(key, value)| (key.to_owned(), value)));
            columns.extend([
                ("p:q".into(), format!("{}:{}", group.p, group.q)),
                ("remainder".into(), grouped(group.remainder)),
            ]);
            columns.extend(
                group.settings.job.is_played().then(|| ("games".into(), grouped(group.games))),
            );
            columns.extend(unknown.then(|| ("unknown".into(), grouped(group.unknown))));
            let mut results = results(group);
            results.extend(has_draws.then(|| ("draws".into(), estimate(group.draws, percent))));
            results.extend(
                has_lengths.then(|| ("length".into(), group.length.map_or("-".into(), grouped))),
            );
            results.extend(
                has_rounds.then(|| ("completed in".into(), estimate(group.completed_in, number))),
            );
            results.extend(has_scores.then(|| ("score".into(), estimate(group.score, number))));
            results.extend(
                has_inside.then(|| ("most inside".into(), estimate(group.most_inside, number))),
            );
            results.extend(
                measures.iter().map(|name| {
                    (name.clone(), estimate(group.measures.get(name).copied(), number))
                }),
            );
            columns.into_iter().chain(results)
        };
        let rows = self.summary().enumerate().flat_map(move |(at, group)| {
            let (head, values): (Vec<String>, Vec<String>) = columns(&group).unzip();
            (at == 0).then_some(head).into_iter().chain([values])
        });
        (heading.unwrap_or_default(), rows)
    }

    /// Says how many rows are missing, if any are.
    pub fn shortfall(&self) -> Option<String> {
        let there = self.all.len() as u64;
        let [missing, all] = [self.missing, self.missing + there].map(grouped);
        (self.missing > 0).then(|| format!("Incomplete: {missing} of {all} rows are missing; the same sweep on the same file runs them."))
    }

    /// What a reader has to know beside the table, the most pressing first.
    pub fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::from_iter(self.shortfall());
        remarks.extend(self.notes.iter().take(NOTES_SHOWN).map(|note| format!("Note: {note}")));
        remarks.extend(
            (self.notes.len() > NOTES_SHOWN).then(|| {
                format!("Note: and {} more on the boards", self.notes.len() - NOTES_SHOWN)
            }),
        );
        let there = self.rows.len() as u64;
        remarks
            .extend((there + self.missing == 0).then(|| "No games: this shard is empty.".into()));
        let Some(first) = self.rows.first() else { return remarks };
        let mut unknown = self.rows.iter().filter(|row| row.evidence == Basis::Unknown);
        let open = unknown.clone().count() as u64;
        if let Some(row) = unknown.next() {
            let count = counted(open, "game");
            remarks.push(format!(
                "Unknown: {count}, which a retry runs again. Row {}: {}.",
                row.row, row.note
            ));
        }
        if !self.conditions.is_empty() {
            remarks.push(format!("Only the rows with {}.", self.conditions.join(" and ")));
        }
        let part = if there + self.missing < first.rows {
            format!(" of the grid's {}", grouped(first.rows))
        } else {
            String::new()
        };
        let resumed = if self.resumed > 0 && self.conditions.is_empty() {
            format!(", {} from the file", grouped(self.resumed))
        } else {
            String::new()
        };
        let basis = if first.job.is_played() {
            "Played between these strategies, so no proof. Brackets are 95% intervals over the seeds.".into()
        } else if open == 0 {
            "Each result is exact.".into()
        } else {
            format!("{} exact, {} unknown.", grouped(there - open), grouped(open))
        };
        remarks.push(format!("{}{part}{resumed}. {basis}", counted(there, "game")));
        remarks
    }
}

impl std::fmt::Display for SweepTable {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (heading, rows) = self.table();
        let numbers = rows
            .clone()
            .next()
            .and_then(|head| head.iter().position(|name| name == "p:q"))
            .unwrap_or(0);
        let widths = Widths::of(rows.clone());
        let table = rows.map(|row| widths.line(&row, |column| column >= numbers));
        let mut lines = [heading]
            .into_iter()
            .filter(|heading| !heading.is_empty())
            .chain(table)
            .chain(self.remarks());
        f.write_str(&lines.next().unwrap_or_default())?;
        lines.try_for_each(|line| write!(f, "\n{line}"))
    }
}
