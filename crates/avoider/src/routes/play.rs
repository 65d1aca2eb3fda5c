//! The Play view: a position, the opponent's reply, and who wins after each move.

use super::call::{Call, parse};
use super::opponent::{self, Opponent};
use super::spec::{self, Spec, noun};
use crate::{FigureFormat, Game, Limits, Result, Side, Winner};
use avoider_core::names::counted;
use avoider_core::rules::{Aim, Move};
use avoider_figure::{Layout, label};
use avoider_lab::history::{History, Step};
use avoider_lab::registry::strategies;
use serde::Deserialize;
use serde_json::{Value, json};
use std::time::Duration;

/// This has to outlast the searches within a request, which may use up all their time.
const LONGEST_REQUEST: Duration = Duration::from_secs(60);
const LONGEST_RATING: Duration = Duration::from_secs(10);
const MOST_SETS_SHOWN: usize = 60;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Request {
    game: Spec,
    /// The person's side.
    side: String,
    opponent: String,
    seed: String,
    steps: Vec<Step>,
    /// More elements for the person, of which his turn takes as many as it can.
    picks: Vec<u64>,
    /// Whether to make up the rest of his turn.
    fill: bool,
    format: Option<FigureFormat>,
}

impl Request {
    /// Sets up the position for a job, which also gets the notes on the game.
    fn with<T>(
        &self,
        limits: &Limits,
        job: impl FnOnce(History, Vec<String>) -> Result<T>,
    ) -> Result<T> {
        let setup = self.game.setup()?;
        let watch = limits.clone().time(LONGEST_REQUEST).start();
        let mut notes = Vec::from_iter(setup.read_as().map(|read| format!("read as {read}")));
        notes.extend_from_slice(setup.warnings());
        Layout::check(&setup.board)?;
        let board = setup.played(&watch)?;
        let rulebook = setup.rulebook(&mut notes)?;
        Layout::check(&board)?;
        job(History::after(&board, rulebook, self.steps.iter().copied(), &watch)?, notes)
    }

    /// Plays the person's picks and the opponent's reply, and describes what that leads to.
    fn advance(&self, mut history: History, mut notes: Vec<String>, call: &Call) -> Result<Value> {
        let side: Side = if self.side.is_empty() { Side::Avoider } else { self.side.parse()? };
        let opponent = Opponent { side: side.other(), seed: spec::seed(&self.seed)?, call };
        let name = opponent.choose(&self.opponent, &history)?;
        if history.mover() == side {
            history.take(self.picks.iter().copied())?;
        }
        while self.fill
            && history.ending.is_none()
            && history.mover() == side
            && history.picks()[0] > 0
        {
            history.step(plain_pick(&history)?)?;
        }
        if history.ending.is_none() && history.mover() != side {
            notes.extend(opponent.reply(&name, &mut history)?);
        }
        let about = strategies(side.other())
            .into_iter()
            .find(|&(known, _)| name.split(':').next() == Some(known))
            .map(|(_, about)| about);
        Ok(json!({
            "heading": history.edge_board.board.heading(history.rulebook),
            "rules": spec::rules(history.edge_board.board, history.rulebook),
            "you": history.rulebook.title(side),
            "opponent": { "title": history.rulebook.title(side.other()), "name": name, "about": about },
            "board": drawing(&history, side)?,
            "steps": history.steps,
            "rateable": history.edge_board.board.small().is_ok(),
            "turn": turn(&history, side),
            "notes": notes,
        }))
    }
}

pub fn position(call: &Call) -> Result<Value> {
    let request: Request = parse(call.body)?;
    request.with(&call.limits, |history, notes| request.advance(history, notes, call))
}

/// The side whose completing elements matter to the person.
fn watched(history: &History, side: Side) -> Side {
    if history.is_at_risk(side) { side } else { side.other() }
}

/// The lowest element that a sensible player would take: in Maker-Breaker one that completes a set,
/// and otherwise one that does not.
fn plain_pick(history: &History) -> Result<Step> {
    let completing = history.completing(watched(history, history.mover()))?;
    Ok(history
        .free()
        .min_by_key(|e| completing.contains(e) != (history.rulebook.game.aim() == Aim::Complete)))
}

