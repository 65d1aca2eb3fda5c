//! Where boards come from: names such as `K7`, `hex:6` and `C5..C30`, files, and standard input.

pub use crate::input::MAX_BYTES;
pub use crate::{FileOptions, Format, Reader};

use crate::input::{self, Words, take_pieces};
use crate::{Holds, Listing, extension, pg, text};
use avoider_basics::names::{counted, grouped, printable};
use avoider_basics::room::{MAX_LISTED, Room};
use avoider_basics::{Error, Result, ensure};
use avoider_boards::board::{self, Board, Origin, Shape};
use avoider_boards::named;
use avoider_families::Family;
use avoider_families::instance::Instance;
use avoider_families::labels::Labels;
use avoider_families::sets::SetSystem;
use avoider_graphs::coded;
use flate2::bufread::MultiGzDecoder;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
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
    /// The file that it came from, which no output may replace.
    pub file: Option<PathBuf>,
}

impl From<Board> for Reading {
    fn from(board: Board) -> Reading {
        Reading { board, summary: None, file: None }
    }
}

impl Reading {
    /// The board that rows of names make: a graph if there is a family, and otherwise losing sets.
    pub fn of(name: &str, listing: Listing, reader: &Reader) -> Result<Reading> {
        let (instance, labels) = listing.finish(reader)?;
        Ok(listed(name, instance, labels).into())
    }

    fn in_format(self, format: &str) -> Reading {
        Reading { summary: Some(format!("{format}: {}", self.board.size_in_words())), ..self }
    }
}

/// Boards as they are read. A stream is read as they are asked for.
pub type Boards = Box<dyn Iterator<Item = Result<Reading>> + Send>;

/// Whether the text is meant as a board's name and not as a path. A file wins over any name but
/// that of a complete or a complete bipartite graph.
pub fn is_name(text: &str) -> bool {
    let is_complete = text.trim_start().starts_with(['K', 'k']) && text.matches(',').count() < 2;
    named::is_name(text) && (is_complete || !Path::new(text).is_file())
}

/// A board that is not a complete graph on `0..n`.
pub fn listed(name: &str, instance: Instance, labels: Labels) -> Board {
    Board {
        name: printable(name),
        labels: Arc::new(labels),
        shape: Shape::Listed(Arc::new(instance)),
        origin: None,
        fixed_order: None,
    }
}

/// Whether a name, if it is one, is that of a complete graph or of a range of them.
fn is_complete(name: &str) -> bool {
    name.trim_start().starts_with(['K', 'k']) && !name.contains(',')
}

