//! A turn: what a strategy may ask, and the checks on what it claims. Nothing else changes the board.

use crate::columns::{Block, ColumnBuffer, Columns, Run};
use crate::ground::Ground;
use crate::plan;
use crate::position::Position;
use crate::record::Recorder;
use crate::strategy::Strategy;
use avoider_core::graph::{Edge, edge};
use avoider_core::limits::{Watch, bytes};
use avoider_core::names::{counted, grouped};
use avoider_core::rules::{Rules, Side, Terms};
use avoider_core::{Error, Result, ensure};
use std::ops::Range;

/// The clock and the memory are read once in so many claims.
const CLAIMS_PER_CHECK: u64 = 1 << 12;

/// A strategy's view of the board during its turn, and its way to claim edges.
///
/// A claim takes effect at once. After an illegal one the game is over, even if the strategy
/// ignores the error. On a board that is given by its sets, use the methods about elements: its
/// vertices and edges mean nothing.
pub struct Turn<'a> {
    ground: Ground<'a>,
    pub(crate) position: Position,
    terms: Terms,
    side: Side,
    least: u64,
    most: u64,
    taken: u64,
    claims: u64,
    log: Vec<Block>,
    fault: Option<Error>,
    recorder: Option<&'a mut Recorder>,
    watch: &'a Watch,
}

impl<'a> Turn<'a> {
    pub(crate) fn new(
        ground: Ground<'a>,
        position: Position,
        terms: Terms,
        recorder: Option<&'a mut Recorder>,
        watch: &'a Watch,
    ) -> Self {
        let (side, log) = (terms.first, Vec::new());
        Turn {
            ground,
            position,
            terms,
            side,
            least: 0,
            most: 0,
            taken: 0,
            claims: 0,
            log,
            fault: None,
            recorder,
            watch,
        }
    }

    /// The number of elements on the board. They are numbered from 0: a graph's edges in the order
    /// of higher ends and then lower ends, and other elements as the board lists them.
    pub fn size(&self) -> u64 {
        self.ground.board.size()
    }

    /// Whether nobody owns the element with this number.
    pub fn is_element_free(&self, element: u64) -> bool {
        element < self.size() && self.position.is_free(self.ground.edge(element))
    }

    /// Claims the element with this number, which must be free.
    pub fn claim_element(&mut self, element: u64) -> Result<()> {
        if element >= self.size() {
            return self.foul(format!("there is no element {element}"));
        }
        self.claim_edges(&[self.ground.edge(element)])
    }

    /// A side's elements after the first `seen`, if that side's are listed.
    #[doc(hidden)]
    pub fn elements_since(&self, side: Side, seen: usize) -> impl Iterator<Item = u64> {
        self.position.edges[side as usize][seen..]
            .iter()
            .filter_map(|&edge| self.ground.element(edge))
    }

    #[doc(hidden)]
    pub fn board(&self) -> &avoider_core::board::Board {
        self.ground.board
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.ground.is_complete()
    }

    /// The number of vertices.
    pub fn n(&self) -> u32 {
        self.position.n
    }

    /// The side to move.
    pub fn side(&self) -> Side {
        self.side
    }

    /// The rule set.
    pub fn rules(&self) -> Rules {
        self.terms.rules
    }

    /// How many more edges this turn must take.
    pub fn needed(&self) -> u64 {
        self.least.saturating_sub(self.taken)
    }

    /// How many edges are free.
    pub fn free_edges(&self) -> u64 {
        self.position.free
    }

    /// Whether {u, v} is an edge that nobody owns.
    pub fn is_free(&self, u: u32, v: u32) -> bool {
        self.position.is_free(edge(u, v))
    }

    /// The free edge with `rank` others before it, in the order of higher ends and then lower ends.
    pub fn nth_free(&self, rank: u64) -> Option<[u32; 2]> {
        (rank < self.position.free).then(|| self.position.nth_free(rank))
    }

    /// Avoider's edges, in the order taken.
    pub fn avoider_edges(&self) -> &[[u32; 2]] {
        &self.position.edges[0]
    }

    /// The vertices of Avoider's component at `v`; none if `v` is not on the board.
    pub fn component(&self, v: u32) -> impl Iterator<Item = u32> + Clone {
        (v < self.n()).then(|| self.position.components.members(v)).into_iter().flatten()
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
        let columns = [Run::new(lower.start, lower.end)];
        self.claim_columns(
            Run::new(higher.start, higher.end),
            Columns::Runs(&columns[..usize::from(!lower.is_empty())]),
        )
    }

