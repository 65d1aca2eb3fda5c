//! One game of a grid, from its settings to its row.

use super::boards::Source;
use super::grid::{Cell, Grid};
use super::job::Job;
use super::plot::Measure;
use super::row::{Basis, Row, Settings, Version};
use crate::{Description, Error, Game, Isolate, Limits, Play, Result, Score, Setup, Solve, Winner};
use avoider_basics::bail;
use avoider_basics::names::printable;
use avoider_basics::room::Room;
use avoider_boards::board::Board;
use avoider_families::Family;
use avoider_rules::paper;
use std::time::Duration;

impl Grid {
    fn setup(&self, cell: &Cell, board: Board, limits: &Limits) -> Result<Setup> {
        let Settings { game, rules, first, ref bias, round_limit, .. } = cell.settings;
        let is_scripted = board.fixed_order.is_some();
        Setup::on(board.into(), Room::within(limits))?.described(&Description {
            bias: (!is_scripted).then(|| bias.clone()),
            rules: Some(rules.to_string()),
            first: (!is_scripted && !game.is_some_and(Game::has_offers)).then(|| first.to_string()),
            game: self.game.map(|game| game.to_string()),
            rounds: round_limit.map(|rounds| rounds.to_string()),
            sets: Some(self.sets.to_string()),
            ..Description::default()
        })
    }

    /// A game's row while nothing is known of the result.
    pub fn blank(&self, number: u64) -> Result<Row> {
        let cell = self.cell(number);
        let Settings {
            job,
            family,
            game,
            rules,
            first,
            avoider,
            enforcer,
            n,
            bias,
            board,
            round_limit,
            sets_needed,
        } = cell.settings.clone();
        // The rules need only the size of the board, so the sets of a family on vertices are not listed for them.
        let is_on_vertices = matches!(cell.family, Family::OnVertices(_));
        let is_listed = is_on_vertices || matches!(cell.family, Family::Star);
        let graph = cell.board.board(if is_listed { &Family::Connected } else { cell.family });
        let size = if is_on_vertices { n.into() } else { graph.size() };
        let rulebook = self
            .setup(&cell, graph, &Limits::default())?
            .rulebook_or_fixed_order(&mut Vec::new())?;
        let [p, q] = rulebook.bias;
        Ok(Row {
            row: number,
            board,
            round_limit,
            length: None,
            completed_in: None,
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
            remainder: rulebook.remainder(size),
            evidence: Basis::Unknown,
            winner: game.map(|_| Winner::Unknown),
            rounds: None,
            avoider_edges: None,
            enforcer_edges: None,
            cycle_rank: None,
            largest_component: None,
            isolated: None,
            bound: (job.isolates() && matches!(cell.board, Source::Complete(_)))
                .then(|| paper::isolation_bound(n, q)),
            positions: None,
            seconds: 0.0,
            note: String::new(),
            sets_needed,
            score: None,
            most_inside: None,
            measures: Default::default(),
            rows: self.games(),
            grid: self.name.clone(),
            format: Version::CURRENT.format.into(),
        })
    }

    /// Runs one game. The flag says that more memory might have let it finish.
    pub fn run(&self, number: u64, threads: usize, limits: &Limits) -> Result<(Row, bool)> {
        let cell = self.cell(number);
        let watch = limits.start();
        let mut notes = Vec::new();
        let mut row = self.blank(number)?;
        let setup = self.setup(&cell, cell.board.board(cell.family), limits);
        let job = row.job;
        let fill = |setup| {
            self.fill(
                &mut row,
                &cell,
                setup,
                threads,
                limits.clone().after(Duration::from_secs_f64(watch.seconds())),
            )
        };
        match setup.as_ref().map_err(Error::clone).and_then(fill) {
            Ok(all) => notes = all,
            Err(Error::Limit(cause)) => notes.push(cause),
            Err(error) => {
                return Err(error.at(format!(
                    "{} at bias {} with seed {}",
                    cell.board.name(),
                    row.bias,
                    cell.seed
                )));
            }
        }
        let known = if job.isolates() {
            row.isolated.is_some()
        } else if self.is_scoring {
            row.score.is_some()
        } else {
            let needs_length = |winner| {
                self.is_fastest
                    && setup.as_ref().is_ok_and(|setup| {
                        setup
                            .rulebook_or_fixed_order(&mut Vec::new())
                            .is_ok_and(|rulebook| rulebook.needs_set(winner))
                    })
            };
            row.winner.is_some_and(|winner| {
                winner != Winner::Unknown && (row.length.is_some() || !needs_length(winner))
            })
        };
        if known {
            row.evidence = if job.is_played() { Basis::Played } else { Basis::Exact };
        }
        row.seconds = (watch.seconds() * 1e6).round() / 1e6;
        row.note = printable(&notes.join("; "));
        let cramped = !known && row.rounds.is_none() && watch.check().is_ok();
        Ok((row, cramped))
    }

    /// Puts the results in the row, and returns the notes.
    fn fill(
        &self,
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
                let play =
                    Play::new(setup).avoider(avoider).enforcer(enforcer).strategies(&mut own);
                let play = if self.is_scoring { play.score() } else { play };
                let report = play.seed(cell.seed).threads(threads).limits(limits).run()?;
                if report.finished {
                    row.winner = Some(report.winner);
                    row.completed_in = report.completed_in;
                    row.rounds = Some(report.rounds);
                    row.avoider_edges = Some(report.avoider_edges);
                    row.enforcer_edges = Some(report.enforcer_edges);
                    row.cycle_rank = report.cycle_rank;
                    row.largest_component = report.largest_component;
                    row.isolated = report.isolated;
                    row.score = report.score;
                    row.most_inside = report.most_inside;
                    let is_taken = |name: &&String| {
                        Version::CURRENT.columns.split(',').any(|column| column == *name)
                            || name.parse::<Measure>().is_ok()
                    };
                    if let Some(name) = report.measures.keys().find(is_taken) {
                        bail!(
                            Input,
                            "a sweep has a column `{name}` already; give your measure another name"
                        );
                    }
                    row.measures = report.measures;
                }
                Ok(report.notes)
            }
            Job::Solve => {
                let solve = Solve::new(setup).winner_only().threads(threads).limits(limits);
                let solve = self.checkpoint.iter().fold(solve, Solve::part_of);
                let solve = if self.is_scoring { solve.score() } else { solve };
                let mut report = if self.is_fastest { solve.fastest() } else { solve }.run()?;
                row.score = report.score.and_then(Score::exact);
                if let Some(Score { least, most }) = report.score.filter(|_| row.score.is_none()) {
                    report.notes.push(format!("it is from {least} to {most}"));
                }
                row.length = report.length;
                row.winner = Some(report.winner);
                row.positions = Some(report.positions);
                Ok(report.notes)
            }
            Job::Isolate | Job::IsolateExact => {
                let game = Isolate::on(setup, &row.bias)?.avoider(avoider).enforcer(enforcer);
                let game = game.first(row.first).seed(cell.seed).threads(threads).limits(limits);
                let report =
                    if row.job == Job::Isolate { game.run_with(&mut own) } else { game.exact() }?;
                row.isolated = report.isolated;
                Ok(report.notes)
            }
        }
    }
}
