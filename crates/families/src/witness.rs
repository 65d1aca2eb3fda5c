//! Short evidence that a graph does or does not contain a losing set.

use avoider_basics::names::counted;
use serde::{Deserialize, Serialize};

/// Evidence for a verdict, which can be checked without a search.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Witness {
    /// Distinct cycles.
    Cycles {
        /// The vertices of each, in order.
        cycles: Vec<Vec<u32>>,
    },
    /// A cycle of odd length.
    OddCycle {
        /// Its vertices, in order.
        vertices: Vec<u32>,
    },
    /// A proper colouring.
    Coloring {
        /// The vertices of each colour but one. All other vertices have that last colour.
        classes: Vec<Vec<u32>>,
    },
    /// Vertices that are all adjacent.
    Clique {
        /// The vertices.
        vertices: Vec<u32>,
    },
    /// A subdivision of K5 or K3,3.
    Kuratowski {
        /// The ten or nine paths between its branch vertices.
        paths: Vec<Vec<u32>>,
    },
    /// A drawing in the plane of all the edges that lie on cycles.
    Embedding {
        /// Vertices, each with its neighbours in clockwise order.
        rotations: Vec<(u32, Vec<u32>)>,
    },
    /// A minor.
    Minor {
        /// Disjoint connected sets of vertices, one for each of its vertices.
        branch_sets: Vec<Vec<u32>>,
    },
    /// Low treewidth, which rules out a large complete minor.
    Elimination {
        /// With the trees pruned, these vertices can be deleted in turn, each time joining their
        /// few neighbours pairwise, and nothing is left.
        order: Vec<u32>,
    },
    /// A vertex whose degree is too low.
    LowDegree {
        /// The vertex.
        vertex: u32,
    },
    /// A matching.
    Matching {
        /// Its edges.
        edges: Vec<[u32; 2]>,
    },
    /// Tutte's obstacle to a large matching.
    Barrier {
        /// Deleting these leaves too many odd components.
        vertices: Vec<u32>,
    },
    /// A path or cycle through every vertex.
    Tour {
        /// The vertices, in order.
        vertices: Vec<u32>,
    },
    /// A listed losing set, of which the player owns enough.
    Set {
        /// Its elements.
        elements: Vec<u32>,
    },
    /// A copy of a fixed graph.
    Copy {
        /// The image of each of its vertices.
        vertices: Vec<u32>,
    },
    /// A subdivision of K4 or K2,3.
    Subdivision {
        /// The six paths between its branch vertices.
        paths: Vec<Vec<u32>>,
    },
    /// A drawing with the vertices on a circle, in which no two edges cross.
    Circle {
        /// The vertices that are on an edge, in order.
        vertices: Vec<u32>,
    },
    /// Two vertices that no short path joins.
    FarApart {
        /// The two.
        vertices: Vec<u32>,
    },
    /// A few vertices without which the rest is not connected.
    Separator {
        /// The vertices.
        vertices: Vec<u32>,
    },
    /// A part of the graph that few edges leave.
    Cut {
        /// Its vertices.
        vertices: Vec<u32>,
    },
    /// A subgraph in which every degree is high.
    Core {
        /// Its vertices.
        vertices: Vec<u32>,
    },
    /// A connected subgraph.
    Component {
        /// Its vertices.
        vertices: Vec<u32>,
    },
    /// The evidence against each part of a family `A+B`.
    Neither {
        /// None for a part that has no short one.
        parts: Vec<Option<Witness>>,
    },
}

