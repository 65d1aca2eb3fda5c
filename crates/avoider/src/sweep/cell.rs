//! One game of a grid, from its settings to its row.

use super::grid::{Grid, Job, Player};
use super::row::{Basis, FORMAT, Row, Settings};
use crate::{Error, Isolate, Limits, Play, Result, Setup, Solve, Winner};
use avoider_core::board::{Board, pairs};
use avoider_core::family::Family;
use avoider_core::names::printable;
use avoider_core::paper;

pub struct Cell<'a> {
    pub family: &'a Family,
    pub players: [&'a Player; 2],
    pub settings: Settings,
    pub seed: u64,
}

impl Grid {
    /// Runs one game. The flag says that more memory might have let it finish.
    pub fn run(&self, number: u64, threads: usize, limits: &Limits) -> Result<(Row, bool)> {
        let (cell, watch, mut notes) = (self.cell(number), limits.start(), Vec::new());
        let Settings { job, family, game, rules, first, avoider, enforcer, n, bias } =
            cell.settings.clone();
        let setup = Setup::on((Board::complete(n, cell.family.clone()), Vec::new()))?;
        let setup = setup.bias(&bias)?.game(self.game).rules(rules).first(first);
        let terms = setup.terms(&mut notes)?;
        let [p, q] = terms.bias;
        let mut row = Row {
            row: number,
            job,
            family,
            game,
            rules,
            first,
            avoider,
            enforcer,
            n,
            bias,
            p,
            q,
            seed: job.is_played().then_some(cell.seed),
            remainder: terms.remainder(pairs(n)),
            evidence: Basis::Unknown,
            winner: game.map(|_| Winner::Unknown),
            rounds: None,
            avoider_edges: None,
            enforcer_edges: None,
            cycle_rank: None,
            largest_component: None,
            isolated: None,
            bound: job.isolates().then(|| paper::isolation_bound(n, q)),
            positions: None,
            seconds: 0.0,
            note: String::new(),
            rows: self.games(),
            grid: self.name.clone(),
            format: FORMAT.into(),
        };
        match fill(&mut row, &cell, &setup, threads, limits.clone()) {
            Ok(all) => notes = all,
            Err(Error::Limit(cause)) => notes.push(cause),
            Err(error) => {
                return Err(error.at(format!("K{n} at bias {} with seed {}", row.bias, cell.seed)));
            }
        }
        let known = if job.isolates() {
            row.isolated.is_some()
        } else {
            row.winner != Some(Winner::Unknown)
        };
        if known {
            row.evidence = if job.is_played() { Basis::Played } else { Basis::Exact };
        }
        (row.seconds, row.note) =
            ((watch.seconds() * 1e6).round() / 1e6, printable(&notes.join("; ")));
        let cramped = !known && row.rounds.is_none() && watch.check().is_ok();
        Ok((row, cramped))
    }
}

/// Puts the results in the row, and returns the notes.
fn fill(
    row: &mut Row,
    cell: &Cell,
    setup: &Setup,
    threads: usize,
    limits: Limits,
) -> Result<Vec<String>> {
    let [avoider, enforcer] = cell.players.map(|player| player.name.as_str());
    let mut own = cell.players.map(|player| player.own.as_ref().map(|make| make(cell.seed)));
    match row.job {
        Job::Play => {
            let play = Play::new(setup).avoider(avoider).enforcer(enforcer).strategies(&mut own);
            let report = play.seed(cell.seed).threads(threads).limits(limits).run()?;
            if report.finished {
                (row.winner, row.rounds) = (Some(report.winner), Some(report.rounds));
                (row.avoider_edges, row.enforcer_edges) =
                    (Some(report.avoider_edges), Some(report.enforcer_edges));
                (row.cycle_rank, row.largest_component, row.isolated) =
                    (report.cycle_rank, report.largest_component, report.isolated);
            }
            Ok(report.notes)
        }
        Job::Solve => {
            let report = Solve::new(setup).winner_only().threads(threads).limits(limits).run()?;
            (row.winner, row.positions) = (Some(report.winner), Some(report.positions));
            Ok(report.notes)
        }
        Job::Isolate | Job::IsolateExact => {
            let game = Isolate::new(&format!("K{}", row.n), &row.bias)?
                .avoider(avoider)
                .enforcer(enforcer);
            let game = game.first(row.first).seed(cell.seed).threads(threads).limits(limits);
            let report =
                if row.job == Job::Isolate { game.run_with(&mut own) } else { game.exact() }?;
            row.isolated = report.isolated;
            Ok(report.notes)
        }
    }
}
