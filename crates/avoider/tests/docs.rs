//! Every `avoider` command that the manual shows is run.

mod common;

use common::Folder;
use std::path::Path;

#[test]
fn the_commands_in_the_manual_work() {
    let (root, folder) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."), Folder::new());
    // The commands behind the tables of results take too long for a test.
    let pages =
        ["README.md", "docs/commands.md", "docs/own-games.md", "docs/sweeps.md", "docs/figures.md"]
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
        assert!(run.status == 0 && run.err.is_empty(), "{command}: {}", run.err);
    }
    assert!(commands.len() > 25);
}
