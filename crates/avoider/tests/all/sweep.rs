//! Sweeps: their rows, resuming after a kill, shards, and the summary.

use crate::common::Folder;
use avoider::{Job, Limits, Play, Row, Rules, Setup, Side, Sweep, SweepReport, Winner};
use avoider_graphs::graph::pairs;

const GRID: &str = "sweep play K20,K31 cycle --bias 5,n --rules strict,monotone --avoider forest,random --enforcer starve,random --seeds 2";
const SAMPLE: &str = include_str!("../samples/sweep-v1.csv");
const SAMPLE_GRID: &str = "sweep play K8,K12 K2,3 --bias 2,+n/2 --enforcer starve,random --seeds 2";

/// A file's rows without their timings.
fn results(text: &str) -> Vec<Row> {
    let rows =
        csv::Reader::from_reader(text.as_bytes()).into_deserialize().map(Result::unwrap).collect();
    untimed(rows)
}

fn untimed(mut rows: Vec<Row>) -> Vec<Row> {
    rows.iter_mut().for_each(|row| (row.seconds, row.positions) = (0.0, None));
    rows
}

fn finished(folder: &Folder, line: &str, file: &str) -> Vec<Row> {
    let run = folder.run(&format!("{line} --out {file}"));
    assert_eq!(run.status, 0, "{line}: {}", run.err);
    results(&folder.read(file))
}

#[test]
fn each_row_is_the_game_that_play_gives() {
    let rows = finished(&Folder::new(), &format!("{GRID} --first avoider,enforcer"), "a.csv");
    assert_eq!(Vec::from_iter(rows.iter().map(|row| row.row)), Vec::from_iter(0..128));
    for row in rows {
        let setup = Setup::new(&format!("K{}", row.n), "cycle").unwrap().bias(&row.bias).unwrap();
        let setup = setup.rules(row.rules).first(row.first);
        let play =
            Play::new(&setup).avoider(&row.avoider.unwrap()).enforcer(&row.enforcer.unwrap());
        let game = play.seed(row.seed.unwrap()).run().unwrap();
        assert_eq!(
            (row.winner, row.rounds, row.cycle_rank),
            (Some(game.winner), Some(game.rounds), game.cycle_rank)
        );
        if row.rules == Rules::Strict {
            let before = (game.rounds - 1) * (row.q + 1)
                + if row.first == Side::Avoider { 0 } else { row.q };
            assert_eq!(row.remainder, pairs(row.n) - before);
        }
    }
}

#[test]
fn exact_rows_have_the_known_values() {
    let folder = Folder::new();
    let rows = finished(&folder, "sweep solve K6 cycle --bias 1..8", "a.csv");
    let lost = rows.iter().filter(|row| row.winner == Some(Winner::Enforcer)).map(|row| row.q);
    assert_eq!(Vec::from_iter(lost), [1, 6]);
    let rows = finished(&folder, "sweep isolate K100 --bias 0.59n", "b.csv");
    assert_eq!((rows[0].isolated, rows[0].bound.map(f64::floor)), (Some(15), Some(15.0)));
    let rows = finished(&folder, "sweep isolate K6 --bias 6 --exact", "c.csv");
    assert_eq!(rows[0].isolated, folder.json("isolate K6 --bias 6 --exact")["isolated"].as_u64());
}

#[test]
fn threads_and_shards_do_not_change_the_rows() {
    let folder = Folder::new();
    let alone = finished(&folder, &format!("{GRID} --threads 1"), "one.csv");
    assert_eq!(finished(&folder, &format!("{GRID} --threads 5"), "five.csv"), alone);
    for shard in 1..=3 {
        finished(&folder, &format!("{GRID} --shard {shard}/3"), &format!("{shard}.csv"));
    }
    let part = folder.run("sweep merge 1.csv 3.csv --out all.csv");
    assert!(part.status == 3 && part.out.contains("21 of 64 rows are missing"), "{}", part.out);
    assert_eq!(finished(&folder, "sweep merge 2.csv 1.csv", "all.csv"), alone);
    folder.write("cat.csv", ["3.csv", "1.csv", "2.csv"].map(|name| folder.read(name)).concat());
    assert_eq!(finished(&folder, "sweep merge cat.csv", "joined.csv"), alone);
    assert_eq!(
        finished(&folder, &format!("{GRID} --shard 0/3"), "0.csv"),
        results(&folder.read("3.csv"))
    );
}

