//! `verify` on stored, re-saved and damaged records.

use crate::common::Folder;
use avoider_basics::rng::Rng;
use serde_json::{Value, json};

const SAMPLE: &str = include_str!("../samples/record-v1.jsonl");

#[test]
fn version_1_opens_however_it_was_saved() {
    let folder = Folder::new();
    let windows = format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n\r\n"));
    for text in [SAMPLE, SAMPLE.trim_end(), &windows] {
        folder.write("game.jsonl", text);
        let verified = folder.json("verify game.jsonl");
        assert_eq!([&verified["winner"], &verified["evidence"]], ["enforcer", "witness"]);
    }
    assert_eq!(folder.feed("verify -", SAMPLE.as_bytes()).status, 0);
}

#[test]
fn version_1_opens_on_other_boards_and_is_checked_there_too() {
    let sets = include_str!("../samples/record-v1-sets.jsonl");
    let graph = include_str!("../samples/record-v1-graph.jsonl");
    let folder = Folder::new();
    for (sample, winner) in [
        (sets, "enforcer"),
        (graph, "first"),
        (include_str!("../samples/proof-v1-sets.jsonl"), "avoider"),
    ] {
        folder.write("sample", sample);
        assert_eq!(folder.json("verify sample")["winner"], winner);
    }
    for (sample, old, new, cause) in [
        (
            sets,
            r#""elements":[4]"#,
            r#""elements":[3]"#,
            "line 4: illegal move: the element 3 is already owned",
        ),
        (
            sets,
            r#""elements":[4]"#,
            r#""elements":[5]"#,
            "line 4: illegal move: there is no element 5",
        ),
        (
            sets,
            r#""fraction":"2/3""#,
            r#""fraction":"1""#,
            "line 1: the board's name has another fraction",
        ),
        (sets, "2/3", "1", "line 7: wrong verdict"),
        (
            graph,
            r#""edges":[[1,2]]"#,
            r#""edges":[[1,4]]"#,
            "line 2: illegal move: {1, 4} is not an edge",
        ),
        (graph, r#""winner":"first""#, r#""winner":"draw""#, "line 6: wrong verdict"),
        (graph, r#""family":"cycle""#, r#""family":"K2""#, "over before its last turn"),
    ] {
        folder.write("damaged", sample.replace(old, new));
        folder.refuses("verify damaged", 1, cause);
    }
}

#[test]
fn a_seed_gives_the_same_game_on_every_machine() {
    let folder = Folder::new();
    folder.json("play K12 two-cycles --bias 5 --avoider random --seed 3 --record game.jsonl");
    assert_eq!(folder.read("game.jsonl"), SAMPLE.replace("\"version\":1", "\"version\":3"));
    let shuffled =
        folder.json("play K600 cycle --bias n --avoider random --enforcer random --seed 1");
    assert_eq!([&shuffled["isolated"], &shuffled["largest_component"]], [223, 38]);
}

#[test]
fn damage_is_refused_with_its_line() {
    let folder = Folder::new();
    let lines: Vec<Value> =
        SAMPLE.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let last = lines.len();
    let refuses = |line: usize, cause: &str, damage: &dyn Fn(&mut Vec<Value>)| {
        let mut lines = lines.clone();
        damage(&mut lines);
        folder.write("bad.jsonl", lines.iter().map(|line| format!("{line}\n")).collect::<String>());
        folder.refuses("verify bad.jsonl", 1, &format!("line {line}: {cause}"));
    };
    refuses(5, "the record is cut short", &|lines| lines.truncate(5));
    refuses(last - 1, "the record is cut short", &|lines| lines.truncate(last - 1));
    refuses(4, "illegal move: the edge", &|lines| lines[3] = lines[1].clone());
    refuses(5, "illegal move: the edge", &|lines| lines[4] = lines[2].clone());
    refuses(3, "illegal move: it is Enforcer's turn", &|lines| drop(lines.remove(2)));
    refuses(2, "illegal move: too few", &|lines| lines[1]["edges"] = json!([]));
    refuses(2, "illegal move: too many", &|lines| lines[1]["edges"] = json!([[0, 1], [0, 2]]));
    refuses(2, "illegal move: {0, 12} is not an edge", &|lines| {
        lines[1]["edges"] = json!([[0, 12]])
    });
    refuses(3, "illegal move: the block", &|lines| lines[2]["blocks"] = json!([[0, 5, 12, 13]]));
    refuses(3, "illegal move: too few", &|lines| lines[0]["bias"] = json!([1, 6]));
    refuses(last, "wrong verdict", &|lines| lines[last - 1]["winner"] = json!("avoider"));
    refuses(last, "wrong verdict", &|lines| {
        lines[last - 1]["witness"]["cycles"][0] = json!([0, 1, 2])
    });
    refuses(last, "wrong result: `cycle_rank`", &|lines| lines[last - 1]["cycle_rank"] = json!(0));
    refuses(last + 1, "the record goes on", &|lines| lines.push(lines[1].clone()));
    for winner in ["avoider", "unknown"] {
        refuses(last, "wrong verdict", &|lines| {
            lines[last - 1]["witness"] = Value::Null;
            lines[last - 1]["winner"] = json!(winner);
        });
    }
    folder.write("cut.jsonl", &SAMPLE[..SAMPLE.len() - 20]);
    folder.refuses("verify cut.jsonl", 1, &format!("line {last}: the line is cut short"));
    folder.write("new.jsonl", SAMPLE.replace(r#""version":1"#, r#""version":9"#));
    folder.refuses("verify new.jsonl", 2, "newer");
}

#[test]
fn an_overlap_of_blocks_on_a_large_board_is_found() {
    let folder = Folder::new();
    folder.json("play K100000 cycle --bias '200 n ln n' --record game.jsonl");
    let record = folder.read("game.jsonl");
    let mut lines: Vec<&str> = record.lines().collect();
    lines[8] = lines[4];
    folder.write("game.jsonl", lines.join("\n"));
    folder.refuses("verify game.jsonl", 1, "line 9: illegal move: the edge");
}

#[test]
fn every_family_is_verified_either_way() {
    let folder = Folder::new();
    for family in "cycle non-planar non-2-colorable non-3-colorable K4-minor K5-minor connected min-degree-2 perfect-matching hamiltonian hamiltonian-path C4".split(' ') {
        for (bias, winner) in [("1", "enforcer"), ("150", "avoider")] {
            let played = folder.json(&format!("play K40 {family} --bias {bias} --avoider random --enforcer random --record r"));
            assert_eq!([&played["winner"], &folder.json("verify r")["winner"]], [winner; 2], "{family}");
        }
    }
}

#[test]
fn no_damage_panics_the_reader() {
    let mut rng = Rng::new(1);
    let watch = avoider::Limits::default().memory(1 << 28).start();
    let mut refused = 0;
    for _ in 0..20_000 {
        let mut bytes = SAMPLE.as_bytes().to_vec();
        for _ in 0..=rng.below(3) {
            let at = rng.index(bytes.len());
            let patch = rng.pick(&[
                &b"0"[..],
                b"7",
                b"4294967295",
                b"[",
                b"]",
                b",",
                b"\n",
                b"\xff",
                b"-",
                b"",
            ]);
            bytes.splice(at..at + rng.index(2), patch.iter().copied());
        }
        refused += usize::from(avoider_check::verify(&bytes[..], 0, &watch).is_err());
    }
    assert!(refused > 15_000);
}
