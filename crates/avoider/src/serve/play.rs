//! The Play view: a position, the opponent's reply, and who wins after each move.

use super::opponent::{self, Opponent};
use super::spec::{self, Spec, noun};
use super::work::{Answer, Upload, Workshop};
use crate::{FigureFormat, Game, Limits, Result, Side, Winner};
use avoider_core::board::Board;
use avoider_core::names::counted;
use avoider_lab::figure::{Layout, label};
use avoider_lab::registry::strategies;
use avoider_lab::sitting::{Sitting, Step};
use axum::extract::State;
use serde::Deserialize;
use serde_json::{Value, json};
use std::sync::Arc;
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
        job: impl FnOnce(Sitting, Vec<String>) -> Result<T>,
    ) -> Result<T> {
        let (setup, watch) = (self.game.setup()?, limits.clone().time(LONGEST_REQUEST).start());
        let mut notes = setup.warnings().to_vec();
        Layout::check(&setup.board)?;
        let (board, terms) = (setup.played(&watch)?, setup.terms(&mut notes)?);
        Layout::check(&board)?;
        job(Sitting::after(&board, terms, self.steps.iter().copied(), &watch)?, notes)
    }

    /// Plays the person's picks and the opponent's reply, and describes what that leads to.
    fn advance(
        &self,
        mut sitting: Sitting,
        mut notes: Vec<String>,
        workshop: &Workshop,
        limits: &Limits,
    ) -> Result<Value> {
        let side: Side = if self.side.is_empty() { Side::Avoider } else { self.side.parse()? };
        let opponent =
            Opponent { side: side.other(), seed: spec::seed(&self.seed)?, workshop, limits };
        let name = opponent.choose(&self.opponent, &sitting)?;
        if sitting.mover() == side {
            sitting.take(self.picks.iter().copied())?;
        }
        while self.fill
            && sitting.ending.is_none()
            && sitting.mover() == side
            && sitting.picks()[0] > 0
        {
            sitting.step(plain_pick(&sitting)?)?;
        }
        if sitting.ending.is_none() && sitting.mover() != side {
            notes.extend(opponent.reply(&name, &mut sitting)?);
        }
        let about = strategies(side.other())
            .into_iter()
            .find(|&(known, _)| name.split(':').next() == Some(known))
            .map(|(_, about)| about);
        Ok(json!({
            "heading": sitting.ground.board.heading(sitting.terms),
            "rules": spec::rules(sitting.ground.board, sitting.terms),
            "you": sitting.terms.title(side),
            "opponent": { "title": sitting.terms.title(side.other()), "name": name, "about": about },
            "board": drawing(&sitting, side)?,
            "steps": sitting.steps,
            "rateable": sitting.ground.board.small().is_ok(),
            "turn": turn(&sitting, side),
            "notes": notes,
        }))
    }
}

pub async fn position(State(workshop): State<Arc<Workshop>>, body: Upload) -> Answer {
    let request: Request = body.json()?;
    workshop
        .answer(move |workshop, limits| {
            request
                .with(&limits, |sitting, notes| request.advance(sitting, notes, workshop, &limits))
        })
        .await
}

/// The side whose completing elements matter to the person.
fn watched(sitting: &Sitting, side: Side) -> Side {
    if sitting.is_at_risk(side) { side } else { side.other() }
}

/// The lowest element that a sensible player would take: in Maker-Breaker one that completes a set,
/// and otherwise one that does not.
fn plain_pick(sitting: &Sitting) -> Result<Step> {
    let completing = sitting.completing(watched(sitting, sitting.mover()))?;
    Ok(sitting
        .free()
        .min_by_key(|e| completing.contains(e) != (sitting.terms.game == Game::MakerBreaker)))
}

