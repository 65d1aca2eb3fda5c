//! The answer to "Why?": an explanation, with a picture for each step.

use super::call::{Call, parse};
use super::spec::Spec;
use super::upload;
use avoider_basics::room::Room;
use avoider_explain::Explain;
use avoider_library::{FigureFormat, Result};
use avoider_players::history::{History, Step};
use avoider_rules::Move;
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
struct Request {
    game: Spec,
    #[serde(default)]
    steps: Vec<Step>,
}

fn answer(explain: Explain, call: &Call) -> Result<Value> {
    let explanation = explain.limits(call.limits.clone()).run()?;
    let figures = explanation.figures().into_iter().map(|figure| figure.render(FigureFormat::Svg));
    Ok(json!({
        "summary": explanation.summary(),
        "key": explanation.key(),
        "figures": Vec::from_iter(figures),
        "text": avoider_explain::text::describe(&explanation),
        "latex": explanation.to_latex(),
        "explanation": explanation,
    }))
}

fn explain(call: &Call, tell: &dyn Fn(&str)) -> Result<Value> {
    let Request { game, steps } = parse(call.body)?;
    let setup = game.setup(Room::within(&call.limits).for_search(true))?;
    let watch = call.limits.start();
    setup.board.small()?;
    let (board, rulebook) = (setup.played(&watch)?, setup.rulebook(&mut Vec::new())?);
    let moves = History::after(&board, rulebook, steps, &watch)?.moves()?;
    let picks = moves.into_iter().map(Move::element).collect();
    answer(Explain::position(&setup, picks).on_stage(tell), call)
}

pub fn position(call: &Call) -> Result<Value> {
    explain(call, &|_| {})
}

pub fn check(body: &[u8]) -> Result<()> {
    parse::<Request>(body).map(drop)
}

/// Sends what is being done, and at last what [`position`] gives.
pub fn position_aloud(call: &Call, send: &dyn Fn(Value)) -> Result<()> {
    explain(call, &|doing| send(json!({ "doing": doing }))).map(send)
}

pub fn proof(call: &Call) -> Result<Value> {
    upload::check(call.body, "proof")?;
    answer(Explain::proof_text(call.body), call)
}
