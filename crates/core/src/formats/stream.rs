//! The lines of a stream of graph6 and sparse6, a graph a line.

use super::reader::{FileOptions, Reader};
use super::text::DIRECTED;
use super::{graph6, sparse6};
use crate::graph::Graph;
use crate::names::quoted;
use crate::room::Room;
use crate::{Result, bail, ensure};

/// A word without the header that may stand before the first.
pub fn bare(word: &str) -> &str {
    let headers = [">>graph6<<", ">>sparse6<<", ">>digraph6<<"];
    headers.iter().find_map(|header| word.strip_prefix(header)).unwrap_or(word)
}

/// Whether a line is one word of the characters that these formats use. No edge is.
pub fn is_word(line: &str) -> bool {
    let word = bare(line);
    word.strip_prefix([':', '&', ';']).unwrap_or(word).chars().all(|c| ('?'..='~').contains(&c))
        && !word.starts_with(['[', '{'])
        || graph6::read(word).is_ok()
}

/// Whether a line is a whole graph, which a set of one element is only by chance.
pub fn is_graph(line: &str) -> bool {
    let is_marked = line != bare(line) || line.starts_with([':', '&']) && is_word(line);
    line.len() > 1 && (is_marked || graph6::read(line).is_ok())
}

/// Reads a word with no header.
pub fn read(word: &str, reader: &Reader) -> Result<Graph> {
    ensure!(!word.starts_with('&'), Input, "this is digraph6: {DIRECTED}");
    ensure!(!word.starts_with(';'), Input, "incremental sparse6 is not read; use plain sparse6");
    if word.contains([' ', '\t', ',']) {
        let is_edge = word.contains(|c: char| c.is_ascii_digit());
        let advice = if is_edge {
            "for an edge list, use --format text"
        } else {
            "write each graph whole, on a line of its own"
        };
        bail!(Input, "{} is not one word of graph6; {advice}", quoted(word));
    }
    let graph = read_plain(word, reader.room.clone());
    if word.contains(r"\\") && read_plain(&word.replace(r"\\", r"\"), reader.room.clone()).is_ok() {
        let cause = "each backslash is doubled, as in a string literal; write it once";
        ensure!(graph.is_ok(), Input, "{cause}");
        reader.doubt(format_args!("{cause}"))?;
    }
    graph
}

fn read_plain(word: &str, room: Room) -> Result<Graph> {
    let sparse = word.strip_prefix(':');
    let (n, body) = graph6::read_size(
        sparse.unwrap_or(word),
        if sparse.is_some() { "sparse6" } else { "graph6" },
    )?;
    let edges = match sparse {
        Some(_) => 6 * body.len() as u64 / u64::from(n.max(2).ilog2() + 1),
        None => body.iter().map(|byte| u64::from((byte - 63).count_ones())).sum(),
    };
    room.for_search(false).take_graph(n.into(), edges)?;
    sparse.map_or_else(|| graph6::read(word), sparse6::read)
}

/// The graph of one word of graph6 or sparse6, with or without a header.
pub fn coded_graph(word: &str, room: &mut Room) -> Result<Graph> {
    let options = FileOptions { as_written: true, ..FileOptions::default() };
    read(bare(word.trim()), &Reader { family: None, options, room: room.clone() })
}
