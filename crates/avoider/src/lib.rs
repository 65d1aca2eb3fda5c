//! Plays positional games under a referee, on up to millions of vertices, and solves small ones.
//!
//! In an Avoider-Enforcer game two players claim the elements of a board, and Avoider must never
//! own a whole losing set. A [`Setup`] describes a game, [`Play`] runs two strategies on it,
//! [`Solve`] finds its winner, and [`verify`] checks a record or a proof with separate code.
//!
//! ```
//! use avoider::{Play, Setup, Winner};
//!
//! let setup = Setup::new("K100000", "two-cycles")?.bias("200 n ln n")?;
//! let report = Play::new(&setup).avoider("forest").enforcer("starve").run()?;
//! assert_eq!(report.winner, Winner::Avoider);
//! assert_eq!((report.rounds, report.cycle_rank), (22, Some(0)));
//! # Ok::<(), avoider::Error>(())
//! ```
//!
//! [`Sweep`] runs a grid of games.
//! [`criteria()`] tries sufficient conditions for a win, and [`Refute`] tests a strategy against
//! every opponent. Implement [`Strategy`] to bring a player of your own; `examples/own_strategy.rs` shows how.

#[doc(hidden)]
pub mod cli;
mod criteria;
mod csv_line;
pub mod draw;
mod isolate;
mod play;
mod refute;
mod report;
mod reproduce;
mod serve;
mod setup;
mod solve;
mod sweep;

pub use avoider_arena::plan::Layout as Storage;
pub use avoider_arena::referee::Turn;
pub use avoider_arena::strategy::Strategy;
pub use avoider_check::{Evidence, Verified};
pub use avoider_core::criteria::{Criterion, Finding};
pub use avoider_core::labels::{Element, Label};
pub use avoider_core::limits::{Limits, Progress};
pub use avoider_core::rules::{Game, Rules, Side, Terms, Winner};
pub use avoider_core::source::Format;
pub use avoider_core::witness::Witness;
pub use avoider_core::{Error, Result};
pub use avoider_lab::figure::{Figure, FigureFormat};
pub use avoider_lab::thresholds::{Threshold, ThresholdReport};
pub use avoider_solver::Technique;
pub use criteria::{CriteriaReport, criteria};
pub use isolate::{Isolate, IsolateReport};
pub use play::Play;
pub use refute::{Refute, RefuteReport};
pub use report::{Euler, PlayReport, Stage};
pub use reproduce::{Claim, ClaimEvidence, Reproduce, Reproduction};
pub use setup::Setup;
pub use solve::{Rated, Solve, SolveReport, Taken};
#[doc(hidden)]
pub use sweep::Ledger;
pub use sweep::{
    Across, Basis, Estimate, Job, Measure, Row, Settings, Summary, Sweep, SweepReport,
};

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

/// Checks a record or a proof, with code that is separate from the referee and the solver.
///
/// A file that is cut short, has an illegal step or states a wrong result gives [`Error::Check`],
/// with the line.
pub fn verify(path: impl AsRef<Path>, limits: &Limits) -> Result<Verified> {
    with_file(path.as_ref(), |input, size| avoider_check::verify(input, size, &limits.start()))
}

/// Hands over a file and its size. An error names the file.
fn with_file<T>(path: &Path, read: impl FnOnce(BufReader<File>, u64) -> Result<T>) -> Result<T> {
    let file = File::open(path).map_err(|cause| Error::file(path, cause))?;
    let size = file.metadata().map_or(0, |about| about.len());
    read(BufReader::with_capacity(1 << 16, file), size).map_err(|error| error.at(path.display()))
}
