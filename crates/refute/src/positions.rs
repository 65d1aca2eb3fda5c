//! Searches every reply to a fixed strategy.
//!
//! The strategy has to depend on the position alone, so that positions reached in different ways
//! can be merged; `lines` is for any other. No symmetry is used: strategies break their ties by the order of the elements.

use avoider_arena::player::Strategy;
use avoider_arena::referee;
use avoider_arena::turn::Turn;
use avoider_basics::limits::{Watch, bytes};
use avoider_basics::{Result, ensure};
use avoider_boards::edge_board::EdgeBoard;
use avoider_players::registry::Factory;
use avoider_rules::state::{Elements, State};
use avoider_rules::{Contest, Move, Rulebook, Rules, Side, Winner};
use avoider_solver::Prepared;
use rustc_hash::FxHashMap;

/// About a millisecond.
const POSITIONS_PER_REPORT: u64 = 256;
/// Up to so many elements, three sets of them and the phase fit in 128 bits.
const MOST_PACKED: u32 = 36;

/// A strategy in its seat on a small board.
pub struct Fixed<'a> {
    /// The board.
    pub edge_board: EdgeBoard<'a>,
    /// The same, for fast questions about its sets.
    pub prepared: Prepared,
    /// The rules.
    pub rulebook: Rulebook,
    /// The strategy's side.
    pub side: Side,
    /// Makes the strategy afresh.
    pub factory: &'a Factory<'a>,
    /// The limits.
    pub watch: &'a Watch,
}

impl Fixed<'_> {
    pub(crate) fn won(&self) -> Winner {
        self.rulebook.game.name_of(self.side)
    }

    /// The position after the strategy's whole turn.
    pub(crate) fn answered(&self, state: State) -> Result<State> {
        self.watch.check()?;
        let taken = referee::advise(
            self.edge_board,
            self.rulebook,
            state,
            &mut *(self.factory)(),
            self.watch,
        )?;
        Ok(self.after_turn(state, &taken))
    }

    /// The position after a whole turn of the strategy's.
    pub(crate) fn after_turn(&self, state: State, taken: &[u64]) -> State {
        state.after_turn(taken.iter().map(|&e| e as u8).collect(), self.rulebook)
    }

    /// The sets of the side with bias p, where the rules say how many more elements he gets.
    pub(crate) fn sets(&self) -> Option<Vec<Elements>> {
        let Fixed { edge_board, rulebook, watch, .. } = self;
        let is_counted = rulebook.rules == Rules::Strict
            && rulebook.game.contest() == Contest::OneSided
            && !rulebook.game.has_offers()
            && rulebook.fixed_order.is_none();
        is_counted.then(|| avoider_solver::minimal_sets(&edge_board.board.instance(), watch))?
    }

    /// Those of them that he has enough picks left to complete.
    pub(crate) fn within_reach(&self, state: State, sets: &[Elements]) -> Vec<Elements> {
        let picks = state.times(Side::P, self.rulebook).count();
        let open = state.owned[0] | state.free;
        let is_near =
            |set: &Elements| set.is_within(open) && (*set - state.owned[0]).count() <= picks;
        sets.iter().copied().filter(is_near).collect()
    }

    /// The result, if no play can change it.
    pub(crate) fn settled(&self, state: State) -> Result<Option<Winner>> {
        let Fixed { prepared, rulebook, watch, .. } = self;
        if let Some(winner) = prepared.result(state, *rulebook, watch)? {
            return Ok(Some(winner));
        }
        for side in rulebook.at_stake() {
            let is_shut_out = rulebook.rules == Rules::Strict
                && !rulebook.game.has_offers()
                && state.mover() != side
                && state.free.count() <= state.phase.quota;
            let within_reach = state.owned[side as usize] | state.free;
            if !is_shut_out && prepared.contains(side, within_reach, watch)? {
                return Ok(None);
            }
        }
        Ok(Some(rulebook.game.winner(None)))
    }

    /// Reports a table of so many positions, and stops if it has grown too large.
    pub(crate) fn check_room(&self, positions: u64, bytes_each: usize) -> Result<()> {
        if !positions.is_multiple_of(POSITIONS_PER_REPORT) {
            return Ok(());
        }
        let memory = self.watch.memory();
        // That is what an entry costs at worst, while the table is doubling.
        let used = positions * 4 * bytes_each as u64;
        ensure!(used <= memory, Limit, "the search outgrew the memory limit of {}", bytes(memory));
        self.watch.report("positions", positions, None)
    }
}

/// The strategy's worst result from each position searched.
enum Known {
    Packed(FxHashMap<[u64; 2], Winner>),
    Whole(FxHashMap<State, Winner>),
}

