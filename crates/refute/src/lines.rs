//! Searches every line of play against a strategy that may remember anything.
//!
//! To learn its next turn, a fresh copy plays the whole line again under the referee. No two lines are merged,
//! since the strategy may tell them apart.

use crate::positions::{Fixed, Replay, replies};
use avoider_arena::plan::StorageKind;
use avoider_arena::player::Strategy;
use avoider_arena::referee::Referee;
use avoider_arena::turn::Turn;
use avoider_basics::names::grouped;
use avoider_basics::{Error, Result, ensure};
use avoider_rules::state::{Elements, State};
use avoider_rules::{Move, Side, Winner};

/// With no time limit the search gives up after so many lines, which take Python about half a minute.
const MOST_UNTIMED_LINES: u64 = 200_000;

/// A search of all the games against one strategy.
pub struct Lines<'a> {
    fixed: &'a Fixed<'a>,
    /// The opponent's moves in the line at hand, and the strategy's turns.
    steps: Vec<Move>,
    turns: Vec<Vec<u64>>,
    /// Whether the strategy can see in which order the opponent made the picks of a turn.
    sees_order: bool,
    worst: (Winner, Option<Replay>),
    /// How many lines have been played.
    pub played: u64,
}

/// The strategy, which is stopped after so many turns.
struct Observed {
    strategy: Box<dyn Strategy>,
    wanted: usize,
    turns: Vec<Vec<u64>>,
}

impl Strategy for Observed {
    fn name(&self) -> &str {
        self.strategy.name()
    }

    fn play(&mut self, turn: &mut Turn) -> Result<()> {
        let before = turn.elements_since(turn.side(), 0).count();
        self.strategy.play(turn)?;
        let taken = Vec::from_iter(turn.elements_since(turn.side(), before));
        self.turns.push(if turn.side() == Side::Q && taken.is_empty() {
            turn.offered()
        } else {
            taken
        });
        // A turn that is too short is left for the referee to refuse.
        ensure!(self.turns.len() < self.wanted || turn.needed() > 0, Limit, "the line ends here");
        Ok(())
    }
}

impl<'a> Lines<'a> {
    /// A search that has not begun.
    pub fn new(fixed: &'a Fixed<'a>) -> Self {
        // The edges of the side with bias p are shown in the order taken.
        let sees_order = fixed.side == Side::Q;
        Lines {
            fixed,
            steps: Vec::new(),
            turns: Vec::new(),
            sees_order,
            worst: (fixed.won(), None),
            played: 0,
        }
    }

    /// The strategy's worst result, and an opponent who brings it about unless it is a win.
    pub fn worst(&mut self) -> Result<(Winner, Option<Replay>)> {
        let start = State::start(self.fixed.edge_board.board.size() as usize, self.fixed.rulebook);
        let sets = self.fixed.sets();
        loop {
            let saw_order = self.sees_order;
            self.follow(start, sets.as_deref(), None)?;
            if self.is_lost() || self.sees_order == saw_order {
                return Ok(self.worst.clone());
            }
        }
    }

    fn is_lost(&self) -> bool {
        self.worst.0 == self.fixed.rulebook.game.name_of(self.fixed.side.other())
    }

    /// Goes through the lines from here. No set outside `sets` can be completed, and `last` is the
    /// opponent's last pick in this turn.
    fn follow(&mut self, state: State, sets: Option<&[Elements]>, last: Option<u8>) -> Result<()> {
        let Fixed { rulebook, side, .. } = *self.fixed;
        let sets = sets.map(|sets| self.fixed.within_reach(state, sets));
        let sets = sets.as_deref();
        let is_out_of_reach = sets.is_some_and(<[_]>::is_empty);
        let result = if is_out_of_reach {
            Some(rulebook.game.winner(None))
        } else {
            self.fixed.settled(state)?
        };
        if let Some(winner) = result {
            if winner != self.fixed.won() && winner != self.worst.0 {
                self.worst = (winner, Some(Replay::new(self.steps.clone())));
            }
        } else if state.mover() == side {
            let turn = self.next_turn()?;
            let after = self.fixed.after_turn(state, &turn);
            self.turns.push(turn);
            self.follow(after, sets, None)?;
            self.turns.pop();
        } else {
            self.fixed.watch.check()?;
            for step in replies(state) {
                let is_in_order = step.element().is_none_or(|e| Some(e) > last);
                if (is_in_order || self.sees_order) && !self.is_lost() {
                    self.steps.push(step);
                    self.follow(state.after(step, rulebook), sets, step.element())?;
                    self.steps.pop();
                }
            }
        }
        Ok(())
    }

    /// What the strategy takes next, having played the line so far.
    fn next_turn(&mut self) -> Result<Vec<u64>> {
        let &Fixed { edge_board, rulebook, side, factory, watch, .. } = self.fixed;
        self.played += 1;
        watch.report("games", self.played, None)?;
        ensure!(
            watch.left().is_some() || self.played <= MOST_UNTIMED_LINES,
            Limit,
            "it won the first {} lines, and there are more; with a time limit the search goes on, and a strategy that is declared `positional` needs far fewer",
            grouped(MOST_UNTIMED_LINES)
        );
        let mut observed =
            Observed { strategy: factory(), wanted: self.turns.len() + 1, turns: Vec::new() };
        let mut replay = Replay::new(self.steps.clone());
        let mut players: [&mut dyn Strategy; 2] = [&mut observed, &mut replay];
        players.rotate_left(side as usize);
        let referee = Referee {
            edge_board,
            rulebook,
            storage_kind: StorageKind::Runs,
            lists_both: true,
            keeps_last_move: true,
            strategy_bytes: 0,
            ends: None,
            recorder: None,
            watch,
        };
        let game = referee.play(players)?;
        self.sees_order |= game.history_was_read;
        let is_repeated =
            observed.turns.iter().zip(&self.turns).all(|(again, first)| again == first);
        ensure!(
            is_repeated,
            Limit,
            "the strategy answered the same moves in two ways, so its lines cannot be searched"
        );
        let stopped =
            || game.stopped.unwrap_or_else(|| Error::Check("the line ended too soon".into()));
        observed.turns.into_iter().nth(self.turns.len()).ok_or_else(stopped)
    }
}
