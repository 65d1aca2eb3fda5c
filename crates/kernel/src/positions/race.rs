//! Avoider-Avoider and Maker-Maker. A game that may be drawn takes two questions.

use super::claims::{Claimed, Claims};
use super::line::{Line, Rule};
use super::maker_breaker::becks_potential;
use super::picks::{ByPicks, Dominance};
use crate::game::{Game, Pick, Position, Turn, picked};
use crate::mask::{Mask, Set};
use crate::refusal::Checked;
use crate::rules::{Kind, Rules, Side, Winner};

#[derive(Clone, Copy, PartialEq)]
pub struct Race {
    /// The elements of the first player, P, and of the second.
    owned: [Set; 2],
    turn: Turn,
    /// Whether P's goal is not to lose. Otherwise it is to win.
    draw_suffices: bool,
}

impl Race {
    /// Whoever owns a set has lost. If the side that would have to cannot, it is as good as a draw.
    fn avoiders_leaf(self, game: &mut Game) -> Option<bool> {
        let [first, second] = self.owned;
        let within_reach = self.choices(game) | if self.draw_suffices { first } else { second };
        if game.sets.contains(first) || game.sets.contains(second) {
            return Some(!game.sets.contains(first));
        }
        (self.turn.is_out_of_rounds() || !game.sets.contains(within_reach))
            .then_some(self.draw_suffices)
    }

    /// In Maker-Maker: the side for whom a draw is not enough.
    fn attacker(self) -> Side {
        if self.draw_suffices { Side::Q } else { Side::P }
    }

    fn makers_leaf(self, game: &mut Game) -> Option<bool> {
        let Race { owned, turn, draw_suffices } = self;
        let free = self.choices(game);
        let [movers, attackers] = [turn.mover, self.attacker()].map(|side| owned[side as usize]);
        let mover_wins = turn.mover == Side::P;
        if game.sets.contains(owned[0]) || game.sets.contains(owned[1]) {
            Some(game.sets.contains(owned[0]))
        } else if turn.is_out_of_rounds() || !game.sets.contains(attackers | free) {
            Some(draw_suffices)
        } else if free.size() <= turn.quota || game.rulebook.rules == Rules::Monotone {
            Some(if game.sets.contains(movers | free) { mover_wins } else { draw_suffices })
        } else {
            (game.sets.threats(movers, free) != Set::NONE).then_some(mover_wins)
        }
    }
}

impl Claimed for Race {
    fn stated(game: &Game, owned: [Set; 2], line: &Line) -> Option<Race> {
        let turn = line.turn();
        (turn.quota <= game.bias(turn.mover)).then_some(Race {
            owned,
            turn,
            draw_suffices: line.flag,
        })
    }

    fn sets(&mut self) -> [&mut Set; 2] {
        self.owned.each_mut()
    }

    fn roots(game: &mut Game, start: Position) -> Vec<Race> {
        let owned = Side::BOTH.map(|side| game.owned(start, side));
        [true, false].map(|draw_suffices| Race { owned, turn: start.turn, draw_suffices }).into()
    }

    fn winner(values: &[bool]) -> Winner {
        match values {
            [true, true] => Some(Side::P),
            [true, false] => None,
            _ => Some(Side::Q),
        }
    }

    fn leaf(self, game: &mut Game) -> Option<bool> {
        if game.rulebook.kind == Kind::MakerMaker {
            self.makers_leaf(game)
        } else {
            self.avoiders_leaf(game)
        }
    }

    fn justify(self, claims: &mut Claims<Race>, line: &Line) -> Checked {
        let game = &mut claims.game;
        let attacker_fails =
            game.rulebook.kind == Kind::MakerMaker && line.value == self.draw_suffices;
        if line.rule == Some(Rule::Potential) && attacker_fails {
            let real = Position { own: self.owned[0], free: self.choices(game), turn: self.turn };
            return becks_potential(game, real, self.attacker());
        }
        claims.by_picks(self, line)
    }
}

impl ByPicks for Race {
    fn turn(self) -> Turn {
        self.turn
    }

    fn choices(self, game: &Game) -> Set {
        game.board & !(self.owned[0] | self.owned[1])
    }

    fn child(mut self, game: &mut Game, pick: Pick) -> Race {
        self.owned[self.turn.mover as usize] |= picked(pick);
        Race { turn: game.next_turn(self.turn, pick), ..self }
    }

    fn dominance(self, _: &mut Game) -> Checked<Dominance> {
        Ok(Dominance::None)
    }
}
