//! The Thresholds view: a row of winners for each board, sent again whenever it grows.

use super::call::{Call, parse};
use super::spec::Spec;
use crate::{FigureFormat, Result, Setup, Side, Solve, ThresholdReport, draw};
use avoider_core::limits::parse_time;
use avoider_core::{boards, ensure};
use avoider_lab::thresholds::letters;
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
struct Request {
    game: Spec,
    /// The seconds for each cell.
    time: String,
}

fn setups(spec: &Spec) -> Result<Vec<Setup>> {
    let small = |spec: Spec| {
        let setup = spec.setup()?;
        let rulebook = setup.board.small().and_then(|_| setup.rulebook(&mut Vec::new()))?;
        ensure!(
            rulebook.bias[1] == 1,
            Input,
            "the grid tries every b itself; write the bias as P:1"
        );
        ensure!(
            super::spec::has_thresholds(rulebook.game),
            Input,
            "the grid is for avoider-enforcer and maker-breaker games"
        );
        Ok(setup)
    };
    if !spec.text.trim().is_empty() || !spec.board.contains("..") {
        return Ok(vec![small(spec.clone())?]);
    }
    boards::range(&spec.board)?.into_iter().map(|name| small(spec.on(name))).collect()
}

fn shape(setups: &[Setup]) -> Result<Value> {
    let rulebook = setups[0].rulebook(&mut Vec::new())?;
    let player = |side| {
        let title = rulebook.title(side);
        json!({ "letter": &title[..1], "title": title, "side": side })
    };
    let board = |setup: &Setup| json!({ "name": setup.board.name, "cells": setup.board.size().saturating_sub(1) });
    let family = setups[0].board.family_name();
    let meaning = format!(
        "The rules are {}. {} wins at every b up to f⁻, and at none above f⁺.",
        rulebook.rules,
        rulebook.game.winner(Some(Side::Avoider)).title()
    );
    Ok(json!({
        "heading": draw::winners::heading(family.as_deref(), &setups[0].options.fraction.to_string(), &rulebook.bias[0].to_string(), rulebook.game.name_of(rulebook.first)),
        "meaning": meaning,
        "boards": Value::from_iter(setups.iter().map(board)),
        "p": rulebook.bias[0],
        "players": [player(Side::Avoider), player(Side::Enforcer)],
    }))
}

pub fn check(body: &[u8]) -> Result<()> {
    parse_time(&parse::<Request>(body)?.time).map(drop)
}

/// Sends the grid's shape, then each row before every search and once it is complete.
pub fn solve(call: &Call, send: &dyn Fn(Value)) -> Result<()> {
    let request: Request = parse(call.body)?;
    let time = parse_time(&request.time)?;
    let setups = setups(&request.game)?;
    send(shape(&setups)?);
    for (row, setup) in setups.iter().enumerate().take_while(|_| !call.limits.is_stopped()) {
        let solve = Solve::new(setup).threads(1).limits(call.within(time));
        let report = solve.thresholds_by(&mut |b, cells, search| {
            send(json!({ "row": row, "winners": letters(cells), "solving": b }));
            search()
        })?;
        send(json!({
            "row": row, "winners": report.winners, "solving": 0,
            "lower": report.lower.typeset(), "upper": report.upper.typeset(), "report": report,
        }));
    }
    Ok(())
}

#[derive(Deserialize)]
struct Grid {
    reports: Vec<ThresholdReport>,
    format: FigureFormat,
}

pub fn figure(call: &Call) -> Result<Value> {
    let Grid { reports, format } = parse(call.body)?;
    Ok(json!({ "figures": [draw::thresholds(&reports)?.render(format)] }))
}
