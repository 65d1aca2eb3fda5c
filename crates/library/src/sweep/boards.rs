//! The boards of a sweep, from the list that a user types to the boards themselves.

use super::lists;
use crate::Result;
use avoider_basics::ensure;
use avoider_basics::room::Room;
use avoider_boards::board::Board;
use avoider_boards::named;
use avoider_families::Family;
use avoider_formats::source::{self, Reader, Reading};
use avoider_rules::{Game, Rulebook};
use std::sync::Arc;

/// One or more boards of a sweep.
#[derive(Clone)]
pub enum Source {
    Complete(u32),
    /// A name, a range, a path or `-`, which is opened once it is known whether there is a family.
    Text(String),
    /// Any other board, and the fingerprint of its contents.
    Listed(Arc<Board>, String),
}

/// The sources in a list such as `K100,K200`, `K2,2..K4,4` or `hex:3,a.txt`.
pub fn parse(list: &str) -> Result<Vec<Source>> {
    if std::path::Path::new(list).is_file() && !source::is_name(list) {
        return Ok(vec![Source::Text(list.into())]);
    }
    let mut items: Vec<String> = Vec::new();
    for part in list.split([',', ';']).map(str::trim).filter(|part| !part.is_empty()) {
        // A comma also stands inside a name.
        let goes_on = |last: &&mut String| {
            let lacks_shape = last
                .rsplit("..")
                .next()
                .is_some_and(|end| end.starts_with("polyomino:") && !end.contains(','));
            named::is_name(last)
                && (lacks_shape
                    || part.starts_with(|c: char| c.is_ascii_digit())
                        && !std::path::Path::new(part).is_file())
        };
        match items.last_mut().filter(goes_on) {
            Some(last) => *last += &format!(",{part}"),
            None => items.push(part.into()),
        }
    }
    let is_size =
        |item: &String| item.chars().all(|c| c.is_ascii_digit() || "Kk_{}.=x* ".contains(c));
    if items.iter().all(is_size) {
        return Ok(lists::sizes(&items.join(","))?.into_iter().map(Source::Complete).collect());
    }
    let mut sources = Vec::new();
    for item in items {
        match is_size(&item) {
            true => sources.extend(lists::sizes(&item)?.into_iter().map(Source::Complete)),
            false => sources.push(Source::Text(item)),
        }
    }
    Ok(sources)
}

impl Source {
    pub fn listed(board: Board) -> Source {
        let plain = board.clone().with_family(Family::Connected);
        let rulebook =
            Rulebook { fixed_order: board.fixed_order, ..Rulebook::new(Game::default(), [1, 1]) };
        let mut contents = plain.header("", rulebook);
        contents.retain(|key| {
            ["vertices", "edges", "elements", "sets", "second_sets", "order", "stones", "barred"]
                .contains(&key)
        });
        Source::Listed(board.into(), fingerprint(&contents))
    }

    /// The boards that it stands for. They are all held at once, in `room`.
    pub fn opened(
        self,
        reader: Reader,
        room: &mut Room,
        notes: &mut Vec<String>,
    ) -> Result<Vec<Source>> {
        let Source::Text(text) = self else { return Ok(vec![self]) };
        let mut boards = Vec::new();
        for reading in source::open(&text, reader)? {
            let Reading { board, summary, .. } = reading?;
            lists::check_count(boards.len() + 1)?;
            let members = board.sets().map_or(2 * board.size(), |sets| sets.bytes() / 4);
            room.take(1, 512 + 8 * members + 32 * u64::from(board.n()))?;
            notes.extend(
                summary
                    .filter(|_| board.name == text)
                    .map(|summary| format!("{text} was read as {summary}")),
            );
            boards.push(Source::listed(board));
        }
        ensure!(
            !boards.is_empty(),
            Input,
            "{} holds no graph",
            avoider_basics::names::quoted(&text)
        );
        Ok(boards)
    }

    /// The board, with this family if it is a graph.
    pub fn board(&self, family: &Family) -> Board {
        match self {
            Source::Complete(n) => Board::complete(*n, family.clone()),
            Source::Listed(board, _) => Board::clone(board).with_family(family.clone()),
            Source::Text(_) => unreachable!("a grid opens its sources first"),
        }
    }

    /// The n of formulas, once it is opened.
    pub fn n(&self) -> u32 {
        match self {
            Source::Complete(n) => *n,
            Source::Listed(board, _) => board.n(),
            Source::Text(_) => 0,
        }
    }

    pub fn has_shrinking_gap(&self) -> bool {
        matches!(self, Source::Listed(board, _) if board.fixed_order.is_some_and(|fixed_order| fixed_order.has_shrinking_gap()))
    }

    pub fn name(&self) -> String {
        match self {
            Source::Complete(n) => format!("K{n}"),
            Source::Listed(board, _) => board.name.clone(),
            Source::Text(text) => text.clone(),
        }
    }

    /// What a grid's fingerprint takes from it.
    pub fn identity(&self) -> serde_json::Value {
        match self {
            Source::Complete(n) => (*n).into(),
            Source::Listed(_, contents) => [self.name(), contents.clone()].into(),
            Source::Text(text) => text.as_str().into(),
        }
    }
}

/// Stored files carry this, so its arithmetic may never change. The letter keeps a spreadsheet from
/// reading it as a number.
pub fn fingerprint(value: &impl ToString) -> String {
    let hash = value
        .to_string()
        .bytes()
        .fold(0, |hash, byte| avoider_basics::rng::mix(hash ^ u64::from(byte)));
    format!("g{hash:016x}")
}
