//! Graphs from the DIMACS and PACE challenges: `p KIND VERTICES EDGES`, then `e U V` or `U V` for
//! each edge. Vertices count from 1.

use super::listing::Listing;
use super::reader::{Holds, Reader};
use super::text::{self, DIRECTED};
use avoider_basics::names::{counted, quoted};
use avoider_basics::{Result, bail};
use rustc_hash::FxHashSet;

pub(super) fn read(text: &str, reader: &Reader) -> Result<Listing> {
    let mut lines = statements(text);
    let (first, words) = lines.next().unwrap_or((1, Vec::new()));
    let (vertices, edges) = match words[..] {
        ["p", "sp" | "max" | "min" | "asn" | "arc", ..] => bail!(Input, "line {first}: {DIRECTED}"),
        ["p", "hs" | "htd", ..] => {
            bail!(Input, "line {first}: this is a hypergraph; use --format hgr")
        }
        ["p", kind, vertices, edges] if !matches!(kind, "cnf" | "wcnf") => {
            (count(first, vertices)?, count(first, edges)?)
        }
        _ => bail!(
            Input,
            "line {first}: a DIMACS graph opens with `p edge VERTICES EDGES`; for an edge a line, use --format text"
        ),
    };
    reader.require(Holds::Graph)?;
    let format = if matches!(words[1], "edge" | "edges" | "col") { "DIMACS" } else { "PACE" };
    let mut listing = Listing::from_one(format, vertices, reader)?;
    let mut unanswered = FxHashSet::default();
    let mut found = 0;
    for (line, words) in lines {
        let [u, v] = match words[..] {
            ["a", ..] => bail!(Input, "line {line}: {DIRECTED}"),
            // A vertex's weight, its place in a drawing, and how the graph was made.
            ["n", _, _] | ["d" | "v" | "x", ..] => continue,
            ["e", u, v] | ["e", u, v, _] | [u, v] => [u, v],
            _ => bail!(Input, "line {line}: an edge is `e U V` or `U V`"),
        };
        let [u, v] = [member(line, u, vertices)?, member(line, v, vertices)?];
        found += 1;
        // Some files list each edge in both directions, which is no repeat.
        if !unanswered.remove(&[v, u]) {
            unanswered.insert([u, v]);
            listing.push(line, &[u, v])?;
        }
    }
    let listed = listing.rows().len() as u64;
    let mismatch =
        || format!("line {first} announces {}, but there are {found}", counted(edges, "edge"));
    // Some files announce both directions and list one.
    if found < edges && 2 * found != edges {
        bail!(Input, "{}; the file may be cut short", mismatch());
    } else if ![found, listed].contains(&edges) {
        reader.doubt(format_args!("{}; correct the count", mismatch()))?;
    }
    Ok(listing)
}

/// The words of each line that is neither blank nor a comment.
pub(super) fn statements(text: &str) -> impl Iterator<Item = (usize, Vec<&str>)> {
    let data = text::data(text).filter(|(_, line)| !line.starts_with('c'));
    data.map(|(number, line)| (number, line.split_whitespace().collect()))
}

pub(super) fn count(line: usize, word: &str) -> Result<u64> {
    match word.parse() {
        Ok(count) => Ok(count),
        Err(_) => bail!(Input, "line {line}: {} is not a count", quoted(word)),
    }
}

/// The index of one of `size` things that count from 1.
pub(super) fn member(line: usize, word: &str, size: u64) -> Result<u32> {
    match word.parse::<u64>() {
        Ok(number) if (1..=size).contains(&number) => Ok(number as u32 - 1),
        _ => bail!(
            Input,
            "line {line}: {} is not on the board, which counts from 1 to {size}",
            quoted(word)
        ),
    }
}
