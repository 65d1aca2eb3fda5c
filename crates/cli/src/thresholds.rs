//! `avoider thresholds`. Rows are printed as they are found.

use super::options::{GameOptions, SearchOptions, Use};
use super::output::Output;
use avoider_basics::ensure;
use avoider_basics::names::counted;
use avoider_library::draw::latex;
use avoider_library::text::layout::read_line;
use avoider_library::{Caption, Result, Rules, Setup, Side, Solve, ThresholdReport, csv_line};
use avoider_solver::thresholds::initial;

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
    /// Make that a floating table with this caption
    #[arg(long, value_name = "TEXT", requires = "latex", allow_hyphen_values = true)]
    caption: Option<String>,
    /// Have $…$ in the caption be mathematics
    #[arg(long, requires = "caption")]
    math: bool,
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
    let biases = biases(game)?;
    let unbiased = game.without_bias();
    let checkpoint = search.open_checkpoint(game, "thresholds", output)?;
    let mut is_complete = true;
    let mut at_bias = |setup: &Setup, output: &mut Output| {
        let rulebook = setup.rulebook(&mut Vec::new())?;
        ensure!(
            rulebook.bias[1] == 1,
            Input,
            "thresholds tries every q itself; to set p, write --bias P:1, or --bias 1..3:1 for several"
        );
        let both = game.description.rules.is_none() && rulebook.has_two_rule_sets();
        for rules in [rulebook.rules].into_iter().chain(both.then_some(Rules::Monotone)) {
            let setup = setup.clone().rules(rules);
            let report = checkpoint
                .iter()
                .fold(search.solve(&setup, output), Solve::part_of)
                .thresholds()?;
            if !report.is_complete() {
                is_complete = false;
                output.limit_reached();
            }
            found(report, output)?;
        }
        Ok(())
    };
    let solved = unbiased.for_each(
        Use { writes: false, searches: true },
        &search.limits,
        output,
        |setup, output| {
            biases.iter().try_for_each(|bias| at_bias(&setup.clone().bias(bias)?, output))
        },
    );
    let Some((checkpoint, path)) = checkpoint.zip(search.checkpoint.as_ref()) else {
        return solved;
    };
    solved.and(checkpoint.close())?;
    if !is_complete {
        output.aside(&format!("Note: {}", avoider_library::checkpointing::resumable(path)));
    }
    Ok(())
}

/// The biases P:1 that are asked for.
fn biases(game: &GameOptions) -> Result<Vec<String>> {
    avoider_library::sweep::lists::biases(game.description.bias.as_deref().unwrap_or("1"))
}

/// How a report's board was read and its notes, unless they came with the row before.
pub fn remarks<'a>(
    report: &'a ThresholdReport,
    before: Option<&'a ThresholdReport>,
) -> impl Iterator<Item = String> {
    let is_new_board = before.is_none_or(|before| before.board != report.board);
    let read = report.read.as_deref().filter(|_| is_new_board).map(read_line);
    let is_new = move |note: &&String| before.is_none_or(|before| !before.notes.contains(note));
    read.into_iter().chain(report.notes.iter().filter(is_new).map(|note| format!("Note: {note}")))
}

pub fn run(arguments: Arguments, output: &mut Output) -> Result<()> {
    let mut before: Option<ThresholdReport> = None;
    let shows_p = biases(&arguments.game)?.len() > 1;
    let caption =
        arguments.caption.as_ref().map(|text| Caption::new(text, arguments.math)).transpose()?;
    let [above, below] = caption.as_ref().map(Caption::table).unwrap_or_default();
    let result = for_each(&arguments.game, &arguments.search, output, |report, output| {
        let (head, row) = match (arguments.csv, arguments.latex) {
            (true, _) => csv(&report),
            (_, true) => (
                above.clone() + &latex::head(report.lengths.is_some()),
                latex::row(&report, shows_p),
            ),
            _ => text(&report, arguments.game.largest(), shows_p),
        };
        for remark in remarks(&report, before.as_ref()) {
            if arguments.csv || arguments.latex {
                output.aside(&remark);
            } else if !output.json {
                output.print(&remark)?;
            }
        }
        if before.is_none() && !output.json {
            output.print(&head)?;
        }
        output.row(before.insert(report), &row)
    });
    if arguments.latex && before.is_some() {
        output.print(format!("{}\n{below}", latex::FOOT).trim_end())?;
    }
    result
}

