//! Files as lines of text.

use crate::{Result, bail, ensure};
use std::path::Path;

pub(super) const QUOTES: [(char, char); 3] = [('"', '"'), ('\'', '\''), ('“', '”')];
pub(super) const BRACKETS: [(char, char); 3] = [('{', '}'), ('[', ']'), ('(', ')')];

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

/// The text of bytes that start on line `first`. UTF-16 can pass for UTF-8, but has zero bytes.
pub(crate) fn decode(bytes: &[u8], first: usize) -> Result<&str> {
    let fault = match std::str::from_utf8(bytes).map(|text| (text, text.find('\0'))) {
        Ok((text, None)) => return Ok(text),
        Ok((_, Some(zero))) => zero,
        Err(cause) => cause.valid_up_to(),
    };
    let line = first + bytes[..fault].iter().filter(|&&byte| byte == b'\n').count();
    bail!(Input, "line {line}: this is not UTF-8 text; save the file as UTF-8")
}

/// Every line with its number, whichever line ends the text has.
pub(super) fn numbered(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let lines = text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
    (1..).zip(lines.map(|line| line.trim_matches(|c: char| c.is_whitespace() || is_stray(c))))
}

/// A byte-order mark, as files that were joined have them inside, or the end mark of DOS.
fn is_stray(c: char) -> bool {
    c == '\u{feff}' || c == '\x1a'
}

/// Whether a line is a fence of Markdown. A word of graph6 that starts like one is far longer.
pub(super) fn is_fence(line: &str) -> bool {
    let language = line.strip_prefix("```").or_else(|| line.strip_prefix("~~~"));
    language.is_some_and(|language| language.len() < 20)
}

pub(super) fn is_comment(line: &str) -> bool {
    line.starts_with(['#', '%']) || is_fence(line)
}

/// The lines that hold something, with their numbers.
pub(super) fn data(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let trimmed = numbered(text).map(|(number, line)| (number, line.trim_matches(is_separator)));
    // A spreadsheet may write `sep=;` first.
    trimmed.filter(|&(number, line)| {
        !(line.is_empty() || is_comment(line) || number == 1 && line == "sep=")
    })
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
