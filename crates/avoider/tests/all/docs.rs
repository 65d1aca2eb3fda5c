//! Every `avoider` command that the manual shows is run.

use crate::common::Folder;
use std::path::Path;

#[test]
fn the_commands_in_the_manual_work() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/manual");
    let folder = Folder::new();
    // The commands behind the tables of results take too long for a test.
    let pages = [
        "README.md",
        "docs/tutorial.md",
        "docs/commands.md",
        "docs/games.md",
        "docs/own-games.md",
        "docs/sweeps.md",
        "docs/long-searches.md",
        "docs/figures.md",
        "docs/proofs.md",
        "docs/explanations.md",
    ]
    .map(|page| std::fs::read_to_string(root.join(page)).unwrap());
    let commands: Vec<&str> = pages
        .iter()
        .flat_map(|page| page.lines())
        .filter_map(|line| line.strip_prefix("avoider "))
        .filter(|command| !command.starts_with("serve"))
        .collect();
    for command in &commands {
        let quoted = |word: &str| {
            if word.starts_with("examples/") {
                format!("'{}'", root.join(word).display())
            } else {
                word.into()
            }
        };
        let run = folder.run(
            &Vec::from_iter(command.split(" #").next().unwrap().split(' ').map(quoted)).join(" "),
        );
        let is_quiet = run.err.lines().all(|line| line.starts_with("Read as "));
        assert!(run.status == 0 && is_quiet, "{command}: {}", run.err);
    }
    assert!(commands.len() > 25);
}

#[test]
fn the_proofs_in_the_manual_verify() {
    let page = include_str!("../manual/docs/proofs.md");
    let proofs =
        Vec::from_iter(page.split("```jsonl").skip(1).filter_map(|rest| rest.split("```").next()));
    assert!(!proofs.is_empty());
    for proof in proofs {
        assert_eq!(Folder::new().feed("verify -", proof.as_bytes()).status, 0);
    }
}
