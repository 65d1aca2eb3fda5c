//! The tests of the library and the command line. They are one program, which links once.

mod boards;
mod checker;
mod checkpoints;
mod claims;
mod common;
mod criteria;
mod docs;
mod doubts;
mod draw;
mod enforcer;
mod explain;
mod formats;
mod inputs;
mod kinds;
#[cfg(unix)]
mod limits;
mod linear;
mod outputs;
mod paper;
mod play;
mod question;
mod records;
mod referee;
mod refute;
mod scores;
mod serve;
mod solve;
mod sweep;
mod tournament;
mod verdicts;
mod vertices;
