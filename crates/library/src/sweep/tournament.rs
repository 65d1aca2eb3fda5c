//! For each pair of strategies and each board, the largest C at which Avoider lost at b = Cn.

use super::packed::Packed;
use super::ratio::{parts, ratio};
use super::row::{Basis, Row, Settings};
use super::table::SweepTable;
use crate::{Game, Job, Result, Winner};
use avoider_basics::ensure;
use indexmap::IndexMap;
use serde::Serialize;
use std::collections::HashSet;

/// How far each Enforcer of a sweep beat each Avoider. These are played games, and prove nothing
/// about other opponents. It prints as a table.
///
/// ```
/// # use avoider_library as avoider;
/// use avoider::{Job, Sweep};
///
/// let sweep = Sweep::new(Job::Play, "K100")?.family("two-cycles")?.biases("0.8n..1.2n..0.05n")?;
/// let table = sweep.enforcers("starve,sweep")?.run()?.only("enforcer=sweep")?.tournament()?;
/// assert_eq!(table.cells[0].largest_lost, Some(0.95));
/// # Ok::<(), avoider::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tournament {
    /// The cells, in the grid's order. There is at least one.
    pub cells: Vec<TournamentCell>,
    /// The conditions by which its rows were picked.
    pub conditions: Vec<String>,
}

/// The games of a sweep that differ only in Enforcer's bias and in their seeds.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TournamentCell {
    /// What they have in common. The bias is `Cn`, or `p:Cn` with Avoider's in front.
    #[serde(flatten)]
    pub settings: Settings,
    /// `Played`, or `Unknown` if none of them has a result.
    pub evidence: Basis,
    /// The largest C at which Avoider lost a game; None if he lost none. C is as it was given in a
    /// bias such as `0.59n`, and otherwise b/n.
    pub largest_lost: Option<f64>,
    /// Enforcer's bias there.
    pub q: Option<u64>,
    /// How many games Avoider lost there.
    pub lost_there: u64,
    /// How many he won there, with other seeds.
    pub won_there: u64,
    /// The least C that was tried.
    pub least_tried: f64,
    /// The largest.
    pub largest_tried: f64,
    /// Whether he lost at the largest C tried, so that he may lose at a larger one too.
    pub lost_at_largest_tried: bool,
    /// Whether there is a smaller C at which he won every game.
    pub won_below: bool,
    /// How many games there are.
    pub games: u64,
    /// How many of them have no result, and would raise `largest_lost` if Avoider lost them.
    pub unknown_above: u64,
    /// Whether rows that the sweep lacks may belong here.
    pub incomplete: bool,
}

/// What a table needs of a game.
struct Played {
    q: u64,
    winner: Option<Winner>,
}

impl TournamentCell {
    /// Whether unknown or missing rows could raise `largest_lost`.
    pub fn is_open(&self) -> bool {
        self.unknown_above > 0 || self.incomplete
    }

    fn of(settings: Settings, mut games: Vec<(f64, Played)>, incomplete: bool) -> TournamentCell {
        games.sort_by(|a, b| a.0.total_cmp(&b.0));
        let winner = |game: &Played| game.winner;
        let loss = games.iter().rfind(|(_, row)| winner(row) == Some(Winner::Enforcer));
        let largest_lost = loss.map(|&(c, _)| c);
        let count = |wanted: Option<Winner>, is_counted: &dyn Fn(Option<f64>) -> bool| {
            games.iter().filter(|(c, row)| winner(row) == wanted && is_counted(Some(*c))).count()
                as u64
        };
        let won_below = games.chunk_by(|a, b| a.0 == b.0).any(|alike| {
            Some(alike[0].0) < largest_lost
                && alike.iter().all(|(_, row)| winner(row) == Some(Winner::Avoider))
        });
        let largest_tried = games[games.len() - 1].0;
        let is_played = games.iter().any(|(_, row)| winner(row).is_some());
        TournamentCell {
            settings,
            evidence: if is_played { Basis::Played } else { Basis::Unknown },
            largest_lost,
            q: loss.map(|(_, row)| row.q),
            lost_there: count(Some(Winner::Enforcer), &|c| c == largest_lost),
            won_there: count(Some(Winner::Avoider), &|c| c == largest_lost),
            least_tried: games[0].0,
            largest_tried,
            lost_at_largest_tried: largest_lost == Some(largest_tried),
            won_below,
            games: games.len() as u64,
            // None is below every number.
            unknown_above: count(None, &|c| c > largest_lost),
            incomplete,
        }
    }
}

/// Refuses the sweeps for which "the largest C at which Avoider loses" means nothing.
pub fn check_tournament(job: Job, game: Game) -> Result<()> {
    ensure!(
        job == Job::Play,
        Input,
        "a tournament table is made from a sweep of `play`, not of `{job}`"
    );
    ensure!(
        game == Game::AvoiderEnforcer,
        Input,
        "a tournament table is for Avoider-Enforcer games, not {}",
        game.title()
    );
    Ok(())
}

/// What a row shares with all that differ from it only in bias and seed. They are its *block*.
fn block(row: &Row) -> Settings {
    Settings { bias: String::new(), ..row.settings() }
}

/// The blocks that are known to have all their rows.
///
/// A file does not say what its missing rows are. But the blocks of a grid are equally long runs of
/// row numbers, and one without a gap in it or next to it shows that length.
fn whole_blocks(rows: &Packed) -> HashSet<Settings> {
    let numbers = Vec::from_iter(rows.iter().map(|row| row.row));
    let is_there = |number: u64| numbers.binary_search(&number).is_ok();
    let blocks = || {
        rows.runs_by(block)
            .filter_map(|rows| Some((rows.clone().next()?, rows.clone().last()?, rows.count())))
    };
    let has_no_gap = |(first, last, _): &(Row, Row, usize)| {
        (first.row.saturating_sub(1)..last.row.saturating_add(2).min(last.rows)).all(is_there)
    };
    let length = blocks().filter(has_no_gap).map(|(.., length)| length).min();
    let whole = blocks().filter(|&(.., count)| length.is_some_and(|length| count >= length));
    whole.map(|(first, ..)| block(&first)).collect()
}

impl SweepTable {
    pub fn tournament(&self) -> Result<Tournament> {
        ensure!(self.count() > 0, Input, "there are no rows for a tournament table");
        let mut groups = IndexMap::<Settings, Vec<_>>::new();
        for row in self.rows() {
            check_tournament(row.job, row.game.unwrap_or_default())?;
            let bias = match parts(&row.bias) {
                ["1", _] => "Cn".into(),
                [p, _] => format!("{p}:Cn"),
            };
            let played =
                Played { q: row.q, winner: row.winner.filter(|_| row.evidence != Basis::Unknown) };
            groups
                .entry(Settings { bias, ..row.settings() })
                .or_default()
                .push((ratio(&row), played));
        }
        let whole = whole_blocks(&self.all);
        let cells = groups.into_iter().map(|(settings, games)| {
            let is_whole = whole.contains(&Settings { bias: String::new(), ..settings.clone() });
            TournamentCell::of(settings, games, !is_whole)
        });
        Ok(Tournament { cells: cells.collect(), conditions: self.conditions.clone() })
    }
}
