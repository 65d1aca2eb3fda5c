//! The options that several subcommands share, each declared once.

use super::output::Output;
use crate::{Game, Limits, Result, Rules, Setup, Side};
use avoider_core::{bail, board};
use std::time::Duration;

#[derive(clap::Args)]
pub struct GameOptions {
    /// A complete graph such as K7, or a range such as K4..K8
    board: String,
    /// The losing sets, such as cycle or non-planar; `avoider list` has them all
    family: Option<String>,
    /// Q or P:Q, each a number or a formula in n such as '200 n ln n' (rounded up); or theorem-1.2
    #[arg(long, value_name = "P:Q", default_value = "1:1", allow_hyphen_values = true)]
    bias: String,
    /// strict (take exactly the bias) or monotone (at least the bias) [default: strict]
    #[arg(long)]
    rules: Option<Rules>,
    /// Who starts: avoider, enforcer, maker or breaker
    #[arg(long, value_name = "PLAYER", default_value = "avoider")]
    first: Side,
    /// avoider-enforcer, maker-breaker or avoider-avoider
    #[arg(long, default_value = "avoider-enforcer")]
    game: Game,
}

impl GameOptions {
    /// Whether the board names more than one.
    pub fn is_many(&self) -> bool {
        board::complete_range(&self.board).is_ok_and(|sizes| sizes.start() < sizes.end())
    }

    /// A setup for each board.
    pub fn setups(&self) -> Result<impl Iterator<Item = Result<Setup>>> {
        let sizes = board::complete_range(&self.board)?;
        let Some(family) = &self.family else {
            bail!(
                Input,
                "name a family after the board, as in `K7 cycle`; `avoider list` has them all"
            );
        };
        Ok(sizes.map(move |n| {
            let setup = Setup::new(&format!("K{n}"), family)?.bias(&self.bias)?;
            Ok(setup.rules(self.rules.unwrap_or_default()).first(self.first).game(self.game))
        }))
    }
}

#[derive(clap::Args)]
pub struct LimitOptions {
    /// Give up on each game after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// Keep within this much memory, such as 512M or 4GiB [default: 4/5 of what is available]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    memory: Option<u64>,
    /// Threads for exact search; playing and verifying use one [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

impl LimitOptions {
    pub fn limits(&self, output: &Output) -> Limits {
        let limits = self.time.into_iter().fold(output.watched(), Limits::time);
        self.memory.into_iter().fold(limits, Limits::memory)
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds =
        text.trim().trim_end_matches('s').parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("give a positive number of seconds")
}

fn size(text: &str) -> Result<u64, &'static str> {
    let size = text.trim().parse::<bytesize::ByteSize>().ok().map(|size| size.as_u64());
    size.filter(|&bytes| bytes >= 1_000_000)
        .ok_or("give a size of at least 1M, with its unit, as in 512M or 4GiB")
}
