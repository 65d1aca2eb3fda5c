//! Figures for papers, as SVG or TikZ.
//!
//! ```
//! use avoider::{FigureFormat, Setup, draw};
//!
//! let figure = draw::position(&Setup::new("K5", "cycle")?, "0-1 2-3 1-2")?;
//! assert!(figure.render(FigureFormat::Tikz).starts_with("\\begin{tikzpicture}"));
//! # Ok::<(), avoider::Error>(())
//! ```

mod charts;
pub(crate) mod latex;
pub(crate) mod position;
mod story;
mod tournament;
pub(crate) mod winners;

pub use position::position;
pub use story::Story;
pub use winners::thresholds;
