//! Means and 95% intervals over seeds. They describe games between two strategies, and prove nothing.

use super::row::{Basis, Row, Settings};
use crate::{Side, Winner};
use avoider_players::registry;
use serde::Serialize;
use std::borrow::Borrow;
use std::collections::BTreeMap;

/// The 97.5th percentile of the normal distribution.
const Z: f64 = 1.959_963_985;

/// A mean over the games that have a result.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The mean.
    pub mean: f64,
    /// Its 95% interval; None for one game, or if no strategy uses the seed.
    pub interval: Option<[f64; 2]>,
}

/// The games of a sweep that differ only in their seeds.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// What they have in common.
    #[serde(flatten)]
    pub settings: Settings,
    /// Avoider's bias at this n.
    pub p: u64,
    /// Enforcer's.
    pub q: u64,
    /// The edges free at Avoider's last turn, if each turn takes just its bias.
    pub remainder: u64,
    /// How many games there are.
    pub games: u64,
    /// How many of them have no result. They are in none of the means.
    pub unknown: u64,
    /// The winner, if all the games have the same one.
    pub winner: Option<Winner>,
    /// The length of the game, if it was asked for and there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<u64>,
    /// The mean round in which a set was first owned, over the games that have one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub completed_in: Option<Estimate>,
    /// The share that Enforcer, Breaker or the second player won, with Wilson's interval.
    pub wins: Option<Estimate>,
    /// The share of draws, in a game that has them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub draws: Option<Estimate>,
    /// The mean of that column, with Student's interval; and so for the rest.
    pub cycle_rank: Option<Estimate>,
    /// See `cycle_rank`.
    pub largest_component: Option<Estimate>,
    /// See `cycle_rank`.
    pub isolated: Option<Estimate>,
    /// See `cycle_rank`.
    pub rounds: Option<Estimate>,
    /// See `cycle_rank`.
    pub positions: Option<Estimate>,
    /// See `cycle_rank`.
    pub seconds: Option<Estimate>,
    /// See `cycle_rank`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<Estimate>,
    /// See `cycle_rank`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub most_inside: Option<Estimate>,
    /// The same for each of the strategies' own measures, over the games that have it.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub measures: BTreeMap<String, Estimate>,
}

/// The 97.5th percentile of Student's distribution, within 0.001.
fn student(freedom: usize) -> f64 {
    let few = [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365];
    let v = freedom as f64;
    few.get(freedom - 1).copied().unwrap_or(Z + 2.3723 / v + 2.8225 / (v * v) + 2.556 / (v * v * v))
}

/// Values, as far as their mean and their variance go.
#[derive(Clone, Copy, Default)]
struct Sample {
    count: usize,
    sum: f64,
    /// The sum of the squared distances from the mean, kept up as Welford showed.
    spread: f64,
    has_negatives: bool,
}

impl Sample {
    fn with(self, value: f64) -> Sample {
        let (count, sum) = (self.count + 1, self.sum + value);
        let before = if self.count == 0 { value } else { self.sum / self.count as f64 };
        let spread = self.spread + (value - before) * (value - sum / count as f64);
        Sample { count, sum, spread, has_negatives: self.has_negatives || value < 0.0 }
    }

    fn mean(self, random: bool) -> Option<Estimate> {
        let count = self.count as f64;
        let mean = (self.count > 0).then(|| self.sum / count)?;
        let interval = (random && self.count > 1).then(|| {
            let half =
                student(self.count - 1) * (self.spread.max(0.0) / (count - 1.0) / count).sqrt();
            [if self.has_negatives { mean - half } else { (mean - half).max(0.0) }, mean + half]
        });
        Some(Estimate { mean, interval })
    }

    /// The mean of zeros and ones.
    fn share(self, random: bool) -> Option<Estimate> {
        let Estimate { mean, interval } = self.mean(random)?;
        let count = self.count as f64;
        let centre = mean + Z * Z / (2.0 * count);
        let half = Z * (mean * (1.0 - mean) / count + Z * Z / (4.0 * count * count)).sqrt();
        let ends =
            [centre - half, centre + half].map(|end| (end / (1.0 + Z * Z / count)).clamp(0.0, 1.0));
        Some(Estimate { mean, interval: interval.and(Some(ends)) })
    }
}

/// What is averaged of a row.
fn figures(row: &Row) -> [Option<f64>; 11] {
    let is = |winner: Option<Winner>| Some(f64::from(row.winner? == winner?));
    let count = |count: Option<u64>| count.map(|count| count as f64);
    [
        is(row.game.map(|game| game.name_of(Side::Enforcer))),
        is(Some(Winner::Draw)),
        count(row.completed_in),
        count(row.cycle_rank),
        count(row.largest_component),
        count(row.isolated),
        count(row.rounds),
        count(row.positions),
        Some(row.seconds),
        count(row.score),
        count(row.most_inside),
    ]
}

