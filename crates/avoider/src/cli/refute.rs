//! `avoider refute`.

use super::options::{GameOptions, LimitOptions};
use super::output::{Output, heading, paragraph};
use crate::{Refute, RefuteReport, Result, Side, Winner};
use avoider_core::names::counted;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    game: GameOptions,
    /// The strategy to test as Avoider, Maker or the first player, such as forest or potential
    #[arg(long, value_name = "NAME", visible_alias = "maker")]
    avoider: Option<String>,
    /// Or the one to test as Enforcer, Breaker or the second player, such as starve
    #[arg(long, value_name = "NAME", visible_alias = "breaker", conflicts_with = "avoider")]
    enforcer: Option<String>,
    /// Write a game that the strategy does not win, which `avoider verify` checks
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitOptions,
}

pub fn run(arguments: Arguments, output: &mut Output) -> Result<()> {
    let side = if arguments.avoider.is_some() { Side::Avoider } else { Side::Enforcer };
    let Some(name) = arguments.avoider.or(arguments.enforcer) else {
        avoider_core::bail!(
            Input,
            "name the strategy to test with --avoider or --enforcer; `avoider list` has them all"
        );
    };
    arguments.game.for_each(arguments.record.is_some(), output, |setup, output| {
        let refute = Refute::new(setup, side, &name).limits(arguments.limits.limits(output));
        let report = arguments.record.iter().fold(refute, Refute::record).run()?;
        if report.refuted.is_none() {
            output.limit_reached();
        }
        output.show(&report, || describe(&report, arguments.record.is_some()))
    })
}

pub fn describe(report: &RefuteReport, recorded: bool) -> String {
    let player = format!("{} `{}`", report.terms.title(report.side), report.strategy);
    let game =
        if recorded { "the record has such a game" } else { "--record FILE writes such a game" };
    let finding = match (report.refuted, report.winner) {
        (None, _) => format!("Unknown: no game that {player} loses was found in time"),
        (Some(false), _) => format!("Not refuted: {player} wins against every opponent"),
        (Some(true), Winner::Draw) => {
            format!("Held to a draw: {player} never loses, but does not always win; {game}")
        }
        (Some(true), _) => format!("Refuted: {player} loses to some opponent; {game}"),
    };
    let mut lines = vec![heading(&report.board, report.family.as_deref(), report.terms), finding];
    lines.push(format!(
        "Searched: {} in {:.3} s",
        counted(report.positions, "position"),
        report.seconds
    ));
    paragraph(lines, &report.notes)
}
