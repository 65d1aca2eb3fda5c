//! The search against minimax from the rules, and its proofs against the checker.

mod forgeries;
mod games;
mod kinds;
mod long_searches;
mod proofs;
mod reductions;
mod schedules;
mod search;
mod sharing;
mod support;
mod theorems;
mod whole_turns;
