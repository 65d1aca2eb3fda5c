//! The Play view: a position, the opponent's reply, and who wins after each move.

use super::call::{Call, parse};
use super::opponent::Opponent;
use super::spec::{self, Spec, about};
use super::{drawing, fill, ratings, turn};
use avoider_basics::room::Room;
use avoider_figure::Layout;
use avoider_library::{FigureFormat, Limits, Result, Setup, Side, phrases, position};
use avoider_players::history::{History, Step};
use avoider_players::registry::strategies;
use serde::Deserialize;
use serde_json::{Value, json};
use std::time::Duration;

/// This has to outlast the searches within a request, which may use up all their time.
const LONGEST_REQUEST: Duration = Duration::from_secs(60);
/// For making up a turn in a game that the solver is not known to reach.
const SHORT_SEARCH: Duration = Duration::from_millis(500);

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
    /// Whether he sees ratings, with which those picks then have to agree.
    rated: bool,
    /// Whether it is the score that is to be proved.
    score: bool,
    format: Option<FigureFormat>,
}

impl Request {
    /// Sets up the position for a job, which also gets the notes on the game.
    fn with<T>(
        &self,
        limits: &Limits,
        job: impl FnOnce(History, &Setup, Vec<String>) -> Result<T>,
    ) -> Result<T> {
        let setup = self.game.setup(Room::within(limits))?;
        let watch = limits.clone().time(LONGEST_REQUEST).start();
        let mut notes = spec::remarks(&setup);
        Layout::check(&setup.board).map_err(about(self.game.board_field()))?;
        let board = setup.played(&watch).map_err(about(self.game.counting_field()))?;
        let rulebook = setup.rulebook(&mut notes)?;
        Layout::check(&board)?;
        let mut history = History::after(&board, rulebook, self.steps.iter().copied(), &watch)?;
        history.end_if_blocked();
        job(history, &setup, notes)
    }

    /// Plays the person's picks and the opponent's reply, and describes what that leads to.
    fn advance(
        &self,
        mut history: History,
        setup: &Setup,
        mut notes: Vec<String>,
        call: &Call,
    ) -> Result<Value> {
        let side: Side = if self.side.is_empty() { Side::Avoider } else { self.side.parse()? };
        let opponent = Opponent { side: side.other(), seed: spec::seed(&self.seed)?, call };
        let name = opponent.choose(&self.opponent, &history).map_err(about("opponent"))?;
        if history.mover() == side {
            history.take(self.picks.iter().copied())?;
        }
        if self.fill && history.mover() == side {
            let is_reached = self.rated || name == "perfect";
            let time = if is_reached { ratings::LONGEST_RATING } else { SHORT_SEARCH };
            notes.extend(fill::fill(&mut history, &call.within(time))?);
        }
        history.end_if_blocked();
        if history.ending.is_none() && history.mover() != side {
            notes.extend(opponent.reply(&name, &mut history)?);
            history.end_if_blocked();
        }
        let about = strategies(side.other())
            .into_iter()
            .find(|&(known, _)| name.split(':').next() == Some(known))
            .map(|(_, about)| about);
        Ok(json!({
            "heading": history.edge_board.board.heading(history.rulebook),
            "rules": phrases::sentences(history.edge_board.board, history.rulebook),
            "side": side,
            "you": history.rulebook.title(side),
            "opponent": { "title": history.rulebook.title(side.other()), "name": name, "about": about },
            "board": drawing::drawing(&history, side)?,
            "steps": history.steps,
            "rateable": history.edge_board.board.small().is_ok(),
            "scorable": setup.check_countable().is_ok(),
            "bias": history.rulebook.bias,
            "turn": turn::turn(&history, side),
            "notes": notes,
        }))
    }
}

pub fn position(call: &Call) -> Result<Value> {
    let request: Request = parse(call.body)?;
    request.with(&call.limits, |history, setup, notes| request.advance(history, setup, notes, call))
}

pub fn winners(call: &Call) -> Result<Value> {
    parse::<Request>(call.body)?
        .with(&call.limits, |history, _, _| ratings::winners(&history, call))
}

pub fn winner(call: &Call) -> Result<Value> {
    parse::<Request>(call.body)?.with(&call.limits, |history, _, _| ratings::winner(&history, call))
}

pub fn score(call: &Call) -> Result<Value> {
    parse::<Request>(call.body)?
        .with(&call.limits, |history, setup, _| ratings::score(&history, setup, call))
}

pub fn proof(call: &Call) -> Result<Value> {
    let request: Request = parse(call.body)?;
    let prove = if request.score { position::proof_of_score } else { position::proof };
    request.with(&call.limits, |history, setup, _| {
        let proof = prove(setup, &history.moves()?, &call.limits)?;
        let name = [Some(setup.board.name.clone()), setup.board.family_name()];
        let name = Vec::from_iter(name.into_iter().flatten()).join(" ");
        Ok(json!({ "name": name, "proof": String::from_utf8_lossy(&proof) }))
    })
}

pub fn length(call: &Call) -> Result<Value> {
    parse::<Request>(call.body)?.with(&call.limits, |history, _, _| ratings::length(&history, call))
}

pub fn figure(call: &Call) -> Result<Value> {
    let request: Request = parse(call.body)?;
    let format = request.format.unwrap_or(FigureFormat::Svg);
    request.with(&call.limits, |history, _, _| {
        Ok(json!({ "figures": [avoider_library::draw::position::after(&history)?.render(format)] }))
    })
}
