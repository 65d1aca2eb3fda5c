//! Figures for papers, as SVG or TikZ.
//!
//! ```
//! # use avoider_library as avoider;
//! use avoider::{FigureFormat, Setup, draw};
//!
//! let figure = draw::position(&Setup::new("K5", "cycle")?, "0-1 2-3 1-2")?;
//! assert!(figure.render(FigureFormat::Tikz).starts_with("\\begin{tikzpicture}"));
//! # Ok::<(), avoider::Error>(())
//! ```

mod charts;
#[doc(hidden)]
pub mod latex;
#[doc(hidden)]
pub mod position;
mod story;
mod tournament;
#[doc(hidden)]
pub mod winners;

pub use position::position;
pub use story::Story;
pub use winners::thresholds;
