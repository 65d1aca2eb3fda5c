//! Lines of names, as edge lists and losing sets are typed or saved from a spreadsheet.

use crate::labels::{Label, Labels};
use crate::names::{grouped, quoted};
use crate::{Result, bail, ensure};
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use unicode_normalization::{UnicodeNormalization, is_nfc};

/// The most vertices, edges or elements on a board that is not a complete graph.
pub const MAX_LISTED: usize = 10_000_000;

const QUOTES: [(char, char); 3] = [('"', '"'), ('\'', '\''), ('“', '”')];
const BRACKETS: [(char, char); 3] = [('{', '}'), ('[', ']'), ('(', ')')];

fn is_separator(c: char) -> bool {
    c == ',' || c == ';' || c.is_whitespace()
}

fn inside<'a>(text: &'a str, pairs: &[(char, char)]) -> Option<&'a str> {
    pairs.iter().find_map(|&(open, close)| text.strip_prefix(open)?.strip_suffix(close))
}

/// The lines with their numbers, trimmed, without blank ones and comments.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = (1..).zip(text.lines().flat_map(|line| line.split('\r')));
    let trimmed = lines.map(|(number, line)| {
        (number, line.trim_matches(|c| is_separator(c) || c == '\u{feff}' || c == '\x1a'))
    });
    // A spreadsheet may write `sep=;` first.
    trimmed.filter(|&(number, line)| {
        !(line.is_empty() || line.starts_with('#') || number == 1 && line == "sep=")
    })
}

/// The names on a line, which may be wrapped in one pair of brackets and end in a comment.
pub fn split<'a>(line: &'a str, names: &mut Vec<&'a str>) -> Result<()> {
    names.clear();
    ensure!(
        !line.starts_with("[["),
        Input,
        "this looks like JSON; name the file .json, or use --format json"
    );
    let (mut rest, mut kinds) = (line, 0u8);
    loop {
        let next = rest.trim_start_matches(is_separator);
        if next.is_empty() || next.starts_with('#') {
            break;
        }
        let gap = &rest[..rest.len() - next.len()];
        let opening = usize::from(names.is_empty() && next.starts_with(['{', '[', '(']));
        let between_names = names.last().is_some_and(|last| !matches!(*last, "{" | "[" | "("))
            && !next.starts_with(['}', ']', ')']);
        if between_names {
            kinds |= 1 << [',', ';', '\t'].iter().position(|&kind| gap.contains(kind)).unwrap_or(3);
        }
        let quoted = QUOTES.iter().find_map(|&(open, close)| {
            Some(next.len() - next[opening..].strip_prefix(open)?.split_once(close)?.1.len())
        });
        let start = quoted.unwrap_or(0);
        let end = next[start..].find(is_separator).map_or(next.len(), |end| start + end);
        names.push(&next[..end]);
        rest = &next[end..];
    }
    if let (Some(first), Some(last)) = (names.first(), names.last())
        && BRACKETS.iter().any(|&(open, close)| first.starts_with(open) && last.ends_with(close))
        && (names.len() == 1 || !is_balanced(first))
    {
        names[0] = &names[0][1..];
        names.last_mut().into_iter().for_each(|last| *last = &last[..last.len() - 1]);
        names.retain(|name| !name.is_empty());
    }
    if let Some(name) = names.iter().find(|name| !is_balanced(name)) {
        bail!(
            Input,
            "{} has an unmatched bracket; write one set or edge a line, put a name with a comma in quotes, and use --format json for JSON",
            quoted(name)
        );
    }
    let mixed = "names are separated in more than one way; use one of spaces, commas, semicolons or tabs, one set a line, and quotes for a name with a space";
    ensure!(kinds.count_ones() <= 1, Input, "{mixed}");
    Ok(())
}

fn is_balanced(name: &str) -> bool {
    name.bytes().all(|byte| byte.is_ascii_alphanumeric())
        || inside(name, &QUOTES).is_some()
        || BRACKETS
            .iter()
            .all(|&(open, close)| name.matches(open).count() == name.matches(close).count())
}

/// Numbers names as they first appear.
#[derive(Default)]
pub struct Numbering<'a> {
    numbers: FxHashMap<Cow<'a, str>, u32>,
    /// Whether quotes are part of the names, as in JSON strings.
    pub literal: bool,
}

impl<'a> Numbering<'a> {
    pub fn len(&self) -> usize {
        self.numbers.len()
    }

    pub fn number(&mut self, name: impl Into<Cow<'a, str>>) -> Result<u32> {
        let name = name.into();
        // Many programs write 3 as 3.0.
        let whole = name
            .strip_suffix(".0")
            .filter(|digits| digits.parse::<i64>().is_ok())
            .map(|digits| digits.to_owned().into());
        let name = whole.unwrap_or(name);
        // An accent may be one character or two, and looks the same.
        let name = if name.is_ascii() || is_nfc(&name) {
            name
        } else {
            name.nfc().collect::<String>().into()
        };
        let next = self.numbers.len();
        let number = *self.numbers.entry(name).or_insert(next as u32);
        ensure!(
            (number as usize) < MAX_LISTED,
            Limit,
            "a board has at most {} names",
            grouped(MAX_LISTED as u64)
        );
        Ok(number)
    }

    /// The labels, sorted if they are all numbers, and the new number for each old one.
    pub fn finish(self) -> Result<(Labels, Vec<u32>)> {
        let all_quoted = self.numbers.keys().all(|name| inside(name, &QUOTES).is_some());
        let mut labels = Vec::with_capacity(self.len());
        for (name, &number) in &self.numbers {
            let bare = inside(name, &QUOTES).filter(|_| !self.literal);
            if let Some(bare) = bare.filter(|bare| self.numbers.contains_key(*bare)) {
                bail!(
                    Input,
                    "{} is written both with and without quotes; write it one way",
                    quoted(bare)
                );
            }
            // Quotes that nothing called for are part of the name.
            let bare = bare.filter(|bare| all_quoted || bare.contains(is_separator));
            labels.push((Label::from(bare.unwrap_or(name)), number));
        }
        if labels.iter().all(|(label, _)| matches!(label, Label::Number(_))) {
            labels.sort_unstable();
        } else {
            labels.sort_unstable_by_key(|&(_, number)| number);
        }
        let mut renumbered = vec![0; labels.len()];
        (0..).zip(&labels).for_each(|(new, &(_, old))| renumbered[old as usize] = new);
        Ok((Labels::new(labels.into_iter().map(|(label, _)| label).collect()), renumbered))
    }
}

/// The first line, if it is words and all the other lines are numbers: a title or column heads.
pub fn heading(text: &str) -> Option<usize> {
    let mut lines = lines(text);
    let (number, first) = lines.next()?;
    let numeric =
        |line: &str| line.split('#').next().is_some_and(|line| !line.contains(char::is_alphabetic));
    let wordy =
        first.split(is_separator).filter(|word| !word.is_empty()).all(|word| !numeric(word));
    let mut rest = lines.peekable();
    (wordy && rest.peek().is_some() && rest.all(|(_, line)| numeric(line))).then_some(number)
}
