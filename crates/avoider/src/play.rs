//! One game between two strategies, from the options to the report and the files.

use crate::report::{self, PlayReport};
use crate::{Game, Limits, Setup, Side, Storage, Strategy, Terms, Winner};
use avoider_arena::ground::Ground;
use avoider_arena::plan::{self, Style};
use avoider_arena::record::Recorder;
use avoider_arena::referee::{Outcome, Referee};
use avoider_core::atomic::AtomicFile;
use avoider_core::formats::GraphFormat;
use avoider_core::graph::{Edge, Graph};
use avoider_core::limits::Watch;
use avoider_core::names::grouped;
use avoider_core::witness::Witness;
use avoider_core::{Result, ensure, paper};
use avoider_lab::ending::{self, Lookout};
use avoider_lab::registry::{self, Seat};
use serde_json::json;
use std::path::PathBuf;

/// A record that lists more edges than this would be over 30 GB.
const MAX_LISTED_EDGES: u64 = 2_000_000_000;

enum Player<'a> {
    Usual,
    Named(String),
    Own(&'a mut dyn Strategy),
}

/// A game between two strategies, to be [`run`](Self::run). By default `forest` meets `starve`
/// in an Avoider-Enforcer game on a graph; on sets both play `potential`, and otherwise `random`.
#[must_use]
pub struct Play<'a> {
    setup: &'a Setup,
    players: [Player<'a>; 2],
    seed: u64,
    threads: usize,
    record: Option<PathBuf>,
    expand: bool,
    graph: Option<PathBuf>,
    storage: Option<Storage>,
    limits: Limits,
}

impl<'a> Play<'a> {
    /// A game with this setup.
    pub fn new(setup: &'a Setup) -> Self {
        let players = [Player::Usual, Player::Usual];
        let limits = Limits::default();
        Play {
            setup,
            players,
            seed: 0,
            threads: 0,
            record: None,
            expand: false,
            graph: None,
            storage: None,
            limits,
        }
    }

    /// Names Avoider's strategy.
    pub fn avoider(mut self, name: &str) -> Self {
        self.players[0] = Player::Named(name.into());
        self
    }

    /// Names Enforcer's strategy.
    pub fn enforcer(mut self, name: &str) -> Self {
        self.players[1] = Player::Named(name.into());
        self
    }

    /// Has a strategy of your own play one side.
    pub fn strategy(mut self, side: Side, strategy: &'a mut dyn Strategy) -> Self {
        self.players[side as usize] = Player::Own(strategy);
        self
    }

    /// Has each side that is given a strategy play with it.
    #[doc(hidden)]
    pub fn strategies(mut self, own: &'a mut [Option<Box<dyn Strategy>>; 2]) -> Self {
        for (player, own) in self.players.iter_mut().zip(own) {
            if let Some(strategy) = own {
                *player = Player::Own(&mut **strategy);
            }
        }
        self
    }

    /// Seeds the random strategies. A seed gives the same game on every machine.
    pub fn seed(self, seed: u64) -> Self {
        Play { seed, ..self }
    }

    /// Writes the game's record there, once the game is complete.
    pub fn record(self, path: impl Into<PathBuf>) -> Self {
        Play { record: Some(path.into()), ..self }
    }

    /// Has the record list every edge, and no blocks.
    pub fn expand(self, expand: bool) -> Self {
        Play { expand, ..self }
    }

    /// Writes Avoider's final graph there, as `.g6`, `.s6`, `.edges` or `.dot`.
    pub fn graph(self, path: impl Into<PathBuf>) -> Self {
        Play { graph: Some(path.into()), ..self }
    }

    /// Overrides the choice of storage. The game stays the same.
    pub fn storage(self, storage: Storage) -> Self {
        Play { storage: Some(storage), ..self }
    }

