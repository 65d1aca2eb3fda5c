//! Runs the binary as a user would.

#[allow(dead_code, reason = "the solver's tests use the rest")]
pub mod games;

use serde_json::Value;
use std::io::Write;
use std::process::{Command, Stdio};

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

/// A scratch folder to run commands in.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    /// The command for a line of arguments, in which single quotes group words.
    pub fn command(&self, line: &str) -> Command {
        let words = line.split('\'').enumerate().flat_map(|(at, part)| match at % 2 {
            0 => part.split_whitespace().collect(),
            _ => vec![part],
        });
        let mut command = Command::new(env!("CARGO_BIN_EXE_avoider"));
        command.args(words).current_dir(self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn feed(&self, line: &str, input: &[u8]) -> Run {
        let mut child = self.command(line).spawn().unwrap();
        let _ = child.stdin.take().unwrap().write_all(input);
        let output = child.wait_with_output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { status: output.status.code().unwrap(), out, err }
    }

    pub fn run(&self, line: &str) -> Run {
        self.feed(line, b"")
    }

    /// The objects printed by a command that must succeed.
    pub fn json_lines(&self, line: &str) -> Vec<Value> {
        let run = self.run(&format!("{line} --json"));
        assert_eq!(run.status, 0, "{line}: {}{}", run.err, run.out);
        run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    pub fn json(&self, line: &str) -> Value {
        self.json_lines(line).remove(0)
    }

    /// Asserts that a command fails with this status, and that its message has this text.
    pub fn refuses(&self, line: &str, status: i32, cause: &str) {
        let run = self.run(line);
        assert!(
            run.status == status && run.err.contains(cause),
            "{line}: status {}, {}",
            run.status,
            run.err
        );
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.0.path().join(name), contents).unwrap();
    }

    pub fn path(&self) -> &std::path::Path {
        self.0.path()
    }

    pub fn files(&self) -> usize {
        std::fs::read_dir(self.0.path()).unwrap().count()
    }
}
