//! The formats that are read, and their extensions.

use avoider_basics::words;

words! {
    /// The format of a file of boards.
    #[non_exhaustive]
    Format, "format" {
        /// graph6 or sparse6, a graph a line.
        Graph6 = "graph6" | "g6" | "sparse6" | "s6",
        /// Lines of names, read as they are written: an edge list if there is a family, and
        /// otherwise losing sets.
        Lines = "lines",
        /// JSON: lists, an object with `sets`, HIF, or a node-link graph.
        Json = "json" | "hif" | "node-link",
        /// Lines of names or a printed list.
        Text = "text" | "txt" | "edges" | "edgelist" | "edge-list" | "sets",
        /// Comma-separated values.
        Csv = "csv",
        /// Tab-separated values.
        Tsv = "tsv",
        /// A hypergraph for hMETIS or from the PACE challenge.
        Hmetis = "hmetis" | "hgr",
        /// A graph from the DIMACS or the PACE challenge.
        Dimacs = "dimacs" | "col" | "gr",
        /// GraphML.
        GraphMl = "graphml",
        /// An edge list in which an edge that repeats is a parallel one.
        Multigraph = "multigraph",
        /// Positional Game Description 1.0.
        Pg = "pg",
    }
}

/// The extensions that name a format. Any other file is text, or graph6 if it starts like that.
const EXTENSIONS: [(&[&str], Format); 9] = [
    (&["g6", "s6", "d6", "graph6", "sparse6"], Format::Graph6),
    (&["json", "hif"], Format::Json),
    (&["edges"], Format::Text),
    (&["csv"], Format::Csv),
    (&["tsv", "tab"], Format::Tsv),
    (&["hgr"], Format::Hmetis),
    (&["col", "clq", "gr", "dimacs"], Format::Dimacs),
    (&["graphml"], Format::GraphMl),
    (&["pg"], Format::Pg),
];

impl Format {
    /// The format that an extension names.
    pub(crate) fn of(extension: &str) -> Option<Format> {
        EXTENSIONS.iter().find(|(names, _)| names.contains(&extension)).map(|&(_, format)| format)
    }
}
