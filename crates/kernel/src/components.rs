//! Components, by the checker's own union-find.

pub struct Components {
    parent: Vec<u32>,
    /// The edges that closed a cycle.
    pub cycle_rank: u64,
}

impl Components {
    pub fn new(n: u32, edges: impl IntoIterator<Item = [u32; 2]>) -> Components {
        let mut components = Components { parent: (0..n).collect(), cycle_rank: 0 };
        for edge in edges {
            let [u, v] = edge.map(|end| components.root(end));
            components.parent[u.max(v) as usize] = u.min(v);
            components.cycle_rank += u64::from(u == v);
        }
        components
    }

    pub fn root(&mut self, mut v: u32) -> u32 {
        while self.parent[v as usize] != v {
            self.parent[v as usize] = self.parent[self.parent[v as usize] as usize];
            v = self.parent[v as usize];
        }
        v
    }

    pub fn count(&self) -> u64 {
        (0..).zip(&self.parent).filter(|&(v, &parent)| v == parent).count() as u64
    }

    /// The number of vertices in each component.
    pub fn sizes(&mut self) -> Vec<u32> {
        let mut sizes = vec![0; self.parent.len()];
        (0..sizes.len() as u32).for_each(|v| sizes[self.root(v) as usize] += 1);
        sizes.retain(|&size| size > 0);
        sizes
    }
}
