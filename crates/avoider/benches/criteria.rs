//! Times `criteria` on long files.
//!
//! `cargo bench --bench criteria`

mod common;

use avoider::{Limits, Setup};
use avoider_basics::rng::Rng;
use std::io::Write;
use std::time::Instant;

fn file_of(sets: u64) -> tempfile::NamedTempFile {
    let mut rng = Rng::new(1);
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut out = std::io::BufWriter::new(file.as_file());
    for _ in 0..sets {
        (0..8 + rng.below(8)).for_each(|_| write!(out, "x{} ", rng.below(10_000)).unwrap());
        writeln!(out).unwrap();
    }
    out.flush().unwrap();
    drop(out);
    file
}

/// The seconds to read a file and work out the criteria, and the peak memory so far.
fn criteria(file: &tempfile::NamedTempFile, sets: u64) -> [f64; 2] {
    let start = Instant::now();
    let setup = Setup::read(file.path(), None, None).unwrap().next().unwrap().unwrap();
    assert_eq!(avoider::criteria(&setup, &Limits::default()).unwrap().sets, sets.to_string());
    [start.elapsed().as_secs_f64(), common::peak_mib()]
}

fn main() {
    let files = [100_000, 1_000_000].map(|sets| (file_of(sets), sets));
    // The sizes alternate, so that a slow spell of the machine falls on both.
    let runs: Vec<_> =
        (0..5).map(|_| files.each_ref().map(|(file, sets)| criteria(file, *sets))).collect();
    let [short, long] = [0, 1].map(|at| runs.iter().map(|run| run[at][0]).sum::<f64>() / 5.0);
    let [[_, small], [_, large]] = runs[0];
    println!(
        "criteria: {short:.3} s and {small:.0} MiB for 10^5 sets; {long:.2} s and {large:.0} MiB for 10^6"
    );
    println!("  {:.1} times the time, {:.1} times the memory", long / short, large / small);
}
