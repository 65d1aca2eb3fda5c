//! `avoider verify`.

use super::options::LimitOptions;
use super::output::Output;
use avoider_library::{Result, Winner};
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
    let watch = limits.start();
    // Any input may be a pipe that keeps silent.
    let verified = watch.wait_for(move || match arguments.file.to_str() {
        Some("-") => avoider_check::verify(std::io::stdin().lock(), 0, &limits.start()),
        _ => avoider_library::verify(&arguments.file, &limits),
    })?;
    if verified.winner == Winner::Unknown {
        output.limit_reached();
    }
    output.show(&verified, || avoider_library::text::verify(&verified))
}