#[test]
fn a_game_too_large_for_its_share_of_memory_is_played_alone() {
    let sweep = Sweep::new(Job::Play, "K1500000")
        .unwrap()
        .family("cycle")
        .unwrap()
        .biases("300n,400n")
        .unwrap();
    let rows = |threads, mib: u64| {
        untimed(
            sweep
                .clone()
                .threads(threads)
                .limits(Limits::default().memory(mib << 20))
                .run()
                .unwrap()
                .rows,
        )
    };
    assert!(
        rows(1, 50)
            .iter()
            .all(|row| row.note.contains("memory limit") && row.winner == Some(Winner::Unknown))
    );
    assert!(rows(2, 100).iter().all(|row| row.rounds.is_some()));
}

#[test]
fn a_file_cut_at_any_byte_resumes_to_the_same_rows() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let sweep = Sweep::new(Job::Play, "K9")
        .unwrap()
        .family("K2,3")
        .unwrap()
        .biases("2,3")
        .unwrap()
        .out(file.path());
    let rows = untimed(sweep.clone().run().unwrap().rows);
    let text = std::fs::read_to_string(file.path()).unwrap();
    for cut in 0..=text.len() {
        std::fs::write(file.path(), &text[..cut]).unwrap();
        let report = sweep.clone().threads(1).run().unwrap();
        assert_eq!(
            report.resumed as usize,
            text[..cut].matches("avoider-sweep-3").count(),
            "{cut}"
        );
        assert_eq!(results(&std::fs::read_to_string(file.path()).unwrap()), rows, "{cut}");
    }
}

#[test]
fn a_killed_sweep_keeps_its_rows_and_repeats_none() {
    let folder = Folder::new();
    let line = "sweep play K300 cycle --bias n --enforcer random --seeds 400";
    folder.write("a.csv", "");
    let mut child = folder.command(&format!("{line} --out a.csv --threads 2")).spawn().unwrap();
    while folder.read("a.csv").lines().count() < 10 {
        assert!(child.try_wait().unwrap().is_none_or(|status| status.success()));
        std::thread::yield_now();
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    let before = folder.read("a.csv");
    assert_eq!(finished(&folder, line, "a.csv"), finished(&folder, line, "b.csv"));
    // A row that was played again would have another timing.
    let after = folder.read("a.csv");
    assert!(before.lines().all(|row| after.contains(row)));
}

#[test]
fn the_first_format_still_resumes_however_it_was_saved() {
    let folder = Folder::new();
    let mut fresh = finished(&folder, SAMPLE_GRID, "b.csv");
    // The first format has no such column.
    fresh.iter_mut().for_each(|row| row.completed_in = None);
    let mut lines = Vec::from_iter(SAMPLE.lines());
    lines[1..].reverse();
    for text in [
        SAMPLE.into(),
        format!("\u{feff}{}", lines.join("\r\n")),
        SAMPLE.replace('\n', "\n\n"),
        SAMPLE.replace(",16,g", ",16.0,g"),
    ] {
        folder.write("a.csv", text);
        assert!(
            folder
                .run(&format!("{SAMPLE_GRID} --out a.csv"))
                .out
                .contains("16 games, 16 from the file")
        );
        let migrated = folder.read("a.csv");
        assert_eq!(results(&migrated), fresh);
        assert_eq!(migrated.matches(",avoider-sweep-3\n").count(), 16);
        // A game that was played again would have another timing.
        assert!(migrated.contains(",0.00023,") && migrated.contains(",0.000193,"));
    }
    assert!(SAMPLE.contains(",'+n/2,") && SAMPLE.contains("\"K2,3\""));
}

#[test]
fn a_foreign_or_changed_file_is_refused_and_left_alone() {
    let folder = Folder::new();
    let contradiction = SAMPLE
        .lines()
        .nth(1)
        .unwrap()
        .replace(",played,enforcer,", ",played,unknown,")
        .replace(",played,avoider,", ",played,unknown,");
    for (text, options, status, cause) in [
        (SAMPLE.into(), "--seed 5", 2, "cannot be used with"),
        (SAMPLE.into(), "--bias 3", 2, "from another grid"),
        (SAMPLE.into(), "--first enforcer", 2, "from another grid"),
        (SAMPLE.replace(",12,", ",13,"), "", 2, "the `n` of row 4 was changed"),
        (SAMPLE.replace(',', ";"), "", 2, "not separated by commas"),
        (SAMPLE.replacen(",strict,", ",lax,", 1), "", 2, "line 2"),
        (SAMPLE.replace("sweep-1", "sweep-2"), "", 2, "ends in avoider-sweep-1"),
        (SAMPLE.replace("sweep-1", "sweep-4"), "", 2, "newer avoider"),
        (format!("{SAMPLE}{contradiction}\n"), "", 1, "another result"),
        ("my notes".into(), "", 2, "not a sweep's heading"),
        ("a,b\n1,2\n".into(), "", 2, "not a sweep's heading"),
    ] {
        folder.write("a.csv", &text);
        folder.refuses(&format!("{SAMPLE_GRID} {options} --out a.csv"), status, cause);
        assert_eq!(folder.read("a.csv"), text);
    }
    folder.write("a.csv", SAMPLE);
    finished(&folder, GRID, "b.csv");
    folder.refuses("sweep merge a.csv b.csv", 2, "another grid");
    folder.refuses("sweep merge a.csv --out b.csv", 2, "another grid");
}

#[test]
fn two_sweeps_cannot_write_one_file() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let sweep = Sweep::new(Job::Solve, "K4").unwrap().family("cycle").unwrap().out(file.path());
    let _first = sweep.open().unwrap();
    assert!(sweep.run().unwrap_err().to_string().contains("another sweep"));
}

