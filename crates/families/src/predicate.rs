//! A family that a user gives as a test on graphs.
//!
//! The search takes the test to be monotone and, if it is called symmetric, blind to the names of
//! vertices. Neither can be proved from outside, so both are tried on random graphs beforehand.

use crate::labels::Labels;
use avoider_basics::names::{printable, quoted};
use avoider_basics::rng::Rng;
use avoider_basics::{Result, ensure};
use avoider_graphs::graph::{Edge, Graph, edge};
use std::sync::Arc;

/// About how many graphs a test is tried on.
const TRIALS: usize = 600;

/// A test that says whether a graph on the board's vertices contains a losing set.
#[derive(Clone)]
pub struct Predicate {
    name: String,
    symmetric: bool,
    test: Arc<dyn Fn(&Graph) -> bool + Send + Sync>,
}

impl std::fmt::Debug for Predicate {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.name)
    }
}

impl Predicate {
    /// With `symmetric`, isomorphic graphs get the same answer.
    pub fn new(
        name: &str,
        symmetric: bool,
        test: impl Fn(&Graph) -> bool + Send + Sync + 'static,
    ) -> Predicate {
        Predicate { name: printable(name), symmetric, test: Arc::new(test) }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether isomorphic graphs get the same answer.
    pub fn is_symmetric(&self) -> bool {
        self.symmetric
    }

    /// Runs the test.
    pub fn holds(&self, graph: &Graph) -> bool {
        (self.test)(graph)
    }

    /// What every result about it rests on.
    pub fn assumption(&self) -> String {
        let also = if self.symmetric { " and to ignore the names of vertices" } else { "" };
        format!("{} is taken to be monotone{also}, which samples cannot prove", quoted(&self.name))
    }

    /// Refuses a test that is seen to break the assumption on subgraphs of a small board.
    pub fn try_on(&self, board: &Graph, labels: &Labels) -> Result<()> {
        let n = board.n();
        let name = quoted(&self.name);
        let mut rng = Rng::new(0);
        let holds = |edges: &[Edge]| self.holds(&Graph::new(n, edges.to_vec()));
        let shown = |edges: &[Edge]| {
            let name = |&[u, v]: &Edge| format!("{}-{}", labels.shown(u), labels.shown(v));
            format!("[{}]", Vec::from_iter(edges.iter().map(name)).join(" "))
        };
        let mut edges = board.edges().to_vec();
        let mut images = Vec::from_iter(0..n);
        for _ in 0..TRIALS.div_ceil(edges.len() + 3) {
            rng.shuffle(&mut edges);
            let answers = Vec::from_iter((0..=edges.len()).map(|count| holds(&edges[..count])));
            let first = answers.iter().position(|&answer| answer).unwrap_or(edges.len());
            for count in first + 1..answers.len() {
                ensure!(
                    answers[count],
                    Input,
                    "{name} is not monotone: it holds for {} but not with {} added; it has to say whether a graph contains a losing set",
                    shown(&edges[..count - 1]),
                    shown(&edges[count - 1..count])
                );
            }
            // The graphs on either side of the change are the likeliest to show a difference.
            for count in [first.saturating_sub(1), first].into_iter().filter(|_| self.symmetric) {
                rng.shuffle(&mut images);
                let rename = |&[u, v]: &Edge| edge(images[u as usize], images[v as usize]);
                let renamed = Vec::from_iter(edges[..count].iter().map(rename));
                ensure!(
                    holds(&renamed) == answers[count],
                    Input,
                    "{name} tells {} from the isomorphic {}; if it depends on the names of vertices, do not declare it symmetric",
                    shown(&edges[..count]),
                    shown(&renamed)
                );
            }
        }
        Ok(())
    }
}
