//! Standard output, the progress bar, Ctrl-C and the exit status.

pub use avoider_core::board::heading;

use crate::{Error, Limits, Progress, Result};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::io::{ErrorKind, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

/// Quick jobs show no bar.
const QUIET: Duration = Duration::from_millis(300);

pub struct Output {
    pub json: bool,
    bar: ProgressBar,
    interrupted: Arc<AtomicBool>,
    /// Whether the reader has gone, as `head` does.
    closed: bool,
    shown: bool,
    status: u8,
}

impl Output {
    pub fn new(json: bool) -> Output {
        let interrupted = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&interrupted);
        // The first Ctrl-C asks for an orderly end, and the second insists.
        let _ = ctrlc::set_handler(move || {
            if flag.swap(true, Relaxed) {
                std::process::exit(3);
            }
        });
        Output {
            json,
            bar: ProgressBar::hidden(),
            interrupted,
            closed: false,
            shown: false,
            status: 0,
        }
    }

    /// Limits that follow Ctrl-C and drive the progress bar.
    pub fn watched(&self) -> Limits {
        let (limits, bar) =
            (Limits::default().stop_on(Arc::clone(&self.interrupted)), self.bar.clone());
        if std::io::stderr().is_terminal() {
            limits.progress(move |progress| draw(&bar, progress))
        } else {
            limits
        }
    }

    /// Whether there is a point in starting on another board.
    pub fn is_open(&self) -> bool {
        !self.closed && !self.interrupted.load(Relaxed)
    }

    /// For a command whose usual end is Ctrl-C.
    pub fn forgive_interruption(&self) {
        self.interrupted.store(false, Relaxed);
    }

    /// Notes that an answer was `unknown`.
    pub fn limit_reached(&mut self) {
        self.status = 3;
    }

    /// Prints a result as JSON, or as a paragraph.
    pub fn show(
        &mut self,
        value: &impl serde::Serialize,
        text: impl FnOnce() -> String,
    ) -> Result<()> {
        let gap = if std::mem::replace(&mut self.shown, true) { "\n" } else { "" };
        self.row(value, &if self.json { String::new() } else { format!("{gap}{}", text()) })
    }

    /// Prints a result as JSON, or as one line.
    pub fn row(&mut self, value: &impl serde::Serialize, text: &str) -> Result<()> {
        if self.json {
            self.print(&serde_json::to_string(value).expect("reports are plain data"))
        } else {
            self.print(text)
        }
    }

    pub fn print(&mut self, text: &str) -> Result<()> {
        self.clear();
        match writeln!(std::io::stdout(), "{}", text.trim_end_matches('\n')) {
            Err(cause) if cause.kind() == ErrorKind::BrokenPipe => self.closed = true,
            Err(cause) => return Err(Error::Input(format!("cannot write the output: {cause}"))),
            Ok(()) => {}
        }
        Ok(())
    }

    pub fn warn(&self, warning: &str) {
        let _ = writeln!(std::io::stderr(), "warning: {warning}");
    }

    fn clear(&self) {
        self.bar.finish_and_clear();
        self.bar.set_draw_target(ProgressDrawTarget::hidden());
        self.bar.reset();
    }

    /// Reports an error, if there was one, and gives the exit status.
    pub fn finish(self, result: Result<()>) -> u8 {
        self.clear();
        let Err(error) = result else {
            return if self.interrupted.load(Relaxed) { 3 } else { self.status };
        };
        let _ = writeln!(std::io::stderr(), "error: {error}");
        error.exit_status()
    }
}

fn draw(bar: &ProgressBar, progress: Progress) {
    if bar.is_hidden() {
        if bar.elapsed() < QUIET {
            return;
        }
        let template = match progress.total {
            Some(_) => "{bar:40} {percent:>3}% of the {msg}, {elapsed}",
            None => "{spinner} {human_pos} {msg}, {elapsed}",
        };
        bar.set_style(ProgressStyle::with_template(template).expect("the template is fixed"));
        bar.set_message(progress.unit);
        bar.set_length(progress.total.unwrap_or(u64::MAX));
        bar.set_draw_target(ProgressDrawTarget::stderr());
    }
    bar.set_position(progress.done);
}

/// The lines of a report, followed by its notes.
pub fn paragraph(mut lines: Vec<String>, notes: &[String]) -> String {
    lines.extend(notes.iter().map(|note| format!("Note: {note}")));
    lines.join("\n")
}

/// Aligned columns, indented. `right` says which are aligned to the right.
pub fn table(rows: &[Vec<String>], right: impl Fn(usize) -> bool) -> String {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let width = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.chars().count()).max()
    };
    let widths: Vec<usize> = (0..columns).filter_map(width).collect();
    let cell = |(column, (cell, &width)): (usize, (&String, &usize))| match right(column) {
        true => format!("  {cell:>width$}"),
        false => format!("  {cell:width$}"),
    };
    let line = |row: &Vec<String>| {
        row.iter().zip(&widths).enumerate().map(cell).collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}
