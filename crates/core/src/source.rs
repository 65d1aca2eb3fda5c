//! Where boards come from: names such as `K7`, `hex:6` and `C5..C30`, files, and standard input.

pub use crate::formats::{Format, MAX_BYTES};

use crate::board::{self, Board, Origin, Shape};
use crate::boards;
use crate::family::Family;
use crate::formats::stream::{self, Words};
use crate::formats::{Holds, Listing, MAX_LISTED, Warnings, decode, extension, pg};
use crate::instance::Instance;
use crate::labels::Labels;
use crate::limits::bytes;
use crate::names::{counted, grouped, printable};
use crate::{Error, Result, ensure};
use flate2::bufread::MultiGzDecoder;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::sync::Arc;

/// The first bytes of a gzip file, with which no text starts.
const GZIP: [u8; 2] = [0x1f, 0x8b];

/// A board, with what the user should know of how it was read.
#[derive(Clone, Debug)]
pub struct Reading {
    /// The board.
    pub board: Board,
    /// The format and the size, such as `hMETIS: 7 elements, 5 sets`, if it came from a file.
    pub summary: Option<String>,
    /// What was doubtful.
    pub warnings: Vec<String>,
}

impl From<Board> for Reading {
    fn from(board: Board) -> Reading {
        Reading { board, summary: None, warnings: Vec::new() }
    }
}

impl Reading {
    /// The board that rows of names make: a graph if there is a family, and otherwise losing sets.
    pub fn of(name: &str, listing: Listing, family: Option<Family>) -> Result<Reading> {
        let mut warnings = Warnings::default();
        let (instance, labels) = listing.finish(family, &mut warnings)?;
        Ok(Reading { board: listed(name, instance, labels), summary: None, warnings: warnings.0 })
    }

    fn in_format(self, format: &str) -> Reading {
        Reading { summary: Some(format!("{format}: {}", size_in_words(&self.board))), ..self }
    }
}

/// Such as `7 elements, 5 sets` or `6 vertices, 13 edges`.
pub fn size_in_words(board: &Board) -> String {
    let parts = match board.sets() {
        Some(sets) => [(board.size(), "element"), (sets.sets().len() as u64, "set")],
        None => [(board.n().into(), "vertex"), (board.size(), "edge")],
    };
    let parallel = if board.multigraph().is_some() { ", some of them parallel" } else { "" };
    parts.map(|(count, noun)| counted(count, noun)).join(", ") + parallel
}

/// Boards as they are read. A stream is read as they are asked for.
pub type Boards = Box<dyn Iterator<Item = Result<Reading>> + Send>;

/// Whether the text is meant as a board's name and not as a path. A file wins over any name but
/// that of a complete or a complete bipartite graph.
pub fn is_name(text: &str) -> bool {
    let is_complete = text.trim_start().starts_with(['K', 'k']) && text.matches(',').count() < 2;
    boards::is_name(text) && (is_complete || !Path::new(text).is_file())
}

/// A board that is not a complete graph on `0..n`.
pub fn listed(name: &str, instance: Instance, labels: Labels) -> Board {
    Board {
        name: printable(name),
        labels: Arc::new(labels),
        shape: Shape::Listed(Arc::new(instance)),
        origin: None,
        script: None,
    }
}

/// Whether a name, if it is one, is that of a complete graph or of a range of them.
fn is_complete(name: &str) -> bool {
    name.trim_start().starts_with(['K', 'k']) && !name.contains(',')
}

/// The board with a name such as `K7`, `K3,4` or `hex:6`.
pub fn named(name: &str, family: Option<Family>) -> Result<Board> {
    match family {
        Some(family) if is_complete(name) => Ok(Board::complete(board::complete(name)?, family)),
        family => {
            let (instance, labels) = boards::make(name, family)?;
            // Braces are TeX's, unless they are part of a graph's code.
            let tidy = if name.contains(':') {
                name.trim().into()
            } else {
                name.replace(['_', '{', '}', ' '], "")
            };
            let tidy = if tidy.contains(|c: char| c.is_ascii_digit()) && !tidy.contains(':') {
                tidy.to_uppercase()
            } else {
                tidy
            };
            Ok(listed(&tidy, instance, labels))
        }
    }
}

/// The boards that a name, a range, a path or `-` stands for. With a family they are graphs.
pub fn open(source: &str, family: Option<Family>, format: Option<Format>) -> Result<Boards> {
    match family {
        family if !is_name(source) => read(Path::new(source), family, format),
        Some(family) if is_complete(source) && source.matches("..").count() < 2 => {
            let sizes = board::complete_range(source)?;
            Ok(Box::new(sizes.map(move |n| Ok(Board::complete(n, family.clone()).into()))))
        }
        family => {
            let names = boards::range(source)?.into_iter();
            Ok(Box::new(names.map(move |name| Ok(named(&name, family.clone())?.into()))))
        }
    }
}

/// The board that is played on: for a family on vertices its sets, and otherwise the board itself.
pub fn played(board: Board) -> Result<Board> {
    let Some(&Family::OnVertices(family)) = board.family() else { return Ok(board) };
    ensure!(
        board.size() <= MAX_LISTED as u64,
        Limit,
        "{family} is played on graphs with at most {} edges",
        grouped(MAX_LISTED as u64)
    );
    let Instance::Graph(graph, _) = &*board.instance() else {
        unreachable!("a family goes with a graph")
    };
    let graph = graph.simplified();
    let shape = Shape::Listed(Instance::Sets(family.sets(&graph)?).into());
    Ok(Board { shape, origin: Some(Origin::Vertices(graph.into(), family)), ..board })
}

