//! `avoider play`.

use super::options::{GameOptions, LimitOptions, Use};
use super::output::Output;
use avoider_library::{Play, Result, Side, Storage, Winner};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    game: GameOptions,
    #[arg(long, value_name = "NAME", visible_aliases = ["maker", "client"], help = super::list::strategy_help(Side::Avoider))]
    avoider: Option<String>,
    #[arg(long, value_name = "NAME", visible_aliases = ["breaker", "waiter"], help = super::list::strategy_help(Side::Enforcer))]
    enforcer: Option<String>,
    /// The seed of random strategies
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Also count the sets that the side with bias P owns in the end
    #[arg(long)]
    score: bool,
    /// Write the game's record, which `avoider verify` checks
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// List every edge in the record, with no blocks
    #[arg(long, requires = "record")]
    expand: bool,
    /// Write Avoider's final graph, as .g6, .s6, .edges or .dot
    #[arg(long, value_name = "FILE")]
    graph: Option<PathBuf>,
    /// Store the board as runs or as a matrix; the game is the same [default: the better one]
    #[arg(long)]
    storage: Option<Storage>,
    #[command(flatten)]
    limits: LimitOptions,
}

pub fn run(arguments: Arguments, output: &mut Output) -> Result<()> {
    let writes = arguments.record.is_some() || arguments.graph.is_some();
    arguments.game.for_each(
        Use { writes, searches: false },
        &arguments.limits,
        output,
        |setup, output| {
            let play = Play::new(setup)
                .threads(arguments.limits.threads())
                .limits(arguments.limits.limits(output));
            let play = arguments.avoider.iter().fold(play, |play, name| play.avoider(name));
            let play = arguments.enforcer.iter().fold(play, |play, name| play.enforcer(name));
            let play = arguments
                .record
                .iter()
                .fold(play.seed(arguments.seed).expand(arguments.expand), Play::record);
            let play = if arguments.score { play.score() } else { play };
            let play = arguments.graph.iter().fold(play, Play::graph);
            let mut report = arguments.storage.into_iter().fold(play, Play::storage).run()?;
            if report.winner == Winner::Unknown {
                output.limit_reached();
            }
            if writes && !report.finished {
                report.notes.push("no file was written".into());
            }
            output.show(&report, || avoider_library::text::play(&report))
        },
    )
}
