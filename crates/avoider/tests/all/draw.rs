//! What the figures show. `python/tests/test_figures.py` parses and compiles them.

use crate::common::Folder;

/// How many lines of an ink a figure has, beside the one in its key.
fn lines(svg: &str, ink: &str) -> usize {
    svg.matches(&format!(r#"class="stroke-{ink}""#)).count().saturating_sub(1)
}

#[test]
fn a_position_shows_each_players_edges_and_the_completed_set() {
    let svg = Folder::new().run("draw position K5 cycle --from '01 34 12 24 23 04 13'").out;
    assert_eq!(["blue", "red", "glow"].map(|ink| lines(&svg, ink)), [4, 3, 3]);
    assert!(svg.contains(">Enforcer wins<"));
}

#[test]
fn a_record_has_the_rounds_that_play_counts() {
    let folder = Folder::new();
    assert_eq!(folder.json("play K7 cycle --bias 2:3 --first enforcer --record a")["rounds"], 4);
    for (rounds, edges) in [("1", [2, 3]), ("1,3", [8, 12]), ("4", [8, 13])] {
        let svg = folder.run(&format!("draw record a --rounds {rounds}")).out;
        assert_eq!(["blue", "red"].map(|ink| lines(&svg, ink)), edges, "{rounds}");
    }
    folder.refuses("draw record a --rounds 5", 2, "the game has 4 rounds");
}

#[test]
fn a_witness_is_drawn_alone() {
    let folder = Folder::new();
    let game =
        folder.json("play K300 non-planar --bias 100 --avoider random --enforcer trap --record a");
    let paths = game["witness"]["paths"].as_array().unwrap();
    let edges: usize = paths.iter().map(|path| path.as_array().unwrap().len() - 1).sum();
    assert_eq!(lines(&folder.run("draw witness a").out, "blue"), edges);
    folder.json("play K9 connected --avoider random --enforcer sweep --bias 9:1 --record b");
    assert_eq!(lines(&folder.run("draw witness b").out, "blue"), 8);
    folder.json("play K30 cycle --bias 200 --record c");
    folder.refuses("draw witness c", 2, "no witness to draw");
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    let folder = Folder::new();
    folder.json("play K5000 cycle --bias 2n --record large");
    folder.json("solve K5 cycle --proof proof");
    folder.write("wrong", folder.read("large").replace(r#""rounds":"#, r#""rounds":1"#));
    for (line, status, cause) in [
        ("record large --out a.svg", 3, "at most 600 vertices"),
        ("record proof --out a.svg", 2, "this is a proof"),
        ("record wrong --out a.svg", 1, "wrong result"),
        ("position K5 cycle --out a.png", 2, ".svg, .tikz or .tex"),
        ("position K4..K5 cycle --out a.svg", 2, "one board"),
    ] {
        folder.refuses(&format!("draw {line}"), status, cause);
    }
    assert_eq!(folder.files(), 3);
    assert!(folder.run("draw record large --chart isolated").out.contains(">isolated<"));
}

#[test]
fn a_record_shows_the_round_that_decided_it() {
    let folder = Folder::new();
    folder.json("play K10 triangle --game maker-breaker --record a");
    let glows = |round| lines(&folder.run(&format!("draw record a --round {round}")).out, "glow");
    assert_eq!([8, 9, 20].map(glows), [0, 3, 3]);
    assert!(folder.run("draw record a").out.contains("Round 23: Maker won in round 9"));
    folder.refuses("draw record a --out a --to svg", 2, "--to is for standard output");
}
