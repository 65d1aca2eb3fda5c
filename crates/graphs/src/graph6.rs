//! graph6: the size, then a bit for each pair of vertices, six to a byte from 63 to 126.

use crate::graph::{Graph, pairs};
use avoider_basics::names::grouped;
use avoider_basics::room::{MAX_LISTED, check_count};
use avoider_basics::{Result, bail, ensure};
use std::io::{self, Write};

/// Writes one line.
pub fn write(graph: &Graph, out: &mut impl Write) -> io::Result<()> {
    write_size(graph.n(), out)?;
    let places = (0..graph.n()).flat_map(|v| {
        let below = graph.neighbors(v).iter().take_while(move |&&u| u < v);
        below.map(move |&u| pairs(v) + u64::from(u))
    });
    let mut places = places.peekable();
    for byte in 0..pairs(graph.n()).div_ceil(6) {
        let mut bits = 0;
        while let Some(place) = places.next_if(|place| place / 6 == byte) {
            bits |= 32 >> (place % 6);
        }
        out.write_all(&[bits + 63])?;
    }
    writeln!(out)
}

/// Reads one graph from a word with no header.
pub fn read(word: &str) -> Result<Graph> {
    let (n, body) = read_size(word, "graph6")?;
    let needed = pairs(n).div_ceil(6);
    ensure!(
        body.len() as u64 == needed,
        Input,
        "the graph6 word is {}: {n} vertices take {needed} characters after the size, not {}",
        if (body.len() as u64) < needed { "cut short" } else { "too long" },
        body.len()
    );
    let size: usize = body.iter().map(|byte| (byte - 63).count_ones() as usize).sum();
    check_count(size, "listed edges")?;
    let mut bits = bits(body);
    let all = (0..n).flat_map(|v| (0..v).map(move |u| [u, v]));
    let edges = all.filter(|_| bits.next() == Some(true)).collect();
    ensure!(!bits.any(|bit| bit), Input, "the graph6 word has stray bits after its last edge");
    Ok(Graph::new(n, edges))
}

pub(super) fn bits(body: &[u8]) -> impl Iterator<Item = bool> {
    body.iter().flat_map(|byte| (0..6).rev().map(move |bit| (byte - 63) >> bit & 1 == 1))
}

pub(super) fn write_size(n: u32, out: &mut impl Write) -> io::Result<()> {
    let (marks, digits) = match n {
        0..=62 => (0, 1),
        63..=258_047 => (1, 3),
        _ => (2, 6),
    };
    out.write_all(&b"~~"[..marks])?;
    (0..digits)
        .rev()
        .try_for_each(|at| out.write_all(&[(u64::from(n) >> (6 * at) & 63) as u8 + 63]))
}

/// The number of vertices, and the bytes after it, all of them valid.
pub(super) fn read_size<'a>(word: &'a str, format: &str) -> Result<(u32, &'a [u8])> {
    if let Some(stray) = word.chars().find(|c| !('?'..='~').contains(c)) {
        bail!(Input, "{format} has only the characters from ? to ~, not {stray:?}");
    }
    let (digits, rest) = match word.as_bytes() {
        [b'~', b'~', rest @ ..] => (6, rest),
        [b'~', rest @ ..] => (3, rest),
        rest => (1, rest),
    };
    let Some((size, body)) = rest.split_at_checked(digits) else {
        bail!(Input, "the {format} word is cut short inside its size");
    };
    let n = size.iter().fold(0, |n, digit| n << 6 | u64::from(digit - 63));
    let most = MAX_LISTED as u64;
    ensure!(n <= most, Limit, "a graph has at most {} vertices, not {}", grouped(most), grouped(n));
    Ok((n as u32, body))
}