impl Summary {
    pub(super) fn of(rows: impl Iterator<Item = Row> + Clone) -> Summary {
        let first = rows.clone().next().expect("a group has a row");
        let (mut games, mut winner, mut samples) = (0, first.winner, [Sample::default(); 11]);
        let mut measures = BTreeMap::<String, Sample>::new();
        for row in rows {
            for (name, &value) in &row.measures {
                let sample = measures.entry(name.clone()).or_default();
                *sample = sample.with(value);
            }
            games += 1;
            winner = winner.filter(|_| row.winner == first.winner);
            for (sample, figure) in samples.iter_mut().zip(figures(&row)) {
                *sample = figure
                    .filter(|_| row.evidence != Basis::Unknown)
                    .into_iter()
                    .fold(*sample, Sample::with);
            }
        }
        let [
            wins,
            draws,
            completed_in,
            cycle_rank,
            largest_component,
            isolated,
            rounds,
            positions,
            seconds,
            score,
            most_inside,
        ] = samples;
        let random = [&first.avoider, &first.enforcer]
            .into_iter()
            .flatten()
            .any(|name| registry::may_use_seed(name));
        let may_draw = first.job.is_played()
            && first.game.is_some_and(|game| game.winner(None) == Winner::Draw);
        Summary {
            settings: first.settings(),
            p: first.p,
            q: first.q,
            remainder: first.remainder,
            games,
            unknown: games - seconds.count as u64,
            winner,
            length: first.length,
            completed_in: completed_in.mean(random),
            wins: wins.share(random),
            draws: draws.share(random).filter(|_| may_draw),
            cycle_rank: cycle_rank.mean(random),
            largest_component: largest_component.mean(random),
            isolated: isolated.mean(random),
            rounds: rounds.mean(random),
            positions: positions.mean(random),
            seconds: seconds.mean(true),
            score: score.mean(random),
            most_inside: most_inside.mean(random),
            measures: measures
                .into_iter()
                .filter_map(|(name, sample)| Some((name, sample.mean(random)?)))
                .collect(),
        }
    }
}

/// The names of the settings in which some groups differ.
pub fn varying(mut groups: impl Iterator<Item = impl Borrow<Settings>>) -> Vec<&'static str> {
    let first = groups.next().map(|group| group.borrow().named()).unwrap_or_default();
    let mut differs = vec![false; first.len()];
    for group in groups {
        for ((differs, usual), setting) in
            differs.iter_mut().zip(&first).zip(group.borrow().named())
        {
            *differs |= *usual != setting;
        }
    }
    first
        .into_iter()
        .zip(differs)
        .filter(|(_, differs)| *differs)
        .map(|((key, _), _)| key)
        .collect()
}

impl Settings {
    /// The values of the settings whose names pass a test.
    pub(crate) fn values(&self, wanted: impl Fn(&str) -> bool) -> Vec<String> {
        self.named().into_iter().filter(|(key, _)| wanted(key)).map(|(_, value)| value).collect()
    }

    /// The same, each with its name where the value alone does not tell it.
    pub(crate) fn phrases(&self, wanted: impl Fn(&str) -> bool) -> Vec<String> {
        let phrase = |(key, value): (&str, String)| match key {
            "avoider" | "enforcer" => format!(
                "{} {value}",
                self.game.unwrap_or_default().name_of(key.parse().unwrap_or_default()).title()
            ),
            "bias" => format!("bias {value}"),
            _ => value,
        };
        self.named().into_iter().filter(|(key, _)| wanted(key)).map(phrase).collect()
    }

    /// The settings that do not vary, as a line.
    #[doc(hidden)]
    pub fn heading(&self, varying: &[&str]) -> String {
        let fixed = self.phrases(|key| !varying.contains(&key));
        format!("{}: {}", self.job, fixed.join(", ")).trim_end_matches(": ").into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_have_their_textbook_values() {
        let ends =
            |estimate: Option<Estimate>| format!("{:.3?}", estimate.unwrap().interval.unwrap());
        let sample = |values: &[f64]| values.iter().copied().fold(Sample::default(), Sample::with);
        let mean = |values: &[f64], random| sample(values).mean(random);
        let share = |values: &[f64], random| sample(values).share(random);
        let eight_of_ten = [[1.0; 8].as_slice(), &[0.0; 2]].concat();
        assert_eq!(ends(share(&eight_of_ten, true)), "[0.490, 0.943]");
        assert_eq!(ends(share(&[0.0; 20], true)), "[0.000, 0.161]");
        assert_eq!(ends(mean(&[1.0, 2.0, 3.0, 4.0, 5.0], true)), "[1.037, 4.963]");
        for (freedom, tabled) in [(8, 2.306), (10, 2.228), (30, 2.042), (120, 1.980)] {
            assert!((student(freedom) - tabled).abs() < 0.001);
        }
        assert_eq!(mean(&[2.0, 2.0], false), Some(Estimate { mean: 2.0, interval: None }));
    }
}
