//! `avoider sweep`.

use super::options::{LimitOptions, ReadingOptions};
use super::output::Output;
use avoider_files::atomic::{AtomicFile, Contents, check_distinct};
use avoider_library::sweep::filter::Condition;
use avoider_library::sweep::tournament::check_tournament;
use avoider_library::{
    Across, Basis, Caption, Figure, FigureFormat, Game, Job, Measure, Result, Rules, Sweep,
    SweepTable,
};
use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub enum Arguments {
    /// Play strategies against each other
    #[command(
        after_help = "Example:\n  avoider sweep play K100,K1000 two-cycles --bias 1n..2n..0.25n --enforcer starve,random --seeds 10 --out games.csv --plot games.svg"
    )]
    Play {
        #[command(flatten)]
        grid: GridOptions,
        #[command(flatten)]
        games: FamilyOptions,
        #[command(flatten)]
        players: PlayerOptions,
    },
    /// Find winners by exact search
    #[command(
        after_help = "Example:\n  avoider sweep solve K4..K8 cycle triangle --bias 1..10 --out winners.csv --plot winners.svg"
    )]
    Solve {
        #[command(flatten)]
        grid: GridOptions,
        #[command(flatten)]
        games: FamilyOptions,
        /// Also find the length of each game
        #[arg(long)]
        fastest: bool,
        /// Keep the progress of hard games in this file, and go on with the `unknown` rows from what it holds
        #[arg(long, value_name = "FILE")]
        checkpoint: Option<PathBuf>,
    },
    /// Play or solve the game of isolating vertices
    #[command(
        after_help = "Example:\n  avoider sweep isolate K1000 --bias 0.5n..1n..0.1n --enforcer isolate,isolate-adaptive --out isolated.csv"
    )]
    Isolate {
        #[command(flatten)]
        grid: GridOptions,
        #[command(flatten)]
        players: PlayerOptions,
        /// Find the true values by exact search
        #[arg(long)]
        exact: bool,
    },
    /// Summarize or plot a sweep's file, or join several of one grid, such as its shards
    #[command(
        visible_alias = "show",
        after_help = "Example:\n  avoider sweep show games.csv --tournament --where avoider=forest --plot forest.svg --title 'Two cycles'"
    )]
    Merge {
        /// The CSV files
        #[arg(required = true)]
        files: Vec<PathBuf>,
        #[command(flatten)]
        results: ResultOptions,
    },
}

#[derive(clap::Args)]
pub struct GridOptions {
    /// Names, ranges and files, such as K100,K200 or C5..C30 or K2,2..K4,4; a step, K100..K900..200; a factor, K10..K1000..x10; or - for graphs on standard input
    boards: String,
    /// Biases: 2n,'n ln n' or 1..8, with a step 1n..2n..0.25n, or with p as in 1..2:1..3 [default: 1]
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    bias: Vec<String>,
    /// Who starts: avoider, enforcer, or avoider,enforcer [default: avoider]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    first: Vec<String>,
    /// Run only the rows whose number is I modulo N; I may count from 0 or from 1
    #[arg(long, value_name = "I/N", default_value = "0/1", hide_default_value = true)]
    shard: String,
    /// Run the file's `unknown` rows again
    #[arg(long, requires = "out")]
    retry: bool,
    #[command(flatten)]
    results: ResultOptions,
    #[command(flatten)]
    limits: LimitOptions,
}

#[derive(clap::Args)]
pub struct FamilyOptions {
    /// One or more families, such as cycle
    families: Vec<String>,
    /// strict, monotone, or strict,monotone [default: strict]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    rules: Vec<Rules>,
    /// avoider-enforcer, maker-breaker, avoider-avoider, maker-maker, waiter-client or client-waiter [default: avoider-enforcer]
    #[arg(long)]
    game: Option<Game>,
    /// End each game as it stands after so many turns of the side with bias p
    #[arg(long, value_name = "K")]
    rounds: Option<u64>,
    /// It takes so many sets to decide each game, where only one side's sets count
    #[arg(long, value_name = "K", default_value_t = 1, hide_default_value = true)]
    sets: u32,
    /// Find how many sets the side with bias P ends up owning
    #[arg(long)]
    score: bool,
    #[command(flatten)]
    file: ReadingOptions,
}

