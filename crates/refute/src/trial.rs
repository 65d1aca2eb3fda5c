//! The strategy in its game: against one opponent, or against every reply.

use crate::deferring::{self, Deferring};
use crate::lines::Lines;
use crate::positions::{Fixed, Refuter, Replay};
use crate::switching::Switching;
use avoider_arena::plan::Style;
use avoider_basics::limits::Watch;
use avoider_boards::board::Board;
use avoider_boards::edge_board::EdgeBoard;
use avoider_library::{Element, Limits, Play, PlayReport, Result, Setup, Side, Winner};
use avoider_players::registry::Factory;
use avoider_rules::Rulebook;
use avoider_solver::Prepared;
use serde::Serialize;
use std::path::Path;

/// What one side gained in a round.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct LineTurn {
    /// The round, from 1.
    pub round: u64,
    /// The side.
    pub side: Side,
    /// Its new elements.
    pub elements: Vec<Element>,
}

/// What a strategy's move may depend on.
#[derive(Clone, Copy)]
pub enum Dependence {
    /// Its own elements order the others, and it takes the first that is free.
    OwnElements,
    /// Who owns what.
    Position,
    /// All that has happened in the game.
    Line,
}

pub enum Opponent {
    Named(String),
    Mixture(Switching),
    Replay(Replay),
}

/// The strategy in its game.
pub struct Trial<'a> {
    pub setup: &'a Setup,
    pub board: &'a Board,
    pub rulebook: Rulebook,
    pub side: Side,
    /// Its name, if it is built in and quick to make anew.
    pub name: Option<&'a str>,
    pub factory: &'a Factory<'a>,
    pub style: Style,
    pub seed: u64,
    pub watch: &'a Watch,
}

impl Trial<'_> {
    /// One game under the referee.
    pub fn play(
        &self,
        opponent: &Opponent,
        limits: Limits,
        record: Option<&Path>,
    ) -> Result<PlayReport> {
        let mut own = [None, None];
        let mut play = Play::new(self.setup).seed(self.seed).threads(1).limits(limits).with_line();
        match self.name {
            Some(name) => play = play.named(self.side, name),
            None => own[self.side as usize] = Some((self.factory)()),
        }
        let other = self.side.other();
        match opponent {
            Opponent::Named(name) => play = play.named(other, name),
            Opponent::Mixture(schedule) => own[other as usize] = Some(Box::new(schedule.player())),
            Opponent::Replay(replay) => own[other as usize] = Some(Box::new(replay.clone())),
        }
        record.into_iter().fold(play.strategies(&mut own), Play::record).run()
    }

    /// The worst result over all replies, and the number of positions that were searched.
    pub fn search(&self, dependence: Dependence) -> (Result<(Winner, Option<Replay>)>, u64) {
        let &Trial { board, rulebook, side, factory, watch, .. } = self;
        let prepared = Prepared::new(&board.instance(), avoider_library::Game::default(), watch);
        let fixed =
            Fixed { edge_board: EdgeBoard::new(board), prepared, rulebook, side, factory, watch };
        match dependence {
            Dependence::OwnElements if deferring::applies(rulebook, side) => {
                let mut search = Deferring::new(&fixed);
                (search.worst(), search.positions())
            }
            Dependence::OwnElements | Dependence::Position => {
                let mut search = Refuter::new(&fixed);
                (search.worst(), search.positions())
            }
            Dependence::Line => {
                let mut search = Lines::new(&fixed);
                (search.worst(), search.played)
            }
        }
    }

    pub fn line(&self, game: &PlayReport) -> Vec<LineTurn> {
        let mut rounds = [0, 0];
        let turns = game.line.iter().map(|(side, elements)| {
            rounds[*side as usize] += 1;
            let elements = elements.iter().map(|&e| self.board.element_at(e)).collect();
            LineTurn { round: rounds[*side as usize], side: *side, elements }
        });
        turns.take_while(|turn| game.completed_in.is_none_or(|last| turn.round <= last)).collect()
    }
}
