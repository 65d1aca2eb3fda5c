//! sparse6: a colon, the size, then pairs (b, x) of one bit and one vertex.
//!
//! A reader holds a vertex v. The bit b adds one to v; then x > v moves v to x, and x ≤ v is an
//! edge.

use super::graph6::write_size;
use crate::graph::Graph;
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
