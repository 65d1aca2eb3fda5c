//! Boards that are read on a thread of their own, so that a slow input cannot outlast a limit.

use avoider_formats::source::{self, Reader, Reading};
use avoider_library::{Error, Limits, Result};
use std::io::BufRead;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

/// So many boards are read ahead. With none, two threads would wake each other for every board.
const AHEAD: usize = 4;

pub struct Supply {
    boards: Receiver<Result<Reading>>,
    limits: Limits,
    has_begun: bool,
}

impl Supply {
    pub fn start(source: String, reader: Reader, limits: Limits) -> Result<Supply> {
        if source == "-" && reader.family.is_some() {
            // The time limit is for each game, and a generator of graphs may be slow to start.
            let first_bytes = || Ok(std::io::stdin().lock().fill_buf().is_ok());
            limits.clone().untimed().start().wait_for(first_bytes).map_err(while_reading)?;
        }
        let (sender, boards) = mpsc::sync_channel(AHEAD);
        avoider_basics::limits::spawn(move || {
            let _ = match source::open(&source, reader) {
                Ok(mut boards) => boards.try_for_each(|board| sender.send(board).map_err(drop)),
                Err(error) => sender.send(Err(error)).map_err(drop),
            };
        })?;
        Ok(Supply { boards, limits, has_begun: false })
    }

    /// The next board, and the time that reading it counts for. Only the wait for the first counts.
    pub fn next(&mut self) -> Result<Option<(Reading, Duration)>> {
        let counts = !std::mem::replace(&mut self.has_begun, true);
        let limits = if counts { self.limits.clone() } else { self.limits.clone().untimed() };
        let start = Instant::now();
        let reading = limits.start().receive(&self.boards).map_err(while_reading)?.transpose()?;
        let time = if counts { start.elapsed() } else { Duration::ZERO };
        Ok(reading.map(|reading| (reading, time)))
    }
}

fn while_reading(limit: Error) -> Error {
    Error::Limit(format!("{limit} while the board was being read"))
}
