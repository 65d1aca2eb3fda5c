//! `avoider isolate`.

use super::options::LimitOptions;
use super::output::Output;
use avoider_basics::ensure;
use avoider_basics::room::Room;
use avoider_boards::named;
use avoider_families::Family;
use avoider_formats::source::{self, Reader};
use avoider_library::{Isolate, Result, Rules, Setup, Side};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// A complete graph such as K3000, or a range such as K4..K8; with --exact, any graph or file of graphs
    board: String,
    /// Q or P:Q, each a number or a formula in n such as 0.59n (rounded up)
    #[arg(long, value_name = "P:Q", default_value = "1:1", allow_hyphen_values = true)]
    bias: String,
    /// The game is strict
    #[arg(long, default_value = "strict")]
    rules: Rules,
    /// Who starts: avoider (who touches) or enforcer (who isolates)
    #[arg(long, value_name = "PLAYER", default_value = "avoider")]
    first: Side,
    /// The strategy that touches vertices
    #[arg(long, value_name = "NAME", default_value = "spoiler")]
    avoider: String,
    /// The strategy that isolates them, such as isolate-adaptive
    #[arg(long, value_name = "NAME", default_value = "isolate")]
    enforcer: String,
    /// Find the true value by exact search
    #[arg(long, conflicts_with_all = ["avoider", "enforcer", "record"])]
    exact: bool,
    /// The seed of random strategies
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Write the game's record, which `avoider verify` checks
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitOptions,
}

pub fn run(arguments: Arguments, output: &mut Output) -> Result<()> {
    ensure!(
        arguments.rules == Rules::Strict,
        Input,
        "the isolation game is strict; under monotone rules the starter takes everything"
    );
    ensure!(
        !named::holds_sets(&arguments.board),
        Input,
        "the isolation game is played on a graph, and this is a board of sets"
    );
    let room = Room::within(&arguments.limits.limits(output)).for_search(arguments.exact);
    let reader = Reader { room, ..Reader::of(Some(Family::MinDegree(1))) };
    let mut graphs = source::open(&arguments.board, reader)?.peekable();
    while let Some(graph) = graphs.next() {
        ensure!(
            arguments.record.is_none() || graphs.peek().is_none(),
            Input,
            "a file is written for one board at a time"
        );
        let game = Isolate::on(&Setup::on(graph?, Room::default())?, &arguments.bias)?
            .avoider(&arguments.avoider)
            .enforcer(&arguments.enforcer);
        let game = game
            .first(arguments.first)
            .seed(arguments.seed)
            .threads(arguments.limits.threads())
            .limits(arguments.limits.limits(output));
        let report = if arguments.exact {
            game.exact()
        } else {
            arguments.record.iter().fold(game, Isolate::record).run()
        }?;
        if report.isolated.is_none() {
            output.limit_reached();
        }
        output.show(&report, || avoider_library::text::isolate(&report))?;
        if !output.is_open() {
            break;
        }
    }
    Ok(())
}
