//! Doubts: reasons to think that a file means another game than it would be read as. Each refuses the file.
//!
//! This file has those about a line or a name. `rows` has those about the shape of the whole.

mod names;
mod rows;

pub use rows::data_rows;
pub(super) use rows::typed_rows;

use super::names::Lister;
use super::reader::Reader;
use super::text::{self, is_balanced, is_separator};
use avoider_basics::Result;
use avoider_basics::names::quoted;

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
    let goes_on = name.split(']').skip(1).any(|rest| rest.starts_with(char::is_alphanumeric));
    let has_list = !is_balanced(name) || name.starts_with(['[', '{']) || goes_on;
    let has_sign = name.contains(|c| ";=|~`<>\"".contains(c) || is_invisible(c))
        || name.contains("..")
        || name.contains(" #");
    let cause = match MISSING.contains(&name) {
        true => "stands for a missing value; leave the cell empty",
        false if has_list || has_sign || name.chars().all(is_punctuation) => {
            "does not look like a name; write only names, a set or an edge a line, and put a name with such characters in quotes"
        }
        false => return Ok(()),
    };
    reader.doubt(format!("line {line}: {} {cause}", quoted(&name.escape_debug().to_string())))
}

/// Doubts a comment that may be names, the first of which starts with `#` or `%`. Some stand `at_ends` of lines.
pub(super) fn comments<'a>(
    text: &'a str,
    at_ends: impl IntoIterator<Item = (usize, &'a str)>,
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
    let cause = "may be a comment or names; put a space after the sign of a comment, or such a name in quotes";
    let doubt = |(line, comment)| reader.doubt(format!("line {line}: {} {cause}", quoted(comment)));
    let mut comments =
        text::numbered(text).filter(|(_, line)| text::is_comment(line)).chain(at_ends);
    comments.find(|(_, comment)| may_be_names(comment)).map_or(Ok(()), doubt)
}

/// How lines of other formats start, in lower case, and the way to read each.
const OTHER_FORMATS: [(&str, &str); 7] = [
    ("p cnf |p wcnf ", "opens a formula in CNF; write a set a line, with no final 0"),
    ("p hs |p htd ", "opens a PACE hypergraph; use --format hgr"),
    ("p edge|p col |p tw |p td |p ds |p sp ", "opens a DIMACS or PACE graph; use --format dimacs"),
    ("#blackwins|#blackturns", "is from a .pg file; use --format pg"),
    ("<?xml|<graphml", "opens XML; for GraphML, use --format graphml"),
    ("(;", "opens an SGF game record; name the board, and give the moves with --from"),
    ("*vertices|%%matrixmarket", "is from Pajek or Matrix Market; save GraphML or an edge list"),
];

/// Names the format of a text that has a line which only that format has. The advice of the other doubts
/// would not lead to its game.
pub(super) fn other_format(text: &str, reader: &Reader) -> Result<()> {
    for (number, line) in
        text::numbered(text).filter(|(_, line)| line.starts_with(['p', '*', '#', '%', '<', '(']))
    {
        let opens = |start: &str| {
            line.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start))
        };
        if let Some((_, advice)) =
            OTHER_FORMATS.iter().find(|(starts, _)| starts.split('|').any(opens))
        {
            return reader.doubt(format!("line {number}: {} {advice}", quoted(line)));
        }
    }
    Ok(())
}
