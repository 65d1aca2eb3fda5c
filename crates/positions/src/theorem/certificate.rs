//! What a theorem hands to the checker.

use avoider_basics::bits::Bits;

/// Why a position has its value. `docs/proofs.md` has the rule for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Certificate<const N: usize> {
    /// Maker wins, by Lehman's theorem. These free edges are the first of his two trees.
    Trees(Bits<N>),
    /// Breaker wins by taking from these free edges, of which Maker cannot get enough.
    Cut(Bits<N>),
    /// Avoider gets more edges than any graph outside the family has.
    Extremal,
    /// Avoider can keep to fewer edges than any graph in the family has.
    Few,
}

impl<const N: usize> Certificate<N> {
    /// Whether the side with bias p wins.
    pub fn value(self) -> bool {
        matches!(self, Certificate::Trees(_) | Certificate::Few)
    }

    /// The rule's name in a proof, and its picks.
    pub fn rule(self) -> (&'static str, Bits<N>) {
        match self {
            Certificate::Trees(tree) => ("trees", tree),
            Certificate::Cut(cut) => ("cut", cut),
            Certificate::Extremal => ("extremal", Bits::EMPTY),
            Certificate::Few => ("few", Bits::EMPTY),
        }
    }
}
