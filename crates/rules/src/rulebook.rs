//! The rules of one game, with its bias as numbers.

use super::fixed_order::FixedOrder;
use super::game::{Aim, Contest, Game, Offers, Protocol};
use super::players::{Side, Winner};
use super::turns::{Rules, TurnOrder};
use avoider_basics::names::counted;
use std::ops::RangeInclusive;

/// Everything about a game but its board and its sets. A file's header has these keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Rulebook {
    /// What owning a set means.
    pub game: Game,
    /// Strict or monotone.
    pub rules: Rules,
    /// `[p, q]`.
    pub bias: [u64; 2],
    /// Who starts.
    pub first: Side,
    /// The game ends as it stands once the side with bias p has made so many turns.
    #[serde(rename = "round_limit", default, skip_serializing_if = "Option::is_none")]
    pub rounds: Option<u64>,
    /// The order of picks and the starting position, if a file fixes them.
    #[serde(skip)]
    pub fixed_order: Option<FixedOrder>,
}

impl Rulebook {
    /// The strict game with no limit on its rounds, started by the side that usually starts.
    pub fn new(game: Game, bias: [u64; 2]) -> Rulebook {
        let first = if game.has_offers() { Side::Q } else { Side::P };
        Rulebook { game, rules: Rules::Strict, bias, first, rounds: None, fixed_order: None }
    }

    /// Who makes the turn with this number, counted from 0.
    pub fn mover(&self, turn: usize) -> Side {
        if turn.is_multiple_of(2) { self.first } else { self.first.other() }
    }

    /// How many elements `side` may choose in a turn that starts with so many to choose from. Waiter
    /// chooses an offer from the free elements, and Client chooses from the offer.
    #[inline]
    pub fn allowed(&self, side: Side, choices: u64) -> RangeInclusive<u64> {
        let [p, q] = self.bias;
        let exactly = |size: u64| size..=size;
        let largest_offer = p.saturating_add(q).min(choices);
        match (self.game.protocol(), side) {
            (Protocol::Turns, _) => self.rules.allowed(self.bias[side as usize], choices),
            (Protocol::Offers(Offers::Full), Side::Q) => exactly(largest_offer),
            (Protocol::Offers(Offers::Full), Side::P) => exactly(choices.saturating_sub(q)),
            (Protocol::Offers(Offers::Flexible), Side::Q) => p.min(choices)..=largest_offer,
            (Protocol::Offers(Offers::Flexible), Side::P) => exactly(p.min(choices)),
        }
    }

    /// The order of picks on a board of at most `size` elements, where a larger bias acts as that.
    pub fn turn_order(&self, size: u32) -> TurnOrder {
        TurnOrder { rules: self.rules, bias: self.bias.map(|bias| bias.min(size.into()) as u32) }
    }

    /// The sides whose sets count. The starter comes first, since he is taken to be the first to
    /// own an empty set.
    pub fn at_stake(&self) -> impl Iterator<Item = Side> + Clone + use<> {
        let game = self.game;
        [self.first, self.first.other()].into_iter().filter(move |&side| game.is_ended_by(side))
    }

    /// The winner of a finished game, given who (if anyone) was first to own a whole set.
    #[inline]
    pub fn winner(&self, owner: Option<Side>) -> Winner {
        match (owner, self.fixed_order) {
            (None, Some(_)) => self.game.name_of(Side::Q),
            _ => self.game.winner(owner),
        }
    }

    /// Whether this winner needs a set to be completed, so that his win has a length.
    pub fn needs_set(&self, winner: Winner) -> bool {
        winner != Winner::Unknown && winner != self.winner(None)
    }

    /// The winner, if the game is over. `owns_set` is asked about the sides whose sets count.
    #[inline]
    pub fn result(
        &self,
        mut owns_set: impl FnMut(Side) -> bool,
        has_ended: bool,
    ) -> Option<Winner> {
        let owner = self.at_stake().find(|&side| owns_set(side));
        (owner.is_some() || has_ended).then(|| self.winner(owner))
    }

