//! `avoider explain`.

use super::options::{GameOptions, LimitOptions, Use};
use super::output::Output;
use avoider_explain::{Explain, Reason};
use avoider_library::Result;

/// Two shared options mean a little more here.
fn reworded(option: clap::Arg) -> clap::Arg {
    match option.get_id().as_str() {
        "board" => option.help("A name such as K7, grid:5x6 or hex:4 (see `avoider list`), a file of sets or graphs, or a proof"),
        "threads" => option.help("Threads for the search [default: 1, with which every machine gives the same explanation]"),
        _ => option,
    }
}

#[derive(clap::Args)]
#[command(mut_args = reworded)]
pub struct Arguments {
    #[command(flatten)]
    game: GameOptions,
    /// Start after these moves, such as '0-1 2-3'; a / ends a turn
    #[arg(long, value_name = "MOVES")]
    from: Option<String>,
    /// Pass over the reasons before this one: count, criterion, pairing, theorem, strategy, cases
    #[arg(long)]
    reason: Option<Reason>,
    /// Cut a tree of cases after so many turns of the opponent's [default: as many as can be read]
    #[arg(long, value_name = "TURNS")]
    depth: Option<u32>,
    /// Print LaTeX with TikZ figures
    #[arg(long, conflicts_with = "json")]
    latex: bool,
    #[command(flatten)]
    limits: LimitOptions,
}

impl Arguments {
    fn show(&self, explain: Explain, output: &mut Output) -> Result<()> {
        let explain =
            explain.threads(self.limits.threads().max(1)).limits(self.limits.limits(output));
        let explain = self.from.iter().fold(explain, |explain, moves| explain.from(moves));
        let explain = self.reason.into_iter().fold(explain, Explain::reason);
        let explanation = self.depth.into_iter().fold(explain, Explain::depth).run()?;
        if explanation.reason.is_none() {
            output.limit_reached();
        }
        output.show(&explanation, || match self.latex {
            true => explanation.to_latex(),
            false => avoider_explain::text::describe(&explanation),
        })
    }
}

pub fn run(arguments: Arguments, output: &mut Output) -> Result<()> {
    match arguments.game.stored()? {
        Some(path) => arguments.show(Explain::proof(path), output),
        None => arguments.game.for_each(
            Use { writes: arguments.latex, searches: true },
            &arguments.limits,
            output,
            |setup, output| arguments.show(Explain::new(setup), output),
        ),
    }
}
