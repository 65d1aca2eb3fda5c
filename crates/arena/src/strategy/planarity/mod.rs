//! Says which edges would make Avoider's graph non-planar.
//!
//! The graph is kept as small [pieces] on a [frame] that has only one drawing. Each
//! piece can be turned over, or moved round its corner, whatever the others do. So an edge between
//! two pieces keeps the graph planar exactly if they lie on one face of the frame, and each end can
//! be drawn on the outside of its piece. That, like an edge within a piece, takes a
//! [test](reduced) of the piece alone.

mod frame;
mod pieces;
mod reduced;

use crate::turn::Turn;
use avoider_families::k4_subdivision;
use avoider_families::left_right::is_planar;
use avoider_graphs::graph::{Edge, NONE, edge};
use pieces::{Piece, Pieces};
use reduced::Reduced;
use rustc_hash::{FxHashMap, FxHashSet};

/// In the test of a piece, this vertex stands for the rest of the graph.
const OUTSIDE: u32 = NONE;
/// While no test has more edges, a frame would save nothing.
const SMALL_TEST: usize = 32;
/// So many killing edges are remembered, in about 40 MiB, or as many as fit in a quarter of the spare memory.
const MOST_KILLERS: usize = 3 << 20;
/// What one takes while their table grows.
const KILLER_BYTES: u64 = 32;

/// A planar graph that grows.
struct PlanarGraph {
    n: u32,
    edges: Vec<Edge>,
    pieces: Pieces,
    tests: FxHashMap<Piece, Reduced>,
    /// A piece whose test has more edges than this and than the frame is searched for a better frame.
    tolerated: usize,
    /// Edges within a piece that kill planarity. They always will.
    killers: FxHashSet<Edge>,
    most_killers: usize,
}

impl PlanarGraph {
    fn new(n: u32, tolerated: usize) -> PlanarGraph {
        let (edges, tests, killers) = Default::default();
        PlanarGraph {
            n,
            edges,
            pieces: Pieces::new(n),
            tests,
            tolerated,
            killers,
            most_killers: MOST_KILLERS,
        }
    }

    /// Adds an edge that does not kill planarity.
    fn add(&mut self, new: Edge) {
        let piece = self.pieces.piece_of(new[0]);
        let size = self.tests.get(&piece).map_or(0, Reduced::size);
        if size > self.tolerated.max(self.pieces.frame.links()) {
            // Doubling keeps such searches rare.
            self.tolerated = 2 * size;
            if let Some(paths) = k4_subdivision(&self.pieces.edges(piece)) {
                self.pieces = Pieces::framed(self.n, &self.edges, &paths);
                self.tests.clear();
            }
        }
        self.edges.push(new);
        self.pieces.add(new);
        self.pieces.changed.drain(..).for_each(|piece| _ = self.tests.remove(&piece));
    }

    /// Whether the graph would be non-planar with this edge.
    #[inline]
    fn kills(&mut self, [u, v]: Edge) -> bool {
        use Piece::{Corner, Link, Loose};
        let [at_u, at_v] = [u, v].map(|end| self.pieces.piece_of(end));
        let corners = match (at_u, at_v) {
            _ if at_u == at_v => return self.kills_within(at_u, [u, v]),
            (Loose(_), _) | (_, Loose(_)) => return false,
            // What hangs on a link's end moves into the link's piece, as an edge at that end would.
            (Corner(end), Link(link)) if link.contains(&end) => {
                return self.is_enclosed(u) || self.kills_within(at_v, edge(end, v));
            }
            (Link(link), Corner(end)) if link.contains(&end) => {
                return self.is_enclosed(v) || self.kills_within(at_u, edge(end, u));
            }
            (Link([a, b]), Link([c, d])) => [a, c, b, d],
            (Link([a, b]), Corner(c)) | (Corner(c), Link([a, b])) => [a, c, b, c],
            (Corner(a), Corner(c)) => [a, c, a, c],
        };
        self.pieces.frame.faces_with(corners).next().is_none()
            || self.is_enclosed(u)
            || self.is_enclosed(v)
    }

    fn face_mark(&self, v: u32) -> u128 {
        let corners = match self.pieces.piece_of(v) {
            Piece::Loose(_) => return u128::MAX,
            Piece::Corner(corner) => [corner; 2],
            Piece::Link(link) => link,
        };
        self.pieces.frame.faces_with(corners).fold(0, |mark, face| mark | 1 << (face % u128::BITS))
    }

    fn kills_within(&mut self, piece: Piece, new: Edge) -> bool {
        let kills = self.killers.contains(&new) || self.test(piece).kills(new);
        self.killers.extend((kills && self.killers.len() < self.most_killers).then_some(new));
        kills
    }

    /// Whether no drawing has `v` on the outside of its piece.
    fn is_enclosed(&mut self, v: u32) -> bool {
        let piece = self.pieces.piece_of(v);
        piece != Piece::Corner(v) && self.test(piece).kills([v, OUTSIDE])
    }

