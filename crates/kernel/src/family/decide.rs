//! Whether a graph has a property.

use super::connectivity;
use super::plain::{self, Effort, GaveUp};
use super::property::{Family, Property, copies};
use crate::components::Components;
use crate::graph::Graph;
use crate::witness::{self, Witness};

/// Whether a graph has a property, and whether a witness showed that.
#[derive(Clone, Copy)]
pub struct Found {
    pub holds: bool,
    pub by_witness: bool,
}

impl Family {
    /// The host suggests a witness, which is believed only if it passes.
    pub fn decide(&self, graph: &Graph, effort: &mut Effort) -> Result<Found, GaveUp> {
        let host = effort.host;
        self.property.decide(graph, &|graph| host.suggest(&self.name, graph), effort)
    }
}

impl Property {
    pub(crate) fn decide(
        &self,
        graph: &Graph,
        suggest: &dyn Fn(&Graph) -> Option<Witness>,
        effort: &mut Effort,
    ) -> Result<Found, GaveUp> {
        if !graph.is_simple() && !self.counts_parallel() {
            return self.decide(&graph.simplified(), suggest, effort);
        } else if let Some(holds) = self.by_counting(graph) {
            return Ok(Found { holds, by_witness: false });
        }
        Ok(match suggest(graph).map(|found| witness::shows(graph, self, &found, effort)) {
            Some(Ok(holds)) => Found { holds, by_witness: true },
            _ => Found { holds: self.by_search(graph, effort)?, by_witness: false },
        })
    }

    fn by_counting(&self, graph: &Graph) -> Option<bool> {
        let components = || Components::new(graph.n(), graph.edges().iter().copied());
        let degrees = || (0..graph.n()).map(|v| graph.degree(v));
        let size = graph.edges().len();
        Some(match *self {
            Property::CycleRank(rank) => components().cycle_rank >= rank as u64,
            Property::Minor(2) | Property::NonColorable(1) => size > 0,
            Property::Minor(3) => components().cycle_rank > 0,
            Property::Connected => components().sizes().len() <= 1,
            Property::MinDegree(least) => degrees().all(|degree| degree >= least),
            Property::Touches(least) => degrees().filter(|&degree| degree > 0).count() >= least,
            Property::Core(least) => plain::core(graph, least).contains(&true),
            Property::Component(least) => {
                components().sizes().into_iter().any(|size| size as usize >= least)
            }
            Property::VertexConnected(least) | Property::EdgeConnected(least)
                if degrees().any(|degree| degree < least) =>
            {
                false
            }
            // K3,3 has nine edges, and K_t has t(t − 1)/2.
            Property::NonPlanar if size < 9 => false,
            Property::Minor(t) if size < t * (t - 1) / 2 => false,
            // By Euler's formula.
            Property::NonPlanar if size + 6 > 3 * graph.n() as usize => true,
            _ => return None,
        })
    }

    /// The answer from the definition alone.
    pub fn by_search(&self, graph: &Graph, effort: &mut Effort) -> Result<bool, GaveUp> {
        match self {
            // By Wagner's theorem.
            Property::NonPlanar => Ok(plain::has_complete_minor(graph, 5, effort)?
                || plain::has_subdivided_k33(graph, effort)?),
            Property::NonColorable(colors) => Ok(!plain::is_colorable(graph, *colors, effort)?),
            Property::Minor(order @ 4..) => plain::has_complete_minor(graph, *order, effort),
            Property::PerfectMatching => plain::has_perfect_matching(graph, effort),
            Property::Hamiltonian => plain::has_tour(graph, true, effort),
            Property::HamiltonianPath => plain::has_tour(graph, false, effort),
            Property::Subgraph(pattern) => plain::any_copy(pattern, graph, effort, &mut |_| true),
            // A graph is outerplanar exactly if it has neither K4 nor K2,3 as a minor.
            Property::NonOuterplanar => {
                let k23 = Graph::new(5, (2..5).flat_map(|v| [[0, v], [1, v]]).collect());
                Ok(plain::has_complete_minor(graph, 4, effort)?
                    || plain::has_minor(graph, &k23, effort)?)
            }
            Property::Diameter(most) => connectivity::has_diameter_within(graph, *most, effort),
            Property::VertexConnected(least) => {
                connectivity::is_vertex_connected(graph, *least, effort)
            }
            Property::EdgeConnected(least) => {
                connectivity::is_edge_connected(graph, *least, effort)
            }
            Property::Matching(size) => plain::has_matching(graph.edges(), *size, effort),
            Property::PatternMinor(pattern) => plain::has_minor(graph, pattern, effort),
            Property::Factor(pattern) => {
                plain::check_size(graph.n() as usize)?;
                copies(pattern, graph.n()).map_or(Ok(false), |copies| {
                    plain::any_copy(&copies, graph, effort, &mut |_| true)
                })
            }
            Property::Either(parts) => {
                for part in parts {
                    if part.decide(graph, &|_| None, effort)?.holds {
                        return Ok(true);
                    }
                }
                Ok(false)
            }
            _ => Ok(self.by_counting(graph).expect("counting settles the other properties")),
        }
    }
}
