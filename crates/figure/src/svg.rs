//! Writes a figure as SVG. Colours are attributes, which every viewer reads; classes let a page
//! change them.

use crate::canvas::{Align, Figure, Ink, Mark, Pen, escaped};

fn paint(fill: Option<Ink>, pen: Option<Pen>) -> String {
    let mut classes = Vec::from_iter(fill.map(|ink| format!("fill-{}", ink.look().0)));
    let mut paint =
        fill.map_or(r#"fill="none""#.into(), |ink| format!(r##"fill="#{}""##, ink.look().1));
    if let Some(Pen { ink, width, dashes }) = pen {
        classes.push(format!("stroke-{}", ink.look().0));
        paint += &format!(r##" stroke="#{}" stroke-width="{width:.1}""##, ink.look().1);
        if !dashes.is_empty() {
            let lengths = Vec::from_iter(dashes.iter().map(|dash| format!("{:.1}", dash * width)));
            paint += &format!(r#" stroke-dasharray="{}""#, lengths.join(" "));
        }
    }
    format!(r#"class="{}" {paint}"#, classes.join(" "))
}

fn mark(mark: &Mark) -> String {
    match mark {
        Mark::Line(points, pen) => {
            let points = Vec::from_iter(points.iter().map(|[x, y]| format!("{x:.1},{y:.1}")));
            format!(r#"<polyline points="{}" {}/>"#, points.join(" "), paint(None, Some(*pen)))
        }
        Mark::Disc([x, y], radius, fill, rim) => {
            let paint = paint(Some(*fill), *rim);
            format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" {paint}/>"#)
        }
        Mark::Box([x, y], [width, height], fill) => format!(
            r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" {}/>"#,
            paint(Some(*fill), None)
        ),
        Mark::Text([x, y], text, height, align, ink) => {
            let (anchor, turn) = match align {
                Align::Start => ("start", String::new()),
                Align::Middle => ("middle", String::new()),
                Align::End => ("end", String::new()),
                Align::Upward => ("middle", format!(r#" transform="rotate(-90 {x:.1} {y:.1})""#)),
            };
            format!(
                r#"<text x="{x:.1}" y="{:.1}" font-size="{height:.1}" text-anchor="{anchor}"{turn} {}>{}</text>"#,
                y + 0.35 * height,
                paint(Some(*ink), None),
                escaped(text)
            )
        }
    }
}

/// The attribute that a file of its own needs.
pub const SVG_NAMESPACE: &str = r#" xmlns="http://www.w3.org/2000/svg""#;

pub fn write(figure: &Figure) -> String {
    let [width, height] = figure.size.map(f64::ceil);
    let mut lines = vec![
        format!(
            r#"<svg{SVG_NAMESPACE} role="img" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" stroke-linejoin="round">"#
        ),
        format!("<title>{}</title>", escaped(&figure.title.text)),
        mark(&Mark::Box([0.0; 2], [width, height], Ink::Paper)),
    ];
    lines.extend(figure.marks.iter().map(mark));
    lines.join("\n") + "\n</svg>\n"
}
