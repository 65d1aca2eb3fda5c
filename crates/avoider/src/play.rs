//! One game between two strategies, from the options to the report and the files.

use crate::report::{self, PlayReport};
use crate::{Game, Limits, Setup, Side, Storage, Strategy, Winner};
use avoider_arena::plan::{self, Style};
use avoider_arena::record::Recorder;
use avoider_arena::referee;
use avoider_core::atomic::AtomicFile;
use avoider_core::board::pairs;
use avoider_core::family::{Budget, Verdict};
use avoider_core::formats::GraphFormat;
use avoider_core::names::grouped;
use avoider_core::{Result, ensure};
use avoider_lab::registry::{self, Seat};
use serde_json::json;
use std::path::PathBuf;

/// A record that lists more edges than this would be over 30 GB.
const MAX_LISTED_EDGES: u64 = 2_000_000_000;

enum Player<'a> {
    Named(String),
    Own(&'a mut dyn Strategy),
}

/// A game between two strategies, to be [`run`](Self::run). By default `forest` meets `starve`.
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
        let players = ["forest", "starve"].map(|name| Player::Named(name.into()));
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
        let (setup, watch, mut notes) = (self.setup, self.limits.start(), Vec::new());
        let (n, terms) = (setup.board.n(), setup.terms(&mut notes)?);
        let judged = setup.board.family().expect("every board is a graph");
        let seat = |side| Seat {
            board: &setup.board,
            terms,
            side,
            seed: self.seed,
            threads: self.threads,
            watch: &watch,
        };
        ensure!(
            terms.game == Game::AvoiderEnforcer,
            Input,
            "`play` takes only avoider-enforcer games"
        );
        let ([avoider, enforcer], mut built) = (&mut self.players, [None, None]);
        let [first, second] = &mut built;
        let (avoider, avoider_style) = avoider.seat(&seat(Side::Avoider), first)?;
        let (enforcer, enforcer_style) = enforcer.seat(&seat(Side::Enforcer), second)?;
        let names = [avoider.name().to_owned(), enforcer.name().to_owned()];
        let storage =
            plan::choose(n, terms, [avoider_style, enforcer_style], self.storage, watch.memory())?;

        let lists_edges = self.expand || enforcer_style == Style::Scattered;
        ensure!(
            self.record.is_none() || !lists_edges || pairs(n) <= MAX_LISTED_EDGES,
            Limit,
            "a record lists at most {} single edges, and this board has {}; with no --expand and \
             no random Enforcer it uses blocks",
            grouped(MAX_LISTED_EDGES),
            grouped(pairs(n))
        );
        ensure!(
            self.graph.is_none() || self.graph != self.record,
            Input,
            "the record and the graph need different files"
        );
        let graph_file = match &self.graph {
            Some(path) => Some((GraphFormat::for_writing(path, n)?, AtomicFile::create(path)?)),
            None => None,
        };
        let (board, family) = (setup.board.name.clone(), judged.to_string());
        let mut header = setup.board.header("avoider-record", 1, terms);
        let players = [
            ("avoider", json!(names[0])),
            ("enforcer", json!(names[1])),
            ("seed", json!(self.seed)),
        ];
        header.extend(players.map(|(key, value)| (key.into(), value)));
        let mut recorder =
            self.record.map(|path| Recorder::create(&path, &header, self.expand)).transpose()?;

        let outcome =
            referee::play(n, terms, storage, [avoider, enforcer], recorder.as_mut(), &watch)?;
        let (graph, finished) = (outcome.graph, outcome.stopped.is_none());
        let verdict = match &outcome.stopped {
            None => judged.judge(&graph, &mut Budget::for_graph(&graph, &watch)),
            Some(_) => Verdict { contains: None, witness: None },
        };
        if let Some(cause) = outcome.stopped {
            notes.push(format!("{cause} before the game ended; the figures are as they stood"));
        } else if verdict.contains.is_none() {
            let cause = watch.check().map_or_else(
                |cause| cause.to_string(),
                |()| "it passed its budget of steps".into(),
            );
            notes.push(format!("the search for the verdict on {family} stopped: {cause}"));
        }
        let winner = verdict
            .contains
            .map_or(Winner::Unknown, |owns| terms.game.winner(owns.then_some(Side::Avoider)));
        let (census, [avoider, enforcer]) = (graph.census(), names);
        let report = PlayReport {
            board,
            family: Some(family),
            terms,
            claim_applies: report::claim_applies(n, terms, &avoider)?,
            avoider,
            enforcer,
            seed: self.seed,
            storage,
            winner,
            finished,
            rounds: outcome.rounds,
            avoider_edges: graph.edges().len() as u64,
            enforcer_edges: outcome.enforcer_edges,
            cycle_rank: census.cycle_rank,
            largest_component: census.largest_component,
            isolated: census.isolated,
            stages: report::stages(n, &outcome.made),
            witness: verdict.witness,
            notes,
            edges: Vec::new(),
        };
        if let (true, Some(recorder)) = (finished, recorder) {
            recorder.finish(&report.ending())?;
        }
        if let (true, Some((format, mut file))) = (finished, graph_file) {
            file.write(|out| format.write(&graph, out))?;
            file.commit()?;
        }
        Ok(PlayReport { edges: graph.into_edges(), ..report })
    }
}

impl Player<'_> {
    /// The strategy to play with; a built-in one is kept in `built`.
    fn seat<'s>(
        &'s mut self,
        seat: &Seat,
        built: &'s mut Option<Box<dyn Strategy>>,
    ) -> Result<(&'s mut dyn Strategy, Style)> {
        match self {
            Player::Own(strategy) => Ok((&mut **strategy, Style::Unknown)),
            Player::Named(name) => registry::make(name, seat)
                .map(|(strategy, style)| (&mut **built.insert(strategy) as _, style)),
        }
    }
}
