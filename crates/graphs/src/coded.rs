//! One graph as a word, in graph6 or in sparse6.

use crate::graph::Graph;
use crate::{graph6, sparse6};
use avoider_basics::names::quoted;
use avoider_basics::room::Room;
use avoider_basics::{Result, bail, ensure};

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

/// Reads a word, with or without a header.
pub fn read(word: &str, room: &mut Room) -> Result<Graph> {
    let word = bare(word.trim());
    ensure!(
        !word.starts_with('&'),
        Input,
        "this is digraph6: the graph is directed, and a board is an undirected graph"
    );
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
    let graph = read_plain(word, room.clone());
    ensure!(graph.is_ok() || !may_be_escaped(word, room), Input, "{ESCAPED}");
    graph
}

/// What is wrong with a word that was copied from a program.
pub const ESCAPED: &str = "each backslash is doubled, as in a string literal; write it once";

/// Whether the word is also a graph with its backslashes halved.
pub fn may_be_escaped(word: &str, room: &Room) -> bool {
    word.contains(r"\\") && read_plain(&word.replace(r"\\", r"\"), room.clone()).is_ok()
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
