//! Makes up the rest of the person's turn.

use super::drawing::watched;
use super::opponent;
use avoider_library::{Limits, Result, Side};
use avoider_players::history::History;
use avoider_rules::{Aim, Move};
use avoider_solver::Solver;

/// The mover's choices, the plainly sensible ones first: those that complete a set if he wants one
/// completed or has to block it, and otherwise those that do not.
fn candidates(history: &History) -> Result<Vec<u64>> {
    let game = history.rulebook.game;
    let completing = history.completing(watched(history, history.mover()))?;
    let is_waiter = game.has_offers() && history.mover() == Side::Q;
    let seeks = (game.aim() == Aim::Complete) != is_waiter;
    let mut free = Vec::from_iter(history.free());
    free.sort_by_key(|e| completing.contains(e) != seeks);
    Ok(free)
}

/// The first candidate that leaves the winner as he is.
fn keeping(solver: &mut Solver, history: &History, candidates: &[u64]) -> Result<Option<u64>> {
    let state = history.state()?;
    let winner = solver.winner(state)?;
    for &e in candidates {
        if solver.winner(state.after(Move::Take(e as u8), history.rulebook))? == winner {
            return Ok(Some(e));
        }
    }
    Ok(None)
}

/// Picks what the turn still needs. Returns a note if the solver could not vouch for the picks.
pub fn fill(history: &mut History, limits: &Limits) -> Result<Option<String>> {
    let turn = history.turns.len();
    let mut solver = opponent::solver(history, limits).ok();
    while history.ending.is_none() && history.turns.len() == turn && history.picks()[0] > 0 {
        let candidates = candidates(history)?;
        let best = solver.as_mut().and_then(|solver| keeping(solver, history, &candidates).ok()?);
        solver = solver.filter(|_| best.is_some());
        history.step(best.or(candidates.first().copied()))?;
    }
    let note = "the solver did not reach this position, so the picks made for you may not be best";
    Ok(solver.is_none().then(|| note.into()))
}
