//! The referee: the only code that changes the board. It counts what each claim really takes.

use crate::columns::{Block, ColumnBuffer, Columns, Run};
use crate::plan::{self, Layout};
use crate::position::Position;
use crate::record::Recorder;
use crate::storage::{Bands, Matrix, Storage};
use crate::strategy::Strategy;
use avoider_core::board::pairs;
use avoider_core::graph::{Edge, Graph, edge};
use avoider_core::limits::{Watch, bytes};
use avoider_core::names::{counted, grouped};
use avoider_core::rules::{Rules, Side, Terms};
use avoider_core::{Error, Result, ensure};
use std::ops::Range;

/// The clock and the memory are read once in so many claims.
const CLAIMS_PER_CHECK: u64 = 1 << 12;

/// A game played to its end.
pub struct Outcome {
    /// Avoider's graph, with its edges in the order taken.
    pub graph: Graph,
    /// The number of Avoider's turns.
    pub rounds: u64,
    /// The number of Enforcer's edges.
    pub enforcer_edges: u64,
    /// How many components of each size Avoider's graph has ever had.
    pub made: Vec<u64>,
    /// Why the game stopped early, if it did.
    pub stopped: Option<Error>,
}

/// Plays Avoider's strategy, `players[0]`, against Enforcer's on the complete graph.
pub fn play<'a>(
    n: u32,
    terms: Terms,
    layout: Layout,
    players: [&mut dyn Strategy; 2],
    recorder: Option<&'a mut Recorder>,
    watch: &'a Watch,
) -> Result<Outcome> {
    let storage: Box<dyn Storage> = match layout {
        Layout::Bands => Box::new(Bands::new(n)),
        Layout::Matrix => Box::new(Matrix::new(n)?),
    };
    let (position, side, log) = (Position::new(n, storage), terms.first, Vec::new());
    let mut turn = Turn {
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
    };
    let (mut turns, mut stopped) = ([0; 2], None);
    while turn.position.free > 0 && stopped.is_none() {
        let (side, player) = (turn.side, &mut *players[turn.side as usize]);
        turns[side as usize] += 1;
        match turn.run(player) {
            Ok(()) => turn.side = side.other(),
            Err(limit @ Error::Limit(_)) => stopped = Some(limit),
            Err(error) => {
                let (title, round) = (terms.title(side), grouped(turns[side as usize]));
                return Err(error.at(format!("{title} `{}`, round {round}", player.name())));
            }
        }
    }
    let Position { free, edges, components, .. } = turn.position;
    let enforcer_edges = pairs(n) - free - edges.len() as u64;
    Ok(Outcome {
        graph: Graph::new(n, edges),
        rounds: turns[0],
        enforcer_edges,
        made: components.into_made(),
        stopped,
    })
}

/// A strategy's view of the board during its turn, and its way to claim edges.
///
/// A claim takes effect at once. After an illegal one the game is over, even if the strategy
/// ignores the error.
pub struct Turn<'a> {
    position: Position,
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

impl Turn<'_> {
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
        &self.position.edges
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
            return self.foul(format!("the edge {{{u}, {v}}} is already owned"));
        }
        let counted = self.count(edges.len() as u64, edges.len() as u64);
        if self.side == Side::Avoider {
            edges.iter().for_each(|&edge| self.position.give_avoider(edge));
        }
        let recorded = self.recorder.as_mut().map_or(Ok(()), |recorder| recorder.edges(edges));
        self.remember(counted.and(recorded))
    }

    pub(crate) fn claim_columns(&mut self, rows: Run, columns: Columns) -> Result<u64> {
        let logged = self.side == Side::Avoider || self.recorder.is_some();
        self.log.clear();
        let taken = self.position.storage.take(rows, columns, logged.then_some(&mut self.log));
        let mut result = self.count(taken, 16);
        if self.side == Side::Avoider {
            result = result.and_then(|()| self.check_memory(taken));
            if result.is_ok() {
                self.log
                    .iter()
                    .flat_map(|block| block.edges())
                    .for_each(|edge| self.position.give_avoider(edge));
            }
        }
        if let Some(recorder) = &mut self.recorder {
            result = result.and_then(|()| recorder.blocks(&self.log));
        }
        self.remember(result).map(|()| taken)
    }

    fn run(&mut self, player: &mut dyn Strategy) -> Result<()> {
        (self.least, self.most) = self.terms.allowed(self.side, self.position.free).into_inner();
        self.taken = 0;
        self.recorder.as_mut().map_or(Ok(()), |recorder| recorder.begin_turn(self.side))?;
        let played = player.play(self);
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
        let all = pairs(self.position.n);
        self.check_memory(0)
            .and_then(|()| self.watch.report("edges", all - self.position.free, Some(all)))
    }

    /// The estimate made before the game can be beaten by a strategy that fragments the board.
    fn check_memory(&self, more_edges: u64) -> Result<()> {
        let edges = self.position.edges.len() as u64 + more_edges;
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
