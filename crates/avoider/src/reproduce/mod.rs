//! Every claim of *Keeping Avoider's graph almost acyclic*, tested on the spot.

mod background;
mod forests;
mod html;
mod planarity;

use crate::{Limits, Play, PlayReport, Result, Setup, Solve, Winner};
use avoider_core::names::grouped;
use avoider_core::{Error, ensure, words};
use serde::Serialize;

words! {
    /// What kind of evidence a claim has.
    #[non_exhaustive]
    ClaimEvidence, "evidence" {
        /// Arithmetic or exact search confirms it at these sizes.
        Exact = "exact",
        /// It held in games against particular opponents.
        Played = "played",
        /// At these sizes it says nothing.
        Vacuous = "vacuous at this size",
        /// It does not hold at some size tried.
        Failing = "failing at this size",
    }
}

/// One claim, and what was found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Claim {
    /// Its name in the paper.
    pub name: &'static str,
    /// What it says.
    pub claim: &'static str,
    /// The sizes tried.
    pub sizes: String,
    /// What was found.
    pub figure: String,
    /// The kind of evidence.
    pub evidence: ClaimEvidence,
    /// The opponents, if games were played.
    pub opponents: Vec<&'static str>,
    /// Whether an exact result contradicts it. A claim about large n that fails at one size is not
    /// contradicted.
    pub contradicted: bool,
}

impl Claim {
    fn new(
        name: &'static str,
        claim: &'static str,
        sizes: &[u32],
        figure: String,
        evidence: ClaimEvidence,
    ) -> Claim {
        let sizes =
            format!("n = {}", Vec::from_iter(sizes.iter().map(|&n| grouped(n.into()))).join("; "));
        Claim { name, claim, sizes, figure, evidence, opponents: Vec::new(), contradicted: false }
    }

    /// A claim that is meant to hold at every size.
    fn exact(
        name: &'static str,
        claim: &'static str,
        sizes: String,
        figure: String,
        holds: bool,
    ) -> Claim {
        let evidence = if holds { ClaimEvidence::Exact } else { ClaimEvidence::Failing };
        Claim { name, claim, sizes, figure, evidence, opponents: Vec::new(), contradicted: !holds }
    }

    fn against(self, opponents: &[&'static str]) -> Claim {
        Claim { opponents: opponents.to_vec(), ..self }
    }
}

/// The evidence of games: whether the claim held in all, and whether it could have failed in any.
fn played(held: bool, at_stake: bool) -> ClaimEvidence {
    match (held, at_stake) {
        (false, _) => ClaimEvidence::Failing,
        (true, true) => ClaimEvidence::Played,
        (true, false) => ClaimEvidence::Vacuous,
    }
}

/// A run through the paper's claims.
#[derive(Default)]
#[must_use]
pub struct Reproduce {
    quick: bool,
    n: Option<u32>,
    threads: usize,
    limits: Limits,
}

/// The claims, and the figures for a report.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reproduction {
    /// In the paper's order, and then those about the background.
    pub claims: Vec<Claim>,
    figures: Vec<(String, crate::Figure)>,
}

impl Reproduction {
    /// A page that needs no other file.
    pub fn html(&self) -> String {
        html::page(&self.claims, &self.figures)
    }
}

/// A run in progress.
struct Run<'a> {
    options: &'a Reproduce,
    found: Reproduction,
    report: &'a mut dyn FnMut(&Claim) -> Result<()>,
}

impl Reproduce {
    /// A run at the usual sizes.
    pub fn new() -> Self {
        Reproduce::default()
    }

    /// Uses small sizes.
    pub fn quick(self, quick: bool) -> Self {
        Reproduce { quick, ..self }
    }

    /// Tests the claims about large n at this size, at least 10, or as near as each can be played.
    pub fn n(self, n: u32) -> Self {
        Reproduce { n: Some(n.max(10)), ..self }
    }

    /// Gives exact searches so many threads; 0 means one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Reproduce { threads, ..self }
    }

    /// Sets the limits for each game.
    pub fn limits(self, limits: Limits) -> Self {
        Reproduce { limits, ..self }
    }

    /// Tests the claims. A record or witness that the checker rejects is [`Error::Check`].
    pub fn run(self) -> Result<Reproduction> {
        self.run_with(|_| Ok(()))
    }

    /// The same, handing over each claim as it is done.
    pub fn run_with(self, mut report: impl FnMut(&Claim) -> Result<()>) -> Result<Reproduction> {
        let mut run = Run {
            options: &self,
            found: Reproduction { claims: Vec::new(), figures: Vec::new() },
            report: &mut report,
        };
        [forests::claims, planarity::claims, background::claims]
            .into_iter()
            .try_for_each(|claims| claims(&mut run))?;
        Ok(run.found)
    }
}

impl Run<'_> {
    /// The sizes for a claim about large n that can be played up to `most`.
    fn sizes(&self, quick: &[u32], usual: &[u32], most: u32) -> Vec<u32> {
        self.options.n.map_or_else(
            || if self.options.quick { quick } else { usual }.to_vec(),
            |n| vec![n.min(most)],
        )
    }

    fn add(&mut self, claim: Claim) -> Result<()> {
        (self.report)(&claim)?;
        self.found.claims.push(claim);
        Ok(())
    }

    /// Plays a game, and has the checker go through its record.
    fn play(&self, setup: &Setup, avoider: &str, enforcer: &str) -> Result<PlayReport> {
        let folder = tempfile::tempdir()
            .map_err(|cause| Error::Input(format!("cannot make a scratch folder: {cause}")))?;
        let (path, limits) = (folder.path().join("record"), &self.options.limits);
        let report = Play::new(setup)
            .avoider(avoider)
            .enforcer(enforcer)
            .limits(limits.clone())
            .record(&path)
            .run()?;
        ensure!(report.winner != Winner::Unknown, Limit, "{}", report.notes.join("; "));
        crate::verify(path, limits).map(|_| report)
    }

    fn solver<'s>(&self, setup: &'s Setup) -> Solve<'s> {
        Solve::new(setup).threads(self.options.threads).limits(self.options.limits.clone())
    }

    fn winner(&self, setup: &Setup) -> Result<Winner> {
        let report = self.solver(setup).run()?;
        ensure!(report.winner != Winner::Unknown, Limit, "{}", report.notes.join("; "));
        Ok(report.winner)
    }
}

fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(", ")
}