    /// Gives `perfect` so many threads; 0 means one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Play { threads, ..self }
    }

    /// Sets the limits on time and memory.
    pub fn limits(self, limits: Limits) -> Self {
        Play { limits, ..self }
    }

    /// Plays the game.
    ///
    /// An illegal move is [`Error::Check`](crate::Error::Check), and a game that cannot fit in
    /// memory is [`Error::Limit`](crate::Error::Limit). A game that a limit stops midway is
    /// reported as far as it went, with the winner unknown, and writes no files.
    pub fn run(mut self) -> Result<PlayReport> {
        let (watch, mut notes) = (self.limits.start(), Vec::new());
        let (board, terms) = (&self.setup.played(&watch)?, self.setup.terms(&mut notes)?);
        let seat = |side| Seat {
            board,
            terms,
            side,
            seed: self.seed,
            threads: self.threads,
            watch: &watch,
        };
        let ([avoider, enforcer], [first, second]) = (&mut self.players, &mut [None, None]);
        let (avoider, enforcer) = (
            avoider.seat(&seat(Side::Avoider), first)?,
            enforcer.seat(&seat(Side::Enforcer), second)?,
        );
        let (names, styles) =
            ([avoider.0.name().to_owned(), enforcer.0.name().to_owned()], [avoider.1, enforcer.1]);
        let ground = Ground::new(board);
        let layout = plan::choose(ground, terms, styles, self.storage, watch.memory())?;

        self.setup.check_storable(self.record.is_some())?;
        let lists_edges = self.record.is_some() && (self.expand || styles[1] == Style::Scattered);
        ensure!(
            !lists_edges || board.size() <= MAX_LISTED_EDGES,
            Limit,
            "a record lists at most {} single edges, and this board has {}; with no --expand and \
             no random Enforcer it uses blocks",
            grouped(MAX_LISTED_EDGES),
            grouped(board.size())
        );
        ensure!(
            self.graph.is_none() || ground.is_graph(),
            Input,
            "a board of sets has no graph to write"
        );
        ensure!(
            self.graph.is_none() || self.graph != self.record,
            Input,
            "the record and the graph need different files"
        );
        let graph_file = match &self.graph {
            Some(path) => {
                Some((GraphFormat::for_writing(path, ground.n)?, AtomicFile::create(path)?))
            }
            None => None,
        };
        let start_record = |path: PathBuf| {
            let mut header = board.header("avoider-record", 1, terms);
            let players = [
                ("avoider", json!(names[0])),
                ("enforcer", json!(names[1])),
                ("seed", json!(self.seed)),
            ];
            header.extend(players.map(|(key, value)| (key.into(), value)));
            Recorder::create(&path, &header, ground, self.expand)
        };
        let mut recorder = self.record.map(start_record).transpose()?;

        let mut lookout =
            (terms.game == Game::AvoiderAvoider).then(|| Lookout::new(ground, &watch));
        let mut ends =
            lookout.as_mut().map(|lookout| |side, edges: &[Edge]| lookout.completes(side, edges));
        let lists_both = ends.is_some() || styles.contains(&Style::Informed);
        let ends = ends.as_mut().map(|ends| ends as _);
        let referee = Referee {
            ground,
            terms,
            layout,
            lists_both,
            ends,
            recorder: recorder.as_mut(),
            watch: &watch,
        };
        let mut outcome = referee.play([avoider.0, enforcer.0])?;
        let graphs = std::mem::take(&mut outcome.edges).map(|edges| Graph::new(ground.n, edges));
        let (winner, witness) = conclude(ground, terms, &outcome, &graphs, &watch, &mut notes);

        let ([graph, _], [avoider, enforcer]) = (graphs, names);
        let (census, finished) =
            (ground.is_graph().then(|| graph.census()), outcome.stopped.is_none());
        let euler = report::euler(&enforcer, terms, &graph, &outcome.turn_starts);
        if enforcer == "isolate" && !paper::is_isolation_bias(ground.n, terms.bias[1]) {
            notes.push("Proposition 3.1 is for 0.49n ≤ b ≤ 0.59n, so its nearest case was played; `isolate-adaptive` suits any b".into());
        }
        let report = PlayReport {
            board: board.name.clone(),
            family: board.family().map(ToString::to_string),
            terms,
            claim_applies: ground.is_graph()
                && ground.is_complete()
                && report::claim_applies(ground.n, terms, &avoider)?,
            avoider,
            enforcer,
            seed: self.seed,
            storage: layout,
            winner,
            finished,
            rounds: outcome.turn_starts.len() as u64,
            euler,
            avoider_edges: graph.edges().len() as u64,
            enforcer_edges: outcome.enforcer_edges,
            cycle_rank: census.map(|census| census.cycle_rank),
            largest_component: census.map(|census| census.largest_component),
            isolated: census.map(|census| census.isolated),
            stages: if ground.is_graph() {
                report::stages(ground.n, &outcome.made)
            } else {
                Vec::new()
            },
            named_witness: report::named(witness.as_ref(), &board.labels),
            witness,
            notes,
            edges: Vec::new(),
            labels: board.labels.clone(),
            turn_starts: outcome.turn_starts,
        };
        if let (true, Some(recorder)) = (finished, recorder) {
            recorder.finish(&report.ending())?;
        }
        if let (true, Some((format, mut file))) = (finished, graph_file) {
            file.write(|out| format.write(&graph, &board.labels, out))?;
            file.commit()?;
        }
        Ok(PlayReport {
            edges: if ground.is_graph() { graph.into_edges() } else { Vec::new() },
            ..report
        })
    }
}

/// The strategy that plays a side when none is named.
pub(crate) fn usual(on_graph: bool, game: Game, side: Side) -> &'static str {
    match game {
        _ if !on_graph => "potential",
        Game::AvoiderEnforcer => ["forest", "starve"][side as usize],
        _ => "random",
    }
}

/// The winner and the witness.
fn conclude(
    ground: Ground,
    terms: Terms,
    outcome: &Outcome,
    graphs: &[Graph; 2],
    watch: &Watch,
    notes: &mut Vec<String>,
) -> (Winner, Option<Witness>) {
    if let Some(cause) = &outcome.stopped {
        notes.push(format!("{cause} before the game ended; the figures are as they stood"));
        return (Winner::Unknown, None);
    } else if terms.game == Game::AvoiderAvoider && outcome.ender.is_none() {
        return (Winner::Draw, None);
    }
    let at_risk = outcome.ender.unwrap_or(Side::Avoider);
    let verdict = ending::judge(ground, &graphs[at_risk as usize], watch);
    if verdict.contains.is_none() {
        let cause = watch
            .check()
            .map_or_else(|cause| cause.to_string(), |()| "it passed its budget of steps".into());
        notes.push(format!("the search for the verdict stopped: {cause}"));
    }
    (
        verdict.contains.map_or(Winner::Unknown, |owns| terms.game.winner(owns.then_some(at_risk))),
        verdict.witness,
    )
}

impl Player<'_> {
    /// The strategy to play with; a built-in one is kept in `built`.
    fn seat<'s>(
        &'s mut self,
        seat: &Seat,
        built: &'s mut Option<Box<dyn Strategy>>,
    ) -> Result<(&'s mut dyn Strategy, Style)> {
        let name = match self {
            Player::Own(strategy) => return Ok((&mut **strategy, Style::Unknown)),
            Player::Named(name) => name.as_str(),
            Player::Usual => usual(seat.board.family().is_some(), seat.terms.game, seat.side),
        };
        let seated = registry::seat(name, seat)?;
        Ok((&mut **built.insert((seated.maker)()), seated.style))
    }
}
