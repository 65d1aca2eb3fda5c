//! `avoider refute`.

use super::options::{GameOptions, LimitOptions, Use};
use super::output::Output;
use avoider_library::{Result, Side};
use avoider_refute::Refute;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    game: GameOptions,
    /// The strategy to test as Avoider, Maker or the first player, such as forest or potential
    #[arg(long, value_name = "NAME", visible_aliases = ["maker", "client"])]
    avoider: Option<String>,
    /// Or the one to test as Enforcer, Breaker or the second player, such as starve
    #[arg(long, value_name = "NAME", visible_aliases = ["breaker", "waiter"], conflicts_with = "avoider")]
    enforcer: Option<String>,
    /// The number of games in the random search [default: 1000, and fewer on large boards]
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// The seed of the random search and of random strategies
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Write a game that the strategy does not win, which `avoider verify` checks
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitOptions,
}

pub fn run(arguments: Arguments, output: &mut Output) -> Result<()> {
    let side = if arguments.avoider.is_some() { Side::Avoider } else { Side::Enforcer };
    let Some(name) = arguments.avoider.or(arguments.enforcer) else {
        avoider_basics::bail!(
            Input,
            "name the strategy to test with --avoider or --enforcer; `avoider list` has them all"
        );
    };
    arguments.game.for_each(
        Use { writes: arguments.record.is_some(), searches: false },
        &arguments.limits,
        output,
        |setup, output| {
            let refute = Refute::new(setup, side, &name).limits(arguments.limits.limits(output));
            let refute =
                arguments.games.into_iter().fold(refute.seed(arguments.seed), Refute::games);
            let report = arguments.record.iter().fold(refute, Refute::record).run()?;
            if report.refuted.is_none() {
                output.limit_reached();
            }
            output.show(&report, || {
                avoider_refute::text::describe(&report, arguments.record.is_some())
            })
        },
    )
}
