//! How many sets a player ends up owning.

use serde::{Serialize, Serializer};

/// A score, as far as it is known. In JSON it is a number, or a pair of bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    /// The least that it can be.
    pub least: u64,
    /// The most that it can be.
    pub most: u64,
}

impl Score {
    /// The score, unless a limit came first.
    pub fn exact(self) -> Option<u64> {
        (self.least == self.most).then_some(self.least)
    }
}

impl Serialize for Score {
    fn serialize<S: Serializer>(&self, out: S) -> std::result::Result<S::Ok, S::Error> {
        match self.exact() {
            Some(score) => score.serialize(out),
            None => [self.least, self.most].serialize(out),
        }
    }
}
