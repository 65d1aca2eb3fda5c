//! What follows from a game once the referee has played it: its winner, its length and its line.

use crate::{Side, Winner};
use avoider_arena::ending;
use avoider_arena::referee::PlayedGame;
use avoider_basics::limits::Watch;
use avoider_boards::board::Board;
use avoider_boards::edge_board::EdgeBoard;
use avoider_families::witness::Witness;
use avoider_graphs::graph::Graph;
use avoider_rules::{Contest, Rulebook};
use std::collections::HashSet;

/// What each side gained in each of its turns, as far as that is listed, in the order of play.
pub fn line(
    edge_board: EdgeBoard,
    rulebook: Rulebook,
    outcome: &PlayedGame,
) -> Vec<(Side, Vec<u64>)> {
    let starts = [&outcome.turn_starts, &outcome.enforcer_starts];
    let turn = |at: usize| {
        let side = rulebook.mover(at);
        let (starts, edges) = (starts[side as usize], &outcome.edges[side as usize]);
        let taken =
            &edges[*starts.get(at / 2)?..starts.get(at / 2 + 1).copied().unwrap_or(edges.len())];
        Some((side, taken.iter().filter_map(|&edge| edge_board.element(edge)).collect()))
    };
    (0..2 * outcome.turn_starts.len() + 1).filter_map(turn).collect()
}

/// The number of the owner's turn in which he first had a set, in a game in which somebody has one.
pub fn completed_in(
    edge_board: EdgeBoard,
    rulebook: Rulebook,
    outcome: &PlayedGame,
    graph: &Graph,
    watch: &Watch,
) -> Option<u64> {
    let rounds = outcome.turn_starts.len() as u64;
    match outcome.ender {
        Some(Side::P) => Some(rounds),
        Some(Side::Q) => {
            Some(rounds + u64::from(rulebook.first == Side::Q && outcome.enforcer_edges > 0))
        }
        None => {
            let counts = [&outcome.turn_starts[..], &[graph.edges().len()]].concat();
            ending::first_completed(edge_board, graph, &counts, watch).map(|round| round as u64)
        }
    }
}

/// The winner and the witness.
pub fn conclude(
    edge_board: EdgeBoard,
    rulebook: Rulebook,
    outcome: &PlayedGame,
    graphs: &[Graph; 2],
    watch: &Watch,
    notes: &mut Vec<String>,
) -> (Winner, Option<Witness>) {
    if let Some(cause) = &outcome.stopped {
        notes.push(format!("{cause} before the game ended; the figures are as they stood"));
        return (Winner::Unknown, None);
    } else if rulebook.game.contest() == Contest::Race && outcome.ender.is_none() {
        return (Winner::Draw, None);
    }
    let at_risk = outcome.ender.unwrap_or(Side::Avoider);
    let verdict = ending::judge(edge_board, &graphs[at_risk as usize], watch);
    if verdict.contains.is_none() {
        let cause = watch
            .check()
            .map_or_else(|cause| cause.to_string(), |()| "it passed its budget of steps".into());
        notes.push(format!("the search for the verdict stopped: {cause}"));
    }
    (
        verdict
            .contains
            .map_or(Winner::Unknown, |owns| rulebook.game.winner(owns.then_some(at_risk))),
        verdict.witness,
    )
}

/// How many of a board's listed sets are among these edges.
pub fn score(edge_board: EdgeBoard, listed: &Board, graph: &Graph) -> u64 {
    let owned = HashSet::<u64>::from_iter(
        graph.edges().iter().filter_map(|&edge| edge_board.element(edge)),
    );
    listed.sets().map_or(0, |sets| sets.owned(|e| owned.contains(&e.into())).count() as u64)
}
