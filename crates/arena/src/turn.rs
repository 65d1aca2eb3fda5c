//! A turn: what a strategy may ask, and the checks on what it claims. Nothing else changes the board.

use crate::columns::{Block, ColumnBuffer, Columns, End, Run};
use crate::free_edges::FreeEdges;
use crate::last_move::LastMove;
use crate::offer::Offer;
use crate::ownership::Ownership;
use crate::plan;
use crate::record::Recorder;
use avoider_core::edge_board::EdgeBoard;
use avoider_core::graph::{Edge, edge};
use avoider_core::limits::{Watch, bytes};
use avoider_core::names::{counted, grouped};
use avoider_core::rules::{Rulebook, Rules, Side};
use avoider_core::{Error, Result, ensure};
use std::ops::Range;

/// The clock and the memory are read once in so many claims.
const CLAIMS_PER_CHECK: u64 = 1 << 12;
/// A turn and a block each cost about as much time as so many single claims.
const CLAIMS_PER_TURN: u64 = 64;
const CLAIMS_PER_BLOCK: u64 = 16;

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
            fault: None,
            recorder,
            watch,
        }
    }

    /// The number of elements on the board. They are numbered from 0: a graph's edges in the order
    /// of higher ends and then lower ends, and other elements as the board lists them.
    pub fn size(&self) -> u64 {
        self.edge_board.board.size()
    }

    /// Whether nobody owns the element with this number.
    pub fn is_element_free(&self, element: u64) -> bool {
        element < self.size() && self.is_edge_free(self.edge_board.edge(element))
    }

    /// Claims the element with this number, which must be free.
    pub fn claim_element(&mut self, element: u64) -> Result<()> {
        if element >= self.size() {
            return self.foul(format!("there is no element {element}"));
        }
        self.claim_edges(&[self.edge_board.edge(element)])
    }

    /// A side's elements after the first `seen`, if that side's are listed.
    #[doc(hidden)]
    pub fn elements_since(&self, side: Side, seen: usize) -> impl Iterator<Item = u64> {
        self.ownership.edges[side as usize][seen..]
            .iter()
            .filter_map(|&edge| self.edge_board.element(edge))
    }

    #[doc(hidden)]
    pub fn board(&self) -> &avoider_core::board::Board {
        self.edge_board.board
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.edge_board.is_complete()
    }

    /// The number of vertices.
    pub fn n(&self) -> u32 {
        self.ownership.n
    }

    /// The side to move.
    pub fn side(&self) -> Side {
        self.side
    }

    /// How many turns the side with bias p has completed.
    pub fn rounds(&self) -> u64 {
        self.ownership.turn_starts.len() as u64 - u64::from(self.side == Side::P)
    }

    fn read_history(&mut self, what: &str) -> Result<()> {
        self.history_was_read = true;
        ensure!(
            !self.is_set_up,
            Input,
            "{what} is not known in a position that was set up for an exact search"
        );
        Ok(())
    }

    /// The number of this turn among the mover's, from 1. Under monotone rules the position does not
    /// show it, so a strategy that asks gets no exact search from `Refute`.
    pub fn round(&mut self) -> Result<u64> {
        if self.rules() == Rules::Monotone {
            self.read_history("the round")?;
        }
        Ok(self.rounds() + u64::from(self.side == self.rulebook.first || self.side == Side::P))
    }

    /// The elements that the opponent claimed in his last turn: what Waiter offered, or Client kept.
    /// A strategy that asks gets no exact search from `Refute`.
    pub fn last_move(&mut self) -> Result<Vec<u64>> {
        self.read_history("the last move")?;
        let edges = self.last_move.iter().flat_map(LastMove::edges);
        self.check_memory(edges.count() as u64)?;
        let edges = self.last_move.iter().flat_map(LastMove::edges);
        Ok(edges.filter_map(|edge| self.edge_board.element(edge)).collect())
    }

    /// A side's elements, in the board's order. For Enforcer's it goes through the whole board.
    pub fn elements(&self, side: Side) -> Result<Vec<u64>> {
        let mut own = Vec::from_iter(self.elements_since(Side::P, 0));
        own.sort_unstable();
        if side == Side::P {
            return Ok(own);
        }
        self.check_memory(self.size() - self.ownership.free)?;
        let is_on_offer = |edge| self.offer.as_ref().is_some_and(|offer| offer.has(edge));
        let is_taken = |edge| !self.ownership.is_free(edge) && !is_on_offer(edge);
        let taken = (0..self.size()).filter(|&e| is_taken(self.edge_board.edge(e)));
        Ok(taken.filter(|e| own.binary_search(e).is_err()).collect())
    }

    /// The ends of the edge with this number, if the board has one.
    pub fn ends(&self, element: u64) -> Option<[u32; 2]> {
        (element < self.size()).then(|| self.edge_board.edge(element))
    }

    /// `[p, q]`.
    pub fn bias(&self) -> [u64; 2] {
        self.rulebook.bias
    }

    /// For each vertex, the lowest vertex in its component of Avoider's graph.
    pub fn components(&self) -> Vec<u32> {
        (0..self.n()).map(|v| self.ownership.components.name(v)).collect()
    }

    /// The number of free edges inside Avoider's components. From the first call on, each edge claimed
    /// costs time.
    pub fn inside_edges(&mut self) -> u64 {
        self.ownership.inside_edges()
    }

    /// The rule set.
    pub fn rules(&self) -> Rules {
        self.rulebook.rules
    }

    /// How many more edges this turn must take.
    pub fn needed(&self) -> u64 {
        self.least.saturating_sub(self.taken)
    }

    /// How many edges are free.
    pub fn free_edges(&self) -> u64 {
        self.choice().map_or(self.ownership.free, Offer::size)
    }

    /// Whether {u, v} is an edge that nobody owns.
    pub fn is_free(&self, u: u32, v: u32) -> bool {
        self.is_edge_free(edge(u, v))
    }

    fn is_edge_free(&self, edge: Edge) -> bool {
        self.choice().map_or_else(|| self.ownership.is_free(edge), |offer| offer.has(edge))
    }

    /// The offer, if this is Client's turn.
    #[inline]
    fn choice(&self) -> Option<&Offer> {
        self.offer.as_ref().filter(|_| self.side == Side::P)
    }

    /// The elements on offer so far, in the board's order; none in a game of turns.
    pub fn offered(&self) -> Vec<u64> {
        let edges = self.offer.iter().flat_map(Offer::edges);
        edges.filter_map(|edge| self.edge_board.element(edge)).collect()
    }

    /// How many more edges this turn may take.
    pub fn allowed(&self) -> u64 {
        self.most.saturating_sub(self.taken)
    }

    /// The free edge with `rank` others before it, in the order of higher ends and then lower ends.
    pub fn nth_free(&self, rank: u64) -> Option<[u32; 2]> {
        match self.choice() {
            Some(offer) => offer.edges().nth(rank as usize),
            None => (rank < self.ownership.free).then(|| self.ownership.nth_free(rank)),
        }
    }

    /// Avoider's edges, in the order taken.
    pub fn avoider_edges(&self) -> &[[u32; 2]] {
        &self.ownership.edges[0]
    }

    /// The vertices of Avoider's component at `v`; none if `v` is not on the board.
    pub fn component(&self, v: u32) -> impl Iterator<Item = u32> + Clone {
        (v < self.n()).then(|| self.ownership.components.members(v)).into_iter().flatten()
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

    pub(crate) fn ownership(&self) -> &Ownership {
        &self.ownership
    }

    /// The number of free edges at each vertex. From the first call on, each edge claimed costs time.
    #[inline]
    pub fn free_degrees(&mut self) -> &[u32] {
        if self.ownership.free_degrees.is_empty() {
            self.ownership.count_free_degrees();
        }
        &self.ownership.free_degrees
    }

    /// For a strategy that thinks for long between two claims.
    pub(crate) fn check_limits(&self) -> Result<()> {
        self.watch.check()
    }

    pub(crate) fn rulebook(&self) -> Rulebook {
        self.rulebook
    }

    pub(crate) fn lowest_join(&mut self) -> Option<Edge> {
        self.ownership.lowest_join()
    }

    pub(crate) fn highest_joins(&mut self, found: &mut ColumnBuffer) -> Option<Run> {
        self.ownership.highest_joins(found)
    }

    pub(crate) fn joins_taken_from(&mut self, start: u32) {
        self.ownership.joins_taken_from(start);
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
        let taken =
            self.ownership.storage.rows_mut().take(rows, columns, logged.then_some(&mut self.log));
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
        matches!(self.ownership.storage, FreeEdges::Stars(_))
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

    /// The estimate made before the game can be beaten by a strategy that fragments the board.
    fn check_memory(&self, more_edges: u64) -> Result<()> {
        let edges = self.ownership.edges.iter().map(Vec::len).sum::<usize>() as u64
            + self.offer.as_ref().map_or(0, Offer::size)
            + more_edges;
        let used = self
            .ownership
            .storage
            .bytes()
            .saturating_add(self.last_move.as_ref().map_or(0, LastMove::bytes))
            .saturating_add(plan::graph_bytes(self.ownership.n, edges));
        let limit = self.watch.memory();
        ensure!(used <= limit, Limit, "the game outgrew the memory limit of {}", bytes(limit));
        Ok(())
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
