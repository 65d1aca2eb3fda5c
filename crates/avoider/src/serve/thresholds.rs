//! The Thresholds view: a row of winners for each board, sent again whenever it grows.

use super::spec::Spec;
use super::work::{Answer, Refusal, Upload, Workshop};
use crate::{FigureFormat, Limits, Result, Setup, Side, Solve, ThresholdReport, draw};
use avoider_core::limits::parse_time;
use avoider_core::{board, ensure};
use avoider_lab::figure::WinnerGrid;
use avoider_lab::thresholds::{check_game, letters};
use axum::body::Body;
use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use serde::Deserialize;
use serde_json::{Value, json};
use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

#[derive(Deserialize)]
struct Request {
    game: Spec,
    /// The seconds for each cell.
    time: String,
}

fn setups(spec: &Spec) -> Result<Vec<Setup>> {
    let small = |spec: Spec| {
        let setup = spec.setup()?;
        let terms = setup.board.small().and_then(|_| setup.terms(&mut Vec::new()))?;
        ensure!(terms.bias[1] == 1, Input, "the grid tries every b itself; write the bias as P:1");
        check_game(terms.game).map(|()| setup)
    };
    if !spec.text.trim().is_empty() || !spec.board.contains("..") {
        return Ok(vec![small(spec.clone())?]);
    }
    board::complete_range(&spec.board)?.map(|n| small(spec.on(format!("K{n}")))).collect()
}

fn shape(setups: &[Setup]) -> Result<Value> {
    let terms = setups[0].terms(&mut Vec::new())?;
    let player = |side| {
        let title = terms.title(side);
        json!({ "letter": &title[..1], "title": title, "side": side })
    };
    let board = |setup: &Setup| json!({ "name": setup.board.name, "cells": setup.board.size().saturating_sub(1) });
    let family = setups[0].board.family().map(ToString::to_string);
    let meaning = format!(
        "The rules are {}. {} wins at every b up to f⁻, and at none above f⁺.",
        terms.rules,
        terms.game.winner(Some(Side::Avoider)).title()
    );
    Ok(json!({
        "heading": WinnerGrid::heading(family.as_deref(), &setups[0].fraction.to_string(), terms),
        "meaning": meaning,
        "boards": Value::from_iter(setups.iter().map(board)),
        "p": terms.bias[0],
        "players": [player(Side::Avoider), player(Side::Enforcer)],
    }))
}

/// Sends the grid's shape, then each row before every search and once it is complete.
fn fill(
    spec: &Spec,
    time: Duration,
    workshop: &Workshop,
    limits: &Limits,
    send: impl Fn(Value),
) -> Result<()> {
    let setups = setups(spec)?;
    send(shape(&setups)?);
    for (row, setup) in setups.iter().enumerate().take_while(|_| !limits.is_stopped()) {
        let solve = Solve::new(setup).threads(1).limits(workshop.within(limits, time));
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

/// Answers in JSON Lines.
pub async fn solve(
    State(workshop): State<Arc<Workshop>>,
    body: Upload,
) -> Result<Response, Refusal> {
    let request: Request = body.json()?;
    let time = parse_time(&request.time)?;
    let (sender, mut receiver) = tokio::sync::mpsc::unbounded_channel::<Value>();
    let (_, leash) = workshop
        .start(move |workshop, limits| {
            let send = |event| _ = sender.send(event);
            if let Err(error) = fill(&request.game, time, workshop, &limits, send) {
                send(json!({ "error": error.to_string() }));
            }
        })
        .await?;
    let lines = futures_util::stream::poll_fn(move |context| {
        // The search goes on for as long as this stream has a reader.
        let _ = &leash;
        receiver.poll_recv(context).map(|event| Some(Ok::<_, Infallible>(format!("{}\n", event?))))
    });
    Ok(([(header::CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(lines)).into_response())
}

#[derive(Deserialize)]
struct Grid {
    reports: Vec<ThresholdReport>,
    format: FigureFormat,
}

pub async fn figure(State(workshop): State<Arc<Workshop>>, body: Upload) -> Answer {
    let Grid { reports, format } = body.json()?;
    workshop
        .answer(move |_, _| Ok(json!({ "figures": [draw::thresholds(&reports)?.render(format)] })))
        .await
}
