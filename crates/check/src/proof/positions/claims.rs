//! A claim as it is written, and the claims that have been checked.

use super::symmetry::Symmetries;
use super::theory::Theory;
use crate::proof::game::Game;
use crate::proof::mask::{Mask, Set};
use crate::proof::position::{Checked, Pick, Position};
use avoider_core::rules::Side;
use serde::Deserialize;

/// An earlier claim's number, and the symmetry that maps onto it.
pub type Link = (usize, Vec<u8>);

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rule {
    Move,
    Each,
    Count,
    Reply,
    Potential,
    Offer,
    Trees,
    Cut,
    Extremal,
    Few,
}

/// A claim, or with `roots` the last line.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Line {
    pub own: String,
    pub rest: String,
    pub mover: Side,
    pub quota: u16,
    pub then: u16,
    pub need: u16,
    pub rounds: Option<u16>,
    pub flag: bool,
    pub value: bool,
    pub rule: Option<Rule>,
    pub picks: Vec<Pick>,
    pub after: Option<Link>,
    pub steps: Vec<(Pick, usize, Vec<u8>)>,
    /// What Client keeps, what is on offer, and the claim for the position after that.
    pub answers: Vec<(String, String, usize, Vec<u8>)>,
    pub roots: Option<Vec<Option<Link>>>,
    pub positions: usize,
}

impl Line {
    /// The elements among its picks.
    pub fn picked(&self) -> Set {
        Set::gathered(self.picks.iter().flatten().copied())
    }
}

pub struct Checker<'a> {
    pub game: Game<'a>,
    pub theory: &'static dyn Theory,
    pub symmetries: Symmetries<'a>,
    pub claims: Vec<(Position, bool)>,
    /// Whether the file's version has dominance, the potentials and the theorems.
    pub has_later_rules: bool,
}

pub fn set(hex: &str) -> Checked<Set> {
    Set::from_str_radix(hex, 16).map_err(|_| "a set is written in hexadecimal".into())
}

impl Checker<'_> {
    /// The value of a position: a leaf's own, or that of the earlier claim that the link names.
    pub fn value(&mut self, position: Position, link: Option<(usize, &[u8])>) -> Checked<bool> {
        let Some((number, permutation)) = link else {
            return self
                .theory
                .leaf(&mut self.game, position)
                .ok_or_else(|| "a branch is missing".into());
        };
        let &(claimed, value) =
            self.claims.get(number).ok_or(format!("position {number} has not been proved yet"))?;
        let [own, rest] = self.symmetries.apply(permutation, [position.own, position.rest])?;
        if claimed == (Position { own, rest, ..position }) {
            Ok(value)
        } else {
            Err(format!("the permutation does not lead to position {number}"))
        }
    }

    pub fn expect(
        &mut self,
        position: Position,
        link: Option<(usize, &[u8])>,
        value: bool,
    ) -> Checked {
        if self.value(position, link)? == value {
            Ok(())
        } else {
            Err("a branch ends in the other player's favour".into())
        }
    }
}
