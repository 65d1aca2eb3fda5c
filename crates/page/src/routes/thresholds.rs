//! The Thresholds view: a row of winners for each board, sent again whenever it grows.

use super::call::{Call, parse};
use super::spec::{self, Spec, about};
use avoider_basics::ensure;
use avoider_basics::names::counted;
use avoider_basics::room::Room;
use avoider_boards::named;
use avoider_library::{
    FigureFormat, Limits, Result, Setup, Side, Solve, ThresholdReport, Winner, draw,
};
use avoider_rules::Rulebook;
use avoider_solver::thresholds::{initial, letters};
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
struct Request {
    game: Spec,
    /// The seconds for each cell.
    #[serde(default)]
    seconds: String,
    /// Whether to find the length of each game too.
    #[serde(default)]
    fastest: bool,
    /// The winners that an earlier request has found in each row.
    #[serde(default)]
    known: Vec<String>,
    /// The rows to leave out.
    #[serde(default)]
    skip: Vec<usize>,
}

/// The winner at a bias, in a row of letters.
fn spelt(letters: &str, b: u64, rulebook: Rulebook) -> Option<Winner> {
    let letter = letters.get(b as usize - 1..b as usize);
    let mut winners = results(rulebook).into_iter().map(|(winner, _)| winner);
    winners.find(|&winner| Some(initial(winner)) == letter)
}

fn setups(spec: &Spec, limits: &Limits) -> Result<Vec<Setup>> {
    let small = |spec: Spec| {
        let setup = spec.setup(Room::within(limits).for_search(true))?;
        setup.board.small().map_err(about(spec.board_field()))?;
        ensure!(
            setup.rulebook(&mut Vec::new())?.bias[1] == 1,
            Input,
            "bias: the grid tries every b itself; write the bias as P:1"
        );
        Ok(setup)
    };
    if !spec.text.trim().is_empty() || !spec.board.contains("..") {
        return Ok(vec![small(spec.clone())?]);
    }
    let names = named::range(&spec.board).map_err(about("board"))?;
    draw::winners::check_rows(names.len()).map_err(about("board"))?;
    names.into_iter().map(|name| small(spec.on(name))).collect()
}

/// Who can win a game, each with the side whose colour he has.
fn results(rulebook: Rulebook) -> Vec<(Winner, &'static str)> {
    let sides = Side::BOTH.map(|side| (rulebook.game.name_of(side), side.as_str()));
    let draw = (rulebook.winner(None) == Winner::Draw).then_some((Winner::Draw, "draw"));
    sides.into_iter().chain(draw).collect()
}

fn meaning(rulebook: Rulebook) -> String {
    let game = rulebook.game;
    let rules = if game.has_offers() { String::new() } else { format!("{} ", rulebook.rules) };
    let limit = rulebook.rounds.map(|rounds| format!(", ended after {}", counted(rounds, "round")));
    format!(
        "The game is {rules}{}{}. {} wins at every b up to f⁻, and at none above f⁺.",
        game.title(),
        limit.unwrap_or_default(),
        game.winner(Some(Side::P)).title()
    )
}

fn shape(setups: &[Setup]) -> Result<Value> {
    let mut notes = Vec::from_iter(setups.iter().flat_map(spec::remarks));
    let rulebooks = setups.iter().map(|setup| setup.rulebook(&mut notes));
    let rulebooks = rulebooks.collect::<Result<Vec<_>>>()?;
    let mut seen = std::collections::BTreeSet::new();
    notes.retain(|note| seen.insert(note.clone()));
    let rulebook = rulebooks[0];
    let player = |(winner, side): (Winner, &str)| {
        let (title, verdict) = (winner.title(), winner.verdict());
        json!({ "letter": initial(winner), "title": title, "side": side, "verdict": verdict })
    };
    let board = |(setup, rulebook): (&Setup, &Rulebook)| {
        let cells = setup.board.size().saturating_sub(1);
        json!({ "name": setup.board.name, "cells": cells, "p": rulebook.bias[0] })
    };
    let varies = rulebooks.iter().any(|other| other.bias != rulebook.bias);
    let heading = draw::winners::heading(
        setups[0].board.family_name().as_deref(),
        &setups[0].options.fraction.to_string(),
        &if varies { "p".into() } else { rulebook.bias[0].to_string() },
        rulebook.game,
        rulebook.first,
    );
    Ok(json!({
        "heading": heading,
        "meaning": meaning(rulebook),
        "notes": notes,
        "boards": Value::from_iter(setups.iter().zip(&rulebooks).map(board)),
        "p": rulebook.bias[0],
        "players": Value::from_iter(results(rulebook).into_iter().map(player)),
    }))
}