impl Witness {
    /// The same witness with every vertex renamed.
    pub(crate) fn renamed(mut self, names: &[u32]) -> Witness {
        let rename = |v: &mut u32| *v = names[*v as usize];
        match &mut self {
            Witness::Cycles { cycles: lists }
            | Witness::Coloring { classes: lists }
            | Witness::Kuratowski { paths: lists }
            | Witness::Subdivision { paths: lists }
            | Witness::Minor { branch_sets: lists } => lists.iter_mut().flatten().for_each(rename),
            Witness::OddCycle { vertices }
            | Witness::Clique { vertices }
            | Witness::Elimination { order: vertices }
            | Witness::Barrier { vertices }
            | Witness::Tour { vertices }
            | Witness::Circle { vertices }
            | Witness::FarApart { vertices }
            | Witness::Separator { vertices }
            | Witness::Cut { vertices }
            | Witness::Core { vertices }
            | Witness::Component { vertices }
            | Witness::Set { elements: vertices }
            | Witness::Copy { vertices } => vertices.iter_mut().for_each(rename),
            Witness::Embedding { rotations } => {
                for (v, around) in rotations {
                    rename(v);
                    around.iter_mut().for_each(rename);
                }
            }
            Witness::Neither { parts } => parts
                .iter_mut()
                .for_each(|part| *part = part.take().map(|part| part.renamed(names))),
            Witness::LowDegree { vertex } => rename(vertex),
            Witness::Matching { edges } => edges.iter_mut().flatten().for_each(rename),
        }
        self
    }

    /// One line about it, in which `name` spells the vertices.
    #[doc(hidden)]
    pub fn describe(&self, name: &dyn Fn(u32) -> String) -> String {
        let list = |vertices: &[u32]| {
            let shown: Vec<_> = vertices.iter().take(12).map(|&v| name(v)).collect();
            let more = format!(" ... {} in all", vertices.len());
            format!("({}{})", shown.join(" "), if vertices.len() > 12 { &more } else { "" })
        };
        let lists =
            |lists: &[Vec<u32>]| lists.iter().map(|l| list(l)).collect::<Vec<_>>().join(" ");
        match self {
            Witness::Cycles { cycles } if cycles.len() == 1 => {
                format!("the cycle {}", lists(cycles))
            }
            Witness::Cycles { cycles } => format!("the cycles {}", lists(cycles)),
            Witness::OddCycle { vertices } => format!("the odd cycle {}", list(vertices)),
            Witness::Coloring { classes } => {
                format!("a colouring with {}", counted(classes.len() as u64 + 1, "colour"))
            }
            Witness::Clique { vertices } => format!("the clique {}", list(vertices)),
            Witness::Kuratowski { paths } | Witness::Subdivision { paths } => {
                let ends =
                    paths.iter().flat_map(|path| path.first().into_iter().chain(path.last()));
                let ends: std::collections::BTreeSet<u32> = ends.copied().collect();
                let graph = match (ends.len(), paths.len()) {
                    (4, _) => "K4",
                    (5, 6) => "K2,3",
                    (5, _) => "K5",
                    _ => "K3,3",
                };
                format!("a subdivision of {graph} on {}", list(&Vec::from_iter(ends)))
            }
            Witness::Embedding { .. } => "a planar embedding".into(),
            Witness::Minor { branch_sets } => format!("the branch sets {}", lists(branch_sets)),
            Witness::Elimination { .. } => "an elimination order of low width".into(),
            Witness::LowDegree { vertex } => {
                format!("vertex {} has too low a degree", name(*vertex))
            }
            Witness::Matching { edges } => {
                format!("a matching of {}", counted(edges.len() as u64, "edge"))
            }
            Witness::Circle { .. } => "a drawing on a circle with no crossing".into(),
            Witness::FarApart { vertices } => {
                format!("the vertices {} are too far apart", list(vertices))
            }
            Witness::Separator { vertices } => format!("the separator {}", list(vertices)),
            Witness::Cut { vertices } => format!("too few edges leave {}", list(vertices)),
            Witness::Core { vertices } => format!("the core {}", list(vertices)),
            Witness::Component { vertices } => format!("the connected set {}", list(vertices)),
            Witness::Neither { parts } => {
                let describe = |part: &Option<Witness>| {
                    part.as_ref().map_or("no short witness".into(), |part| part.describe(name))
                };
                Vec::from_iter(parts.iter().map(describe)).join("; and ")
            }
            Witness::Barrier { vertices } if vertices.is_empty() => {
                "too many odd components".into()
            }
            Witness::Barrier { vertices } => format!("the Tutte set {}", list(vertices)),
            Witness::Tour { vertices } => format!("the tour {}", list(vertices)),
            Witness::Set { elements } => format!("the set {}", list(elements)),
            Witness::Copy { vertices } => format!("the copy on {}", list(vertices)),
        }
    }
}

impl std::fmt::Display for Witness {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.describe(&|v| v.to_string()))
    }
}
