//! A board and its losing sets.

use crate::family::Family;
use crate::graph::{Graph, pairs};
use crate::refusal::{Checked, Refusal};

#[derive(Clone, Debug)]
pub struct Board {
    /// As the file states it.
    pub name: String,
    /// Whether that is the name of exactly this board. If not, it names no board, as a file's name does.
    pub is_derived: bool,
    /// The names of the vertices or elements, unless those are their numbers.
    pub labels: Vec<String>,
    pub shape: Shape,
}

#[derive(Clone, Debug)]
pub enum Shape {
    /// A complete graph, whose edges may be too many to list.
    Complete(u32, Family),
    Graph(Graph, Family),
    Sets(Sets),
}

#[derive(Clone, Debug)]
pub struct Sets {
    pub elements: u32,
    /// Each in increasing order.
    pub sets: Vec<Vec<u32>>,
    /// The sets of the side with bias q, if he has sets of his own.
    pub second: Option<Vec<Vec<u32>>>,
    /// So much of a set counts as all of it.
    pub fraction: Fraction,
    /// How many of the sets it takes to decide the game.
    pub needed: u32,
    pub origin: Origin,
}

/// Where listed sets come from.
#[derive(Clone, Debug)]
pub enum Origin {
    Given,
    /// The name speaks of a family on a graph that the file does not have.
    Unchecked,
    /// They are the minimal graphs of a family in this graph.
    Edges(Graph),
    /// They are those of the family with this name on this graph's vertices.
    Vertices(Graph, String),
    /// They are this graph's stars, or its minimal graphs of the family with this name. The labels are its vertices'.
    Copies(Graph, String),
}

/// A number from 0 to 1, in lowest terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fraction {
    pub above: u32,
    pub below: u32,
}

impl Fraction {
    pub const WHOLE: Fraction = Fraction { above: 1, below: 1 };

    /// Reads `2/3`, `0.75` or `1`.
    pub fn read(text: &str) -> Option<Fraction> {
        let (above, below): (u32, u32) = match (text.split_once('/'), text.split_once('.')) {
            (Some((above, below)), _) => (above.parse().ok()?, below.parse().ok()?),
            (_, Some((whole, digits))) => {
                (format!("{whole}{digits}").parse().ok()?, 10u32.checked_pow(digits.len() as u32)?)
            }
            _ => (text.parse().ok()?, 1),
        };
        let (mut divisor, mut rest) = (below, above);
        while rest > 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        (0 < below && above <= below)
            .then(|| Fraction { above: above / divisor, below: below / divisor })
    }

    /// How many of so many elements a player may lack, and still own the set.
    pub fn spare(self, size: usize) -> u32 {
        (size as u64 * u64::from(self.below - self.above) / u64::from(self.below)) as u32
    }
}

impl Board {
    /// The number of elements.
    pub fn size(&self) -> u64 {
        match &self.shape {
            Shape::Complete(n, _) => pairs(*n),
            Shape::Graph(graph, _) => graph.edges().len() as u64,
            Shape::Sets(sets) => sets.elements.into(),
        }
    }

    /// The board with its elements listed, if a proof can be about it.
    pub fn small(&self) -> Checked<Shape> {
        let has_many_vertices = matches!(&self.shape, Shape::Graph(graph, _) if graph.n() > 256);
        if self.size() > 256 || has_many_vertices {
            return Err(Refusal::TooLarge(
                "a proof is about at most 256 elements and vertices".into(),
            ));
        }
        Ok(match &self.shape {
            Shape::Complete(n, family) => Shape::Graph(Graph::complete(*n), family.clone()),
            listed => listed.clone(),
        })
    }
}

/// The name of a vertex or an element.
pub fn label(labels: &[String], number: u32) -> String {
    labels.get(number as usize).cloned().unwrap_or(number.to_string())
}
