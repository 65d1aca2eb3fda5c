//! The left-right planarity test of de Fraysseix and Rosenstiehl, in linear time.
//!
//! A depth-first search orients the edges. The graph is planar exactly when its back edges can be
//! put left and right of the tree so that none cross. The second search gathers those constraints
//! on a stack of conflicting pairs of intervals, and the third turns the sides into rotations.

use avoider_graphs::graph::{Edge, NONE};

/// Whether the simple graph with these edges on `0..n` is planar.
pub fn is_planar(n: u32, edges: &[Edge]) -> bool {
    Test::run(n, edges).is_some()
}

/// Each vertex's neighbours in clockwise order in some plane drawing, if there is one.
pub fn embed(n: u32, edges: &[Edge]) -> Option<Vec<Vec<u32>>> {
    Test::run(n, edges).map(Test::rotations)
}

/// An edge as the first search directs it.
#[derive(Clone)]
struct Arc {
    from: u32,
    to: u32,
    /// The least and second least heights that it or the subtree above it returns to.
    low: u32,
    second: u32,
    /// A back edge that returns to `low`.
    lowest: u32,
    /// The arc whose side this one's is relative to.
    reference: u32,
    flipped: bool,
    /// The size of the stack when the arc was entered.
    bottom: u32,
}

/// Back edges that go on one side, chained by `reference` from `high` down to `low`.
#[derive(Clone, Copy)]
struct Interval {
    low: u32,
    high: u32,
}

const EMPTY: Interval = Interval { low: NONE, high: NONE };

impl Interval {
    fn is_empty(self) -> bool {
        self.high == NONE
    }
}

/// Lists of arcs by vertex, each with a cursor.
struct Lists {
    next: Vec<u32>,
    ends: Vec<u32>,
    arcs: Vec<u32>,
}

impl Lists {
    fn new(n: usize, items: impl Iterator<Item = (u32, u32)> + Clone) -> Lists {
        let mut ends = vec![0; n];
        items.clone().for_each(|(v, _)| ends[v as usize] += 1);
        (1..n).for_each(|v| ends[v] += ends[v - 1]);
        let mut next = ends.clone();
        let mut arcs = vec![0; ends.last().map_or(0, |&m| m as usize)];
        for (v, arc) in items {
            next[v as usize] -= 1;
            arcs[next[v as usize] as usize] = arc;
        }
        Lists { next, ends, arcs }
    }

    fn rest(&self, v: u32) -> &[u32] {
        &self.arcs[self.next[v as usize] as usize..self.ends[v as usize] as usize]
    }

    fn take(&mut self, v: u32) -> Option<u32> {
        let arc = *self.rest(v).first()?;
        self.next[v as usize] += 1;
        Some(arc)
    }
}

struct Test {
    arcs: Vec<Arc>,
    height: Vec<u32>,
    /// The tree arc into each vertex.
    parent: Vec<u32>,
    /// Pairs of intervals, `[left, right]`, that must go on opposite sides.
    stack: Vec<[Interval; 2]>,
}

enum Step {
    Enter(u32),
    Leave(u32),
}

impl Test {
    fn run(n: u32, edges: &[Edge]) -> Option<Test> {
        if n >= 3 && edges.len() > 3 * n as usize - 6 {
            return None;
        }
        let low = 0;
        let second = 0;
        let lowest = NONE;
        let reference = NONE;
        let blank =
            Arc { from: NONE, to: NONE, low, second, lowest, reference, flipped: false, bottom: 0 };
        let mut test = Test {
            arcs: vec![blank; edges.len()],
            height: vec![NONE; n as usize],
            parent: vec![NONE; n as usize],
            stack: Vec::new(),
        };
        test.orient(edges);
        test.constrain().then_some(test)
    }

    fn arc(&self, arc: u32) -> &Arc {
        &self.arcs[arc as usize]
    }

    fn is_tree(&self, arc: u32) -> bool {
        self.parent[self.arc(arc).to as usize] == arc
    }

