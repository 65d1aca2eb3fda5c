//! A stream of graph6 and sparse6, a graph a line, read as it arrives.

use super::limits::MAX_BYTES;
use super::text::{self, decode};
use super::{graph6, sparse6};
use crate::graph::Graph;
use crate::limits::bytes;
use crate::names::quoted;
use crate::{Error, Result, bail, ensure};
use std::io::BufRead;

/// The lines of an input that hold something, whichever line ends it has.
pub struct Words<R> {
    input: R,
    number: usize,
    after_return: bool,
    /// All that has been read, until it is known whether this is a stream at all.
    pub kept: Option<Vec<u8>>,
}

impl<R: BufRead> Words<R> {
    pub fn new(input: R) -> Self {
        Words { input, number: 0, after_return: false, kept: Some(Vec::new()) }
    }

    pub fn into_input(self) -> R {
        self.input
    }

    /// The next line, with its number.
    pub fn next(&mut self) -> Result<Option<(usize, String)>> {
        while let Some(line) = self.line()? {
            let word = decode(&line, self.number)?.trim_start_matches('\u{feff}').trim();
            if !word.is_empty() && !text::is_comment(word) {
                return Ok(Some((self.number, word.into())));
            }
        }
        Ok(None)
    }

    fn line(&mut self) -> Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        loop {
            let ready = self.input.fill_buf().map_err(|cause| Error::Input(cause.to_string()))?;
            let end = ready.iter().position(|byte| b"\r\n".contains(byte));
            let taken = &ready[..end.map_or(ready.len(), |end| end + 1)];
            line.extend(taken);
            self.kept.iter_mut().for_each(|kept| kept.extend(taken));
            let length = taken.len();
            self.input.consume(length);
            let held = self.kept.as_ref().map_or(line.len(), Vec::len) as u64;
            ensure!(held <= MAX_BYTES, Limit, "a board takes at most {}", bytes(MAX_BYTES));
            if end.is_some() || length == 0 {
                let ends_crlf = self.after_return && line == b"\n";
                self.after_return = line.ends_with(b"\r");
                self.number += usize::from(!ends_crlf);
                return Ok((!line.is_empty()).then_some(line));
            }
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

/// One graph of a stream.
pub struct Read {
    pub graph: Graph,
    pub format: &'static str,
    pub warning: Option<&'static str>,
}

/// Reads a word with no header.
pub fn read(word: &str) -> Result<Read> {
    ensure!(
        !word.starts_with('&'),
        Input,
        "this is digraph6, for directed graphs, and a board is an undirected graph"
    );
    ensure!(!word.starts_with(';'), Input, "incremental sparse6 is not read; use plain sparse6");
    ensure!(
        !word.contains([' ', '\t', ',']),
        Input,
        "{} is not one word of graph6; for an edge list, use --format edges",
        quoted(word)
    );
    let undoubled = word.contains(r"\\") && read_plain(&word.replace(r"\\", r"\")).is_ok();
    match read_plain(word) {
        Err(_) if undoubled => {
            bail!(Input, "each backslash is doubled, as in a string literal; write it once")
        }
        Ok(read) if undoubled => {
            let warning = "two backslashes are read as two; if a string literal doubled them, this is another graph";
            Ok(Read { warning: Some(warning), ..read })
        }
        read => read,
    }
}

fn read_plain(word: &str) -> Result<Read> {
    let Some(body) = word.strip_prefix(':') else {
        return Ok(Read { graph: graph6::read(word)?, format: "graph6", warning: None });
    };
    Ok(Read { graph: sparse6::read(body)?, format: "sparse6", warning: None })
}
