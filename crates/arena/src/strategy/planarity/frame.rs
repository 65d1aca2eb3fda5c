//! A 3-connected plane graph that grows. Its vertices are called *corners* and its edges *links*.
//!
//! By Whitney's theorem it has only this one drawing. It stays 3-connected when a link is added
//! between two corners, or points on links, that do not lie on one link (Barnette and Grünbaum).

use avoider_graphs::graph::{Edge, edge};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

pub struct Frame {
    /// The corners around each face, in order.
    faces: Vec<Vec<u32>>,
    /// The faces at each vertex; none unless it is a corner.
    faces_at: Vec<SmallVec<[u32; 4]>>,
    links: FxHashSet<Edge>,
}

impl Frame {
    /// A frame with no corners among `n` vertices.
    pub fn empty(n: u32) -> Frame {
        let faces_at = vec![SmallVec::new(); n as usize];
        Frame { faces: Vec::new(), faces_at, links: FxHashSet::default() }
    }

    /// K4 on these corners.
    pub fn tetrahedron(n: u32, corners: &[u32]) -> Frame {
        let mut frame = Frame::empty(n);
        for &opposite in corners {
            let others = Vec::from_iter(corners.iter().copied().filter(|&v| v != opposite));
            frame.links.extend(others.iter().map(|&v| edge(v, opposite)));
            frame.add_face(others);
        }
        frame
    }

    fn add_face(&mut self, corners: Vec<u32>) {
        corners.iter().for_each(|&v| self.faces_at[v as usize].push(self.faces.len() as u32));
        self.faces.push(corners);
    }

    pub fn links(&self) -> usize {
        self.links.len()
    }

    pub fn has_link(&self, link: Edge) -> bool {
        self.links.contains(&link)
    }

    /// The faces that have all these corners. One that has both ends of a link has the link too.
    #[inline]
    pub fn faces_with<const N: usize>(&self, corners: [u32; N]) -> impl Iterator<Item = u32> {
        self.faces_at[corners[0] as usize].iter().copied().filter(move |face| {
            corners[1..].iter().all(|&v| self.faces_at[v as usize].contains(face))
        })
    }

    /// Puts a new corner on a link. A new link at that corner has to follow.
    pub fn subdivide(&mut self, [s, t]: Edge, corner: u32) {
        let sides = SmallVec::from_iter(self.faces_with([s, t]));
        for &face in &sides {
            let around = &mut self.faces[face as usize];
            let [first, last] = places(around, [s, t]);
            around.insert(if last == first + 1 { last } else { 0 }, corner);
        }
        self.faces_at[corner as usize] = sides;
        self.links.remove(&[s, t]);
        self.links.extend([edge(s, corner), edge(corner, t)]);
    }

    /// Draws a new link across the face that its ends share.
    pub fn add_link(&mut self, link: Edge) {
        let face = self.faces_with(link).next().expect("the graph stays planar");
        let around = &mut self.faces[face as usize];
        let [first, last] = places(around, link);
        let cut_off = around[first..=last].to_vec();
        for v in around.drain(first + 1..last) {
            self.faces_at[v as usize].retain(|other| *other != face);
        }
        self.add_face(cut_off);
        self.links.insert(link);
    }
}

/// Where two corners stand around a face, the earlier first.
fn places(around: &[u32], corners: [u32; 2]) -> [usize; 2] {
    let place = |corner| around.iter().position(|&v| v == corner).expect("the face has the corner");
    let [a, b] = corners.map(place);
    [a.min(b), a.max(b)]
}
