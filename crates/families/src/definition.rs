//! The families: what holds for each, and the test of a graph.

use super::predicate::Predicate;
use super::subgraph::Pattern;
use super::verdict::{Budget, Spent, Verdict, low_degree};
use super::vertices::VertexFamily;
use super::{
    coloring, connectivity, cycles, hamiltonian, matching, minor, pattern_minor, planarity,
};
use crate::witness::Witness;
use avoider_graphs::graph::{Graph, edge};

/// A property of graphs that adding edges never destroys. Its minimal graphs are the losing sets.
#[derive(Clone, Debug)]
pub enum Family {
    /// Cycle rank at least this: 1 or 2.
    Cycles(usize),
    /// Not planar.
    NonPlanar,
    /// Not colourable with this many colours.
    NonColorable(usize),
    /// Has a complete minor on this many vertices.
    Minor(usize),
    /// Connects all the board's vertices.
    Connected,
    /// Every vertex of the board has at least this degree.
    MinDegree(usize),
    /// Has edges at so many vertices or more.
    Touches(usize),
    /// Matches all the board's vertices.
    PerfectMatching,
    /// Has a cycle through all the board's vertices.
    Hamiltonian,
    /// Has a path through all the board's vertices.
    HamiltonianPath,
    /// Contains this graph.
    Subgraph(Pattern),
    /// Passes a user's test.
    Predicate(Predicate),
    /// Not outerplanar.
    NonOuterplanar,
    /// No two of the board's vertices are further apart than this.
    Diameter(usize),
    /// On more vertices than this, and connected without any fewer of them.
    VertexConnected(usize),
    /// On two vertices or more, and connected without any fewer edges than this.
    EdgeConnected(usize),
    /// Has a subgraph in which every degree is at least this.
    Core(usize),
    /// Has so many disjoint edges.
    Matching(usize),
    /// Has a component on so many vertices or more.
    Component(usize),
    /// Has this graph as a minor.
    PatternMinor(Pattern),
    /// Has disjoint copies of this graph that cover all the board's vertices.
    Factor(Pattern),
    /// Has one of these properties.
    Either(Vec<Family>),
    /// No property of graphs: the elements are vertices, and `source::played` lists the sets.
    OnVertices(VertexFamily),
    /// Nor is this: all the board's edges at one vertex.
    Star,
}

/// What holds for a family. Others rely on it to skip work, so each family states all of it.
#[derive(Clone, Copy, Debug)]
pub struct Traits {
    /// Whether the verdict concerns every vertex of the board.
    pub is_spanning: bool,
    /// Whether the verdict is the same with any number of isolated vertices.
    pub ignores_isolated: bool,
    /// Whether isomorphic graphs get the same verdict.
    pub is_symmetric: bool,
    /// Whether the verdict takes a search that may pass its budget.
    pub may_be_unknown: bool,
    /// Deleting the edges at a vertex of lower degree never changes the verdict. 0 is always true.
    pub least_degree: usize,
    /// Whether a parallel edge can change the verdict.
    pub counts_parallel: bool,
}

