//! Solvers, proofs and checks in a line each.

use avoider_basics::Result;
use avoider_basics::limits::Limits;
use avoider_families::instance::Instance;
use avoider_families::labels::Labels;
use avoider_files::atomic::AtomicFile;
use avoider_files::header::Header;
use avoider_rules::{Rulebook, Winner};
use avoider_solver::{Options, Prepared, Solver, Technique, Techniques};
use proptest::test_runner::{Config, RngSeed};
use rustc_hash::FxBuildHasher;
use serde_json::Value;
use std::hash::BuildHasher;
use std::path::Path;

pub fn solver(instance: &Instance, rulebook: Rulebook, options: Options) -> Solver {
    let watch = Limits::default().start();
    Prepared::new(&instance.clone().into(), rulebook.game, &watch)
        .solver(rulebook, options, watch)
        .unwrap()
}

pub fn alone() -> Options {
    Options { threads: 1, ..Options::default() }
}

pub fn without(technique: Technique) -> Options {
    Options { techniques: Techniques::default().without(technique), ..alone() }
}

pub fn winner(instance: &Instance, rulebook: Rulebook) -> Winner {
    let mut solver = solver(instance, rulebook, alone());
    solver.winner(solver.start()).unwrap()
}

pub fn header(instance: &Instance, rulebook: Rulebook, winner: Winner) -> Header {
    let board = avoider_formats::source::listed("random", instance.clone(), Labels::default());
    let mut header = board.header("avoider-proof", rulebook);
    header.insert("winner", winner);
    header
}

/// The winner, and the lines of its proof.
pub fn prove(instance: &Instance, rulebook: Rulebook, options: Options) -> (Winner, Vec<Value>) {
    let mut solver = solver(instance, rulebook, Options { proves: true, ..options });
    let winner = solver.winner(solver.start()).unwrap();
    let header = header(instance, rulebook, winner);
    let proof = AtomicFile::gather(|file| solver.prove(&[solver.start()], header, file).map(drop));
    (winner, parse(str::from_utf8(&proof.unwrap()).unwrap()))
}

pub fn parse(proof: &str) -> Vec<Value> {
    proof.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

pub fn check(lines: &[Value]) -> Result<avoider_check::Verified> {
    let text: String = lines.iter().map(|line| format!("{line}\n")).collect();
    avoider_check::verify(text.as_bytes(), 0, &Limits::default().start()).inspect(|_| keep(&text))
}

/// Saves a proof that has passed, where `scripts/test` gives them all to the checker in Lean.
fn keep(proof: &str) {
    if let Some(folder) = std::env::var_os("AVOIDER_ACCEPTED_PROOFS") {
        let name = format!("{:016x}.proof", FxBuildHasher.hash_one(proof));
        std::fs::write(Path::new(&folder).join(name), proof).unwrap();
    }
}

/// The same cases on every run.
pub fn cases(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