    fn orient(&mut self, edges: &[Edge]) {
        let ends = edges.iter().zip(0..).flat_map(|(&[u, v], arc)| [(u, arc), (v, arc)]);
        let mut lists = Lists::new(self.height.len(), ends);
        for mut v in 0..self.height.len() as u32 {
            if self.height[v as usize] != NONE {
                continue;
            }
            self.height[v as usize] = 0;
            loop {
                let Some(id) = lists.take(v) else {
                    let id = self.parent[v as usize];
                    if id == NONE {
                        break;
                    }
                    v = self.arc(id).from;
                    self.pass_lows_down(id);
                    continue;
                };
                let arc = &mut self.arcs[id as usize];
                let here = self.height[v as usize];
                if arc.from != NONE {
                    continue;
                }
                let to = edges[id as usize][0] ^ edges[id as usize][1] ^ v;
                arc.from = v;
                arc.to = to;
                arc.second = here;
                arc.low = here.min(self.height[to as usize]);
                if self.height[to as usize] == NONE {
                    self.parent[to as usize] = id;
                    self.height[to as usize] = here + 1;
                    v = to;
                } else {
                    self.pass_lows_down(id);
                }
            }
        }
    }

    fn pass_lows_down(&mut self, id: u32) {
        let Arc { from, low, second, .. } = *self.arc(id);
        if let Some(below) = self.arcs.get_mut(self.parent[from as usize] as usize) {
            let least = low.min(below.low);
            let all = [low, second, below.low, below.second];
            below.second = all.into_iter().filter(|&h| h > least).min().unwrap_or(least);
            below.low = least;
        }
    }

    /// The arcs out of each vertex, outermost first, with those on the left mirrored.
    fn by_nesting(&self) -> Lists {
        let tails = self.arcs.iter().zip(0..).map(|(arc, id)| (arc.from, id));
        let mut lists = Lists::new(self.height.len(), tails);
        for (&start, &end) in lists.next.iter().zip(&lists.ends) {
            lists.arcs[start as usize..end as usize].sort_by_key(|&id| {
                let arc = self.arc(id);
                let depth =
                    2 * i64::from(arc.low) + i64::from(arc.second < self.height[arc.from as usize]);
                if arc.flipped { -depth } else { depth }
            });
        }
        lists
    }

    /// Walks the forest again in the order of `lists`, until `visit` returns false.
    fn walk(&mut self, mut lists: Lists, mut visit: impl FnMut(&mut Test, Step) -> bool) -> bool {
        for root in 0..self.height.len() as u32 {
            let mut v = root;
            while self.height[root as usize] == 0 {
                let id = match lists.take(v) {
                    Some(id) if !visit(self, Step::Enter(id)) => return false,
                    Some(id) if self.is_tree(id) => {
                        v = self.arc(id).to;
                        continue;
                    }
                    Some(id) => id,
                    None if v == root => break,
                    None => self.parent[v as usize],
                };
                v = self.arc(id).from;
                if !visit(self, Step::Leave(id)) {
                    return false;
                }
            }
        }
        true
    }

    fn constrain(&mut self) -> bool {
        self.walk(self.by_nesting(), |test, step| match step {
            Step::Enter(id) => {
                test.arcs[id as usize].bottom = test.stack.len() as u32;
                if !test.is_tree(id) {
                    test.arcs[id as usize].lowest = id;
                    test.stack.push([EMPTY, Interval { low: id, high: id }]);
                }
                true
            }
            Step::Leave(id) => {
                if test.is_tree(id) {
                    test.drop_returned(id);
                }
                let Arc { from, low, lowest, .. } = *test.arc(id);
                let below = test.parent[from as usize];
                if low >= test.height[from as usize] {
                    true
                } else if test.arc(below).lowest == NONE {
                    test.arcs[below as usize].lowest = lowest;
                    true
                } else {
                    test.merge(id, below).is_some()
                }
            }
        })
    }

    /// Hangs `lower` under `upper`.
    fn extend(&mut self, upper: &mut Interval, lower: Interval) {
        if upper.is_empty() {
            *upper = lower;
        } else if !lower.is_empty() {
            self.arcs[upper.low as usize].reference = lower.high;
            upper.low = lower.low;
        }
    }

