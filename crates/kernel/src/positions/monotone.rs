//! Monotone Avoider-Enforcer. A turn of Avoider's is *final* if it completes no set and is his last.

use super::claims::{Claimed, Claims};
use super::line::{Line, Rule};
use super::picks::{ByPicks, Dominance};
use super::strict::{Strict, avoiders_potential, with_next_turn};
use super::theorems;
use crate::game::{Game, Pick, Position, Turn};
use crate::mask::{Mask, Set};
use crate::refusal::{Checked, require};
use crate::rules::{AVOIDER, ENFORCER};

#[derive(Clone, Copy, PartialEq)]
pub struct Monotone {
    avoider: Set,
    free: Set,
    turn: Turn,
    /// Whether Avoider is to move, and may not make a final turn.
    bars_final_turn: bool,
}

impl Monotone {
    fn of(position: Position) -> Monotone {
        Monotone {
            avoider: position.own,
            free: position.free,
            turn: position.turn,
            bars_final_turn: false,
        }
    }

    fn real(self) -> Position {
        Position { own: self.avoider, free: self.free, turn: self.turn }
    }

    fn has_final_turn(self, game: &mut Game) -> bool {
        let free = self.free.size();
        let to_leave_few =
            if self.turn.rounds == Some(1) { 0 } else { free.saturating_sub(game.q) };
        game.sets.has_safe_set(self.avoider, self.free, to_leave_few.max(free.min(self.turn.quota)))
    }

    /// The counting bound, for p = 1: whatever Enforcer takes, Avoider has a final turn.
    fn is_counted(self, game: &mut Game) -> bool {
        let Monotone { avoider, free, turn, .. } = self;
        let size = free.size().saturating_sub(with_next_turn(game, turn.quota)).max(1);
        let enforcer_picks = turn.quota;
        let one_turn =
            Strict { avoider, safe: free, enforcer_picks, avoider_turn: size, picks_needed: size };
        match (game.p, enforcer_picks) {
            (1, 0) => game.sets.has_safe_set(avoider, free, size),
            (1, _) => one_turn.has_answers(game),
            _ => false,
        }
    }

    /// Avoider's edges in the end, if every turn is as short as it may be.
    fn fewest_edges(self, game: &Game) -> u32 {
        let mut position = self.real();
        while !game.has_ended(position) {
            let pick = (position.turn.quota > 0).then_some(position.free.lowest() as u8);
            position = game.after(position, pick);
        }
        position.own.size()
    }
}

impl Claimed for Monotone {
    fn stated(_: &Game, [avoider, free]: [Set; 2], line: &Line) -> Option<Monotone> {
        let position = Monotone { avoider, free, turn: line.turn(), bars_final_turn: line.flag };
        (!line.flag || position.turn.mover == AVOIDER).then_some(position)
    }

    fn sets(&mut self) -> [&mut Set; 2] {
        [&mut self.avoider, &mut self.free]
    }

    fn roots(_: &mut Game, start: Position) -> Vec<Monotone> {
        vec![Monotone::of(start)]
    }

    fn leaf(self, game: &mut Game) -> Option<bool> {
        let Monotone { avoider, free, turn, bars_final_turn } = self;
        let is_enforcers = turn.mover == ENFORCER;
        if game.sets.contains(avoider) {
            Some(false)
        } else if turn.is_out_of_rounds() || is_enforcers && free.size() <= turn.quota {
            Some(true)
        } else if (is_enforcers || bars_final_turn) && game.sets.threats(avoider, free) != Set::NONE
        {
            Some(false)
        } else {
            (!game.sets.contains(avoider | free)).then_some(true)
        }
    }

    fn justify(self, claims: &mut Claims<Monotone>, line: &Line) -> Checked {
        let game = &mut claims.game;
        let enforcer_loses = line.value && self.turn.mover == ENFORCER;
        match line.rule {
            Some(Rule::Potential) if line.value => {
                avoiders_potential(game, self.avoider, self.free)
            }
            Some(Rule::Extremal) if !line.value => {
                let edges = self.fewest_edges(game);
                theorems::extremal(game, edges)
            }
            Some(Rule::Few) if line.value => {
                theorems::fewer_than_any_losing(game, self.fewest_edges(game))
            }
            Some(Rule::Count) if enforcer_loses && self.is_counted(game) => Ok(()),
            Some(Rule::Reply) if enforcer_loses => {
                let reply = line.picked();
                let is_turn = reply.size() >= game.p || reply == self.free;
                require(is_turn && reply.is_within(self.free), "the reply is not legal")?;
                let quota = with_next_turn(game, self.turn.quota);
                let turn = Turn { quota, rounds: self.turn.later_rounds(), ..self.turn };
                let replied = Monotone {
                    avoider: self.avoider | reply,
                    free: self.free ^ reply,
                    turn,
                    ..self
                };
                claims.by_reply(self, replied, line)
            }
            Some(Rule::Each) if self.turn.mover == AVOIDER && !self.bars_final_turn => {
                require(!self.has_final_turn(game), "Avoider has a final turn here")?;
                claims.by_picks(Monotone { bars_final_turn: true, ..self }, line)
            }
            _ => claims.by_picks(self, line),
        }
    }
}

impl ByPicks for Monotone {
    fn turn(self) -> Turn {
        self.turn
    }

    fn choices(self, _: &Game) -> Set {
        self.free
    }

    fn child(self, game: &mut Game, pick: Pick) -> Monotone {
        let bars_final_turn = self.bars_final_turn && pick.is_some();
        Monotone { bars_final_turn, ..Monotone::of(game.after(self.real(), pick)) }
    }

    fn dominance(self, game: &mut Game) -> Checked<Dominance> {
        game.sets.lacking(self.avoider, self.free, u32::MAX).map(Dominance::Lighter)
    }
}
