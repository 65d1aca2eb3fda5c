//! Finds the score for a report, with a line of play and a proof.

use crate::solution::{SolveReport, element, turns};
use crate::{Result, Score, Winner};
use avoider_boards::board::Board;
use avoider_files::atomic::AtomicFile;
use avoider_rules::Move;
use avoider_rules::state::State;
use avoider_solver::Scoring;
use serde_json::json;

impl SolveReport {
    /// Fills in the score from a state, and with it the winner of the game that one set decides.
    pub(crate) fn find_score(&mut self, scoring: &mut Scoring, state: State) -> Result<()> {
        let found = scoring.narrow(state);
        self.score = Some(Score { least: scoring.least.into(), most: scoring.most.into() });
        self.positions = scoring.positions;
        self.winner = match (scoring.least, scoring.most) {
            (1.., _) => scoring.gainer(),
            (_, 0) => self.rulebook.winner(None),
            _ => Winner::Unknown,
        };
        found.map(drop)
    }

    /// Fills in a line that ends with the score.
    pub(crate) fn follow_score(
        &mut self,
        scoring: &mut Scoring,
        board: &Board,
        start: State,
    ) -> Result<()> {
        let (mut state, mut steps) = (start, Vec::new());
        let ended = loop {
            match scoring.keeping_move(state) {
                Ok(Some(step)) => {
                    steps.push(step);
                    state = state.after(step, self.rulebook);
                }
                end => break end.map(drop),
            }
        };
        self.best_move = steps.first().and_then(|&step| element(board, step));
        self.line = turns(board, self.rulebook, start, &steps);
        ended
    }

    /// Writes a proof that one set more than the score cannot be forced, and then one that so many can.
    pub(crate) fn prove_score(
        &self,
        scoring: &Scoring,
        board: &Board,
        steps: &[Move],
        file: &mut AtomicFile,
    ) -> Result<u64> {
        let score = scoring.least;
        let mut claims = 0;
        for needed in [score + 1, score].into_iter().filter(|&needed| needed > 0) {
            let mut solver = scoring.solver(needed, true)?;
            // The moves may have given him so many sets already.
            let (mut state, mut made) = (solver.start(), 0);
            while made < steps.len() && (needed > score || solver.result(state)?.is_none()) {
                state = state.after(steps[made], self.rulebook);
                made += 1;
            }
            let mut header = board.needing(needed).header("avoider-proof", self.rulebook);
            header.insert("version", 4);
            header.insert("sets_needed", needed);
            header.insert(
                "from",
                Vec::from_iter(steps[..made].iter().map(|step| json!(step.element()))),
            );
            if needed > score {
                header.insert("winner", self.rulebook.winner(None));
                header.insert("score", score);
            } else {
                header.insert("winner", scoring.gainer());
            }
            claims += solver.prove(&[state], header, file)?;
        }
        Ok(claims)
    }
}
