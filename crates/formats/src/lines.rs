//! Lines of names: an edge or a losing set on each.

use super::listing::Listing;
use super::names::Lister;
use super::reader::{Holds, Reader};
use super::text::{
    BRACKETS, DIRECTED, QUOTES, Separators, data, declaration, edge_columns, is_balanced,
    is_separator, unquoted,
};
use super::{doubts, printed};
use avoider_basics::names::quoted;
use avoider_basics::{Result, bail};

/// Reads plain text: a printed list, or else lines of names.
pub(super) fn read(text: &str, reader: &Reader) -> Result<Listing> {
    doubts::other_format(text, reader)?;
    let listing = match printed::read(text, reader)? {
        Some(listing) => listing,
        None => list(text, reader, true)?,
    };
    // A sign between two names says that they are an edge.
    if !data(text).next().is_some_and(|(_, line)| line.contains(" -- ")) {
        doubts::typed_rows(&listing, false, reader)?;
    }
    Ok(listing)
}

/// Reads lines of names. If it `knows_heads`, an edge list may open with some such as `source target`.
pub(super) fn list(text: &str, reader: &Reader, knows_heads: bool) -> Result<Listing> {
    let holds = reader.holds();
    let format = if holds == Holds::Graph { "an edge list" } else { "lines of sets" };
    let mut lister = Lister::new(format, "line", reader);
    let mut names = Vec::new();
    let declaration = |line| declaration(line).filter(|_| holds == Holds::Sets);
    let on_line =
        |number: usize| move |error: avoider_basics::Error| error.at(format!("line {number}"));
    for (number, line) in data(text) {
        if let Some(board) = declaration(line) {
            split(board, holds, &mut names).map_err(on_line(number))?;
            lister.declare(&names)?;
            lister.close();
        }
    }
    let mut comments = Vec::new();
    let is_heads = |line: &&str| {
        let words = line.split(is_separator).filter(|word| !word.is_empty());
        knows_heads && words.clone().count() == 2 && edge_columns(words).is_some()
    };
    let heads =
        data(text).next().map(|(_, line)| line).filter(|_| holds == Holds::Graph).filter(is_heads);
    let is_declared = data(text).any(|(_, line)| declaration(line).is_some());
    for (number, line) in
        data(text).filter(|&(_, line)| declaration(line).is_none() && Some(line) != heads)
    {
        let comment = split(line, holds, &mut names).map_err(on_line(number))?;
        comments.extend(comment.map(|comment| (number, comment)));
        tidy(&mut names, holds).map_err(on_line(number))?;
        for name in names.iter().filter(|name| !is_declared && unquoted(name).is_none()) {
            doubts::bare_name(name, number, reader)?;
        }
        lister.row(number, &names)?;
    }
    if let Some(head) =
        heads.into_iter().flat_map(|line| line.split(is_separator)).find(|head| lister.knows(head))
    {
        reader.doubt(format_args!("{} is the head of a column and also a vertex; if the first line is an edge, use --format lines", quoted(head)))?;
    }
    doubts::comments(text, comments, &lister, reader)?;
    lister.finish_unquoted()
}

/// Takes the sign out of an edge such as `1-2` or `a -- b`, and refuses a row with a label.
fn tidy(names: &mut Vec<&str>, holds: Holds) -> Result<()> {
    match (holds, &names[..]) {
        (Holds::Graph, [first, ..]) if first.ends_with(':') => {
            bail!(Input, "this is an adjacency list; write each edge as two names")
        }
        (Holds::Sets, [first, ..])
            if first.ends_with(':') || first.eq_ignore_ascii_case("board") =>
        {
            bail!(
                Input,
                "{} does not start a set; the board is declared by `board:`",
                quoted(first)
            )
        }
        (Holds::Graph, [_, "->" | "→", _]) => {
            bail!(Input, "{DIRECTED}")
        }
        (Holds::Graph, &[u, "-" | "--", v]) => *names = vec![u, v],
        (Holds::Graph, [word])
            if let Some((u, v)) = word.split_once('-')
                && [u, v].iter().all(|end| end.parse::<u64>().is_ok()) =>
        {
            *names = vec![u, v]
        }
        _ => {}
    }
    Ok(())
}

/// The length of the text in quotes that `text` starts with. Inside `"`, two of them stand for one.
pub(super) fn quoted_length(text: &str) -> Option<usize> {
    let &(open, close) = QUOTES.iter().find(|&&(open, _)| text.starts_with(open))?;
    let mut rest = &text[open.len_utf8()..];
    loop {
        rest = rest.split_once(close)?.1;
        match rest.strip_prefix('"').filter(|_| close == '"') {
            Some(after_double) => rest = after_double,
            None => return Some(text.len() - rest.len()),
        }
    }
}

/// Puts the names of a line in `names`, and returns the comment that ends it. The names may be
/// wrapped in one pair of brackets.
fn split<'a>(line: &'a str, holds: Holds, names: &mut Vec<&'a str>) -> Result<Option<&'a str>> {
    names.clear();
    let mut separators = Separators::default();
    let mut rest = line;
    let comment = loop {
        let next = rest.trim_start_matches(is_separator);
        // networkx ends a line with the edge's attributes.
        let is_attributes = holds == Holds::Graph
            && names.len() >= 2
            && (next.starts_with("{}") || next.starts_with('{') && next.contains(':'));
        if next.is_empty() || is_attributes {
            break None;
        } else if next.starts_with('#') || next.starts_with("% ") {
            break Some(next);
        }
        let follows_name = names.last().is_some_and(|last| !matches!(*last, "{" | "[" | "("));
        if follows_name && !next.starts_with(['}', ']', ')']) {
            separators.note(&rest[..rest.len() - next.len()]);
        }
        let bracket = usize::from(names.is_empty() && next.starts_with(['{', '[', '(']));
        let start = quoted_length(&next[bracket..]).map_or(0, |length| bracket + length);
        let end = next[start..].find(is_separator).map_or(next.len(), |end| start + end);
        names.push(&next[..end]);
        rest = &next[end..];
    };
    unwrap_brackets(names);
    if let Some(name) = names.iter().find(|name| !is_balanced(name)) {
        bail!(
            Input,
            "{} has an unmatched bracket; write one set or edge a line, and put a name with a comma or a space in quotes",
            quoted(name)
        );
    }
    separators.check()?;
    Ok(comment)
}

fn unwrap_brackets(names: &mut Vec<&str>) {
    let (Some(first), Some(last)) = (names.first(), names.last()) else { return };
    let wrapped =
        BRACKETS.iter().any(|&(open, close)| first.starts_with(open) && last.ends_with(close));
    if wrapped && (names.len() == 1 || !is_balanced(first)) {
        names[0] = &names[0][1..];
        names.last_mut().into_iter().for_each(|last| *last = &last[..last.len() - 1]);
        names.retain(|name| !name.is_empty());
    }
}
