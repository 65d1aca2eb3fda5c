//! Boards with their names and labels, and the names `K7` and `K4..K8`.

use crate::family::Family;
use crate::graph::Graph;
use crate::instance::{Instance, MAX_SOLVED};
use crate::labels::{Element, Labels};
use crate::names::{grouped, quoted};
use crate::{Result, bail, ensure};
use serde_json::{Map, Value, json};
use std::ops::RangeInclusive;
use std::sync::Arc;

/// The most vertices that a board may have.
pub const MAX_VERTICES: u32 = 1_000_000_000;

/// The number of edges of the complete graph on `n` vertices.
pub fn pairs(n: u32) -> u64 {
    u64::from(n) * u64::from(n.saturating_sub(1)) / 2
}

/// The pair with `rank` others before it, in the order of higher ends and then lower ends.
pub fn nth_pair(rank: u64) -> [u32; 2] {
    let v = (8 * rank + 1).isqrt().div_ceil(2) as u32;
    [(rank - pairs(v)) as u32, v]
}

/// The n of `K7`, `k7`, `K_7` or `K_{7}`.
pub fn complete(name: &str) -> Result<u32> {
    let digits = name.trim().strip_prefix(['K', 'k']).unwrap_or_default();
    let digits = digits.trim_matches(['_', '{', '}']).replace('_', "");
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        bail!(Input, "{} is not a board; write K and a number of vertices, as in K7", quoted(name));
    }
    match digits.parse() {
        Ok(n) if n <= MAX_VERTICES => Ok(n),
        _ => bail!(Limit, "a board has at most {} vertices", grouped(MAX_VERTICES.into())),
    }
}

/// The sizes that `K7`, `K4..K8` or `K4..8` names, both ends included.
pub fn complete_range(name: &str) -> Result<RangeInclusive<u32>> {
    let Some((from, to)) = name.split_once("..") else {
        return complete(name).map(|n| n..=n);
    };
    let to = format!("K{}", to.trim().trim_start_matches(['=', 'K', 'k']));
    let (from, to) = (complete(from)?, complete(&to)?);
    ensure!(from <= to, Input, "the range {} is empty; put the smaller board first", quoted(name));
    Ok(from..=to)
}

/// The line that says which game an answer is about.
pub fn heading(board: &str, family: Option<&str>, terms: crate::rules::Terms) -> String {
    format!("{board}{}: {terms}", family.map(|family| format!(", {family}")).unwrap_or_default())
}

/// A board and its losing sets, with the names that the user gave them.
#[derive(Clone, Debug)]
pub struct Board {
    /// The name in reports.
    pub name: String,
    /// The names of the vertices or, with no graph, of the elements.
    pub labels: Arc<Labels>,
    /// The elements and the sets.
    pub shape: Shape,
}

/// The elements and the losing sets of a board.
#[derive(Clone, Debug)]
pub enum Shape {
    /// A complete graph, whose edges may be too many to list.
    Complete(u32, Family),
    /// Any other board.
    Listed(Arc<Instance>),
}

impl Board {
    /// The complete graph on `n` vertices.
    pub fn complete(n: u32, family: Family) -> Board {
        Board { name: format!("K{n}"), labels: Arc::default(), shape: Shape::Complete(n, family) }
    }

    /// The n of formulas: the number of vertices or, with no graph, of elements.
    pub fn n(&self) -> u32 {
        match &self.shape {
            Shape::Complete(n, _) => *n,
            Shape::Listed(instance) => match &**instance {
                Instance::Graph(graph, _) => graph.n(),
                Instance::Sets(sets) => sets.elements(),
            },
        }
    }

    /// The number of elements.
    pub fn size(&self) -> u64 {
        match &self.shape {
            Shape::Complete(n, _) => pairs(*n),
            Shape::Listed(instance) => instance.size() as u64,
        }
    }

    /// The family, if the board is a graph.
    pub fn family(&self) -> Option<&Family> {
        match &self.shape {
            Shape::Complete(_, family) => Some(family),
            Shape::Listed(instance) => match &**instance {
                Instance::Graph(_, family) => Some(family),
                Instance::Sets(_) => None,
            },
        }
    }

    /// The losing sets, if the board is given by them.
    pub fn sets(&self) -> Option<&crate::sets::SetSystem> {
        match &self.shape {
            Shape::Listed(instance) if let Instance::Sets(sets) = &**instance => Some(sets),
            _ => None,
        }
    }

    /// How much of a set counts as all of it.
    pub fn fraction(&self) -> crate::sets::Fraction {
        self.sets().map_or(crate::sets::Fraction::WHOLE, |sets| sets.fraction)
    }

    /// The board with its elements listed. The caller has seen to it that they are not too many.
    pub fn instance(&self) -> Arc<Instance> {
        match &self.shape {
            Shape::Complete(n, family) => {
                Arc::new(Instance::Graph(Graph::complete(*n), family.clone()))
            }
            Shape::Listed(instance) => Arc::clone(instance),
        }
    }

    /// The board for exact search, or a refusal.
    pub fn small(&self) -> Result<Arc<Instance>> {
        ensure!(
            self.size() <= MAX_SOLVED as u64,
            Limit,
            "exact search takes at most {MAX_SOLVED} elements, as on K16, and {} has {}; use `play` to try strategies on larger boards",
            self.name,
            grouped(self.size())
        );
        let most = crate::automorphisms::MAX_POINTS;
        ensure!(
            self.n() as usize <= most,
            Limit,
            "exact search takes graphs on at most {most} vertices"
        );
        Ok(self.instance())
    }

    /// An element under the user's names.
    pub fn element(&self, index: u32) -> Element {
        let ends = match &self.shape {
            Shape::Complete(..) => nth_pair(index.into()),
            Shape::Listed(instance) => match &**instance {
                Instance::Graph(graph, _) => graph.edges()[index as usize],
                Instance::Sets(_) => return Element::Point(self.labels.get(index)),
            },
        };
        Element::Edge(ends.map(|v| self.labels.get(v)))
    }

    /// The line that names a game on this board.
    pub fn heading(&self, terms: crate::rules::Terms) -> String {
        heading(&self.name, self.family().map(Family::to_string).as_deref(), terms)
    }

    /// The start of a file's header: its format, and the keys that define the game.
    pub fn header(
        &self,
        format: &str,
        version: u32,
        terms: crate::rules::Terms,
    ) -> Map<String, Value> {
        let mut keys = vec![
            ("format", json!(format)),
            ("version", json!(version)),
            ("board", json!(self.name)),
        ];
        keys.extend(self.family().map(|family| ("family", json!(family.to_string()))));
        keys.extend([("game", json!(terms.game)), ("rules", json!(terms.rules))]);
        keys.extend([("bias", json!(terms.bias)), ("first", json!(terms.first))]);
        if let Shape::Listed(instance) = &self.shape {
            match &**instance {
                Instance::Graph(graph, _) => {
                    keys.extend([("vertices", json!(graph.n())), ("edges", json!(graph.edges()))])
                }
                Instance::Sets(sets) => keys.extend([
                    ("elements", json!(sets.elements())),
                    ("sets", json!(Vec::from_iter(sets.sets()))),
                    ("fraction", json!(sets.fraction.to_string())),
                ]),
            }
        }
        keys.extend(self.labels.listed().map(|labels| ("labels", json!(labels))));
        keys.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
    }
}
