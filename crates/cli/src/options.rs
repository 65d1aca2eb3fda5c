//! The options that several subcommands share, each declared once.

use super::output::Output;
use super::supply::Supply;
use avoider_basics::names::quoted;
use avoider_basics::room::Room;
use avoider_basics::{ensure, limits};
use avoider_boards::board;
use avoider_formats::source::Reader;
use avoider_library::{Description, FileOptions, Format, Limits, Result, Setup, Solve, Technique};
use avoider_rules::state::MAX_SOLVED;
use avoider_search::checkpoint::Checkpoint;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

#[derive(Clone, clap::Args)]
pub struct GameOptions {
    /// A name such as K7, grid:5x6 or hex:4 (see `avoider list`), a range such as K4..K8, a file, or - for standard input
    board: String,
    /// The losing graphs, such as cycle (see `avoider list`); without one, the file holds losing sets
    family: Option<String>,
    #[command(flatten)]
    pub description: Description,
    #[command(flatten)]
    file: ReadingOptions,
}

#[derive(Clone, PartialEq, Default, clap::Args)]
pub struct ReadingOptions {
    /// The file's format: graph6, text, csv, tsv, json, hgr, dimacs, graphml, pg, or multigraph for an edge list with parallel edges; lines is text with no lists, heads or doubts [default: by its extension]
    #[arg(long)]
    format: Option<Format>,
    /// Leave out the file's first N lines, such as a title or the heads of its columns
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    skip_rows: usize,
    /// Read the file as it stands, where it would be refused because it may mean another game
    #[arg(long)]
    as_written: bool,
}

impl ReadingOptions {
    pub fn options(&self) -> FileOptions {
        FileOptions { format: self.format, skip_rows: self.skip_rows, as_written: self.as_written }
    }
}

/// What a command does with its boards.
#[derive(Clone, Copy)]
pub struct Use {
    /// Whether it writes a file, and so takes only one board.
    pub writes: bool,
    /// Whether it takes only the boards that an exact search does.
    pub searches: bool,
}

impl GameOptions {
    /// The same options, for a command that sets the bias itself.
    pub fn without_bias(&self) -> GameOptions {
        let mut options = self.clone();
        options.description.bias = None;
        options
    }

    /// The file that is named in place of a board, if it is a proof or a record.
    pub fn stored(&self) -> Result<Option<&Path>> {
        let path = Path::new(&self.board);
        let is_stored = avoider_library::verify::is_stored(path);
        let is_alone = self.family.is_none()
            && self.file == ReadingOptions::default()
            && self.description.is_empty();
        ensure!(
            !is_stored || is_alone,
            Input,
            "{} states its own game, so leave out the family and the rules",
            quoted(&self.board)
        );
        Ok(is_stored.then_some(path))
    }

    /// The longest name and the most elements among the boards, where that is known beforehand.
    pub fn largest(&self) -> Option<(usize, usize)> {
        let n = *board::complete_range(&self.board).ok()?.end();
        Some((
            format!("K{n}").len(),
            avoider_graphs::graph::pairs(n).min(MAX_SOLVED as u64) as usize,
        ))
    }

    /// Does a job for each board, for as long as someone is listening.
    pub fn for_each(
        &self,
        Use { writes, searches }: Use,
        limits: &LimitOptions,
        output: &mut Output,
        mut job: impl FnMut(&Setup, &mut Output) -> Result<()>,
    ) -> Result<()> {
        let family = self.family.as_deref().map(str::parse).transpose()?;
        // A misspelt option is refused before a long file is read.
        self.description.validated()?;
        let room = |output: &Output| Room::within(&limits.limits(output)).for_search(searches);
        let reader = Reader { family, options: self.file.options(), room: room(output) };
        let mut boards = Supply::start(self.board.clone(), reader, limits.limits(output))?;
        let mut next = boards.next()?;
        ensure!(next.is_some(), Input, "{} holds no graph", quoted(&self.board));
        ensure!(
            !writes || boards.next()?.is_none(),
            Input,
            "a file is written for one board at a time"
        );
        while let Some((reading, time)) = next {
            output.reading_time = time;
            let listing = Instant::now();
            let setup = Setup::on(reading, room(output))?.described(&self.description)?;
            output.reading_time += listing.elapsed();
            job(&setup, output)?;
            next = if output.is_open() { boards.next()? } else { None };
        }
        Ok(())
    }
}

#[derive(clap::Args)]
pub struct SearchOptions {
    #[command(flatten)]
    pub limits: LimitOptions,
    #[arg(long, value_name = "TECHNIQUES", value_delimiter = ',', help = technique_help())]
    without: Vec<Technique>,
    /// Search by minimax with a table and symmetry, and no theory
    #[arg(long)]
    plain: bool,
    /// Also find the length: the least number of rounds within which the winner wins
    #[arg(long)]
    fastest: bool,
    /// Keep the search's progress in this file, and go on from what it holds
    #[arg(long, value_name = "FILE")]
    pub checkpoint: Option<PathBuf>,
}

fn technique_help() -> String {
    format!(
        "Switch techniques off: {}",
        Vec::from_iter(Technique::ALL.iter().map(|technique| technique.as_str())).join(", ")
    )
}

impl SearchOptions {
    /// The one checkpoint of a command on these games, if it is asked for.
    pub fn open_checkpoint(
        &self,
        game: &GameOptions,
        command: &str,
        output: &Output,
    ) -> Result<Option<Checkpoint>> {
        let GameOptions { board, family, description, .. } = game;
        let about = format!("{command} {board} {}", family.as_deref().unwrap_or_default());
        let mut options = serde_json::json!(description);
        options
            .as_object_mut()
            .into_iter()
            .for_each(|options| options.retain(|_, value| !value.is_null()));
        let without = BTreeSet::from_iter(self.without.iter().map(|technique| technique.as_str()));
        let job = serde_json::json!([about, options, without, self.plain]);
        let memory = self.limits.limits(output).start().memory();
        self.checkpoint
            .as_ref()
            .map(|path| Checkpoint::open(path, about.trim_end(), &job, memory))
            .transpose()
    }

    pub fn solve<'a>(&self, setup: &'a Setup, output: &Output) -> Solve<'a> {
        let solve =
            Solve::new(setup).threads(self.limits.threads()).limits(self.limits.limits(output));
        let solve = if self.fastest { solve.fastest() } else { solve };
        self.without
            .iter()
            .copied()
            .fold(if self.plain { solve.plain() } else { solve }, Solve::without)
    }
}

#[derive(clap::Args, Default)]
pub struct LimitOptions {
    /// Give up on each game after this long
    #[arg(long, value_name = "SECONDS", value_parser = limits::parse_time)]
    time: Option<Duration>,
    /// Keep within this much memory, such as 512M or 4GiB [default: 4/5 of what is available]
    #[arg(long, value_name = "SIZE", value_parser = limits::parse_memory)]
    memory: Option<u64>,
    /// Threads for exact search and sweeps [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl LimitOptions {
    pub fn threads(&self) -> usize {
        self.threads.unwrap_or(0).into()
    }

    pub fn limits(&self, output: &Output) -> Limits {
        let limits = self.time.into_iter().fold(output.watched(), Limits::time);
        self.memory.into_iter().fold(limits, Limits::memory)
    }
}