#[derive(clap::Args)]
pub struct PlayerOptions {
    /// Avoider's strategies, such as forest,random
    #[arg(long, value_name = "LIST", visible_aliases = ["maker", "client"])]
    avoider: Vec<String>,
    /// Enforcer's strategies, such as starve,sweep
    #[arg(long, value_name = "LIST", visible_aliases = ["breaker", "waiter"])]
    enforcer: Vec<String>,
    /// How many seeds, from 0 up; or a list such as 100..109 [default: 1]
    #[arg(long, value_name = "COUNT")]
    seeds: Option<String>,
    /// These very seeds, such as 7 or 3,5
    #[arg(long, value_name = "LIST", conflicts_with = "seeds")]
    seed: Option<String>,
}

#[derive(clap::Args)]
pub struct ResultOptions {
    /// Keep a row for each game in this CSV file; a later run resumes it
    #[arg(long, short, value_name = "FILE", visible_alias = "csv")]
    out: Option<PathBuf>,
    /// Show the largest C at which Avoider lost at b = Cn, for each pair of strategies and each board
    #[arg(long, conflicts_with_all = ["x", "y"])]
    tournament: bool,
    /// Print that table in LaTeX
    #[arg(long, requires = "tournament", conflicts_with = "json")]
    latex: bool,
    /// Show and plot only some rows: avoider=forest, enforcer!=random,sweep or 'n>=1000'. May be repeated; --out keeps every row
    #[arg(long = "where", value_name = "CONDITION")]
    conditions: Vec<String>,
    /// Draw the results, as .svg, .tikz or .tex
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    /// Across the plot: n, b or b/n [default: the bias if it varies]
    #[arg(long, value_name = "AXIS", requires = "plot")]
    x: Option<Across>,
    /// Up the plot: wins, cycle-rank, largest-component, isolated, isolated/n, rounds, positions, seconds, score, most-inside or a strategy's own measure; or winner or length, for a grid
    #[arg(long, value_name = "MEASURE", requires = "plot")]
    y: Option<String>,
    /// The plot's title [default: the settings that do not vary]
    #[arg(long, value_name = "TEXT", requires = "plot", allow_hyphen_values = true)]
    title: Option<String>,
    /// Make the LaTeX table a floating one with this caption
    #[arg(long, value_name = "TEXT", requires = "latex", allow_hyphen_values = true)]
    caption: Option<String>,
    /// Have $…$ in the title and the caption be mathematics in TikZ and LaTeX
    #[arg(long)]
    math: bool,
}

impl ResultOptions {
    fn worded(&self, text: &Option<String>) -> Result<Option<Caption>> {
        text.as_ref().map(|text| Caption::new(text, self.math)).transpose()
    }

    /// Refuses before the games whatever can be seen to fail after them.
    fn check(&self) -> Result<()> {
        self.conditions.iter().try_for_each(|text| text.parse::<Condition>().map(drop))?;
        self.worded(&self.title).and(self.worded(&self.caption))?;
        let Some(path) = &self.plot else { return Ok(()) };
        check_distinct(Some(path), self.out.as_deref(), "the rows and the plot")?;
        FigureFormat::of(path).and_then(|_| AtomicFile::create(path, Contents::Figure)).map(drop)
    }

    /// Prints the summary or the tournament table, and draws it if that is asked for.
    fn show(&self, report: &SweepTable, output: &mut Output) -> Result<Option<Figure>> {
        if !self.tournament {
            summarize(report, output)?;
            return self
                .plot
                .as_ref()
                .map(|_| report.plot_named(self.x, self.y.as_deref()))
                .transpose();
        }
        let table = report.tournament()?;
        if output.json {
            table.cells.iter().try_for_each(|cell| output.row(cell, ""))?;
        } else if let Some(caption) = self.worded(&self.caption)? {
            output.print(&table.latex_under(&caption))?;
        } else {
            output.print(&if self.latex { table.latex() } else { table.to_string() })?;
        }
        set_aside(report, output);
        self.plot.as_ref().map(|_| table.plot()).transpose()
    }
}

fn summarize(report: &SweepTable, output: &mut Output) -> Result<()> {
    if !output.json {
        return output.stream(report);
    }
    report.summary().try_for_each(|group| output.row(&group, ""))?;
    set_aside(report, output);
    Ok(())
}

/// Says what an output other than the summary's text has no room for.
fn set_aside(report: &SweepTable, output: &Output) {
    report.notes.iter().for_each(|note| output.aside(note));
    if let Some(shortfall) = report.shortfall() {
        output.warn(&shortfall);
    }
}

