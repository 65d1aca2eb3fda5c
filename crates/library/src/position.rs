//! Scores and proofs of a position that is given by its steps, for a caller who has no files.

use crate::solution::SolveReport;
use crate::{Limits, Result, Score, Setup};
use avoider_files::atomic::AtomicFile;
use avoider_rules::state::State;
use avoider_rules::{Move, Rulebook};
use avoider_solver::{Options, Prepared, Scoring};

fn options() -> Options {
    Options { threads: 1, ..Options::default() }
}

fn after(size: u64, rulebook: Rulebook, steps: &[Move]) -> State {
    steps
        .iter()
        .fold(State::start(size as usize, rulebook), |state, &step| state.after(step, rulebook))
}

/// The score after some legal steps, as far as the limits allow.
pub fn score(setup: &Setup, steps: &[Move], limits: &Limits) -> Result<Score> {
    let (watch, rulebook) = (limits.start(), setup.rulebook(&mut Vec::new())?);
    let board = setup.board.small().and_then(|_| setup.countable(&watch))?;
    let mut scoring =
        Scoring::new(board.sets().expect("they are listed"), rulebook, options(), &watch);
    let mut report = SolveReport::unknown(setup, &board, rulebook, steps);
    let found = report.find_score(&mut scoring, after(board.size(), rulebook, steps));
    report.bear(found, "the score is unknown")?;
    Ok(report.score.expect("it has bounds"))
}

/// A proof of the score after some legal steps. A round of offers that is under way is taken back.
pub fn proof_of_score(setup: &Setup, mut steps: &[Move], limits: &Limits) -> Result<Vec<u8>> {
    let (watch, rulebook) = (limits.start(), setup.rulebook(&mut Vec::new())?);
    let board = setup.board.small().and_then(|_| setup.countable(&watch))?;
    while after(board.size(), rulebook, steps).is_mid_round(rulebook)
        && steps.split_off_last().is_some()
    {}
    let mut scoring =
        Scoring::new(board.sets().expect("they are listed"), rulebook, options(), &watch);
    scoring.narrow(after(board.size(), rulebook, steps))?;
    let report = SolveReport::unknown(setup, &board, rulebook, steps);
    AtomicFile::gather(|file| report.prove_score(&scoring, &board, steps, file).map(drop))
}

/// A proof of the winner after some legal steps. It has to start between two rounds of offers, so one that is
/// under way is taken back if that leaves the winner as he is, and is finished otherwise.
pub fn proof(setup: &Setup, steps: &[Move], limits: &Limits) -> Result<Vec<u8>> {
    let (watch, rulebook) = (limits.start(), setup.rulebook(&mut Vec::new())?);
    let board = setup.board.small().and_then(|_| setup.played(&watch))?;
    let prepared = Prepared::new(&board.small()?, rulebook.game, &watch);
    let mut solver = prepared.solver(rulebook, Options { proves: true, ..options() }, watch)?;
    let state = |steps: &[Move]| after(board.size(), rulebook, steps);
    let winner = solver.winner(state(steps))?;
    let mut whole = steps.to_vec();
    while state(&whole).is_mid_round(rulebook) && whole.pop().is_some() {}
    if solver.winner(state(&whole))? != winner {
        whole = [steps, &solver.finish_round(state(steps))?].concat();
    }
    let report = SolveReport { winner, ..SolveReport::unknown(setup, &board, rulebook, &whole) };
    AtomicFile::gather(|file| report.prove(&mut solver, &board, &whole, file).map(drop))
}
