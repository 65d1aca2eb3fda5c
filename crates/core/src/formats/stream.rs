//! A stream of graph6 and sparse6, a graph a line, read as it arrives.

use super::limits::MAX_BYTES;
use super::reader::Reader;
use super::text::{self, decode};
use super::{graph6, sparse6};
use crate::graph::Graph;
use crate::limits::bytes;
use crate::names::quoted;
use crate::room::Room;
use crate::{Error, Result, bail, ensure};
use std::io::BufRead;

/// A text is held as bytes, and twice more while its line ends are made alike.
const COPIES: u64 = 3;

/// Adds to `contents` what `read` takes of an input, unless that would be more than a board may take.
pub fn read_within<R: BufRead>(
    input: R,
    contents: &mut Vec<u8>,
    room: &Room,
    read: fn(&mut std::io::Take<R>, &mut Vec<u8>) -> std::io::Result<usize>,
) -> Result<()> {
    let most = MAX_BYTES.min(room.watch().memory() / COPIES);
    let allowed = (most + 1).saturating_sub(contents.len() as u64);
    read(&mut input.take(allowed), contents).map_err(|cause| Error::Input(cause.to_string()))?;
    check_length(contents.len() as u64, room)
}

/// Refuses a text of more bytes than a board may take.
pub fn check_length(length: u64, room: &Room) -> Result<()> {
    ensure!(length <= MAX_BYTES, Limit, "a board takes at most {}", bytes(MAX_BYTES));
    room.clone().take(length, COPIES)
}

/// The lines of an input that hold something.
pub struct Words<R> {
    pub input: R,
    /// The last piece that was read, and how much of it has been given out.
    piece: (String, usize),
    number: usize,
    /// All that has been read, until it is known whether this is a stream at all.
    pub kept: Option<Vec<u8>>,
}

impl<R: BufRead> Words<R> {
    pub fn new(input: R) -> Self {
        Words { input, piece: Default::default(), number: 0, kept: Some(Vec::new()) }
    }

    /// The next line, with its number.
    pub fn next(&mut self, reader: &Reader) -> Result<Option<(usize, String)>> {
        loop {
            let (piece, given) = &mut self.piece;
            for line in piece[*given..].split_inclusive('\n') {
                *given += line.len();
                self.number += 1;
                let word = line.trim();
                if self.number > reader.options.skip_rows
                    && !word.is_empty()
                    && !text::is_comment(word)
                {
                    return Ok(Some((self.number, word.into())));
                }
            }
            let mut fresh = Vec::new();
            let contents = self.kept.as_mut().unwrap_or(&mut fresh);
            let start = contents.len();
            read_within(&mut self.input, contents, &reader.room, |input, line| {
                input.read_until(b'\n', line)
            })?;
            if contents.len() == start {
                return Ok(None);
            }
            self.piece = (decode(&contents[start..], self.number + 1)?, 0);
        }
    }
}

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
    ensure!(
        !word.starts_with('&'),
        Input,
        "this is digraph6, for directed graphs, and a board is an undirected graph"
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
    let options = super::FileOptions::default().as_written(true);
    read(bare(word.trim()), &Reader { family: None, options, room: room.clone() })
}
