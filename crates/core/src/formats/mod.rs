//! Files of graphs and of losing sets.

pub mod edge_list;
pub mod graph6;
pub(crate) mod names;
pub mod set_list;
pub mod sparse6;

use crate::graph::Graph;
use crate::labels::{Label, Labels};
use crate::names::grouped;
use crate::{Error, Result, ensure};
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
    /// The format that a file's extension names, if it suits a graph on `n` vertices.
    pub fn for_writing(path: &Path, n: u32) -> Result<GraphFormat> {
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
        Ok(format)
    }

    /// Writes the graph. graph6 and sparse6 have no place for labels.
    pub fn write(self, graph: &Graph, labels: &Labels, out: &mut impl Write) -> io::Result<()> {
        let name = |v: u32| match labels.get(v) {
            Label::Text(text) if self == GraphFormat::Dot => {
                format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
            }
            _ => labels.shown(v),
        };
        let mut edges = graph.edges().iter().map(|ends| ends.map(name));
        match self {
            GraphFormat::Graph6 => graph6::write(graph, out),
            GraphFormat::Sparse6 => sparse6::write(graph, out),
            GraphFormat::Edges => edges.try_for_each(|[u, v]| writeln!(out, "{u} {v}")),
            GraphFormat::Dot => {
                writeln!(out, "graph avoider {{")?;
                let mut isolated = (0..graph.n()).filter(|&v| graph.degree(v) == 0);
                isolated.try_for_each(|v| writeln!(out, "  {};", name(v)))?;
                edges.try_for_each(|[u, v]| writeln!(out, "  {u} -- {v};"))?;
                writeln!(out, "}}")
            }
        }
    }
}

/// A file's extension, in lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
