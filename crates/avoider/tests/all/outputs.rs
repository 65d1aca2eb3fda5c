//! No output takes the place of a file that it should not, and none leaves drafts behind for good.

use crate::common::Folder;
use crate::limits::{signalled, wait_until};
use std::os::unix::fs::PermissionsExt;

/// Each command that writes a file, and a name for that.
const WRITERS: [(&str, &str); 11] = [
    ("solve K4 cycle --proof", "f"),
    ("play K4 cycle --record", "f"),
    ("refute K6 cycle --avoider forest --record", "f"),
    ("isolate K9 --bias 5 --record", "f"),
    ("play K4 cycle --graph", "f.g6"),
    ("play K4 cycle --graph", "f.edges"),
    ("play K4 cycle --graph", "f.dot"),
    ("sweep solve K4 cycle --plot", "f.svg"),
    ("sweep solve K4 cycle --out", "f.csv"),
    ("draw position K4 cycle --out", "f.tex"),
    ("draw position K4 cycle --out", "f.tikz"),
];

#[test]
fn an_output_replaces_only_its_own_kind() {
    let others = [
        "p q r\nq r s\n",
        "DQw\nD~{\n",
        "<svg xmlns=\"\"></svg>",
        "\\documentclass{article}\n",
        "row,job\n0,solve\n",
    ];
    for (command, name) in WRITERS.into_iter().chain([("reproduce --quick --html", "f.html")]) {
        let folder = Folder::new();
        for other in others {
            folder.write(name, other);
            let run = folder.run(&format!("{command} {name}"));
            assert_eq!(
                (run.status, run.out.as_str(), folder.read(name).as_str(), folder.files()),
                (2, "", other, 1),
                "{command}"
            );
        }
    }
    for (command, name) in WRITERS {
        let folder = Folder::new();
        let command = format!("{command} {name}");
        assert_eq!([0, 1].map(|_| folder.run(&command).status), [0, 0], "{command}");
        std::fs::set_permissions(folder.path().join(name), PermissionsExt::from_mode(0o444))
            .unwrap();
        folder.refuses(&command, 2, "read-only");
    }
    let folder = Folder::new();
    folder.json("play K4 cycle --record r");
    folder.refuses("solve K4 cycle --proof r", 2, "is not a proof");
}

#[test]
fn one_file_has_one_role() {
    let folder = Folder::new();
    folder.write("g.edges", "0 1\n1 2\n0 2\n");
    std::os::unix::fs::symlink("g.edges", folder.path().join("link.edges")).unwrap();
    for command in [
        "play g.edges cycle --graph ./g.edges",
        "play g.edges cycle --graph link.edges",
        "play K4 cycle --graph x.g6 --record ./x.g6",
        "solve K4 cycle --proof p --checkpoint ./p",
        "sweep solve K4 cycle --out x.svg --plot ./x.svg",
    ] {
        folder.refuses(command, 2, "need different files");
    }
    assert_eq!(folder.read("g.edges"), "0 1\n1 2\n0 2\n");
}

#[test]
fn the_next_run_clears_the_draft_of_a_killed_one_and_no_other() {
    let folder = Folder::new();
    let start = |name: &str, files: usize| {
        let child =
            folder.command(&format!("solve K14 K4 --threads 1 --proof {name}")).spawn().unwrap();
        wait_until(|| folder.files() == files);
        child
    };
    let running = start("p", 1);
    signalled(start("q", 2), "KILL");
    assert_eq!(folder.files(), 2);
    folder.json("solve K4 cycle --proof r");
    assert_eq!(folder.files(), 2);
    signalled(running, "TERM");
    assert_eq!(folder.files(), 1);
}