#[test]
fn unknown_rows_stay_until_a_retry() {
    let folder = Folder::new();
    let line = "sweep play K10,K100000 cycle --bias 50n --out a.csv";
    assert_eq!(folder.run(&format!("{line} --memory 1M")).status, 3);
    assert!(folder.run(line).out.contains("Unknown: 1 game"));
    assert!(folder.run(&format!("{line} --retry")).out.contains("2 games, 1 from the file"));
    assert!(results(&folder.read("a.csv")).iter().all(|row| row.rounds.is_some()));
}

#[test]
fn a_stopped_sweep_writes_no_row_for_what_it_cut_short() {
    let stop = std::sync::Arc::new(std::sync::atomic::AtomicBool::new(false));
    let flag = stop.clone();
    let limits = Limits::default()
        .stop_on(stop)
        .progress(move |_| flag.store(true, std::sync::atomic::Ordering::Relaxed));
    let sweep = Sweep::new(Job::Solve, "K14").unwrap().family("K4").unwrap().biases("1,2").unwrap();
    let SweepReport { rows, missing, .. } = sweep.threads(2).limits(limits).run().unwrap();
    assert_eq!((rows.len(), missing), (0, 2));
}

#[test]
fn mistakes_are_refused_before_any_game() {
    let folder = Folder::new();
    for (line, status, cause) in [
        ("play K5 cycle --enforcer starve,strave", 2, "nearest is `starve`"),
        ("play K5,K9 cycle --bias 7-n", 2, "K9: a bias is at least 1"),
        ("play K3,x cycle", 2, "not a list"),
        ("isolate K3,4", 2, "complete graphs"),
        ("play K5", 2, "name a family"),
        ("play K5 cycle --shard 4/3", 2, "I/N"),
        ("play K5 cycle --plot a.png", 2, ".svg"),
        ("solve K5 cycle --plot a.svg --y rounds", 2, "no `rounds`"),
        ("isolate K5 --exact --seeds 3", 2, "no seeds"),
        ("play K1..K2000 cycle --seeds 2000", 3, "at most 2,000,000"),
    ] {
        folder.refuses(&format!("sweep {line} --out a.csv"), status, cause);
    }
    assert_eq!(folder.files(), 0);
}

#[test]
fn only_random_games_get_intervals() {
    let folder = Folder::new();
    let groups = folder.json_lines("sweep play K30 cycle --bias 9 --enforcer starve,random --seeds 12 --out a.csv --plot a.svg --y cycle_rank");
    assert!(groups[0]["wins"]["interval"].is_null() && groups[0]["games"] == 12);
    let ranks =
        results(&folder.read("a.csv"))[12..].iter().map(|row| row.cycle_rank.unwrap()).sum::<u64>();
    assert_eq!(groups[1]["cycle_rank"]["mean"], ranks as f64 / 12.0);
    assert!(groups[1]["wins"]["interval"][0].as_f64().unwrap() > 0.7);
    assert!(folder.read("a.svg").contains(">cycle rank</text>"));
}

#[test]
fn a_file_that_a_spreadsheet_has_saved_again_resumes() {
    let folder = Folder::new();
    let sweep = "sweep solve K4,K5 cycle --bias 1:2,2:1,3 --out s.csv";
    folder.json_lines(sweep);
    let whole = folder.read("s.csv");
    let begun = Vec::from_iter(whole.lines().take(4)).join("\r\n");
    let filled = begun.replace(",,", ",NaN,").replace(",,", ",NaN,");
    for saved in [begun.replace("1:2", "1:02").replace("2:1", "02:01:00"), filled] {
        folder.write("s.csv", saved);
        assert!(folder.run(sweep).out.contains("6 games, 3 from the file"));
        assert_eq!(folder.json_lines("sweep show s.csv").len(), 6);
        assert!(!folder.read("s.csv").contains("NaN") && !folder.read("s.csv").contains(":0"));
    }
    folder.write("s.csv", begun.replace("1:2", "0.04305"));
    folder.refuses(sweep, 2, "the `bias` of row 0 was changed");
}
