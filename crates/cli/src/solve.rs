//! `avoider solve`.

use super::options::{GameOptions, SearchOptions, Use};
use super::output::Output;
use avoider_library::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    game: GameOptions,
    /// Start after these moves, such as '0-1 2-3', and rate each move there; a / ends a turn
    #[arg(long, value_name = "MOVES")]
    from: Option<String>,
    /// Write the winner's strategy, which `avoider verify` checks
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    /// Find how many sets the side with bias P ends up owning
    #[arg(long)]
    score: bool,
    #[command(flatten)]
    search: SearchOptions,
}

pub fn run(arguments: Arguments, output: &mut Output) -> Result<()> {
    arguments.game.for_each(
        Use {
            writes: arguments.proof.is_some() || arguments.search.checkpoint.is_some(),
            searches: true,
        },
        &arguments.search.limits,
        output,
        |setup, output| {
            let solve = arguments.search.solve(setup, output);
            let solve = if arguments.score { solve.score() } else { solve };
            let solve = arguments.from.iter().fold(solve, |solve, moves| solve.from(moves));
            let solve = arguments
                .search
                .checkpoint
                .iter()
                .fold(solve, |solve, path| solve.checkpoint(path));
            let report =
                arguments.proof.iter().fold(solve, |solve, path| solve.proof(path)).run()?;
            if !report.complete {
                output.limit_reached();
            }
            output.show(&report, || avoider_library::text::solve(&report))
        },
    )
}
