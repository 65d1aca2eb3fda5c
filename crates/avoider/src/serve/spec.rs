//! A game as the page describes it. A board is a name or pasted text, and never a path.

use crate::{Format, Game, Result, Rules, Setup, Side, Terms};
use avoider_core::board::Board;
use avoider_core::family::{FAMILIES, Family};
use avoider_core::names::counted;
use avoider_core::{ensure, source};
use avoider_lab::registry::strategies;
use axum::Json;
use serde::Deserialize;
use serde_json::{Value, json};

/// A field that is missing or blank has its usual value.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Spec {
    pub board: String,
    family: String,
    /// Losing sets or, with a family, a graph. It takes the place of `board`.
    pub text: String,
    /// `graph` if the text is meant as one.
    pasted: String,
    game: String,
    rules: String,
    bias: String,
    first: String,
    fraction: String,
}

fn or<'a>(text: &'a str, usual: &'a str) -> &'a str {
    if text.trim().is_empty() { usual } else { text.trim() }
}

impl Spec {
    /// The same game on another board.
    pub fn on(&self, board: String) -> Spec {
        Spec { board, ..self.clone() }
    }

    pub fn setup(&self) -> Result<Setup> {
        let family: Option<Family> =
            Some(self.family.trim()).filter(|name| !name.is_empty()).map(str::parse).transpose()?;
        ensure!(
            family.is_some() || self.pasted != "graph",
            Input,
            "name a family for the graph, such as cycle"
        );
        let board = match (self.text.trim(), family) {
            ("", None) => avoider_core::bail!(
                Input,
                "name a family of losing graphs, such as cycle, or paste losing sets"
            ),
            ("", Some(family)) => (source::named(&self.board, family)?, Vec::new()),
            (text, family) => {
                let is_json = serde_json::from_str::<Value>(text)
                    .is_ok_and(|value| value.is_object() || value[0].is_array());
                let (name, input) = (
                    if family.is_some() { "Your graph" } else { "Your sets" },
                    std::io::Cursor::new(self.text.clone()),
                );
                let mut boards =
                    source::parse(name, input, 0, family, is_json.then_some(Format::Json))?;
                let board = boards.next().filter(|_| boards.next().is_none());
                board.ok_or_else(|| crate::Error::Input("paste one graph at a time".into()))??
            }
        };
        let setup =
            Setup::on(board)?.bias(or(&self.bias, "1"))?.fraction(or(&self.fraction, "1"))?;
        let setup = setup
            .game(or(&self.game, Game::default().as_str()).parse()?)
            .rules(or(&self.rules, "strict").parse()?);
        Ok(setup.first(or(&self.first, "avoider").parse()?))
    }
}

pub fn seed(text: &str) -> Result<u64> {
    or(text, "0").parse().map_err(|_| crate::Error::Input("a seed is a whole number from 0".into()))
}

pub fn noun(board: &Board) -> &'static str {
    if board.family().is_some() { "edge" } else { "element" }
}

/// The rules in two sentences.
pub fn rules(board: &Board, terms: Terms) -> [String; 2] {
    let [one, other] = [Side::Avoider, Side::Enforcer].map(|side| terms.title(side));
    let [p, q] = terms.bias.map(|bias| {
        format!(
            "{}{}",
            if terms.rules == Rules::Monotone { "at least " } else { "" },
            counted(bias, noun(board))
        )
    });
    let turns = if p == q {
        format!("{one} and {other} take turns, claiming {p} each")
    } else {
        format!("{one} claims {p} a turn and {other} {q}")
    };
    let set = match board.family() {
        Some(family) => family.phrase(),
        None if board.fraction() == avoider_core::sets::Fraction::WHOLE => "a whole set".into(),
        None => format!("{} of a set, rounded up", board.fraction()),
    };
    let goal = match terms.game {
        Game::MakerBreaker => {
            format!("{one} wins on owning {set}, and {other} wins by preventing that.")
        }
        Game::AvoiderAvoider => format!("Whoever first owns {set} loses."),
        _ => format!("{one} loses on owning {set}, and wins if the board fills up first."),
    };
    [format!("{turns}, and {} starts.", terms.title(terms.first)), goal]
}

/// What the page's forms offer.
pub async fn choices() -> Json<Value> {
    let entries = |entries: Vec<(&str, &str)>| {
        Value::from_iter(
            entries.into_iter().map(|(name, about)| json!({ "name": name, "about": about })),
        )
    };
    let families = FAMILIES
        .iter()
        .map(|entry| entry.example())
        .map(|family| json!({ "name": family.to_string(), "about": family.phrase() }));
    let games = [Game::AvoiderEnforcer, Game::MakerBreaker, Game::AvoiderAvoider].map(|game| {
        json!({ "name": game, "thresholds": avoider_lab::thresholds::check_game(game).is_ok(), "sides": ([Side::Avoider, Side::Enforcer].map(|side| game.name_of(side).title())) })
    });
    Json(json!({
        "families": Value::from_iter(families),
        "games": games,
        "avoider": entries(strategies(Side::Avoider)),
        "enforcer": entries(strategies(Side::Enforcer)),
    }))
}