pub fn check(body: &[u8]) -> Result<()> {
    parse::<Request>(body).map(drop)
}

/// Sends the grid's shape, then each row before every search and once it is complete.
pub fn solve(call: &Call, send: &dyn Fn(Value)) -> Result<()> {
    let request: Request = parse(call.body)?;
    let limits = call.asked(spec::given(&request.seconds).unwrap_or("2"))?;
    let setups = setups(&request.game, &call.limits)?;
    send(shape(&setups)?);
    for (row, setup) in setups.iter().enumerate().filter(|(row, _)| !request.skip.contains(row)) {
        let rulebook = setup.rulebook(&mut Vec::new())?;
        let known = |b| spelt(request.known.get(row)?, b, rulebook);
        let solve = Solve::new(setup).threads(1).limits(limits.clone());
        let solve = if request.fastest { solve.fastest() } else { solve };
        let report = solve.thresholds_by(&mut |b, cells, search| {
            if let Some(winner) = known(b).or(limits.is_stopped().then_some(Winner::Unknown)) {
                return winner;
            }
            let cells = Vec::from_iter((1..).zip(cells).map(|(b, &cell)| known(b).unwrap_or(cell)));
            send(json!({ "row": row, "winners": letters(&cells), "solving": b }));
            search()
        })?;
        // Its unknown cells would pass for ones that ran out of time.
        ensure!(!limits.is_stopped(), Limit, "interrupted");
        send(json!({
            "row": row, "winners": report.winners, "solving": 0, "irregular": report.is_irregular(),
            "cells": report.cells(),
            "lower": report.lower.typeset(), "upper": report.upper.typeset(), "report": report,
        }));
    }
    Ok(())
}

#[derive(Deserialize)]
struct Grid {
    /// That of each row that is complete.
    reports: Vec<Option<ThresholdReport>>,
    /// The game of a grid that was stopped, whose further rows are then drawn too.
    game: Option<Spec>,
    /// The winners so far in the first of those rows.
    #[serde(default)]
    begun: String,
    /// The same for every row.
    #[serde(default)]
    known: Vec<String>,
    format: FigureFormat,
}

/// The report on a row in which nothing but these winners is known.
fn unfinished(setup: &Setup, winners: &str, call: &Call) -> Result<ThresholdReport> {
    let rulebook = setup.rulebook(&mut Vec::new())?;
    let solve = Solve::new(setup).limits(call.limits.clone());
    solve.thresholds_by(&mut |b, _, _| spelt(winners, b, rulebook).unwrap_or(Winner::Unknown))
}

pub fn figure(call: &Call) -> Result<Value> {
    let Grid { mut reports, game, mut begun, known, format } = parse(call.body)?;
    let setups =
        game.as_ref().map(|game| setups(game, &call.limits)).transpose()?.unwrap_or_default();
    reports.resize(reports.len().max(setups.len()), None);
    for (row, (report, setup)) in
        reports.iter_mut().zip(&setups).enumerate().filter(|(_, (report, _))| report.is_none())
    {
        let winners = known.get(row).cloned().unwrap_or_else(|| std::mem::take(&mut begun));
        *report = Some(unfinished(setup, &winners, call)?);
    }
    let reports = Vec::from_iter(reports.into_iter().flatten());
    Ok(json!({ "figures": [draw::thresholds(&reports)?.render(format)] }))
}
