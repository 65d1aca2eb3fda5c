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
        let mut results = Vec::new();
        let mut time = |threads| -> Result<f64> {
            let folder = tempfile::tempdir().expect("a scratch folder");
            let start = Instant::now();
            let rows =
                sweep.clone().threads(threads).out(folder.path().join("rows.csv")).run()?.rows;
            results.push(Vec::from_iter(rows.iter().map(|row| (row.winner, row.isolated))));
            Ok(start.elapsed().as_secs_f64())
        };
        let mut ratios = (0..9).map(|_| Ok(time(1)? / time(2)?)).collect::<Result<Vec<_>>>()?;
        ratios.sort_by(f64::total_cmp);
        assert!(results.iter().all(|other| *other == results[0]));
        let games = results[0].len();
        let [least, median, most] = [0, 4, 8].map(|at| ratios[at]);
        println!(
            "{name}, {games} rows: {median:.2} times faster on two threads ({least:.2} to {most:.2})"
        );
    }
    Ok(())
}