    pub(crate) fn position(&self) -> &Position {
        &self.position
    }

    /// The number of free edges at each vertex. From the first call on, each edge claimed costs time.
    #[inline]
    pub fn free_degrees(&mut self) -> &[u32] {
        if self.position.free_degrees.is_empty() {
            self.position.count_free_degrees();
        }
        &self.position.free_degrees
    }

    pub(crate) fn terms(&self) -> Terms {
        self.terms
    }

    pub(crate) fn lowest_join(&mut self) -> Option<Edge> {
        self.position.lowest_join()
    }

    pub(crate) fn highest_joins(&mut self, found: &mut ColumnBuffer) -> Option<Run> {
        self.position.highest_joins(found)
    }

    pub(crate) fn joins_taken_from(&mut self, start: u32) {
        self.position.joins_taken_from(start);
    }

    pub(crate) fn claim_edges(&mut self, edges: &[Edge]) -> Result<()> {
        if let Some([u, v]) = edges.iter().find(|&&[u, v]| u >= v || v >= self.position.n) {
            return self.foul(format!("{{{u}, {v}}} is not an edge of the board"));
        }
        if let Err([u, v]) = self.position.storage.take_edges(edges) {
            return self.foul(match self.ground.element([u, v]) {
                Some(e) if !self.ground.is_graph() => {
                    format!("the element {} is already owned", self.ground.board.element(e as u32))
                }
                Some(_) => format!("the edge {{{u}, {v}}} is already owned"),
                None => format!("{{{u}, {v}}} is not an edge of the board"),
            });
        }
        let counted = self.count(edges.len() as u64, edges.len() as u64);
        self.position.give(self.side, edges.iter().copied());
        self.position.uncount(edges.iter().copied());
        let recorded = self.recorder.as_mut().map_or(Ok(()), |recorder| recorder.edges(edges));
        self.remember(counted.and(recorded))
    }

    pub(crate) fn claim_columns(&mut self, rows: Run, columns: Columns) -> Result<u64> {
        let listed = self.position.lists(self.side);
        let logged = listed || self.recorder.is_some() || !self.position.free_degrees.is_empty();
        self.log.clear();
        let taken = self.position.storage.take(rows, columns, logged.then_some(&mut self.log));
        self.position.uncount(self.log.iter().flat_map(|block| block.edges()));
        let mut result = self.count(taken, 16 + self.log.len() as u64);
        if listed {
            result = result.and_then(|()| self.check_memory(taken));
            if result.is_ok() {
                self.position.give(self.side, self.log.iter().flat_map(|block| block.edges()));
            }
        }
        if let Some(recorder) = &mut self.recorder {
            result = result.and_then(|()| recorder.blocks(&self.log));
        }
        self.remember(result).map(|()| taken)
    }

    pub(crate) fn run(&mut self, side: Side, player: &mut dyn Strategy) -> Result<()> {
        self.side = side;
        self.position
            .turn_starts
            .extend((side == Side::Avoider).then_some(self.position.edges[0].len()));
        (self.least, self.most) = self.terms.allowed(self.side, self.position.free).into_inner();
        self.taken = 0;
        self.recorder.as_mut().map_or(Ok(()), |recorder| recorder.begin_turn(self.side))?;
        let played = player.play(self);
        // A strategy that thinks for long claims little, and the clock must still be read.
        self.claims += 64;
        self.fault.take().map_or(played, Err)?;
        let (taken, least) = (self.taken, self.least);
        ensure!(
            taken >= least,
            Check,
            "illegal move: too few edges, {} of {}",
            grouped(taken),
            grouped(least)
        );
        self.recorder.as_mut().map_or(Ok(()), |recorder| recorder.end_turn())
    }

    #[inline]
    fn count(&mut self, taken: u64, claims: u64) -> Result<()> {
        self.position.free -= taken;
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
            .and_then(|()| self.watch.report("edges", all - self.position.free, Some(all)))
    }

    /// The estimate made before the game can be beaten by a strategy that fragments the board.
    fn check_memory(&self, more_edges: u64) -> Result<()> {
        let edges = self.position.edges.iter().map(Vec::len).sum::<usize>() as u64 + more_edges;
        let used =
            self.position.storage.bytes().saturating_add(plan::graph_bytes(self.position.n, edges));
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
