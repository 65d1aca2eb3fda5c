//! Files as lines of text.

use avoider_basics::{Error, Result, ensure};
use rustc_hash::FxHashSet;
use std::path::Path;

pub(super) const DIRECTED: &str = "this graph is directed, and a board is an undirected graph";
pub(super) const QUOTES: [(char, char); 3] = [('"', '"'), ('\'', '\''), ('“', '”')];
pub(super) const BRACKETS: [(char, char); 3] = [('{', '}'), ('[', ']'), ('(', ')')];
/// The heads of the two columns that hold an edge.
pub(super) const COLUMN_HEADS: [[&str; 2]; 5] = [
    ["source", "target"],
    ["from", "to"],
    ["src", "dst"],
    ["node1", "node2"],
    ["vertex1", "vertex2"],
];

pub(super) fn is_separator(c: char) -> bool {
    c == ',' || c == ';' || c.is_whitespace()
}

/// The text between a pair of quotes that wrap it.
pub(super) fn unquoted(text: &str) -> Option<&str> {
    QUOTES.iter().find_map(|&(open, close)| text.strip_prefix(open)?.strip_suffix(close))
}

/// Whether a name has as many opening brackets of each kind as closing ones, or is in quotes.
pub(super) fn is_balanced(name: &str) -> bool {
    let matched =
        |&(open, close): &(char, char)| name.matches(open).count() == name.matches(close).count();
    name.bytes().all(|byte| byte.is_ascii_alphanumeric())
        || unquoted(name).is_some()
        || BRACKETS.iter().all(matched)
}

/// A file's extension, in lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The text of bytes that start on line `first`, with `\n` for each line end. Files that were joined have
/// byte-order marks inside, and DOS ends a file with a mark of its own.
pub fn decode(bytes: &[u8], first: usize) -> Result<String> {
    let text = std::str::from_utf8(bytes).map_err(|cause| {
        let line =
            first + bytes[..cause.valid_up_to()].iter().filter(|&&byte| byte == b'\n').count();
        Error::Input(format!("line {line}: this is not UTF-8 text; save the file as UTF-8"))
    })?;
    Ok(text.replace(['\u{feff}', '\x1a'], "").replace("\r\n", "\n").replace('\r', "\n"))
}

/// The text with so many lines left blank, so that the others keep their numbers. The parts of a table that
/// were joined have its heads again, so those go too. A spreadsheet's `sep=;` stays.
pub fn without_first(text: String, count: usize) -> String {
    if count == 0 {
        return text;
    }
    let is_option = |line: &str| line.starts_with("sep=");
    let heads = FxHashSet::from_iter(
        text.lines().take(count).filter(|line| line.contains(char::is_alphabetic)),
    );
    let is_kept = |at: usize, line: &str| is_option(line) || at >= count && !heads.contains(line);
    text.lines()
        .enumerate()
        .flat_map(|(at, line)| [if is_kept(at, line) { line } else { "" }, "\n"])
        .collect()
}

/// Every line with its number.
pub(super) fn numbered(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.lines().map(str::trim))
}

pub fn is_comment(line: &str) -> bool {
    line.starts_with(['#', '%'])
}

/// The lines that hold something, with their numbers.
pub(super) fn data(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let trimmed = numbered(text).map(|(number, line)| (number, line.trim_matches(is_separator)));
    trimmed.filter(|&(number, line)| {
        !(line.is_empty() || is_comment(line) || number == 1 && line == "sep=")
    })
}

/// The places of an edge's ends among some cells, if they are heads such as `source` and `Target`.
pub(super) fn edge_columns<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> Option<[usize; 2]> {
    let is_head = |cell: &str, head: &str| {
        cell.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).eq(head.chars())
    };
    let column = |head: &str| cells.clone().position(|cell| is_head(cell, head));
    COLUMN_HEADS.iter().find_map(|&[from, to]| Some([column(from)?, column(to)?]))
}

/// What follows `board:` on a line.
pub(super) fn declaration(line: &str) -> Option<&str> {
    let (word, rest) = line.split_at_checked("board".len())?;
    rest.trim_start().strip_prefix(':').filter(|_| word.eq_ignore_ascii_case("board"))
}

/// The ways in which the names of one row are separated. More than one is ambiguous.
#[derive(Default)]
pub(super) struct Separators(u8);

impl Separators {
    pub fn note(&mut self, gap: &str) {
        let spaces = 3;
        self.0 |=
            1 << [',', ';', '\t'].iter().position(|&kind| gap.contains(kind)).unwrap_or(spaces);
    }

    pub fn check(&self) -> Result<()> {
        ensure!(
            self.0.count_ones() <= 1,
            Input,
            "names are separated in more than one way; use one of spaces, commas, semicolons or tabs, one set a line, and quotes for a name with a space, or --format csv"
        );
        Ok(())
    }
}
