//! Standard output, the progress bar, Ctrl-C, SIGTERM and the exit status.

use avoider_library::{Error, Limits, Progress, Result};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::io::{ErrorKind, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

/// Quick jobs show no bar.
const QUIET: Duration = Duration::from_millis(300);

pub struct Output {
    pub json: bool,
    /// How long the board at hand took to read, which counts against the time limit.
    pub reading_time: Duration,
    bar: ProgressBar,
    interrupted: Arc<AtomicBool>,
    saw_ctrl_c: Arc<AtomicBool>,
    /// Whether the reader has gone, as `head` does.
    closed: bool,
    shown: bool,
    status: u8,
}

impl Output {
    pub fn new(json: bool) -> Output {
        let interrupted = Arc::new(AtomicBool::new(false));
        let saw_ctrl_c = Arc::new(AtomicBool::new(false));
        let flags = [&interrupted, &saw_ctrl_c].map(Arc::clone);
        // The first Ctrl-C asks for an orderly end, and the second insists.
        let _ = ctrlc::set_handler(move || {
            flags[1].store(true, Relaxed);
            if flags[0].swap(true, Relaxed) {
                die_of_ctrl_c();
            }
        });
        // A scheduler asks in this way, perhaps more than once, and insists with SIGKILL.
        let _ = signal_hook::flag::register(signal_hook::consts::SIGTERM, Arc::clone(&interrupted));
        Output {
            json,
            reading_time: Duration::ZERO,
            bar: ProgressBar::hidden(),
            interrupted,
            saw_ctrl_c,
            closed: false,
            shown: false,
            status: 0,
        }
    }

    /// Limits that follow Ctrl-C and drive the progress bar.
    pub fn watched(&self) -> Limits {
        let limits =
            Limits::default().stop_on(Arc::clone(&self.interrupted)).after(self.reading_time);
        let bar = self.bar.clone();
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
        self.saw_ctrl_c.store(false, Relaxed);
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
        self.stream(&text.trim_end_matches('\n'))
    }

    /// Prints a text that may be too long to hold.
    pub fn stream(&mut self, text: &impl std::fmt::Display) -> Result<()> {
        self.clear();
        let mut out = std::io::BufWriter::new(std::io::stdout().lock());
        match writeln!(out, "{text}").and_then(|()| out.flush()) {
            Err(cause) if cause.kind() == ErrorKind::BrokenPipe => self.closed = true,
            Err(cause) => return Err(Error::Input(format!("cannot write the output: {cause}"))),
            Ok(()) => {}
        }
        Ok(())
    }

    pub fn warn(&self, warning: &str) {
        let _ = writeln!(std::io::stderr(), "warning: {warning}");
    }

    /// Says something beside an output that has no room for it, such as CSV or a figure.
    pub fn aside(&self, line: &str) {
        self.clear();
        let _ = writeln!(std::io::stderr(), "{line}");
    }

    fn clear(&self) {
        self.bar.finish_and_clear();
        self.bar.set_draw_target(ProgressDrawTarget::hidden());
        self.bar.reset();
    }

    /// Reports an error, if there was one, and gives the exit status.
    pub fn finish(self, result: Result<()>) -> u8 {
        self.clear();
        let status = match result {
            Ok(()) if self.interrupted.load(Relaxed) => 3,
            Ok(()) => self.status,
            Err(error) => {
                let _ = writeln!(std::io::stderr(), "error: {error}");
                error.exit_status()
            }
        };
        if self.saw_ctrl_c.load(Relaxed) {
            die_of_ctrl_c();
        }
        status
    }
}

/// A shell ends its loop or its script only if the command has died of the signal.
fn die_of_ctrl_c() {
    avoider_files::atomic::discard_and(|| {
        drop(signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGINT))
    });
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