impl GridOptions {
    fn sweep(&self, job: Job, games: Option<&FamilyOptions>, output: &Output) -> Result<Sweep> {
        let game = games.and_then(|games| games.game);
        // The built-in strategies have no measures of their own.
        Measure::chosen(self.results.y.as_deref().map(str::parse).transpose()?, job)?;
        if self.results.tournament {
            check_tournament(job, game.unwrap_or_default())?;
        }
        let sweep = self
            .bias
            .iter()
            .try_fold(Sweep::new(job, &self.boards)?, |sweep, list| sweep.biases(list))?;
        let sweep = games
            .into_iter()
            .try_fold(sweep.shard(&self.shard)?, |sweep, games| games.add_to(sweep))?;
        let sweep = self.first.iter().try_fold(sweep, |sweep, name| sweep.first_named(name))?;
        let sweep = sweep
            .retry(self.retry)
            .threads(self.limits.threads())
            .limits(self.limits.limits(output));
        Ok(self.results.out.iter().fold(sweep, Sweep::out))
    }
}

impl FamilyOptions {
    fn add_to(&self, sweep: Sweep) -> Result<Sweep> {
        let sweep = self.game.into_iter().fold(sweep, Sweep::game);
        let sweep = self.rounds.into_iter().fold(sweep, Sweep::rounds);
        let sweep = if self.score { sweep.score() } else { sweep }.sets(self.sets)?;
        let sweep = sweep.file_options(self.file.options());
        let sweep = self.rules.iter().copied().fold(sweep, Sweep::rules);
        // A comma also stands inside a name, as in K2,3.
        self.families.iter().try_fold(sweep, |sweep, name| match name.parse() {
            Ok(family) => Ok(sweep.parsed_family(family)),
            Err(_) => name.split(',').try_fold(sweep, Sweep::family),
        })
    }
}

impl PlayerOptions {
    fn add_to(&self, sweep: Sweep) -> Result<Sweep> {
        let sweep = self.avoider.iter().try_fold(sweep, |sweep, list| sweep.avoiders(list))?;
        let sweep = self.enforcer.iter().try_fold(sweep, |sweep, list| sweep.enforcers(list))?;
        match self.seeds.as_ref().and_then(|count| count.trim().parse().ok()) {
            Some(count) => sweep.first_seeds(count),
            None => {
                self.seeds.iter().chain(&self.seed).try_fold(sweep, |sweep, list| sweep.seeds(list))
            }
        }
    }
}

pub fn run(arguments: Arguments, output: &mut Output) -> Result<()> {
    let (Arguments::Play { grid: GridOptions { results, .. }, .. }
    | Arguments::Solve { grid: GridOptions { results, .. }, .. }
    | Arguments::Isolate { grid: GridOptions { results, .. }, .. }
    | Arguments::Merge { results, .. }) = &arguments;
    results.check()?;
    let report = match &arguments {
        Arguments::Play { grid, games, players } => {
            players.add_to(grid.sweep(Job::Play, Some(games), output)?)?.run_packed()
        }
        Arguments::Solve { grid, games, fastest, checkpoint } => {
            let sweep = grid.sweep(Job::Solve, Some(games), output)?;
            let sweep = checkpoint.iter().fold(sweep, Sweep::checkpoint);
            if *fastest { sweep.fastest() } else { sweep }.run_packed()
        }
        Arguments::Isolate { grid, players, exact } => players
            .add_to(grid.sweep(
                if *exact { Job::IsolateExact } else { Job::Isolate },
                None,
                output,
            )?)?
            .run_packed(),
        Arguments::Merge { files, .. } => SweepTable::merge(files, results.out.as_deref()),
    }?;
    if report.missing > 0 || report.rows.iter().any(|row| row.evidence == Basis::Unknown) {
        output.limit_reached();
    }
    if report.count() == 0 {
        return summarize(&report, output);
    }
    let mut picked = None;
    for condition in &results.conditions {
        match picked.as_ref().unwrap_or(&report).only(condition) {
            Ok(fewer) => picked = Some(fewer),
            // A slip in a condition must not cost the results of games that no file has.
            Err(error) if results.out.is_none() && report.resumed == 0 => {
                return summarize(&report, output).and(Err(error));
            }
            Err(error) => return Err(error),
        }
    }
    let figure = results.show(picked.as_ref().unwrap_or(&report), output)?;
    figure.zip(results.plot.as_ref()).map_or(Ok(()), |(figure, path)| {
        results.worded(&results.title)?.into_iter().fold(figure, Figure::captioned).save(path)
    })
}
