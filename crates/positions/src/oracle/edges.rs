//! A board graph on at most 64 vertices, with sets of edges and of vertices as bits.

use super::influence::Influence;
use avoider_basics::bits::Bits;
use avoider_basics::per_element::PerElement;
use avoider_graphs::graph::Graph;

/// In a guess at an edge's weight, an owned edge at its end counts for so many free ones. These
/// gave the fewest positions on K7 and K8.
const OWNED_IF_DENSE: f32 = 3.0;
const OWNED_IF_SPANNING: f32 = 4.0;

pub type Vertices = Bits<1>;

/// Each vertex's neighbours.
pub type Adjacency = PerElement<Vertices, 1>;

pub struct Edges<const N: usize> {
    pub vertices: Vertices,
    ends: PerElement<[u8; 2], N>,
    /// The edges at each vertex.
    pub stars: Vec<Bits<N>>,
}

/// A component of a set of edges.
#[derive(Clone, Copy)]
pub struct Component<const N: usize> {
    /// Its least vertex.
    pub root: u8,
    /// The board's edges with both ends in it.
    pub inside: Bits<N>,
    /// Those with one end in it.
    pub leaving: Bits<N>,
    /// The edges inside that join two vertices at distances of equal parity from a root.
    pub even: Bits<N>,
    /// The board's edges with exactly one end among its vertices of one such parity.
    pub side: Bits<N>,
}

impl<const N: usize> Edges<N> {
    pub fn new(graph: &Graph) -> Option<Self> {
        let n = Some(graph.n() as usize).filter(|&n| n <= 64)?;
        let mut edges = Edges {
            vertices: Bits::below(n),
            ends: PerElement::filled([0; 2]),
            stars: vec![Bits::EMPTY; n],
        };
        for (e, ends) in graph.edges().iter().enumerate() {
            edges.ends[e as u8] = ends.map(|v| v as u8);
            ends.iter().for_each(|&v| edges.stars[v as usize] |= Bits::single(e as u8));
        }
        Some(edges)
    }

    #[inline(always)]
    pub fn adjacency(&self, set: Bits<N>) -> Adjacency {
        let mut around = Adjacency::filled(Bits::EMPTY);
        for [u, v] in set.members().map(|e| self.ends[e]) {
            around[u] |= Bits::single(v);
            around[v] |= Bits::single(u);
        }
        around
    }

    #[inline(always)]
    pub fn components(&self, set: Bits<N>) -> impl Iterator<Item = Component<N>> {
        let mut unseen = self.vertices;
        std::iter::from_fn(
            #[inline(always)]
            move || Some(self.component(unseen.lowest()?, set, &mut unseen)),
        )
    }

    /// Searches outward from a root, a layer at a time, and takes what it finds out of `unseen`.
    #[inline(always)]
    fn component(&self, root: u8, set: Bits<N>, unseen: &mut Vertices) -> Component<N> {
        let mut layer = Vertices::single(root);
        let mut touched = Bits::EMPTY;
        // The edges with exactly one end in the layers of this one's parity, and of the other.
        // An edge with both ends there cancels out of the sum of their stars.
        let mut this_side = Bits::EMPTY;
        let mut other_side = Bits::EMPTY;
        while !layer.is_empty() {
            *unseen -= layer;
            let mut stars = Bits::EMPTY;
            for v in layer.members() {
                stars |= self.stars[usize::from(v)];
                this_side = this_side ^ self.stars[usize::from(v)];
            }
            layer = Bits::EMPTY;
            for [u, v] in ((stars & set) - touched).members().map(|e| self.ends[e]) {
                layer |= Vertices::single(u).with(v) & *unseen;
            }
            touched |= stars;
            std::mem::swap(&mut this_side, &mut other_side);
        }
        let leaving = this_side ^ other_side;
        Component {
            root,
            inside: touched - leaving,
            leaving,
            even: touched - (this_side | other_side),
            side: this_side,
        }
    }

    /// The edges left when vertices of degree below `least` are removed, over and over.
    #[inline(always)]
    pub fn core(&self, mut set: Bits<N>, least: u32) -> Bits<N> {
        loop {
            let before = set;
            for &star in &self.stars {
                set -= if (set & star).count() < least { star } else { Bits::EMPTY };
            }
            if set == before {
                return set;
            }
        }
    }

    /// Weighs each free edge by a score of each of its ends, given that end's owned and free degree.
    #[inline(always)]
    fn weigh(
        &self,
        own: Bits<N>,
        free: Bits<N>,
        influence: &mut Influence<N>,
        score: impl Fn(f32, f32) -> f32,
    ) {
        let mut scores = PerElement::<f32, 1>::filled(0.0);
        for (v, &star) in self.stars.iter().enumerate() {
            scores[v as u8] = score((own & star).count() as f32, (free & star).count() as f32);
        }
        for e in free.members() {
            let [u, v] = self.ends[e];
            influence.weights[e] = scores[u] * scores[v];
        }
    }

    /// For families that need dense spots: edges between busy vertices matter most.
    #[inline(always)]
    pub fn weigh_dense(&self, own: Bits<N>, free: Bits<N>, influence: &mut Influence<N>) {
        self.weigh(own, free, influence, |own, free| OWNED_IF_DENSE * own + free);
    }

    /// For families that need every vertex: edges at poor vertices matter most.
    #[inline(always)]
    pub fn weigh_spanning(&self, own: Bits<N>, free: Bits<N>, influence: &mut Influence<N>) {
        self.weigh(own, free, influence, |own, free| {
            1.0 + 1.0 / (1.0 + OWNED_IF_SPANNING * own + free)
        });
    }
}
