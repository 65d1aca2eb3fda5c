//! Minimax straight from the rules, for the games of offers. It is what `--plain` runs there.
//!
//! Its one shortcut: once Client can complete no set, the game ends as it would on a full board.

use crate::key::{Details, Key};
use crate::position::{Children, Goal, Position, Reduced};
use crate::search::{Answer, Moves, Search};
use avoider_rules::state::State;
use avoider_rules::{Move, Side, TurnOrder};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PlainOffers(State);

impl<const N: usize> Position<N> for PlainOffers {
    fn potential_base(_: TurnOrder) -> f64 {
        1.0
    }

    fn of(_: &mut Search<N>, state: State, _: Goal) -> Self {
        PlainOffers(state)
    }

    fn mover(self) -> Side {
        self.0.mover()
    }

    fn child(self, search: &mut Search<N>, step: Move) -> Self {
        PlainOffers(self.0.after(step, search.shared.rulebook))
    }

    fn glance(self, search: &mut Search<N>) -> Option<bool> {
        let State { owned: [own, _], free, rounds, .. } = self.0;
        let rulebook = &search.shared.rulebook;
        let is_open = search.sets.contains((own | free).resized());
        let winner = rulebook.result(
            |_| is_open && search.sets.contains(own.resized()),
            !is_open || rounds.is_over(),
        )?;
        Some(winner == rulebook.game.name_of(Side::P))
    }

    fn reduce(self, _: &mut Search<N>) -> Reduced<Self> {
        Reduced::To(self)
    }

    fn is_small(self) -> bool {
        false
    }

    /// An element that is barred is in both sets.
    fn key(self, search: &Search<N>) -> Key<N> {
        let State { owned: [own, _], free, barred, phase, rounds } = self.0;
        let details = Details::new(phase, [0, rounds.digit(free.count())], [false; 2]);
        search.key([(own | barred).resized(), free.resized()], details)
    }

    fn children(self, search: &mut Search<N>) -> Answer<Children<Self>> {
        Ok(Children::Choice(self, self.candidates(search)?))
    }

    fn narrow(self, _: &mut Search<N>) {}

    fn candidates(self, _: &mut Search<N>) -> Answer<Moves> {
        Ok(self.0.moves().collect())
    }
}
