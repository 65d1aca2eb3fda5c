//! Writes a graph to a file.

use super::text::{edge_columns, extension};
use avoider_basics::names::{grouped, quoted};
use avoider_basics::{Error, Result, ensure};
use avoider_families::labels::{Label, Labels};
use avoider_files::contents::Contents;
use avoider_graphs::graph::Graph;
use avoider_graphs::{graph6, sparse6};
use std::io::{self, Write};
use std::path::Path;

/// graph6 takes a bit for every pair of vertices: 833 MB at this size.
const MAX_GRAPH6_VERTICES: u32 = 100_000;

/// A format in which a graph can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GraphFormat {
    /// `.g6`
    Graph6,
    /// `.s6`
    Sparse6,
    /// `.edges`: an edge a line.
    Edges,
    /// `.dot`, for Graphviz.
    Dot,
}

impl GraphFormat {
    /// The format that a file's extension names, if it suits a graph on these `n` vertices.
    pub fn for_writing(path: &Path, n: u32, labels: &Labels) -> Result<GraphFormat> {
        let format = match extension(path).as_str() {
            "g6" => GraphFormat::Graph6,
            "s6" => GraphFormat::Sparse6,
            "edges" => GraphFormat::Edges,
            "dot" => GraphFormat::Dot,
            _ => return Err(Error::file(path, "name the graph file .g6, .s6, .edges or .dot")),
        };
        ensure!(
            format != GraphFormat::Graph6 || n <= MAX_GRAPH6_VERTICES,
            Limit,
            "graph6 is written for at most {} vertices; use .s6, which lists only the edges",
            grouped(MAX_GRAPH6_VERTICES.into())
        );
        let mut names = labels.listed().unwrap_or_default().iter().map(Label::to_string);
        match names.find(|name| format == GraphFormat::Edges && name.contains(['\n', '\r', '\0'])) {
            Some(name) => Err(Error::file(
                path,
                format!(
                    "an edge list has no place for the line break in {}; use .dot",
                    quoted(&name)
                ),
            )),
            None => Ok(format),
        }
    }

    /// The kind of file that it makes.
    pub fn contents(self) -> Contents {
        match self {
            GraphFormat::Graph6 | GraphFormat::Sparse6 => Contents::CodedGraph,
            GraphFormat::Edges => Contents::EdgeList,
            GraphFormat::Dot => Contents::Dot,
        }
    }

    /// Writes the graph. graph6 and sparse6 have no place for labels.
    pub fn write(self, graph: &Graph, labels: &Labels, out: &mut impl Write) -> io::Result<()> {
        match self {
            GraphFormat::Graph6 => graph6::write(graph, out),
            GraphFormat::Sparse6 => sparse6::write(graph, out),
            GraphFormat::Edges => write_edges(graph, labels, out),
            GraphFormat::Dot => write_dot(graph, labels, out),
        }
    }
}

/// If one name needs quotes, all get them, since only then are they never part of a name.
fn write_edges(graph: &Graph, labels: &Labels, out: &mut impl Write) -> io::Result<()> {
    let is_plain = |name: String| {
        !name.is_empty()
            && !name.ends_with(".0")
            && name.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c))
    };
    let listed = labels.listed().unwrap_or_default();
    let plain = listed.iter().map(Label::to_string).all(is_plain);
    let name = |v: u32| match labels.get(v) {
        label if plain => label.to_string(),
        label => format!("\"{}\"", label.to_string().replace('"', "\"\"")),
    };
    // A sign between its ends keeps the first edge from being taken for a heading.
    let has_letter = |&v: &u32| labels.get(v).to_string().contains(char::is_alphabetic);
    let is_like_heads = graph.edges().split_first().is_some_and(|(first, others)| {
        edge_columns(first.map(name).iter().map(String::as_str)).is_some()
            || first.iter().all(has_letter)
                && !others.is_empty()
                && !others.iter().flatten().any(has_letter)
    });
    let mut sign = if is_like_heads { " -- " } else { " " };
    for &[u, v] in graph.edges() {
        writeln!(out, "{}{}{}", name(u), std::mem::replace(&mut sign, " "), name(v))?;
    }
    Ok(())
}

fn write_dot(graph: &Graph, labels: &Labels, out: &mut impl Write) -> io::Result<()> {
    let escape = |text: &str| text.replace('\\', "\\\\").replace('"', "\\\"");
    let name = |v: u32| match labels.get(v) {
        Label::Text(text) => format!("\"{}\"", escape(&text)),
        Label::Number(number) => number.to_string(),
    };
    writeln!(out, "graph avoider {{")?;
    for v in 0..graph.n() {
        match labels.get(v) {
            // Graphviz would show `&lt;` as `<`, and rename what starts with `%`.
            Label::Text(text) if text.contains('&') || text.starts_with('%') => {
                writeln!(out, "  {} [label=\"{}\"];", name(v), escape(&text).replace('&', "&amp;"))?
            }
            _ if graph.degree(v) == 0 => writeln!(out, "  {};", name(v))?,
            _ => {}
        }
    }
    for &[u, v] in graph.edges() {
        writeln!(out, "  {} -- {};", name(u), name(v))?;
    }
    writeln!(out, "}}")
}
