//! A sweep as a picture: a line for each combination of the other settings, or a grid of winners.

use super::job::Job;
use super::row::{Row, Settings};
use super::summary::{Estimate, Summary, varying};
use super::table::SweepTable;
use crate::{Figure, Result, Side, Winner};
use avoider_basics::{bail, ensure, words};
use avoider_figure::{Axis, Outcome, Plot, Point, Series, WinnerGrid, WinnerRow};
use std::collections::HashSet;

words! {
    /// What a plot has on its horizontal axis.
    #[non_exhaustive]
    Across, "horizontal axis" {
        /// The number of vertices.
        N = "n",
        /// Enforcer's bias.
        Bias = "b" | "q" | "bias",
        /// The one over the other.
        Ratio = "b/n" | "q/n",
    }
}

words! {
    /// What a plot shows.
    #[non_exhaustive]
    Measure, "measure" {
        /// A grid of winners, by board and bias.
        Winner = "winner",
        /// The share of games that Enforcer, Breaker or the second player won.
        Wins = "wins",
        /// The cycle rank of Avoider's graph.
        CycleRank = "cycle-rank",
        /// The size of its largest component.
        LargestComponent = "largest-component",
        /// The number of its isolated vertices.
        Isolated = "isolated",
        /// The same over n.
        IsolatedShare = "isolated/n",
        /// The number of rounds.
        Rounds = "rounds",
        /// The positions searched.
        Positions = "positions",
        /// The time for a game.
        Seconds = "seconds",
        /// A grid of winners that has the length of each game in place of a letter.
        Length = "length",
        /// How many sets the side with bias p ends up owning.
        Score = "score",
        /// The most free edges ever inside Avoider's components.
        MostInside = "most-inside",
    }
}

impl Measure {
    /// The measure asked for, or else the job's usual one.
    #[doc(hidden)]
    pub fn chosen(asked: Option<Measure>, job: Job) -> Result<Measure> {
        use Measure::*;
        let fitting: &[Measure] = match job {
            Job::Play => &[
                Wins,
                Winner,
                CycleRank,
                LargestComponent,
                Isolated,
                IsolatedShare,
                Rounds,
                Seconds,
                Score,
                MostInside,
            ],
            Job::Solve => &[Winner, Wins, Positions, Seconds, Length, Score],
            Job::Isolate | Job::IsolateExact => &[IsolatedShare, Isolated, Seconds],
        };
        let names = Vec::from_iter(fitting.iter().map(|measure| measure.as_str()));
        let measure = asked.unwrap_or(fitting[0]);
        ensure!(
            fitting.contains(&measure),
            Input,
            "`{job}` has no `{measure}` to plot; it has {}",
            names.join(", ")
        );
        Ok(measure)
    }

    fn of(self, group: &Summary) -> Option<Estimate> {
        let per_vertex = |count: f64| count / f64::from(group.settings.n.max(1));
        match self {
            Measure::Winner | Measure::Length | Measure::Wins => group.wins,
            Measure::CycleRank => group.cycle_rank,
            Measure::LargestComponent => group.largest_component,
            Measure::Isolated => group.isolated,
            Measure::IsolatedShare => group.isolated.map(|Estimate { mean, interval }| Estimate {
                mean: per_vertex(mean),
                interval: interval.map(|ends| ends.map(per_vertex)),
            }),
            Measure::Rounds => group.rounds,
            Measure::Positions => group.positions,
            Measure::Seconds => group.seconds,
            Measure::Score => group.score,
            Measure::MostInside => group.most_inside,
        }
    }
}

/// The place of a name in a list of at most `most`, to which it is added if it is new.
pub fn place(names: &mut Vec<String>, name: String, most: usize, what: &str) -> Result<usize> {
    let at = names.iter().position(|other| *other == name).unwrap_or(names.len());
    ensure!(
        at < most,
        Limit,
        "a plot has at most {most} {what}; pick some rows with `where`, or try another axis or measure"
    );
    names.extend((at == names.len()).then_some(name));
    Ok(at)
}

/// Values that span two powers of ten get a logarithmic axis.
pub fn axis(name: &str, whole: bool, values: impl Iterator<Item = f64>) -> Axis<'_> {
    let [least, most] =
        values.fold([f64::MAX, 0.0], |[least, most], value| [least.min(value), value.max(most)]);
    match whole {
        _ if least > 0.0 && most >= 100.0 * least => Axis::Log(name),
        true => Axis::Whole(name),
        false => Axis::Linear(name),
    }
}

impl SweepTable {
    /// The settings of the first row, those that vary, and the usual title.
    fn frame(&self) -> Result<(Settings, Vec<&'static str>, String)> {
        let Some(first) = self.rows.first().map(|row| row.settings()) else {
            bail!(Input, "there are no rows to plot")
        };
        let varying = varying(self.summary().map(|group| group.settings));
        let title =
            first.heading(&varying) + if first.job.is_played() { " (no proof)" } else { "" };
        Ok((first, varying, title))
    }

