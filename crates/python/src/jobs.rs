//! The calls on one game. Most return a report as JSON and as the command line's text.

use crate::board::GivenGame;
use crate::call::{Budget, GivenCaption, json, parsed, raised};
use crate::cluster::{Methods, Tasks};
use crate::strategy::Player;
use avoider::draw::{self, Story};
use avoider::{FigureFormat, Isolate, Play, Refute, Result, Setup, Side, Solve, Winner};
use avoider_basics::ensure;
use avoider_files::atomic::{AtomicFile, Contents};
use avoider_library::text;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use std::collections::HashMap;
use std::ffi::OsString;
use std::path::PathBuf;

type Report = (String, String);

#[pyfunction]
pub fn main(py: Python, arguments: Vec<OsString>) -> u8 {
    py.detach(|| avoider_cli::run(arguments))
}

/// `files` are the proof and the checkpoint.
#[pyfunction]
pub fn solve(
    py: Python,
    game: GivenGame,
    budget: Budget,
    moves: Option<&str>,
    files: (Option<PathBuf>, Option<PathBuf>),
    methods: Methods,
    tasks: Option<Py<PyAny>>,
) -> PyResult<Report> {
    budget.run(py, |limits, failure| {
        let setup = game.setup(&limits, failure)?;
        let (proof, checkpoint) = files;
        let solve = methods.set(Solve::new(&setup).threads(budget.threads).limits(limits))?;
        let solve = checkpoint
            .into_iter()
            .fold(proof.into_iter().fold(solve, Solve::proof), Solve::checkpoint);
        let solve = tasks.into_iter().fold(solve, |solve, object| {
            solve.cluster(Box::new(Tasks { object, failure: failure.clone() }))
        });
        let report = moves.into_iter().fold(solve, Solve::from).run()?;
        Ok((json(&report), text::solve(&report)))
    })
}

/// The rows of several games, which share one checkpoint.
#[pyfunction]
pub fn kept_thresholds(
    py: Python,
    games: Vec<GivenGame>,
    budget: Budget,
    fastest: bool,
    path: PathBuf,
) -> PyResult<Vec<String>> {
    budget.run(py, |limits, failure| {
        let setups: Vec<Setup> =
            games.iter().map(|game| game.setup(&limits, failure)).collect::<Result<_>>()?;
        let solves = setups.iter().map(|setup| {
            let solve = Solve::new(setup).threads(budget.threads).limits(limits.clone());
            if fastest { solve.fastest() } else { solve }
        });
        let reports = Solve::thresholds_kept(solves.collect(), &path)?;
        Ok(reports.iter().map(json).collect())
    })
}

/// The winner at the game's own bias.
#[pyfunction]
pub fn winner_at(py: Python, game: GivenGame, budget: Budget) -> PyResult<&'static str> {
    budget.run(py, |limits, failure| {
        let setup = game.setup(&limits, failure)?;
        Ok(Solve::new(&setup)
            .winner_only()
            .threads(budget.threads)
            .limits(limits)
            .run()?
            .winner
            .as_str())
    })
}

/// With `known`, nothing is searched: the cells are taken from it, and the rest are unknown. Also
/// returns the biases that can be solved apart, if the game has no order among them.
#[pyfunction]
pub fn thresholds(
    py: Python,
    game: GivenGame,
    budget: Budget,
    known: Option<HashMap<u64, String>>,
    fastest: bool,
) -> PyResult<(String, Vec<u64>)> {
    budget.run(py, |limits, failure| {
        let setup = game.setup(&limits, failure)?;
        let mut asked = Vec::new();
        let solve = Solve::new(&setup).threads(budget.threads).limits(limits);
        let report =
            if fastest { solve.fastest() } else { solve }.thresholds_by(&mut |b, _, search| {
                asked.push(b);
                let Some(known) = &known else { return search() };
                known.get(&b).and_then(|winner| winner.parse().ok()).unwrap_or(Winner::Unknown)
            })?;
        asked.retain(|_| !report.is_monotone());
        Ok((json(&report), asked))
    })
}

#[derive(FromPyObject)]
pub struct Match {
    avoider: Option<Player>,
    enforcer: Option<Player>,
    seed: u64,
    record: Option<PathBuf>,
}

impl Match {
    fn own(&self, failure: &crate::call::Failure) -> [Option<Box<dyn avoider::Strategy>>; 2] {
        [&self.avoider, &self.enforcer]
            .map(|player| Some(player.as_ref()?.factory(failure)?(self.seed)))
    }
}

/// Also returns Avoider's edges as pairs of 32-bit numbers, and the witness in numbers if the
/// report has it in names.
#[pyfunction]
pub fn play<'py>(
    py: Python<'py>,
    game: GivenGame,
    budget: Budget,
    players: Match,
    expand: bool,
    graph: Option<PathBuf>,
    score: bool,
) -> PyResult<(Report, Bound<'py, PyBytes>, String)> {
    let report = budget.run(py, |limits, failure| {
        let setup = game.setup(&limits, failure)?;
        let mut own = players.own(failure);
        let play = Play::new(&setup)
            .seed(players.seed)
            .expand(expand)
            .threads(budget.threads)
            .limits(limits);
        let play = if score { play.score() } else { play };
        let play = players.avoider.iter().fold(play, |play, player| play.avoider(player.name()));
        let play = players.enforcer.iter().fold(play, |play, player| play.enforcer(player.name()));
        let play = players.record.iter().fold(play.strategies(&mut own), Play::record);
        graph.into_iter().fold(play, Play::graph).run()
    })?;
    let edges = PyBytes::new(py, bytemuck::cast_slice(&report.edges));
    Ok(((json(&report), text::play(&report)), edges, json(&report.witness)))
}

