//! What strategies ask about the multigraph of Avoider's components, and the stars that they take in it.

use crate::columns::End;
use crate::cuts::{BoundedCuts, Cheapest, CountedCuts, Cuts, Live};
use crate::ownership::Ownership;
use crate::storage::Form;
use avoider_graphs::graph::{Edge, edge};

impl Ownership {
    /// The number of free edges inside Avoider's components.
    pub fn inside_edges(&mut self) -> u64 {
        let Ownership { n, storage, components, multigraph, .. } = self;
        let inside = *multigraph.inside.get_or_insert_with(|| {
            let names = (0..*n).filter(|&v| components.name(v) == v);
            names.map(|name| storage.count_between(components, name, name) / 2).sum()
        });
        multigraph.most_inside = multigraph.most_inside.max(Some(inside));
        inside
    }

    fn count_cuts(&mut self) -> Cuts {
        let mut cuts = vec![0; self.n as usize];
        for v in 0..self.n {
            cuts[self.components.name(v) as usize] += u64::from(self.free_degree(v));
        }
        for (name, cut) in (0..).zip(&mut cuts).filter(|(_, cut)| **cut > 0) {
            *cut -= self.storage.count_between(&self.components, name, name);
        }
        match self.storage.form() {
            Form::Rows(_) => Cuts::Counted(CountedCuts::new(cuts)),
            Form::Stars(_) => Cuts::Bounded(BoundedCuts::new(cuts, &self.components)),
        }
    }

    /// The first live components that are accepted.
    pub fn cheapest(
        &mut self,
        query: Cheapest,
        mut accepts: impl FnMut(&Ownership, Live) -> bool,
    ) -> Vec<Live> {
        let mut cuts = self.multigraph.cuts.take().unwrap_or_else(|| self.count_cuts());
        let accepts = |live| accepts(self, live);
        let found = match &mut cuts {
            Cuts::Counted(cuts) => cuts.cheapest(&self.components, query, accepts),
            Cuts::Bounded(cuts) => {
                let board = self.storage.form().stars().expect("rows have counted cuts");
                cuts.cheapest(query, &self.components, board, accepts)
            }
        };
        self.multigraph.cuts = Some(cuts);
        found
    }

    /// Whether two components have a join between them.
    #[inline]
    pub fn are_adjacent(&self, x: u32, y: u32) -> bool {
        let members = |v| self.components.members(v);
        members(x).any(|u| members(y).any(|v| self.storage.contains(edge(u, v))))
    }

    /// The first such join, by its end in the component of `x` and then by the other.
    pub fn first_join(&self, x: u32, y: u32) -> Option<Edge> {
        let [xs, ys] = [x, y].map(|v| self.components.sorted_members(v));
        let mut pairs = xs.iter().flat_map(|&u| ys.iter().map(move |&v| edge(u, v)));
        pairs.find(|&edge| self.storage.contains(edge))
    }

    /// A size that no live component is below.
    pub fn least_size(&self) -> u32 {
        match &self.multigraph.cuts {
            Some(Cuts::Bounded(cuts)) => cuts.least_size(),
            _ => 1,
        }
    }

    /// On the star board: takes up to `count` free edges at `v`, from one end, and says how many.
    pub fn take_star(&mut self, v: u32, end: End, count: u64, spares_inside: bool) -> u64 {
        let Ownership { storage, components, multigraph, free, .. } = self;
        let board = storage.form_mut().stars().expect("on rows a star is taken edge by edge");
        let has_joins = multigraph.inside.is_some_and(|inside| inside < *free);
        let needs_mates = spares_inside || has_joins;
        let mut mates = if needs_mates { components.sorted_members(v) } else { Default::default() };
        mates.retain(|&mut u| board.is_free(u, v));
        let star = board.take_star(v, end, count, if spares_inside { &mates } else { &[] });
        if let Some(inside) = &mut multigraph.inside {
            let gone = mates.iter().filter(|&&u| !board.is_free(u, v)).count();
            *inside -= if needs_mates { gone as u64 } else { star.edges };
        }
        if let Some(Cuts::Bounded(cuts)) = multigraph.cuts.as_mut().filter(|_| star.edges > 0) {
            cuts.uncount_star(components, v, &star, spares_inside);
        }
        star.edges
    }
}
