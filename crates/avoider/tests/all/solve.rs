//! `solve`, `thresholds` and `perfect` from the command line, against known values.

use crate::common::Folder;
use serde_json::json;

#[test]
fn every_reference_table_is_reproduced() {
    let folder = Folder::new();
    for row in include_str!("../samples/winners.txt").lines().filter(|row| !row.starts_with('#')) {
        let words: Vec<&str> = row.split(' ').collect();
        for (at, first) in ["avoider", "enforcer"].into_iter().enumerate() {
            let tables =
                folder.json_lines(&format!("thresholds {} {} --first {first}", words[0], words[1]));
            assert_eq!(
                [&tables[0]["winners"], &tables[1]["winners"]],
                [words[2 + at], words[4 + at]],
                "{row}"
            );
        }
    }
}

#[test]
fn thresholds_follow_the_known_formulas() {
    let folder = Folder::new();
    for n in 4..=8 {
        let connected = folder.json(&format!("thresholds K{n} connected --rules strict"));
        assert_eq!([&connected["lower"], &connected["upper"]], [(n - 1) / 2; 2]);
        let paths = folder.json_lines(&format!("thresholds K{n} P3"));
        let edges = n * (n - 1) / 2;
        assert_eq!([&paths[0]["upper"], &paths[1]["upper"]], [edges - 2, edges - n / 2 - 1]);
    }
    let cycle = folder.json("thresholds K6 cycle");
    assert_eq!([&cycle["lower"], &cycle["upper"]], [1, 6]);
    // Avoider's first edge loses at any bias, but he gets none if Enforcer starts with all six.
    assert_eq!(folder.json("thresholds K4 K2")["upper"], "inf");
    assert_eq!(folder.json("thresholds K4 K2 --first enforcer")["upper"], 5);
    assert_eq!(folder.json("thresholds K5 triangle --game maker-breaker")["winners"], "MBBBBBBBB");
}

#[test]
fn tables_come_as_text_csv_and_latex() {
    let folder = Folder::new();
    let text = folder.run("thresholds K5..K6 cycle").out;
    let flagged: Vec<&str> = text.lines().filter(|line| line.contains("not monotone")).collect();
    assert!(
        flagged.len() == 1
            && flagged[0].starts_with("K6     strict")
            && flagged[0].contains("E···· E····"),
        "{text}"
    );
    let csv = folder.run("thresholds K4 K2,2 --rules strict --csv").out;
    assert_eq!(csv.lines().nth(1), Some("K4,\"K2,2\",avoider-enforcer,strict,avoider,1,AAAAA,0,0"));
    let latex = folder.run("thresholds K6 cycle --latex").out;
    assert!(
        latex.contains("$K_{6}$ & strict & 1 & 6") && latex.ends_with("\\end{tabular}\n"),
        "{latex}"
    );
}

#[test]
fn published_games_have_their_published_winners() {
    let folder = Folder::new();
    for (game, winner) in [
        ("K6 triangle --game avoider-avoider", "second"),
        ("K6 triangle --game avoider-avoider --rules monotone", "second"),
        ("K5 triangle --game avoider-avoider", "draw"),
        ("K7 hamiltonian --game maker-breaker", "breaker"),
        ("K8 hamiltonian --game maker-breaker", "maker"),
        ("K8 hamiltonian --game maker-breaker --first breaker", "maker"),
        ("K4 hamiltonian-path --game maker-breaker", "breaker"),
        ("K5 hamiltonian-path --game maker-breaker", "maker"),
    ] {
        assert_eq!(folder.json(&format!("solve {game}"))["winner"], winner, "{game}");
    }
}

#[test]
fn a_position_is_read_in_any_spelling_and_its_moves_are_rated() {
    let folder = Folder::new();
    for moves in
        ["0-1 2-3 1-2 0-3", "01 23 12 30", "(0,1), (2,3), (1,2), (0,3)", "0-1 / 2-3 / 1-2 / 0-3"]
    {
        let report =
            folder.json(&format!("solve K5 triangle --game avoider-avoider --from '{moves}'"));
        assert_eq!(
            (&report["to_move"], report["moves"].as_array().unwrap().len()),
            (&json!("first"), 6)
        );
        assert_eq!(report["moves"][0], json!({ "element": [0, 2], "winner": "second" }));
    }
    let open = folder.json("solve K5 cycle --rules monotone --from '0-1 2-3 / 0-2'");
    assert_eq!(
        (&open["to_move"], &open["from"][0]["elements"]),
        (&json!("enforcer"), &json!([[0, 1], [2, 3]]))
    );
    for (moves, cause) in [
        ("0-1 0-1", "twice"),
        ("0-9", "not an element"),
        ("0-1 / 2-3 / 0-2", "ends after 1 of the 2"),
        ("0-1 2-3 / 0-2", "goes on"),
        ("01 03 04 12 13 14 02 23", "over"),
    ] {
        folder.refuses(&format!("solve K5 triangle --bias 2 --from '{moves}'"), 2, cause);
    }
}

#[test]
fn the_line_of_play_is_legal_and_ends_as_announced() {
    let folder = Folder::new();
    for game in [
        "K7 cycle --bias 2:3",
        "K7 triangle --bias 3 --rules monotone",
        "K6 C4 --game maker-breaker",
    ] {
        let report = folder.json(&format!("solve {game}"));
        let turns: Vec<String> = report["line"]
            .as_array()
            .unwrap()
            .iter()
            .map(|turn| turn["elements"].to_string())
            .collect();
        let ended = folder.json(&format!("solve {game} --from '{}'", turns.join(" / ")));
        assert_eq!(
            (&ended["winner"], &ended["to_move"]),
            (&report["winner"], &json!(null)),
            "{game}"
        );
        assert_eq!(report["best_move"], report["line"][0]["elements"][0]);
    }
}

#[test]
fn limits_end_in_unknown() {
    let folder = Folder::new();
    folder.refuses("solve K40 cycle", 3, "256 elements");
    let run = folder.run("solve K14 K5 --time 0.05 --memory 20M --proof p --json");
    assert!(
        run.status == 3 && run.out.contains(r#""winner":"unknown""#) && folder.files() == 0,
        "{}",
        run.out
    );
    let run = folder.run("thresholds K12 K4 --rules strict --time 1e-9 --json");
    assert!(
        run.status == 3 && run.out.contains('?') && run.out.contains(r#""upper":["#),
        "{}",
        run.out
    );
}

#[test]
fn perfect_wins_whatever_can_be_won() {
    let folder = Folder::new();
    for rules in ["strict", "monotone"] {
        for bias in ["1", "2", "6", "2:3"] {
            let game = format!("K6 cycle --bias {bias} --rules {rules}");
            let winner =
                folder.json(&format!("solve {game}"))["winner"].as_str().unwrap().to_owned();
            let (loser, others) =
                if winner == "avoider" { ("enforcer", "starve") } else { ("avoider", "forest") };
            for other in ["perfect", "random", others] {
                let played = folder
                    .json(&format!("play {game} --{winner} perfect --{loser} {other} --record r"));
                assert_eq!(
                    [&played["winner"], &folder.json("verify r")["winner"]],
                    [&winner; 2].map(String::as_str),
                    "{game}"
                );
            }
        }
    }
    folder.refuses("play K40 cycle --avoider perfect", 3, "256 elements");
}
