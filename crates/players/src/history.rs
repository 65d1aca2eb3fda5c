//! A game that goes on one pick at a time, as when a person plays. It ends once a set is complete.

use avoider_arena::ending;
use avoider_basics::limits::Watch;
use avoider_basics::{Error, Result, bail, ensure};
use avoider_boards::board::Board;
use avoider_boards::edge_board::EdgeBoard;
use avoider_families::witness::Witness;
use avoider_graphs::graph::{Edge, Graph};
use avoider_rules::state::{MAX_SOLVED, State};
use avoider_rules::{Contest, Move, Rulebook, Side, Winner};
use std::collections::HashSet;
use std::time::Duration;

/// A game goes on if it takes longer than this to see that no set is left.
const LONGEST_TEST: Duration = Duration::from_secs(1);

/// An element's number, or None for the end of a monotone turn.
pub type Step = Option<u64>;

/// A position, and the way to it.
pub struct History<'a> {
    /// The board.
    pub edge_board: EdgeBoard<'a>,
    /// The rules.
    pub rulebook: Rulebook,
    /// The steps so far.
    pub steps: Vec<Step>,
    /// The elements of each turn. The last is the one under way.
    pub turns: Vec<Vec<u64>>,
    /// Each element's owner.
    pub owners: Vec<Option<Side>>,
    /// How it ended, if it has.
    pub ending: Option<Ending>,
    /// Each side's elements, as the edges that they stand on.
    pub edges: [Vec<Edge>; 2],
    /// What Waiter has offered, and Client has not kept.
    pub offer: Vec<u64>,
    last_steps: [Option<usize>; 2],
    has_handicaps: bool,
    watch: &'a Watch,
}

/// The end of a game.
#[derive(Clone, Debug)]
pub struct Ending {
    /// The winner.
    pub winner: Winner,
    /// Who owns a whole set, if anyone does.
    pub owner: Option<Side>,
    /// That set; or, where none can be completed any more, as few of the opponent's elements as prevent it.
    pub completed: Vec<Edge>,
    /// What kind of set it is.
    pub witness: Option<Witness>,
}

