//! One claim of the paper, and the kind of evidence that it has.

use avoider_basics::names::grouped;
use avoider_basics::words;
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
    pub(super) fn new(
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
    pub(super) fn exact(
        name: &'static str,
        claim: &'static str,
        sizes: String,
        figure: String,
        holds: bool,
    ) -> Claim {
        let evidence = if holds { ClaimEvidence::Exact } else { ClaimEvidence::Failing };
        Claim { name, claim, sizes, figure, evidence, opponents: Vec::new(), contradicted: !holds }
    }

    pub(super) fn against(self, opponents: &[&'static str]) -> Claim {
        Claim { opponents: opponents.to_vec(), ..self }
    }
}

/// The evidence of games: whether the claim held in all, and whether it could have failed in any.
pub(super) fn played(held: bool, at_stake: bool) -> ClaimEvidence {
    match (held, at_stake) {
        (false, _) => ClaimEvidence::Failing,
        (true, true) => ClaimEvidence::Played,
        (true, false) => ClaimEvidence::Vacuous,
    }
}

pub(super) fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(", ")
}