fn drawing(history: &History, side: Side) -> Result<Value> {
    let edge_board = history.edge_board;
    let board = edge_board.board;
    let at_risk = watched(history, side);
    let completed = history.ending.as_ref().map_or(&[][..], |ending| &ending.completed);
    let latest = history
        .turns
        .iter()
        .enumerate()
        .rfind(|(at, turn)| history.rulebook.mover(*at) != side && !turn.is_empty());
    let completing = history.completing(at_risk)?;
    let element = |(e, owner): (u64, &Option<Side>)| {
        json!({
            "name": board.element(e as u32).to_string(),
            "ends": edge_board.is_graph().then(|| edge_board.edge(e)),
            "owner": owner,
            "completing": completing.contains(&e),
            "completed": completed.contains(&edge_board.edge(e)),
            "latest": latest.is_some_and(|(_, turn)| turn.contains(&e)),
        })
    };
    let layout = Layout::of_board(board)?;
    let places = layout
        .places
        .iter()
        .map(|(&number, [x, y])| json!({ "x": x, "y": y, "label": label(board, number) }));
    let title = history.rulebook.title(at_risk);
    let unsafe_word =
        if history.rulebook.game.aim() == Aim::Complete { "winning" } else { "unsafe" };
    Ok(json!({
        "size": layout.size,
        "reach": layout.reach,
        "graph": edge_board.is_graph(),
        "places": Value::from_iter(places),
        "elements": Value::from_iter((0..).zip(&history.owners).map(element)),
        "sets": board.sets().map(|sets| Vec::from_iter(sets.sets().take(MOST_SETS_SHOWN))),
        "set_count": board.sets().map(|sets| sets.sets().len()),
        "completing": format!("{unsafe_word} for {}", if at_risk == side { "you" } else { title }),
    }))
}

fn turn(history: &History, side: Side) -> Value {
    let board = history.edge_board.board;
    let rulebook = history.rulebook;
    let [needed, allowed] = history.picks();
    let Some(ending) = &history.ending else {
        let more =
            if history.turns.last().is_some_and(|turn| !turn.is_empty()) { "more " } else { "" };
        let least = if allowed > needed { "at least " } else { "" };
        let detail = match needed {
            0 => "Pick more, or end the turn.".into(),
            _ => format!("Pick {least}{}.", counted(needed, &format!("{more}{}", noun(board)))),
        };
        return json!({
            "headline": "Your turn", "detail": detail, "needed": needed, "allowed": allowed,
            "open_ended": rulebook.rules == crate::Rules::Monotone, "result": null, "undo": history.last_step_of(side),
        });
    };
    let result = outcome(ending.winner, rulebook.game, side);
    let shown = ending.witness.as_ref().map(|witness| witness.describe(&|v| board.labels.shown(v)));
    let detail = match (ending.owner, board.family()) {
        (Some(owner), family) => {
            let set = shown.filter(|_| {
                family
                    .is_none_or(|family| matches!(family, avoider_core::family::Family::NonPlanar))
            });
            let set = set.or(family.map(|family| family.phrase())).unwrap_or_default();
            format!(
                "{} {set}.",
                if owner == side {
                    "You own".into()
                } else {
                    format!("{} owns", rulebook.title(owner))
                }
            )
        }
        (None, _) if history.owners.contains(&None) => {
            "The rounds have run out, and no set is complete.".into()
        }
        (None, _) => "The board is full, and no set is complete.".into(),
    };
    let headline = match result {
        "win" => "You win",
        "loss" => "You lose",
        _ => "A draw",
    };
    json!({
        "headline": headline, "detail": detail, "needed": 0, "allowed": 0, "open_ended": false,
        "result": result, "winner": ending.winner, "undo": history.last_step_of(side),
    })
}

/// A winner as one side sees it.
fn outcome(winner: Winner, game: Game, side: Side) -> &'static str {
    match winner {
        Winner::Draw | Winner::Unknown => winner.as_str(),
        _ if winner == game.name_of(side) => "win",
        _ => "loss",
    }
}

/// Who wins the position, and who wins after each move.
fn ratings(history: &History, call: &Call) -> Result<Value> {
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
    Ok(json!({ "winner": winner, "verdict": verdict, "moves": moves }))
}

pub fn winners(call: &Call) -> Result<Value> {
    parse::<Request>(call.body)?.with(&call.limits, |history, _| ratings(&history, call))
}

pub fn figure(call: &Call) -> Result<Value> {
    let request: Request = parse(call.body)?;
    let format = request.format.unwrap_or(FigureFormat::Svg);
    request.with(&call.limits, |history, _| {
        Ok(json!({ "figures": [crate::draw::position::after(&history)?.render(format)] }))
    })
}
