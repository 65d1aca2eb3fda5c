//! The claims that have been checked, and what each kind of game has to say about its positions.

use super::contraction::Contractions;
use super::line::{Line, Link, link};
use super::symmetry::Symmetries;
use crate::game::{Game, Position};
use crate::lines::Lines;
use crate::mask::{Mask, Set};
use crate::refusal::{Checked, require};
use crate::rules::{Rules, Side, Winner};

/// What a claim is about, in one kind of game. Its *value* is whether P reaches his goal from there.
pub trait Claimed: Copy + PartialEq {
    /// The position that a line states with these two sets, if it is one of this game.
    fn stated(game: &Game, sets: [Set; 2], line: &Line) -> Option<Self>;

    /// Its two sets, on which symmetries act.
    fn sets(&mut self) -> [&mut Set; 2];

    /// The positions whose values give the winner of a real one.
    fn roots(game: &mut Game, start: Position) -> Vec<Self>;

    /// The winner, given those values.
    fn winner(values: &[bool]) -> Winner {
        Some(if values[0] { Side::P } else { Side::Q })
    }

    /// The value, if the position is a leaf.
    fn leaf(self, game: &mut Game) -> Option<bool>;

    /// Checks that the line's rule gives the line's value. The position is no leaf.
    fn justify(self, claims: &mut Claims<Self>, line: &Line) -> Checked;
}

/// How a link's permutation leads from a position to an earlier claim.
pub enum Links<'a> {
    Symmetric(Symmetries<'a>),
    Contracted(Contractions<'a>),
}

pub struct Claims<'a, P> {
    pub game: Game<'a>,
    links: Links<'a>,
    values: Vec<(P, bool)>,
}

/// The winner from each start, and the number of claims.
pub fn check<'a, P: Claimed>(
    lines: &mut Lines,
    game: Game<'a>,
    links: Links<'a>,
    starts: &[Position],
) -> Checked<(Vec<Winner>, u64)> {
    let mut claims = Claims::<P> { game, links, values: Vec::new() };
    loop {
        lines.expect_more()?;
        let line: Line = lines.parse()?;
        if line.roots.is_some() {
            let winners = claims.conclude(starts, &line).map_err(|cause| lines.refuse(cause))?;
            return Ok((winners, claims.values.len() as u64));
        }
        claims.add(&line).map_err(|cause| lines.refuse(cause))?;
        lines.host.go_on()?;
        lines.host.afford(2 * size_of_val(&claims.values[..]))?;
    }
}

impl<P: Claimed> Claims<'_, P> {
    fn add(&mut self, line: &Line) -> Checked {
        let game = &mut self.game;
        let [own, rest] = line.sets()?;
        let fits = (own | rest).is_within(game.board)
            && own & rest == Set::NONE
            && (line.turn().quota > 0 || game.rulebook.rules == Rules::Monotone);
        let position = P::stated(game, [own, rest], line)
            .filter(|position| fits && position.leaf(game).is_none())
            .ok_or("this is not a position of the game that needs a proof")?;
        position.justify(self, line)?;
        self.values.push((position, line.value));
        Ok(())
    }

    /// The value of a position: a leaf's own, or that of the earlier claim that the link names.
    pub fn value(&mut self, mut position: P, link: Option<Link>) -> Checked<bool> {
        let Some((number, permutation)) = link else {
            return Ok(position.leaf(&mut self.game).ok_or("a branch is missing")?);
        };
        let Some(&(mut claimed, value)) = self.values.get(number) else {
            return Err(format!("position {number} has not been proved yet").into());
        };
        let [sets, targets] = [position.sets(), claimed.sets()].map(|sets| sets.map(|set| *set));
        let leads_there = match &mut self.links {
            _ if permutation.is_empty() => sets == targets,
            Links::Symmetric(symmetries) => symmetries.apply(permutation, sets)? == targets,
            Links::Contracted(contractions) => contractions.matches(permutation, sets, targets)?,
        };
        // All but the sets has to be the same as it is.
        let [own, rest] = position.sets();
        [*own, *rest] = targets;
        if !leads_there || position != claimed {
            return Err(format!("the permutation does not lead to position {number}").into());
        }
        Ok(value)
    }

    pub fn expect(&mut self, position: P, link: Option<Link>, value: bool) -> Checked {
        require(self.value(position, link)? == value, "a branch ends in the other player's favour")
    }

    fn conclude(&mut self, starts: &[Position], last: &Line) -> Checked<Vec<Winner>> {
        let miscounted =
            format!("the proof has {} positions, not {}", self.values.len(), last.positions);
        require(last.positions == self.values.len(), &miscounted)?;
        let mut roots = last.roots.iter().flatten();
        let mut winners = Vec::new();
        for &start in starts {
            let mut values = Vec::new();
            for position in P::roots(&mut self.game, start) {
                values.push(self.value(position, link(roots.next().ok_or("a root is missing")?))?);
            }
            winners.push(P::winner(&values));
        }
        require(roots.next().is_none(), "there is a root too many").map(|()| winners)
    }
}

pub fn misapplied<T>() -> Checked<T> {
    Err("the rule does not apply to this position".into())
}
