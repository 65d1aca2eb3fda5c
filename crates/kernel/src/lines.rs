//! JSON Lines, with line numbers in every refusal.

use crate::host::Host;
use crate::refusal::{Checked, Refusal};
use serde::de::DeserializeOwned;
use std::io::{BufRead, Read};

pub struct Lines<'a> {
    input: Box<dyn BufRead + 'a>,
    line: String,
    number: u64,
    read: u64,
    pub host: &'a dyn Host,
}

impl<'a> Lines<'a> {
    pub fn new(input: impl BufRead + 'a, host: &'a dyn Host) -> Lines<'a> {
        Lines { input: Box::new(input), line: String::new(), number: 0, read: 0, host }
    }

    pub fn number(&self) -> u64 {
        self.number
    }

    /// Moves to the next line that is not blank; false at the end.
    pub fn advance(&mut self) -> Checked<bool> {
        // A line and what is parsed from it have to fit beside the board.
        let longest = self.host.memory() / 8;
        loop {
            self.line.clear();
            let number = self.number + 1;
            let unreadable = |cause| Refusal::Unreadable(format!("line {number}: {cause}"));
            let read = self.input.by_ref().take(longest).read_line(&mut self.line);
            let read = read.map_err(unreadable)? as u64;
            if read == longest {
                let cause = format!("line {number} is over an eighth of the memory limit");
                return Err(Refusal::TooLarge(cause));
            } else if read == 0 {
                return Ok(false);
            } else if self.read >> 16 != (self.read + read) >> 16 {
                self.host.has_read(self.read);
                self.host.go_on()?;
            }
            self.number = number;
            self.read += read;
            if !self.text().is_empty() {
                return Ok(true);
            }
        }
    }

    /// Moves to a line that a proof still needs.
    pub fn expect_more(&mut self) -> Checked {
        if self.advance()? { Ok(()) } else { Err(self.refuse("the proof is cut short here")) }
    }

    pub fn text(&self) -> &str {
        self.line.trim_start_matches('\u{feff}').trim()
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Checked<T> {
        serde_json::from_str(self.text()).map_err(|cause| match cause.is_eof() {
            true => self.refuse("the line is cut short"),
            false => self
                .refuse(cause.to_string().replace("at line 1 ", "at ").escape_debug().to_string()),
        })
    }

    /// A failed check at the current line. One that a stop may have caused has refuted nothing.
    pub fn refuse(&self, cause: impl Into<Refusal>) -> Refusal {
        self.host.go_on().err().unwrap_or_else(|| cause.into().on_line(self.number))
    }
}
