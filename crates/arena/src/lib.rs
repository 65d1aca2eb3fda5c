//! Large games: the referee, three storages for the board, and the strategies.
//!
//! An edge {u, v} with u < v lies in *row* v and *column* u. Edges are ordered by row, then by
//! column; "lowest" and "highest" refer to that order.
//!
//! This crate is internal to `avoider`: only what that crate re-exports is stable.

mod columns;
mod components;
mod contraction;
mod cuts;
pub mod ending;
mod joins;
mod last_move;
mod marks;
mod multigraph;
mod offer;
mod ownership;
pub mod plan;
pub mod player;
pub mod record;
pub mod referee;
mod storage;
pub mod strategy;
pub mod turn;
