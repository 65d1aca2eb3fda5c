//! Checks records, proofs and witnesses with code and data structures of its own. It depends on
//! neither the referee nor the solver, and has its own statement of each family, so a fault in one
//! of them cannot hide here too.
//!
//! This crate is internal to `avoider`: only what that crate re-exports is stable.

mod blocks;
mod components;
pub mod family;
mod header;
mod lines;
mod named;
mod proof;
mod record;
mod rules;
mod setting;
mod verdict;
mod verified;
pub mod witness;

pub use proof::argument::check as check_argument;
pub use setting::Suggest;
pub use verified::{Evidence, Onlooker, Proved, Replayed, Verified};

use avoider_core::family::Family;
use avoider_core::limits::Watch;
use avoider_core::names::quoted;
use avoider_core::{Error, Result, bail, ensure};
use lines::Lines;
use serde::Deserialize;
use setting::Setting;
use std::io::BufRead;
use verified::FileKind;

#[derive(Deserialize)]
struct Format {
    format: String,
    version: u64,
}

/// Checks a file of about `size` bytes. A refusal names the line.
pub fn verify(input: impl BufRead, size: u64, watch: &Watch) -> Result<Verified> {
    verify_with(input, size, watch, &Family::judge)
}

/// The same, with witnesses from a search of the caller's. A test plants a fault in it.
pub fn verify_with(
    input: impl BufRead,
    size: u64,
    watch: &Watch,
    suggest: &Suggest,
) -> Result<Verified> {
    let setting = Setting { watch, suggest };
    let mut lines = Lines::new(input, size, watch);
    match kind(&mut lines)? {
        FileKind::Record => Ok(record::verify(&mut lines, size, setting, None)?.0),
        FileKind::Proof => proof::verify(&mut lines, setting),
    }
}

/// Checks a record, and shows its turns on the way.
pub fn replay(
    input: impl BufRead,
    size: u64,
    watch: &Watch,
    onlooker: &mut Onlooker,
) -> Result<Replayed> {
    let setting = Setting { watch, suggest: &Family::judge };
    let mut lines = Lines::new(input, size, watch);
    let is_record = kind(&mut lines)? == FileKind::Record;
    ensure!(is_record, Input, "this is a proof, and not the record of one game");
    Ok(record::verify(&mut lines, size, setting, Some(onlooker))?.1)
}

/// Checks a proof, and gives the game that it is about.
pub fn proved(input: impl BufRead, size: u64, watch: &Watch) -> Result<Proved> {
    let setting = Setting { watch, suggest: &Family::judge };
    let mut lines = Lines::new(input, size, watch);
    let is_proof = kind(&mut lines)? == FileKind::Proof;
    ensure!(is_proof, Input, "this is the record of one game, and not a proof");
    let header = lines.parse()?;
    let (board, rulebook) = header::read(&lines, FileKind::Proof, setting)?;
    Ok(Proved { header, board, rulebook, verified: proof::verify(&mut lines, setting)? })
}

/// Reads the format from the first line.
fn kind(lines: &mut Lines) -> Result<FileKind> {
    ensure!(lines.advance()?, Input, "the file is empty");
    let not_ours = |_| {
        Error::Input(format!(
            "line {}: this is not the header of a record or a proof",
            lines.number()
        ))
    };
    let Format { format, version } = lines.parse().map_err(not_ours)?;
    match (format.as_str(), version) {
        ("avoider-record", 1..=3) => Ok(FileKind::Record),
        ("avoider-proof", 1..=3) => Ok(FileKind::Proof),
        ("avoider-record" | "avoider-proof", _) => {
            bail!(Input, "version {version} of {format} needs a newer avoider")
        }
        _ => bail!(Input, "the format {} is not known", quoted(&format)),
    }
}
