//! Charts of Avoider's graph, for games too large to draw.

use super::story::Story;
use crate::{Figure, Result};
use avoider_basics::names::grouped;
use avoider_basics::{bail, ensure};
use avoider_figure::{Axis, Plot, Series};
use avoider_graphs::graph::Partition;
use avoider_rules::{linear, paper};
use std::collections::BTreeMap;

/// The most points in a curve over the rounds.
const SAMPLES: usize = 300;
/// Larger components get a logarithmic axis.
const LINEAR_SIZES: u32 = 20;

/// Avoider's graph after some rounds.
struct Growth {
    parts: Partition,
    /// How many components of each size there have been.
    made: BTreeMap<u32, u64>,
    isolated: u64,
    /// The size of the last component made.
    latest: u32,
}

impl Growth {
    fn add(&mut self, [u, v]: [u32; 2]) {
        let lone = [u, v].iter().filter(|&&end| self.parts.size(end) == 1).count() as u64;
        if self.parts.join(u, v) {
            self.isolated -= lone;
            self.latest = self.parts.size(u);
            *self.made.entry(self.latest).or_default() += 1;
        }
    }
}

/// What the charts show at one round, as numbers.
#[derive(serde::Serialize)]
#[doc(hidden)]
pub struct Readings {
    /// Each size, and how many components of it have been made.
    made: Vec<(u32, u64)>,
    /// Each size that Claim 2.1 speaks of, and its bound.
    bounds: Vec<(u32, f64)>,
    stage: u32,
    isolated: u64,
    /// S/n at Avoider's turn, if the game is audited.
    squares: Option<f64>,
}

impl Story {
    /// S/n at each of Avoider's turns against its bound, with a round pointed out. It is for a game that
    /// has an [`Audit`](crate::Audit).
    pub fn audit_chart(&self, round: usize) -> Result<Figure> {
        self.check_round(round)?;
        let Some(audit) = &self.audit else {
            bail!(
                Input,
                "the audit is for Avoider-Enforcer on K_n, with p = 1 and b ≥ {}n",
                linear::FACTOR
            )
        };
        let last = audit.by_round.len();
        let step = last.div_ceil(SAMPLES).max(1);
        let sampled = (1..=last).filter(|at| (at - 1) % step == 0 || *at == last);
        let curve = sampled.map(|at| (at as f64, audit.by_round[at - 1]));
        let bound = [0, self.rounds()].map(|at| (at as f64, audit.bound));
        let plot = Plot {
            title: &format!("Audit: {}", audit.upshot()),
            axes: [Axis::Whole("round"), Axis::Linear("S/n")],
            series: vec![
                Series::new(&format!("S/n, at most {:.4}", audit.greatest), curve),
                Series::new("the bound 7/4", bound),
            ],
            cursor: Some(round as f64),
        };
        Ok(plot.small_figure())
    }

    /// Three charts, with a round pointed out: the components made up to it against Claim 2.1's
    /// bound, the stage in each round, and the isolated vertices.
    pub fn charts(&self, round: usize) -> Result<[Figure; 3]> {
        Ok(self.charts_and_readings(round)?.0)
    }

    #[doc(hidden)]
    pub fn charts_and_readings(&self, round: usize) -> Result<([Figure; 3], Readings)> {
        self.check_round(round)?;
        ensure!(self.board.is_simple_graph(), Input, "a board of sets has no graph to chart");
        let n = self.board.n();
        let step = self.rounds().div_ceil(SAMPLES).max(1);
        let mut growth = Growth {
            parts: Partition::new(n),
            made: BTreeMap::from([(1, n.into())]),
            isolated: n.into(),
            latest: 1,
        };
        let bounds = (1..=paper::last_stage(n)).map(|k| (k, paper::component_bound(n, k)));
        let squares = self.audit.as_ref().map(|audit| {
            audit.by_round.get(round.saturating_sub(1)).copied().unwrap_or(audit.greatest)
        });
        let mut readings =
            Readings { made: Vec::new(), bounds: bounds.collect(), stage: 0, isolated: 0, squares };
        let mut made = BTreeMap::new();
        let mut stages = Vec::new();
        let mut isolated = Vec::new();
        let mut seen = 0;
        for (at, &[count, _]) in self.counts.iter().enumerate() {
            self.edges[0][std::mem::replace(&mut seen, count)..count]
                .iter()
                .for_each(|&edge| growth.add(edge));
            if at == round {
                made = growth.made.clone();
                (readings.stage, readings.isolated) = (growth.latest - 1, growth.isolated);
            }
            if at % step == 0 || at == self.rounds() {
                stages.extend((at > 0).then_some((at as f64, f64::from(growth.latest - 1))));
                isolated.push((at as f64, growth.isolated as f64));
            }
        }
        let sizes = |name| {
            if growth.made.keys().any(|&size| size > LINEAR_SIZES) {
                Axis::Log(name)
            } else {
                Axis::Whole(name)
            }
        };
        let bound = readings.bounds.iter().map(|&(k, bound)| (f64::from(k), bound));
        let applies = crate::report::claim_applies(n, self.rulebook)?;
        let counts = |made: &BTreeMap<u32, u64>| {
            Vec::from_iter(made.iter().map(|(&size, &count)| (f64::from(size), count as f64)))
        };
        let claim = if applies {
            "Claim 2.1's bound for forest"
        } else {
            "Claim 2.1's bound (not claimed for this game)"
        };
        // The final counts also keep the axes still from round to round.
        let later =
            (round < self.rounds()).then(|| Series::new("by the end", counts(&growth.made)));
        let components = Plot {
            title: &format!("Components made by round {}", grouped(round as u64)),
            axes: [sizes("size"), Axis::Log("components")],
            series: [Series::new("made", counts(&made)), Series::new(claim, bound)]
                .into_iter()
                .chain(later)
                .collect(),
            cursor: None,
        };
        let untouched =
            format!("Vertices on none of {}'s edges", self.rulebook.title(crate::Side::Avoider));
        let curve = |title, up, points| {
            Plot {
                title,
                axes: [Axis::Whole("round"), up],
                series: vec![Series::new("", points)],
                cursor: Some(round as f64),
            }
            .small_figure()
        };
        let charts = [
            components.small_figure(),
            curve("Stage: the latest component's size less 1", sizes("stage"), stages),
            curve(&untouched, Axis::Whole("isolated"), isolated),
        ];
        Ok((charts, Readings { made: Vec::from_iter(made), ..readings }))
    }
}
