//! Limits and signals end a command in good order, and its files are written where they were asked for.

use crate::common::Folder;
use std::io::{BufRead, Write};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command};
use std::time::Duration;

/// Sends a signal, and returns the exit status as a shell shows it, and all that was said.
pub fn signalled(mut child: Child, signal: &str) -> (Option<i32>, String) {
    let _kept_open = child.stdin.take();
    let sent = Command::new("sh").arg("-c").arg(format!("kill -{signal} {}", child.id())).status();
    assert!(sent.unwrap().success());
    let output = child.wait_with_output().unwrap();
    (
        output.status.code().or(output.status.signal().map(|signal| 128 + signal)),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

pub fn wait_until(done: impl Fn() -> bool) {
    while !done() {
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn sigterm_gives_unknown_and_leaves_no_draft() {
    // Only a process that has died of Ctrl-C ends the shell's loop around it.
    for (signal, expected) in [("TERM", 3), ("INT", 130)] {
        let folder = Folder::new();
        let child = folder.command("solve K14 K4 --proof p").spawn().unwrap();
        wait_until(|| folder.files() == 1);
        let (status, said) = signalled(child, signal);
        assert!(status == Some(expected) && said.contains("Winner: unknown"), "{said}");
        assert_eq!(folder.files(), 0);
    }
}

#[test]
fn sigterm_keeps_a_sweeps_rows() {
    let folder = Folder::new();
    folder.write("s.csv", "");
    let child =
        folder.command("sweep solve K14 K4 --bias 90,1 --threads 1 --out s.csv").spawn().unwrap();
    wait_until(|| folder.read("s.csv").contains("exact"));
    assert_eq!(signalled(child, "TERM").0, Some(3));
    assert_eq!((folder.read("s.csv").lines().count(), folder.files()), (2, 1));
}

#[test]
fn a_signal_ends_the_wait_for_input() {
    let folder = Folder::new();
    let mut child = folder.command("solve - cycle --json").spawn().unwrap();
    writeln!(child.stdin.as_mut().unwrap(), "DQw").unwrap();
    let mut answers = std::io::BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(answers.next().unwrap().unwrap().contains("DQw"));
    assert_eq!(signalled(child, "INT").0, Some(130));
}

#[test]
fn the_time_limit_ends_the_wait_for_input() {
    let folder = Folder::new();
    for command in ["solve - --time 0.1", "play - cycle --time 0.1", "verify - --time 0.1"] {
        let mut child = folder.command(command).spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        let _ = write!(input, "1 2");
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(3));
        assert!(String::from_utf8_lossy(&output.stderr).contains("time limit"), "{command}");
    }
}

/// However early it is stopped, a search gives the true winner or none.
#[test]
fn a_test_of_a_graph_that_is_cut_short_decides_nothing() {
    use avoider::{Limits, Rules, Setup, Solve, Winner};
    use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
    let mut outcomes = std::collections::HashSet::new();
    for (board, family) in [("K9", "hamiltonian"), ("K7", "non-3-colorable"), ("K7", "K5-minor")] {
        for (rules, bias) in
            [(Rules::Strict, "3:1"), (Rules::Monotone, "6:1"), (Rules::Monotone, "1:9")]
        {
            let setup = Setup::new(board, family).unwrap().rules(rules).bias(bias).unwrap();
            let winners = [0, 1, 2, 3, 5, 8, 30, 300].map(|allowed| {
                let looks = AtomicU32::new(0);
                let limits =
                    Limits::default().stop_if(move || looks.fetch_add(1, Relaxed) >= allowed);
                Solve::new(&setup).threads(1).limits(limits).run().unwrap().winner
            });
            let known =
                Vec::from_iter(winners.into_iter().filter(|&winner| winner != Winner::Unknown));
            assert!(known.windows(2).all(|pair| pair[0] == pair[1]), "{family} {bias}");
            outcomes.extend(winners);
        }
    }
    assert_eq!(outcomes.len(), 3);
}

#[test]
fn an_output_is_written_through_links_and_streams_and_keeps_its_mode() {
    let folder = Folder::new();
    let shell = |fixed_order: &str| {
        let fixed_order = fixed_order.replace("SOLVE", "\"$0\" solve K4 cycle --proof");
        let mut shell = Command::new("sh");
        shell.args(["-c", &fixed_order, env!("CARGO_BIN_EXE_avoider")]).current_dir(folder.path());
        assert!(shell.output().unwrap().status.success(), "{fixed_order}");
    };
    for (fixed_order, start) in [
        ("echo old > log; SOLVE /dev/stdout >> log", "old\n{"),
        ("SOLVE /dev/stdout > log", "{"),
        ("echo old > log; SOLVE /dev/fd/3 3>> log >> log", "old\n{"),
    ] {
        shell(fixed_order);
        let log = folder.read("log");
        assert!(
            log.starts_with(start) && log.contains("\"roots\"") && log.contains("Winner"),
            "{log}"
        );
    }
    shell("mkdir in; ln -s ../next in/link; ln -s end next; SOLVE in/link");
    shell("chmod 600 end; SOLVE in/link");
    assert!(folder.path().join("in/link").is_symlink() && folder.path().join("next").is_symlink());
    assert_eq!(folder.path().join("end").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    assert_eq!(folder.run("verify end").status, 0);
}

#[test]
fn a_board_that_cannot_fit_is_refused_before_it_is_made() {
    let folder = Folder::new();
    folder.write("range.txt", "[[1..9999999]]");
    folder.write("wide.hgr", "1 9999999\n1\n");
    folder.write("commas.csv", ",".repeat(10_000_000));
    folder.write("ones.json", format!("[{}[1]]", "[1],".repeat(2_000_000)));
    folder.write("wide.s6", ":~~??dj__\n");
    for command in [
        "play range.txt",
        "play wide.hgr",
        "play commas.csv",
        "play ones.json",
        "play wide.s6 cycle",
        "play grid:2000x2000 cycle",
        "play K4000 neighbourhood",
        "criteria progressions:3000,3",
        "solve C40 dominating-set",
        "play K100000 cycle --bias 900n --avoider planar",
        "sweep play K4 cycle --seeds 2000000",
    ] {
        folder.refuses(&format!("{command} --memory 64MiB"), 3, "memory limit");
    }
    for board in ["K4000 neighbourhood", "grid:2000x2000 cycle", "progressions:3000,3", "wide.hgr"]
    {
        folder.refuses(
            &format!("solve {board}"),
            3,
            "exact search takes at most 256 elements or vertices",
        );
    }
}
