//! The calls that users make and the reports that they get: `Setup`, `Play`, `Solve`, `Sweep` and the rest.
//!
//! This crate is internal to `avoider`: only what that crate re-exports is stable.

pub mod audit;
pub mod checkpointing;
pub mod conclusion;
pub mod criteria;
pub mod csv_line;
pub mod description;
pub mod draw;
pub mod isolate;
pub mod phrases;
pub mod play;
pub mod position;
pub mod report;
pub mod score;
mod scoring;
mod setup;
pub mod solution;
pub mod solve;
pub mod sweep;
pub mod text;
pub mod verify;

pub use audit::Audit;
pub use avoider_arena::plan::StorageKind as Storage;
pub use avoider_arena::player::Strategy;
pub use avoider_arena::turn::Turn;
pub use avoider_basics::limits::{Limits, Progress};
pub use avoider_basics::{Error, Result};
pub use avoider_check::{Evidence, Verified};
pub use avoider_families::criteria::{Criterion, Finding};
pub use avoider_families::labels::{Element, Label};
pub use avoider_families::witness::Witness;
pub use avoider_figure::{Caption, Figure, FigureFormat};
pub use avoider_formats::source::{FileOptions, Format};
pub use avoider_rules::{Game, Rulebook, Rules, Side, Winner};
pub use avoider_solver::Technique;
pub use avoider_solver::thresholds::{Threshold, ThresholdReport};
pub use criteria::{CriteriaReport, criteria};
pub use description::Description;
pub use draw::latex::table as thresholds_latex;
pub use isolate::{Isolate, IsolateReport};
pub use play::Play;
pub use report::{Euler, PlayReport, Stage};
pub use score::Score;
pub use setup::Setup;
pub use solution::{Rated, SolveReport, Taken};
pub use solve::Solve;
pub use sweep::{
    Across, Basis, Estimate, Job, Ledger, Measure, OwnCode, Row, Settings, Summary, Sweep,
    SweepReport, SweepTable, Tournament, TournamentCell,
};
pub use verify::{is_stored, verify};
