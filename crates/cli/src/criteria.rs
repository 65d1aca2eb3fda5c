//! `avoider criteria`.

use super::options::{GameOptions, LimitOptions, Use};
use super::output::Output;
use avoider_library::Result;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    limits: LimitOptions,
}

pub fn run(arguments: Arguments, output: &mut Output) -> Result<()> {
    arguments.game.for_each(
        Use { writes: false, searches: false },
        &arguments.limits,
        output,
        |setup, output| {
            let report = avoider_library::criteria(setup, &arguments.limits.limits(output))?;
            output.show(&report, || avoider_library::text::criteria(&report))
        },
    )
}
