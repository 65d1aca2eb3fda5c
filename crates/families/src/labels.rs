//! Users' names for vertices and elements.

use avoider_basics::names::printable;
use serde::Serialize;

/// The name of a vertex or an element. In JSON it is a number if it reads as one.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[serde(untagged)]
pub enum Label {
    /// A whole number, written in the usual way.
    Number(i64),
    /// Any other name.
    Text(String),
}

impl From<&str> for Label {
    fn from(name: &str) -> Label {
        match name.parse::<i64>() {
            Ok(number) if number.to_string() == name => Label::Number(number),
            _ => Label::Text(name.to_owned()),
        }
    }
}

impl std::fmt::Display for Label {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Label::Number(number) => number.fmt(f),
            Label::Text(text) => f.pad(text),
        }
    }
}

impl Label {
    /// Its value, if it is a whole number.
    #[doc(hidden)]
    pub fn number(&self) -> Option<i64> {
        match self {
            Label::Number(number) => Some(*number),
            Label::Text(_) => None,
        }
    }

    /// The name for a terminal: in quotes if it would otherwise read as several.
    fn shown(&self) -> String {
        match self {
            Label::Text(text) if text.is_empty() || text.contains([' ', ',', ';', '/', '|']) => {
                format!("{text:?}")
            }
            label => printable(&label.to_string()),
        }
    }
}

/// An element of a board, under the user's names.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(untagged)]
pub enum Element {
    /// An edge of a graph.
    Edge([Label; 2]),
    /// An element of a board that is given by its sets.
    Point(Label),
}

impl std::fmt::Display for Element {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Element::Edge([u, v]) => f.pad(&format!("{}-{}", u.shown(), v.shown())),
            Element::Point(label) => f.pad(&label.shown()),
        }
    }
}

/// The names of the things numbered from 0. With none given, each is called by its number.
#[derive(Clone, Debug, Default)]
pub struct Labels(Vec<Label>);

impl Labels {
    /// These names, in order.
    pub fn new(labels: Vec<Label>) -> Labels {
        let plain = labels.iter().zip(0..).all(|(label, number)| *label == Label::Number(number));
        Labels(if plain { Vec::new() } else { labels })
    }

    /// The name for a number.
    pub fn get(&self, number: u32) -> Label {
        self.0.get(number as usize).cloned().unwrap_or(Label::Number(number.into()))
    }

    /// The name for a number, fit for a terminal.
    pub fn shown(&self, number: u32) -> String {
        self.get(number).shown()
    }

    /// The names, unless they are just the numbers.
    pub fn listed(&self) -> Option<&[Label]> {
        (!self.0.is_empty()).then_some(&self.0)
    }
}