    fn test(&mut self, piece: Piece) -> &mut Reduced {
        self.tests.entry(piece).or_insert_with(|| {
            let mut edges = self.pieces.edges(piece);
            match piece {
                Piece::Loose(_) => {}
                Piece::Corner(corner) => edges.push([corner, OUTSIDE]),
                Piece::Link(link) => edges.extend(link.map(|end| [end, OUTSIDE])),
            }
            Reduced::of(&edges)
        })
    }
}

/// Follows Avoider's graph through a game.
#[derive(Default)]
pub struct Planarity {
    /// None before the first question.
    graph: Option<PlanarGraph>,
    lost: bool,
}

impl Planarity {
    /// Avoider's graph as it is now, if that is planar.
    #[inline]
    fn graph(&mut self, turn: &Turn) -> Option<&mut PlanarGraph> {
        let edges = turn.avoider_edges();
        if !self.lost && self.graph.as_ref().is_none_or(|graph| graph.edges.len() < edges.len()) {
            self.lost = !self.catch_up(turn.n(), edges);
            if let Some(graph) = &mut self.graph {
                graph.most_killers =
                    (turn.spare_bytes() / 4 / KILLER_BYTES).min(MOST_KILLERS as u64) as usize;
            }
        }
        self.graph.as_mut().filter(|_| !self.lost)
    }

    /// Takes in the edges that are new, and says whether the graph is still planar.
    fn catch_up(&mut self, n: u32, edges: &[Edge]) -> bool {
        // One test does for a position that is met in the middle of a game.
        let is_first = self.graph.is_none();
        if is_first && !is_planar(n, edges) {
            return false;
        }
        let graph = self.graph.get_or_insert_with(|| PlanarGraph::new(n, SMALL_TEST));
        for &new in &edges[graph.edges.len()..] {
            if !is_first && graph.kills(new) {
                return false;
            }
            graph.add(new);
        }
        true
    }

    /// Whether Avoider's graph is non-planar already.
    pub fn is_lost(&mut self, turn: &Turn) -> bool {
        self.graph(turn).is_none()
    }

    /// Whether the graph would be non-planar with this edge.
    #[inline]
    pub fn kills(&mut self, turn: &Turn, new: Edge) -> bool {
        self.graph(turn).is_none_or(|graph| graph.kills(new))
    }

    /// A word for each vertex, with a bit for each face that it can lie on. Faces share bits, but an
    /// edge between two vertices with no bit in common is sure to kill planarity.
    pub fn face_marks(&mut self, turn: &Turn) -> Vec<u128> {
        let graph = self.graph(turn);
        (0..turn.n()).map(|v| graph.as_ref().map_or(0, |graph| graph.face_mark(v))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use avoider_basics::rng::Rng;
    use avoider_graphs::graph::Graph;

    /// Grows a planar graph from these pairs, and after each new edge compares some answers with a
    /// test of the whole graph. Returns the size of the frame.
    fn grow(n: u32, pairs: &[Edge], questions: usize, rng: &mut Rng) -> usize {
        let mut graph = PlanarGraph::new(n, rng.pick(&[0, 0, 12, SMALL_TEST]));
        let ask = |graph: &mut PlanarGraph, new: Edge| {
            let kills = !is_planar(n, &[&graph.edges[..], &[new]].concat());
            assert_eq!(graph.kills(new), kills, "{new:?} after {:?}", graph.edges);
            assert!(kills || graph.face_mark(new[0]) & graph.face_mark(new[1]) != 0);
            kills
        };
        for (at, &new) in pairs.iter().enumerate() {
            if !ask(&mut graph, new) {
                graph.add(new);
                let rest = &pairs[at + 1..];
                (0..questions.min(rest.len())).for_each(|_| _ = ask(&mut graph, rng.pick(rest)));
            }
        }
        graph.pieces.frame.links()
    }

    #[test]
    fn answers_are_those_of_a_test_of_the_whole_graph() {
        let mut rng = Rng::new(1);
        let mut framed = 0;
        for _ in 0..400 {
            let n = 5 + rng.below(30) as u32;
            let mut pairs = Graph::complete(n).into_edges();
            // Near pairs first give many blocks and 2-cuts, with rigid parts inside the pieces.
            let spread = rng.pick(&[2, 4, 8, 1000]);
            let clump = rng.pick(&[1, 4, 6]);
            pairs.sort_by_cached_key(|&[u, v]| {
                u64::from(v / clump - u / clump) * 100 + rng.below(100 * spread)
            });
            // Leaving many out keeps the graph from filling up early.
            let share = rng.pick(&[1, 1, 2, 3]);
            let (early, late): (Vec<Edge>, Vec<Edge>) =
                pairs.iter().partition(|_| rng.below(share) == 0);
            framed += usize::from(grow(n, &[early, late].concat(), 20, &mut rng) > 6);
        }
        assert!(framed > 300, "only {framed} graphs had a frame that grew");
    }

    #[test]
    fn a_large_random_graph_lies_mostly_in_its_frame() {
        let mut rng = Rng::new(2);
        let mut pairs = Graph::complete(200).into_edges();
        rng.shuffle(&mut pairs);
        assert!(grow(200, &pairs[..8000], 5, &mut rng) > 200);
    }
}
