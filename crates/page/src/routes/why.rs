//! The answer to "Why?": an explanation, with a picture for each step.

use super::call::{Call, parse};
use super::spec::Spec;
use super::upload;
use avoider_basics::room::Room;
use avoider_explain::Explain;
use avoider_library::{FigureFormat, Result};
use avoider_players::history::{History, Step};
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

/// Explains a position or, in the middle of a round of offers, the one that the round began with.
pub fn position(call: &Call) -> Result<Value> {
    let Request { game, mut steps } = parse(call.body)?;
    let setup = game.setup(Room::within(&call.limits).for_search(true))?;
    let watch = call.limits.start();
    setup.board.small()?;
    let (board, rulebook) = (setup.played(&watch)?, setup.rulebook(&mut Vec::new())?);
    while History::after(&board, rulebook, steps.iter().copied(), &watch)?
        .state()?
        .is_mid_round(rulebook)
    {
        steps.pop();
    }
    // The history may end a turn that the steps leave open.
    let history = History::after(&board, rulebook, steps, &watch)?;
    let picks = history.steps.iter().map(|step| step.map(|e| e as u8));
    answer(Explain::position(&setup, picks.collect()), call)
}

pub fn proof(call: &Call) -> Result<Value> {
    upload::check(call.body, "proof")?;
    answer(Explain::proof_text(call.body), call)
}