#[pyfunction]
pub fn isolate(
    py: Python,
    graph: GivenGame,
    bias: &str,
    first: &str,
    budget: Budget,
    players: Match,
    exact: bool,
) -> PyResult<Report> {
    budget.run(py, |limits, failure| {
        let plays =
            players.avoider.is_some() || players.enforcer.is_some() || players.record.is_some();
        ensure!(
            !exact || !plays,
            Input,
            "an exact search takes no strategies and writes no record"
        );
        let game = Isolate::on(&graph.setup(&limits, failure)?, bias)?
            .first(first.parse()?)
            .seed(players.seed)
            .threads(budget.threads)
            .limits(limits);
        let game = players.avoider.iter().fold(game, |game, player| game.avoider(player.name()));
        let game = players.enforcer.iter().fold(game, |game, player| game.enforcer(player.name()));
        let game = players.record.iter().fold(game, Isolate::record);
        let report = if exact { game.exact() } else { game.run_with(&mut players.own(failure)) }?;
        Ok((json(&report), text::isolate(&report)))
    })
}

#[pyfunction]
pub fn criteria(py: Python, game: GivenGame, budget: Budget) -> PyResult<Report> {
    budget.run(py, |limits, failure| {
        let report = avoider::criteria(&game.setup(&limits, failure)?, &limits)?;
        Ok((json(&report), text::criteria(&report)))
    })
}

#[pyfunction]
pub fn refute(
    py: Python,
    game: GivenGame,
    budget: Budget,
    players: Match,
    games: Option<u64>,
    positional: bool,
) -> PyResult<Report> {
    budget.run(py, |limits, failure| {
        let (side, player) = match (&players.avoider, &players.enforcer) {
            (Some(player), None) => (Side::Avoider, player),
            (None, Some(player)) => (Side::Enforcer, player),
            _ => avoider_basics::bail!(
                Input,
                "give the strategy to test as either `avoider` or `enforcer`"
            ),
        };
        let setup = game.setup(&limits, failure)?;
        let seed = players.seed;
        let refute = match player.factory(failure) {
            Some(make) => Refute::own(&setup, side, move || make(seed)),
            None => Refute::new(&setup, side, player.name()),
        };
        let refute =
            games.into_iter().fold(refute.seed(seed).positional(positional), Refute::games);
        let report = players.record.iter().fold(refute.limits(limits), Refute::record).run()?;
        Ok((json(&report), avoider_refute::text::describe(&report, players.record.is_some())))
    })
}

#[pyfunction]
pub fn verify(py: Python, path: PathBuf, budget: Budget) -> PyResult<Report> {
    budget.run(py, |limits, _| {
        avoider::verify(path, &limits).map(|report| (json(&report), text::verify(&report)))
    })
}

#[pyfunction]
pub fn draw_position(py: Python, game: GivenGame, moves: &str, format: &str) -> PyResult<String> {
    Budget::default().run(py, |limits, failure| {
        Ok(draw::position(&game.setup(&limits, failure)?, moves)?.render(format.parse()?))
    })
}

/// Writes a figure, which `render` gives in the format of the path's extension.
#[pyfunction]
pub fn save_figure(path: PathBuf, render: Bound<PyAny>) -> PyResult<()> {
    let text: String =
        render.call1((FigureFormat::of(&path).map_err(raised)?.as_str(),))?.extract()?;
    AtomicFile::create(&path, Contents::Figure).and_then(|file| file.save(text)).map_err(raised)
}

#[pyfunction]
pub fn draw_thresholds(reports: &str, format: &str) -> PyResult<String> {
    let figure = draw::thresholds(&parsed::<Vec<_>>(reports)?);
    figure.and_then(|figure| Ok(figure.render(format.parse()?))).map_err(raised)
}

#[pyfunction]
pub fn latex_thresholds(reports: &str, caption: Option<GivenCaption>) -> PyResult<String> {
    let tabular = avoider::thresholds_latex(&parsed::<Vec<_>>(reports)?);
    Ok(caption.iter().fold(tabular, |tabular, caption| caption.0.over(&tabular)))
}

/// Avoider's final graph, from what `play` returned.
#[pyfunction]
pub fn draw_graph(
    py: Python,
    game: GivenGame,
    winner: &str,
    witness: &str,
    edges: &[u8],
    format: &str,
) -> PyResult<String> {
    let witness = parsed(witness)?;
    let edges = edges.chunks_exact(8).map(bytemuck::pod_read_unaligned).collect();
    Budget::default().run(py, |limits, failure| {
        let rulebook = game.setup(&limits, failure)?.rulebook(&mut Vec::new())?;
        let story =
            Story::of_graph(game.board(failure)?, rulebook, (winner.parse()?, witness), edges);
        Ok(story.positions(&[0])?.render(format.parse()?))
    })
}
