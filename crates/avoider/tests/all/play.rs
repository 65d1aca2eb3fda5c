//! `play` and `list` from the command line.

use crate::common::Folder;
use serde_json::json;

#[test]
fn the_main_job_is_played_recorded_and_verified() {
    let folder = Folder::new();
    let line = "play K1000000 two-cycles --bias '200 n ln n' --avoider forest --enforcer starve";
    let report = folder.json(&format!("{line} --record game.jsonl"));
    assert_eq!(
        (&report["winner"], &report["bias"]),
        (&json!("avoider"), &json!([1, 2_763_102_112u64]))
    );
    assert_eq!(
        (&report["rounds"], &report["enforcer_edges"]),
        (&json!(181), &json!(499_999_499_819u64))
    );
    assert!(folder.read("game.jsonl").len() < 100_000);
    assert_eq!(folder.json("verify game.jsonl")["evidence"], "recomputed");
    let text = folder.run(line).out;
    assert!(
        text.contains("181 rounds")
            && text.contains("Claim 2.1 bound")
            && text.contains("14,476.4"),
        "{text}"
    );
}

#[test]
fn names_are_read_as_people_type_them() {
    let folder = Folder::new();
    for (typed, family) in [
        ("k6 non-3-colourable", "non-3-colorable"),
        ("K_6 Non-Planar", "non-planar"),
        ("K_{6} k_4_minor", "K4-minor"),
        ("K6 nonplanar --rules MONOTONE --avoider Forest", "non-planar"),
        ("K6 K3", "triangle"),
        ("K6 subgraph:Cr", "subgraph:Cr"),
    ] {
        let report = folder.json(&format!("play {typed} --bias 3"));
        assert_eq!(
            [&report["board"], &report["family"], &report["bias"]],
            [&json!("K6"), &json!(family), &json!([1, 3])]
        );
    }
}

#[test]
fn bad_options_are_refused_with_their_cause() {
    let folder = Folder::new();
    for (line, status, cause) in [
        ("K6 cycle --bias 0", 2, "at least 1"),
        ("K6 cycle --bias -3", 2, "at least 1"),
        ("K6 cylce", 2, "`cycle`"),
        ("K6 non-4-colrable", 2, "`non-4-colorable`"),
        ("K6 C2", 2, "from 3"),
        ("K6 cycle --enforcer strave", 2, "`starve`"),
        ("K6 cycle --enforcer forest", 2, "does not play"),
        ("K6 cycle --rules monotonic", 2, "`monotone`"),
        ("K6", 2, "name a family"),
        ("K8..K4 cycle", 2, "empty"),
        ("K6 cycle --graph g.png", 2, ".g6"),
        ("K6 cycle --record missing/game.jsonl", 2, "cannot write"),
        ("K4..K6 cycle --record game.jsonl", 2, "one board"),
        ("K6 cycle --memory 4", 2, "unit"),
        ("K99999999999999999999 cycle", 3, "at most"),
        ("K1000000 cycle --enforcer random", 3, "memory limit"),
        ("K1000000 cycle --bias 2n --enforcer random --memory 8G", 3, "`starve`"),
        ("K1000000 cycle --bias 2n --memory 10M", 3, "memory limit"),
        ("K1000000 cycle --bias 2n --record game.jsonl --expand", 3, "--expand"),
        ("K1000000 cycle --bias 2n --graph g.g6", 3, ".s6"),
    ] {
        folder.refuses(&format!("play {line}"), status, cause);
    }
    assert_eq!(folder.files(), 0);
}

#[test]
fn a_bias_beyond_the_board_takes_what_is_left() {
    let folder = Folder::new();
    for (options, owned) in [
        ("--bias 99", [1, 9]),
        ("--bias 10^30:10^30", [10, 0]),
        ("--bias 99 --first enforcer", [0, 10]),
    ] {
        let report = folder.json(&format!("play K5 cycle {options}"));
        assert_eq!(
            [&report["avoider_edges"], &report["enforcer_edges"]],
            owned.map(|count| json!(count)).each_ref()
        );
    }
}

#[test]
fn a_range_gives_a_line_for_each_board() {
    let reports = Folder::new().json_lines("play K0..K4 connected");
    let winners: Vec<_> = reports.iter().map(|report| report["winner"].as_str().unwrap()).collect();
    assert_eq!(winners, ["enforcer", "enforcer", "enforcer", "enforcer", "enforcer"]);
}

#[test]
fn a_stopped_game_is_unknown_and_leaves_old_files_alone() {
    let folder = Folder::new();
    folder.json("play K5 cycle --record game.jsonl");
    let precious = folder.read("game.jsonl");
    let run = folder.run("play K100000 cycle --bias 2n --time 1e-9 --record game.jsonl --json");
    assert!(run.status == 3 && run.out.contains(r#""winner":"unknown""#), "{}", run.out);
    assert_eq!((folder.read("game.jsonl"), folder.files()), (precious, 1));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::new();
    let mut child = folder.command("play K2..K100000 cycle --bias 9n").spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn graphs_are_written_in_the_format_of_their_extension() {
    let folder = Folder::new();
    for (name, expected) in [
        ("a.G6", "D`?\n"),
        ("a.s6", ":Daq\n"),
        ("a.edges", "0 1\n2 3\n"),
        ("a.dot", "graph avoider {\n  4;\n  0 -- 1;\n  2 -- 3;\n}\n"),
    ] {
        folder.json(&format!("play K5 cycle --bias 4 --enforcer sweep --graph {name}"));
        assert_eq!(folder.read(name), expected);
    }
}

#[test]
fn list_has_the_families_and_strategies() {
    let list = Folder::new().json("list");
    let has = |key: &str, name: &str| {
        list[key].as_array().unwrap().iter().any(|entry| entry["name"] == name)
    };
    assert!(
        has("families", "KT-minor")
            && has("avoiders", "forest")
            && has("enforcers", "starve")
            && !has("enforcers", "forest")
    );
}
