//! What the index of joins asks of a row.

use crate::components::Components;

/// A look at rows that are alike, for their joins to components of weight `wanted`.
pub struct Survey<'a> {
    pub components: &'a Components,
    /// The highest of the rows. If there are several, all are lone vertices.
    pub v: u32,
    pub own: u32,
    pub wanted: u32,
    /// Whether the lowest column found is enough.
    pub first_only: bool,
}
