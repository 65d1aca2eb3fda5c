//! The opponent's turns in a position, sorted into those that need a case and those that do not.

use super::reasons;
use super::rules::{Renaming, TurnGame};
use avoider_basics::Result;
use avoider_basics::bits::Elements;
use avoider_check::argument::{Case, Cases, Goal};
use avoider_rules::state::State;
use avoider_rules::{Game, Side};
use rustc_hash::FxHashMap;

/// Turns after which the positions are the same up to symmetry, each with its way to the normal form.
pub struct Class(Vec<(Elements, Renaming)>);

/// The opponent's turns.
pub struct Replies {
    /// Those that need an answer.
    pub classes: Vec<Class>,
    /// The others, with no case yet.
    pub plain: Cases,
    /// The elements that the answers to those rely on.
    pub zone: Elements,
    /// How many turns there are in all.
    pub count: usize,
}

impl Replies {
    /// None if he has more than about `most`.
    pub fn of(game: &TurnGame, goal: Goal, state: State, most: usize) -> Result<Option<Replies>> {
        let Some((turns, some_end)) = game.turns(state, most)? else { return Ok(None) };
        let plain = Cases { some_end, ..Cases::default() };
        let mut replies =
            Replies { classes: Vec::new(), plain, zone: Elements::EMPTY, count: turns.len() };
        let mut open = Vec::new();
        for turn in turns {
            game.watch.check()?;
            let next = game.after(state, turn);
            if game.result(next)?.is_some() {
                replies.plain.some_end = true;
                // Breaker's zone has to say that Maker cannot have what is left either.
                if game.rulebook.game == Game::MakerBreaker && goal.side == Side::Q {
                    replies.zone |= next.free;
                }
            } else if let Some((_, zone)) = reasons::threat(game, goal, next)? {
                replies.plain.threatened.add(turn);
                replies.zone |= zone;
            } else {
                open.push(turn);
            }
        }
        replies.classes = Class::sort(game, state, open);
        Ok(Some(replies))
    }
}

impl Class {
    /// The classes of some turns, in the order of their first.
    pub fn sort(game: &TurnGame, state: State, turns: Vec<Elements>) -> Vec<Class> {
        let mut classes = Vec::new();
        let mut places = FxHashMap::default();
        for turn in turns {
            let (form, renaming) = game.normal(game.after(state, turn));
            let place = *places.entry(form).or_insert_with(|| {
                classes.push(Class(Vec::new()));
                classes.len() - 1
            });
            classes[place].0.push((turn, renaming));
        }
        classes
    }

    /// The turn that stands for it.
    pub fn first(&self) -> Elements {
        self.0[0].0
    }

    pub fn has(&self, turn: Elements) -> bool {
        self.0.iter().any(|&(member, _)| member == turn)
    }

    /// If a case answers one of its turns, the elements that the answers to all of them rely on.
    pub fn zone_under(&self, case: &Case, has_zones: bool) -> Option<Elements> {
        let answered = |turn| turn == case.taken || has_zones && leaves_zone(turn, case);
        let (_, way_there) = self.0.iter().find(|&&(turn, _)| answered(turn))?;
        let normal_zone = way_there.image(case.zone);
        let others = self.0.iter().filter(|&&(turn, _)| !answered(turn));
        Some(others.fold(case.zone, |zone, (_, renaming)| zone | renaming.preimage(normal_zone)))
    }

    /// Counts the turns that a case stands for. Its zone is not spoken of where symmetry is enough.
    pub fn tally(classes: &[Class], case: &mut Case) {
        for &(turn, _) in classes.iter().flat_map(|class| &class.0) {
            match classes.len() > 1 && leaves_zone(turn, case) {
                _ if turn == case.taken => {}
                true => case.outside_zone.add(turn),
                false => case.symmetric.add(turn),
            }
        }
    }
}

fn leaves_zone(turn: Elements, case: &Case) -> bool {
    !turn.meets(case.zone) && turn.count() >= case.taken.count()
}
