//! The families of losing graphs, stated once more from their names.
//!
//! Whether a graph contains a losing set is settled in one of three ways: by counting degrees or
//! components; by a witness that passes [`crate::witness`]; or by a plain search from
//! [`plain`]. The host only suggests the witness.

pub(crate) mod connectivity;
mod decide;
pub mod minimal;
pub mod plain;

mod property;
pub mod vertices;

pub use decide::Found;
pub use property::{Family, Property, copies};
