//! A run through the claims that is in progress.

use super::claim::Claim;
use avoider_basics::ensure;
use avoider_library::{Error, Figure, Limits, Play, PlayReport, Result, Setup, Solve, Winner};

pub struct Run<'a> {
    pub quick: bool,
    pub n: Option<u32>,
    pub threads: usize,
    pub limits: Limits,
    pub claims: Vec<Claim>,
    pub figures: Vec<(String, Figure)>,
    pub report: &'a mut dyn FnMut(&Claim) -> Result<()>,
}

impl Run<'_> {
    /// The sizes for a claim about large n that can be played up to `most`.
    pub fn sizes(&self, quick: &[u32], usual: &[u32], most: u32) -> Vec<u32> {
        self.n
            .map_or_else(|| if self.quick { quick } else { usual }.to_vec(), |n| vec![n.min(most)])
    }

    pub fn add(&mut self, claim: Claim) -> Result<()> {
        (self.report)(&claim)?;
        self.claims.push(claim);
        Ok(())
    }

    /// Plays a game, and has the checker go through its record.
    pub fn play(&self, setup: &Setup, avoider: &str, enforcer: &str) -> Result<PlayReport> {
        let folder = tempfile::tempdir()
            .map_err(|cause| Error::Input(format!("cannot make a scratch folder: {cause}")))?;
        let path = folder.path().join("record");
        let limits = &self.limits;
        let report = Play::new(setup)
            .avoider(avoider)
            .enforcer(enforcer)
            .limits(limits.clone())
            .record(&path)
            .run()?;
        ensure!(report.winner != Winner::Unknown, Limit, "{}", report.notes.join("; "));
        avoider_library::verify(path, limits).map(|_| report)
    }

    pub fn solver<'s>(&self, setup: &'s Setup) -> Solve<'s> {
        Solve::new(setup).threads(self.threads).limits(self.limits.clone())
    }

    pub fn winner(&self, setup: &Setup) -> Result<Winner> {
        let report = self.solver(setup).run()?;
        ensure!(report.winner != Winner::Unknown, Limit, "{}", report.notes.join("; "));
        Ok(report.winner)
    }
}
