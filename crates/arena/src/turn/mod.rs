//! A turn, and the checks on what a strategy claims in it. Nothing else changes the board.

mod questions;

use crate::columns::{Block, Columns, End, Run};
use crate::last_move::LastMove;
use crate::offer::Offer;
use crate::ownership::Ownership;
use crate::plan;
use crate::record::Recorder;
use avoider_basics::limits::{Watch, bytes};
use avoider_basics::names::{counted, grouped, quoted};
use avoider_basics::{Error, Result, ensure};
use avoider_boards::edge_board::EdgeBoard;
use avoider_graphs::graph::{Edge, edge};
use avoider_rules::{Rulebook, Side};
use std::collections::BTreeMap;
use std::ops::Range;

/// The clock and the memory are read once in so many claims.
const CLAIMS_PER_CHECK: u64 = 1 << 12;
/// A turn and a block each cost about as much time as so many single claims.
const CLAIMS_PER_TURN: u64 = 64;
const CLAIMS_PER_BLOCK: u64 = 16;
const MOST_MEASURES: usize = 64;
const LONGEST_NAME: usize = 64;

/// A strategy's view of the board during its turn, and its way to claim edges.
///
/// A claim takes effect at once. After an illegal one the game is over, even if the strategy
/// ignores the error. On a board that is given by its sets, use the methods about elements: its
/// vertices and edges mean nothing.
///
/// What Waiter claims is his offer. For Client only the offer is free, and Waiter gets what he leaves.
pub struct Turn<'a> {
    edge_board: EdgeBoard<'a>,
    pub(crate) ownership: Ownership,
    rulebook: Rulebook,
    side: Side,
    least: u64,
    most: u64,
    taken: u64,
    claims: u64,
    log: Vec<Block>,
    /// In a game of offers: the edges that have left the storage and have no owner yet.
    pub(crate) offer: Option<Offer>,
    /// Kept in a whole game with a user's strategy.
    pub(crate) last_move: Option<LastMove>,
    /// Whether the position was set up, so that nothing is known of the way to it.
    pub(crate) is_set_up: bool,
    /// Whether a strategy has asked for what the position does not show.
    pub(crate) history_was_read: bool,
    /// What the two strategies keep for themselves.
    pub(crate) strategy_bytes: u64,
    /// The latest value of each of the strategies' own measures.
    pub(crate) measures: BTreeMap<String, f64>,
    fault: Option<Error>,
    recorder: Option<&'a mut Recorder>,
    watch: &'a Watch,
}

impl<'a> Turn<'a> {
    pub(crate) fn new(
        edge_board: EdgeBoard<'a>,
        ownership: Ownership,
        rulebook: Rulebook,
        recorder: Option<&'a mut Recorder>,
        watch: &'a Watch,
    ) -> Self {
        let side = rulebook.first;
        let log = Vec::new();
        Turn {
            edge_board,
            ownership,
            rulebook,
            side,
            least: 0,
            most: 0,
            taken: 0,
            claims: 0,
            log,
            offer: rulebook.game.has_offers().then(Offer::default),
            last_move: None,
            is_set_up: false,
            history_was_read: false,
            strategy_bytes: 0,
            measures: BTreeMap::new(),
            fault: None,
            recorder,
            watch,
        }
    }

    /// Notes a number of your own. Its last value is in the report, and in a column of a sweep. A name has
    /// letters, digits and `_`.
    pub fn measure(&mut self, name: &str, value: f64) -> Result<()> {
        let is_plain = (1..=LONGEST_NAME).contains(&name.len())
            && name.chars().all(|c| c.is_alphanumeric() || c == '_');
        ensure!(
            is_plain,
            Input,
            "a measure's name has up to {LONGEST_NAME} letters, digits and `_`, unlike {}",
            quoted(name)
        );
        ensure!(
            value.abs() < 1e100,
            Input,
            "the measure `{name}` is a number below 1e100 in size, not {value:e}"
        );
        self.measures.insert(name.into(), value);
        ensure!(
            self.measures.len() <= MOST_MEASURES,
            Input,
            "a game has at most {MOST_MEASURES} measures"
        );
        Ok(())
    }

    /// Claims the element with this number, which must be free.
    pub fn claim_element(&mut self, element: u64) -> Result<()> {
        if element >= self.size() {
            return self.foul(format!("there is no element {element}"));
        }
        self.claim_edges(&[self.edge_board.edge(element)])
    }

