//! The boards that have names, such as `C10`, `grid:5x6` and `hex:6`, and ranges of them.

mod graphs;
mod sets;
mod sizes;

use avoider_basics::names::{grouped, quoted};
use avoider_basics::room::Room;
use avoider_basics::{Error, Result, bail, ensure};
use avoider_families::Family;
use avoider_families::instance::Instance;
use avoider_families::labels::Labels;
use avoider_families::sets::SetSystem;
use avoider_graphs::graph::Graph;

/// The most boards in a range.
const MOST_IN_RANGE: u64 = 100_000;

enum Make {
    Graph(fn(&str, &mut Room) -> Result<Graph>),
    Sets(fn(&str, &mut Room) -> Result<(SetSystem, Labels)>),
}

/// A kind of board.
pub struct Entry {
    /// How its names start, in lower case.
    prefix: &'static str,
    /// One of them.
    pub example: &'static str,
    /// What it is.
    pub about: &'static str,
    make: Make,
}

/// Every kind of named board but K_n.
#[rustfmt::skip]
pub const BOARDS: &[Entry] = &[
    Entry { prefix: "k", example: "K3,4", about: "a complete multipartite graph, such as K2,2,2", make: Make::Graph(graphs::multipartite) },
    Entry { prefix: "c", example: "C10", about: "a cycle", make: Make::Graph(graphs::cycle) },
    Entry { prefix: "p", example: "P7", about: "a path on so many vertices", make: Make::Graph(graphs::path) },
    Entry { prefix: "q", example: "Q4", about: "a hypercube", make: Make::Graph(graphs::hypercube) },
    Entry { prefix: "grid:", example: "grid:5x6", about: "a grid of rows by columns, numbered row by row", make: Make::Graph(|size, room| graphs::grid(size, false, room)) },
    Entry { prefix: "torus:", example: "torus:4x4", about: "a grid that wraps around", make: Make::Graph(|size, room| graphs::grid(size, true, room)) },
    Entry { prefix: "petersen", example: "petersen", about: "the Petersen graph", make: Make::Graph(graphs::petersen) },
    Entry { prefix: "gnp:", example: "gnp:12,0.5,1", about: "a random graph: vertices, the chance of an edge, and a seed", make: Make::Graph(graphs::random) },
    Entry { prefix: "g6:", example: "g6:DQc", about: "a graph in graph6 or sparse6", make: Make::Graph(avoider_graphs::coded::read) },
    Entry { prefix: "hex:", example: "hex:4x5", about: "sets: the paths of Hex from the top row to the bottom one", make: Make::Sets(sets::hex) },
    Entry { prefix: "row:", example: "row:7x7,5", about: "sets: so many in a row, a column or a diagonal", make: Make::Sets(sets::in_a_row) },
    Entry { prefix: "cube:", example: "cube:4,3", about: "sets: the lines of tic-tac-toe, by side and dimension", make: Make::Sets(sets::cube) },
    Entry { prefix: "progressions:", example: "progressions:30,5", about: "sets: arithmetic progressions of 5 terms in 1..30", make: Make::Sets(sets::progressions) },
    Entry { prefix: "boxes:", example: "boxes:2,2,3", about: "sets: disjoint boxes of these sizes", make: Make::Sets(sets::boxes) },
    Entry { prefix: "polyomino:", example: "polyomino:8x8,snaky", about: "sets: the copies of a shape, by name or by rows such as 110/011", make: Make::Sets(sets::polyomino) },
];

/// The kind of board that a name is of, and the rest of the name.
fn entry(name: &str) -> Option<(&'static Entry, &str)> {
    BOARDS.iter().find_map(|entry| {
        let (start, rest) = name.trim().split_at_checked(entry.prefix.len())?;
        let is_size = |rest: &str| {
            let allowed = |c: char| {
                c.is_ascii_digit()
                    || "_{},= ".contains(c)
                    || start.eq_ignore_ascii_case(&c.to_string())
            };
            rest.contains(|c: char| c.is_ascii_digit())
                && rest.replace("..", "").chars().all(allowed)
        };
        let fits = match entry.prefix {
            "petersen" => rest.is_empty(),
            prefix => prefix.ends_with(':') || is_size(rest),
        };
        (start.eq_ignore_ascii_case(entry.prefix) && fits).then_some((entry, rest))
    })
}

/// Whether the text has the form of a board's name, or of a range of them.
pub fn is_name(text: &str) -> bool {
    entry(text).is_some()
}

/// Whether a name is that of a board of sets.
pub fn holds_sets(name: &str) -> bool {
    entry(name).is_some_and(|(entry, _)| matches!(entry.make, Make::Sets(_)))
}

