//! Times refereed games and reads their peak memory. Each runs in a process of its own.
//!
//! `cargo bench --bench play`. Set `BASELINE` to a program that takes `N B` to time it as well.

mod common;

use avoider::{Limits, Play, Setup};
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::time::Instant;

/// Plays one game and prints its seconds, its peak MiB, and the seconds for each tenth of the board.
fn child(arguments: &[String]) {
    let [n, bias, avoider, enforcer, storage] = arguments else { panic!("five arguments") };
    let setup = Setup::new(&format!("K{n}"), "two-cycles").unwrap().bias(bias).unwrap();
    let start = Instant::now();
    let marks = Arc::new(Mutex::new(vec![0.0]));
    let shared = Arc::clone(&marks);
    let limits = Limits::default().progress(move |progress| {
        let mut marks = shared.lock().unwrap();
        if progress.done * 10 / progress.total.unwrap() >= marks.len() as u64 && marks.len() < 10 {
            marks.push(start.elapsed().as_secs_f64());
        }
    });
    let play = Play::new(&setup).avoider(avoider).enforcer(enforcer).limits(limits);
    let report = storage.parse().into_iter().fold(play, Play::storage).run().unwrap();
    let seconds = start.elapsed().as_secs_f64();
    let n = n.parse::<u64>().unwrap();
    assert_eq!(report.avoider_edges + report.enforcer_edges, n * (n - 1) / 2);
    assert_eq!(report.rounds, (n * (n - 1) / 2).div_ceil(report.rulebook.bias[1] + 1));

    print!("{seconds} {}", common::peak_mib());
    let marks = [&marks.lock().unwrap()[..], &[seconds]].concat();
    marks.windows(2).for_each(|pair| print!(" {}", pair[1] - pair[0]));
}

/// The figures of the quickest of a few runs; a slow game is run once.
fn measure(n: u32, rest: [&str; 4]) -> Vec<f64> {
    let mut runs: Vec<Vec<f64>> = Vec::new();
    while runs.len() < 5 && runs.iter().map(|run| run[0]).sum::<f64>() < 4.0 {
        let mut command = Command::new(std::env::current_exe().unwrap());
        let output = command.args(["child", &n.to_string()]).args(rest).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        runs.push(
            String::from_utf8(output.stdout)
                .unwrap()
                .split(' ')
                .map(|x| x.parse().unwrap())
                .collect(),
        );
    }
    runs.into_iter().min_by(|a, b| a[0].total_cmp(&b[0])).unwrap()
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if arguments.first().is_some_and(|first| first == "child") {
        return child(&arguments[1..]);
    }
    for (avoider, enforcer, bias, least) in [
        ("forest", "starve", "2n", 100_000),
        ("forest", "starve", "200 n ln n", 100_000),
        ("forest", "starve", "17n", 100_000),
        ("cubes", "starve", "17n", 100_000),
        ("spoiler", "isolate", "0.59n", 10_000),
        ("balanced", "squeeze", "1.1n", 10_000),
    ] {
        println!("{avoider} against {enforcer}");
        let mut previous = None;
        for n in [least, 10 * least, 100 * least] {
            let run = measure(n, [bias, avoider, enforcer, "auto"]);
            let growth = previous
                .replace(run[0])
                .map(|before| format!(", {:.1} times the last", run[0] / before));
            println!(
                "  K{n} at {bias}: {:.4} s, {:.0} MiB{}",
                run[0],
                run[1],
                growth.unwrap_or_default()
            );
        }
    }
    println!("forest at lower biases");
    for (n, bias, enforcer) in [
        (100_000, "1.5n", "starve"),
        (100_000, "1.25n", "starve"),
        (100_000, "n", "starve"),
        (1_000_000, "1.5n", "starve"),
        (1_000_000, "n", "sweep"),
        (1_000_000, "0.6n", "sweep"),
    ] {
        let run = measure(n, [bias, "forest", enforcer, "auto"]);
        println!("  K{n} at {bias} against {enforcer}: {:.2} s, {:.0} MiB", run[0], run[1]);
    }
    let [runs, matrix] =
        ["auto", "matrix"].map(|storage| measure(100_000, ["2n", "forest", "starve", storage]));
    println!(
        "  K100000 at 2n on the matrix: {:.2} s, {:.0} MiB, {:.0} times slower",
        matrix[0],
        matrix[1],
        matrix[0] / runs[0]
    );
    if let Some(baseline) = std::env::var_os("BASELINE") {
        let start = Instant::now();
        assert!(
            Command::new(baseline).args(["100000", "200000"]).output().unwrap().status.success()
        );
        let seconds = start.elapsed().as_secs_f64();
        println!(
            "  K100000 at 2n by the baseline: {seconds:.2} s, {:.0} times slower",
            seconds / runs[0]
        );
    }
    let run = measure(100_000, ["1.4n", "cubes", "smother", "auto"]);
    println!("cubes against smother\n  K100000 at 1.4n: {:.0} s, {:.0} MiB", run[0], run[1]);
    let run = measure(30_000, ["2n", "random", "random", "auto"]);
    println!(
        "random against random\n  K30000 at 2n: {:.1} s, {:.0} MiB; by tenths {:.2?}",
        run[0],
        run[1],
        &run[2..]
    );
}
