//! sparse6: a colon, the size, then pairs (b, x) of one bit and one vertex.
//!
//! A reader holds a vertex v. The bit b adds one to v; then x > v moves v to x, and x ≤ v is an
//! edge.

use crate::graph::Graph;
use crate::graph6::{bits, read_size, write_size};
use avoider_basics::room::check_count;
use avoider_basics::{Result, ensure};
use std::io::{self, Write};

fn width(n: u32) -> u32 {
    u32::BITS - n.saturating_sub(1).leading_zeros()
}

/// Writes one line.
pub fn write(graph: &Graph, out: &mut impl Write) -> io::Result<()> {
    out.write_all(b":")?;
    write_size(graph.n(), out)?;
    let k = width(graph.n());
    let mut bits = Bits { out, pending: 0, count: 0 };
    let mut current = 0;
    for v in 0..graph.n() {
        for &u in graph.neighbors(v).iter().take_while(|&&u| u < v) {
            if v > current + 1 {
                bits.push(1 << k | v, k + 1)?;
                current = v;
            }
            bits.push((v - current) << k | u, k + 1)?;
            current = v;
        }
    }
    let padding = (6 - bits.count) % 6;
    // Ones alone would read as a loop at the last vertex.
    let zero_first = padding > k && graph.n() == 1 << k && current + 2 == graph.n();
    bits.push((1 << (padding - u32::from(zero_first))) - 1, padding)?;
    writeln!(out)
}

/// Reads a word without its colon. It may have parallel edges.
pub fn read(word: &str) -> Result<Graph> {
    let (n, body) = read_size(word, "sparse6")?;
    let k = width(n) as usize;
    let mut bits = bits(body);
    let mut v = 0;
    let mut edges = Vec::new();
    for left in (k + 1..=6 * body.len()).rev().step_by(k + 1) {
        v += u32::from(bits.next() == Some(true));
        let x = bits.by_ref().take(k).fold(0, |x, bit| x << 1 | u32::from(bit));
        if v.max(x) >= n {
            // Only the padding of the last character may run off the end.
            ensure!(left < 6, Input, "the sparse6 word names a vertex beyond its {n}");
            break;
        }
        ensure!(x != v, Input, "there is a loop at vertex {v}, and a board has none");
        edges.extend((x < v).then_some([x, v]));
        check_count(edges.len(), "listed edges")?;
        v = v.max(x);
    }
    let spare = 6 * body.len() % (k + 1);
    let ones = (1 << spare.min(6).saturating_sub(1)) - 1;
    ensure!(
        spare < 6 && body.last().is_none_or(|last| (last - 63) & ones == ones),
        Input,
        "the sparse6 word is cut short in the middle of an edge"
    );
    edges.sort_unstable_by_key(|&[u, v]| (v, u));
    Ok(Graph::with_parallel_edges(n, edges))
}

struct Bits<'a, W> {
    out: &'a mut W,
    pending: u64,
    count: u32,
}

impl<W: Write> Bits<'_, W> {
    fn push(&mut self, value: u32, width: u32) -> io::Result<()> {
        self.pending = self.pending << width | u64::from(value);
        self.count += width;
        while self.count >= 6 {
            self.count -= 6;
            self.out.write_all(&[(self.pending >> self.count & 63) as u8 + 63])?;
        }
        Ok(())
    }
}
