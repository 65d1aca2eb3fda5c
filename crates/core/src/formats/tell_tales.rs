//! Signs that a plain file is not simply an edge or a set a line.
//!
//! A sign that no real list of edges or sets would show is refused. One that a real list may show
//! by chance gets a warning, and the file is read as it is written. This file has the signs in
//! single lines, and `row_signs` those in the rows as a whole.

use super::listing::{Listing, Warnings};
use super::names::Lister;
use super::text::{self, is_separator};
use crate::labels::Label;
use crate::names::quoted;
use crate::{Result, bail};

pub(super) const AS_WRITTEN: &str = "--format lines reads the file as it is written";

/// The heads of the two columns that hold an edge.
pub(super) const COLUMN_HEADS: [[&str; 2]; 5] = [
    ["source", "target"],
    ["from", "to"],
    ["src", "dst"],
    ["node1", "node2"],
    ["vertex1", "vertex2"],
];

/// Whether a cell is this head, however it is spelt: `Node 1` is `node1`.
pub(super) fn is_head(cell: &str, head: &str) -> bool {
    cell.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).eq(head.chars())
}

/// Refuses a text that has a line which only some other format has.
pub(super) fn refuse_other_format(text: &str) -> Result<()> {
    let mut is_first = true;
    for (number, line) in text::numbered(text).filter(|(_, line)| !line.is_empty()) {
        if let Some(sign) = other_format(line, is_first) {
            bail!(Input, "line {number}: {} {sign}; {AS_WRITTEN}", quoted(line));
        }
        is_first &= text::is_comment(line);
    }
    Ok(())
}

fn other_format(line: &str, is_first: bool) -> Option<&'static str> {
    if !is_first && !line.starts_with(['p', '*', '#']) {
        return None;
    }
    let words = Vec::from_iter(line.split_whitespace().take(6).map(str::to_lowercase));
    let words = Vec::from_iter(words.iter().map(String::as_str));
    let are_counts = |words: &[&str]| words.iter().all(|word| word.parse::<u64>().is_ok());
    Some(match words[..] {
        ["p", kind, ref counts @ ..]
            if kind.len() > 1 && counts.len() > 1 && are_counts(counts) =>
        {
            match kind {
                "cnf" | "wcnf" => "opens a formula in CNF; write a set a line, with no final 0",
                "hs" => "is the p line of a PACE hypergraph; use --format hgr",
                _ if kind.chars().all(char::is_alphabetic) => {
                    "is the p line of a DIMACS or PACE graph; use --format dimacs"
                }
                _ => return None,
            }
        }
        ["*vertices" | "*network" | "*edges" | "*arcs", ..] => {
            "is from a Pajek file; save the graph as GraphML or an edge list"
        }
        ["%%matrixmarket", ..] => "opens a Matrix Market file; save an edge list",
        ["#positions" | "#blackwins" | "#whitewins"] => "is from a .pg file; use --format pg",
        _ if !is_first => return None,
        [word, ..] if word.starts_with("<?xml") || word.starts_with("<graphml") => {
            "opens XML; for GraphML, use --format graphml"
        }
        ["digraph", ..] | ["strict", "digraph", ..] => {
            "opens a directed graph, and a board is an undirected one"
        }
        ["graph" | "strict", .., "{" | "["] => {
            "opens a graph in DOT or GML; save it as GraphML or an edge list"
        }
        _ => return None,
    })
}

/// Warns of a comment that may be a row whose first name starts with `#` or `%`.
pub(super) fn warn_of_data_in_comments(
    comments: &[(usize, &str)],
    lister: &Lister,
    warnings: &mut Warnings,
) {
    let looks_like_data = |comment: &str| {
        let mut words = comment.split(is_separator).filter(|word| !word.is_empty());
        let first = words.next().unwrap_or_default().trim_start_matches(['#', '%']);
        let is_name = |word: &str| lister.knows(word) || word.len() > 1 && word.starts_with('#');
        let others = Vec::from_iter(words.map(is_name));
        !first.is_empty()
            && (first.starts_with(|c: char| c.is_ascii_digit())
                || !others.is_empty() && !others.contains(&false))
    };
    if let Some((line, comment)) = comments.iter().find(|(_, comment)| looks_like_data(comment)) {
        warnings.add(|| {
            format!(
                "line {line}: {} is skipped as a comment; put a name that starts with # or % in quotes, or a space after the sign of a comment",
                quoted(comment)
            )
        });
    }
}

fn has_column_heads(listing: &Listing) -> Option<usize> {
    let first = listing.rows().next()?;
    let &[u, v] = first.names else { return None };
    let [u, v] = [u, v].map(|name| listing.label(name).to_string());
    COLUMN_HEADS
        .iter()
        .any(|&[from, to]| is_head(&u, from) && is_head(&v, to))
        .then_some(first.place)
}

/// Warns of heads such as `source target` that are read as names.
pub(super) fn warn_of_column_heads(listing: &Listing, warnings: &mut Warnings) {
    if let Some(line) = has_column_heads(listing) {
        warnings
            .add(|| format!("line {line}: it looks like a heading, but is read as it is written"));
    }
}

/// Whether an edge list's first two names would be taken for a heading above these others.
pub(super) fn is_heading<'a>(
    first: &[&Label],
    others: impl IntoIterator<Item = &'a Label>,
) -> bool {
    let has_letter = |label: &Label| text(label).contains(char::is_alphabetic);
    let are_heads = |heads: &[&str; 2]| {
        first.len() == 2 && first.iter().zip(heads).all(|(label, head)| is_head(text(label), head))
    };
    let mut others = others.into_iter().peekable();
    COLUMN_HEADS.iter().any(are_heads)
        || first.iter().copied().all(has_letter)
            && others.peek().is_some()
            && !others.any(has_letter)
}

/// Skips an edge list's first line, with a warning, if it is known heads or words above numbers.
pub(super) fn skip_heading(listing: &mut Listing, warnings: &mut Warnings) {
    let Some(first) = listing.rows().next() else { return };
    let heads = Vec::from_iter(first.names.iter().map(|&name| listing.label(name)));
    let others = listing.rows().skip(1).flat_map(|row| row.names).map(|&name| listing.label(name));
    if is_heading(&heads, others) {
        let line = first.place;
        warnings
            .add(|| format!("line {line}: it looks like a heading, and is skipped; {AS_WRITTEN}"));
        listing.skip_row();
    }
}

/// A name's text, or nothing for a whole number.
pub(super) fn text(label: &Label) -> &str {
    match label {
        Label::Text(text) => text,
        Label::Number(_) => "",
    }
}

pub(super) fn value(label: &Label) -> Option<f64> {
    let spelt = || text(label).parse().ok().filter(|value: &f64| value.is_finite());
    label.number().map(|number| number as f64).or_else(spelt)
}
