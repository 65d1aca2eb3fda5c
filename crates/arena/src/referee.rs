//! The referee: it seats two strategies, and has them take turns until the game is over.

use crate::ownership::Ownership;
use crate::plan::StorageKind;
use crate::player::Strategy;
use crate::record::Recorder;
use crate::turn::Turn;
use avoider_basics::limits::Watch;
use avoider_basics::names::grouped;
use avoider_basics::{Error, Result};
use avoider_boards::edge_board::EdgeBoard;
use avoider_graphs::graph::Edge;
use avoider_rules::state::State;
use avoider_rules::{Rulebook, Side};

/// Says whether a side that has these edges has ended the game.
pub type Ends<'a> = dyn FnMut(Side, &[Edge]) -> Result<bool> + 'a;

/// How a game is to be held.
pub struct Referee<'a> {
    /// The board.
    pub edge_board: EdgeBoard<'a>,
    /// The rules.
    pub rulebook: Rulebook,
    /// The storage.
    pub storage_kind: StorageKind,
    /// Whether Enforcer's edges are listed, as Avoider's always are.
    pub lists_both: bool,
    /// Whether a strategy may ask for the last move.
    pub keeps_last_move: bool,
    /// What the two strategies keep for themselves.
    pub strategy_bytes: u64,
    /// Asked for the starter at the start, and for the mover after each turn. Without it the game
    /// goes on until the board is full or the rounds run out.
    pub ends: Option<&'a mut Ends<'a>>,
    /// Where the turns are written.
    pub recorder: Option<&'a mut Recorder>,
    /// The limits.
    pub watch: &'a Watch,
}

/// A game as far as it was played.
pub struct PlayedGame {
    /// Each side's edges in the order taken, as far as they are listed.
    pub edges: [Vec<Edge>; 2],
    /// Where each of Avoider's turns starts among his edges.
    pub turn_starts: Vec<usize>,
    /// How many edges were free at the start of each of those turns.
    pub free_at_turns: Vec<u64>,
    /// Where Enforcer's turns start, if his edges are listed.
    pub enforcer_starts: Vec<usize>,
    /// Whether a strategy asked for what the position does not show.
    pub history_was_read: bool,
    /// The number of Enforcer's edges.
    pub enforcer_edges: u64,
    /// How many components of each size Avoider's graph has ever had.
    pub made: Vec<u64>,
    /// The most free edges that were ever inside his components, if a strategy had them counted.
    pub most_inside: Option<u64>,
    /// What the strategies have measured for themselves.
    pub measures: std::collections::BTreeMap<String, f64>,
    /// The side that ended the game before the board was full, or with its last turn.
    pub ender: Option<Side>,
    /// The limit that stopped the game, if one did.
    pub stopped: Option<Error>,
}

impl Referee<'_> {
    /// Plays Avoider's strategy, `players[0]`, against Enforcer's.
    pub fn play(self, players: [&mut dyn Strategy; 2]) -> Result<PlayedGame> {
        let Referee {
            edge_board,
            rulebook,
            storage_kind,
            lists_both,
            keeps_last_move,
            strategy_bytes,
            mut ends,
            recorder,
            watch,
        } = self;
        let mut turn = Turn::new(
            edge_board,
            Ownership::new(edge_board, storage_kind, lists_both)?,
            rulebook,
            recorder,
            watch,
        );
        turn.strategy_bytes = strategy_bytes;
        turn.last_move = keeps_last_move.then(Default::default);
        let mut has_ended = |side: Side, turn: &Turn| {
            ends.as_mut().map_or(Ok(false), |ends| ends(side, &turn.ownership.edges[side as usize]))
        };
        let mut turns = 0;
        let mut free_at_turns = Vec::new();
        let mut ended =
            has_ended(rulebook.first, &turn).map(|ended| ended.then_some(rulebook.first));
        let goes_on = |turn: &Turn| {
            let is_on_offer = turn.offer.as_ref().is_some_and(|offer| offer.size() > 0);
            (turn.ownership.free > 0 || is_on_offer)
                && rulebook.rounds != Some(turn.ownership.turn_starts.len() as u64)
        };
        while goes_on(&turn) && ended == Ok(None) {
            let side = rulebook.mover(turns);
            let player = &mut *players[side as usize];
            free_at_turns.extend((side == Side::P).then_some(turn.ownership.free));
            let played = turn.run(side, |turn| player.play(turn));
            ended = match played.and_then(|()| has_ended(side, &turn)) {
                Ok(ended) => Ok(ended.then_some(side)),
                Err(limit @ Error::Limit(_)) => Err(limit),
                Err(error) => {
                    let round = grouped(turns as u64 / 2 + 1);
                    let who = format!("{} `{}`", rulebook.title(side), player.name());
                    return Err(error.at(format!("{who}, round {round}")));
                }
            };
            turns += 1;
        }
        let Ownership { free, edges, components, turn_starts, enforcer_starts, multigraph, .. } =
            turn.ownership;
        let enforcer_edges = edge_board.board.size() - free - edges[0].len() as u64;
        let ender = ended.clone().unwrap_or(None);
        let stopped = ended.err();
        Ok(PlayedGame {
            edges,
            turn_starts,
            free_at_turns,
            enforcer_starts,
            history_was_read: turn.history_was_read,
            enforcer_edges,
            made: components.into_made(),
            most_inside: multigraph.most_inside,
            measures: turn.measures,
            ender,
            stopped,
        })
    }
}

/// The elements that a fresh strategy takes at the start of a turn on a small board.
pub fn advise(
    edge_board: EdgeBoard,
    rulebook: Rulebook,
    state: State,
    strategy: &mut dyn Strategy,
    watch: &Watch,
) -> Result<Vec<u64>> {
    let mut ownership = Ownership::new(edge_board, StorageKind::Runs, true)?;
    for side in Side::BOTH {
        let edges: Vec<Edge> =
            state.owned[side as usize].members().map(|e| edge_board.edge(e.into())).collect();
        ownership.storage.take_edges(&edges).expect("a state has each element once");
        ownership.free -= edges.len() as u64;
        ownership.give(side, edges);
    }
    let is_clients_turn = rulebook.game.has_offers() && state.mover() == Side::P;
    let offered = Vec::from_iter(
        state.choices().members().filter(|_| is_clients_turn).map(|e| edge_board.edge(e.into())),
    );
    ownership.storage.take_edges(&offered).expect("an offer is free");
    ownership.free -= offered.len() as u64;
    // Only their number matters, for a strategy that counts the rounds.
    let by_elements = u64::from(state.owned[0].count()) / rulebook.bias[0].max(1);
    let played = (rulebook.rounds.zip(state.rounds.left()))
        .map_or(by_elements, |(all, left)| all - u64::from(left));
    ownership.turn_starts = vec![0; played as usize];
    let mut turn = Turn::new(edge_board, ownership, rulebook, None, watch);
    turn.is_set_up = true;
    turn.offer.iter_mut().for_each(|offer| offer.add(offered.iter().copied()));
    turn.run(state.mover(), |turn| strategy.play(turn)).map_err(|error| {
        error.at(format!("{} `{}`", rulebook.title(state.mover()), strategy.name()))
    })?;
    if rulebook.game.has_offers() && !is_clients_turn {
        return Ok(turn.offered());
    }
    Ok(turn
        .elements_since(state.mover(), state.owned[state.mover() as usize].count() as usize)
        .collect())
}
