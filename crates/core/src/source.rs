//! Where boards come from: names such as `K7`, `K3,4` and `K4..K8`, files, and standard input.

use crate::board::{self, Board, Shape};
use crate::family::Family;
use crate::formats::names::{self, MAX_LISTED};
use crate::formats::{edge_list, extension, graph6, set_list, sparse6};
use crate::graph::Graph;
use crate::instance::Instance;
use crate::labels::{Label, Labels};
use crate::limits::bytes;
use crate::names::{grouped, printable, quoted};
use crate::sets::SetSystem;
use crate::{Error, Result, bail, ensure, words};
use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::sync::Arc;

/// The largest file of one board, and the longest line in a stream of graphs.
pub const MAX_BYTES: u64 = 1 << 28;

const NO_FAMILY: &str =
    "this holds graphs, so name a family after it, such as `cycle`; for sets, use --format lines";

words! {
    /// The format of a file of boards.
    #[non_exhaustive]
    Format, "format" {
        /// graph6 or sparse6, a graph a line.
        Graph6 = "graph6" | "g6" | "sparse6" | "s6",
        /// Lines of names: an edge list if there is a family, and otherwise losing sets.
        Lines = "lines" | "text" | "txt" | "edges" | "edgelist" | "edge-list" | "sets",
        /// Losing sets in JSON.
        Json = "json",
    }
}

/// Boards, each with the warnings that reading it gave. A stream is read as they are asked for.
pub type Boards = Box<dyn Iterator<Item = Result<(Board, Vec<String>)>>>;

/// Whether the text is meant as a board's name and not as a path.
pub fn is_name(text: &str) -> bool {
    let rest = text.trim().strip_prefix(['K', 'k']).unwrap_or_default().replace("..", "");
    rest.contains(|c: char| c.is_ascii_digit())
        && rest.chars().all(|c| c.is_ascii_digit() || "Kk_{},= ".contains(c))
}

/// A board that is not a complete graph on `0..n`.
pub fn listed(name: &str, instance: Instance, labels: Labels) -> Board {
    Board {
        name: printable(name),
        labels: Arc::new(labels),
        shape: Shape::Listed(Arc::new(instance)),
    }
}

/// A board on the numbers of its labels: a graph if there is a family, and otherwise losing sets.
pub fn numbered(
    name: &str,
    labels: Vec<Label>,
    lists: Vec<Vec<u32>>,
    family: Option<Family>,
) -> Result<Board> {
    let (count, most) = (labels.len(), grouped(MAX_LISTED as u64));
    ensure!(
        count.max(lists.len()) <= MAX_LISTED,
        Limit,
        "a board has at most {most} names, edges or sets"
    );
    ensure!(lists.iter().flatten().all(|&e| (e as usize) < count), Input, "a number has no label");
    let instance = if let Some(family) = family {
        let mut edges = Vec::with_capacity(lists.len());
        for ends in lists {
            let [u, v] = ends[..] else {
                bail!(
                    Input,
                    "an edge has two ends, not {}; for losing sets, leave the family out",
                    ends.len()
                )
            };
            edges.push(edge_list::simple(u, v, &labels[u as usize])?);
        }
        edges.sort_unstable_by_key(|&[u, v]| (v, u));
        edges.dedup();
        Instance::Graph(Graph::new(count as u32, edges), family)
    } else {
        let mut sets = SetSystem::new(count as u32);
        lists.into_iter().for_each(|mut set| sets.push(&mut set));
        Instance::Sets(sets.renumbered(&Vec::from_iter(0..count as u32)))
    };
    Ok(listed(name, instance, Labels::new(labels)))
}

