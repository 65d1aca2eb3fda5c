//! The command line: a thin front on the library. Each subcommand has a file.
//!
//! This crate is internal to `avoider`: only what that crate re-exports is stable.

mod criteria;
mod draw;
mod explain;
mod isolate;
mod list;
mod options;
mod output;
mod play;
mod refute;
mod reproduce;
mod serve;
mod solve;
mod supply;
mod sweep;
mod thresholds;
mod verify;

use clap::Parser;
use output::Output;
use std::ffi::OsString;

/// Plays and solves positional games, above all Avoider-Enforcer games.
#[derive(Parser)]
#[command(name = "avoider", version, max_term_width = 100, after_help = AFTER_HELP)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON object a line
    #[arg(long, global = true)]
    json: bool,
}

const AFTER_HELP: &str = "\
Examples:
  avoider play K1000000 two-cycles --bias '200 n ln n' --avoider forest --enforcer starve
  avoider solve K8 cycle --bias 1:4 --proof k8.proof && avoider verify k8.proof
  avoider thresholds K4..K8 cycle

Exit status: 0 answered, 1 a check failed, 2 bad input, 3 a limit was reached.";

#[derive(clap::Subcommand)]
enum Command {
    /// Play two strategies against each other, under a referee
    Play(play::Arguments),
    /// Find the winner of a small game with best play
    Solve(solve::Arguments),
    /// Say why a small game is won, with the simplest reason that can be found
    Explain(explain::Arguments),
    /// Find the winner at every bias, and the threshold biases
    Thresholds(thresholds::Arguments),
    /// Try sufficient conditions for a win, on boards of any size
    Criteria(criteria::Arguments),
    /// Look for a game that a strategy loses, or show that it always wins
    Refute(refute::Arguments),
    /// Play or solve the paper's game of isolating vertices
    Isolate(isolate::Arguments),
    /// Run a grid of games on all cores, into a CSV file that can be resumed
    #[command(subcommand)]
    Sweep(sweep::Arguments),
    /// Test every claim of the paper, and say what kind of evidence each has
    Reproduce(reproduce::Arguments),
    /// Check a record or a proof with separate code
    Verify(verify::Arguments),
    /// Draw a position, a record, a witness or thresholds, as SVG or TikZ
    Draw(draw::Arguments),
    /// Start a local page on which to play, watch games and explore thresholds
    Serve(serve::Arguments),
    /// List the boards, the families and the strategies
    List,
}

/// Runs a command line and returns its exit status.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let arguments = match Arguments::try_parse_from(arguments) {
        Ok(arguments) => arguments,
        Err(refusal) => {
            let _ = refusal.print();
            return refusal.exit_code() as u8;
        }
    };
    let mut output = Output::new(arguments.json);
    let result = match arguments.command {
        Command::Play(arguments) => play::run(arguments, &mut output),
        Command::Solve(arguments) => solve::run(arguments, &mut output),
        Command::Explain(arguments) => explain::run(arguments, &mut output),
        Command::Thresholds(arguments) => thresholds::run(arguments, &mut output),
        Command::Criteria(arguments) => criteria::run(arguments, &mut output),
        Command::Refute(arguments) => refute::run(arguments, &mut output),
        Command::Isolate(arguments) => isolate::run(arguments, &mut output),
        Command::Sweep(arguments) => sweep::run(arguments, &mut output),
        Command::Reproduce(arguments) => reproduce::run(arguments, &mut output),
        Command::Verify(arguments) => verify::run(arguments, &mut output),
        Command::Draw(arguments) => draw::run(arguments, &mut output),
        Command::Serve(arguments) => serve::run(arguments, &mut output),
        Command::List => list::run(&mut output),
    };
    output.finish(result)
}
