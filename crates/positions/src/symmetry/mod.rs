//! The symmetries of a board, used to map equivalent positions to one.

mod complete;
mod general;
mod normal_form;

pub use complete::{Complete, Labelling, MOST_VERTICES, canonical_order};
pub use normal_form::{Renamings, Symmetry, labelled};
