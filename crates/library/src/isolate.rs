//! The isolation game of the paper's Section 3: under strict rules on K_n, the second player tries
//! to claim all the edges at as many vertices as he can.

use crate::{Game, Limits, Play, Result, Setup, Side, Solve, Strategy, Winner};
use avoider_boards::board::{self, Board};
use avoider_families::Family;
use avoider_rules::{Rulebook, paper};
use serde::Serialize;
use std::path::PathBuf;

/// The strategies that play when none are named.
pub(crate) const USUAL: [&str; 2] = ["spoiler", "isolate"];

/// An isolation game, to be [`run`](Self::run) between two strategies or solved by [`exact`](Self::exact).
#[must_use]
pub struct Isolate {
    setup: Setup,
    names: [String; 2],
    seed: u64,
    threads: usize,
    record: Option<PathBuf>,
    limits: Limits,
}

/// How many vertices were, or can be, isolated.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct IsolateReport {
    /// The board's name.
    pub board: String,
    /// `[p, q]`.
    pub bias: [u64; 2],
    /// Who starts.
    pub first: Side,
    /// Whether this is the game's true value, and not the result between two strategies.
    pub exact: bool,
    /// The strategies of the player who touches and the one who isolates, unless it is exact.
    pub avoider: Option<String>,
    /// See `avoider`.
    pub enforcer: Option<String>,
    /// The number of vertices; None if a limit came first.
    pub isolated: Option<u64>,
    /// Proposition 3.1's bound, n − 0.999 n²/(2b).
    pub bound: f64,
    /// Whether the bias is in that proposition's range.
    pub in_range: bool,
    /// What else a reader should know.
    pub notes: Vec<String>,
}

impl Isolate {
    /// The game on a board such as `"K3000"` at a bias such as `"0.59n"`, in which `isolate` meets
    /// `spoiler`.
    pub fn new(board: &str, bias: &str) -> Result<Isolate> {
        let setup = Setup::on(
            Board::complete(board::complete(board)?, Family::MinDegree(1)).into(),
            Default::default(),
        )?;
        let setup = setup.bias(bias)?.game(Game::MakerBreaker);
        let names = USUAL.map(String::from);
        Ok(Isolate { setup, names, seed: 0, threads: 0, record: None, limits: Limits::default() })
    }

    /// Names the strategy of the player who touches vertices.
    pub fn avoider(mut self, name: &str) -> Self {
        self.names[0] = name.into();
        self
    }

    /// Names the strategy of the player who isolates them.
    pub fn enforcer(mut self, name: &str) -> Self {
        self.names[1] = name.into();
        self
    }

    /// Sets who starts.
    pub fn first(self, first: Side) -> Self {
        Isolate { setup: self.setup.first(first), ..self }
    }

    /// Seeds the random strategies.
    pub fn seed(self, seed: u64) -> Self {
        Isolate { seed, ..self }
    }

    /// Gives an exact search so many threads; 0 means one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Isolate { threads, ..self }
    }

    /// Writes the record there, as a Maker-Breaker game for `min-degree-1`.
    pub fn record(self, path: impl Into<PathBuf>) -> Self {
        Isolate { record: Some(path.into()), ..self }
    }

    /// Sets the limits on time and memory.
    pub fn limits(self, limits: Limits) -> Self {
        Isolate { limits, ..self }
    }

    fn report(
        &self,
        rulebook: Rulebook,
        isolated: Option<u64>,
        notes: Vec<String>,
    ) -> IsolateReport {
        let n = self.setup.board.n();
        let Rulebook { bias, first, .. } = rulebook;
        let bound = paper::isolation_bound(n, bias[1]);
        let in_range = bias[0] == 1 && paper::is_isolation_bias(n, bias[1]);
        let board = self.setup.board.name.clone();
        IsolateReport {
            board,
            bias,
            first,
            exact: true,
            avoider: None,
            enforcer: None,
            isolated,
            bound,
            in_range,
            notes,
        }
    }

    /// Plays the two strategies under the referee.
    pub fn run(self) -> Result<IsolateReport> {
        self.run_with(&mut [None, None])
    }

    /// The same, where each side that is given a strategy plays with it.
    #[doc(hidden)]
    pub fn run_with(self, own: &mut [Option<Box<dyn Strategy>>; 2]) -> Result<IsolateReport> {
        let play =
            Play::new(&self.setup).avoider(&self.names[0]).enforcer(&self.names[1]).seed(self.seed);
        let played = self
            .record
            .iter()
            .fold(
                play.strategies(own).threads(self.threads).limits(self.limits.clone()),
                Play::record,
            )
            .run()?;
        let report =
            self.report(played.rulebook, played.isolated.filter(|_| played.finished), played.notes);
        Ok(IsolateReport {
            exact: false,
            avoider: Some(played.avoider),
            enforcer: Some(played.enforcer),
            ..report
        })
    }

    /// Finds the most that can be isolated against every opponent (the paper's Question 4.3), on at
    /// most 16 vertices. The time limit is for each number tried.
    pub fn exact(self) -> Result<IsolateReport> {
        let mut setup = self.setup.clone();
        let mut notes = Vec::new();
        let n = setup.board.small().map(|_| setup.board.n())?;
        let rulebook = setup.rulebook(&mut notes)?;
        // He isolates k exactly when, as Breaker, he keeps Maker from touching n − k + 1.
        for k in 1..=n {
            setup.board = Board::complete(n, Family::Touches((n - k + 1) as usize));
            let solved = Solve::new(&setup)
                .winner_only()
                .threads(self.threads)
                .limits(self.limits.clone())
                .run()?;
            match solved.winner {
                Winner::Maker => return Ok(self.report(rulebook, Some((k - 1).into()), notes)),
                Winner::Breaker => {}
                _ => {
                    return Ok(self.report(
                        rulebook,
                        None,
                        [solved.notes, vec![format!("at least {} can be isolated", k - 1)]]
                            .concat(),
                    ));
                }
            }
        }
        Ok(self.report(rulebook, Some(n.into()), notes))
    }
}
