//! Figures. Each kind is laid out once, as marks on a page, and written as SVG or as TikZ.
//!
//! This crate is internal to `avoider`: only what that crate re-exports is stable.

mod canvas;
mod latex;
mod lattice;
mod layout;
mod output;
mod plot;
mod scene;
mod svg;
mod tikz;
mod winners;

pub use canvas::{Figure, escaped};
pub use latex::{Caption, latex_text};
pub use layout::{Layout, Tile, label};
pub use output::FigureFormat;
pub use plot::{Axis, Plot, Point, Series, Sign};
pub use scene::{Scene, Sheet};
pub use svg::SVG_NAMESPACE;
pub use winners::{Outcome, WinnerGrid, WinnerRow};
