//! JSON Lines, with line numbers in every refusal.

use avoider_core::limits::{Watch, bytes};
use avoider_core::{Error, Result, ensure};
use serde::de::DeserializeOwned;
use std::io::{BufRead, Read};

pub struct Lines<'a> {
    input: Box<dyn BufRead + 'a>,
    line: String,
    number: u64,
    read: u64,
    size: u64,
    watch: &'a Watch,
}

impl<'a> Lines<'a> {
    pub fn new(input: impl BufRead + 'a, size: u64, watch: &'a Watch) -> Lines<'a> {
        Lines { input: Box::new(input), line: String::new(), number: 0, read: 0, size, watch }
    }

    pub fn number(&self) -> u64 {
        self.number
    }

    /// Moves to the next line that is not blank; false at the end.
    pub fn advance(&mut self) -> Result<bool> {
        // A line and what is parsed from it have to fit beside the board.
        let longest = self.watch.memory() / 8;
        loop {
            self.line.clear();
            let read = self.input.by_ref().take(longest).read_line(&mut self.line);
            let number = self.number + 1;
            let read =
                read.map_err(|cause| Error::Input(format!("line {number}: {cause}")))? as u64;
            ensure!(
                read < longest,
                Limit,
                "line {number} is over {}, an eighth of the memory limit",
                bytes(longest)
            );
            if read == 0 {
                return Ok(false);
            }
            if self.read >> 16 != (self.read + read) >> 16 {
                self.watch.report("bytes", self.read, (self.size > 0).then_some(self.size))?;
            }
            self.number = number;
            self.read += read;
            if !self.text().is_empty() {
                return Ok(true);
            }
        }
    }

    fn text(&self) -> &str {
        self.line.trim_start_matches('\u{feff}').trim()
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_str(self.text()).map_err(|cause| match cause.is_eof() {
            true => self.refuse("the line is cut short"),
            false => self.refuse(cause.to_string().replace("at line 1 ", "at ").escape_debug()),
        })
    }

    /// A failed check at the current line.
    pub fn refuse(&self, cause: impl std::fmt::Display) -> Error {
        refuse(self.number, cause)
    }
}

pub fn refuse(line: u64, cause: impl std::fmt::Display) -> Error {
    Error::Check(format!("line {line}: {cause}"))
}
