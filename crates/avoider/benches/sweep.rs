//! Times sweeps on one thread and on two, each written to a file.
//!
//! `cargo bench --bench sweep`.

use avoider::{Job, Result, Sweep};
use std::time::Instant;

fn main() -> Result<()> {
    let play = |boards| Sweep::new(Job::Play, boards)?.family("two-cycles");
    for (name, sweep) in [
        (
            "large games",
            play("K10000..K50000..10000")?.biases("1.5n..2n..0.1n")?.enforcers("starve,sweep")?,
        ),
        ("random games", play("K300,K600")?.biases("n,2n")?.enforcers("random")?.seeds("0..99")?),
        ("tiny games", play("K10..K29")?.biases("n")?.avoiders("random")?.seeds("0..1999")?),
        ("isolation", Sweep::new(Job::Isolate, "K1000..K3000..500")?.biases("0.5n..0.6n..0.01n")?),
        (
            "exact search",
            Sweep::new(Job::Solve, "K8..K10")?
                .family("cycle")?
                .family("triangle")?
                .biases("3..20")?,
        ),
    ] {
        let (mut best, mut results) = ([f64::MAX; 2], Vec::new());
        for threads in [1, 2].repeat(5) {
            let folder = tempfile::tempdir().expect("a scratch folder");
            let start = Instant::now();
            let rows =
                sweep.clone().threads(threads).out(folder.path().join("rows.csv")).run()?.rows;
            best[threads - 1] = best[threads - 1].min(start.elapsed().as_secs_f64());
            results.push(Vec::from_iter(rows.iter().map(|row| (row.winner, row.isolated))));
        }
        assert!(results.iter().all(|other| *other == results[0]));
        let ([one, two], games) = (best, results[0].len());
        println!(
            "{name}, {games} rows: {one:.2} s on one thread, {two:.2} s on two, {:.2} times faster",
            one / two
        );
    }
    Ok(())
}
