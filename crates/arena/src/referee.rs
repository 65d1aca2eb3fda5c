//! The referee: it seats two strategies, and has them take turns until the game is over.

pub use crate::turn::Turn;

use crate::ground::Ground;
use crate::plan::Layout;
use crate::position::Position;
use crate::record::Recorder;
use crate::strategy::Strategy;
use avoider_core::graph::Edge;
use avoider_core::limits::Watch;
use avoider_core::names::grouped;
use avoider_core::rules::{Side, Terms};
use avoider_core::state::{State, members};
use avoider_core::{Error, Result};

/// Says whether a side that has these edges has ended the game.
pub type Ends<'a> = dyn FnMut(Side, &[Edge]) -> Result<bool> + 'a;

/// How a game is to be held.
pub struct Referee<'a> {
    /// The board.
    pub ground: Ground<'a>,
    /// The rules.
    pub terms: Terms,
    /// The storage.
    pub layout: Layout,
    /// Whether Enforcer's edges are listed, as Avoider's always are.
    pub lists_both: bool,
    /// Asked for the starter at the start, and for the mover after each turn. Without it the game
    /// goes on until the board is full.
    pub ends: Option<&'a mut Ends<'a>>,
    /// Where the turns are written.
    pub recorder: Option<&'a mut Recorder>,
    /// The limits.
    pub watch: &'a Watch,
}

/// A game as far as it was played.
pub struct Outcome {
    /// Each side's edges in the order taken, as far as they are listed.
    pub edges: [Vec<Edge>; 2],
    /// Where each of Avoider's turns starts among his edges.
    pub turn_starts: Vec<usize>,
    /// The number of Enforcer's edges.
    pub enforcer_edges: u64,
    /// How many components of each size Avoider's graph has ever had.
    pub made: Vec<u64>,
    /// The side that ended the game before the board was full, or with its last turn.
    pub ender: Option<Side>,
    /// The limit that stopped the game, if one did.
    pub stopped: Option<Error>,
}

impl Referee<'_> {
    /// Plays Avoider's strategy, `players[0]`, against Enforcer's.
    pub fn play(self, players: [&mut dyn Strategy; 2]) -> Result<Outcome> {
        let Referee { ground, terms, layout, lists_both, mut ends, recorder, watch } = self;
        let mut turn =
            Turn::new(ground, Position::new(ground, layout, lists_both)?, terms, recorder, watch);
        let mut has_ended = |side: Side, turn: &Turn| {
            ends.as_mut().map_or(Ok(false), |ends| ends(side, &turn.position.edges[side as usize]))
        };
        let (mut turns, mut side) = ([0; 2], terms.first);
        let mut ended = has_ended(side, &turn).map(|ended| ended.then_some(side));
        while turn.position.free > 0 && ended == Ok(None) {
            let player = &mut *players[side as usize];
            turns[side as usize] += 1;
            ended = match turn.run(side, player).and_then(|()| has_ended(side, &turn)) {
                Ok(ended) => Ok(ended.then_some(side)),
                Err(limit @ Error::Limit(_)) => Err(limit),
                Err(error) => {
                    return Err(error.at(format!(
                        "{} `{}`, round {}",
                        terms.title(side),
                        player.name(),
                        grouped(turns[side as usize])
                    )));
                }
            };
            side = side.other();
        }
        let Position { free, edges, components, turn_starts, .. } = turn.position;
        let enforcer_edges = ground.board.size() - free - edges[0].len() as u64;
        let (ender, stopped) = (ended.clone().unwrap_or(None), ended.err());
        Ok(Outcome {
            edges,
            turn_starts,
            enforcer_edges,
            made: components.into_made(),
            ender,
            stopped,
        })
    }
}

/// The elements that a fresh strategy takes at the start of a turn on a small board.
pub fn advise(
    ground: Ground,
    terms: Terms,
    state: State,
    strategy: &mut dyn Strategy,
    watch: &Watch,
) -> Result<Vec<u64>> {
    let mut position = Position::new(ground, Layout::Bands, true)?;
    for side in [Side::Avoider, Side::Enforcer] {
        let edges: Vec<Edge> =
            members(state.owned[side as usize]).map(|e| ground.edge(e.into())).collect();
        position.storage.take_edges(&edges).expect("a state has each element once");
        position.free -= edges.len() as u64;
        position.give(side, edges);
    }
    let mut turn = Turn::new(ground, position, terms, None, watch);
    turn.run(state.mover, strategy)
        .map_err(|error| error.at(format!("{} `{}`", terms.title(state.mover), strategy.name())))?;
    Ok(turn
        .elements_since(state.mover, state.owned[state.mover as usize].count_ones() as usize)
        .collect())
}