/// The board with a name such as `K7`, `K3,4` or `hex:6`.
pub fn named(name: &str, family: Option<Family>, mut room: Room) -> Result<Board> {
    named::check_dash(name)?;
    match family {
        Some(family) if is_complete(name) => Ok(Board::complete(board::complete(name)?, family)),
        family => {
            let (instance, labels) = named::make(name, family, &mut room)?;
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
pub fn open(source: &str, reader: Reader) -> Result<Boards> {
    match reader.family.clone() {
        _ if !is_name(source) => read(Path::new(source), reader),
        Some(family) if is_complete(source) && source.matches("..").count() < 2 => {
            let sizes = board::complete_range(source)?;
            Ok(Box::new(sizes.map(move |n| Ok(Board::complete(n, family.clone()).into()))))
        }
        family => {
            let names = named::range(source)?.into_iter();
            Ok(Box::new(
                names
                    .map(move |name| Ok(named(&name, family.clone(), reader.room.clone())?.into())),
            ))
        }
    }
}

/// The board that is played on: for a family on vertices and for `star` the sets, and otherwise the board itself.
pub fn played(board: Board, mut room: Room) -> Result<Board> {
    let Some(family @ (Family::OnVertices(_) | Family::Star)) = board.family().cloned() else {
        return Ok(board);
    };
    ensure!(
        board.size() <= MAX_LISTED as u64,
        Limit,
        "{family} is played on graphs with at most {} edges",
        grouped(MAX_LISTED as u64)
    );
    room.take_graph(board.n().into(), board.size())?;
    let Instance::Graph(graph, _) = &*board.instance() else {
        unreachable!("a family goes with a graph")
    };
    let (sets, origin) = if let Family::OnVertices(family) = family {
        let graph = graph.simplified();
        (family.sets(&graph, &mut room)?, Origin::Vertices(graph.into(), family))
    } else {
        ensure!(graph.is_simple(), Input, "`star` is played on graphs with no parallel edges");
        room.take_sets(graph.n().into(), 2 * board.size())?;
        (SetSystem::stars(graph), Origin::Copies(graph.clone().into(), family))
    };
    Ok(Board { shape: Shape::Listed(Instance::Sets(sets).into()), origin: Some(origin), ..board })
}

/// The boards in a file, or on standard input for `-`.
pub fn read(path: &Path, mut reader: Reader) -> Result<Boards> {
    let piped = path == Path::new("-");
    let name = match printable(&path.to_string_lossy()) {
        _ if piped => "standard input".into(),
        // A proof may not give a board's name to another board.
        name if named::is_name(&name) => format!("./{name}"),
        name => name,
    };
    let extension = match extension(path).as_str() {
        "gz" => extension(&path.with_extension("")),
        other => other.into(),
    };
    let (input, size): (Box<dyn Read + Send>, u64) = if piped {
        (Box::new(std::io::stdin()), 0)
    } else {
        let file = std::fs::File::open(path).map_err(|cause| {
            let usual = format!("{cause}; a board is a name such as K7 or hex:4, or a file");
            let dash = avoider_boards::named::check_dash(&path.to_string_lossy());
            dash.err().unwrap_or_else(|| Error::file(path, usual))
        })?;
        let size = file.metadata().map_or(0, |about| about.len());
        (Box::new(file), size)
    };
    if reader.options.format.is_none() && extension == "edges" {
        reader.require(Holds::Graph).map_err(|error| error.at(&name))?;
    }
    reader.options.format = reader.options.format.or(Format::of(&extension));
    let input = BufReader::with_capacity(1 << 16, input);
    let boards = parse(&name, input, size, reader).map_err(|error| error.at(&name))?;
    let file = Some(if piped { "/dev/stdin".into() } else { path.to_owned() });
    Ok(Box::new(boards.map(move |reading| {
        Ok(Reading { file: file.clone(), ..reading.map_err(|error| error.at(&name))? })
    })))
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
    mut reader: Reader,
) -> Result<Boards> {
    let input: Box<dyn BufRead + Send> = if input.fill_buf().map_err(unreadable)?.starts_with(&GZIP)
    {
        Box::new(BufReader::new(MultiGzDecoder::new(input)))
    } else {
        Box::new(input)
    };
    let (holds, format) = (reader.holds(), reader.options.format);
    let mut words = Words::new(input);
    if matches!(format, None | Some(Format::Graph6)) {
        let first = words.next(&reader)?;
        let opens_stream = match (&first, holds) {
            (Some((_, line)), Holds::Graph) => coded::is_word(line),
            (Some((_, line)), Holds::Sets) => coded::is_graph(line) && !reader.options.as_written,
            // A program that finds no graphs prints nothing.
            (None, _) => holds == Holds::Graph && size == 0,
        };
        if opens_stream || format.is_some() {
            reader.require(Holds::Graph)?;
            return Ok(graphs(first, words, reader));
        }
    }
    input::check_length(size, &reader.room)?;
    let mut contents = words.kept.take().unwrap_or_default();
    input::read_within(&mut words.input, &mut contents, &reader.room, Read::read_to_end)?;
    drop(words);
    let text = text::without_first(text::decode(&{ contents }, 1)?, reader.options.skip_rows);
    reader.room.take(text.len() as u64, 1)?;
    take_pieces(&text, &mut reader.room)?;
    Ok(Box::new([Ok(one_board(name, &text, reader)?)].into_iter()))
}

fn one_board(name: &str, text: &str, mut reader: Reader) -> Result<Reading> {
    let format = reader.options.format.unwrap_or(Format::Text);
    if format == Format::Pg {
        reader.require(Holds::Sets)?;
        reader.room.take(text.lines().count() as u64, 160)?;
        let (sets, labels, fixed_order) = pg::read(text)?;
        let whites = counted(sets.of(avoider_rules::Side::Q).sets().len() as u64, "set");
        let board =
            Board { fixed_order: Some(fixed_order), ..listed(name, Instance::Sets(sets), labels) };
        let summary = format!(
            "Positional Game Description: {} of Black's, {whites} of White's",
            board.size_in_words()
        );
        return Ok(Reading { summary: Some(summary), ..board.into() });
    }
    let listing = crate::list(format, text, &reader)?;
    let format = listing.format;
    Ok(Reading::of(name, listing, &reader)?.in_format(format))
}

/// The graphs of a stream whose first line has been read. It ends after an error.
fn graphs(
    mut first: Option<(usize, String)>,
    mut words: Words<impl BufRead + Send + 'static>,
    reader: Reader,
) -> Boards {
    words.kept = None;
    let mut next = move || -> Result<Option<Reading>> {
        while let Some((number, line)) =
            first.take().map_or_else(|| words.next(&reader), |line| Ok(Some(line)))?
        {
            let word = coded::bare(&line);
            if !word.is_empty() {
                let reading = graph(number, word, &reader);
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

fn graph(line: usize, word: &str, reader: &Reader) -> Result<Reading> {
    let family = reader.family.clone().expect("a graph has a family");
    let name = if word.len() <= 256 { word.into() } else { format!("the graph on line {line}") };
    let graph = coded::read(word, &mut reader.room.clone())?;
    if coded::may_be_escaped(word, &reader.room) {
        reader.doubt(coded::ESCAPED)?;
    }
    let board = listed(&name, Instance::Graph(graph, family), Labels::default());
    Ok(Reading::from(board).in_format(if word.starts_with(':') { "sparse6" } else { "graph6" }))
}
