//! Files of graphs and of losing sets.
//!
//! The extension or the user picks the format. Every reader but those of graph6 and `.pg` turns text into a
//! [`Listing`], rows of names as they are written, and the listing becomes a graph or sets.

mod dimacs;
mod format;
pub mod graph6;
mod graph_file;
mod graphml;
mod hmetis;
mod json;
mod limits;
mod lines;
mod listing;
mod names;
pub(crate) mod pg;
mod plain;
mod printed;
mod row_signs;
pub mod sparse6;
pub(crate) mod stream;
mod table;
mod tell_tales;
mod text;

pub use format::Format;
pub use graph_file::GraphFormat;
pub use limits::{MAX_BYTES, MAX_LISTED};
pub use listing::{Holds, Listing, Warnings};
pub use names::Lister;
pub(crate) use text::decode;
pub use text::extension;
