//! The named graphs, each from the rest of its name.

use super::sizes::{check_size, exactly, numbers, sides};
use avoider_basics::names::quoted;
use avoider_basics::rng::Rng;
use avoider_basics::room::Room;
use avoider_basics::{Result, bail, ensure};
use avoider_graphs::graph::{Graph, edge};

/// The simple graph that joins these pairs, of which there are at most `count`.
fn joining(
    room: &mut Room,
    n: u64,
    count: u64,
    pairs: impl Iterator<Item = [u32; 2]>,
) -> Result<Graph> {
    check_size(n.max(count))?;
    room.take_graph(n, count)?;
    let edges = pairs.filter(|[u, v]| u != v).map(|[u, v]| edge(u, v));
    Ok(Graph::new(n as u32, edges.collect()).simplified())
}

pub fn multipartite(sizes: &str, room: &mut Room) -> Result<Graph> {
    let sizes = numbers(sizes)?;
    check_size(sizes.iter().copied().map(u64::from).sum())?;
    // Where each part starts, and its size.
    let parts = Vec::from_iter(
        sizes.iter().scan(0, |start, &size| Some((std::mem::replace(start, *start + size), size))),
    );
    let count = parts.iter().map(|&(start, size)| u64::from(start) * u64::from(size)).sum();
    let pairs = parts.iter().flat_map(|&(start, size)| {
        (start..start + size).flat_map(move |v| (0..start).map(move |u| [u, v]))
    });
    joining(room, sizes.iter().sum::<u32>().into(), count, pairs)
}

pub fn cycle(size: &str, room: &mut Room) -> Result<Graph> {
    let [n] = exactly(size)?;
    ensure!(n >= 3, Input, "a cycle has at least 3 vertices");
    joining(room, n.into(), n.into(), (0..n).map(|v| [v, (v + 1) % n]))
}

pub fn path(size: &str, room: &mut Room) -> Result<Graph> {
    let [n] = exactly(size)?;
    joining(room, n.into(), n.into(), (1..n).map(|v| [v - 1, v]))
}

pub fn hypercube(dimension: &str, room: &mut Room) -> Result<Graph> {
    let [dimension] = exactly(dimension)?;
    let n = 1u64 << dimension.min(31);
    let pairs = (0..n as u32).flat_map(|v| (0..dimension).map(move |axis| [v, v & !(1 << axis)]));
    joining(room, n, n / 2 * u64::from(dimension), pairs)
}

pub fn grid(size: &str, wraps: bool, room: &mut Room) -> Result<Graph> {
    let [rows, columns] = sides(size)?;
    ensure!(!wraps || rows.min(columns) >= 3, Input, "a torus has at least 3 rows and 3 columns");
    // With no wrapping, the last cell of a line is joined to itself, which makes no edge.
    let next = |at: u32, count: u32| if wraps { (at + 1) % count } else { (at + 1).min(count - 1) };
    let joined = |v: u32| {
        let [row, column] = [v / columns, v % columns];
        [[v, row * columns + next(column, columns)], [v, next(row, rows) * columns + column]]
    };
    let n = u64::from(rows * columns);
    joining(room, n, 2 * n, (0..rows * columns).flat_map(joined))
}

pub fn petersen(_: &str, room: &mut Room) -> Result<Graph> {
    joining(
        room,
        10,
        15,
        (0..5).flat_map(|v| [[v, (v + 1) % 5], [v, v + 5], [v + 5, (v + 2) % 5 + 5]]),
    )
}

/// Each pair in the board's order is an edge if a draw from the seed falls below the chance.
pub fn random(terms: &str, room: &mut Room) -> Result<Graph> {
    /// Each pair takes a draw, and this many take a fifth of a second.
    const MOST_VERTICES: u32 = 10_000;
    let [n, chance, seed] = Vec::from_iter(terms.split(',').map(str::trim))[..] else {
        bail!(Input, "it takes the vertices, the chance of an edge and a seed");
    };
    let [n] = exactly(n)?;
    ensure!(n <= MOST_VERTICES, Limit, "a random graph has at most {MOST_VERTICES} vertices");
    let Ok(seed) = seed.parse() else {
        bail!(Input, "the seed {} is no whole number", quoted(seed))
    };
    let (above, below) = match chance.parse::<avoider_families::sets::Fraction>() {
        Ok(chance) => chance.parts(),
        Err(_) if chance.parse() == Ok(0.0) => (0, 1),
        Err(_) => bail!(Input, "the chance {} is not from 0 to 1", quoted(chance)),
    };
    let mut rng = Rng::new(seed);
    let pairs = (0..n).flat_map(|v| (0..v).map(move |u| [u, v]));
    let expected = avoider_graphs::graph::pairs(n) * u64::from(above) / u64::from(below);
    joining(room, n.into(), expected, pairs.filter(|_| rng.below(below.into()) < above.into()))
}
