//! What a player has to do.

use crate::turn::Turn;
use avoider_basics::Result;

/// A way to play.
pub trait Strategy {
    /// The name in reports, records and the referee's messages.
    fn name(&self) -> &str;

    /// Makes one whole turn. An error from a claim should be passed on.
    fn play(&mut self, turn: &mut Turn) -> Result<()>;
}
