//! A game as the page describes it. A board is a name or pasted text, and never a path.

use crate::{Description, Format, Game, Result, Rules, Setup, Side};
use avoider_core::board::Board;
use avoider_core::family::{FAMILIES, Family};
use avoider_core::names::counted;
use avoider_core::rules::Rulebook;
use avoider_core::{ensure, source};
use avoider_lab::registry::strategies;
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
    #[serde(flatten)]
    options: serde_json::Map<String, Value>,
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
            ("", None) if !avoider_core::boards::holds_sets(&self.board) => avoider_core::bail!(
                Input,
                "name a family of losing graphs, such as cycle, or paste losing sets"
            ),
            ("", family) => source::named(&self.board, family)?.into(),
            (text, family) => {
                let is_json =
                    serde_json::from_str::<Value>(text).is_ok_and(|value| value.is_object());
                let name = if family.is_some() { "Your graph" } else { "Your sets" };
                let input = std::io::Cursor::new(self.text.clone());
                let mut boards =
                    source::parse(name, input, 0, family, is_json.then_some(Format::Json))?;
                let board = boards.next().filter(|_| boards.next().is_none());
                board.ok_or_else(|| crate::Error::Input("paste one graph at a time".into()))??
            }
        };
        let mut options = self.options.clone();
        options.retain(|_, value| value.as_str().is_none_or(|text| !text.trim().is_empty()));
        let description: Description = super::call::parse(json!(options).to_string().as_bytes())?;
        let setup = Setup::on(board)?.described(&description)?;
        ensure!(
            !setup.options.game.is_some_and(Game::has_offers),
            Input,
            "the page has no games of offers; use the command line or Python"
        );
        Ok(setup)
    }
}

pub fn seed(text: &str) -> Result<u64> {
    or(text, "0").parse().map_err(|_| crate::Error::Input("a seed is a whole number from 0".into()))
}

pub fn noun(board: &Board) -> &'static str {
    if board.family().is_some() { "edge" } else { "element" }
}

/// The rules in two sentences.
pub fn rules(board: &Board, rulebook: Rulebook) -> [String; 2] {
    let [one, other] = Side::BOTH.map(|side| rulebook.title(side));
    let [p, q] = rulebook.bias.map(|bias| {
        format!(
            "{}{}",
            if rulebook.rules == Rules::Monotone { "at least " } else { "" },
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
    let goal = rulebook.goal(&set);
    [format!("{turns}, and {} starts.", rulebook.title(rulebook.first)), goal]
}

/// Whether the page's grid, which has two colours, can show a game's winners.
pub fn has_thresholds(game: Game) -> bool {
    game.contest() == avoider_core::rules::Contest::OneSided
}

/// What the page's forms offer.
pub fn choices() -> Value {
    let entries = |entries: Vec<(&str, &str)>| {
        Value::from_iter(
            entries.into_iter().map(|(name, about)| json!({ "name": name, "about": about })),
        )
    };
    let families = FAMILIES
        .iter()
        .map(|entry| entry.example())
        .map(|family| json!({ "name": family.to_string(), "about": family.phrase() }));
    let games = Game::ALL.iter().filter(|game| !game.has_offers()).map(|&game| {
        json!({ "name": game, "thresholds": has_thresholds(game), "sides": (Side::BOTH.map(|side| game.name_of(side).title())) })
    });
    json!({
        "families": Value::from_iter(families),
        "games": Value::from_iter(games),
        "avoider": entries(strategies(Side::Avoider)),
        "enforcer": entries(strategies(Side::Enforcer)),
    })
}
