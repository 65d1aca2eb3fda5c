//! Writes a figure in one of its formats.

use crate::canvas::Figure;
use crate::{svg, tikz};
use avoider_basics::{Error, Result, words};
use avoider_files::atomic::{AtomicFile, Contents};
use avoider_formats::extension;
use std::path::Path;

words! {
    /// The language that a figure is written in.
    #[non_exhaustive]
    FigureFormat, "format" {
        /// An SVG image.
        Svg = "svg",
        /// A `tikzpicture`, to be input into a paper.
        Tikz = "tikz",
        /// The same in a whole LaTeX document.
        Tex = "tex",
    }
}

impl FigureFormat {
    /// The format that a file's extension names.
    pub fn of(path: &Path) -> Result<FigureFormat> {
        extension(path).parse().map_err(|_| Error::file(path, "a figure is .svg, .tikz or .tex"))
    }
}

impl Figure {
    /// The text of the figure in a format.
    pub fn render(&self, format: FigureFormat) -> String {
        let page = self.page();
        match format {
            FigureFormat::Svg => svg::write(&page),
            FigureFormat::Tikz => tikz::picture(&page),
            FigureFormat::Tex => tikz::document(&page),
        }
    }

    /// Writes the figure in the format of the path's extension: `.svg`, `.tikz` or `.tex`.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let format = FigureFormat::of(path.as_ref())?;
        AtomicFile::create(path.as_ref(), Contents::Figure)?.save(self.render(format))
    }
}
