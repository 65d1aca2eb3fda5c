//! The two sides, and what they are called when they win.

use crate::words;

words! {
    /// One of the two players.
    #[derive(Default)]
    Side, "player" {
        /// The side with bias p: Avoider, Maker, Client, or the first player.
        #[default]
        Avoider = "avoider" | "maker" | "first" | "client",
        /// The side with bias q: Enforcer, Breaker, Waiter, or the second player.
        Enforcer = "enforcer" | "breaker" | "second" | "waiter",
    }
}

impl Side {
    /// The side with bias p, whatever the game calls him.
    #[doc(hidden)]
    pub const P: Side = Side::Avoider;
    /// The side with bias q.
    #[doc(hidden)]
    pub const Q: Side = Side::Enforcer;
    /// Both sides.
    #[doc(hidden)]
    pub const BOTH: [Side; 2] = [Side::P, Side::Q];

    /// The opponent.
    #[inline(always)]
    pub fn other(self) -> Side {
        match self {
            Side::Avoider => Side::Enforcer,
            Side::Enforcer => Side::Avoider,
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
        /// The player with bias p, in Avoider-Avoider and Maker-Maker.
        First = "first",
        /// The player with bias q, in Avoider-Avoider and Maker-Maker.
        Second = "second",
        /// Nobody, in Avoider-Avoider and Maker-Maker.
        Draw = "draw",
        /// A limit was reached before the answer.
        Unknown = "unknown",
        /// Waiter, in Waiter-Client and Client-Waiter.
        Waiter = "waiter",
        /// Client, in Waiter-Client and Client-Waiter.
        Client = "client",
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
            Winner::Waiter => "Waiter",
            Winner::Client => "Client",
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
