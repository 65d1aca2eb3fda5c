//! A growing planar graph, cut into *pieces* by a [`Frame`] of which it contains a subdivision.
//!
//! A link's piece is all that reaches the rest only through the link's two ends, and each component
//! of it reaches both. A corner's piece is the corner with all that hangs on it alone. Every other
//! component of the graph is a loose piece. An edge between pieces changes only those, so the work
//! for it does not depend on the rest of the graph.

use super::frame::Frame;
use avoider_graphs::graph::{Edge, edge};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Piece {
    /// Named by one of its vertices.
    Loose(u32),
    Corner(u32),
    Link(Edge),
}

pub struct Pieces {
    pub frame: Frame,
    /// The pieces that are no longer what they were. The owner empties it.
    pub changed: Vec<Piece>,
    around: Vec<Vec<u32>>,
    piece_of: Vec<Piece>,
    /// The number of vertices in each loose piece, by its name.
    sizes: Vec<u32>,
    /// Edges that have been taken out, to be put in again.
    pending: Vec<Edge>,
}

impl Pieces {
    /// A graph with no edges, and so no frame.
    pub fn new(n: u32) -> Pieces {
        Pieces {
            frame: Frame::empty(n),
            changed: Vec::new(),
            around: vec![Vec::new(); n as usize],
            piece_of: (0..n).map(Piece::Loose).collect(),
            sizes: vec![1; n as usize],
            pending: Vec::new(),
        }
    }

    /// A planar graph, with a frame that is grown from the six paths of a subdivided K4 in it.
    pub fn framed(n: u32, edges: &[Edge], paths: &[Vec<u32>]) -> Pieces {
        let mut corners = Vec::from_iter(paths.iter().flat_map(|path| ends(path)));
        corners.sort_unstable();
        corners.dedup();
        let mut pieces = Pieces { frame: Frame::tetrahedron(n, &corners), ..Pieces::new(n) };
        corners.iter().for_each(|&v| pieces.piece_of[v as usize] = Piece::Corner(v));
        paths.iter().for_each(|path| pieces.lay_link(path));
        pieces.put_off(edges);
        pieces.settle();
        pieces.changed.clear();
        pieces
    }

    #[inline]
    pub fn piece_of(&self, v: u32) -> Piece {
        self.piece_of[v as usize]
    }

    /// The vertices that are reached from `starts` by way of those that are `wanted`.
    fn reach(&self, mut starts: Vec<u32>, wanted: impl Fn(u32) -> bool) -> Vec<u32> {
        let mut seen = FxHashSet::from_iter(starts.iter().copied());
        let mut next = 0;
        while let Some(&v) = starts.get(next) {
            starts.extend(self.around[v as usize].iter().filter(|&&u| wanted(u) && seen.insert(u)));
            next += 1;
        }
        starts
    }

    fn members(&self, piece: Piece) -> Vec<u32> {
        let belongs = |v: u32| self.piece_of(v) == piece;
        let starts = match piece {
            Piece::Loose(v) | Piece::Corner(v) => vec![v],
            Piece::Link([s, _]) => {
                self.around[s as usize].iter().copied().filter(|&v| belongs(v)).collect()
            }
        };
        self.reach(starts, belongs)
    }

    /// The edges in a piece, with those from a link's piece to its ends.
    pub fn edges(&self, piece: Piece) -> Vec<Edge> {
        let is_link = matches!(piece, Piece::Link(_));
        let mut edges = Vec::new();
        for v in self.members(piece) {
            let counts = |&&u: &&u32| if self.piece_of(u) == piece { u < v } else { is_link };
            edges.extend(self.around[v as usize].iter().filter(counts).map(|&u| edge(u, v)));
        }
        edges
    }

    /// Adds an edge with which the graph stays planar.
    pub fn add(&mut self, new: Edge) {
        self.pending.push(new);
        self.settle();
    }

    fn settle(&mut self) {
        while let Some([u, v]) = self.pending.pop() {
            self.make_room(u, v);
            self.connect(&[u, v]);
        }
    }

