//! Times `criteria` on long files, and the search against its plain mode on games given as sets.
//!
//! `cargo bench --bench sets`

mod common;

use avoider::{Limits, Rules, Setup, Solve, Technique};
use avoider_core::rng::Rng;
use std::io::Write;
use std::time::Instant;

fn file_of(sets: u64) -> tempfile::NamedTempFile {
    let (mut rng, file) = (Rng::new(1), tempfile::NamedTempFile::new().unwrap());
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

    let hex =
        Setup::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/hex-4x4.txt"), None, None);
    let (mut games, mut rng) =
        (vec![("Hex 4x4".to_owned(), hex.unwrap().next().unwrap().unwrap())], Rng::new(2));
    for (elements, count, size) in
        [(16, 30, 4), (17, 60, 5), (18, 25, 4), (19, 40, 5), (20, 40, 4), (22, 40, 3)]
    {
        let mut board: Vec<u32> = (0..elements).collect();
        let mut set = |_| {
            rng.shuffle(&mut board);
            board[..size].to_vec()
        };
        let sets: Vec<Vec<u32>> = (0..count).map(&mut set).collect();
        games.push((
            format!("{count} sets of {size} in {elements}"),
            Setup::from_sets(Some((0..elements).collect()), sets).unwrap(),
        ));
    }
    let (mut ratios, limits) =
        (Vec::new(), Limits::default().time(std::time::Duration::from_secs(5)));
    for ((name, setup), rules) in
        games.iter().flat_map(|game| [(game, Rules::Strict), (game, Rules::Monotone)])
    {
        let setup = setup.clone().rules(rules);
        let fast = Solve::new(&setup).threads(1).run().unwrap();
        let plain = Solve::new(&setup)
            .threads(1)
            .plain()
            .without(Technique::Symmetry)
            .limits(limits.clone())
            .run()
            .unwrap();
        assert!(!plain.complete || plain.winner == fast.winner);
        println!(
            "{name:20} {rules:8} {:8.2} ms, plain {:.2} s ({})",
            1e3 * fast.seconds,
            plain.seconds,
            plain.winner
        );
        ratios.extend((plain.seconds > 1.0).then(|| (plain.seconds / fast.seconds).ln()));
    }
    println!(
        "geometric mean where plain takes over a second: at least {:.0} times",
        (ratios.iter().sum::<f64>() / ratios.len() as f64).exp()
    );
}
