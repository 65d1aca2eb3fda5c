//! Edge lists: two names a line.

use super::names::{self, MAX_LISTED, Numbering};
use crate::graph::{Graph, edge};
use crate::labels::Labels;
use crate::names::{grouped, normalize, quoted};
use crate::{Result, bail, ensure};
use rustc_hash::FxHashMap;

const COLUMN_HEADS: [[&str; 2]; 5] = [
    ["source", "target"],
    ["from", "to"],
    ["src", "dst"],
    ["node1", "node2"],
    ["vertex1", "vertex2"],
];
const MOST_WARNINGS: usize = 10;

/// The edge {u, v}, unless it is a loop at the vertex with this name.
pub fn simple(u: u32, v: u32, name: impl std::fmt::Display) -> Result<[u32; 2]> {
    ensure!(
        u != v,
        Input,
        "there is a loop at {}, and a board is a simple graph",
        quoted(&name.to_string())
    );
    Ok(edge(u, v))
}

/// A graph that is given an edge at a time, by the names of its ends.
#[derive(Default)]
pub struct Builder<'a> {
    /// The vertices so far.
    pub(super) numbering: Numbering<'a>,
    /// The place at which each edge was given.
    places: FxHashMap<[u32; 2], usize>,
}

impl<'a> Builder<'a> {
    /// A builder for names that are taken as they are.
    pub fn literal() -> Self {
        let mut builder = Builder::default();
        builder.numbering.literal = true;
        builder
    }

    /// Adds a vertex, which need not be on an edge.
    pub fn vertex(&mut self, name: &'a str) -> Result<u32> {
        self.numbering.number(name)
    }

    /// Adds an edge. If it is there already, returns the place where it was given first.
    pub fn edge(&mut self, u: &'a str, v: &'a str, place: usize) -> Result<Option<usize>> {
        let ends = simple(self.vertex(u)?, self.vertex(v)?, u)?;
        let first = *self.places.entry(ends).or_insert(place);
        ensure!(
            self.places.len() <= MAX_LISTED,
            Limit,
            "a board has at most {} listed edges",
            grouped(MAX_LISTED as u64)
        );
        Ok((first != place).then_some(first))
    }

    /// The graph, with its edges ordered by higher end and then lower end.
    pub fn finish(self) -> Result<(Graph, Labels)> {
        let (labels, new) = self.numbering.finish()?;
        let mut edges: Vec<_> =
            self.places.into_keys().map(|[u, v]| edge(new[u as usize], new[v as usize])).collect();
        edges.sort_unstable_by_key(|&[u, v]| (v, u));
        Ok((Graph::new(new.len() as u32, edges), labels))
    }
}

/// Reads an edge list. What was passed over goes to `warnings`.
pub fn read(text: &str, warnings: &mut Vec<String>) -> Result<(Graph, Labels)> {
    let (mut builder, mut words, heading) = (Builder::default(), Vec::new(), names::heading(text));
    for (index, (number, line)) in names::lines(text).enumerate() {
        // networkx ends a line with the edge's attributes.
        let is_attributes = |&at: &usize| {
            line[..at].ends_with([' ', '\t', ',', ';'])
                && (line[at..].starts_with("{}") || line[at..].contains(':'))
        };
        let attributes = line.match_indices('{').map(|(at, _)| at).find(is_attributes);
        let mut add = || {
            names::split(attributes.map_or(line, |at| &line[..at]), &mut words)?;
            let heads = |heads: &[&str; 2]| {
                words.iter().map(|word| normalize(word).replace(['-', '"'], "")).eq(*heads)
            };
            if index == 0 && (heading.is_some() || COLUMN_HEADS.iter().any(heads)) {
                return Ok(Some("it looks like a heading, and is skipped".to_owned()));
            }
            let (u, v) = match words[..] {
                [u, ..] if u.ends_with(':') => {
                    bail!(Input, "this is an adjacency list; write each edge as two names")
                }
                [u, v] | [u, "-" | "--", v] => (u, v),
                [word]
                    if let Some(ends) = word
                        .split_once('-')
                        .filter(|(u, v)| [u, v].iter().all(|end| end.parse::<u64>().is_ok())) =>
                {
                    ends
                }
                _ => bail!(
                    Input,
                    "an edge is two names, but there are {}; leave out weights, counts and titles",
                    words.len()
                ),
            };
            Ok(builder.edge(u, v, number)?.map(|first| {
                format!(
                    "the edge {} is on line {first} too, and counts once",
                    quoted(&format!("{u} {v}"))
                )
            }))
        };
        let warning = add().map_err(|error: crate::Error| error.at(format!("line {number}")))?;
        warnings.extend(
            warning
                .filter(|_| warnings.len() < MOST_WARNINGS)
                .map(|warning| format!("line {number}: {warning}")),
        );
    }
    warnings.extend(builder.places.is_empty().then(|| "there are no edges".into()));
    builder.finish()
}
