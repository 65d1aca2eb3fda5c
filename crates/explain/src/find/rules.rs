//! A small game in whole turns, as a person tells it. Under a fixed order each pick is a turn.

use avoider_basics::Result;
use avoider_basics::bits::Elements;
use avoider_basics::limits::Watch;
use avoider_boards::board::Board;
use avoider_families::instance::Instance;
use avoider_graphs::automorphisms::identity;
use avoider_graphs::graph::{Edge, edge};
use avoider_rules::state::State;
use avoider_rules::{Aim, Phase, Rounds, Rulebook, Side, Winner};
use avoider_solver::{Prepared, Renamings, minimal_sets};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// The listing of the sets may take so much memory, which holds about 30,000. A longer list would be
/// slow to run through at each position.
const BYTES_FOR_SETS: u64 = 32 << 20;

/// Running through so many sets takes as long as the rest of the work on a position.
const FEW_SETS: u64 = 500;

/// The most turns of the opponent's that a tree sorts into cases.
pub(super) const MOST_REPLIES: usize = 1 << 17;

/// A game of at most 256 elements.
pub struct TurnGame<'a> {
    /// The board.
    pub board: &'a Board,
    /// The rules.
    pub rulebook: Rulebook,
    /// The limits.
    pub watch: &'a Watch,
    /// Its elements and sets.
    pub instance: Arc<Instance>,
    pub(crate) prepared: Prepared,
    sets: [Option<Vec<Elements>>; 2],
    renamings: Renamings,
    element_at: FxHashMap<Edge, u8>,
}

/// A side's picks to come, if each turn is as short as it may be and each offer as large.
#[derive(Clone, Copy, Debug, Default)]
pub struct Share {
    /// His own.
    pub picks: u32,
    /// Those of both sides, up to his last.
    pub until_last: u32,
}

/// What equivalent positions nearly always have in common.
pub(super) type NormalForm = ([Elements; 2], Phase, Rounds);

/// A symmetry of the board.
pub(super) struct Renaming {
    /// The image of each vertex or, with no graph, of each element.
    pub points: Vec<u8>,
    /// The image of each element.
    elements: Vec<u8>,
}

impl Renaming {
    pub fn image(&self, set: Elements) -> Elements {
        set.members().map(|e| self.elements[usize::from(e)]).collect()
    }

    pub fn preimage(&self, set: Elements) -> Elements {
        let sources = (0..=u8::MAX).zip(&self.elements);
        sources.filter(|&(_, &image)| set.has(image)).map(|(e, _)| e).collect()
    }
}