    /// Claims the edge {u, v}, which must be free.
    pub fn claim(&mut self, u: u32, v: u32) -> Result<()> {
        self.claim_edges(&[edge(u, v)])
    }

    /// Claims whatever is free among the edges {u, v} with u < v, u in `lower` and v in `higher`.
    /// Returns how many that was.
    pub fn claim_block(&mut self, lower: Range<u32>, higher: Range<u32>) -> Result<u64> {
        if lower.end.max(higher.end) > self.n() {
            return self.foul(format!("the block {lower:?} by {higher:?} is not on the board"));
        }
        if let Some(offer) = self.choice() {
            let edges = Vec::from_iter(
                offer.edges().filter(|[u, v]| lower.contains(u) && higher.contains(v)),
            );
            return self.keep(&edges).map(|()| edges.len() as u64);
        }
        let columns = [Run::new(lower.start, lower.end)];
        self.claim_columns(
            Run::new(higher.start, higher.end),
            Columns::Runs(&columns[..usize::from(!lower.is_empty())]),
        )
    }

    pub(crate) fn claim_edges(&mut self, edges: &[Edge]) -> Result<()> {
        if let Some([u, v]) = edges.iter().find(|&&[u, v]| u >= v || v >= self.ownership.n) {
            return self.foul(format!("{{{u}, {v}}} is not an edge of the board"));
        }
        if self.choice().is_some() {
            return self.keep(edges);
        } else if let Err([u, v]) = self.ownership.storage.take_edges(edges) {
            return self.foul(match self.edge_board.element([u, v]) {
                Some(e) if !self.edge_board.is_graph() => {
                    format!(
                        "the element {} is already owned",
                        self.edge_board.board.element(e as u32)
                    )
                }
                Some(_) => format!("the edge {{{u}, {v}}} is already owned"),
                None => format!("{{{u}, {v}}} is not an edge of the board"),
            });
        }
        let counted = self.count(edges.len() as u64, edges.len() as u64);
        self.ownership.uncount(edges.iter().copied());
        match &mut self.offer {
            Some(offer) => offer.add(edges.iter().copied()),
            None => self.ownership.give(self.side, edges.iter().copied()),
        }
        self.note(edges, counted)
    }

    /// Writes down a claim of single edges.
    #[inline]
    fn note(&mut self, edges: &[Edge], counted: Result<()>) -> Result<()> {
        self.last_move.iter_mut().for_each(|last_move| last_move.add_edges(edges));
        let recorded = self.recorder.as_mut().map_or(Ok(()), |recorder| recorder.edges(edges));
        self.remember(counted.and(recorded))
    }

    /// Moves edges from the offer to Client.
    fn keep(&mut self, edges: &[Edge]) -> Result<()> {
        let offer = self.offer.as_mut().expect("it is Client's turn");
        if let Some(&edge) = edges.iter().find(|&&edge| !offer.remove(edge)) {
            let name =
                self.edge_board.element(edge).map(|e| self.edge_board.board.element(e as u32));
            return self.foul(format!(
                "{} is not on offer",
                name.map_or("that edge".into(), |name| name.to_string())
            ));
        }
        // They were counted as gone when they were offered.
        self.ownership.free += edges.len() as u64;
        let counted = self.count(edges.len() as u64, edges.len() as u64);
        self.ownership.give(Side::P, edges.iter().copied());
        self.note(edges, counted)
    }

    pub(crate) fn claim_columns(&mut self, rows: Run, columns: Columns) -> Result<u64> {
        debug_assert!(self.choice().is_none());
        let listed = self.ownership.lists(self.side) || self.offer.is_some();
        let is_noted = self.recorder.is_some() || self.last_move.is_some();
        let logged = listed || is_noted || self.ownership.counts_edges();
        self.log.clear();
        let taken = self.ownership.rows_mut().take(rows, columns, logged.then_some(&mut self.log));
        self.ownership.uncount(self.log.iter().flat_map(|block| block.edges()));
        let mut result = self.count(taken, CLAIMS_PER_BLOCK + self.log.len() as u64);
        if listed {
            result = result.and_then(|()| self.check_memory(taken));
            if result.is_ok() {
                let edges = self.log.iter().flat_map(|block| block.edges());
                match &mut self.offer {
                    Some(offer) => offer.add(edges),
                    None => self.ownership.give(self.side, edges),
                }
            }
        }
        self.last_move.iter_mut().for_each(|last_move| last_move.add_blocks(&self.log));
        if let Some(recorder) = &mut self.recorder {
            result = result.and_then(|()| recorder.blocks(&self.log));
        }
        self.remember(result).map(|()| taken)
    }

