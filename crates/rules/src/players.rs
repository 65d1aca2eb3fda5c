//! The two sides, and what they are called when they win.

use avoider_basics::words;

words! {
    /// One of the two players.
    #[derive(Default)]
    Side, "player" {
        /// The side with bias p: Avoider, Maker, Client, or the first player.
        #[default]
        P = "avoider" | "maker" | "first" | "client",
        /// The side with bias q: Enforcer, Breaker, Waiter, or the second player.
        Q = "enforcer" | "breaker" | "second" | "waiter",
    }
}

#[expect(non_upper_case_globals, reason = "they are used as variants are")]
impl Side {
    /// [`Side::P`], in an Avoider-Enforcer game.
    pub const Avoider: Side = Side::P;
    /// [`Side::Q`], in an Avoider-Enforcer game.
    pub const Enforcer: Side = Side::Q;
    /// Both sides.
    pub const BOTH: [Side; 2] = [Side::P, Side::Q];

    /// The opponent.
    #[inline(always)]
    pub fn other(self) -> Side {
        if self == Side::P { Side::Q } else { Side::P }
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
