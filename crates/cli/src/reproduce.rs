//! `avoider reproduce`.

use super::options::LimitOptions;
use super::output::Output;
use avoider_basics::ensure;
use avoider_files::atomic::{AtomicFile, Contents};
use avoider_library::Result;
use avoider_paper::{Claim, Reproduce};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// Use small sizes, for a run of a few seconds
    #[arg(long)]
    quick: bool,
    /// Test the claims about large n at this size, or as near to it as each can be played
    #[arg(long, value_parser = clap::value_parser!(u32).range(10..=100_000_000))]
    n: Option<u32>,
    /// Write a self-contained report with plots
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitOptions,
}

pub fn run(arguments: Arguments, output: &mut Output) -> Result<()> {
    let file = arguments
        .html
        .as_deref()
        .map(|path| AtomicFile::create(path, Contents::Report))
        .transpose()?;
    let job = Reproduce::new()
        .quick(arguments.quick)
        .threads(arguments.limits.threads())
        .limits(arguments.limits.limits(output));
    let reproduction = arguments
        .n
        .into_iter()
        .fold(job, Reproduce::n)
        .run_with(|claim| output.show(claim, || describe(claim)))?;
    file.into_iter().try_for_each(|file| file.save(reproduction.html()))?;
    let wrong: Vec<&str> = reproduction
        .claims
        .iter()
        .filter(|claim| claim.contradicted)
        .map(|claim| claim.name)
        .collect();
    ensure!(wrong.is_empty(), Check, "an exact result contradicts {}", wrong.join(", "));
    Ok(())
}

fn describe(claim: &Claim) -> String {
    let Claim { name, claim: statement, sizes, figure, evidence, .. } = claim;
    let against = if claim.opponents.is_empty() {
        String::new()
    } else {
        format!(" (against {})", claim.opponents.join(", "))
    };
    format!(
        "{name}: {statement}\n  sizes     {sizes}\n  found     {figure}\n  evidence  {evidence}{against}"
    )
}
