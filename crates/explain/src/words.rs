//! The names of a game's players, elements and sets, as an explanation uses them.

use crate::find::TurnGame;
use avoider_basics::bits::Elements;
use avoider_basics::names::counted;
use avoider_check::argument::Goal;
use avoider_library::{Side, phrases};
use avoider_rules::Aim;
use avoider_rules::state::State;

/// `a`, `a and b`, or `a, b and c`.
pub fn listed(names: impl IntoIterator<Item = String>) -> String {
    match &Vec::from_iter(names)[..] {
        [] => "nothing".into(),
        [only] => only.clone(),
        [others @ .., last] => format!("{} and {last}", others.join(", ")),
    }
}

/// A number with six digits at most.
pub fn decimal(number: f64) -> String {
    let rounded: f64 = format!("{number:.5e}").parse().unwrap_or(number);
    if (1e-6..1e9).contains(&rounded) { rounded.to_string() } else { format!("{rounded:e}") }
}

/// The words for one claim.
#[derive(Clone, Copy)]
pub struct Words<'a> {
    pub game: &'a TurnGame<'a>,
    pub goal: Goal,
}

impl Words<'_> {
    pub fn title(self, side: Side) -> &'static str {
        self.game.rulebook.title(side)
    }

    /// The player whose goal it is.
    pub fn hero(self) -> &'static str {
        self.title(self.goal.side)
    }

    /// His opponent.
    pub fn foe(self) -> &'static str {
        self.title(self.goal.side.other())
    }

    /// Such as `Maker wins`.
    pub fn success(self) -> String {
        format!("{} {}", self.hero(), if self.goal.may_draw { "does not lose" } else { "wins" })
    }

    /// Such as `a triangle`.
    pub fn set(self) -> String {
        phrases::set(self.game.board)
    }

    pub fn noun(self) -> &'static str {
        phrases::noun(self.game.board)
    }

    /// Such as `3 edges`.
    pub fn some(self, count: u32) -> String {
        counted(count.into(), self.noun())
    }

    /// Such as `edges`.
    pub fn nouns(self) -> String {
        self.some(2)[2..].into()
    }

    pub fn avoids(self) -> bool {
        self.game.rulebook.game.aim() == Aim::Avoid
    }

    pub fn name(self, element: u8) -> String {
        self.game.board.element(element.into()).to_string()
    }

    pub fn list(self, elements: Elements) -> String {
        listed(elements.members().map(|e| self.name(e)))
    }

    /// What the mover does with the elements of his turn: `take`, `offer` or `keep`.
    pub fn verb(self, state: State) -> &'static str {
        match (self.game.rulebook.game.has_offers(), state.mover()) {
            (false, _) => "take",
            (true, Side::Q) => "offer",
            (true, Side::P) => "keep",
        }
    }

    /// The elements of a turn or, if that is much shorter, those that it leaves.
    pub fn turn(self, state: State, taken: Elements) -> String {
        let left = state.choices() - taken;
        match left.count() + 3 < taken.count() {
            true if left.is_empty() => format!("all the {} that are left", self.nouns()),
            true => format!("all the free {} but {}", self.nouns(), self.list(left)),
            false if taken.is_empty() => "no more".into(),
            false => self.list(taken),
        }
    }

    /// A renaming of the vertices or, with no graph, of the elements.
    pub fn renaming(self, images: &[u8]) -> String {
        let board = self.game.board;
        let name = |point: u8| match board.origin {
            Some(avoider_boards::board::Origin::Copies(..)) => {
                avoider_basics::names::printable(&board.element(point.into()).to_string())
            }
            _ => board.labels.shown(point.into()),
        };
        let moved = Vec::from_iter(
            (0..=u8::MAX).zip(images.iter().copied()).filter(|(from, to)| from != to),
        );
        if moved.iter().all(|&(from, to)| moved.contains(&(to, from))) {
            let swaps = moved.iter().filter(|(from, to)| from < to);
            return format!(
                "swap {}",
                listed(swaps.map(|&(from, to)| format!("{} with {}", name(from), name(to))))
            );
        }
        format!(
            "rename {}",
            listed(moved.iter().map(|&(from, to)| format!("{} as {}", name(from), name(to))))
        )
    }
}