/// Refuses a range that is written with a dash, such as `K4-K8`.
pub fn check_dash(name: &str) -> Result<()> {
    let Some((from, to)) = name.split_once(['-', '–']) else { return Ok(()) };
    let dotted = format!("{}..{}", from.trim(), to.trim());
    let is_range = is_name(from.trim()) && range(&dotted).is_ok_and(|names| names.len() > 1);
    ensure!(
        !is_range,
        Input,
        "{} is not a board; a range has two dots, as in {dotted}",
        quoted(name)
    );
    Ok(())
}

/// The board with this name. A graph needs a family, and a board of sets takes none.
pub fn make(name: &str, family: Option<Family>, room: &mut Room) -> Result<(Instance, Labels)> {
    let Some((entry, rest)) = entry(name) else {
        bail!(
            Input,
            "{} is not a board; write one like K7, C10 or hex:4; `avoider list` has them all",
            quoted(name)
        );
    };
    let made = match (&entry.make, family) {
        (Make::Graph(make), Some(family)) => {
            make(rest, room).map(|graph| (Instance::Graph(graph, family), Labels::default()))
        }
        (Make::Sets(make), None) => {
            make(rest, room).map(|(sets, labels)| (Instance::Sets(sets), labels))
        }
        (Make::Graph(_), None) => bail!(
            Input,
            "name a family after the board, as in `{} cycle`; `avoider list` has them all",
            entry.example
        ),
        (Make::Sets(_), Some(_)) => {
            bail!(Input, "{} is a board of sets, so leave the family out", quoted(name))
        }
    };
    made.map_err(|error| match error {
        Error::Input(cause) => Error::Input(format!(
            "{} is not a board: {cause}; write one like {}",
            quoted(name),
            entry.example
        )),
        limit => limit.at(quoted(name)),
    })
}

/// The names that `FROM..TO` or `FROM..TO..STEP` stands for. The numbers that differ between the two
/// ends grow together, so `K2,2..K4,4` is K2,2, K3,3 and K4,4. Any other name stands for itself.
pub fn range(name: &str) -> Result<Vec<String>> {
    let name = name.trim();
    let opens_name =
        |to: &str| to.starts_with(|c: char| c.is_ascii_digit() || c == '=') || is_name(to);
    let Some((from, to)) = name.split_once("..").filter(|(_, to)| opens_name(to)) else {
        return Ok(vec![name.into()]);
    };
    let (to, step) =
        to.split_once("..").map_or((to, Some(1)), |(to, step)| (to, step.trim().parse().ok()));
    // The text of each end, in runs of digits and of other characters.
    let runs = |end: &str| {
        Vec::from_iter(
            end.trim()
                .as_bytes()
                .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit())
                .map(|run| String::from_utf8_lossy(run).into_owned()),
        )
    };
    let from = runs(from);
    let to = runs(to.trim_start_matches('='));
    let malformed = || {
        Error::Input(format!(
            "{} is not a range of boards; write one like C5..C30, hex:2..hex:5 or K2,2..K4,4, in which the numbers that differ grow together",
            quoted(name)
        ))
    };
    // The second end may leave out the start of the name.
    let shared = from.len().checked_sub(to.len()).ok_or_else(malformed)?;
    let mut growing = Vec::new();
    let mut gaps = Vec::new();
    for (at, (low, high)) in from[shared..]
        .iter()
        .zip(&to)
        .enumerate()
        .filter(|(_, (low, high))| !low.eq_ignore_ascii_case(high))
    {
        let [low, high] = [low, high].map(|number| number.parse::<u64>().ok());
        let (low, high) = low.zip(high).ok_or_else(malformed)?;
        ensure!(
            low <= high,
            Input,
            "the range {} is empty; put the smaller board first",
            quoted(name)
        );
        growing.push((shared + at, low));
        gaps.push(high - low);
    }
    let gap = gaps.first().copied().unwrap_or(0);
    let step: usize = step
        .filter(|&step| step > 0 && gaps.iter().all(|&other| other == gap))
        .ok_or_else(malformed)?;
    ensure!(
        gap / (step as u64) < MOST_IN_RANGE,
        Limit,
        "a range has at most {} boards",
        grouped(MOST_IN_RANGE)
    );
    let member = |more: u64| {
        let mut runs = from.clone();
        growing.iter().for_each(|&(at, low)| runs[at] = (low + more).to_string());
        runs.concat()
    };
    Ok((0..=gap).step_by(step).map(member).collect())
}