    pub(crate) fn is_on_star_board(&self) -> bool {
        self.ownership.storage.form().stars().is_some()
    }

    /// On the star board: claims up to `count` free edges at `v`, from one end, and says how many.
    pub(crate) fn claim_star(
        &mut self,
        v: u32,
        end: End,
        count: u64,
        spares_inside: bool,
    ) -> Result<u64> {
        debug_assert!(!self.ownership.lists(self.side) && self.recorder.is_none());
        let taken = self.ownership.take_star(v, end, count, spares_inside);
        let counted = self.count(taken, CLAIMS_PER_BLOCK);
        self.remember(counted).map(|()| taken)
    }

    /// Has a side make a turn by `play`, and checks that it is long enough.
    pub(crate) fn run(
        &mut self,
        side: Side,
        play: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        self.side = side;
        self.ownership
            .turn_starts
            .extend((side == Side::P).then_some(self.ownership.edges[0].len()));
        if side == Side::Q && self.ownership.lists(side) {
            self.ownership.enforcer_starts.push(self.ownership.edges[1].len());
        }
        self.last_move.iter_mut().for_each(LastMove::begin_turn);
        (self.least, self.most) = self.rulebook.allowed(self.side, self.free_edges()).into_inner();
        self.taken = 0;
        self.recorder.as_mut().map_or(Ok(()), |recorder| recorder.begin_turn(self.side))?;
        let played = play(self);
        // A strategy that thinks for long claims little, and the clock must still be read.
        self.claims += CLAIMS_PER_TURN;
        self.fault.take().map_or(played, Err)?;
        let taken = self.taken;
        let least = self.least;
        ensure!(
            taken >= least,
            Check,
            "illegal move: too few edges, {} of {}",
            grouped(taken),
            grouped(least)
        );
        if let Some(offer) = self.offer.as_mut().filter(|_| side == Side::P) {
            self.ownership.give(Side::Q, std::mem::take(offer).edges());
        }
        self.recorder.as_mut().map_or(Ok(()), |recorder| recorder.end_turn())
    }

    #[inline]
    fn count(&mut self, taken: u64, claims: u64) -> Result<()> {
        self.ownership.free -= taken;
        self.taken += taken;
        if self.taken > self.most {
            return self.foul(format!(
                "too many edges, {} where the turn is {}",
                grouped(self.taken),
                counted(self.most, "edge")
            ));
        }
        self.claims += claims;
        if self.claims < CLAIMS_PER_CHECK {
            return Ok(());
        }
        self.claims = 0;
        let all = self.size();
        self.check_memory(0)
            .and_then(|()| self.watch.report("edges", all - self.ownership.free, Some(all)))
    }

    /// The memory that the game does not use.
    pub(crate) fn spare_bytes(&self) -> u64 {
        let edges = self.ownership.edges.iter().map(Vec::len).sum::<usize>() as u64
            + self.offer.as_ref().map_or(0, Offer::size);
        let used = self.ownership.storage.bytes()
            + self.last_move.as_ref().map_or(0, LastMove::bytes)
            + plan::graph_bytes(self.ownership.n, edges)
            + self.strategy_bytes;
        self.watch.memory().saturating_sub(used)
    }

    /// Ends the game unless so many more bytes fit. The estimate made before the game can be beaten by a
    /// strategy that fragments the board.
    pub(crate) fn check_room(&self, needed: u64) -> Result<()> {
        ensure!(
            needed < self.spare_bytes(),
            Limit,
            "the game outgrew the memory limit of {}",
            bytes(self.watch.memory())
        );
        Ok(())
    }

    fn check_memory(&self, more_edges: u64) -> Result<()> {
        self.check_room(plan::graph_bytes(0, more_edges))
    }

    #[cold]
    fn foul<T>(&mut self, cause: String) -> Result<T> {
        self.remember(Err(Error::Check(format!("illegal move: {cause}"))))
    }

    #[inline]
    fn remember<T>(&mut self, result: Result<T>) -> Result<T> {
        result.inspect_err(|error| _ = self.fault.get_or_insert_with(|| error.clone()))
    }
}
