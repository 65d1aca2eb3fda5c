//! The web page: its files in `web/`, the routes that answer it, and the server that `avoider serve` runs.
//!
//! This crate is internal to `avoider`: only what that crate re-exports is stable.

pub mod routes;
#[cfg(feature = "server")]
pub mod server;
