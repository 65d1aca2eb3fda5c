//! The symmetries of a board, used to map equivalent positions to one.

mod complete;
mod general;
mod normal_form;

pub use complete::MOST_VERTICES;
pub use normal_form::{Renamings, Symmetry};
