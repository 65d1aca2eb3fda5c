//! One game between two strategies, from the options to the report and the files.

use crate::audit::{self, Audit};
use crate::conclusion::{completed_in, conclude, line, score};
use crate::report::{self, PlayReport};
use crate::{Limits, Setup, Side, Storage, Strategy};
use avoider_arena::ending::SetWatch;
use avoider_arena::plan::{self, Style};
use avoider_arena::record::Recorder;
use avoider_arena::referee::Referee;
use avoider_arena::strategy::Shows;
use avoider_basics::names::grouped;
use avoider_basics::{Result, ensure};
use avoider_boards::edge_board::EdgeBoard;
use avoider_files::atomic::{AtomicFile, check_distinct};
use avoider_formats::GraphFormat;
use avoider_graphs::graph::{Edge, Graph};
use avoider_players::registry;
use avoider_players::seat::Seat;
use avoider_rules::state::MAX_SOLVED;
use avoider_rules::{Contest, Game};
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
    finds_round: bool,
    is_scoring: bool,
    keeps_line: bool,
    lists_both: bool,
    on_round: Option<&'a (dyn Fn(u64) + 'a)>,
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
            finds_round: true,
            is_scoring: false,
            keeps_line: false,
            lists_both: false,
            on_round: None,
            graph: None,
            storage: None,
            limits,
        }
    }

    /// Names Avoider's strategy.
    pub fn avoider(self, name: &str) -> Self {
        self.named(Side::Avoider, name)
    }

    /// Names Enforcer's strategy.
    pub fn enforcer(self, name: &str) -> Self {
        self.named(Side::Enforcer, name)
    }

    #[doc(hidden)]
    pub fn named(mut self, side: Side, name: &str) -> Self {
        self.players[side as usize] = Player::Named(name.into());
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

    /// Also counts the sets that the side with bias p owns in the end. The strategies play as they would without.
    pub fn score(self) -> Self {
        Play { is_scoring: true, ..self }
    }

    /// Leaves `completed_in` out, which saves a few more verdicts.
    #[doc(hidden)]
    pub fn without_round(self) -> Self {
        Play { finds_round: false, ..self }
    }

    /// Has the report list the turns: on a large graph, only those of the side with bias p.
    #[doc(hidden)]
    pub fn with_line(self) -> Self {
        Play { keeps_line: true, ..self }
    }

    /// Has the report list the turns of both sides, on any board.
    #[doc(hidden)]
    pub fn with_whole_line(self) -> Self {
        Play { keeps_line: true, lists_both: true, ..self }
    }

    /// Tells `on_round` the number of each round that has been played.
    #[doc(hidden)]
    pub fn on_round(self, on_round: &'a dyn Fn(u64)) -> Self {
        Play { on_round: Some(on_round), ..self }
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
        let watch = self.limits.start();
        let mut notes = Vec::new();
        let board = &self.setup.played(&watch)?;
        let rulebook = self.setup.rulebook(&mut notes)?;
        let counted = self.is_scoring.then(|| self.setup.countable(&watch)).transpose()?;
        let seat = |side| Seat {
            board,
            rulebook,
            side,
            seed: self.seed,
            threads: self.threads,
            watch: &watch,
        };
        let [avoider, enforcer] = &mut self.players;
        let [first, second] = &mut [None, None];
        let avoider = avoider.seat(&seat(Side::Avoider), first)?;
        let enforcer = enforcer.seat(&seat(Side::Enforcer), second)?;
        let names = [avoider.strategy.name().to_owned(), enforcer.strategy.name().to_owned()];
        let styles = [avoider.style, enforcer.style];
        let strategy_bytes = avoider.bytes + enforcer.bytes;
        let shows = [avoider.shows, enforcer.shows];
        let caveats = [avoider.caveat, enforcer.caveat];
        let edge_board = EdgeBoard::new(board);
        let is_race = rulebook.game.contest() == Contest::Race;
        let is_small = board.size() <= MAX_SOLVED as u64 || !edge_board.is_graph();
        let lists_both = is_race
            || self.lists_both
            || self.keeps_line && is_small
            || styles.contains(&Style::Informed);
        let lists_enforcer = lists_both || self.record.is_some();
        let storage_kind = plan::choose(
            edge_board,
            rulebook,
            styles,
            lists_enforcer,
            self.storage,
            strategy_bytes,
            watch.memory(),
        )?;

        self.setup.check_storable(self.record.is_some())?;
        let lists_edges = self.record.is_some() && (self.expand || styles[1].scatters());
        ensure!(
            !lists_edges || board.size() <= MAX_LISTED_EDGES,
            Limit,
            "a record lists at most {} single edges, and this board has {}; with no --expand and \
             no random Enforcer it uses blocks",
            grouped(MAX_LISTED_EDGES),
            grouped(board.size())
        );
        ensure!(
            self.graph.is_none() || edge_board.is_graph(),
            Input,
            "only a game on a simple graph has a graph to write"
        );
        check_distinct(self.graph.as_deref(), self.record.as_deref(), "the record and the graph")?;
        check_distinct(
            self.graph.as_deref(),
            self.setup.file.as_deref(),
            "the board and Avoider's graph",
        )?;
        let graph_file = match &self.graph {
            Some(path) => {
                let format = GraphFormat::for_writing(path, edge_board.n, &board.labels)?;
                Some((format, AtomicFile::create(path, format.contents())?))
            }
            None => None,
        };
        let start_record = |path: PathBuf| {
            let mut header = board.header("avoider-record", rulebook);
            header.insert("avoider", &names[0]);
            header.insert("enforcer", &names[1]);
            header.insert("seed", self.seed);
            Recorder::create(&path, &header, edge_board, self.expand)
        };
        let mut recorder = self.record.map(start_record).transpose()?;

        let mut set_watch = is_race.then(|| SetWatch::new(edge_board, &watch));
        // The referee also asks once before the first turn.
        let mut turns = 0;
        let mut after_turn = |side, edges: &[Edge]| {
            if let Some(on_round) = self.on_round.filter(|_| turns % 2 == 0) {
                on_round(turns / 2);
            }
            turns += 1;
            set_watch.as_mut().map_or(Ok(false), |set_watch| set_watch.completes(side, edges))
        };
        let ends = (is_race || self.on_round.is_some()).then_some(&mut after_turn as _);
        let referee = Referee {
            edge_board,
            rulebook,
            storage_kind,
            lists_both,
            keeps_last_move: styles.contains(&Style::Unknown),
            strategy_bytes,
            ends,
            recorder: recorder.as_mut(),
            watch: &watch,
        };
        let mut outcome = referee.play([avoider.strategy, enforcer.strategy])?;
        let line = if self.keeps_line { line(edge_board, rulebook, &outcome) } else { Vec::new() };
        let graphs =
            std::mem::take(&mut outcome.edges).map(|edges| Graph::new(edge_board.n, edges));
        let (winner, witness) =
            conclude(edge_board, rulebook, &outcome, &graphs, &watch, &mut notes);

        let is_completed = self.finds_round && rulebook.needs_set(winner);
        let completed_in = is_completed
            .then(|| completed_in(edge_board, rulebook, &outcome, &graphs[0], &watch))
            .flatten();
        if is_completed && completed_in.is_none() {
            notes.push("the search for the round in which a set was first owned stopped".into());
        }
        let [graph, _] = graphs;
        let [avoider, enforcer] = names;
        let census = edge_board.is_graph().then(|| graph.census());
        let finished = outcome.stopped.is_none();
        let euler = report::euler(shows[1], rulebook, &graph, &outcome.turn_starts);
        let shows_stages = shows[0] == Shows::Stages && report::has_stages(rulebook);
        let turns = outcome.turn_starts.iter().copied().zip(outcome.free_at_turns);
        let audit =
            audit::applies(board, rulebook).then(|| Audit::of(edge_board.n, graph.edges(), turns));
        notes.extend(caveats.into_iter().flatten().map(String::from));
        let report = PlayReport {
            board: board.name.clone(),
            family: board.family_name(),
            read: self.setup.read_as().map(String::from),
            rulebook,
            shows: shows[0],
            audit,
            claim_applies: shows_stages
                && edge_board.is_graph()
                && edge_board.is_complete()
                && report::claim_applies(edge_board.n, rulebook)?,
            avoider,
            enforcer,
            seed: self.seed,
            storage: storage_kind,
            winner,
            finished,
            rounds: outcome.turn_starts.len() as u64,
            completed_in,
            score: counted.filter(|_| finished).map(|counted| score(edge_board, &counted, &graph)),
            euler,
            avoider_edges: graph.edges().len() as u64,
            enforcer_edges: outcome.enforcer_edges,
            cycle_rank: census.map(|census| census.cycle_rank),
            largest_component: census.map(|census| census.largest_component),
            isolated: census.map(|census| census.isolated),
            stages: if edge_board.is_graph() {
                report::stages(edge_board.n, &outcome.made)
            } else {
                Vec::new()
            },
            named_witness: report::named(witness.as_ref(), &board.labels),
            witness,
            most_inside: outcome.most_inside,
            measures: outcome.measures,
            history_was_read: outcome.history_was_read,
            line,
            notes,
            edges: Vec::new(),
            labels: board.labels.clone(),
            turn_starts: outcome.turn_starts,
            stopped: outcome.stopped,
        };
        if let (true, Some(recorder)) = (finished, recorder) {
            recorder.finish(&report.ending())?;
        }
        if let (true, Some((format, mut file))) = (finished, graph_file) {
            file.write(|out| format.write(&graph, &board.labels, out))?;
            file.commit()?;
        }
        Ok(PlayReport {
            edges: if edge_board.is_graph() { graph.into_edges() } else { Vec::new() },
            ..report
        })
    }
}

