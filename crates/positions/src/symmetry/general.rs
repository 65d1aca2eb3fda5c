//! A normal form under the automorphisms of any board.
//!
//! A small group is listed, and the least image taken. Under a large one, each point of the base in
//! turn gets the least coloured point that can still go there, with colours that describe the
//! position. Either way the result is an image under an automorphism, which is all that soundness
//! needs.

use avoider_basics::bits::Bits;
use avoider_basics::rng::mix;
use avoider_families::instance::Instance;
use avoider_graphs::automorphisms::{Group, MAX_POINTS, Permutation, compose, identity};
use avoider_graphs::graph::edge;
use avoider_rules::state::Elements;
use rustc_hash::FxHashMap;

/// Up to the symmetries of K6, trying each is quicker than colouring, and gives a true normal form.
const MOST_LISTED: usize = 720;
/// Colours are taken from the sets only if they have at most so many members in all. With more,
/// colouring would cost more than the repeated searches that it saves.
const MOST_MEMBERS: usize = 4096;
const REFINEMENTS: usize = 2;

/// The images of the 16 subsets of four consecutive elements.
type NibbleImages = [Elements; 16];

pub struct General {
    pub group: Group,
    /// The vertices of a graph, or the elements of a board of sets.
    points: usize,
    /// A graph's edges, each of which is an element; or the sets.
    blocks: Vec<Vec<u8>>,
    /// The element on each edge, if the board is a graph.
    edges: Option<FxHashMap<[u32; 2], u8>>,
    /// A small group's permutations, the identity first, each with a table that applies it.
    listed: Vec<(Permutation, Vec<NibbleImages>)>,
}

impl General {
    pub fn new(instance: &Instance) -> General {
        let bytes = |block: &[u32]| Vec::from_iter(block.iter().map(|&point| point as u8));
        let mut general = General {
            group: Group::default(),
            points: 0,
            blocks: Vec::new(),
            edges: None,
            listed: Vec::new(),
        };
        match instance {
            Instance::Graph(graph, _) => {
                general.points = graph.n() as usize;
                general.blocks = graph.edges().iter().map(|ends| bytes(ends)).collect();
                general.edges = Some(graph.edges().iter().copied().zip(0..=u8::MAX).collect());
            }
            Instance::Sets(system) => {
                general.points = system.elements() as usize;
                general.blocks = system.sets().map(bytes).collect();
            }
        }
        general.group = Group::of(general.points, &general.blocks);
        if general.edges.is_none()
            && general.blocks.iter().map(Vec::len).sum::<usize>() > MOST_MEMBERS
        {
            general.blocks.clear();
        }
        if general.group.order() <= MOST_LISTED.into() {
            general.listed = general.list(instance.size());
        }
        general
    }

    fn list(&self, size: usize) -> Vec<(Permutation, Vec<NibbleImages>)> {
        let mut permutations = vec![identity(self.points)];
        for (_, cosets) in &self.group.chain {
            let products = permutations
                .iter()
                .flat_map(|outer| cosets.iter().map(|inner| compose(outer, inner)));
            permutations = products.collect();
        }
        let subset = |nibble: usize, bits: usize| -> Elements {
            let members = (0..4).filter(|bit| bits >> bit & 1 == 1).map(|bit| 4 * nibble + bit);
            members.filter(|&e| e < size).map(|e| e as u8).collect()
        };
        let with_table = |permutation: Permutation| {
            let images =
                |nibble| std::array::from_fn(|bits| self.apply(&permutation, subset(nibble, bits)));
            let table = (0..size.div_ceil(4)).map(images).collect();
            (permutation, table)
        };
        permutations.into_iter().map(with_table).collect()
    }

    /// The image of a set of elements under a permutation of the points.
    #[inline(always)]
    pub fn apply<const N: usize>(&self, permutation: &[u8], set: Bits<N>) -> Bits<N> {
        let moved = |point: u8| permutation[usize::from(point)];
        let Some(edges) = &self.edges else { return set.members().map(moved).collect() };
        let image = |e: u8| {
            let ends = &self.blocks[usize::from(e)];
            edges[&edge(moved(ends[0]).into(), moved(ends[1]).into())]
        };
        set.members().map(image).collect()
    }

    /// The least image under a listed group, and the index of the permutation that gives it.
    #[inline(always)]
    fn least<const N: usize>(&self, sets: [Bits<N>; 2]) -> ([Bits<N>; 2], usize) {
        let mut least = (sets, 0);
        for (index, (_, table)) in self.listed.iter().enumerate().skip(1) {
            let first = look_up(table, sets[0]);
            if first <= least.0[0] {
                least = least.min(([first, look_up(table, sets[1])], index));
            }
        }
        least
    }

    /// A hash for each point, of the position around it.
    fn colors<const N: usize>(&self, sets: [Bits<N>; 2]) -> [u64; MAX_POINTS] {
        let owner =
            |e: usize| 1 + u64::from(sets[0].has(e as u8)) + 2 * u64::from(sets[1].has(e as u8));
        let is_graph = self.edges.is_some();
        let mut colors = [0; MAX_POINTS];
        if !is_graph {
            (0..self.points).for_each(|point| colors[point] = mix(owner(point)));
        }
        for _ in 0..REFINEMENTS {
            let old = colors;
            for (index, block) in self.blocks.iter().enumerate() {
                let own = if is_graph { owner(index) } else { 0 };
                let hash = mix(block
                    .iter()
                    .fold(own, |sum, &point| sum.wrapping_add(old[usize::from(point)])));
                for point in block.iter().map(|&point| usize::from(point)) {
                    colors[point] = colors[point].wrapping_add(hash);
                }
            }
            colors[..self.points].iter_mut().for_each(|color| *color = mix(*color));
        }
        colors
    }

    /// The permutation of the points that gives the normal form.
    pub fn permutation<const N: usize>(&self, sets: [Bits<N>; 2]) -> Permutation {
        if !self.listed.is_empty() {
            return self.listed[self.least(sets).1].0.clone();
        }
        let colors = self.colors(sets);
        // `sources[x]` is the point that goes to x.
        let mut sources = identity(self.points);
        for (base, cosets) in &self.group.chain {
            let source = |coset: &Permutation| sources[usize::from(coset[usize::from(*base)])];
            let best = (0..cosets.len()).min_by_key(|&at| colors[usize::from(source(&cosets[at]))]);
            // The first coset is the identity.
            if let Some(best @ 1..) = best {
                sources = compose(&sources, &cosets[best]);
            }
        }
        let mut images = vec![0; self.points];
        for (image, &source) in sources.iter().enumerate() {
            images[usize::from(source)] = image as u8;
        }
        images
    }

    #[inline(always)]
    pub fn normal<const N: usize>(&self, sets: [Bits<N>; 2]) -> [Bits<N>; 2] {
        if !self.listed.is_empty() {
            return self.least(sets).0;
        }
        let permutation = self.permutation(sets);
        sets.map(|set| self.apply(&permutation, set))
    }
}

/// The image of a set, four elements at a time.
#[inline(always)]
fn look_up<const N: usize>(table: &[NibbleImages], set: Bits<N>) -> Bits<N> {
    let mut image = Bits::EMPTY;
    for (mut word, nibbles) in set.0.into_iter().zip(table.chunks(16)) {
        for images in nibbles {
            image |= images[word as usize % 16].resized();
            word >>= 4;
        }
    }
    image
}
