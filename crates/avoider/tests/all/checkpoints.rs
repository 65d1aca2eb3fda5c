//! `--checkpoint`, as a user meets it.

use crate::common::Folder;
use crate::limits::{signalled, wait_until};

const SAMPLE: &[u8] = include_bytes!("../samples/checkpoint-v1.state");
const SETS_SAMPLE: &[u8] = include_bytes!("../samples/checkpoint-v1-sets.state");
/// No search gets far in this game.
const ENDLESS: &str = "K14 K4";

fn bytes(folder: &Folder, name: &str) -> Vec<u8> {
    std::fs::read(folder.path().join(name)).unwrap_or_default()
}

/// The number of positions that a command says it went on from.
fn resumed(folder: &Folder, command: &str) -> u64 {
    let said = folder.run(command).out;
    let count = said.split("went on from ").nth(1).and_then(|rest| rest.split(' ').next());
    count.map_or(0, |count| count.replace(',', "").parse().unwrap())
}

#[test]
fn version_2_resumes() {
    let folder = Folder::new();
    folder.write("c", include_bytes!("../samples/checkpoint-v2.state"));
    assert!(resumed(&folder, "solve K8 K4 --checkpoint c --proof p") > 500);
    assert_eq!(folder.json("verify p")["winner"], "avoider");
}

/// Both samples are from searches that were stopped about halfway.
#[test]
fn version_1_resumes() {
    for (sample, game, winner) in
        [(SAMPLE, "K8 K4", "avoider"), (SETS_SAMPLE, "hex:4 --rules monotone", "enforcer")]
    {
        let folder = Folder::new();
        folder.write("c", sample);
        let fresh = folder.json(&format!("solve {game} --threads 1"));
        let report = folder.json(&format!("solve {game} --threads 1 --checkpoint c --proof p"));
        let [before, after] = [&fresh, &report].map(|report| report["positions"].as_u64().unwrap());
        assert!(report["winner"] == winner && (1..before * 9 / 10).contains(&after), "{report}");
        assert_eq!(folder.json("verify p")["winner"], winner);
        let again = folder.json(&format!("solve {game} --checkpoint c"));
        assert!(again["winner"] == winner && again["positions"] == 0);
    }
}

#[test]
fn a_signal_saves_and_a_kill_keeps_the_last_save() {
    for signal in ["INT", "TERM", "KILL"] {
        let folder = Folder::new();
        let command = format!("solve {ENDLESS} --memory 256M --threads 1 --checkpoint c");
        let child = folder.command(&command).spawn().unwrap();
        wait_until(|| bytes(&folder, "c").len() > 1000);
        let (status, said) = signalled(child, signal);
        assert!(
            signal == "KILL"
                || status == Some(if signal == "INT" { 130 } else { 3 })
                    && said.contains("progress is saved in c"),
            "{said}"
        );
        assert!(resumed(&folder, &format!("{command} --time 0.01")) > 10);
    }
}

#[test]
fn a_damaged_or_foreign_file_is_refused_and_left_alone() {
    let folder = Folder::new();
    let refused = |contents: &[u8], command: &str, cause: &str| {
        folder.write("c", contents);
        folder.refuses(&format!("{command} --checkpoint c"), 2, cause);
        assert!(bytes(&folder, "c") == contents && folder.files() == 1, "{command}");
    };
    for other in [
        "K7 K4",
        "K8 C4",
        "K8 K4 --bias 2",
        "K8 K4 --rules monotone",
        "K8 K4 --first enforcer",
        "K8 K4 --rounds 9",
        "K8 K4 --game maker-breaker",
        "K8 K4 --plain",
        "K8 K4 --without dominance",
    ] {
        refused(SAMPLE, &format!("solve {other}"), "another game");
    }
    refused(SAMPLE, "thresholds K8 K4", "another game");
    refused(SAMPLE, "sweep solve K8 K4 --out s.csv", "another game");
    for at in [45, 100, 300, SAMPLE.len() / 2, SAMPLE.len() - 1] {
        refused(&SAMPLE[..at], "solve K8 K4", "damaged");
        let mut flipped = SAMPLE.to_vec();
        flipped[at] ^= 1;
        refused(&flipped, "solve K8 K4", "damaged");
    }
    refused(&[SAMPLE, b"\n"].concat(), "solve K8 K4", "damaged");
    refused(b"my notes\n", "solve K8 K4", "not a checkpoint");
    refused(br#"{"format":"avoider-checkpoint","version":3}"#, "solve K8 K4", "newer avoider");
    refused(b"", "solve K8 K4 --without table", "needs the technique `table`");
    refused(b"", "solve K8 K4 --proof ./c", "different files");
    refused(b"", "solve K4..K5 cycle", "one board at a time");
    folder.refuses("solve K8 K4 --checkpoint .", 2, "ordinary file");
    folder.refuses("solve K8 K4 --checkpoint missing/c", 2, "cannot write");
}

#[test]
fn a_board_is_known_by_its_sets_and_not_by_its_name() {
    let folder = Folder::new();
    folder.write("a.txt", "w x\ny z\n");
    folder.write("b.txt", "w x\ny z\n");
    folder.json("solve a.txt --checkpoint c");
    assert!(resumed(&folder, "solve b.txt --checkpoint c") > 0);
    folder.write("a.txt", "w x\nx y z\n");
    folder.refuses("solve a.txt --checkpoint c", 2, "another game");
}

#[test]
fn thresholds_and_sweeps_keep_their_hard_cells() {
    let folder = Folder::new();
    let searches = |name: &str| {
        let header = bytes(&folder, name).split(|&byte| byte == b'\n').next().unwrap().to_vec();
        let header: serde_json::Value = serde_json::from_slice(&header).unwrap();
        Vec::from_iter(
            header["searches"].as_array().unwrap().iter().map(|search| search[1].as_u64().unwrap()),
        )
    };
    let rows = "thresholds K8..K9 C4 --threads 1";
    let expected = folder.json_lines(rows);
    for _ in 0..2 {
        assert_eq!(folder.json_lines(&format!("{rows} --checkpoint t")), expected);
        assert!(
            (1..5).contains(&searches("t").len()) && searches("t").iter().all(|&words| words < 50)
        );
    }
    folder.refuses("thresholds K8..K9 cycle --checkpoint t", 2, "another game");

    let sweep = "sweep solve K9 C4 --bias 2 --threads 1 --checkpoint s --out s.csv";
    assert_eq!(folder.run(&format!("{sweep} --time 0.0001")).status, 3);
    assert_eq!(folder.run(sweep).status, 0);
    std::fs::remove_file(folder.path().join("s.csv")).unwrap();
    assert_eq!(folder.run(sweep).status, 0);
    let rows = folder.read("s.csv");
    let mut fields =
        rows.lines().next().unwrap().split(',').zip(rows.lines().nth(1).unwrap().split(','));
    assert!(
        fields.clone().any(|field| field == ("winner", "enforcer"))
            && fields.any(|field| field == ("positions", "0"))
    );

    let endless =
        format!("sweep solve {ENDLESS} --bias 1,90 --memory 256M --time 0.2 --checkpoint e");
    let mut words = 0;
    while words < 100 {
        assert_eq!(folder.run(&endless).status, 3);
        let [kept] = searches("e")[..] else { panic!("only the hard game is kept") };
        assert!(kept >= words);
        words = kept;
    }
}