impl<'a> History<'a> {
    /// The position after these steps, on a board that can be drawn.
    pub fn after(
        board: &'a Board,
        rulebook: Rulebook,
        steps: impl IntoIterator<Item = Step>,
        watch: &'a Watch,
    ) -> Result<History<'a>> {
        History::replayed(board, rulebook, steps, false, watch)
    }

    /// The same, where a turn may be passed.
    pub fn set_up(
        board: &'a Board,
        rulebook: Rulebook,
        steps: impl IntoIterator<Item = Step>,
        watch: &'a Watch,
    ) -> Result<History<'a>> {
        History::replayed(board, rulebook, steps, rulebook.allows_handicaps(), watch)
    }

    fn replayed(
        board: &'a Board,
        rulebook: Rulebook,
        steps: impl IntoIterator<Item = Step>,
        has_handicaps: bool,
        watch: &'a Watch,
    ) -> Result<History<'a>> {
        let edge_board = EdgeBoard::new(board);
        let owners = vec![None; board.size() as usize];
        let mut history = History {
            edge_board,
            rulebook,
            steps: Vec::new(),
            turns: vec![Vec::new()],
            owners,
            ending: None,
            edges: Default::default(),
            offer: Vec::new(),
            last_steps: [None; 2],
            has_handicaps,
            watch,
        };
        // A set may be empty, or the board.
        history.judge(rulebook.at_stake().next().expect("some side's sets count"))?;
        steps.into_iter().try_for_each(|step| history.step(step))?;
        Ok(history)
    }

    /// Whose turn it is.
    pub fn mover(&self) -> Side {
        self.rulebook.mover(self.turns.len() - 1)
    }

    /// The elements that the mover may choose.
    pub fn free(&self) -> impl Iterator<Item = u64> {
        self.unowned().filter(|e| self.offer.contains(e) == self.is_clients_turn())
    }

    fn unowned(&self) -> impl Iterator<Item = u64> {
        (0..).zip(&self.owners).filter(|(_, owner)| owner.is_none()).map(|(e, _)| e)
    }

    fn is_clients_turn(&self) -> bool {
        self.rulebook.game.has_offers() && self.mover() == Side::P
    }

    /// How many more picks the turn needs, and how many it allows.
    pub fn picks(&self) -> [u64; 2] {
        let taken = self.turns.last().map_or(0, Vec::len) as u64;
        let free = self.free().count() as u64;
        let (least, most) = self.rulebook.allowed(self.mover(), free + taken).into_inner();
        [least.saturating_sub(taken), most - taken]
    }

    /// Takes one step, if it is legal.
    pub fn step(&mut self, step: Step) -> Result<()> {
        ensure!(self.ending.is_none(), Input, "the game is over, and there can be no more moves");
        let side = self.mover();
        if let Some(e) = step {
            let Some(owner) = usize::try_from(e).ok().and_then(|e| self.owners.get(e)) else {
                bail!(Input, "there is no element {e}")
            };
            let name = self.edge_board.board.element(e as u32);
            ensure!(owner.is_none(), Input, "{name} is already taken");
            ensure!(
                self.free().any(|free| free == e),
                Input,
                "{} may not choose {name} here",
                self.rulebook.title(side)
            );
            self.turns.last_mut().into_iter().for_each(|turn| turn.push(e));
            if self.rulebook.game.has_offers() && side == Side::Q {
                self.offer.push(e);
            } else {
                self.give(side, e);
                self.judge(side)?;
            }
        } else {
            let is_a_pass = self.turns.last().is_some_and(Vec::is_empty) && self.has_handicaps;
            ensure!(
                self.picks()[0] == 0 || is_a_pass,
                Input,
                "{}'s turn needs more picks",
                self.rulebook.title(side)
            );
        }
        self.last_steps[side as usize] = Some(self.steps.len());
        self.steps.push(step);
        if self.ending.is_none() && (step.is_none() || self.picks()[1] == 0) {
            self.end_turn();
        }
        Ok(())
    }

    fn give(&mut self, side: Side, e: u64) {
        self.owners[e as usize] = Some(side);
        self.edges[side as usize].push(self.edge_board.edge(e));
        self.offer.retain(|&offered| offered != e);
    }

    fn end_turn(&mut self) {
        if self.is_clients_turn() {
            self.offer.clone().into_iter().for_each(|e| self.give(Side::Q, e));
        }
        self.turns.push(Vec::new());
        // In a short round he may keep nothing.
        if self.is_clients_turn() && self.picks()[1] == 0 {
            return self.end_turn();
        }
        self.end_if_exhausted();
    }

    /// Whether the game has a limit on its rounds, and has reached it.
    pub fn is_out_of_rounds(&self) -> bool {
        let rounds =
            (0..self.turns.len() - 1).filter(|&turn| self.rulebook.mover(turn) == Side::P).count();
        self.rulebook.rounds == Some(rounds as u64)
    }

    /// Ends the game with no set if the board is full or the rounds have run out.
    fn end_if_exhausted(&mut self) {
        if !self.owners.contains(&None) || self.is_out_of_rounds() {
            let winner = self.rulebook.winner(None);
            self.ending.get_or_insert(Ending {
                winner,
                owner: None,
                completed: Vec::new(),
                witness: None,
            });
        }
    }

    /// Whether every set has one of these elements.
    fn is_blocked(&self, blockers: &[Edge]) -> bool {
        let blockers = HashSet::<&Edge>::from_iter(blockers);
        let all = (0..self.owners.len() as u64).map(|e| self.edge_board.edge(e));
        let rest =
            Graph::new(self.edge_board.n, all.filter(|edge| !blockers.contains(edge)).collect());
        ending::judge(self.edge_board, &rest, &self.watch.rest(Some(LONGEST_TEST)).start()).contains
            == Some(false)
    }

    /// Ends the game if no set can be completed any more.
    pub fn end_if_blocked(&mut self) {
        let is_blocked = |side: Side| self.is_blocked(&self.edges[side.other() as usize]);
        let has_set = self.ending.as_ref().is_some_and(|ending| ending.owner.is_some());
        if has_set || !self.rulebook.at_stake().all(is_blocked) {
            return;
        }
        let is_shown =
            self.rulebook.game.contest() == Contest::OneSided && self.owners.len() <= MAX_SOLVED;
        let mut completed = if is_shown { self.edges[1].clone() } else { Vec::new() };
        for at in (0..completed.len()).rev() {
            let others = [&completed[..at], &completed[at + 1..]].concat();
            if self.is_blocked(&others) {
                completed = others;
            }
        }
        self.ending = Some(Ending {
            winner: self.rulebook.winner(None),
            owner: None,
            completed,
            witness: None,
        });
    }

    /// Takes these elements for as long as the turn and the game go on.
    pub fn take(&mut self, elements: impl IntoIterator<Item = u64>) -> Result<()> {
        let turn = self.turns.len();
        for e in elements {
            if self.ending.is_none() && self.turns.len() == turn {
                self.step(Some(e))?;
            }
        }
        Ok(())
    }

    /// How many steps came before this side's last one.
    pub fn last_step_of(&self, side: Side) -> Option<usize> {
        self.last_steps[side as usize]
    }

    /// Whether a whole set would end the game if this side owned it.
    pub fn is_at_risk(&self, side: Side) -> bool {
        self.rulebook.game.is_ended_by(side)
    }

    fn owns_set(&self, side: Side, more: Option<u64>) -> Result<(bool, Option<Witness>)> {
        self.watch.check()?;
        let edges =
            self.edges[side as usize].iter().copied().chain(more.map(|e| self.edge_board.edge(e)));
        let verdict = ending::judge(
            self.edge_board,
            &Graph::new(self.edge_board.n, edges.collect()),
            self.watch,
        );
        let undecided = || Error::Limit("the search for a completed set did not finish".into());
        Ok((verdict.contains.ok_or_else(undecided)?, verdict.witness))
    }

    fn judge(&mut self, side: Side) -> Result<()> {
        let (owns, witness) =
            if self.is_at_risk(side) { self.owns_set(side, None)? } else { (false, None) };
        if owns {
            let completed = ending::completed(
                self.edge_board,
                &self.edges[side as usize],
                witness.as_ref(),
                self.watch,
            );
            self.ending = Some(Ending {
                winner: self.rulebook.winner(Some(side)),
                owner: Some(side),
                completed,
                witness,
            });
        }
        self.end_if_exhausted();
        Ok(())
    }

    /// The elements that would give this side a whole set, whether or not they are on offer.
    pub fn completing(&self, side: Side) -> Result<Vec<u64>> {
        let completes =
            |e| self.owns_set(side, Some(e)).map(|(owns, _)| owns.then_some(e)).transpose();
        self.unowned().filter(|_| self.ending.is_none()).filter_map(completes).collect()
    }

    /// The steps as the solver takes them, on a board of at most 256 elements.
    pub fn moves(&self) -> Result<Vec<Move>> {
        self.edge_board.board.small()?;
        Ok(self.steps.iter().map(|step| step.map(|e| e as u8).into()).collect())
    }

    /// The position as the solver takes it, on a board of at most 256 elements.
    pub fn state(&self) -> Result<State> {
        let start = State::start(self.edge_board.board.small()?.size(), self.rulebook);
        Ok(self.moves()?.into_iter().fold(start, |state, step| state.after(step, self.rulebook)))
    }
}
