//! What each fuzz target does with its bytes. No input may panic, hang or exhaust the memory, and
//! what can be written again has to read back the same. `scripts/fuzz` runs them.

use avoider::{Format, Job, Limits, Setup, Sweep, SweepReport};
use avoider_boards::board::Board;
use avoider_families::instance::Instance;
use avoider_formats::{GraphFormat, source};
use std::collections::BTreeSet;
use std::time::Duration;

/// Larger boards only slow the fuzzer down.
const MOST_REWRITTEN: u32 = 1000;

fn read(input: &[u8], as_graph: bool, format: Option<Format>) -> Vec<Board> {
    let family = as_graph.then(|| "connected".parse().expect("it is a family"));
    let read = |as_written| {
        let options = source::FileOptions { format, skip_rows: 0, as_written };
        let reader = source::Reader { options, ..source::Reader::of(family.clone()) };
        let boards = source::parse("input", std::io::Cursor::new(input.to_vec()), 0, reader);
        Vec::from_iter(boards.into_iter().flatten().flatten().map(|reading| reading.board))
    };
    // The doubts have to take any input too.
    read(false);
    read(true)
}

fn named_edges(board: &Board) -> BTreeSet<BTreeSet<String>> {
    let Instance::Graph(graph, _) = &*board.instance() else { return BTreeSet::new() };
    let named = |ends: &[u32; 2]| ends.map(|v| board.labels.get(v).to_string()).into();
    graph.edges().iter().map(named).collect()
}

/// Reads graphs, writes each, and reads it again.
fn round_trip(input: &[u8], format: Option<Format>, path: &str) {
    for board in read(input, true, format).iter().filter(|board| board.n() <= MOST_REWRITTEN) {
        let Instance::Graph(graph, _) = &*board.instance() else { panic!("it is a graph") };
        let Ok(writer) = GraphFormat::for_writing(path.as_ref(), graph.n(), &board.labels) else {
            continue;
        };
        let mut written = Vec::new();
        writer.write(graph, &board.labels, &mut written).expect("memory takes every write");
        let format = if writer == GraphFormat::Edges { Format::Text } else { Format::Graph6 };
        let again = read(&written, true, Some(format));
        assert_eq!(Vec::from_iter(again.iter().map(named_edges)), [named_edges(board)]);
    }
}

pub fn sets(input: &[u8]) {
    read(input, false, None);
    read(input, false, Some(Format::Lines));
}

pub fn edge_list(input: &[u8]) {
    round_trip(input, Some(Format::Text), "graph.edges");
}

pub fn graph6(input: &[u8]) {
    round_trip(input, Some(Format::Graph6), "graph.g6");
}

pub fn sparse6(input: &[u8]) {
    round_trip(&[b":", input].concat(), Some(Format::Graph6), "graph.s6");
}

pub fn table(input: &[u8]) {
    read(input, false, Some(Format::Csv));
    round_trip(input, Some(Format::Csv), "graph.edges");
}

pub fn dimacs(input: &[u8]) {
    read(input, false, Some(Format::Hmetis));
    read(input, true, Some(Format::Dimacs));
}

pub fn json(input: &[u8]) {
    read(input, false, Some(Format::Json));
    read(input, true, Some(Format::Json));
}

pub fn graphml(input: &[u8]) {
    read(input, true, Some(Format::GraphMl));
}

pub fn pg(input: &[u8]) {
    read(input, false, Some(Format::Pg));
}

pub fn bias(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    let setup = Setup::new("K1000", "cycle").expect("it is a game");
    let _ = setup.clone().fraction(&text);
    if let Ok(terms) = setup.bias(&text).and_then(|setup| setup.rulebook(&mut Vec::new())) {
        assert!(!terms.bias.contains(&0));
    }
}

pub fn ranges(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    let sweep = || Sweep::new(Job::Play, "K5").expect("it is a board");
    let _ = (Sweep::new(Job::Play, &text), sweep().biases(&text), sweep().seeds(&text));
    let _ = (sweep().shard(&text), sweep().avoiders(&text), Setup::new(&text, &text));
    let _ = (Setup::new(&text, "cycle"), Setup::named(&text), avoider_boards::named::range(&text));
}

pub fn verify(input: &[u8]) {
    let limits = Limits::default().time(Duration::from_millis(200)).memory(64 << 20);
    let _ = avoider_check::verify(input, 0, &limits.start());
}

pub fn sweep_file(input: &[u8]) {
    let file = tempfile::NamedTempFile::new().expect("there is a folder for temporary files");
    std::fs::write(&file, input).expect("it can be written");
    if let Ok(report) = SweepReport::merge(&[file], None) {
        assert!(!report.to_string().is_empty());
    }
}
