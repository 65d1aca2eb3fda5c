//! A normal form under the automorphisms of any board.
//!
//! A small group is listed, and the least image taken. Under a large one, each point of the base in
//! turn gets the least coloured point that can still go there, with colours that describe the
//! position. Either way the result is an image under an automorphism, which is all that soundness
//! needs.

use crate::word::Word;
use avoider_core::automorphisms::{Group, MAX_POINTS, Permutation, compose, identity};
use avoider_core::graph::edge;
use avoider_core::instance::Instance;
use avoider_core::rng::mix;
use rustc_hash::FxHashMap;

const MOST_LISTED: usize = 720;
/// Colours are taken from the sets only if they have at most so many members in all.
const MOST_MEMBERS: usize = 4096;

pub struct General {
    pub group: Group,
    points: usize,
    /// A graph's edges, each of which is an element; or the sets, whose points are the elements.
    blocks: Vec<Vec<u8>>,
    edges: Option<FxHashMap<[u32; 2], u8>>,
    /// A small group's permutations.
    listed: Vec<Permutation>,
    /// For each of those, each group of four elements and each subset of it: the image.
    images: Vec<u128>,
    nibbles: usize,
}

impl General {
    pub fn new(instance: &Instance) -> General {
        let bytes = |block: &[u32]| block.iter().map(|&point| point as u8).collect();
        let (points, mut blocks, edges): (_, Vec<Vec<u8>>, _) = match instance {
            Instance::Graph(graph, _) => {
                let edges = graph.edges().iter().copied().zip(0..).collect();
                (
                    graph.n() as usize,
                    graph.edges().iter().map(|ends| bytes(ends)).collect(),
                    Some(edges),
                )
            }
            Instance::Sets(system) => {
                (system.elements() as usize, system.sets().map(bytes).collect(), None)
            }
        };
        let group = Group::of(points, &blocks);
        if edges.is_none() && blocks.iter().map(Vec::len).sum::<usize>() > MOST_MEMBERS {
            blocks.clear();
        }
        let mut listed =
            Vec::from_iter((group.order() <= MOST_LISTED.into()).then(|| identity(points)));
        for (_, cosets) in &group.chain {
            listed = listed
                .iter()
                .flat_map(|outer| cosets.iter().map(|inner| compose(outer, inner)))
                .collect();
        }
        let nibbles = instance.size().div_ceil(4);
        let general = General { group, points, blocks, edges, listed, images: Vec::new(), nibbles };
        let parts = (0..16 * nibbles).map(|at| (at as u128 % 16) << (at / 16 * 4) & instance.all());
        let images = general
            .listed
            .iter()
            .flat_map(|points| parts.clone().map(|part| general.apply(points, part)))
            .collect();
        General { images, ..general }
    }

    /// The image of a set of elements under a permutation of the points.
    #[inline(always)]
    pub fn apply<W: Word>(&self, permutation: &[u8], set: W) -> W {
        let moved = |point: u8| permutation[usize::from(point)];
        W::of(set.members().map(|e| match &self.edges {
            Some(edges) => {
                edges[&edge(
                    moved(self.blocks[usize::from(e)][0]).into(),
                    moved(self.blocks[usize::from(e)][1]).into(),
                )]
            }
            None => moved(e),
        }))
    }

    /// The least image under a listed group, and the index of the permutation that gives it.
    #[inline(always)]
    fn least<W: Word>(&self, sets: [W; 2]) -> ([W; 2], usize) {
        let mut least = (sets, 0);
        for (index, images) in self.images.chunks_exact(16 * self.nibbles).enumerate().skip(1) {
            let image = |set: W| {
                let parts = images.chunks_exact(16).scan(set.wide(), |rest, images| {
                    Some(images[std::mem::replace(rest, *rest >> 4) as usize % 16])
                });
                parts.fold(W::EMPTY, |image, part| image | W::narrow(part))
            };
            let first = image(sets[0]);
            if first <= least.0[0] {
                least = least.min(([first, image(sets[1])], index));
            }
        }
        least
    }

    fn colors<W: Word>(&self, sets: [W; 2]) -> [u64; MAX_POINTS] {
        let state =
            |e: usize| 1 + u64::from(sets[0].has(e as u8)) + 2 * u64::from(sets[1].has(e as u8));
        let mut colors = [0; MAX_POINTS];
        (0..self.points)
            .filter(|_| self.edges.is_none())
            .for_each(|point| colors[point] = mix(state(point)));
        for _ in 0..2 {
            let old = colors;
            for (index, block) in self.blocks.iter().enumerate() {
                let own = if self.edges.is_some() { state(index) } else { 0 };
                let hash = mix(block
                    .iter()
                    .fold(own, |sum, &point| sum.wrapping_add(old[usize::from(point)])));
                block.iter().for_each(|&point| {
                    colors[usize::from(point)] = colors[usize::from(point)].wrapping_add(hash)
                });
            }
            colors[..self.points].iter_mut().for_each(|color| *color = mix(*color));
        }
        colors
    }

    /// The permutation of the points that gives the normal form.
    pub fn permutation<W: Word>(&self, sets: [W; 2]) -> Permutation {
        if !self.listed.is_empty() {
            return self.listed[self.least(sets).1].clone();
        }
        // `sources[x]` is the point that goes to x.
        let (colors, mut sources) = (self.colors(sets), identity(self.points));
        for (base, cosets) in &self.group.chain {
            let color = |&at: &usize| {
                colors[usize::from(sources[usize::from(cosets[at][usize::from(*base)])])]
            };
            if let Some(best @ 1..) = (0..cosets.len()).min_by_key(color) {
                sources = compose(&sources, &cosets[best]);
            }
        }
        let mut images = vec![0; self.points];
        sources
            .iter()
            .enumerate()
            .for_each(|(image, &source)| images[usize::from(source)] = image as u8);
        images
    }

    #[inline(always)]
    pub fn normal<W: Word>(&self, sets: [W; 2]) -> [W; 2] {
        if !self.listed.is_empty() {
            return self.least(sets).0;
        }
        let permutation = self.permutation(sets);
        sets.map(|set| self.apply(&permutation, set))
    }
}
