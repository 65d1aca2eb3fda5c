//! A game as the page describes it. A board is a name or pasted text, and never a path.
//!
//! A refusal starts with the name of the field that it is about, so the page can show it there.

use super::call::parse;
use avoider_basics::room::Room;
use avoider_basics::{bail, ensure};
use avoider_boards::named;
use avoider_families::Family;
use avoider_formats::source::{self, Reader, Reading};
use avoider_library::{Description, Error, FileOptions, Format, Game, Result, Rules, Setup};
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
    /// The text's format, where its looks do not tell.
    format: String,
    /// Not blank if the text is to be read with no doubt.
    as_written: String,
    #[serde(flatten)]
    options: serde_json::Map<String, Value>,
}

/// A field's text, unless it is blank.
pub fn given(text: &str) -> Option<&str> {
    Some(text.trim()).filter(|text| !text.is_empty())
}

/// Puts an error down to a field.
pub fn about(field: &str) -> impl Fn(Error) -> Error {
    move |error| error.at(field)
}

impl Spec {
    /// The same game on another board.
    pub fn on(&self, board: String) -> Spec {
        Spec { board, ..self.clone() }
    }

    /// The field that the board comes from.
    pub fn board_field(&self) -> &'static str {
        if given(&self.text).is_some() { "text" } else { "board" }
    }

    /// The field for whose sake the sets are listed.
    pub fn counting_field(&self) -> &'static str {
        let sets = self.options.get("sets").and_then(Value::as_str).and_then(given);
        if sets.is_some_and(|sets| sets != "1") { "sets" } else { "fraction" }
    }

    pub fn setup(&self, room: Room) -> Result<Setup> {
        let family = self.family().map_err(about("family"))?;
        let setup = self
            .read(family, room.clone())
            .and_then(|reading| Setup::on(reading, room))
            .map_err(about(self.board_field()))?;
        let setup = setup.described(&self.description()?)?;
        let options = &setup.options;
        let has_turns = options.first.is_some() || options.rules != Rules::Strict;
        let field = match setup.board.fixed_order {
            Some(_) => "text",
            None if has_turns && options.game.is_some_and(Game::has_offers) => "game",
            None if options.sets > 1 && setup.check_countable().is_err() => "sets",
            None => "bias",
        };
        setup.rulebook(&mut Vec::new()).map_err(about(field))?;
        Ok(setup)
    }

    fn family(&self) -> Result<Option<Family>> {
        let family = given(&self.family).map(str::parse).transpose()?;
        let is_pasted = given(&self.text).is_some();
        ensure!(
            family.is_some() || !is_pasted || self.pasted != "graph",
            Input,
            "name a family for the graph, such as cycle"
        );
        ensure!(
            family.is_some() || is_pasted || named::holds_sets(&self.board),
            Input,
            "name a family of losing graphs, such as cycle, or paste losing sets"
        );
        Ok(family)
    }

    fn read(&self, family: Option<Family>, room: Room) -> Result<Reading> {
        let Some(text) = given(&self.text) else {
            return Ok(source::named(&self.board, family, room)?.into());
        };
        let is_json = || serde_json::from_str::<Value>(text).is_ok_and(|value| value.is_object());
        let format = given(&self.format).map(str::parse).transpose()?;
        let format = format.or_else(|| is_json().then_some(Format::Json));
        let name = if family.is_some() { "Your graph" } else { "Your sets" };
        let input = std::io::Cursor::new(self.text.clone());
        let options =
            FileOptions { format, skip_rows: 0, as_written: given(&self.as_written).is_some() };
        let mut boards = source::parse(name, input, 0, Reader { family, options, room })
            .map_err(for_the_page)?;
        let board = boards.next().transpose()?.filter(|_| boards.next().is_none());
        board.ok_or_else(|| Error::Input("paste one graph at a time".into()))
    }

    fn description(&self) -> Result<Description> {
        let read = |options: Value| parse::<Description>(options.to_string().as_bytes());
        let mut options = self.options.clone();
        options.retain(|_, value| value.as_str().is_none_or(|text| given(text).is_some()));
        for (field, value) in &options {
            let alone = read(json!({ field: value }))?;
            let bias = alone.bias.as_deref().map_or(Ok(()), check_colon);
            bias.and_then(|()| alone.validated()).map_err(about(field))?;
        }
        read(options.into())
    }
}

/// Two numbers with another sign between them may be a formula, but are more likely meant as P:Q.
fn check_colon(bias: &str) -> Result<()> {
    let inner = bias.trim().trim_start_matches('(').trim_end_matches(')');
    let parts = inner.split(['/', '\\', ';', ',', '-', ' ']).filter(|part| !part.is_empty());
    let is_number = |part: &str| part.parse::<u64>().is_ok() && !part.starts_with(['0', '+']);
    match Vec::from_iter(parts)[..] {
        [p, q] if is_number(p) && is_number(q) => {
            bail!(Input, "did you mean {p}:{q}? A bias has a colon between its two numbers")
        }
        _ => Ok(()),
    }
}

pub fn seed(text: &str) -> Result<u64> {
    let seed = given(text).unwrap_or("0").parse();
    seed.map_err(|_| Error::Input("a seed is a whole number from 0".into()).at("seed"))
}

/// The page has a choice to make and a text to edit, where the command line has options.
fn for_the_page(error: Error) -> Error {
    let Error::Input(cause) = error else { return error };
    let cause = cause.replace("use --as-written", "choose \"read it as written\"");
    Error::Input(match cause.split_once("use --skip-rows ") {
        Some((doubt, rest)) => {
            format!("{doubt}delete it{}", rest.trim_start_matches(|c: char| c.is_ascii_digit()))
        }
        None => cause,
    })
}

/// How pasted text was read.
pub fn remarks(setup: &Setup) -> Vec<String> {
    Vec::from_iter(setup.read_as().map(|read| format!("read as {read}")))
}
