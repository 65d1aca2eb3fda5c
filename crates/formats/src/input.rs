//! The bytes of a file or a pipe, taken in no faster than the limits allow.

use crate::Reader;
use crate::text::{self, decode};
use avoider_basics::limits::bytes;
use avoider_basics::names::grouped;
use avoider_basics::room::{MAX_LISTED, Room};
use avoider_basics::{Error, Result, ensure};
use std::io::BufRead;

/// The most text in a file of one board, and in a line of a stream of graphs.
pub const MAX_BYTES: u64 = 1 << 28;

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

/// Makes room for the pieces that a reader cuts a text into, before it does so.
pub fn take_pieces(text: &str, room: &mut Room) -> Result<()> {
    /// Five for each edge of the largest graph.
    const MOST_PIECES: usize = 5 * MAX_LISTED;
    let ends_piece = |two: &&[u8]| match two[1] {
        b',' | b';' | b'\t' => true,
        b' ' | b'\n' => !b" \n,:{[".contains(&two[0]),
        _ => false,
    };
    let pieces = text.as_bytes().windows(2).filter(ends_piece).take(MOST_PIECES + 1).count();
    ensure!(
        pieces <= MOST_PIECES,
        Limit,
        "a file has at most {} names and cells",
        grouped(MOST_PIECES as u64)
    );
    room.take(pieces as u64, 24)
}