/// The strategy that plays a side when none is named.
pub(crate) fn usual(on_graph: bool, game: Game, side: Side) -> &'static str {
    match game {
        _ if !on_graph => "potential",
        Game::AvoiderEnforcer => ["forest", "starve"][side as usize],
        Game::MakerBreaker
        | Game::AvoiderAvoider
        | Game::MakerMaker
        | Game::WaiterClient
        | Game::ClientWaiter => "random",
    }
}

/// A strategy in its seat, with what it declares of itself.
struct Ready<'a> {
    strategy: &'a mut dyn Strategy,
    style: Style,
    bytes: u64,
    shows: Shows,
    caveat: Option<&'static str>,
}

impl Player<'_> {
    /// The strategy to play with; a built-in one is kept in `built`.
    fn seat<'s>(
        &'s mut self,
        seat: &Seat,
        built: &'s mut Option<Box<dyn Strategy>>,
    ) -> Result<Ready<'s>> {
        let name = match self {
            Player::Own(strategy) => {
                return Ok(Ready {
                    strategy: &mut **strategy,
                    style: Style::Unknown,
                    bytes: 0,
                    shows: Shows::Nothing,
                    caveat: None,
                });
            }
            Player::Named(name) => name.as_str(),
            Player::Usual => usual(seat.board.is_simple_graph(), seat.rulebook.game, seat.side),
        };
        let registry::Seated { factory, style, bytes, shows, caveat, .. } =
            registry::seat(name, seat)?;
        Ok(Ready { strategy: &mut **built.insert(factory()), style, bytes, shows, caveat })
    }
}
