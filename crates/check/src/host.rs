//! The kernel's host: it gives the kernel a job's limits, and witnesses from the search that `play` uses.

use avoider_basics::limits::{Watch, bytes, with_stack};
use avoider_basics::{Error, Result};
use avoider_families::witness::Witness;
use avoider_families::{Budget, Family, Verdict};
use avoider_graphs::graph::Graph;
use avoider_kernel::host::Host;
use avoider_kernel::refusal::{Checked, Refusal};
use avoider_kernel::{graph as kernel_graph, witness as kernel};
use std::cell::OnceCell;

/// The search that judges a graph. Only its witnesses are used.
pub type Judge<'a> = dyn Fn(&Family, &Graph, &mut Budget) -> Verdict + 'a;

/// The check of one file.
pub struct Job<'a> {
    watch: &'a Watch,
    memory: u64,
    /// The file's bytes, or 0 if that is not known.
    pub(crate) size: u64,
    judge: &'a Judge<'a>,
    /// A file has at most one.
    family: OnceCell<Option<Family>>,
}

impl<'a> Job<'a> {
    /// A check of about `size` bytes within these limits.
    pub fn new(watch: &'a Watch, size: u64, judge: &'a Judge) -> Job<'a> {
        Job { watch, memory: watch.memory(), size, judge, family: OnceCell::new() }
    }

    /// Runs a check on a stack that is large enough, and gives a refusal as an error.
    pub fn run<T>(&self, check: impl FnOnce() -> Checked<T>) -> Result<T> {
        let checked = with_stack(4, check);
        self.watch.check()?;
        checked.map_err(|refusal| match refusal {
            Refusal::Wrong(cause) => Error::Check(cause),
            Refusal::Unreadable(cause) => Error::Input(cause),
            Refusal::TooLarge(cause) => Error::Limit(cause),
            Refusal::OutOfMemory => Error::Limit(format!(
                "the check needs more than the memory limit of {}",
                bytes(self.memory)
            )),
            Refusal::Stopped => Error::Limit("interrupted".into()),
        })
    }
}

impl Host for Job<'_> {
    fn memory(&self) -> u64 {
        self.memory
    }

    fn is_stopped(&self) -> bool {
        self.watch.check().is_err()
    }

    fn has_read(&self, bytes: u64) {
        // The kernel asks next whether to stop.
        _ = self.watch.report("bytes", bytes, (self.size > 0).then_some(self.size));
    }

    fn suggest(&self, family: &str, graph: &kernel_graph::Graph) -> Option<kernel::Witness> {
        let family = self.family.get_or_init(|| family.parse().ok()).as_ref()?;
        let graph = from_kernel(graph);
        to_kernel((self.judge)(family, &graph, &mut Budget::for_graph(&graph, self.watch)).witness?)
    }
}

pub(crate) fn from_kernel(graph: &kernel_graph::Graph) -> Graph {
    let make = if graph.is_simple() { Graph::new } else { Graph::with_parallel_edges };
    make(graph.n(), graph.edges().to_vec())
}

/// The same witness in the kernel's terms, if it is about a graph.
pub fn to_kernel(witness: Witness) -> Option<kernel::Witness> {
    macro_rules! alike {
        ($($kind:ident $field:ident),*) => {
            match witness {
                $(Witness::$kind { $field } => Some(kernel::Witness::$kind { $field }),)*
                Witness::Neither { parts } => {
                    let parts = parts.into_iter().map(|part| to_kernel(part?)).collect();
                    Some(kernel::Witness::Neither { parts })
                }
                _ => None,
            }
        };
    }
    alike!(
        Cycles cycles, OddCycle vertices, Coloring classes, Clique vertices, Kuratowski paths,
        Embedding rotations, Minor branch_sets, Elimination order, LowDegree vertex, Matching edges,
        Barrier vertices, Tour vertices, Copy vertices, Subdivision paths, Circle vertices,
        FarApart vertices, Separator vertices, Cut vertices, Core vertices, Component vertices
    )
}
