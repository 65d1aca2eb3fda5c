//! The options that several subcommands share, each declared once.

use super::output::Output;
use crate::{Format, Game, Limits, Result, Rules, Setup, Side, Solve, Technique};
use avoider_core::instance::MAX_SOLVED;
use avoider_core::names::quoted;
use avoider_core::{board, ensure, limits, source};
use std::time::Duration;

#[derive(clap::Args)]
pub struct GameOptions {
    /// K7, K3,4, a range such as K4..K8, a file, or - for standard input
    board: String,
    /// The losing graphs, such as cycle (see `avoider list`); without one, the file holds losing sets
    family: Option<String>,
    /// Q or P:Q, each a number or a formula in n such as '200 n ln n' (rounded up); or theorem-1.2
    #[arg(long, value_name = "P:Q", default_value = "1:1", allow_hyphen_values = true)]
    bias: String,
    /// strict (take exactly the bias) or monotone (at least the bias) [default: strict]
    #[arg(long)]
    pub rules: Option<Rules>,
    /// Who starts: avoider, enforcer, maker or breaker
    #[arg(long, value_name = "PLAYER", default_value = "avoider")]
    first: Side,
    /// avoider-enforcer, maker-breaker or avoider-avoider
    #[arg(long, default_value = "avoider-enforcer")]
    game: Game,
    /// So much of a set, rounded up, counts as all of it: 3/4 or 0.75
    #[arg(long, value_name = "T", default_value = "1", allow_hyphen_values = true)]
    fraction: String,
    /// The file's format: graph6, sparse6, lines (edges or sets) or json [default: by its extension]
    #[arg(long)]
    format: Option<Format>,
}

impl GameOptions {
    /// The longest name and the most elements among the boards, where that is known beforehand.
    pub fn largest(&self) -> Option<(usize, usize)> {
        let n = *board::complete_range(&self.board).ok()?.end();
        Some((format!("K{n}").len(), board::pairs(n).min(MAX_SOLVED as u64) as usize))
    }

    /// Does a job for each board, for as long as someone is listening. A job that `writes` a file
    /// takes only one board.
    pub fn for_each(
        &self,
        writes: bool,
        output: &mut Output,
        mut job: impl FnMut(&Setup, &mut Output) -> Result<()>,
    ) -> Result<()> {
        let family = self.family.as_deref().map(str::parse).transpose()?;
        let mut boards = source::open(&self.board, family, self.format)?.peekable();
        ensure!(boards.peek().is_some(), Input, "{} holds no graph", quoted(&self.board));
        while let Some(board) = boards.next() {
            let setup = Setup::on(board?)?.bias(&self.bias)?.fraction(&self.fraction)?;
            ensure!(
                !writes || boards.peek().is_none(),
                Input,
                "a file is written for one board at a time"
            );
            setup.warnings().iter().for_each(|warning| output.warn(warning));
            job(
                &setup.rules(self.rules.unwrap_or_default()).first(self.first).game(self.game),
                output,
            )?;
            if !output.is_open() {
                break;
            }
        }
        Ok(())
    }
}

#[derive(clap::Args)]
pub struct SearchOptions {
    #[command(flatten)]
    limits: LimitOptions,
    #[arg(long, value_name = "TECHNIQUES", value_delimiter = ',', help = technique_help())]
    without: Vec<Technique>,
    /// Search by minimax with a table and symmetry, and no theory
    #[arg(long)]
    plain: bool,
}

fn technique_help() -> String {
    format!(
        "Switch techniques off: {}",
        Vec::from_iter(Technique::ALL.iter().map(|technique| technique.as_str())).join(", ")
    )
}

impl SearchOptions {
    pub fn solve<'a>(&self, setup: &'a Setup, output: &Output) -> Solve<'a> {
        let solve =
            Solve::new(setup).threads(self.limits.threads()).limits(self.limits.limits(output));
        self.without
            .iter()
            .copied()
            .fold(if self.plain { solve.plain() } else { solve }, Solve::without)
    }
}

#[derive(clap::Args)]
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
