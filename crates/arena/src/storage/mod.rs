//! The free edges of a board, in either of two forms behind one interface.

mod bands;
mod interface;
mod matrix;
mod tally;

pub use bands::Bands;
pub use matrix::Matrix;

pub use interface::Storage;
