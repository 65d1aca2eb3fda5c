//! What the solver says of a position in the Play view.

use super::call::Call;
use super::opponent;
use super::turn::outcome;
use avoider_basics::names::counted;
use avoider_library::{Result, Setup, Side, Winner, position};
use avoider_players::history::History;
use avoider_rules::Move;
use serde_json::{Value, json};
use std::time::Duration;

pub const LONGEST_RATING: Duration = Duration::from_secs(10);

/// Who wins the position.
pub fn winner(history: &History, call: &Call) -> Result<Value> {
    let winner =
        opponent::solver(history, &call.within(LONGEST_RATING))?.winner(history.state()?)?;
    Ok(json!({ "winner": winner, "verdict": format!("{} with best play.", winner.verdict()) }))
}

/// How many sets the side with bias p ends up with, if play goes on to the end.
pub fn score(history: &History, setup: &Setup, call: &Call) -> Result<Value> {
    let score = position::score(setup, &history.moves()?, &call.within(LONGEST_RATING))?;
    let sets = match score.exact() {
        Some(sets) => counted(sets, "set"),
        None => format!(
            "from {} to {} sets; the search found no more in its time",
            score.least, score.most
        ),
    };
    let owner = history.rulebook.title(Side::P);
    let verdict =
        format!("If play goes on to the end and every set counts, {owner} ends up with {sets}.");
    Ok(json!({ "score": score, "known": score.exact().is_some(), "verdict": verdict }))
}

/// Who wins the position, and who wins after each move.
pub fn winners(history: &History, call: &Call) -> Result<Value> {
    let state = history.state()?;
    let rulebook = history.rulebook;
    let mut solver = opponent::solver(history, &call.within(LONGEST_RATING))?;
    let mut stopped = None;
    let mut solve = |state| {
        solver.winner(state).unwrap_or_else(|cause| {
            stopped = Some(cause);
            Winner::Unknown
        })
    };
    let winner = solve(state);
    let rate = |step: Move| {
        let winner = solve(state.after(step, rulebook));
        let result = outcome(winner, rulebook.game, history.mover());
        json!({ "step": step.element(), "winner": winner, "result": result })
    };
    let moves = Value::from_iter(state.moves().filter(|_| history.ending.is_none()).map(rate));
    let verdict = match (winner, stopped) {
        (Winner::Unknown, Some(cause)) => format!("The winner is unknown: {cause}."),
        (_, Some(cause)) => {
            format!("{} with best play. Some moves are not rated: {cause}.", winner.verdict())
        }
        _ => format!("{} with best play.", winner.verdict()),
    };
    let has_length = rulebook.needs_set(winner);
    Ok(json!({ "winner": winner, "verdict": verdict, "moves": moves, "has_length": has_length }))
}

/// The game's length after these steps, as `solve --fastest` finds it.
pub fn length(history: &History, call: &Call) -> Result<Value> {
    let state = history.state()?;
    let steps = history.moves()?;
    let mut solver = opponent::solver(history, &call.within(LONGEST_RATING))?;
    let winner = solver.winner(state);
    let length = winner.clone().and_then(|winner| solver.length(&steps, winner));
    let winner = winner.unwrap_or(Winner::Unknown);
    let verdict = match &length {
        Ok(Some(rounds)) => {
            let so_far = if steps.is_empty() { "" } else { ", counted from the start," };
            let rounds = counted(*rounds, "round");
            format!("{} in {rounds}{so_far} against the longest defence.", winner.verdict())
        }
        Ok(None) => "The game has no length, since no set has to be completed.".into(),
        Err(cause) => format!("The number of rounds is unknown: {cause}."),
    };
    let is_known = length.is_ok();
    Ok(json!({
        "winner": winner, "length": length.ok().flatten(), "known": is_known, "verdict": verdict,
    }))
}
