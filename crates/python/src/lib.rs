//! `avoider._native`. The package in `python/` gives it names, types and documentation. Reports
//! cross as the JSON that the command line prints.

mod board;
mod call;
mod cluster;
mod exit;
mod explain;
mod jobs;
mod strategy;
mod sweep;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::board::{Board, is_on_vertices};
    #[pymodule_export]
    use super::call::{seconds, usual_memory};
    #[pymodule_export]
    use super::cluster::Worker;
    #[pymodule_export]
    use super::exit::stop_calls;
    #[pymodule_export]
    use super::explain::{explain, explain_proof, is_stored};
    #[pymodule_export]
    use super::jobs::{
        criteria, draw_graph, draw_position, draw_thresholds, isolate, kept_thresholds,
        latex_thresholds, main, play, refute, save_figure, solve, thresholds, verify, winner_at,
    };
    #[pymodule_export]
    use super::strategy::Turn;
    #[pymodule_export]
    use super::sweep::{Ledger, Table, run_rows, run_sweep};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
