//! The six kinds of game: how long a turn is, and who has won.

use crate::mask::Set;
use serde::Deserialize;

/// The sides with the biases p and q. Files call them Avoider and Enforcer in every kind of game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
pub enum Side {
    #[default]
    #[serde(rename = "avoider")]
    P,
    #[serde(rename = "enforcer")]
    Q,
}

impl Side {
    pub const BOTH: [Side; 2] = [Side::P, Side::Q];

    pub fn other(self) -> Side {
        if self == Side::P { Side::Q } else { Side::P }
    }
}

pub const AVOIDER: Side = Side::P;
pub const ENFORCER: Side = Side::Q;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    AvoiderEnforcer,
    MakerBreaker,
    AvoiderAvoider,
    MakerMaker,
    WaiterClient,
    ClientWaiter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rules {
    Strict,
    Monotone,
}

/// The side that has won, or None for a draw.
pub type Winner = Option<Side>;

/// What a `.pg` file adds to Maker-Maker. Black is the side P.
#[derive(Clone, Copy, Debug)]
pub struct FixedOrder {
    /// Black's picks, counted from 0 among those of both sides.
    pub black_times: Set,
    /// What each side owns at the start.
    pub stones: [Set; 2],
    /// What the first pick may not take.
    pub barred: Set,
}

/// All of a game but its board.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Rulebook {
    #[serde(rename = "game")]
    pub kind: Kind,
    pub rules: Rules,
    pub bias: [u64; 2],
    pub first: Side,
    /// The game ends as it stands after so many turns of P's.
    #[serde(rename = "round_limit")]
    pub rounds: Option<u64>,
    #[serde(skip)]
    pub fixed_order: Option<FixedOrder>,
}

impl Rulebook {
    /// Whether both sides' sets count.
    pub fn is_race(self) -> bool {
        matches!(self.kind, Kind::AvoiderAvoider | Kind::MakerMaker)
    }

    pub fn has_sets(self, side: Side) -> bool {
        side == Side::P || self.is_race()
    }

    /// Whether Q is Waiter, and makes offers.
    pub fn has_offers(self) -> bool {
        matches!(self.kind, Kind::WaiterClient | Kind::ClientWaiter)
    }

    /// The winner of a finished game, given who was first to own a set, if anyone was.
    pub fn winner(self, owner: Option<Side>) -> Winner {
        let owner = owner.filter(|&side| self.has_sets(side));
        match self.kind {
            Kind::AvoiderEnforcer | Kind::WaiterClient => Some(owner.map_or(Side::P, Side::other)),
            Kind::MakerBreaker | Kind::ClientWaiter => owner.or(Some(Side::Q)),
            Kind::AvoiderAvoider => owner.map(Side::other),
            Kind::MakerMaker if self.fixed_order.is_some() => owner.or(Some(Side::Q)),
            Kind::MakerMaker => owner,
        }
    }

    /// What files call a winner.
    pub fn name(self, winner: Winner) -> &'static str {
        let names = match self.kind {
            Kind::AvoiderEnforcer => ["avoider", "enforcer"],
            Kind::MakerBreaker => ["maker", "breaker"],
            Kind::AvoiderAvoider | Kind::MakerMaker => ["first", "second"],
            Kind::WaiterClient | Kind::ClientWaiter => ["client", "waiter"],
        };
        winner.map_or("draw", |side| names[side as usize])
    }

    /// The least and the most elements in a turn, with so many to choose from. Waiter's turn is his
    /// offer, and Client chooses from that.
    pub fn turn_size(self, side: Side, choices: u64) -> [u64; 2] {
        let [p, q] = self.bias;
        let bias = self.bias[side as usize].min(choices);
        let whole_offer = p.saturating_add(q).min(choices);
        match (self.kind, side) {
            (Kind::WaiterClient, Side::Q) => [whole_offer; 2],
            (Kind::WaiterClient, Side::P) => [choices.saturating_sub(q); 2],
            (Kind::ClientWaiter, Side::Q) => [p.min(choices), whole_offer],
            _ if self.rules == Rules::Monotone => [bias, choices],
            _ => [bias; 2],
        }
    }
}
