//! Writes a figure as TikZ, for pdflatex with no package but `tikz`.

use crate::canvas::{Align, Figure, Ink, Mark, Pen};
use crate::latex::latex_text;
use std::collections::BTreeSet;

pub fn picture(figure: &Figure) -> String {
    let scale = figure.points_per_pixel();
    let mut inks = BTreeSet::new();
    let at = |[x, y]: [f64; 2]| format!("({:.2},{:.2})", x * scale, -y * scale);
    let mut color = |ink: Ink| {
        inks.insert(ink);
        format!("avoider-{}", ink.look().0)
    };
    let stroke = |Pen { width, dashes, .. }: Pen, color: String| {
        let width = width * scale;
        let pattern = String::from_iter(
            dashes
                .chunks(2)
                .map(|dash| format!(" on {:.2}pt off {:.2}pt", dash[0] * width, dash[1] * width)),
        );
        let dashes =
            if dashes.is_empty() { pattern } else { format!(", dash pattern={}", pattern.trim()) };
        format!("draw={color}, line width={width:.2}pt{dashes}")
    };
    let mut body = format!("\\useasboundingbox (0,0) rectangle {};\n", at(figure.size));
    for (number, mark) in figure.marks.iter().enumerate() {
        body += &match mark {
            Mark::Line(points, pen) => {
                let points = Vec::from_iter(points.iter().copied().map(at)).join("\n  -- ");
                format!("\\path[{}] {points};\n", stroke(*pen, color(pen.ink)))
            }
            Mark::Disc(centre, radius, fill, rim) => {
                let rim =
                    rim.map_or(String::new(), |pen| format!(", {}", stroke(pen, color(pen.ink))));
                let fill = color(*fill);
                let radius = radius * scale;
                format!("\\path[fill={fill}{rim}] {} circle ({radius:.2}pt);\n", at(*centre))
            }
            Mark::Box([x, y], [width, height], fill) => {
                let [from, to] = [[*x, *y], [x + width, y + height]].map(at);
                format!("\\fill[{}] {from} rectangle {to};\n", color(*fill))
            }
            Mark::Text(place, text, height, align, ink) => {
                let anchor = match align {
                    Align::Start => "anchor=mid west",
                    Align::Middle => "anchor=mid",
                    Align::End => "anchor=mid east",
                    Align::Upward => "anchor=mid, rotate=90",
                };
                // Scaling the node needs no font beyond the document's own.
                let ink = color(*ink);
                let size = height * scale / 10.0;
                format!(
                    "\\node[{anchor}, text={ink}, scale={size:.2}] at {} {{{}}};\n",
                    at(*place),
                    // The title is the first mark of a page.
                    if number == 0 { figure.title.latex() } else { latex_text(text) }
                )
            }
        };
    }
    let define = |ink: &Ink| {
        format!("\\definecolor{{avoider-{}}}{{HTML}}{{{}}}\n", ink.look().0, ink.look().1)
    };
    format!(
        "\\begin{{tikzpicture}}[x=1pt, y=1pt, inner sep=0pt, line join=round]\n{}{body}\\end{{tikzpicture}}\n",
        String::from_iter(inks.iter().map(define))
    )
}

/// The picture on a page of its own size.
pub fn document(figure: &Figure) -> String {
    let [width, height] = figure.size.map(|length| (length * figure.points_per_pixel()).ceil());
    format!(
        "\\documentclass{{article}}\n\\usepackage{{tikz}}\n\
         \\usepackage[paperwidth={width}pt, paperheight={height}pt, margin=0pt]{{geometry}}\n\
         \\pagestyle{{empty}}\n\\begin{{document}}\n\\noindent\n{}\\end{{document}}\n",
        picture(figure)
    )
}
