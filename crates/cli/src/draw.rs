//! `avoider draw`.

use super::options::{GameOptions, LimitOptions, SearchOptions, Use};
use super::output::Output;
use avoider_basics::ensure;
use avoider_files::atomic::{AtomicFile, Contents};
use avoider_library::draw::{self, Story};
use avoider_library::text::layout::read_line;
use avoider_library::{Error, Figure, FigureFormat, Result};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    subject: Subject,
    /// Write the figure there, as .svg, .tikz (to \input) or .tex (a whole document) [default: standard output]
    #[arg(long, short, value_name = "FILE", global = true)]
    out: Option<PathBuf>,
    /// The format on standard output: svg, tikz or tex [default: svg]
    #[arg(long, value_name = "FORMAT", global = true)]
    to: Option<FigureFormat>,
    /// The figure's title [default: the game]
    #[arg(long, value_name = "TEXT", global = true, allow_hyphen_values = true)]
    title: Option<String>,
}

#[derive(clap::Subcommand)]
enum Subject {
    /// A board of at most 256 elements after some moves
    Position {
        #[command(flatten)]
        game: GameOptions,
        /// The moves, such as '0-1 2-3'; a / ends a turn
        #[arg(long, value_name = "MOVES", default_value = "", hide_default_value = true)]
        from: String,
    },
    /// Rounds of a recorded game, side by side
    Record {
        #[command(flatten)]
        record: RecordFile,
        /// The rounds, such as 3 or 1,5,9 or 1..6 [default: the last]
        #[arg(long, value_name = "LIST", visible_alias = "round")]
        rounds: Option<String>,
        /// Draw a chart instead, for a game of any size
        #[arg(long, value_parser = CHARTS)]
        chart: Option<String>,
    },
    /// What a recorded game's verdict rests on, such as a Kuratowski subgraph
    Witness(RecordFile),
    /// The winner at every bias, as a grid
    Thresholds {
        #[command(flatten)]
        game: GameOptions,
        #[command(flatten)]
        search: SearchOptions,
    },
}

/// Those of [`Story::charts`] in its order, and then the audit.
const CHARTS: [&str; 4] = ["components", "stages", "isolated", "audit"];

#[derive(clap::Args)]
struct RecordFile {
    /// A file from `play --record`
    file: PathBuf,
    #[command(flatten)]
    limits: LimitOptions,
}

impl RecordFile {
    fn read(&self, output: &Output) -> Result<Story> {
        Story::read(&self.file, &self.limits.limits(output))
    }
}

fn figure(subject: &Subject, output: &mut Output) -> Result<Figure> {
    match subject {
        Subject::Position { game, from } => {
            let mut setups = Vec::new();
            game.for_each(
                Use { writes: true, searches: true },
                &LimitOptions::default(),
                output,
                |setup, output| {
                    setup.read_as().into_iter().for_each(|read| output.aside(&read_line(read)));
                    setups.push(setup.clone());
                    Ok(())
                },
            )?;
            draw::position(&setups[0], from)
        }
        Subject::Record { record, rounds, chart } => {
            let story = record.read(output)?;
            let rounds = rounds.as_deref().map_or(Ok(vec![story.rounds()]), |list| {
                avoider_library::sweep::lists::numbers(list, "round")
            })?;
            let Some(at) = CHARTS.iter().position(|&name| Some(name) == chart.as_deref()) else {
                return story.positions(&rounds);
            };
            ensure!(rounds.len() == 1, Input, "a chart points out one round");
            match CHARTS[at] {
                "audit" => story.audit_chart(rounds[0]),
                _ => Ok(story.charts(rounds[0])?[at].clone()),
            }
        }
        Subject::Witness(record) => record.read(output)?.witness(),
        Subject::Thresholds { game, search } => {
            let mut reports = Vec::new();
            super::thresholds::for_each(game, search, output, |report, output| {
                super::thresholds::remarks(&report, reports.last())
                    .for_each(|line| output.aside(&line));
                reports.push(report);
                draw::winners::check_rows(reports.len())
            })?;
            draw::thresholds(&reports)
        }
    }
}

pub fn run(arguments: Arguments, output: &mut Output) -> Result<()> {
    let titled = |output: &mut Output| {
        let figure = figure(&arguments.subject, output)?;
        Ok::<_, Error>(arguments.title.iter().fold(figure, |figure, title| figure.titled(title)))
    };
    let Some(path) = &arguments.out else {
        let text = titled(output)?.render(arguments.to.unwrap_or(FigureFormat::Svg));
        return output.row(&serde_json::json!({ "figure": text }), &text);
    };
    ensure!(
        arguments.to.is_none(),
        Input,
        "--to is for standard output; the extension of --out names the format"
    );
    let format = FigureFormat::of(path)?;
    let file = AtomicFile::create(path, Contents::Figure)?;
    let figure = titled(output)?;
    ensure!(output.is_open(), Limit, "interrupted, so no figure was written");
    file.save(figure.render(format))
}
