//! A figure as marks on a page.

use crate::latex::Caption;

/// Pixels from the top left corner.
pub type At = [f64; 2];

pub(crate) fn distance(from: At, to: At) -> f64 {
    libm::hypot(from[0] - to[0], from[1] - to[1])
}

/// Okabe and Ito's colours, which the colour-blind can tell apart, and some greys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Ink {
    Text,
    Muted,
    Faint,
    Paper,
    Blue,
    Red,
    Green,
    Purple,
    Orange,
    Sky,
    Glow,
    Wash,
}

impl Ink {
    /// The name by which a style sheet or a paper can change it, and its colour on white.
    pub(crate) fn look(self) -> (&'static str, &'static str) {
        match self {
            Ink::Text => ("text", "1C2430"),
            Ink::Muted => ("muted", "5B6573"),
            Ink::Faint => ("faint", "D3D8DF"),
            Ink::Paper => ("paper", "FFFFFF"),
            Ink::Blue => ("blue", "0072B2"),
            Ink::Red => ("red", "C75300"),
            Ink::Green => ("green", "009E73"),
            Ink::Purple => ("purple", "CC79A7"),
            Ink::Orange => ("orange", "E69F00"),
            Ink::Sky => ("sky", "56B4E9"),
            Ink::Glow => ("glow", "F0E442"),
            Ink::Wash => ("wash", "DCECF7"),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pen {
    pub(crate) ink: Ink,
    pub(crate) width: f64,
    /// Lengths on and off, in widths; none for a solid line.
    pub(crate) dashes: &'static [f64],
}

impl Pen {
    pub(crate) const fn solid(ink: Ink, width: f64) -> Pen {
        Pen { ink, width, dashes: &[] }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Align {
    Start,
    Middle,
    End,
    /// Centred, and reading upward.
    Upward,
}

#[derive(Clone, Debug)]
pub(crate) enum Mark {
    Line(Vec<At>, Pen),
    /// A centre, a radius, the filling and the rim.
    Disc(At, f64, Ink, Option<Pen>),
    /// A corner and a size.
    Box(At, At, Ink),
    /// The place of the text's middle line, and its height.
    Text(At, String, f64, Align, Ink),
}

/// A picture that can be written as SVG or as TikZ.
#[derive(Clone, Debug)]
pub struct Figure {
    pub(crate) title: Caption,
    pub(crate) size: At,
    pub(crate) marks: Vec<Mark>,
}

/// About how wide a text is, in a common sans-serif type.
pub(crate) fn text_width(text: &str, height: f64) -> f64 {
    0.56 * height * text.chars().count() as f64
}

impl Figure {
    pub(crate) fn new(title: &str, size: At) -> Figure {
        Figure { title: title.into(), size, marks: Vec::new() }
    }

    /// Its width in TikZ, in points.
    #[doc(hidden)]
    pub fn points_wide(&self) -> f64 {
        self.size[0] * self.points_per_pixel()
    }

    /// The usual plot fits the width of a page. TeX's lengths end at 16,383 points.
    pub(crate) fn points_per_pixel(&self) -> f64 {
        (8000.0 / self.size[0].max(self.size[1])).min(0.55)
    }

    /// The same figure under another title, which is printed as it is. It may be empty.
    #[must_use]
    pub fn titled(self, title: &str) -> Figure {
        Figure { title: title.into(), ..self }
    }

    /// The same with a title that may have mathematics in it.
    #[must_use]
    pub fn captioned(self, title: Caption) -> Figure {
        Figure { title, ..self }
    }

    /// The same figure with these lines below it.
    #[doc(hidden)]
    #[must_use]
    pub fn with_remarks(mut self, remarks: &[String]) -> Figure {
        for remark in remarks {
            self.text([12.0, self.size[1] + 4.0], remark, 12.0, Align::Start, Ink::Muted);
            self.size[1] += 17.0;
        }
        self
    }

    /// The figure with its title among the marks. Every layout leaves room for it at the top.
    pub(crate) fn page(&self) -> Figure {
        let mut page = Figure::new("", self.size).captioned(self.title.clone());
        page.text([12.0, 20.0], &self.title.text, 15.0, Align::Start, Ink::Text);
        page.marks.extend_from_slice(&self.marks);
        page
    }

    pub(crate) fn line(&mut self, points: impl IntoIterator<Item = At>, pen: Pen) {
        self.marks.push(Mark::Line(points.into_iter().collect(), pen));
    }

    /// The page grows to the right to hold a text that starts on it.
    pub(crate) fn text(
        &mut self,
        at: At,
        text: impl ToString,
        height: f64,
        align: Align,
        ink: Ink,
    ) {
        let text = avoider_basics::names::printable(&text.to_string());
        if let Align::Start = align {
            self.size[0] = self.size[0].max(at[0] + text_width(&text, height) + 8.0);
        }
        self.marks.push(Mark::Text(at, text, height, align, ink));
    }
}

/// Text as it has to stand in SVG or HTML.
pub fn escaped(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    // XML has no way to write the last two.
    text.replace('"', "&quot;").replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