/// The board `K7` or `K3,4`.
pub fn named(name: &str, family: Family) -> Result<Board> {
    let Some((left, right)) = name.split_once(',') else {
        return Ok(Board::complete(board::complete(name)?, family));
    };
    let two_sides = !right.contains([',', '.']) && !left.contains('.');
    ensure!(
        two_sides,
        Input,
        "{} is not a board; a complete bipartite one is written like K3,4",
        quoted(name)
    );
    let (s, t) = (board::complete(left)?, board::complete(&format!("K{}", right.trim()))?);
    ensure!(
        !right.starts_with('0') || right == "0",
        Input,
        "write a number of vertices without commas, as in K1000000"
    );
    let fits = (u64::from(s) * u64::from(t)).max(u64::from(s + t)) <= MAX_LISTED as u64;
    ensure!(fits, Limit, "a bipartite board has at most {} edges", grouped(MAX_LISTED as u64));
    let edges = (s..s + t).flat_map(|v| (0..s).map(move |u| [u, v])).collect();
    Ok(listed(
        &format!("K{s},{t}"),
        Instance::Graph(Graph::new(s + t, edges), family),
        Labels::default(),
    ))
}

/// The boards that a name, a path or `-` stands for. With a family they are graphs.
pub fn open(source: &str, family: Option<Family>, format: Option<Format>) -> Result<Boards> {
    if !is_name(source) {
        return read(Path::new(source), family, format);
    }
    let Some(family) = family else {
        bail!(
            Input,
            "name a family after the board, as in `K7 cycle`; `avoider list` has them all"
        );
    };
    if source.contains(',') {
        return Ok(Box::new([Ok((named(source, family)?, Vec::new()))].into_iter()));
    }
    Ok(Box::new(
        board::complete_range(source)?
            .map(move |n| Ok((Board::complete(n, family.clone()), Vec::new()))),
    ))
}

/// The boards in a file, or on standard input for `-`.
pub fn read(path: &Path, family: Option<Family>, format: Option<Format>) -> Result<Boards> {
    let piped = path == Path::new("-");
    let name = if piped { "standard input".into() } else { printable(&path.to_string_lossy()) };
    let format = format.or(match extension(path).as_str() {
        "g6" | "s6" => Some(Format::Graph6),
        "json" => Some(Format::Json),
        "edges" if family.is_none() && format.is_none() => {
            return Err(Error::file(path, NO_FAMILY));
        }
        "edges" => Some(Format::Lines),
        _ => (piped && family.is_some()).then_some(Format::Graph6),
    });
    let (input, size): (Box<dyn Read>, u64) = if piped {
        (Box::new(std::io::stdin()), 0)
    } else {
        let file = std::fs::File::open(path).map_err(|cause| {
            Error::file(path, format!("{cause}; a board is a name such as K7, or a file"))
        })?;
        let size = file.metadata().map_or(0, |about| about.len());
        (Box::new(file), size)
    };
    let boards = parse(&name, BufReader::with_capacity(1 << 16, input), size, family, format)
        .map_err(|error| error.at(&name))?;
    Ok(Box::new(boards.map(move |board| board.map_err(|error| error.at(&name)))))
}

/// The boards in an input of `size` bytes, or of unknown size if that is 0.
pub fn parse(
    name: &str,
    mut input: impl BufRead + 'static,
    size: u64,
    family: Option<Family>,
    format: Option<Format>,
) -> Result<Boards> {
    let unreadable = |cause: std::io::Error| Error::Input(cause.to_string());
    let format = match format {
        None if is_graph6(input.fill_buf().map_err(unreadable)?, family.is_some()) => {
            Format::Graph6
        }
        format => format.unwrap_or(Format::Lines),
    };
    match (format, &family) {
        (Format::Graph6, Some(family)) => return Ok(Box::new(stream(input, family.clone()))),
        (Format::Graph6, None) => {
            bail!(Input, "{NO_FAMILY}")
        }
        (Format::Json, Some(_)) => bail!(Input, "JSON holds losing sets, so leave the family out"),
        _ => {}
    }
    let mut contents = Vec::new();
    input
        .take(if size > MAX_BYTES { 0 } else { MAX_BYTES + 1 })
        .read_to_end(&mut contents)
        .map_err(unreadable)?;
    ensure!(
        size.max(contents.len() as u64) <= MAX_BYTES,
        Limit,
        "a board's file has at most {}",
        bytes(MAX_BYTES)
    );
    let (text, mut warnings) = (decode(&contents, 1)?, Vec::new());
    let (instance, labels) = match (format, family) {
        (Format::Json, _) => {
            set_list::read_json(text).map(|(sets, labels)| (Instance::Sets(sets), labels))?
        }
        (_, None) => set_list::read_lines(text, &mut warnings)
            .map(|(sets, labels)| (Instance::Sets(sets), labels))?,
        (_, Some(family)) => edge_list::read(text, &mut warnings)
            .map(|(graph, labels)| (Instance::Graph(graph, family), labels))?,
    };
    let warnings = warnings.into_iter().map(|warning| format!("{name}: {warning}")).collect();
    Ok(Box::new([Ok((listed(name, instance, labels), warnings))].into_iter()))
}