    /// The biases, cut to the board so that their sum cannot overflow, and how many of `elements`
    /// are free at the first turn of the side with bias p.
    fn opening(&self, elements: u64) -> ([u64; 2], u64) {
        let [p, q] = self.bias.map(|bias| bias.min(elements).max(1));
        // A Client who may get a whole short offer is as well off as one who starts.
        let starts =
            self.first == Side::P || self.game.protocol() == Protocol::Offers(Offers::Flexible);
        ([p, q], if starts { elements } else { elements.saturating_sub(q) })
    }

    /// How many of `elements` the side with bias p gets if both sides take just their bias.
    pub fn share_of_p(&self, elements: u64) -> u64 {
        let ([p, q], left) = self.opening(elements);
        let share = left / (p + q) * p + (left % (p + q)).min(p);
        self.rounds.map_or(share, |rounds| share.min(rounds.saturating_mul(p)))
    }

    /// How many of `elements` are free at his last turn then. It is 0 if he never moves.
    pub fn remainder(&self, elements: u64) -> u64 {
        let ([p, q], left) = self.opening(elements);
        left.checked_sub(1).map_or(0, |before| before % (p + q) + 1)
    }

    /// Who takes the last of `elements` then.
    pub fn last_mover(&self, elements: u64) -> Option<Side> {
        let is_his = self.share_of_p(elements) > self.share_of_p(elements.checked_sub(1)?);
        Some(if is_his { Side::P } else { Side::Q })
    }

    /// Whether a larger q never helps the side with bias p to a set. A strict Enforcer may be helped or
    /// harmed by it, since it changes who takes the last element.
    pub fn is_monotone_in_q(&self) -> bool {
        match self.game {
            Game::AvoiderEnforcer => self.rules == Rules::Monotone,
            Game::MakerBreaker | Game::MakerMaker | Game::WaiterClient | Game::ClientWaiter => true,
            Game::AvoiderAvoider => false,
        }
    }

    /// Whether the moves that are given to set up a position may have passes.
    #[doc(hidden)]
    pub fn allows_handicaps(self) -> bool {
        !self.game.has_offers() && self.fixed_order.is_none()
    }

    /// Whether both rule sets make games that are worth studying. A player who wants elements
    /// would take them all under monotone rules.
    pub fn has_two_rule_sets(&self) -> bool {
        self.game.aim() == Aim::Avoid && !self.game.has_offers()
    }

    /// What a side is called in a sentence.
    pub fn title(&self, side: Side) -> &'static str {
        self.game.name_of(side).title()
    }

    /// How the game is won, in a sentence. `set` is what a player would own, such as `a cycle`.
    pub fn goal(&self, set: &str) -> String {
        let [one, other] = Side::BOTH.map(|side| self.title(side));
        match (self.game.contest(), self.game.aim()) {
            (Contest::OneSided, Aim::Complete) => {
                format!("{one} wins on owning {set}, and {other} wins by preventing that.")
            }
            (Contest::OneSided, Aim::Avoid) => {
                format!("{one} loses on owning {set}, and wins if the board fills up first.")
            }
            (Contest::Race, Aim::Complete) => format!("Whoever first owns {set} wins."),
            (Contest::Race, Aim::Avoid) => format!("Whoever first owns {set} loses."),
        }
    }
}

impl std::fmt::Display for Rulebook {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [p, q] = self.bias;
        let title = self.game.title();
        let starter = self.title(self.first);
        match self.fixed_order {
            Some(fixed_order) => write!(
                f,
                "First (Black) has to complete a set within {}, {starter} starts",
                counted(fixed_order.times.into(), "pick")
            )?,
            None if self.game.has_offers() => write!(f, "({p}:{q}) {title}")?,
            None => write!(f, "{} ({p}:{q}) {title}, {starter} starts", self.rules)?,
        }
        self.rounds.map_or(Ok(()), |rounds| write!(f, ", ended after {}", counted(rounds, "round")))
    }
}
