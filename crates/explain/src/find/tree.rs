//! The size of a tree, and the positions in it that repeat an earlier one up to symmetry.

use super::rules::{NormalForm, Renaming, TurnGame};
use avoider_basics::bits::Elements;
use avoider_check::argument::{Argument, Case, Cases};
use avoider_rules::state::State;
use rustc_hash::FxHashMap;

/// A reference is one step, and takes more thought than two plain ones.
const LEAST_REFERRED: u32 = 3;

/// A tree of cases.
pub struct Tree {
    /// Its root.
    pub argument: Argument,
    /// After how many turns of the opponent's it is cut, if it is.
    pub cut_at: Option<u32>,
}

/// The steps that a reader sees.
pub fn size(argument: &Argument) -> u32 {
    match argument {
        Argument::Over => 0,
        Argument::Turn(_, then) => 1 + size(then),
        Argument::Cases(Cases { cases, .. }) => {
            size_of_headings(cases.len()) + cases.iter().map(|case| size(&case.then)).sum::<u32>()
        }
        _ => 1,
    }
}

/// The steps that introduce so many cases. A forced move is told with the turn that forces it.
pub fn size_of_headings(cases: usize) -> u32 {
    if cases < 2 { 0 } else { cases as u32 }
}

pub fn is_cut(argument: &Argument) -> bool {
    match argument {
        Argument::Turn(_, then) => is_cut(then),
        Argument::Cases(Cases { cases, .. }) => cases.iter().any(|case| is_cut(&case.then)),
        other => matches!(other, Argument::Unshown),
    }
}

/// The same tree, with each repeated position referred to its first place.
pub fn refer(game: &TurnGame, start: State, argument: &Argument, zone: Elements) -> Argument {
    Referrer { game, turns: Vec::new(), seen: FxHashMap::default() }.copy(argument, start, zone)
}

struct Place {
    turns: Vec<Elements>,
    renaming: Renaming,
    normal_zone: Elements,
}

struct Referrer<'a> {
    game: &'a TurnGame<'a>,
    turns: Vec<Elements>,
    seen: FxHashMap<NormalForm, Place>,
}

impl Referrer<'_> {
    fn copy(&mut self, argument: &Argument, state: State, zone: Elements) -> Argument {
        let (form, renaming) = self.game.normal(state);
        let normal_zone = renaming.image(zone & state.free);
        if let Some(place) = self.seen.get(&form)
            && place.normal_zone.is_within(normal_zone)
            && size(argument) >= LEAST_REFERRED
        {
            let source = |image| place.renaming.points.iter().position(|other| other == image);
            let mut points =
                Vec::from_iter(renaming.points.iter().filter_map(source).map(|point| point as u8));
            if points.is_sorted() {
                points.clear();
            }
            return Argument::Same { turns: place.turns.clone(), renaming: points };
        }
        let copy = match argument {
            Argument::Turn(turn, then) => {
                Argument::Turn(*turn, self.after(*turn, then, state, zone).into())
            }
            Argument::Cases(cases) => {
                let copy = |case: &Case| Case {
                    then: self.after(case.taken, &case.then, state, case.zone).into(),
                    ..case.clone()
                };
                Argument::Cases(Cases {
                    cases: cases.cases.iter().map(copy).collect(),
                    ..cases.clone()
                })
            }
            leaf => return leaf.clone(),
        };
        self.seen.entry(form).or_insert(Place { turns: self.turns.clone(), renaming, normal_zone });
        copy
    }

    fn after(&mut self, turn: Elements, then: &Argument, state: State, zone: Elements) -> Argument {
        self.turns.push(turn);
        let copy = self.copy(then, self.game.after(state, turn), zone);
        self.turns.pop();
        copy
    }
}
