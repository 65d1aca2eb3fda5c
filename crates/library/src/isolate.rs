//! The isolation game of the paper's Section 3: under strict rules on K_n, the second player tries
//! to claim all the edges at as many vertices as he can.

use crate::{Game, Limits, Play, Result, Setup, Side, Solve, Strategy};
use avoider_basics::ensure;
use avoider_basics::room::Room;
use avoider_boards::board::Shape;
use avoider_families::Family;
use avoider_formats::source;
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
    #[serde(skip)]
    pub(crate) vertices: u32,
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
    /// `spoiler`. The exact value is also found on other graphs, such as `"C24"`.
    pub fn new(board: &str, bias: &str) -> Result<Isolate> {
        let board = source::named(board, Some(Family::MinDegree(1)), Room::default())?;
        Isolate::on(&Setup::on(board.into(), Room::default())?, bias)
    }

    /// The same on the graph of a game, which may come from a file. Its family and its rules are not used.
    pub fn on(graph: &Setup, bias: &str) -> Result<Isolate> {
        ensure!(
            graph.board.is_simple_graph(),
            Input,
            "the isolation game is played on a simple graph"
        );
        let board = graph.board.clone().with_family(Family::MinDegree(1));
        let setup = Setup::on(board.into(), Room::default())?.bias(bias)?.game(Game::MakerBreaker);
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
        let is_complete = matches!(self.setup.board.shape, Shape::Complete(..));
        let in_range = is_complete && bias[0] == 1 && paper::is_isolation_bias(n, bias[1]);
        let board = self.setup.board.name.clone();
        IsolateReport {
            board,
            vertices: n,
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
        ensure!(
            matches!(self.setup.board.shape, Shape::Complete(..)),
            Input,
            "the strategies isolate vertices of complete graphs; on {} ask for the exact value",
            self.setup.board.name
        );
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

    /// Finds the most that can be isolated against every opponent (the paper's Question 4.3), on at most
    /// 256 edges. That is the score of the stars, with the isolating player as Maker.
    pub fn exact(self) -> Result<IsolateReport> {
        let mut notes = Vec::new();
        let rulebook = self.setup.board.small().and_then(|_| self.setup.rulebook(&mut notes))?;
        let [p, q] = rulebook.bias;
        let stars = self.setup.board.clone().with_family(Family::Star);
        let setup = Setup::on(stars.into(), Room::default())?.game(Game::MakerBreaker);
        let setup = setup.bias(&format!("{q}:{p}"))?.first(rulebook.first.other());
        let solve = Solve::new(&setup).score().winner_only();
        let solved = solve.threads(self.threads).limits(self.limits.clone()).run()?;
        let score = solved.score.expect("it was asked for");
        notes.extend(solved.notes);
        if score.exact().is_none() {
            notes.push(format!(
                "at least {} can be isolated, and at most {}",
                score.least, score.most
            ));
        }
        Ok(self.report(rulebook, score.exact(), notes))
    }
}