impl<'a> TurnGame<'a> {
    /// Lists the sets, if they are not too many, and finds the symmetries.
    pub fn new(board: &'a Board, rulebook: Rulebook, watch: &'a Watch) -> Result<TurnGame<'a>> {
        let instance = board.small()?;
        let listing = &watch.rest(None).memory(watch.memory().min(BYTES_FOR_SETS)).start();
        let first = minimal_sets(&instance, listing);
        let (second, edges) = match &*instance {
            Instance::Sets(system) if let Some(second) = &system.second => {
                (minimal_sets(&Instance::Sets((**second).clone()), listing), &[][..])
            }
            Instance::Sets(_) => (first.clone(), &[][..]),
            Instance::Graph(graph, _) => (first.clone(), graph.edges()),
        };
        let game = TurnGame {
            board,
            rulebook,
            watch,
            prepared: Prepared::new(&instance, rulebook.game, watch),
            sets: [first, second],
            renamings: Renamings::of(&instance),
            element_at: edges.iter().copied().zip(0..=u8::MAX).collect(),
            instance: Arc::clone(&instance),
        };
        watch.check().map(|()| game)
    }

    /// A side's minimal sets, if they are listed.
    pub fn sets(&self, side: Side) -> Option<&[Elements]> {
        self.sets[side as usize].as_deref()
    }

    /// How many times dearer a position is to look at than in a game with few sets.
    pub(super) fn dearness(&self) -> u64 {
        1 + self.sets(Side::P).map_or(0, <[_]>::len) as u64 / FEW_SETS
    }

    /// What each of a side's live sets lacks, if they are listed.
    pub fn lacking(&self, state: State, side: Side) -> Option<impl Iterator<Item = Elements>> {
        let open = state.owned[side as usize] | state.free;
        Some(
            self.sets(side)?
                .iter()
                .filter(move |set| set.is_within(open))
                .map(move |&set| set & state.free),
        )
    }

    /// Whether some elements include a set of this side's.
    pub fn contains(&self, side: Side, set: Elements) -> Result<bool> {
        self.prepared.contains(side, set, self.watch)
    }

    /// The free elements that would give a side a set.
    pub fn threats(&self, state: State, side: Side) -> Result<Elements> {
        if let Some(lacking) = self.lacking(state, side) {
            return Ok(lacking
                .filter(|set| !set.has_several())
                .fold(Elements::EMPTY, |all, set| all | set));
        }
        let owned = state.owned[side as usize];
        let threat = |e| self.contains(side, owned.with(e)).map(|is| is.then_some(e)).transpose();
        state.free.members().filter_map(threat).collect()
    }

    /// The winner, if the game is over.
    pub fn result(&self, state: State) -> Result<Option<Winner>> {
        self.prepared.result(state, self.rulebook, self.watch)
    }

    /// The position after these picks from the start.
    pub fn after_picks(&self, picks: &[Option<u8>]) -> State {
        let start = State::start(self.instance.size(), self.rulebook);
        picks.iter().fold(start, |state, &pick| state.after(pick.into(), self.rulebook))
    }

    /// The position after a whole turn.
    pub fn after(&self, state: State, turn: Elements) -> State {
        state.after_turn(turn, self.rulebook)
    }

    /// The mover's turns, the shortest and then the lowest first, without those that lose by
    /// completing a set; and whether there are any of those. It gives up past `most` turns.
    #[doc(hidden)]
    pub fn turns(&self, state: State, most: usize) -> Result<Option<(Vec<Elements>, bool)>> {
        let [least, longest] = state.turn_sizes(self.rulebook);
        let mover = state.mover();
        let game = self.rulebook.game;
        let must_avoid = game.aim() == Aim::Avoid && game.is_ended_by(mover);
        let mut turns = Vec::new();
        let mut some_lose = false;
        let mut pending = vec![(Elements::EMPTY, state.choices())];
        for _ in 0..4 * most {
            let Some((taken, open)) = pending.pop() else {
                turns.sort_by_key(|turn: &Elements| turn.count());
                return Ok(Some((turns, some_lose)));
            };
            let Some(e) = open.lowest().filter(|_| taken.count() < longest) else {
                turns.push(taken);
                continue;
            };
            let later = open.without(e);
            pending.extend(((taken | later).count() >= least).then_some((taken, later)));
            if must_avoid && self.contains(mover, (state.owned[mover as usize] | taken).with(e))? {
                some_lose = true;
            } else {
                pending.push((taken.with(e), later));
            }
        }
        Ok(None)
    }

    /// Whether some of the mover's turns lose by completing a set, and whether any others end the game.
    pub fn endings(&self, state: State) -> Result<[bool; 2]> {
        let (turns, some_lose) = self.turns(state, MOST_REPLIES)?.unwrap_or_default();
        let mut results = turns.into_iter().map(|turn| self.result(self.after(state, turn)));
        Ok([some_lose, results.find_map(Result::transpose).transpose()?.is_some()])
    }

    /// A side's share of what is free.
    pub fn share(&self, state: State, side: Side) -> Share {
        let times = state.times(side, self.rulebook);
        Share {
            picks: times.count(),
            until_last: times.highest().map_or(0, |last| u32::from(last) + 1),
        }
    }

    pub(super) fn to_normal(&self, sets: [Elements; 2]) -> Vec<u8> {
        if self.rulebook.fixed_order.is_some() {
            Vec::new()
        } else {
            self.renamings.to_normal(sets)
        }
    }

    /// A position's normal form, and the symmetry that leads there.
    pub(super) fn normal(&self, state: State) -> (NormalForm, Renaming) {
        let is_choosing = self.rulebook.game.has_offers() && state.mover() == Side::P;
        let offer = if is_choosing { state.choices() } else { Elements::EMPTY };
        let sets = [state.owned[0] | offer, state.free];
        let points = self.to_normal(sets);
        let renaming = match &*self.instance {
            Instance::Graph(graph, _) if points.is_empty() => Renaming {
                points: identity(graph.n() as usize),
                elements: identity(self.instance.size()),
            },
            Instance::Graph(graph, _) => {
                let image = |ends: &Edge| {
                    let [u, v] = ends.map(|v| u32::from(points[v as usize]));
                    self.element_at[&edge(u, v)]
                };
                Renaming { elements: graph.edges().iter().map(image).collect(), points }
            }
            Instance::Sets(_) => {
                let points =
                    if points.is_empty() { identity(self.instance.size()) } else { points };
                Renaming { elements: points.clone(), points }
            }
        };
        ((sets.map(|set| renaming.image(set)), state.phase, state.rounds), renaming)
    }
}
