//! Statements that are false, and that no command may make or confirm.

use crate::common::Folder;
use serde_json::{Value, json};

/// Black wins: White's two picks stop one fork, and her single pick later cannot stop the other.
const UNEVEN: &str = "#positions\np q r x y z\n#times\n1 2 3 4 5 6\n#blackturns\n1 4 6\n#blackwins\np q\np r\nx y\nx z\n";

fn with_header(file: &str, change: impl Fn(&mut Value)) -> String {
    let (header, rest) = file.split_once('\n').unwrap();
    let mut header = serde_json::from_str(header).unwrap();
    change(&mut header);
    format!("{header}\n{rest}")
}

#[test]
fn nothing_stored_brings_back_a_win_that_uneven_turns_do_not_give() {
    let folder = Folder::new();
    folder.write("uneven.pg", UNEVEN);
    folder.write("p", include_str!("../samples/proof-v3-false-split.jsonl"));
    folder.refuses("verify p", 1, "fewer picks in a later turn");
    folder.write("c", include_bytes!("../samples/checkpoint-v1-uneven.state"));
    folder.write("s.csv", include_str!("../samples/sweep-v2-uneven.csv"));
    for resumed in [0, 1] {
        assert_eq!(folder.json("solve uneven.pg --checkpoint c --proof p")["winner"], "first");
        let run = folder.run("sweep solve uneven.pg --out s.csv");
        assert!(
            run.out.contains("First") && run.out.matches("from the file").count() == resumed,
            "{}",
            run.out
        );
    }
    assert_eq!(folder.json("verify p")["winner"], "first");
}

#[test]
fn a_bias_is_not_cut_down_below_the_size_of_the_board() {
    let folder = Folder::new();
    for version in 1..=3 {
        let header = json!({ "format": "avoider-proof", "version": version, "board": "K20", "family": "K2", "game": "maker-breaker",
            "rules": "strict", "bias": [1, 1000], "first": "enforcer", "winner": "maker" });
        folder.write("p", format!("{header}\n{}\n", json!({ "roots": [null], "positions": 0 })));
        folder.refuses("verify p", 1, "the proof shows breaker");
    }
}

#[test]
fn the_checker_derives_each_named_board() {
    let graphs =
        "C5 P6 Q3 K2,3 k_{1,2,2} grid:2x3 grid:1x4 TORUS:3x4 petersen gnp:7,0.5,3 g6:DQc g6::Fa@x^";
    let sets = "hex:3 hex:4x2 hex:1x3 hex:5 row:4x5,3 row:3,1 cube:3,2 cube:4,3 cube:2,3 cube:1,2 progressions:11,4 boxes:2,1,3 \
        polyomino:4x5,l5 polyomino:6,snaky polyomino:3,.#/## polyomino:4,tippy";
    let graphs =
        graphs.split(' ').flat_map(|name| ["cycle", "neighbourhood"].map(|family| (name, family)));
    let others = [
        ("C5", "P3 --fraction 1/2"),
        ("K4", "triangle --fraction 2/3"),
        ("hex:2", "--fraction 1/2"),
        ("K4", "neighbourhood"),
    ];
    let folder = Folder::new();
    for (name, family) in graphs.chain(sets.split_whitespace().map(|name| (name, ""))).chain(others)
    {
        folder.json(&format!("play {name} {family} --avoider random --enforcer random --record r"));
        let board = folder.json("verify r")["board"].to_string();
        assert!(!board.contains("not checked"), "{board}");
        let record = folder.read("r");
        let changes: [fn(&mut Value); 2] = [
            |header| {
                let key = if header["sets"].is_array() { "sets" } else { "edges" };
                header[key].as_array_mut().unwrap().pop();
            },
            |header| {
                let count = header["elements"].as_u64().or(header["vertices"].as_u64()).unwrap();
                header["labels"] = (0..count).map(|at| format!("x{at}")).collect();
            },
        ];
        for change in changes {
            folder.write("f", with_header(&record, change));
            let run = folder.run("verify f");
            assert!(run.status == 1 && run.err.contains("line 1"), "{name} {family}: {}", run.err);
        }
    }
}

#[test]
fn a_proof_cannot_borrow_a_name() {
    let folder = Folder::new();
    folder.write("pairs.txt", "w x\ny z\n");
    for (game, names) in [
        ("pairs.txt", "hex:6 hex:2 boxes:2,2 C4"),
        ("C5 cycle", "petersen P5 K5 K2,3 hex:2"),
        ("C4 neighbourhood", "K4 P4"),
    ] {
        folder.json(&format!("solve {game} --game maker-breaker --proof p"));
        for name in names.split(' ') {
            folder
                .write("f", with_header(&folder.read("p"), |header| header["board"] = json!(name)));
            folder.refuses("verify f", 1, "lists another board");
            folder.refuses("explain f", 1, "lists another board");
        }
    }
    folder.write("hex:2", "w x\ny z\n");
    for file in ["pairs.txt", "hex:2"] {
        folder.json(&format!("solve {file} --game maker-breaker --proof p"));
        assert!(folder.run("verify p").out.contains("(name not checked;"));
        assert!(!folder.run("explain p").out.contains("path"));
    }
}

#[test]
fn an_empty_turn_is_a_pass_and_is_said_to_be() {
    let folder = Folder::new();
    for (moves, passer) in [("a1 / / b2", "Enforcer"), ("/ a1", "Avoider"), ("a1 / /", "Enforcer")]
    {
        for rules in ["strict", "monotone"] {
            let report = folder.json(&format!("solve hex:3 --rules {rules} --from '{moves}'"));
            assert_eq!(report["notes"][0], format!("{passer} passes 1 time, as a handicap"));
        }
    }
    assert_eq!(folder.json("solve hex:3 --from 'a1 / b2 /'")["to_move"], "avoider");
}

#[test]
fn the_domination_game_says_who_starts() {
    let folder = Folder::new();
    for (game, said, winner) in [
        (
            "neighbourhood",
            "Maker is Staller and Breaker is Dominator, so Staller starts",
            "Staller",
        ),
        ("neighbourhood --first breaker", "so Dominator starts", "Dominator"),
        (
            "dominating-set",
            "Maker is Dominator and Breaker is Staller, so Dominator starts",
            "Dominator",
        ),
    ] {
        let out = folder.run(&format!("solve P3 {game} --game maker-breaker")).out;
        assert!(out.contains(said) && out.contains(&format!("Winner: {winner}")), "{out}");
    }
}