/// The text of bytes that start on line `first`. UTF-16 can pass for UTF-8, but has zero bytes.
fn decode(bytes: &[u8], first: usize) -> Result<&str> {
    let fault = match std::str::from_utf8(bytes).map(|text| (text, text.find('\0'))) {
        Ok((text, None)) => return Ok(text),
        Ok((_, Some(zero))) => zero,
        Err(cause) => cause.valid_up_to(),
    };
    let line = first + bytes[..fault].iter().filter(|&&byte| byte == b'\n').count();
    bail!(Input, "line {line}: this is not UTF-8 text; save the file as UTF-8")
}

/// One word a line cannot be an edge list. It can be a set, unless it is a whole graph.
fn is_graph6(start: &[u8], has_family: bool) -> bool {
    let text = String::from_utf8_lossy(start);
    let Some((_, line)) = names::lines(&text).next() else { return false };
    let word = line.trim_start_matches(">>graph6<<").trim_start_matches(">>sparse6<<");
    match has_family {
        true => word.chars().all(|c| c >= '?' || c == ':'),
        false => word.len() > 1 && graph6::read(word).is_ok(),
    }
}

fn stream(
    mut input: impl BufRead,
    family: Family,
) -> impl Iterator<Item = Result<(Board, Vec<String>)>> {
    let (mut number, mut failed) = (0, false);
    let mut next = move || -> Result<Option<(Board, Vec<String>)>> {
        loop {
            let mut line = Vec::new();
            number += 1;
            input
                .by_ref()
                .take(MAX_BYTES + 1)
                .read_until(b'\n', &mut line)
                .map_err(|cause| Error::Input(cause.to_string()))?;
            ensure!(
                line.len() as u64 <= MAX_BYTES,
                Limit,
                "line {number}: a graph has at most {}",
                bytes(MAX_BYTES)
            );
            if line.is_empty() {
                return Ok(None);
            }
            let word = decode(&line, number)?.trim_start_matches('\u{feff}').trim();
            let word = word.trim_start_matches(">>graph6<<").trim_start_matches(">>sparse6<<");
            if !word.is_empty() && !word.starts_with('#') {
                return board_of(word, &family, number)
                    .map(Some)
                    .map_err(|error| error.at(format!("line {number}")));
            }
        }
    };
    std::iter::from_fn(move || {
        if failed { None } else { next().inspect_err(|_| failed = true).transpose() }
    })
}

fn board_of(word: &str, family: &Family, number: usize) -> Result<(Board, Vec<String>)> {
    ensure!(
        !word.starts_with(['&', ';']),
        Input,
        "digraph6 and incremental sparse6 are not read; use graph6 or sparse6"
    );
    ensure!(
        !word.contains([' ', '\t']),
        Input,
        "{} is not one word of graph6; for an edge list, use --format edges",
        quoted(word)
    );
    let (graph, repeats) = match word.strip_prefix(':') {
        Some(body) => sparse6::read(body)?,
        None => (graph6::read(word)?, 0),
    };
    let warnings =
        Vec::from_iter((repeats > 0).then(|| format!("line {number}: parallel edges count once")));
    let name = if word.len() <= 256 { word.into() } else { format!("the graph on line {number}") };
    Ok((listed(&name, Instance::Graph(graph, family.clone()), Labels::default()), warnings))
}
