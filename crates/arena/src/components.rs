//! The components of Avoider's graph.

use smallvec::SmallVec;

/// All four fields are zero for a lone vertex, so untouched vertices take no memory.
type Node = [u32; 4];
/// The vertex that holds the component's figures, XOR this one.
const LABEL: usize = 0;
/// The next member round the component, XOR this one.
const NEXT: usize = 1;
/// At a label: the size, less one.
const OTHERS: usize = 2;
/// At a label: the lowest member, XOR the label.
const NAME: usize = 3;

pub struct Components {
    nodes: Vec<Node>,
    /// How many components of each size there have ever been.
    made: Vec<u64>,
}

impl Components {
    pub fn new(n: u32) -> Components {
        Components { nodes: vec![[0; 4]; n as usize], made: vec![0, n.into()] }
    }

    #[inline]
    pub fn label(&self, v: u32) -> u32 {
        self.nodes[v as usize][LABEL] ^ v
    }

    #[inline]
    pub fn size(&self, v: u32) -> u32 {
        self.nodes[self.label(v) as usize][OTHERS] + 1
    }

    /// The lowest vertex in the component. Unlike the label, it does not depend on the order of play.
    #[inline]
    pub fn name(&self, v: u32) -> u32 {
        let label = self.label(v);
        self.nodes[label as usize][NAME] ^ label
    }

    #[inline]
    fn next(&self, v: u32) -> u32 {
        self.nodes[v as usize][NEXT] ^ v
    }

    /// The component of `v`. Just after a join, the members of the smaller part come first when
    /// `v` is the label.
    #[inline]
    pub fn members(&self, v: u32) -> impl Iterator<Item = u32> + Clone {
        std::iter::successors(Some(self.next(v)), move |&u| (u != v).then(|| self.next(u)))
    }

    /// The component of `v`, in order.
    pub fn sorted_members(&self, v: u32) -> SmallVec<[u32; 16]> {
        let mut members = SmallVec::<[u32; 16]>::from_iter(self.members(v));
        members.sort_unstable();
        members
    }

    /// Joins two components. Returns the label, and the size of the smaller part; or None if they
    /// were one already.
    pub fn join(&mut self, u: u32, v: u32) -> Option<(u32, u32)> {
        let mut kept = self.label(u);
        let mut gone = self.label(v);
        if kept == gone {
            return None;
        }
        if self.size(kept) < self.size(gone) {
            (kept, gone) = (gone, kept);
        }
        let added = self.size(gone);
        self.nodes[kept as usize][NAME] = self.name(kept).min(self.name(gone)) ^ kept;
        let mut member = gone;
        for _ in 0..added {
            self.nodes[member as usize][LABEL] = kept ^ member;
            member = self.next(member);
        }
        let after_kept = self.next(kept);
        let after_gone = self.next(gone);
        self.nodes[kept as usize][NEXT] = after_gone ^ kept;
        self.nodes[gone as usize][NEXT] = after_kept ^ gone;
        self.nodes[kept as usize][OTHERS] += added;
        let size = self.size(kept) as usize;
        self.made.resize(self.made.len().max(size + 1), 0);
        self.made[size] += 1;
        Some((kept, added))
    }

    pub fn into_made(self) -> Vec<u64> {
        self.made
    }
}