fn drawing(sitting: &Sitting, side: Side) -> Result<Value> {
    let (ground, board): (_, &Board) = (sitting.ground, sitting.ground.board);
    let (at_risk, completed) = (
        watched(sitting, side),
        sitting.ending.as_ref().map_or(&[][..], |ending| &ending.completed),
    );
    let latest = sitting
        .turns
        .iter()
        .enumerate()
        .rfind(|(at, turn)| sitting.side_of(*at) != side && !turn.is_empty());
    let completing = sitting.completing(at_risk)?;
    let element = |(e, owner): (u64, &Option<Side>)| {
        json!({
            "name": board.element(e as u32).to_string(),
            "ends": ground.is_graph().then(|| ground.edge(e)),
            "owner": owner,
            "completing": completing.contains(&e),
            "completed": completed.contains(&ground.edge(e)),
            "latest": latest.is_some_and(|(_, turn)| turn.contains(&e)),
        })
    };
    let layout = Layout::of_board(board)?;
    let places = layout
        .places
        .iter()
        .map(|(&number, [x, y])| json!({ "x": x, "y": y, "label": label(board, number) }));
    let (title, unsafe_word) = (
        sitting.terms.title(at_risk),
        if sitting.terms.game == Game::MakerBreaker { "winning" } else { "unsafe" },
    );
    Ok(json!({
        "size": layout.size,
        "reach": layout.reach,
        "graph": ground.is_graph(),
        "places": Value::from_iter(places),
        "elements": Value::from_iter((0..).zip(&sitting.owners).map(element)),
        "sets": board.sets().map(|sets| Vec::from_iter(sets.sets().take(MOST_SETS_SHOWN))),
        "set_count": board.sets().map(|sets| sets.sets().len()),
        "completing": format!("{unsafe_word} for {}", if at_risk == side { "you" } else { title }),
    }))
}

fn turn(sitting: &Sitting, side: Side) -> Value {
    let (board, terms, [needed, allowed]) = (sitting.ground.board, sitting.terms, sitting.picks());
    let Some(ending) = &sitting.ending else {
        let (more, least) = (
            if sitting.turns.last().is_some_and(|turn| !turn.is_empty()) { "more " } else { "" },
            if allowed > needed { "at least " } else { "" },
        );
        let detail = match needed {
            0 => "Pick more, or end the turn.".into(),
            _ => format!("Pick {least}{}.", counted(needed, &format!("{more}{}", noun(board)))),
        };
        return json!({
            "headline": "Your turn", "detail": detail, "needed": needed, "allowed": allowed,
            "open_ended": terms.rules == crate::Rules::Monotone, "result": null, "undo": sitting.last_step_of(side),
        });
    };
    let result = outcome(ending.winner, terms.game, side);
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
                    format!("{} owns", terms.title(owner))
                }
            )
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
        "result": result, "winner": ending.winner, "undo": sitting.last_step_of(side),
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
fn ratings(sitting: &Sitting, workshop: &Workshop, limits: &Limits) -> Result<Value> {
    let (state, terms) = (sitting.state()?, sitting.terms);
    let mut solver = opponent::solver(sitting, &workshop.within(limits, LONGEST_RATING))?;
    let mut stopped = None;
    let mut solve = |state| {
        solver.winner(state).unwrap_or_else(|cause| {
            stopped = Some(cause);
            Winner::Unknown
        })
    };
    let winner = solve(state);
    let rate = |step: avoider_core::state::Move| {
        let winner = solve(state.after(step, terms));
        let result = outcome(winner, terms.game, sitting.mover());
        json!({ "step": step.element(), "winner": winner, "result": result })
    };
    let moves = Value::from_iter(state.moves().filter(|_| sitting.ending.is_none()).map(rate));
    let verdict = match (winner, stopped) {
        (Winner::Unknown, Some(cause)) => format!("The winner is unknown: {cause}."),
        (_, Some(cause)) => {
            format!("{} with best play. Some moves are not rated: {cause}.", winner.verdict())
        }
        _ => format!("{} with best play.", winner.verdict()),
    };
    Ok(json!({ "winner": winner, "verdict": verdict, "moves": moves }))
}

pub async fn winners(State(workshop): State<Arc<Workshop>>, body: Upload) -> Answer {
    let request: Request = body.json()?;
    workshop
        .answer(move |workshop, limits| {
            request.with(&limits, |sitting, _| ratings(&sitting, workshop, &limits))
        })
        .await
}

pub async fn figure(State(workshop): State<Arc<Workshop>>, body: Upload) -> Answer {
    let request: Request = body.json()?;
    let format = request.format.unwrap_or(FigureFormat::Svg);
    workshop
        .answer(move |_, limits| {
            request.with(&limits, |sitting, _| {
                Ok(json!({ "figures": [sitting.figure()?.render(format)] }))
            })
        })
        .await
}
