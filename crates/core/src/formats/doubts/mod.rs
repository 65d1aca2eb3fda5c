//! Doubts: reasons to think that a file means another game than it would be read as. Each refuses the file.
//!
//! This file has those about a line or a name. `rows` has those about the shape of the whole.

mod rows;

pub use rows::data_rows;
pub(super) use rows::{typed_rows, values};

use super::names::Lister;
use super::reader::Reader;
use super::text::{self, is_balanced, is_separator};
use crate::Result;
use crate::names::quoted;

/// What programs write in an empty cell.
const MISSING: [&str; 11] =
    ["NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NaT", "NULL", "null", "None"];

/// Doubts a name without quotes that is a missing value, or has a character that names seldom have.
pub(super) fn bare_name(name: &str, line: usize, reader: &Reader) -> Result<()> {
    let is_invisible = |c: char| {
        c.is_control()
            || matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{fffd}')
    };
    // A symbol such as ∞ makes a name, and a bullet, a dash or an arrow does not.
    let is_punctuation =
        |c: char| !c.is_alphanumeric() && (c < '\u{2200}' || ('\u{2500}'..'\u{2600}').contains(&c));
    // Brackets may index a letter, as in `x_{1}`, or make a tuple.
    let has_list = !is_balanced(name) || name.starts_with(['[', '{']);
    let has_sign = name.contains(|c| ";=|~`<>\"".contains(c) || is_invisible(c))
        || name.contains("..")
        || name.contains(" #");
    let shown = || quoted(&name.escape_debug().to_string());
    if MISSING.contains(&name) {
        reader.doubt(format_args!(
            "line {line}: {} stands for a missing value; leave the cell empty",
            shown()
        ))
    } else if has_list || has_sign || name.chars().all(is_punctuation) {
        reader.doubt(format_args!(
            "line {line}: {} does not look like a name; write only names, a set or an edge a line, and put a name with such characters in quotes",
            shown()
        ))
    } else {
        Ok(())
    }
}

/// Doubts a comment that may be names, the first of which starts with `#` or `%`.
pub(super) fn comments<'a>(
    mut comments: impl Iterator<Item = (usize, &'a str)>,
    lister: &Lister,
    reader: &Reader,
) -> Result<()> {
    let may_be_names = |comment: &str| {
        let mut words = comment.split(is_separator).filter(|word| !word.is_empty());
        let is_marked = |word: &str| text::is_comment(word) && word.contains(char::is_alphanumeric);
        words.next().is_some_and(is_marked)
            && words.clone().next().is_some()
            && words.all(|word| lister.knows(word) || is_marked(word))
    };
    let Some((line, comment)) = comments.find(|(_, comment)| may_be_names(comment)) else {
        return Ok(());
    };
    reader.doubt(format_args!(
        "line {line}: {} may be a comment or names; put a space after the sign of a comment, or such a name in quotes",
        quoted(comment)
    ))
}

/// Names the format of a text that has a line which only that format has.
pub(super) fn other_format(text: &str, reader: &Reader) -> Result<()> {
    for (number, line) in text::numbered(text)
        .filter(|(_, line)| line.starts_with(['p', '*', '#', '%', '<', 'g', 'd', 's']))
    {
        let words = Vec::from_iter(line.split_whitespace().take(5).map(str::to_lowercase));
        let is_count = |word: &str| word.parse::<u64>().is_ok();
        let advice = match Vec::from_iter(words.iter().map(String::as_str))[..] {
            ["p", "cnf" | "wcnf", ..] => {
                "opens a formula in CNF; write a set a line, with no final 0"
            }
            ["p", "hs" | "htd", _, _] => "opens a PACE hypergraph; use --format hgr",
            ["p", kind, n, m]
                if kind.len() > 1 && !is_count(kind) && is_count(n) && is_count(m) =>
            {
                "opens a DIMACS or PACE graph; use --format dimacs"
            }
            ["#positions" | "#blackwins" | "#whitewins"] => "is from a .pg file; use --format pg",
            [word, ..] if word.starts_with("<?xml") || word.starts_with("<graphml") => {
                "opens XML; for GraphML, use --format graphml"
            }
            ["*vertices" | "*network" | "*edges" | "*arcs" | "%%matrixmarket", ..]
            | ["graph" | "digraph" | "strict", .., "{" | "["] => {
                "is from Pajek, Matrix Market, DOT or GML; save an undirected graph as GraphML or an edge list"
            }
            _ => continue,
        };
        return reader.doubt(format_args!("line {number}: {} {advice}", quoted(line)));
    }
    Ok(())
}
