//! Files of graphs and of losing sets.
//!
//! The extension or the user picks the format. Every reader but those of graph6 and `.pg` turns text into a
//! [`Listing`], rows of names as they are written, and the listing becomes a graph or sets. A file is read or
//! refused: where it may mean another game than it seems to, a *doubt* refuses it.
//!
//! This crate is internal to `avoider`: only what that crate re-exports is stable.

mod dimacs;
mod doubts;
mod format;
mod graph_file;
mod graphml;
mod hmetis;
mod input;
mod json;
mod lines;
mod listing;
mod names;
mod pg;
mod printed;
mod reader;
pub mod source;
mod table;
mod text;

pub use doubts::data_rows as doubt_array;
pub use format::Format;
pub use graph_file::GraphFormat;
pub use listing::Listing;
pub use names::Lister;
pub use reader::{FileOptions, Holds, Reader};
pub use text::extension;

/// Reads the one board in a text.
pub(crate) fn list(format: Format, text: &str, reader: &Reader) -> avoider_basics::Result<Listing> {
    match format {
        Format::Graph6 | Format::Pg => unreachable!("these formats hold no listing"),
        Format::Multigraph => {
            reader.require(Holds::Graph)?;
            Ok(lines::read(text, reader)?.keeping_parallel(true))
        }
        Format::Lines => lines::list(text, reader, false),
        Format::Text => lines::read(text, reader),
        Format::Json => json::read(text, reader),
        Format::Csv => table::read(text, table::delimiter(text), reader),
        Format::Tsv => table::read(text, b'\t', reader),
        Format::Hmetis => hmetis::read(text, reader),
        Format::Dimacs => dimacs::read(text, reader),
        Format::GraphMl => graphml::read(text, reader),
    }
}
