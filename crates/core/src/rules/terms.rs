//! The rules as reports and files state them.

use super::kind::Game;
use super::players::Side;
use super::rulebook::Rulebook;
use super::turns::Rules;
use std::ops::RangeInclusive;

/// Everything about a game but its board and its sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Terms {
    /// What owning a set means.
    pub game: Game,
    /// Strict or monotone.
    pub rules: Rules,
    /// `[p, q]`.
    pub bias: [u64; 2],
    /// Who starts.
    pub first: Side,
}

impl From<Terms> for Rulebook {
    fn from(Terms { game, rules, bias, first }: Terms) -> Rulebook {
        Rulebook { game, rules, bias, first, rounds: None, script: None }
    }
}

impl From<Rulebook> for Terms {
    fn from(Rulebook { game, rules, bias, first, .. }: Rulebook) -> Terms {
        Terms { game, rules, bias, first }
    }
}

impl Terms {
    /// How many elements `side` may take in a turn that starts with `free` left.
    pub fn allowed(&self, side: Side, free: u64) -> RangeInclusive<u64> {
        Rulebook::from(*self).allowed(side, free)
    }

    /// How many of `elements` Avoider gets if both sides take just their bias.
    pub fn avoider_share(&self, elements: u64) -> u64 {
        Rulebook::from(*self).share_of_p(elements)
    }

    /// How many of `elements` are free at Avoider's last turn, if both sides take just their bias.
    /// It is 0 if he never moves.
    pub fn remainder(&self, elements: u64) -> u64 {
        Rulebook::from(*self).remainder(elements)
    }

    /// What a side is called in a sentence.
    pub fn title(&self, side: Side) -> &'static str {
        Rulebook::from(*self).title(side)
    }
}

impl std::fmt::Display for Terms {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        Rulebook::from(*self).fmt(f)
    }
}
