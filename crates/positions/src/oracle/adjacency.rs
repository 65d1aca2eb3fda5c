//! The remaining families of graphs, tested directly on each vertex's set of neighbours.

use super::clock::Clock;
use super::edges::{Adjacency, Edges, Vertices};
use super::influence::Influence;
use super::interface::Oracle;
use avoider_basics::bits::Bits;
use avoider_families::instance::Instance;
use avoider_families::{Family, left_right};

/// Above this, plain backtracking loses to the searches that judge large graphs.
const MOST_BACKTRACKED: usize = 16;

/// About what a test that does not backtrack costs, in the steps that a [`Clock`] counts.
const STEPS_PER_TEST: usize = 32;
/// The same for one branch of a test that does.
const STEPS_PER_BRANCH: usize = 2;

/// The plain definition, for what nothing faster covers.
pub struct Defined(pub Instance);

impl<const N: usize> Oracle<N> for Defined {
    fn contains(&self, set: Bits<N>, clock: &Clock) -> bool {
        clock.run(|budget| self.0.contains_within(set.resized(), budget))
    }
}

pub struct ByAdjacency<const N: usize> {
    edges: Edges<N>,
    family: Family,
    /// Edges at a vertex of lower degree are in no minimal graph of the family.
    least_degree: u32,
    is_spanning: bool,
    defined: Defined,
}

impl<const N: usize> ByAdjacency<N> {
    pub fn new(edges: Edges<N>, family: &Family, instance: &Instance) -> Self {
        ByAdjacency {
            edges,
            family: family.clone(),
            least_degree: family.traits().least_degree as u32,
            is_spanning: family.traits().is_spanning,
            defined: Defined(instance.clone()),
        }
    }

    fn degrees(&self, set: Bits<N>) -> impl Iterator<Item = usize> {
        self.edges.stars.iter().map(move |&star| (star & set).count() as usize)
    }

    /// The edges at the vertices whose degree in `own` passes a test.
    fn stars_where(&self, own: Bits<N>, test: impl Fn(usize) -> bool) -> Bits<N> {
        let chosen = self.edges.stars.iter().filter(|&&star| test((star & own).count() as usize));
        chosen.fold(Bits::EMPTY, |all, &star| all | star)
    }
}

impl<const N: usize> Oracle<N> for ByAdjacency<N> {
    fn contains(&self, set: Bits<N>, clock: &Clock) -> bool {
        if !clock.allows(STEPS_PER_TEST) {
            return false;
        }
        let set = self.edges.core(set, self.least_degree);
        let all = self.edges.vertices;
        let n = self.edges.stars.len();
        let is_small = (3..=MOST_BACKTRACKED).contains(&n);
        let has_degrees = |least: usize| self.degrees(set).all(|degree| degree >= least);
        let around = || self.edges.adjacency(set);
        // K3,3 has nine edges, and K_t has t(t − 1)/2.
        match self.family {
            Family::MinDegree(least) => has_degrees(least),
            Family::Touches(least) => {
                self.degrees(set).filter(|&degree| degree > 0).count() >= least
            }
            Family::NonPlanar => set.count() >= 9 && !is_planar(around(), all),
            Family::Minor(t @ 4..) if (set.count() as usize) < t * (t - 1) / 2 => false,
            Family::Minor(4) => !kernel(&mut around(), all).is_empty(),
            Family::Minor(5..) if is_planar(around(), all) => false,
            Family::NonColorable(k) if is_small => {
                let classes = &mut [Vertices::EMPTY; MOST_BACKTRACKED][..k.min(MOST_BACKTRACKED)];
                !set.is_empty() && !can_color(&around(), all, classes, clock)
            }
            Family::PerfectMatching if is_small => {
                n.is_multiple_of(2) && has_degrees(1) && can_match(&around(), all, clock)
            }
            Family::Hamiltonian if is_small => {
                let around = around();
                has_degrees(2) && has_path(&around, around[0], all.without(0), around[0], clock)
            }
            Family::HamiltonianPath if is_small => {
                has_degrees(1) && has_path(&around(), all, all, all, clock)
            }
            _ => self.defined.contains(set, clock),
        }
    }

    fn is_slow(&self) -> bool {
        !matches!(self.family, Family::MinDegree(_) | Family::Touches(_))
    }