    /// Puts the back edges of `id` on one side, and the earlier ones that they cross on the other.
    fn merge(&mut self, id: u32, below: u32) -> Option<()> {
        let mut left = EMPTY;
        let mut right = EMPTY;
        while self.stack.len() > self.arc(id).bottom as usize {
            let own = match self.stack.pop()? {
                [none, own] | [own, none] if none.is_empty() => own,
                _ => return None,
            };
            if self.arc(own.low).low > self.arc(below).low {
                self.extend(&mut right, own);
            } else {
                self.arcs[own.low as usize].reference = self.arc(below).lowest;
            }
        }
        while let Some(&pair) = self.stack.last() {
            let crosses =
                |side: Interval| !side.is_empty() && self.arc(side.high).low > self.arc(id).low;
            let (crossing, clear) = match pair.map(crosses) {
                [false, false] => break,
                [true, true] => return None,
                [true, false] => (pair[0], pair[1]),
                [false, true] => (pair[1], pair[0]),
            };
            self.stack.pop();
            self.extend(&mut right, clear);
            self.extend(&mut left, crossing);
        }
        if !left.is_empty() || !right.is_empty() {
            self.stack.push([left, right]);
        }
        Some(())
    }

    /// Drops the back edges that end at the foot of the tree arc `id`, and fixes its side.
    fn drop_returned(&mut self, id: u32) {
        let foot = self.arc(id).from;
        let height = self.height[foot as usize];
        while let Some(mut pair) = self.stack.pop() {
            if pair.iter().all(|side| side.is_empty() || self.arc(side.low).low == height) {
                if !pair[0].is_empty() {
                    self.arcs[pair[0].low as usize].flipped = true;
                }
                continue;
            }
            for side in 0..2 {
                while !pair[side].is_empty() && self.arc(pair[side].high).to == foot {
                    pair[side].high = self.arc(pair[side].high).reference;
                }
                if pair[side].is_empty() && pair[side].low != NONE {
                    let arc = &mut self.arcs[pair[side].low as usize];
                    arc.reference = pair[1 - side].low;
                    arc.flipped = true;
                    pair[side] = EMPTY;
                }
            }
            self.stack.push(pair);
            if self.arc(id).low < height {
                let highs = pair.iter().filter(|side| !side.is_empty()).map(|side| side.high);
                self.arcs[id as usize].reference =
                    highs.max_by_key(|&high| self.arc(high).low).unwrap_or(NONE);
            }
            return;
        }
    }

    fn resolve_sides(&mut self) {
        let mut chain = Vec::new();
        for mut id in 0..self.arcs.len() as u32 {
            while self.arc(id).reference != NONE {
                chain.push(id);
                id = std::mem::replace(&mut self.arcs[id as usize].reference, NONE);
            }
            while let Some(dependent) = chain.pop() {
                self.arcs[dependent as usize].flipped ^= self.arc(id).flipped;
                id = dependent;
            }
        }
    }

    fn rotations(mut self) -> Vec<Vec<u32>> {
        self.resolve_sides();
        let n = self.height.len();
        let lists = self.by_nesting();
        let out: Vec<Vec<u32>> = (0..n as u32).map(|v| lists.rest(v).to_vec()).collect();
        // The back edges that land left and right of each tree arc, and the arc in use at a vertex.
        let mut landing = vec![[Vec::new(), Vec::new()]; n];
        let mut active = vec![NONE; n];
        self.walk(lists, |test, step| {
            if let Step::Enter(id) = step {
                let Arc { from, to, flipped, .. } = *test.arc(id);
                if test.is_tree(id) {
                    active[from as usize] = to;
                } else {
                    landing[active[to as usize] as usize][usize::from(!flipped)].push(from);
                }
            }
            true
        });
        let around = |(v, out): (usize, Vec<u32>)| {
            let mut around =
                Vec::from_iter(self.arcs.get(self.parent[v] as usize).map(|arc| arc.from));
            for id in out {
                let to = self.arc(id).to;
                let [left, right] =
                    if self.is_tree(id) { &landing[to as usize] } else { &[vec![], vec![]] };
                around.extend(left.iter().rev().chain([&to]).chain(right.iter().rev()));
            }
            around
        };
        out.into_iter().enumerate().map(around).collect()
    }
}
