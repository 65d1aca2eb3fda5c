//! The game that a file's first line describes.

use crate::lines::Lines;
use avoider_core::board::{self, Board, MAX_VERTICES, Shape};
use avoider_core::graph::Graph;
use avoider_core::instance::Instance;
use avoider_core::labels::{Label, Labels};
use avoider_core::names::printable;
use avoider_core::rules::Terms;
use avoider_core::sets::SetSystem;
use avoider_core::{Result, bail, ensure};
use serde::Deserialize;
use serde_json::Value;
use std::sync::Arc;

#[derive(Deserialize)]
struct Header {
    board: String,
    family: Option<String>,
    vertices: Option<u32>,
    edges: Option<Vec<[u32; 2]>>,
    elements: Option<u32>,
    sets: Option<Vec<Vec<u32>>>,
    fraction: Option<String>,
    #[serde(default)]
    labels: Vec<Value>,
}

pub fn read(lines: &Lines) -> Result<(Board, Terms)> {
    let (header, terms): (Header, Terms) = (lines.parse()?, lines.parse()?);
    if terms.bias.contains(&0) {
        return Err(lines.refuse("a bias is at least 1"));
    }
    Ok((header.board().map_err(|cause| lines.refuse(cause))?, terms))
}

impl Header {
    fn board(self) -> Result<Board> {
        let paired = self.vertices.is_some() == self.edges.is_some()
            && self.elements.is_some() == self.sets.is_some();
        ensure!(
            paired && (self.fraction.is_none() || self.sets.is_some()),
            Check,
            "the header's keys do not describe one board"
        );
        let distinct: rustc_hash::FxHashSet<String> =
            self.labels.iter().map(Value::to_string).collect();
        let named = self.vertices.or(self.elements).map(|count| count as usize);
        ensure!(
            self.labels.is_empty()
                || named == Some(distinct.len()) && named == Some(self.labels.len()),
            Check,
            "the labels do not fit the board"
        );
        let (instance, described) =
            match (self.family, self.vertices.zip(self.edges), self.elements.zip(self.sets)) {
                (Some(family), None, None) => {
                    return Ok(Board::complete(board::complete(&self.board)?, family.parse()?));
                }
                (Some(family), Some((n, edges)), None) => {
                    let mut seen = rustc_hash::FxHashSet::default();
                    let simple = n <= MAX_VERTICES
                        && edges.iter().all(|&[u, v]| u < v && v < n && seen.insert([u, v]));
                    ensure!(
                        simple,
                        Check,
                        "the board's edges are not distinct pairs u < v of its vertices"
                    );
                    let described = format!("{n} vertices, {} edges", edges.len());
                    (Instance::Graph(Graph::new(n, edges), family.parse()?), described)
                }
                (None, None, Some((elements, sets))) => {
                    let fits =
                        elements <= MAX_VERTICES && sets.iter().flatten().all(|&e| e < elements);
                    ensure!(fits, Check, "a set has an element that is not on the board");
                    let mut system = SetSystem::new(elements);
                    system.fraction = self.fraction.as_deref().unwrap_or("1").parse()?;
                    let described = format!(
                        "{elements} elements, {} sets, fraction {}",
                        sets.len(),
                        system.fraction
                    );
                    sets.into_iter().for_each(|mut set| system.push(&mut set));
                    (Instance::Sets(system), described)
                }
                _ => bail!(
                    Check,
                    "the header has neither a family on a graph nor elements with sets"
                ),
            };
        let label = |value: &Value| {
            Label::from(value.as_str().map_or(value.to_string(), String::from).as_str())
        };
        let labels = Arc::new(Labels::new(self.labels.iter().map(label).collect()));
        // A name proves nothing, so what the header really holds is shown with it.
        Ok(Board {
            name: format!("{} ({described})", printable(&self.board)),
            labels,
            shape: Shape::Listed(Arc::new(instance)),
        })
    }
}
