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
//! [`Explain`] says why a game is won, and [`Sweep`] runs a grid of games.
//! [`criteria()`] tries sufficient conditions for a win, and [`Refute`] tests a strategy against
//! every opponent. Implement [`Strategy`] to bring a player of your own; `examples/own_strategy.rs` shows how.

mod audit;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod conclusion;
mod criteria;
mod csv_line;
mod description;
pub mod draw;
mod explain;
mod isolate;
mod keeping;
mod phrases;
mod play;
mod refute;
mod report;
mod reproduce;
#[doc(hidden)]
pub mod routes;
#[cfg(feature = "server")]
#[doc(hidden)]
pub mod server;
mod setup;
mod solution;
mod solve;
mod sweep;
#[doc(hidden)]
pub mod text;
mod verify;

pub use crate::draw::latex::table as thresholds_latex;
pub use audit::Audit;
pub use avoider_arena::plan::StorageKind as Storage;
pub use avoider_arena::player::Strategy;
pub use avoider_arena::turn::Turn;
pub use avoider_check::{Evidence, Verified};
pub use avoider_core::about::About;
pub use avoider_core::criteria::{Criterion, Finding};
pub use avoider_core::labels::{Element, Label};
pub use avoider_core::limits::{Limits, Progress};
pub use avoider_core::rules::{Game, Rules, Side, Terms, Winner};
pub use avoider_core::source::{FileOptions, Format};
pub use avoider_core::witness::Witness;
pub use avoider_core::{Error, Result};
pub use avoider_figure::{Figure, FigureFormat};
pub use avoider_lab::explanation::Reason;
pub use avoider_lab::thresholds::{Threshold, ThresholdReport};
pub use avoider_solver::Technique;
pub use criteria::{CriteriaReport, criteria};
pub use description::Description;
pub use explain::{Explain, Explanation, Step};
pub use isolate::{Isolate, IsolateReport};
pub use play::Play;
pub use refute::{LineTurn, Refute, RefuteReport, Tried};
pub use report::{Euler, PlayReport, Stage};
pub use reproduce::{Claim, ClaimEvidence, Reproduce, Reproduction};
pub use setup::Setup;
pub use solution::{Rated, SolveReport, Taken};
pub use solve::Solve;
pub use sweep::{
    Across, Basis, Estimate, Job, Measure, Row, Settings, Summary, Sweep, SweepReport, Tournament,
    TournamentCell,
};
#[doc(hidden)]
pub use sweep::{Ledger, OwnCode, SweepTable};
#[doc(hidden)]
pub use verify::is_stored;
pub use verify::verify;
