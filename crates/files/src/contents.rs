//! The kinds of file that are written, each known by how it starts. An output replaces only its own kind.

use avoider_graphs::coded;

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contents {
    /// A proof.
    Proof,
    /// The record of a game.
    Record,
    /// A checkpoint.
    Checkpoint,
    /// The rows of a sweep.
    Sweep,
    /// A figure in SVG or TikZ.
    Figure,
    /// The page that `reproduce` writes.
    Report,
    /// One graph in graph6 or sparse6.
    CodedGraph,
    /// An edge a line.
    EdgeList,
    /// A graph for Graphviz.
    Dot,
}

impl Contents {
    /// So much of a file tells its kind.
    pub const TELLING_BYTES: u64 = 1024;

    /// Such a file, in a sentence.
    pub fn phrase(self) -> &'static str {
        match self {
            Contents::Proof => "a proof",
            Contents::Record => "a record",
            Contents::Checkpoint => "a checkpoint",
            Contents::Sweep => "a sweep",
            Contents::Figure => "a figure of avoider's",
            Contents::Report => "a report of avoider's",
            Contents::CodedGraph => "one graph in graph6 or sparse6",
            Contents::EdgeList => "a bare edge list",
            Contents::Dot => "a graph of avoider's",
        }
    }

    /// Whether a file of this kind may start so.
    pub fn fits(self, start: &str) -> bool {
        let is_stored = |format: &str| {
            start
                .trim_start_matches('\u{feff}')
                .starts_with(&format!(r#"{{"format":"avoider-{format}""#))
        };
        match self {
            Contents::Proof => is_stored("proof"),
            Contents::Record => is_stored("record"),
            Contents::Checkpoint => is_stored("checkpoint"),
            // Its rows have been read before it is written again.
            Contents::Sweep => true,
            Contents::Figure => {
                let has_picture = start.contains("\\begin{tikzpicture}[x=1pt, y=1pt, inner sep=0pt, line join=round]\n\\definecolor{avoider-");
                start.starts_with("<svg") && start.contains(r#"sans-serif" stroke-linejoin="round">"#)
                    || has_picture && (start.starts_with("\\begin") || start.starts_with("\\documentclass{article}\n\\usepackage{tikz}\n\\usepackage[paperwidth"))
            }
            Contents::Report => start.contains("almost acyclic: the claims, tested</title>"),
            // The start of a longer word cannot be read by itself.
            Contents::CodedGraph if start.len() as u64 == Self::TELLING_BYTES => {
                coded::is_word(start)
            }
            Contents::CodedGraph => coded::read(start, &mut Default::default()).is_ok(),
            Contents::EdgeList => {
                let is_edge = |line: &str| {
                    line.starts_with('"')
                        || line.replacen(" -- ", " ", 1).split(' ').count() == 2
                            && !line.starts_with(['#', '%'])
                };
                start
                    .rsplit_once('\n')
                    .is_some_and(|(whole_lines, _)| whole_lines.lines().all(is_edge))
            }
            Contents::Dot => start.starts_with("graph avoider {"),
        }
    }
}
