//! `avoider verify`.

use super::options::LimitOptions;
use super::output::{Output, heading};
use crate::{Evidence, Result, Verified, Winner};
use avoider_core::names::counted;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// A file from `play --record` or `solve --proof`, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    limits: LimitOptions,
}

pub fn run(arguments: Arguments, output: &mut Output) -> Result<()> {
    let limits = arguments.limits.limits(output);
    let verified = match arguments.file.to_str() {
        Some("-") => avoider_check::verify(std::io::stdin().lock(), 0, &limits.start())?,
        _ => crate::verify(&arguments.file, &limits)?,
    };
    if verified.winner == Winner::Unknown {
        output.limit_reached();
    }
    output.show(&verified, || describe(&verified))
}

pub fn describe(verified: &Verified) -> String {
    let heading = heading(&verified.board, verified.family.as_deref(), verified.terms);
    if verified.evidence == Evidence::Proof {
        let from =
            verified.from.as_ref().map_or(String::new(), |moves| format!("\nAfter: {moves}"));
        let result = match verified.winner {
            Winner::Draw => "each player can force at least a draw".into(),
            winner => format!("{} wins against every opponent", winner.title()),
        };
        return format!(
            "{heading}{from}\nValid proof: {} checked\nProved: {result}",
            counted(verified.checked, "position")
        );
    }
    let basis = match verified.evidence {
        Evidence::Witness => "its witness was checked",
        Evidence::Recomputed => "no short witness; recomputed by the checker's own code",
        Evidence::Repeated => "no short witness; recomputed by the same search that `play` uses",
        _ => "the search for the verdict did not finish",
    };
    format!(
        "{heading}\nValid record: {}, all legal\nWinner of this one game: {} ({basis})",
        counted(verified.checked, "turn"),
        verified.winner.title()
    )
}
