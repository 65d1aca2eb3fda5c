//! Checks records and explanations, and hands proofs to `avoider_kernel`. It depends on neither the
//! referee nor the solver, and takes the rules and the families from the kernel.
//!
//! This crate is internal to `avoider`: only what that crate re-exports is stable.

pub mod argument;
mod blocks;
mod explanation;
pub mod host;
mod record;
mod verdict;
mod verified;

pub use explanation::check as check_argument;
pub use record::{Onlooker, Seen};
pub use verified::{Evidence, Proved, Replayed, Verified};

use avoider_basics::limits::Watch;
use avoider_basics::{Result, ensure};
use avoider_families::Family;
use avoider_kernel::lines::Lines;
use avoider_kernel::refusal::{Checked, Refusal, quoted};
use host::{Job, Judge};
use serde::Deserialize;
use std::io::BufRead;
use verified::FileKind;

/// Checks a file of about `size` bytes. A refusal names the line.
pub fn verify(input: impl BufRead, size: u64, watch: &Watch) -> Result<Verified> {
    verify_with(input, size, watch, &Family::judge)
}

/// The same, with witnesses from a search of the caller's. A test plants a fault in it.
pub fn verify_with(
    input: impl BufRead,
    size: u64,
    watch: &Watch,
    judge: &Judge,
) -> Result<Verified> {
    let job = &Job::new(watch, size, judge);
    let lines = &mut Lines::new(input, job);
    match job.run(|| kind(lines))? {
        FileKind::Record => Ok(record::verify(lines, job, None)?.verified),
        FileKind::Proof => Ok(Proved::of(lines, job)?.verified),
    }
}

/// Checks a record, and shows its turns on the way.
pub fn replay(
    input: impl BufRead,
    size: u64,
    watch: &Watch,
    onlooker: &mut Onlooker,
) -> Result<Replayed> {
    let job = &Job::new(watch, size, &Family::judge);
    let lines = &mut Lines::new(input, job);
    let is_record = job.run(|| kind(lines))? == FileKind::Record;
    ensure!(is_record, Input, "this is a proof, and not the record of one game");
    record::verify(lines, job, Some(onlooker))
}

/// Checks a proof, and gives the game that it is about.
pub fn proved(input: impl BufRead, size: u64, watch: &Watch) -> Result<Proved> {
    let job = &Job::new(watch, size, &Family::judge);
    let lines = &mut Lines::new(input, job);
    let is_proof = job.run(|| kind(lines))? == FileKind::Proof;
    ensure!(is_proof, Input, "this is the record of one game, and not a proof");
    Proved::of(lines, job)
}

/// Reads the format from the first line.
fn kind(lines: &mut Lines) -> Checked<FileKind> {
    #[derive(Deserialize)]
    struct Format {
        format: String,
        version: u64,
    }
    let has_line = lines.advance()?;
    let cause = match lines.parse() {
        _ if !has_line => "the file is empty".into(),
        Ok(Format { format, version }) => match (format.as_str(), version) {
            ("avoider-record", 1..=4) => return Ok(FileKind::Record),
            ("avoider-proof", 1..=4) => return Ok(FileKind::Proof),
            ("avoider-record" | "avoider-proof", _) => {
                format!("version {version} of {format} needs a newer avoider")
            }
            _ => format!("the format {} is not known", quoted(&format)),
        },
        Err(_) => format!("line {}: this is not the header of a record or a proof", lines.number()),
    };
    Err(Refusal::Unreadable(cause))
}
