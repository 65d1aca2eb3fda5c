//! A game that goes on one pick at a time, as when a person plays. It ends once a set is complete.

use crate::ending;
use crate::figure::{Layout, Scene, Sheet};
use avoider_arena::ground::Ground;
use avoider_core::board::Board;
use avoider_core::graph::{Edge, Graph};
use avoider_core::limits::Watch;
use avoider_core::rules::{Game, Side, Terms, Winner};
use avoider_core::state::State;
use avoider_core::witness::Witness;
use avoider_core::{Error, Result, bail, ensure};

/// An element's number, or None for the end of a monotone turn.
pub type Step = Option<u64>;

/// A position, and the way to it.
pub struct Sitting<'a> {
    /// The board.
    pub ground: Ground<'a>,
    /// The rules.
    pub terms: Terms,
    /// The steps so far.
    pub steps: Vec<Step>,
    /// The elements of each turn. The last is the one under way.
    pub turns: Vec<Vec<u64>>,
    /// Each element's owner.
    pub owners: Vec<Option<Side>>,
    /// How it ended, if it has.
    pub ending: Option<Ending>,
    edges: [Vec<Edge>; 2],
    last_steps: [Option<usize>; 2],
    watch: &'a Watch,
}

/// The end of a game.
#[derive(Clone, Debug)]
pub struct Ending {
    /// The winner.
    pub winner: Winner,
    /// Who owns a whole set, if anyone does.
    pub owner: Option<Side>,
    /// That set.
    pub completed: Vec<Edge>,
    /// What kind of set it is.
    pub witness: Option<Witness>,
}

impl<'a> Sitting<'a> {
    /// The position after these steps, on a board that can be drawn.
    pub fn after(
        board: &'a Board,
        terms: Terms,
        steps: impl IntoIterator<Item = Step>,
        watch: &'a Watch,
    ) -> Result<Sitting<'a>> {
        let (ground, owners) = (Ground::new(board), vec![None; board.size() as usize]);
        let mut sitting = Sitting {
            ground,
            terms,
            steps: Vec::new(),
            turns: vec![Vec::new()],
            owners,
            ending: None,
            edges: Default::default(),
            last_steps: [None; 2],
            watch,
        };
        // An empty set belongs to both players; the starter is the one who has it first.
        sitting.judge(if terms.game == Game::AvoiderAvoider {
            terms.first
        } else {
            Side::Avoider
        })?;
        steps.into_iter().try_for_each(|step| sitting.step(step))?;
        Ok(sitting)
    }

    /// The side that makes the turn with this number.
    pub fn side_of(&self, turn: usize) -> Side {
        if turn.is_multiple_of(2) { self.terms.first } else { self.terms.first.other() }
    }

    /// Whose turn it is.
    pub fn mover(&self) -> Side {
        self.side_of(self.turns.len() - 1)
    }

    /// The elements that nobody owns.
    pub fn free(&self) -> impl Iterator<Item = u64> {
        (0..).zip(&self.owners).filter(|(_, owner)| owner.is_none()).map(|(e, _)| e)
    }

    /// How many more picks the turn needs, and how many it allows.
    pub fn picks(&self) -> [u64; 2] {
        let taken = self.turns.last().map_or(0, Vec::len) as u64;
        let free = (self.owners.len() - self.edges[0].len() - self.edges[1].len()) as u64;
        let (least, most) = self.terms.allowed(self.mover(), free + taken).into_inner();
        [least.saturating_sub(taken), most - taken]
    }

    /// Takes one step, if it is legal.
    pub fn step(&mut self, step: Step) -> Result<()> {
        ensure!(self.ending.is_none(), Input, "the game is over, and there can be no more moves");
        let side = self.mover();
        if let Some(e) = step {
            let Some(owner) = self.owners.get_mut(e as usize) else {
                bail!(Input, "there is no element {e}")
            };
            ensure!(
                owner.is_none(),
                Input,
                "{} is already taken",
                self.ground.board.element(e as u32)
            );
            *owner = Some(side);
            self.edges[side as usize].push(self.ground.edge(e));
            self.turns.last_mut().into_iter().for_each(|turn| turn.push(e));
            self.judge(side)?;
        } else {
            ensure!(
                self.picks()[0] == 0,
                Input,
                "{}'s turn needs more picks",
                self.terms.title(side)
            );
        }
        self.last_steps[side as usize] = Some(self.steps.len());
        self.steps.push(step);
        if self.ending.is_none() && (step.is_none() || self.picks()[1] == 0) {
            self.turns.push(Vec::new());
        }
        Ok(())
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
        self.terms.game.is_ended_by(side)
    }

    fn owns_set(&self, side: Side, more: Option<u64>) -> Result<(bool, Option<Witness>)> {
        self.watch.check()?;
        let edges =
            self.edges[side as usize].iter().copied().chain(more.map(|e| self.ground.edge(e)));
        let verdict =
            ending::judge(self.ground, &Graph::new(self.ground.n, edges.collect()), self.watch);
        let undecided = || Error::Limit("the search for a completed set did not finish".into());
        Ok((verdict.contains.ok_or_else(undecided)?, verdict.witness))
    }

    fn judge(&mut self, side: Side) -> Result<()> {
        let (owns, witness) =
            if self.is_at_risk(side) { self.owns_set(side, None)? } else { (false, None) };
        if owns || self.free().next().is_none() {
            let (owner, witness) = (owns.then_some(side), witness.filter(|_| owns));
            let completed = owner.map(|_| {
                ending::completed(
                    self.ground,
                    &self.edges[side as usize],
                    witness.as_ref(),
                    self.watch,
                )
            });
            self.ending = Some(Ending {
                winner: self.terms.game.winner(owner),
                owner,
                completed: completed.unwrap_or_default(),
                witness,
            });
        }
        Ok(())
    }

    /// The free elements that would give this side a whole set.
    pub fn completing(&self, side: Side) -> Result<Vec<u64>> {
        let completes =
            |e| self.owns_set(side, Some(e)).map(|(owns, _)| owns.then_some(e)).transpose();
        self.free().filter(|_| self.ending.is_none()).filter_map(completes).collect()
    }

    /// The position as the solver takes it, on a board of at most 128 elements.
    pub fn state(&self) -> Result<State> {
        let start = State::start(&*self.ground.board.small()?, self.terms);
        Ok(self
            .steps
            .iter()
            .fold(start, |state, step| state.after(step.map(|e| e as u8).into(), self.terms)))
    }

    /// The position as a picture.
    pub fn figure(&self) -> Result<crate::figure::Figure> {
        let (board, layout) = (self.ground.board, &Layout::of_board(self.ground.board)?);
        let scene = Scene {
            caption: self
                .ending
                .as_ref()
                .map_or(format!("{} to move", self.terms.title(self.mover())), |ending| {
                    ending.winner.verdict()
                }),
            owned: [&self.edges[0], &self.edges[1]],
            completed: self.ending.as_ref().map_or(&[], |ending| &ending.completed),
            ..Scene::default()
        };
        Ok(Sheet {
            title: &board.heading(self.terms),
            ground: self.ground,
            game: self.terms.game,
            layout,
        }
        .figure(&[scene]))
    }
}