    fn live(&self, own: Bits<N>, free: Bits<N>, clock: &Clock) -> Bits<N> {
        // In these two families an edge matters only at a vertex that still lacks one.
        let lacking = |least: usize| own | free & self.stars_where(own, |degree| degree < least);
        match self.family {
            _ if !self.contains(own | free, clock) => Bits::EMPTY,
            Family::MinDegree(least) => lacking(least),
            Family::Touches(_) => lacking(1),
            _ => self.edges.core(own | free, self.least_degree),
        }
    }

    /// Where only the touched vertices matter, the edges among them stand for `own`.
    fn representative(&self, own: Bits<N>, free: Bits<N>) -> (Bits<N>, bool) {
        if !matches!(self.family, Family::MinDegree(1) | Family::Touches(_)) {
            return (own, false);
        }
        let at_touched = self.stars_where(own, |degree| degree > 0);
        let at_untouched = self.stars_where(own, |degree| degree == 0);
        (at_touched - at_untouched - free, false)
    }

    fn weigh(&self, own: Bits<N>, free: Bits<N>, influence: &mut Influence<N>) {
        match self.is_spanning || matches!(self.family, Family::Touches(_)) {
            true => self.edges.weigh_spanning(own, free, influence),
            false => self.edges.weigh_dense(own, free, influence),
        }
    }
}

/// Deletes or suppresses vertices of degree at most two, and returns those that remain. That keeps
/// planarity, and by Dirac's theorem some remain exactly if there is a K4 minor.
fn kernel(around: &mut Adjacency, mut left: Vertices) -> Vertices {
    while let Some(v) = left.members().find(|&v| around[v].count() <= 2) {
        let near = std::mem::take(&mut around[v]);
        for u in near.members() {
            around[u] = around[u].without(v) | near.without(u);
        }
        left = left.without(v);
    }
    left
}

fn is_planar(mut around: Adjacency, all: Vertices) -> bool {
    let left = kernel(&mut around, all);
    let order = left.count();
    let size = left.members().map(|v| around[v].count()).sum::<u32>() / 2;
    if order <= 5 {
        // Only K5 itself is not planar.
        return size < 10;
    } else if size > 3 * order - 6 {
        return false;
    }
    let below =
        |v: u8| around[v].members().take_while(move |&u| u < v).map(move |u| [u, v].map(u32::from));
    let edges = Vec::from_iter(left.members().flat_map(below));
    left_right::is_planar(edges[edges.len() - 1][1] + 1, &edges)
}

/// Whether the vertices `left` can be added to the colour classes.
fn can_color(around: &Adjacency, left: Vertices, classes: &mut [Vertices], clock: &Clock) -> bool {
    let choices = |&v: &u8| classes.iter().filter(|class| !class.meets(around[v])).count();
    let Some(v) = left.members().filter(|&v| !around[v].is_empty()).min_by_key(choices) else {
        return true;
    };
    for at in 0..classes.len() {
        let class = classes[at];
        if !class.meets(around[v]) {
            classes[at] = class.with(v);
            if clock.allows(STEPS_PER_BRANCH) && can_color(around, left.without(v), classes, clock)
            {
                return true;
            }
            classes[at] = class;
        }
        // The empty classes are all alike.
        if class.is_empty() {
            break;
        }
    }
    false
}

/// Whether the vertices `left` have a perfect matching.
fn can_match(around: &Adjacency, left: Vertices, clock: &Clock) -> bool {
    let Some(v) = left.lowest() else { return true };
    let others = left.without(v);
    let mut partners = (around[v] & others).members();
    partners.any(|u| clock.allows(STEPS_PER_BRANCH) && can_match(around, others.without(u), clock))
}

/// Whether a path through all of `left` starts in `first` and ends in `last`.
fn has_path(
    around: &Adjacency,
    first: Vertices,
    left: Vertices,
    last: Vertices,
    clock: &Clock,
) -> bool {
    if !left.has_several() || !left.meets(last) {
        return (left & first).meets(last);
    }
    // A vertex with one neighbour left has to be an end.
    let ends: Vertices = left.members().filter(|&v| !(around[v] & left).has_several()).collect();
    let starts = match ends.count() {
        0 | 1 => first & left,
        2 => first & ends,
        _ => return false,
    };
    clock.allows(STEPS_PER_BRANCH)
        && starts.members().any(|v| has_path(around, around[v], left.without(v), last, clock))
}