/// The boards in a file, or on standard input for `-`.
pub fn read(path: &Path, family: Option<Family>, format: Option<Format>) -> Result<Boards> {
    let piped = path == Path::new("-");
    let name = if piped { "standard input".into() } else { printable(&path.to_string_lossy()) };
    let extension = match extension(path).as_str() {
        "gz" => extension(&path.with_extension("")),
        other => other.into(),
    };
    let (input, size): (Box<dyn Read + Send>, u64) = if piped {
        (Box::new(std::io::stdin()), 0)
    } else {
        let file = std::fs::File::open(path).map_err(|cause| {
            Error::file(path, format!("{cause}; a board is a name such as K7 or hex:4, or a file"))
        })?;
        let size = file.metadata().map_or(0, |about| about.len());
        (Box::new(file), size)
    };
    if format.is_none() && extension == "edges" {
        Holds::given(family.as_ref()).require(Holds::Graph).map_err(|error| error.at(&name))?;
    }
    let input = BufReader::with_capacity(1 << 16, input);
    let boards = parse(&name, input, size, family, format.or(Format::of(&extension)));
    let boards = boards.map_err(|error| error.at(&name))?;
    Ok(Box::new(boards.map(move |board| board.map_err(|error| error.at(&name)))))
}

fn unreadable(cause: std::io::Error) -> Error {
    Error::Input(cause.to_string())
}

/// The boards in an input of `size` bytes, or of unknown size if that is 0. With no format it is
/// graph6 if its first line is, and otherwise text.
pub fn parse(
    name: &str,
    mut input: impl BufRead + Send + 'static,
    size: u64,
    family: Option<Family>,
    format: Option<Format>,
) -> Result<Boards> {
    let input: Box<dyn BufRead + Send> = if input.fill_buf().map_err(unreadable)?.starts_with(&GZIP)
    {
        Box::new(BufReader::new(MultiGzDecoder::new(input)))
    } else {
        Box::new(input)
    };
    let holds = Holds::given(family.as_ref());
    let mut words = Words::new(input);
    if matches!(format, None | Some(Format::Graph6)) {
        let first = words.next()?;
        let opens_stream = match (&first, holds) {
            (Some((_, line)), Holds::Graph) => stream::is_word(line),
            (Some((_, line)), Holds::Sets) => stream::is_graph(line),
            // A program that finds no graphs prints nothing.
            (None, _) => holds == Holds::Graph && size == 0,
        };
        if opens_stream || format.is_some() {
            holds.require(Holds::Graph)?;
            return Ok(graphs(first, words, family.expect("a graph has a family")));
        }
    }
    let mut contents = words.kept.take().unwrap_or_default();
    let allowed = if size > MAX_BYTES { 0 } else { MAX_BYTES + 1 - contents.len() as u64 };
    words.into_input().take(allowed).read_to_end(&mut contents).map_err(unreadable)?;
    let fits = size.max(contents.len() as u64) <= MAX_BYTES;
    ensure!(fits, Limit, "a board takes at most {}", bytes(MAX_BYTES));
    let reading = one_board(name, decode(&contents, 1)?, family, format.unwrap_or(Format::Text))?;
    Ok(Box::new([Ok(reading)].into_iter()))
}

fn one_board(name: &str, text: &str, family: Option<Family>, format: Format) -> Result<Reading> {
    if format == Format::Pg {
        Holds::given(family.as_ref()).require(Holds::Sets)?;
        let (sets, labels, script) = pg::read(text)?;
        let whites = counted(sets.of(crate::rules::Side::Q).sets().len() as u64, "set");
        let board = Board { script: Some(script), ..listed(name, Instance::Sets(sets), labels) };
        let summary = format!(
            "Positional Game Description: {} of Black's, {whites} of White's",
            size_in_words(&board)
        );
        return Ok(Reading { summary: Some(summary), ..board.into() });
    }
    let mut doubts = Warnings::default();
    let listing = format.read(text, Holds::given(family.as_ref()), &mut doubts)?;
    let format = listing.format;
    let mut reading = Reading::of(name, listing, family)?.in_format(format);
    let warnings = doubts.0.into_iter().chain(reading.warnings);
    reading.warnings = warnings.map(|warning| format!("{name}: {warning}")).collect();
    Ok(reading)
}

/// The graphs of a stream whose first line has been read. It ends after an error.
fn graphs(
    mut first: Option<(usize, String)>,
    mut words: Words<impl BufRead + Send + 'static>,
    family: Family,
) -> Boards {
    words.kept = None;
    let mut next = move || -> Result<Option<Reading>> {
        while let Some((number, line)) =
            first.take().map_or_else(|| words.next(), |line| Ok(Some(line)))?
        {
            let word = stream::bare(&line);
            if !word.is_empty() {
                let reading = graph(number, word, &family);
                return reading.map(Some).map_err(|error| error.at(format!("line {number}")));
            }
        }
        Ok(None)
    };
    let mut failed = false;
    Box::new(std::iter::from_fn(move || {
        if failed { None } else { next().inspect_err(|_| failed = true).transpose() }
    }))
}

fn graph(line: usize, word: &str, family: &Family) -> Result<Reading> {
    let read = stream::read(word)?;
    let name = if word.len() <= 256 { word.into() } else { format!("the graph on line {line}") };
    let board = listed(&name, Instance::Graph(read.graph, family.clone()), Labels::default());
    let warnings = Vec::from_iter(read.warning.map(|warning| format!("line {line}: {warning}")));
    Ok(Reading { warnings, ..board.into() }.in_format(read.format))
}