impl Family {
    /// What holds for it.
    pub fn traits(&self) -> Traits {
        let local = |least_degree, may_be_unknown| Traits {
            is_spanning: false,
            ignores_isolated: true,
            is_symmetric: true,
            may_be_unknown,
            least_degree,
            counts_parallel: false,
        };
        let spanning = |may_be_unknown| Traits {
            is_spanning: true,
            ignores_isolated: false,
            is_symmetric: true,
            may_be_unknown,
            least_degree: 0,
            counts_parallel: false,
        };
        match self {
            Family::Cycles(_) => Traits { counts_parallel: true, ..local(2, false) },
            Family::NonPlanar | Family::NonOuterplanar => local(2, false),
            Family::Core(least) => Traits { counts_parallel: true, ..local(*least, false) },
            Family::Matching(_) | Family::Component(_) => local(0, false),
            Family::MinDegree(_) => Traits { counts_parallel: true, ..spanning(false) },
            Family::EdgeConnected(_) => Traits { counts_parallel: true, ..spanning(true) },
            Family::Diameter(_) | Family::VertexConnected(_) | Family::Factor(_) => spanning(true),
            Family::PatternMinor(_) => Traits { ignores_isolated: false, ..local(0, true) },
            Family::OnVertices(_) | Family::Star => spanning(false),
            Family::Either(parts) => {
                let traits = || parts.iter().map(Family::traits);
                Traits {
                    is_spanning: traits().any(|part| part.is_spanning),
                    ignores_isolated: traits().all(|part| part.ignores_isolated),
                    is_symmetric: traits().all(|part| part.is_symmetric),
                    may_be_unknown: traits().any(|part| part.may_be_unknown),
                    least_degree: traits().map(|part| part.least_degree).min().unwrap_or(0),
                    counts_parallel: traits().any(|part| part.counts_parallel),
                }
            }
            // A vertex with fewer neighbours than there are colours can be coloured last.
            Family::NonColorable(colors) => local(*colors, *colors >= 3),
            Family::Minor(order) => local(if *order >= 3 { 2 } else { 0 }, *order >= 5),
            Family::Touches(_) => local(0, false),
            Family::Connected | Family::PerfectMatching => spanning(false),
            Family::Hamiltonian | Family::HamiltonianPath => spanning(true),
            // The pattern may have isolated vertices of its own.
            Family::Subgraph(pattern) => {
                Traits { ignores_isolated: false, ..local(0, !pattern.is_small()) }
            }
            Family::Predicate(predicate) => Traits {
                is_spanning: false,
                ignores_isolated: false,
                is_symmetric: predicate.is_symmetric(),
                may_be_unknown: false,
                least_degree: 0,
                counts_parallel: false,
            },
        }
    }

    /// The one graph whose copies are the minimal losing graphs on n vertices, if there is one.
    pub fn pattern(&self, n: u32) -> Option<Graph> {
        let chain = |size: u32, step: usize| {
            Graph::new(n, (0..size).step_by(step).map(|v| edge(v, (v + 1) % n)).collect())
        };
        match self {
            Family::Subgraph(pattern) => Some(pattern.graph().clone()),
            Family::Hamiltonian if n >= 3 => Some(chain(n, 1)),
            Family::HamiltonianPath if n >= 2 => Some(chain(n - 1, 1)),
            Family::PerfectMatching if n >= 2 && n.is_multiple_of(2) => Some(chain(n, 2)),
            Family::Factor(pattern) if n > 0 && n.is_multiple_of(pattern.graph().n()) => {
                let starts = (0..n).step_by(pattern.graph().n() as usize);
                let copies = starts.flat_map(|start| {
                    pattern.graph().edges().iter().map(move |ends| ends.map(|v| start + v))
                });
                Some(Graph::new(n, copies.collect()))
            }
            _ => None,
        }
    }

