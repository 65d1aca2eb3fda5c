//! What every report says of its game beside the board, the family and the terms.

use crate::rules::{Rulebook, Script, Terms};

/// Further particulars of the game that a report is about.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct About {
    /// The format and the size of the board as it was read, if it came from a file.
    pub read: Option<String>,
    /// The most turns of the side with bias p, if the game has such a limit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub round_limit: Option<u64>,
    #[serde(skip)]
    script: Option<Script>,
}

impl About {
    #[doc(hidden)]
    pub fn new(read: Option<String>, rulebook: Rulebook) -> About {
        About { read, round_limit: rulebook.rounds, script: rulebook.script }
    }

    /// All the rules of a report's game.
    #[doc(hidden)]
    pub fn rulebook(&self, terms: Terms) -> Rulebook {
        Rulebook { rounds: self.round_limit, script: self.script, ..terms.into() }
    }
}