    pub fn plot(&self, across: Option<Across>, measure: Option<Measure>) -> Result<Figure> {
        let (first, varying, title) = self.frame()?;
        let has = |column: fn(&Row) -> Option<u64>| self.rows().any(|row| column(&row).is_some());
        let usual = has(|row| row.score).then_some(Measure::Score);
        let measure = Measure::chosen(measure.or(usual), first.job)?;
        let lack = match measure {
            Measure::Length if !has(|row| row.length) => {
                Some("a length; run the sweep with --fastest")
            }
            Measure::Score if usual.is_none() => Some("a score; run the sweep with --score"),
            Measure::MostInside if !has(|row| row.most_inside) => {
                Some("`most_inside`, which is counted once a strategy asks for the edges inside")
            }
            _ => None,
        };
        if let Some(lack) = lack {
            bail!(Input, "no row has {lack}");
        }
        let name = match measure {
            Measure::Winner | Measure::Length => {
                return winners(self, &varying, title, measure == Measure::Length);
            }
            Measure::Wins => format!(
                "share won by {}",
                first.game.unwrap_or_default().name_of(Side::Enforcer).title()
            ),
            _ => measure.as_str().replace('-', " "),
        };
        self.lines(across, &name, measure == Measure::Wins, |group| measure.of(group))
    }

    /// The plot of a measure by its name, which may be one of the strategies' own.
    pub fn plot_named(&self, across: Option<Across>, name: Option<&str>) -> Result<Figure> {
        match name {
            Some(name) if self.rows().any(|row| row.measures.contains_key(name)) => {
                self.lines(across, name, false, |group| group.measures.get(name).copied())
            }
            _ => self.plot(across, name.map(str::parse).transpose()?),
        }
    }

    /// A line for each combination of the settings that do not run across.
    fn lines(
        &self,
        across: Option<Across>,
        name: &str,
        is_a_share: bool,
        value: impl Fn(&Summary) -> Option<Estimate>,
    ) -> Result<Figure> {
        let (_, varying, title) = self.frame()?;
        let biases = self.rows().map(|row| row.bias).collect::<HashSet<_>>().len();
        let across = across.unwrap_or(
            match biases > 1 && self.summary().count() <= biases * Plot::MOST_SERIES {
                true if self.summary().all(|group| {
                    group.settings.bias.ends_with('n') && !group.settings.bias.contains('l')
                }) =>
                {
                    Across::Ratio
                }
                true => Across::Bias,
                false => Across::N,
            },
        );
        let along =
            if across == Across::N || !varying.contains(&"bias") { "board" } else { "bias" };
        let mut names = Vec::new();
        let mut series = Vec::<Series>::new();
        for group in self.summary() {
            let name =
                group.settings.values(|key| key != along && varying.contains(&key)).join(", ");
            let at = place(&mut names, name, Plot::MOST_SERIES, "lines")?;
            series.extend((at == series.len()).then(|| Series::new(&names[at], [])));
            let n = f64::from(group.settings.n);
            let b = group.q as f64;
            let x = match across {
                Across::N => n,
                Across::Bias => b,
                Across::Ratio => b / n.max(1.0),
            };
            series[at].points.extend(
                value(&group)
                    .map(|Estimate { mean, interval }| Point { interval, ..Point::new(x, mean) }),
            );
        }
        series.iter_mut().for_each(|series| series.points.sort_by(|a, b| a.x.total_cmp(&b.x)));
        let points = || series.iter().flat_map(|series| &series.points);
        let axes = [
            axis(across.as_str(), across != Across::Ratio, points().map(|point| point.x)),
            axis(
                name,
                points().all(|point| point.y.fract() == 0.0) && !is_a_share,
                points().map(|point| point.y),
            ),
        ];
        Ok(Plot { title: &title, axes, series, cursor: None }.figure())
    }
}

fn winners(
    table: &SweepTable,
    varying: &[&str],
    title: String,
    shows_lengths: bool,
) -> Result<Figure> {
    let game = table.rows.first().and_then(|row| row.game).unwrap_or_default();
    let mut names = Vec::new();
    let mut grid = WinnerGrid { title, game, columns: Vec::new(), rows: Vec::new() };
    for group in table.summary() {
        let name = group
            .settings
            .values(|key| key == "board" || key != "bias" && varying.contains(&key))
            .join(", ");
        let row = place(&mut names, name.clone(), WinnerGrid::MOST, "rows")?;
        let column =
            place(&mut grid.columns, group.settings.bias.clone(), WinnerGrid::MOST, "columns")?;
        grid.rows.extend((row == grid.rows.len()).then(|| WinnerRow {
            name,
            cells: Vec::new(),
            remark: String::new(),
        }));
        let cells = &mut grid.rows[row].cells;
        cells.resize(cells.len().max(column + 1), None);
        let winner = group.winner.or((group.unknown > 0).then_some(Winner::Unknown));
        let took = winner
            .zip(group.length)
            .filter(|_| shows_lengths)
            .map(|(winner, rounds)| Outcome::Took(winner, rounds));
        cells[column] = took.or(winner.map(Outcome::Won)).or(Some(Outcome::Mixed));
    }
    Ok(grid.figure())
}
