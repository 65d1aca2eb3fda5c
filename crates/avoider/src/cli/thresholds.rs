//! `avoider thresholds`. Rows are printed as they are found.

use super::options::{GameOptions, SearchOptions};
use super::output::Output;
use crate::{Game, Result, Rules, Threshold, ThresholdReport, csv_line};
use avoider_core::ensure;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    game: GameOptions,
    /// Print CSV
    #[arg(long, conflicts_with_all = ["json", "latex"])]
    csv: bool,
    /// Print a LaTeX table
    #[arg(long, conflicts_with = "json")]
    latex: bool,
    #[command(flatten)]
    search: SearchOptions,
}

/// Solves each board under each rule set that is asked for.
pub fn for_each(
    game: &GameOptions,
    search: &SearchOptions,
    output: &mut Output,
    mut found: impl FnMut(ThresholdReport, &mut Output) -> Result<()>,
) -> Result<()> {
    game.for_each(false, output, |setup, output| {
        let terms = setup.terms(&mut Vec::new())?;
        ensure!(
            terms.bias[1] == 1,
            Input,
            "thresholds tries every q itself; to set p, write --bias P:1"
        );
        let both = game.rules.is_none() && terms.game == Game::AvoiderEnforcer;
        for rules in [terms.rules].into_iter().chain(both.then_some(Rules::Monotone)) {
            let report = search.solve(&setup.clone().rules(rules), output).thresholds()?;
            if [report.lower, report.upper].iter().any(|bias| bias.least != bias.most)
                || report.winners.contains('?')
            {
                output.limit_reached();
            }
            found(report, output)?;
        }
        Ok(())
    })
}

pub fn run(arguments: Arguments, output: &mut Output) -> Result<()> {
    let mut started = false;
    let result = for_each(&arguments.game, &arguments.search, output, |report, output| {
        let (head, row) = match (arguments.csv, arguments.latex) {
            (true, _) => {
                ("board,family,game,rules,first,p,winners,lower,upper".into(), csv(&report))
            }
            (_, true) => (LATEX_HEAD.into(), latex(&report)),
            _ => text(&report, arguments.game.largest()),
        };
        if !std::mem::replace(&mut started, true) && !output.json {
            output.print(&head)?;
        }
        output.row(&report, &row)
    });
    if arguments.latex && started {
        output.print("\\hline\n\\end{tabular}")?;
    }
    result
}

/// The heading and the row. `largest` gives the longest name and the most elements to come.
fn text(report: &ThresholdReport, largest: Option<(usize, usize)>) -> (String, String) {
    let (width, size) =
        largest.unwrap_or((report.board.chars().count().max(12), report.winners.len() + 1));
    let [low, high] =
        [Some(crate::Side::Avoider), None].map(|owner| report.game.winner(owner).title());
    let ruler: String = (1..size).step_by(5).map(|b| format!("{b:<6}")).collect();
    let head = format!(
        "{}({}:b), {} starts.  {} {low} wins   · {high} wins   ? unknown\n{:w$}  {:8}  {:>6}  {:>6}  b = {}",
        report.family.as_ref().map_or(String::new(), |family| format!("{family} at ")),
        report.p,
        report.game.name_of(report.first).title(),
        &low[..1],
        "board",
        "rules",
        "f-",
        "f+",
        ruler.trim_end(),
        w = width.max(5)
    );
    let cells: Vec<char> = report.winners.replace(&high[..1], "·").chars().collect();
    let cells = Vec::from_iter(cells.chunks(5).map(String::from_iter)).join(" ");
    let (board, remark) =
        (&report.board, if report.is_irregular() { "  not monotone" } else { "" });
    let row = format!(
        "{board:w$}  {:8}  {:>6}  {:>6}      {cells}{remark}",
        report.rules,
        report.lower,
        report.upper,
        w = width.max(5)
    );
    (head, row)
}

fn csv(report: &ThresholdReport) -> String {
    let ThresholdReport { mut board, family, game, rules, first, p, winners, lower, upper, .. } =
        report.clone();
    csv_line::guard(&mut board);
    csv_line::lines([(
        board,
        family,
        game,
        rules,
        first,
        p,
        winners,
        lower.to_string(),
        upper.to_string(),
    )])
}

const LATEX_HEAD: &str = "\\begin{tabular}{llrrl}\n\\hline\nboard & rules & $f^-$ & $f^+$ & winner at $b = 1, 2, \\dots$ \\\\\n\\hline";

fn latex(report: &ThresholdReport) -> String {
    let escape = |c: char| {
        if c.is_ascii_punctuation() { format!("\\symbol{{{}}}", c as u32) } else { c.into() }
    };
    let board = match report
        .board
        .strip_prefix('K')
        .filter(|size| size.chars().all(|c| c.is_ascii_digit() || c == ','))
    {
        Some(size) => format!("$K_{{{size}}}$"),
        None => format!("\\texttt{{{}}}", String::from_iter(report.board.chars().map(escape))),
    };
    let bias = |bias: Threshold| {
        let text = bias.to_string().replace("inf", "\\infty");
        if bias.least == bias.most {
            format!("${text}$")
        } else {
            format!("$[{}]$", text.replace("..", ", "))
        }
    };
    format!(
        "{board} & {} & {} & {} & \\texttt{{{}}} \\\\",
        report.rules,
        bias(report.lower),
        bias(report.upper),
        report.winners
    )
}
