//! What a strategy may ask during its turn.

use super::Turn;
use crate::columns::{ColumnBuffer, Run};
use crate::joins::Cost;
use crate::last_move::LastMove;
use crate::offer::Offer;
use crate::ownership::Ownership;
use avoider_basics::{Result, ensure};
use avoider_graphs::graph::{Edge, edge};
use avoider_rules::{Rulebook, Rules, Side};

impl Turn<'_> {
    /// The number of elements on the board. They are numbered from 0: a graph's edges in the order
    /// of higher ends and then lower ends, and other elements as the board lists them.
    pub fn size(&self) -> u64 {
        self.edge_board.board.size()
    }

    /// Whether nobody owns the element with this number.
    pub fn is_element_free(&self, element: u64) -> bool {
        element < self.size() && self.is_edge_free(self.edge_board.edge(element))
    }

    /// A side's elements after the first `seen`, if that side's are listed.
    #[doc(hidden)]
    pub fn elements_since(&self, side: Side, seen: usize) -> impl Iterator<Item = u64> {
        self.ownership.edges[side as usize][seen..]
            .iter()
            .filter_map(|&edge| self.edge_board.element(edge))
    }

    #[doc(hidden)]
    pub fn board(&self) -> &avoider_boards::board::Board {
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
    /// show it, so a strategy that asks is not positional.
    pub fn round(&mut self) -> Result<u64> {
        if self.rules() == Rules::Monotone {
            self.read_history("the round")?;
        }
        Ok(self.rounds() + u64::from(self.side == self.rulebook.first || self.side == Side::P))
    }

    /// The elements that the opponent claimed in his last turn: what Waiter offered, or Client kept.
    /// A strategy that asks is not positional.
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
    pub(super) fn choice(&self) -> Option<&Offer> {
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
            Some(offer) => offer.edges().nth(usize::try_from(rank).ok()?),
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

    /// The number of free edges with just one end in Avoider's component at `v`. From the first call on, each
    /// edge claimed costs time.
    pub fn cut(&mut self, v: u32) -> u64 {
        let members = Vec::from_iter(self.component(v));
        let is_inside =
            |u: u32| self.ownership.components.name(u) == self.ownership.components.name(v);
        if members.is_empty() {
            return 0;
        } else if let Some(offer) = self.choice() {
            return offer.edges().filter(|&[a, b]| is_inside(a) != is_inside(b)).count() as u64;
        }
        let free_to =
            |u: u32, others: &[u32]| others.iter().filter(|&&w| self.is_free(u, w)).count() as u64;
        // Whichever is fewer is gone through: the pairs that cross, or those inside.
        if 3 * members.len() > 2 * self.n() as usize {
            return (0..self.n()).filter(|&u| !is_inside(u)).map(|u| free_to(u, &members)).sum();
        }
        let inside: u64 = (0..members.len()).map(|at| free_to(members[at], &members[..at])).sum();
        let degrees = self.free_degrees();
        members.iter().map(|&u| u64::from(degrees[u as usize])).sum::<u64>() - 2 * inside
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

    pub(crate) fn lowest_join(&mut self, cost: Cost) -> Option<Edge> {
        self.ownership.lowest_join(cost)
    }

    pub(crate) fn highest_joins(&mut self, found: &mut ColumnBuffer) -> Option<Run> {
        self.ownership.highest_joins(found)
    }

    pub(crate) fn joins_taken_from(&mut self, start: u32) {
        self.ownership.joins_taken_from(start);
    }
}
