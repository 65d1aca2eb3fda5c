//! Who moves, how much they take, and who wins.

use crate::words;
use std::ops::RangeInclusive;

words! {
    /// One of the two players.
    #[derive(Default)]
    Side, "player" {
        /// The side with bias p: Avoider, Maker, or the first player of Avoider-Avoider.
        #[default]
        Avoider = "avoider" | "maker" | "first",
        /// The side with bias q: Enforcer, Breaker, or the second player of Avoider-Avoider.
        Enforcer = "enforcer" | "breaker" | "second",
    }
}

impl Side {
    /// The opponent.
    pub fn other(self) -> Side {
        match self {
            Side::Avoider => Side::Enforcer,
            Side::Enforcer => Side::Avoider,
        }
    }
}

words! {
    /// Whether a bias is an exact number or a least one.
    #[derive(Default)]
    Rules, "rule set" {
        /// A player takes exactly his bias.
        #[default]
        Strict = "strict",
        /// A player takes at least his bias.
        Monotone = "monotone",
    }
}

impl Rules {
    /// How many elements a player with this bias may take when `free` are left.
    pub fn allowed(self, bias: u64, free: u64) -> RangeInclusive<u64> {
        let least = bias.min(free);
        match self {
            Rules::Strict => least..=least,
            Rules::Monotone => least..=free,
        }
    }
}

words! {
    /// What owning a whole set means.
    #[derive(Default)]
    #[non_exhaustive]
    Game, "game" {
        /// Avoider loses by owning a whole set.
        #[default]
        AvoiderEnforcer = "avoider-enforcer",
        /// Maker wins by owning a whole set.
        MakerBreaker = "maker-breaker",
        /// Whoever first owns a whole set loses.
        AvoiderAvoider = "avoider-avoider",
    }
}

impl Game {
    /// What this game calls a side, as a winner.
    pub fn name_of(self, side: Side) -> Winner {
        match (self, side) {
            (Game::AvoiderEnforcer, Side::Avoider) => Winner::Avoider,
            (Game::AvoiderEnforcer, Side::Enforcer) => Winner::Enforcer,
            (Game::MakerBreaker, Side::Avoider) => Winner::Maker,
            (Game::MakerBreaker, Side::Enforcer) => Winner::Breaker,
            (Game::AvoiderAvoider, Side::Avoider) => Winner::First,
            (Game::AvoiderAvoider, Side::Enforcer) => Winner::Second,
        }
    }

    /// Whether a whole set would end the game if this side owned it.
    pub fn is_ended_by(self, side: Side) -> bool {
        side == Side::Avoider || self == Game::AvoiderAvoider
    }

    /// The winner of a finished game, given who (if anyone) was first to own a whole set.
    pub fn winner(self, owner: Option<Side>) -> Winner {
        match (self, owner) {
            (Game::MakerBreaker, Some(Side::Avoider)) => Winner::Maker,
            (Game::MakerBreaker, _) => Winner::Breaker,
            (Game::AvoiderEnforcer, Some(Side::Avoider)) => Winner::Enforcer,
            (Game::AvoiderEnforcer, _) => Winner::Avoider,
            (Game::AvoiderAvoider, Some(side)) => self.name_of(side.other()),
            (Game::AvoiderAvoider, None) => Winner::Draw,
        }
    }
}

words! {
    /// How a game ends.
    #[non_exhaustive]
    Winner, "winner" {
        /// Avoider, in Avoider-Enforcer.
        Avoider = "avoider",
        /// Enforcer, in Avoider-Enforcer.
        Enforcer = "enforcer",
        /// Maker, in Maker-Breaker.
        Maker = "maker",
        /// Breaker, in Maker-Breaker.
        Breaker = "breaker",
        /// The player with bias p, in Avoider-Avoider.
        First = "first",
        /// The player with bias q, in Avoider-Avoider.
        Second = "second",
        /// Nobody, in Avoider-Avoider.
        Draw = "draw",
        /// A limit was reached before the answer.
        Unknown = "unknown",
    }
}

impl Winner {
    /// The name in a sentence.
    #[doc(hidden)]
    pub fn title(self) -> &'static str {
        match self {
            Winner::Avoider => "Avoider",
            Winner::Enforcer => "Enforcer",
            Winner::Maker => "Maker",
            Winner::Breaker => "Breaker",
            Winner::First => "First",
            Winner::Second => "Second",
            Winner::Draw => "draw",
            Winner::Unknown => "unknown",
        }
    }

    /// The end of a game, in a caption.
    #[doc(hidden)]
    pub fn verdict(self) -> String {
        match self {
            Winner::Draw => "Nobody wins".into(),
            Winner::Unknown => "The winner is unknown".into(),
            winner => format!("{} wins", winner.title()),
        }
    }
}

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

impl Terms {
    /// How many elements `side` may take in a turn that starts with `free` left.
    pub fn allowed(&self, side: Side, free: u64) -> RangeInclusive<u64> {
        self.rules.allowed(self.bias[side as usize], free)
    }

    /// The biases, cut to the board so that their sum cannot overflow, and how many of `elements` are
    /// free at Avoider's first turn.
    fn opening(&self, elements: u64) -> ([u64; 2], u64) {
        let [p, q] = self.bias.map(|bias| bias.min(elements).max(1));
        ([p, q], if self.first == Side::Avoider { elements } else { elements.saturating_sub(q) })
    }

    /// How many of `elements` Avoider gets if both sides take just their bias.
    pub fn avoider_share(&self, elements: u64) -> u64 {
        let ([p, q], left) = self.opening(elements);
        left / (p + q) * p + (left % (p + q)).min(p)
    }

    /// How many of `elements` are free at Avoider's last turn, if both sides take just their bias.
    /// It is 0 if he never moves.
    pub fn remainder(&self, elements: u64) -> u64 {
        let ([p, q], left) = self.opening(elements);
        left.checked_sub(1).map_or(0, |before| before % (p + q) + 1)
    }

    /// What a side is called in a sentence.
    pub fn title(&self, side: Side) -> &'static str {
        self.game.name_of(side).title()
    }
}

impl std::fmt::Display for Terms {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let game = match self.game {
            Game::AvoiderEnforcer => "Avoider-Enforcer",
            Game::MakerBreaker => "Maker-Breaker",
            Game::AvoiderAvoider => "Avoider-Avoider",
        };
        let [p, q] = self.bias;
        write!(f, "{} ({p}:{q}) {game}, {} starts", self.rules, self.title(self.first))
    }
}
