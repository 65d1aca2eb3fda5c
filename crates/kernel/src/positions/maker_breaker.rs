//! Maker-Breaker. A claim is about a real position, in which `own` is Maker's.

use super::claims::{Claimed, Claims};
use super::line::{Line, Rule};
use super::picks::{ByPicks, Dominance};
use super::theorems;
use crate::game::{Game, Pick, Position, Turn};
use crate::mask::{Mask, Set};
use crate::refusal::{Checked, require};
use crate::rules::{Rules, Side};
use crate::system;

const MAKER: Side = Side::P;

#[derive(Clone, Copy, PartialEq)]
pub struct MakerBreaker(Position);

/// Checks that Beck's bound keeps a side from completing a set. No turn is longer than its bias.
pub fn becks_potential(game: &mut Game, position: Position, maker: Side) -> Checked {
    let [p, q] = [maker, maker.other()].map(|side| game.bias(side));
    let picks = game.picks_left(position, maker);
    let sets = game.sets.lacking(game.owned(position, maker), position.free, picks)?;
    let breaker_starts = position.turn.mover != maker && position.turn.quota >= q;
    let head_start = if breaker_starts { 0 } else { p };
    let sizes = sets.iter().map(|set| set.size());
    require(
        system::is_light(sizes, system::becks_base(p, q), head_start),
        "the potential is too large",
    )
}

impl Claimed for MakerBreaker {
    fn stated(game: &Game, [own, free]: [Set; 2], line: &Line) -> Option<Self> {
        let turn = line.turn();
        (turn.quota <= game.bias(turn.mover)).then_some(MakerBreaker(Position { own, free, turn }))
    }

    fn sets(&mut self) -> [&mut Set; 2] {
        [&mut self.0.own, &mut self.0.free]
    }

    fn roots(_: &mut Game, start: Position) -> Vec<Self> {
        vec![MakerBreaker(start)]
    }

    fn leaf(self, game: &mut Game) -> Option<bool> {
        let Position { own, free, turn } = self.0;
        let takes_all = free.size() <= turn.quota || game.rulebook.rules == Rules::Monotone;
        let blockable = if turn.mover == MAKER { 0 } else { turn.quota };
        if game.sets.contains(own) {
            Some(true)
        } else if turn.is_out_of_rounds() {
            Some(false)
        } else if takes_all {
            Some(turn.mover == MAKER && game.sets.contains(own | free))
        } else if game.sets.threats(own, free).size() > blockable {
            Some(true)
        } else {
            (!game.sets.contains(own | free)).then_some(false)
        }
    }

    fn justify(self, claims: &mut Claims<Self>, line: &Line) -> Checked {
        let game = &mut claims.game;
        match line.rule {
            Some(Rule::Potential) if !line.value => becks_potential(game, self.0, MAKER),
            Some(Rule::Trees) if line.value => theorems::trees(game, self.0, line.picked()),
            Some(Rule::Cut) if !line.value => theorems::cut(game, self.0, line.picked()),
            _ => claims.by_picks(self, line),
        }
    }
}

impl ByPicks for MakerBreaker {
    fn turn(self) -> Turn {
        self.0.turn
    }

    fn choices(self, _: &Game) -> Set {
        self.0.free
    }

    fn child(self, game: &mut Game, pick: Pick) -> Self {
        MakerBreaker(game.after(self.0, pick))
    }

    fn dominance(self, game: &mut Game) -> Checked<Dominance> {
        let picks = game.picks_left(self.0, MAKER);
        game.sets.lacking(self.0.own, self.0.free, picks).map(Dominance::Heavier)
    }
}