/// The heading and the row. `largest` gives the longest name and the most elements to come.
fn text(
    report: &ThresholdReport,
    largest: Option<(usize, usize)>,
    shows_p: bool,
) -> (String, String) {
    let (width, size) =
        largest.unwrap_or((report.board.chars().count().max(12), report.winners.len() + 1));
    let width = width.max(5).max(report.board.chars().count());
    let game = report.game;
    // The winner if no set is completed is a dot.
    let [low, other, high] = [Some(Side::P), Some(Side::Q), None].map(|owner| game.winner(owner));
    let letter =
        if report.lengths.is_some() { "a number: the rounds in which" } else { initial(low) };
    let others = if other == high {
        String::new()
    } else {
        format!("{} {}   ", initial(other), other.verdict())
    };
    let key = format!("{letter} {}   {others}· {}   ? unknown", low.verdict(), high.verdict());
    let cell_width = if report.lengths.is_some() { 3 } else { 1 };
    let ruler: String = (1..size)
        .step_by(5)
        .map(|b| format!("{:<1$}", format!("{b:>cell_width$}"), 5 * cell_width + 1))
        .collect();
    let family = report.family.as_ref().map_or(String::new(), |family| format!("{family} at "));
    let p = if shows_p { "p".into() } else { report.p.to_string() };
    let starter = if game.has_offers() {
        game.title().into()
    } else {
        format!("{} starts", game.name_of(report.first).title())
    };
    let limit = report
        .round_limit
        .map_or(String::new(), |rounds| format!(", ended after {}", counted(rounds, "round")));
    let rules_width = if shows_p { 16 } else { 8 };
    let head = format!(
        "{family}({p}:b), {starter}{limit}.  {key}\n{:width$}  {:rules_width$}  {:>6}  {:>6}  b = {}",
        "board",
        "rules",
        "f-",
        "f+",
        ruler.trim_end()
    );
    let show =
        |cell: &String| format!("{:>cell_width$}", if cell == initial(high) { "·" } else { cell });
    let cells = Vec::from_iter(
        report.cells().chunks(5).map(|five| String::from_iter(five.iter().map(show))),
    )
    .join(" ");
    let remark = if report.is_irregular() { "  not monotone" } else { "" };
    let row = format!(
        "{:width$}  {:rules_width$}  {:>6}  {:>6}      {cells}{remark}",
        report.board,
        report.rules_and_p(shows_p),
        report.lower,
        report.upper
    );
    (head, row)
}

/// The heading and the row. The limit on the rounds and the lengths have columns only if they are given.
fn csv(report: &ThresholdReport) -> (String, String) {
    let mut board = report.board.clone();
    csv_line::guard(&mut board);
    let mut columns = vec![
        ("board", board),
        ("family", report.family.clone().unwrap_or_default()),
        ("game", report.game.to_string()),
        ("rules", report.rules.to_string()),
        ("first", report.first.to_string()),
        ("p", report.p.to_string()),
        ("winners", report.winners.clone()),
        ("lower", report.lower.to_string()),
        ("upper", report.upper.to_string()),
    ];
    columns.extend(report.round_limit.map(|rounds| ("round_limit", rounds.to_string())));
    columns.extend(report.lengths.as_ref().map(|_| ("lengths", report.cells().join(" "))));
    let (names, values): (Vec<&str>, Vec<String>) = columns.into_iter().unzip();
    (names.join(","), csv_line::lines([values]))
}
