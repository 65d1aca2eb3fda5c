//! Every claim of *Checkpointing Avoider's graph almost acyclic*, tested on the spot.
//!
//! This crate is internal to `avoider`: only what that crate re-exports is stable.

mod background;
mod forests;
mod html;
mod linear;
mod planarity;

mod claim;
mod run;

pub use claim::{Claim, ClaimEvidence};

use avoider_library::{Limits, Result};
use run::Run;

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
    figures: Vec<(String, avoider_library::Figure)>,
}

impl Reproduction {
    /// A page that needs no other file.
    pub fn html(&self) -> String {
        html::page(&self.claims, &self.figures)
    }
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

    /// Tests the claims. A record or witness that the checker rejects is [`avoider_library::Error::Check`].
    pub fn run(self) -> Result<Reproduction> {
        self.run_with(|_| Ok(()))
    }

    /// The same, handing over each claim as it is done.
    pub fn run_with(self, mut report: impl FnMut(&Claim) -> Result<()>) -> Result<Reproduction> {
        let Reproduce { quick, n, threads, limits } = self;
        let mut run = Run {
            quick,
            n,
            threads,
            limits,
            claims: Vec::new(),
            figures: Vec::new(),
            report: &mut report,
        };
        [forests::claims, planarity::claims, linear::claims, background::claims]
            .into_iter()
            .try_for_each(|claims| claims(&mut run))?;
        Ok(Reproduction { claims: run.claims, figures: run.figures })
    }
}
