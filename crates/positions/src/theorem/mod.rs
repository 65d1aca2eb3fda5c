//! Theorems about particular families that end a search. Each gives a certificate for the checker.

mod certificate;
pub(crate) mod dense;
pub mod extremal;
pub mod lehman;

pub use certificate::Certificate;
