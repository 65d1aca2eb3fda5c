//! What an oracle says of the free elements, for ordering and pruning the moves.

use avoider_basics::bits::Bits;
use avoider_basics::per_element::PerElement;

/// What each free element does for the live sets.
pub struct Influence<const N: usize> {
    /// A guess at how much it helps to complete one.
    pub weights: PerElement<f32, N>,
    /// Free elements that would complete a set wherever it would: those in all its live sets, or
    /// its twins. Leaving some out is always safe.
    pub companions: PerElement<Bits<N>, N>,
}

impl<const N: usize> Influence<N> {
    #[inline(always)]
    pub fn new() -> Self {
        Influence { weights: PerElement::filled(0.0), companions: PerElement::filled(Bits::EMPTY) }
    }
}
