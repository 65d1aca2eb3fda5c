//! Boards with their names and labels, and the names `K7` and `K4..K8`.

use avoider_basics::names::{counted, grouped, quoted};
use avoider_basics::{Result, bail, ensure};
use avoider_families::instance::Instance;
use avoider_families::labels::{Element, Label, Labels};
use avoider_families::{Family, VertexFamily};
use avoider_files::header::Header;
use avoider_graphs::graph::{Graph, nth_pair, pairs};
use avoider_rules::state::MAX_SOLVED;
use avoider_rules::{FixedOrder, Rulebook};
use serde_json::json;
use std::ops::RangeInclusive;
use std::sync::Arc;

/// The most vertices that a board may have.
pub const MAX_VERTICES: u32 = 1_000_000_000;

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
    let from = complete(from)?;
    let to = complete(&to)?;
    ensure!(from <= to, Input, "the range {} is empty; put the smaller board first", quoted(name));
    Ok(from..=to)
}

/// The family with this name, if it is one on vertices.
pub fn on_vertices(family: Option<&str>) -> Option<VertexFamily> {
    if let Ok(Family::OnVertices(family)) = family?.parse() { Some(family) } else { None }
}

/// The line that says which game an answer is about.
pub fn heading(board: &str, family: Option<&str>, rulebook: Rulebook) -> String {
    let roles = on_vertices(family).and_then(|family| family.roles(rulebook));
    let [family, roles] =
        [family.map(|family| format!(", {family}")), roles.map(|roles| format!(" ({roles})"))];
    format!("{board}{}: {rulebook}{}", family.unwrap_or_default(), roles.unwrap_or_default())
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
    /// The graph that listed sets come from, if a file has to state it.
    pub origin: Option<Origin>,
    /// The order of picks and the starting position, if the board's file fixes them.
    pub fixed_order: Option<FixedOrder>,
}

