//! Checks records, proofs and witnesses with code and data structures of its own. It depends on neither
//! the referee nor the solver, so a fault in one of them cannot hide here too.
//!
//! This crate is internal to `avoider`: only what that crate re-exports is stable.

mod components;
mod header;
mod ledger;
mod lines;
mod proof;
mod record;
mod verdict;
pub mod witness;

use avoider_core::board::Board;
use avoider_core::limits::Watch;
use avoider_core::names::quoted;
use avoider_core::rules::{Side, Terms, Winner};
use avoider_core::witness::Witness;
use avoider_core::{Error, Result, bail, ensure, words};
use lines::Lines;
use serde::{Deserialize, Serialize};
use std::io::BufRead;

words! {
    /// What a verified verdict rests on.
    #[non_exhaustive]
    Evidence, "evidence" {
        /// A witness, checked by separate code.
        Witness = "witness",
        /// There is no short witness, and the checker worked the verdict out with its own code.
        Recomputed = "recomputed",
        /// There is no short witness, and the search that gave the verdict was run again.
        Repeated = "recomputed-by-same-search",
        /// A strategy that wins against every opponent.
        Proof = "proof",
        /// The moves are legal, but the verdict is not known.
        None = "none",
    }
}

/// What a file was found to show.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Verified {
    /// `"record"`, one game that was played; or `"proof"`, a strategy that always wins.
    pub kind: &'static str,
    /// The board's name.
    pub board: String,
    /// The family's name, if the losing sets are not listed.
    pub family: Option<String>,
    /// The rules, the bias and the starter.
    #[serde(flatten)]
    pub terms: Terms,
    /// The winner.
    pub winner: Winner,
    /// What the verdict rests on.
    pub evidence: Evidence,
    /// How many turns or positions were checked.
    pub checked: u64,
    /// For a proof that does not start at the beginning: the moves to its position.
    pub from: Option<String>,
}

#[derive(Deserialize)]
struct Format {
    format: String,
    version: u64,
}

/// What a record holds beside its turns.
pub struct Replayed {
    /// The board.
    pub board: Board,
    /// The rules.
    pub terms: Terms,
    /// The winner.
    pub winner: Winner,
    /// The witness, which has been checked.
    pub witness: Option<Witness>,
}

/// Is shown each turn of a record: who took which edges. Element e of a board of sets is `[e, _]`.
pub type Onlooker<'a> = dyn FnMut(&Board, Terms, Side, &mut dyn Iterator<Item = [u32; 2]>) + 'a;

/// Checks a file of about `size` bytes. A refusal names the line.
pub fn verify(input: impl BufRead, size: u64, watch: &Watch) -> Result<Verified> {
    let mut lines = Lines::new(input, size, watch);
    if is_record(&mut lines)? {
        Ok(record::verify(&mut lines, size, watch, None)?.0)
    } else {
        proof::verify(&mut lines, watch)
    }
}

/// Checks a record, and shows its turns on the way.
pub fn replay(
    input: impl BufRead,
    size: u64,
    watch: &Watch,
    onlooker: &mut Onlooker,
) -> Result<Replayed> {
    let mut lines = Lines::new(input, size, watch);
    ensure!(is_record(&mut lines)?, Input, "this is a proof, and not the record of one game");
    Ok(record::verify(&mut lines, size, watch, Some(onlooker))?.1)
}

/// Reads the format from the first line; false for a proof.
fn is_record(lines: &mut Lines) -> Result<bool> {
    ensure!(lines.advance()?, Input, "the file is empty");
    let not_ours = |_| {
        Error::Input(format!(
            "line {}: this is not the header of a record or a proof",
            lines.number()
        ))
    };
    let Format { format, version } = lines.parse().map_err(not_ours)?;
    match (format.as_str(), version) {
        ("avoider-record", 1) => Ok(true),
        ("avoider-proof", 1) => Ok(false),
        ("avoider-record" | "avoider-proof", _) => {
            bail!(Input, "version {version} of {format} needs a newer avoider")
        }
        _ => bail!(Input, "the format {} is not known", quoted(&format)),
    }
}
