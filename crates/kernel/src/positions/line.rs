//! A claim as it is written. Each kind of game says what its keys mean.

use crate::game::{Pick, Turn};
use crate::mask::{Mask, Set};
use crate::refusal::Checked;
use crate::rules::Side;
use serde::Deserialize;

/// An earlier claim's number, and the permutation that leads to it.
pub type Link<'a> = (usize, &'a [u8]);

#[derive(Clone, Copy, PartialEq, Deserialize)]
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

/// The number of a claim, and the permutation that takes a position to it.
pub type Cited = (usize, Vec<u8>);

/// A claim, or with `roots` the last line.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Line {
    own: String,
    rest: String,
    mover: Side,
    quota: u16,
    rounds: Option<u16>,
    pub then: u16,
    pub need: u16,
    pub flag: bool,
    /// Whether P reaches his goal.
    pub value: bool,
    pub rule: Option<Rule>,
    pub picks: Vec<Pick>,
    pub after: Option<Cited>,
    pub steps: Vec<(Pick, usize, Vec<u8>)>,
    /// What Client keeps, what is on offer, and the claim for the position after that.
    pub answers: Vec<(String, String, usize, Vec<u8>)>,
    pub roots: Option<Vec<Option<Cited>>>,
    pub positions: usize,
}

impl Line {
    /// `own` and `rest`.
    pub fn sets(&self) -> Checked<[Set; 2]> {
        Ok([set(&self.own)?, set(&self.rest)?])
    }

    pub fn turn(&self) -> Turn {
        Turn { mover: self.mover, quota: self.quota.into(), rounds: self.rounds.map(u32::from) }
    }

    /// The elements among its picks.
    pub fn picked(&self) -> Set {
        Set::gathered(self.picks.iter().flatten().copied())
    }
}

pub fn set(hex: &str) -> Checked<Set> {
    Set::from_str_radix(hex, 16).map_err(|_| "a set is written in hexadecimal".into())
}

pub fn link(written: &Option<Cited>) -> Option<Link<'_>> {
    written.as_ref().map(|(number, images)| (*number, &images[..]))
}