/// A position on at most [`MOST_PACKED`] elements, a seventh of the size. What is free follows from it.
fn packed(state: State) -> [u64; 2] {
    let word = |set: Elements| set.members().fold(0, |word, e| word | 1 << e);
    let sets = [state.owned[0], state.owned[1], state.barred];
    let sets = sets.into_iter().fold(0u128, |key, set| key << MOST_PACKED | word(set));
    // More rounds than elements are as good as no limit.
    let rounds = state.rounds.left().map_or(u8::MAX, |left| u8::try_from(left).unwrap_or(u8::MAX));
    let key = sets << 20
        | u128::from(rounds) << 12
        | u128::from(state.phase.quota) << 1
        | state.mover() as u128;
    [(key >> 64) as u64, key as u64]
}

/// A search of all the games against one strategy.
pub struct Refuter<'a> {
    fixed: &'a Fixed<'a>,
    known: Known,
}

impl<'a> Refuter<'a> {
    /// A search that has not begun.
    pub fn new(fixed: &'a Fixed<'a>) -> Self {
        let known = match fixed.edge_board.board.size() <= MOST_PACKED.into() {
            true => Known::Packed(FxHashMap::default()),
            false => Known::Whole(FxHashMap::default()),
        };
        Refuter { fixed, known }
    }

    /// The number of positions searched.
    pub fn positions(&self) -> u64 {
        match &self.known {
            Known::Packed(known) => known.len() as u64,
            Known::Whole(known) => known.len() as u64,
        }
    }

    /// The worst that can happen to the strategy from here. No set outside `sets` can be completed.
    fn worst_from(&mut self, state: State, sets: Option<&[Elements]>) -> Result<Winner> {
        let known = match &self.known {
            Known::Packed(known) => known.get(&packed(state)),
            Known::Whole(known) => known.get(&state),
        };
        if let Some(&winner) = known {
            return Ok(winner);
        }
        let Fixed { rulebook, side, .. } = *self.fixed;
        let sets = sets.map(|sets| self.fixed.within_reach(state, sets));
        let sets = sets.as_deref();
        if sets.is_some_and(<[_]>::is_empty) {
            return Ok(rulebook.game.winner(None));
        } else if let Some(winner) = self.fixed.settled(state)? {
            return Ok(winner);
        }
        let [won, lost] = [side, side.other()].map(|side| rulebook.game.name_of(side));
        let mut worst = won;
        if state.mover() == side {
            worst = self.worst_from(self.fixed.answered(state)?, sets)?;
        } else {
            for step in replies(state) {
                match self.worst_from(state.after(step, rulebook), sets)? {
                    winner if winner == won => {}
                    winner => worst = winner,
                }
                if worst == lost {
                    break;
                }
            }
        }
        let bytes_each = match &mut self.known {
            Known::Packed(known) => {
                known.insert(packed(state), worst);
                size_of::<([u64; 2], Winner)>()
            }
            Known::Whole(known) => {
                known.insert(state, worst);
                size_of::<(State, Winner)>()
            }
        };
        self.fixed.check_room(self.positions(), bytes_each)?;
        Ok(worst)
    }

    /// The strategy's worst result, and an opponent who brings it about unless it is a win.
    pub fn worst(&mut self) -> Result<(Winner, Option<Replay>)> {
        let Fixed { edge_board, rulebook, side, .. } = *self.fixed;
        let mut state = State::start(edge_board.board.size() as usize, rulebook);
        let sets = self.fixed.sets();
        let worst = self.worst_from(state, sets.as_deref())?;
        if worst == self.fixed.won() {
            return Ok((worst, None));
        }
        let mut steps = Vec::new();
        while self.fixed.settled(state)?.is_none() {
            if state.mover() == side {
                state = self.fixed.answered(state)?;
                continue;
            }
            for step in replies(state) {
                if self.worst_from(state.after(step, rulebook), sets.as_deref())? == worst {
                    state = state.after(step, rulebook);
                    steps.push(step);
                    break;
                }
            }
        }
        Ok((worst, Some(Replay::new(steps))))
    }
}

/// The moves, with the end of the turn first.
pub(crate) fn replies(state: State) -> impl Iterator<Item = Move> {
    state
        .moves()
        .filter(|&step| step == Move::EndTurn)
        .chain(state.moves().filter(|&step| step != Move::EndTurn))
}

/// Plays given moves, and after them the lowest elements.
#[derive(Clone)]
pub struct Replay(std::vec::IntoIter<Move>);

impl Replay {
    pub(crate) fn new(steps: Vec<Move>) -> Replay {
        Replay(steps.into_iter())
    }
}

impl Strategy for Replay {
    fn name(&self) -> &str {
        "refutation"
    }

    fn play(&mut self, turn: &mut Turn) -> Result<()> {
        while turn.allowed() > 0 || turn.rules() == Rules::Monotone {
            match (self.0.next(), turn.nth_free(0)) {
                (Some(Move::Take(element)), _) => turn.claim_element(element.into())?,
                (None, Some([u, v])) if turn.needed() > 0 => turn.claim(u, v)?,
                _ => break,
            }
        }
        Ok(())
    }
}
