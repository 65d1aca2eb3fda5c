//! The kinds of game: whose sets count, and whether he wants one.

use super::players::{Side, Winner};
use avoider_basics::words;

words! {
    /// What owning a whole set means.
    #[derive(Default)]
    Game, "game" {
        /// Avoider loses by owning a whole set.
        #[default]
        AvoiderEnforcer = "avoider-enforcer",
        /// Maker wins by owning a whole set.
        MakerBreaker = "maker-breaker",
        /// Whoever first owns a whole set loses.
        AvoiderAvoider = "avoider-avoider",
        /// Whoever first owns a whole set wins.
        MakerMaker = "maker-maker",
        /// Client keeps a part of each of Waiter's offers, and loses by owning a whole set.
        WaiterClient = "waiter-client",
        /// Client keeps a part of each of Waiter's offers, and wins by owning a whole set.
        ClientWaiter = "client-waiter",
    }
}

/// How the elements are shared out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    /// The sides take turns to claim some.
    Turns,
    /// The side with bias q offers some. The other keeps a part, and the rest go to the first.
    Offers(Offers),
}

/// How large an offer is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Offers {
    /// It has p + q elements, or all that are left. Client keeps all but q of them.
    Full,
    /// It has from p to p + q elements, or all if fewer than p are left. Client keeps p, or all.
    Flexible,
}

/// What it means to be the first to own a whole set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// The owner wins.
    Complete,
    /// The owner loses.
    Avoid,
}

/// Whose sets count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contest {
    /// Only those of the side with bias p. The other side plays against his aim.
    OneSided,
    /// Those of both sides, and the first set ends the game. With none it is a draw.
    Race,
}

/// All that sets a kind apart.
struct Definition {
    title: &'static str,
    /// The sides with the biases p and q.
    players: [Winner; 2],
    aim: Aim,
    contest: Contest,
    protocol: Protocol,
}

impl Game {
    #[inline]
    fn definition(self) -> Definition {
        match self {
            Game::AvoiderEnforcer => Definition {
                title: "Avoider-Enforcer",
                players: [Winner::Avoider, Winner::Enforcer],
                aim: Aim::Avoid,
                contest: Contest::OneSided,
                protocol: Protocol::Turns,
            },
            Game::MakerBreaker => Definition {
                title: "Maker-Breaker",
                players: [Winner::Maker, Winner::Breaker],
                aim: Aim::Complete,
                contest: Contest::OneSided,
                protocol: Protocol::Turns,
            },
            Game::MakerMaker => Definition {
                title: "Maker-Maker",
                players: [Winner::First, Winner::Second],
                aim: Aim::Complete,
                contest: Contest::Race,
                protocol: Protocol::Turns,
            },
            Game::WaiterClient => Definition {
                title: "Waiter-Client",
                players: [Winner::Client, Winner::Waiter],
                aim: Aim::Avoid,
                contest: Contest::OneSided,
                protocol: Protocol::Offers(Offers::Full),
            },
            Game::ClientWaiter => Definition {
                title: "Client-Waiter",
                players: [Winner::Client, Winner::Waiter],
                aim: Aim::Complete,
                contest: Contest::OneSided,
                protocol: Protocol::Offers(Offers::Flexible),
            },
            Game::AvoiderAvoider => Definition {
                title: "Avoider-Avoider",
                players: [Winner::First, Winner::Second],
                aim: Aim::Avoid,
                contest: Contest::Race,
                protocol: Protocol::Turns,
            },
        }
    }

    /// The name in a sentence.
    #[doc(hidden)]
    pub fn title(self) -> &'static str {
        self.definition().title
    }

    #[doc(hidden)]
    #[inline]
    pub fn aim(self) -> Aim {
        self.definition().aim
    }

    #[doc(hidden)]
    #[inline]
    pub fn contest(self) -> Contest {
        self.definition().contest
    }

    #[doc(hidden)]
    #[inline]
    pub fn protocol(self) -> Protocol {
        self.definition().protocol
    }

    /// Whether it is played by offers, so that it has no rule set and Waiter starts.
    #[doc(hidden)]
    #[inline]
    pub fn has_offers(self) -> bool {
        self.protocol() != Protocol::Turns
    }

    /// What this game calls a side, as a winner.
    #[inline]
    pub fn name_of(self, side: Side) -> Winner {
        self.definition().players[side as usize]
    }

    /// Whether a whole set would end the game if this side owned it.
    #[inline]
    pub fn is_ended_by(self, side: Side) -> bool {
        match self.contest() {
            Contest::OneSided => side == Side::P,
            Contest::Race => true,
        }
    }

    /// The winner of a finished game, given who (if anyone) was first to own a whole set.
    #[inline]
    pub fn winner(self, owner: Option<Side>) -> Winner {
        match (owner.filter(|&side| self.is_ended_by(side)), self.aim(), self.contest()) {
            (Some(owner), Aim::Complete, _) => self.name_of(owner),
            (Some(owner), Aim::Avoid, _) => self.name_of(owner.other()),
            (None, _, Contest::Race) => Winner::Draw,
            (None, Aim::Complete, Contest::OneSided) => self.name_of(Side::Q),
            (None, Aim::Avoid, Contest::OneSided) => self.name_of(Side::P),
        }
    }
}