/// A graph that a list of sets was derived from.
#[derive(Clone, Debug)]
pub enum Origin {
    /// The sets are a family's minimal graphs, on a board that is not named as K_n.
    Edges(Arc<Graph>),
    /// The elements are its vertices.
    Vertices(Arc<Graph>, VertexFamily),
    /// The elements are its edges, and the labels are those of its vertices. The sets are its stars, or a
    /// family's minimal graphs, listed so that they can be counted.
    Copies(Arc<Graph>, Family),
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
        Board {
            name: format!("K{n}"),
            labels: Arc::default(),
            shape: Shape::Complete(n, family),
            origin: None,
            fixed_order: None,
        }
    }

    /// The n of formulas: the number of vertices or, with no graph, of elements.
    pub fn n(&self) -> u32 {
        match &self.shape {
            Shape::Complete(n, _) => *n,
            Shape::Listed(instance) => match &**instance {
                Instance::Graph(graph, _) => graph.n(),
                Instance::Sets(_) if let Some(Origin::Copies(graph, _)) = &self.origin => graph.n(),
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

    /// The name of the family that the sets come from, if there is one.
    pub fn family_name(&self) -> Option<String> {
        match &self.origin {
            Some(Origin::Vertices(_, family)) => Some(family.name().into()),
            Some(Origin::Copies(_, family)) => Some(family.to_string()),
            _ => self.family().map(Family::to_string),
        }
    }

    /// The same graph with another family. A board of sets stays as it is.
    pub fn with_family(mut self, family: Family) -> Board {
        match &mut self.shape {
            Shape::Complete(_, old) => *old = family,
            Shape::Listed(instance) => {
                if let Instance::Graph(_, old) = Arc::make_mut(instance) {
                    *old = family;
                }
            }
        }
        self
    }

    /// The graph, if it has parallel edges.
    pub fn multigraph(&self) -> Option<&Graph> {
        match &self.shape {
            Shape::Listed(instance) if let Instance::Graph(graph, _) = &**instance => {
                Some(graph).filter(|graph| !graph.is_simple())
            }
            _ => None,
        }
    }

    /// Whether the elements are edges that their ends tell apart.
    pub fn is_simple_graph(&self) -> bool {
        self.family().is_some() && self.multigraph().is_none()
    }

    /// The losing sets, if the board is given by them.
    pub fn sets(&self) -> Option<&avoider_families::sets::SetSystem> {
        match &self.shape {
            Shape::Listed(instance) if let Instance::Sets(sets) = &**instance => Some(sets),
            _ => None,
        }
    }

    /// How much of a set counts as all of it.
    pub fn fraction(&self) -> avoider_families::sets::Fraction {
        self.sets().map_or(avoider_families::sets::Fraction::WHOLE, |sets| sets.fraction)
    }

    /// How many sets decide the game.
    pub fn needed(&self) -> u32 {
        self.sets().map_or(1, |sets| sets.needed)
    }

    /// The same board of sets, where it takes so many to decide the game. Its name says so.
    pub fn needing(&self, needed: u32) -> Board {
        let mut sets = self.sets().expect("only listed sets are counted").clone();
        sets.needed = needed;
        let name = match needed {
            1 => self.name.clone(),
            _ => format!("{} ({needed} sets needed)", self.name),
        };
        Board { name, shape: Shape::Listed(Instance::Sets(sets).into()), ..self.clone() }
    }

    /// Whether a witness, which names one set by the labels of its elements, can show a verdict here.
    pub fn has_witnesses(&self) -> bool {
        self.needed() == 1 && !matches!(self.origin, Some(Origin::Copies(..)))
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
            "exact search takes at most {MAX_SOLVED} elements, as on K23, and {} has {}; use `play` to try strategies on larger boards",
            self.name,
            grouped(self.size())
        );
        let most = avoider_graphs::automorphisms::MAX_POINTS;
        ensure!(
            self.n() as usize <= most,
            Limit,
            "exact search takes graphs on at most {most} vertices"
        );
        Ok(self.instance())
    }

    /// An element under the user's names. Parallel edges are `0-1`, `0-1#2` and so on.
    pub fn element(&self, index: u32) -> Element {
        self.element_at(index.into())
    }

    /// The same, also on a complete graph with over 2³² edges.
    pub fn element_at(&self, index: u64) -> Element {
        let ends = match &self.shape {
            Shape::Complete(..) => nth_pair(index),
            Shape::Listed(instance) => match &**instance {
                Instance::Graph(graph, _) => graph.edges()[index as usize],
                Instance::Sets(_) if let Some(Origin::Copies(graph, _)) = &self.origin => {
                    graph.edges()[index as usize]
                }
                Instance::Sets(_) => return Element::Point(self.labels.get(index as u32)),
            },
        };
        let edge = Element::Edge(ends.map(|v| self.labels.get(v)));
        let earlier = self.multigraph().map_or(&[][..], |graph| &graph.edges()[..index as usize]);
        match earlier.iter().rev().take_while(|&&other| other == ends).count() {
            0 => edge,
            copies => Element::Point(Label::Text(format!("{edge}#{}", copies + 1))),
        }
    }

    /// Such as `7 elements, 5 sets` or `6 vertices, 13 edges`.
    pub fn size_in_words(&self) -> String {
        let parts = match self.sets() {
            Some(sets) => [(self.size(), "element"), (sets.sets().len() as u64, "set")],
            None => [(self.n().into(), "vertex"), (self.size(), "edge")],
        };
        let parallel = if self.multigraph().is_some() { ", some of them parallel" } else { "" };
        parts.map(|(count, noun)| counted(count, noun)).join(", ") + parallel
    }

    /// The line that names a game on this board.
    pub fn heading(&self, rulebook: Rulebook) -> String {
        heading(&self.name, self.family_name().as_deref(), rulebook)
    }

    /// The start of a file's header: its format, and the keys that define the game.
    pub fn header(&self, format: &str, rulebook: Rulebook) -> Header {
        let mut header = Header::default();
        header.insert("format", format);
        let is_counted = self.needed() > 1 || matches!(self.origin, Some(Origin::Copies(..)));
        header.insert("version", if is_counted { 4 } else { 3 });
        header.insert("board", &self.name);
        if let Some(family) = self.family_name() {
            header.insert("family", family);
        }
        for (key, value) in json!(rulebook).as_object().into_iter().flatten() {
            header.insert(key, value);
        }
        let list_graph = |header: &mut Header, graph: &Graph| {
            header.insert("vertices", graph.n());
            header.insert("edges", graph.edges());
        };
        if let Shape::Listed(instance) = &self.shape {
            match &**instance {
                Instance::Graph(graph, _) => list_graph(&mut header, graph),
                Instance::Sets(sets) => {
                    // The checker derives the sets of a family.
                    if !matches!(self.origin, Some(Origin::Vertices(..) | Origin::Copies(..))) {
                        header.insert("elements", sets.elements());
                        header.insert("sets", Vec::from_iter(sets.sets()));
                    }
                    header.insert("fraction", sets.fraction.to_string());
                    if is_counted {
                        header.insert("sets_needed", sets.needed);
                    }
                }
            }
        }
        if let Some(Origin::Edges(graph) | Origin::Vertices(graph, _) | Origin::Copies(graph, _)) =
            &self.origin
        {
            list_graph(&mut header, graph);
        }
        if self.multigraph().is_some() {
            header.insert("multigraph", true);
        }
        if let Some((fixed_order, sets)) = rulebook.fixed_order.zip(self.sets()) {
            let list = |set: avoider_basics::bits::Elements| Vec::from_iter(set.members());
            let letter = |time| if fixed_order.black_times.has(time as u8) { 'B' } else { 'W' };
            header.insert("second_sets", Vec::from_iter(sets.of(avoider_rules::Side::Q).sets()));
            header.insert("order", String::from_iter((0..fixed_order.times).map(letter)));
            header.insert("stones", fixed_order.stones.map(list));
            header.insert("barred", list(fixed_order.barred));
        }
        if let Some(labels) = self.labels.listed() {
            header.insert("labels", labels);
        }
        header
    }
}
