//! Losing sets, as lines of names or as JSON.

use super::names::{self, Numbering};
use crate::labels::Labels;
use crate::names::quoted;
use crate::sets::SetSystem;
use crate::{Error, Result, bail, ensure};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;
use std::borrow::Cow;

/// Losing sets that are given by the names of their elements.
pub struct Builder<'a> {
    numbering: Numbering<'a>,
    /// The size of the board, once it has been declared.
    declared: Option<usize>,
    sets: SetSystem,
    set: Vec<u32>,
}

impl<'a> Builder<'a> {
    /// With `literal`, quotes are part of a name.
    pub fn new(literal: bool) -> Self {
        let mut numbering = Numbering::default();
        numbering.literal = literal;
        Builder { numbering, declared: None, sets: SetSystem::new(0), set: Vec::new() }
    }

    /// Declares elements of the board. Sets may then name no others.
    pub fn board(
        &mut self,
        names: impl IntoIterator<Item = impl Into<Cow<'a, str>>>,
    ) -> Result<()> {
        names.into_iter().try_for_each(|name| self.numbering.number(name).map(drop))?;
        self.declared = Some(self.numbering.len());
        Ok(())
    }

    /// Adds a set.
    pub fn set(&mut self, names: impl IntoIterator<Item = impl Into<Cow<'a, str>>>) -> Result<()> {
        for name in names.into_iter().map(Into::into) {
            let number = self.numbering.number(name.clone())?;
            ensure!(
                self.declared.is_none_or(|size| (number as usize) < size),
                Input,
                "{} is not on the board",
                quoted(&name)
            );
            self.set.push(number);
        }
        self.sets.push(&mut self.set);
        Ok(())
    }

    /// The sets, each once, and the names of the elements.
    pub fn finish(self) -> Result<(SetSystem, Labels)> {
        let (labels, new) = self.numbering.finish()?;
        Ok((self.sets.renumbered(&new), labels))
    }
}

/// What follows `board:` on a line.
fn declaration(line: &str) -> Option<&str> {
    let rest = line.split_at_checked(5).filter(|(word, _)| word.eq_ignore_ascii_case("board"))?.1;
    rest.trim_start().strip_prefix(':')
}

/// Whether a word is more likely to be punctuation, a list's number or a blank cell than a name.
fn is_doubtful(word: &str) -> bool {
    let numbers_a_list = word.strip_suffix('.').is_some_and(|digits| digits.parse::<u32>().is_ok());
    numbers_a_list
        || matches!(
            word,
            "=" | "-" | "*" | "|" | ":" | "->" | "//" | "%" | "NA" | "NaN" | "nan" | "NULL"
        )
}

/// Reads a set a line. What looks doubtful goes to `warnings`.
pub fn read_lines(text: &str, warnings: &mut Vec<String>) -> Result<(SetSystem, Labels)> {
    let (mut builder, mut words) = (Builder::new(false), Vec::new());
    for declarations in [true, false] {
        for (number, line) in names::lines(text) {
            let added = match (declaration(line), declarations) {
                (Some(rest), true) => names::split(rest, &mut words)
                    .and_then(|()| builder.board(words.iter().copied())),
                (None, false) => {
                    names::split(line, &mut words).and_then(|()| match words.first() {
                        Some(word) if word.ends_with(':') || word.eq_ignore_ascii_case("board") => {
                            bail!(
                                Input,
                                "{} does not start a set; the board is declared by `board:`",
                                quoted(word)
                            )
                        }
                        _ => builder.set(words.iter().copied()),
                    })
                }
                _ => Ok(()),
            };
            added.map_err(|error| error.at(format!("line {number}")))?;
            if let Some(word) = words
                .drain(..)
                .find(|word| is_doubtful(word))
                .filter(|_| warnings.is_empty() && builder.declared.is_none())
            {
                warnings.push(format!("line {number}: {} is read as an element", quoted(word)));
            }
        }
    }
    match builder.sets.sets().map(<[u32]>::len).max() {
        None => warnings.push("there are no losing sets".into()),
        Some(1) if builder.declared.is_none() => {
            warnings.push("each line is read as a set of one element".into())
        }
        _ => {}
    }
    if let Some(number) = names::heading(text).filter(|_| builder.declared.is_none()) {
        warnings.push(format!(
            "line {number}: it is read as a set; if it is a heading, start it with #"
        ));
    }
    builder.finish()
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Game<'a> {
    #[serde(borrow)]
    board: Option<Vec<&'a RawValue>>,
    sets: Vec<Vec<&'a RawValue>>,
    #[serde(rename = "name")]
    _name: Option<IgnoredAny>,
    #[serde(rename = "description", alias = "comment")]
    _description: Option<IgnoredAny>,
}

fn name(value: &RawValue) -> Result<Cow<'_, str>> {
    let text = value.get();
    if text.starts_with('"') {
        let unescaped = |_| serde_json::from_str::<String>(text).map(Cow::Owned);
        return serde_json::from_str(text)
            .map(Cow::Borrowed)
            .or_else(unescaped)
            .map_err(|cause| Error::Input(cause.to_string()));
    }
    ensure!(
        text.starts_with(|c: char| c == '-' || c.is_ascii_digit()),
        Input,
        "an element is a number or a string, not {}",
        quoted(text)
    );
    Ok(text.into())
}

/// Reads `[[1, 2], [3, 4]]` or `{"board": [...], "sets": [...]}`.
pub fn read_json(text: &str) -> Result<(SetSystem, Labels)> {
    let text = text.trim_start_matches('\u{feff}');
    let parsed = match text.trim_start().starts_with('{') {
        true => serde_json::from_str(text).map(|game: Game| (game.board, game.sets)),
        false => serde_json::from_str(text).map(|sets| (None, sets)),
    };
    let shape = r#"write [[1, 2], [3, 4]] or {"board": [...], "sets": [...]}"#;
    let (board, sets) = parsed.map_err(|cause| {
        Error::Input(format!("{}; {shape}", crate::names::printable(&cause.to_string())))
    })?;
    let mut builder = Builder::new(true);
    if let Some(board) = board {
        builder.board(board.into_iter().map(name).collect::<Result<Vec<_>>>()?)?;
    }
    for (index, set) in sets.into_iter().enumerate() {
        let added = set
            .into_iter()
            .map(name)
            .collect::<Result<Vec<_>>>()
            .and_then(|names| builder.set(names));
        added.map_err(|error| error.at(format!("set {}", index + 1)))?;
    }
    builder.finish()
}
