//! Plays positional games under a referee, on up to millions of vertices, and solves small ones.
//!
//! In an Avoider-Enforcer game two players claim the elements of a board, and Avoider must never
//! own a whole losing set. A [`Setup`] describes a game, [`Play`] runs two strategies on it,
//! [`Solve`] finds its winner, and [`verify()`] checks a record or a proof with separate code.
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

pub use avoider_explain::{Explain, Explanation, Reason, Step};
pub use avoider_library::{
    Across, Audit, Basis, Caption, CriteriaReport, Criterion, Description, Element, Error,
    Estimate, Euler, Evidence, Figure, FigureFormat, FileOptions, Finding, Format, Game, Isolate,
    IsolateReport, Job, Label, Limits, Measure, Play, PlayReport, Progress, Rated, Result, Row,
    Rulebook, Rules, Score, Settings, Setup, Side, Solve, SolveReport, Stage, Storage, Strategy,
    Summary, Sweep, SweepReport, Taken, Technique, Threshold, ThresholdReport, Tournament,
    TournamentCell, Turn, Verified, Winner, Witness, criteria, draw, thresholds_latex, verify,
};
pub use avoider_paper::{Claim, ClaimEvidence, Reproduce, Reproduction};
pub use avoider_refute::{LineTurn, Refute, RefuteReport, Tried};