    /// Whether the graph contains a losing set. The answer is exact or absent.
    pub fn judge(&self, graph: &Graph, budget: &mut Budget) -> Verdict {
        if !graph.is_simple() && !self.traits().counts_parallel {
            return self.judge(&graph.simplified(), budget);
        }
        // Most vertices are isolated, and the searches should not pay for them.
        if self.traits().ignores_isolated
            && graph.is_simple()
            && 4 * graph.edges().len() < graph.n() as usize
        {
            let (touched, names) = Graph::spanned_by(graph.edges());
            let verdict = self.judge(&touched, budget);
            return Verdict { witness: verdict.witness.map(|w| w.renamed(&names)), ..verdict };
        }
        let searched = match self {
            // Two parallel edges are a cycle, which a list of vertices cannot show.
            Family::Cycles(rank) if !graph.is_simple() => {
                Ok(Verdict::bare(graph.census().cycle_rank >= *rank as u64))
            }
            Family::Cycles(rank) => {
                let cycles = cycles::find(graph, *rank);
                Ok(Verdict::found(cycles.map(|cycles| Witness::Cycles { cycles })))
            }
            Family::NonPlanar => Ok(planarity::judge(graph, budget)),
            Family::NonColorable(colors) => coloring::judge(graph, *colors, budget),
            Family::Minor(order) => minor::judge(graph, *order, budget),
            Family::Connected => Ok(Verdict::bare(graph.census().components <= 1)),
            Family::MinDegree(least) => {
                Ok(low_degree(graph, *least).unwrap_or(Verdict::bare(true)))
            }
            Family::Touches(least) => {
                Ok(Verdict::bare((0..graph.n()).filter(|&v| graph.degree(v) > 0).count() >= *least))
            }
            Family::PerfectMatching => Ok(matching::judge(graph)),
            Family::Hamiltonian => hamiltonian::judge_cycle(graph, budget),
            Family::HamiltonianPath => hamiltonian::judge_path(graph, budget),
            Family::Subgraph(pattern) => pattern.judge(graph, budget),
            Family::Predicate(predicate) => Ok(Verdict::bare(predicate.holds(graph))),
            Family::NonOuterplanar => Ok(planarity::judge_outerplanar(graph, budget)),
            Family::Diameter(most) => connectivity::judge_diameter(graph, *most, budget),
            Family::VertexConnected(least) => connectivity::judge_vertices(graph, *least, budget),
            Family::EdgeConnected(least) => connectivity::judge_edges(graph, *least, budget),
            Family::Core(least) => {
                let (_, vertices) = Graph::spanned_by(&graph.peel(*least).1);
                Ok(Verdict::found((!vertices.is_empty()).then_some(Witness::Core { vertices })))
            }
            Family::Matching(size) => Ok(matching::judge_size(graph, *size)),
            Family::Component(least) => Ok(connectivity::judge_component(graph, *least)),
            Family::PatternMinor(pattern) => pattern_minor::judge(graph, pattern, budget),
            Family::Factor(pattern) => self.judge_factor(pattern.graph(), graph, budget),
            Family::Either(parts) => Ok(judge_either(parts, graph, budget)),
            Family::OnVertices(_) | Family::Star => Ok(Verdict::UNKNOWN),
        };
        searched.unwrap_or(Verdict::UNKNOWN)
    }

    fn judge_factor(
        &self,
        copy: &Graph,
        graph: &Graph,
        budget: &mut Budget,
    ) -> Result<Verdict, Spent> {
        /// Setting up the search for a pattern takes time that is cubic in its vertices.
        const MOST_VERTICES: u32 = 1000;
        let least = (0..copy.n()).map(|v| copy.degree(v)).min().unwrap_or(0);
        match (low_degree(graph, least), self.pattern(graph.n())) {
            (Some(verdict), _) => Ok(verdict),
            (None, None) => Ok(Verdict::bare(graph.n() == 0)),
            (None, Some(_)) if graph.n() > MOST_VERTICES => Err(Spent),
            (None, Some(copies)) => Pattern::new(String::new(), copies).judge(graph, budget),
        }
    }
}

/// The verdict of the first part that holds, or else those of all.
fn judge_either(parts: &[Family], graph: &Graph, budget: &mut Budget) -> Verdict {
    let mut contains = Some(false);
    let mut witnesses = Vec::new();
    for part in parts {
        let verdict = budget
            .share(if part.traits().may_be_unknown { parts.len() as u64 } else { 1 }, |budget| {
                part.judge(graph, budget)
            });
        match verdict.contains {
            Some(true) => return verdict,
            Some(false) => witnesses.push(verdict.witness),
            None => contains = None,
        }
    }
    Verdict { contains, witness: contains.map(|_| Witness::Neither { parts: witnesses }) }
}