    /// Changes the pieces, and perhaps the frame, so that an edge uv lies in one piece.
    fn make_room(&mut self, u: u32, v: u32) {
        use Piece::{Corner, Link, Loose};
        let [at_u, at_v] = [u, v].map(|end| self.piece_of(end));
        self.changed.extend([at_u, at_v]);
        match (at_u, at_v) {
            _ if at_u == at_v => {}
            (Loose(a), Loose(b)) => {
                let is_smaller = self.sizes[a as usize] < self.sizes[b as usize];
                let (moved, kept) = if is_smaller { (u, b) } else { (v, a) };
                self.sizes[kept as usize] = self.sizes[a as usize] + self.sizes[b as usize];
                self.move_branch(moved, Loose(kept));
            }
            (Loose(_), _) => self.move_branch(u, at_v),
            (_, Loose(_)) => self.move_branch(v, at_u),
            (Corner(end), Link(link)) if link.contains(&end) => self.move_branch(u, at_v),
            (Link(link), Corner(end)) if link.contains(&end) => self.move_branch(v, at_u),
            _ => {
                let link = edge(self.corner_for(u), self.corner_for(v));
                if !self.frame.has_link(link) {
                    self.frame.add_link(link);
                }
                self.changed.push(Link(link));
                self.move_branch(u, Link(link));
                self.move_branch(v, Link(link));
            }
        }
    }

    /// Moves `v` to another piece, with all that it reaches in its own without passing a corner. A
    /// corner stays where it is.
    fn move_branch(&mut self, v: u32, to: Piece) {
        let from = self.piece_of(v);
        let mut moving = vec![v];
        while let Some(v) = moving.pop() {
            if self.piece_of(v) == from && from != Piece::Corner(v) {
                self.piece_of[v as usize] = to;
                moving.extend(&self.around[v as usize]);
            }
        }
    }

    /// The corner on which `v` hangs. If `v` is in a link's piece, that is first cut back to a tripod
    /// from `v` and the link's ends, whose centre becomes a corner.
    fn corner_for(&mut self, v: u32) -> u32 {
        let link = match self.piece_of(v) {
            Piece::Link(link) => link,
            Piece::Corner(corner) | Piece::Loose(corner) => return corner,
        };
        let paths = self.paths_to_ends(v, link);
        let shared = paths[0].iter().zip(&paths[1]).take_while(|(a, b)| a == b).count();
        let stem = &paths[0][..shared];
        let centre = stem[shared - 1];

        let mut edges = self.edges(Piece::Link(link));
        edges.extend(self.around[link[0] as usize].contains(&link[1]).then_some(link));
        for member in self.members(Piece::Link(link)) {
            self.piece_of[member as usize] = Piece::Loose(member);
            self.sizes[member as usize] = 1;
        }
        for &[a, b] in &edges {
            self.around[a as usize].retain(|&other| other != b);
            self.around[b as usize].retain(|&other| other != a);
        }

        self.frame.subdivide(link, centre);
        stem.iter().for_each(|&u| self.piece_of[u as usize] = Piece::Corner(centre));
        self.connect(stem);
        paths.iter().for_each(|path| self.lay_link(&path[shared - 1..]));
        self.put_off(&edges);
        centre
    }

    /// Paths through a link's piece from `start` to each end, which never meet again once they part.
    fn paths_to_ends(&self, start: u32, link: Edge) -> [Vec<u32>; 2] {
        let mut parents = FxHashMap::from_iter([(start, start)]);
        let mut stack = vec![start];
        while let Some(v) = stack.pop() {
            for &u in &self.around[v as usize] {
                parents.entry(u).or_insert_with(|| {
                    stack.extend((!link.contains(&u)).then_some(u));
                    v
                });
            }
        }
        link.map(|end| {
            let back = std::iter::successors(Some(end), |&v| (v != start).then(|| parents[&v]));
            Vec::from_iter(back).into_iter().rev().collect()
        })
    }

    /// Makes a path between two corners the piece of their link.
    fn lay_link(&mut self, path: &[u32]) {
        let inner = &path[1..path.len() - 1];
        inner.iter().for_each(|&v| self.piece_of[v as usize] = Piece::Link(ends(path)));
        self.connect(path);
    }

    fn connect(&mut self, path: &[u32]) {
        for pair in path.windows(2) {
            self.around[pair[0] as usize].push(pair[1]);
            self.around[pair[1] as usize].push(pair[0]);
        }
    }

    /// Leaves for later those of these edges that are not in the graph.
    fn put_off(&mut self, edges: &[Edge]) {
        self.pending.extend(edges.iter().filter(|[u, v]| !self.around[*u as usize].contains(v)));
    }
}

fn ends(path: &[u32]) -> Edge {
    edge(path[0], path[path.len() - 1])
}
