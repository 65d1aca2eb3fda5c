//! Writes a figure as TikZ, for pdflatex with no package but `tikz`.

use crate::canvas::{Align, Figure, Ink, Mark, Pen};
use std::collections::BTreeSet;
use unicode_normalization::UnicodeNormalization;

/// The letters from α to ω, in mathematics.
const GREEK: &str = r"\alpha \beta \gamma \delta \epsilon \zeta \eta \theta \iota \kappa \lambda \mu \nu \xi o \pi \rho
    \varsigma \sigma \tau \upsilon \phi \chi \psi \omega";
/// The same from Α to Ω. TeX has commands only for those that differ from Latin capitals.
const GREEK_CAPITALS: &str = r"A B \Gamma \Delta E Z H \Theta I K \Lambda M N \Xi O \Pi P \Sigma \Sigma T \Upsilon \Phi X \Psi \Omega";

/// The letters that are no other letter with an accent. The basic fonts have no bars, so those are drawn.
const LETTERS: [(char, &str); 19] = [
    ('ß', r"\ss"),
    ('ø', r"\o"),
    ('Ø', r"\O"),
    ('ł', r"\l"),
    ('Ł', r"\L"),
    ('æ', r"\ae"),
    ('Æ', r"\AE"),
    ('œ', r"\oe"),
    ('Œ', r"\OE"),
    ('ı', r"\i"),
    ('ȷ', r"\j"),
    ('ĳ', "ij"),
    ('Ĳ', "IJ"),
    ('µ', r"$\mu$"),
    ('ϕ', r"$\phi$"),
    ('ℓ', r"$\ell$"),
    ('đ', r"d\llap{\raisebox{.9ex}{-}}"),
    ('Đ', r"\rlap{\raisebox{.35ex}{-}}D"),
    ('Ð', r"\rlap{\raisebox{.35ex}{-}}D"),
];

/// A letter with a combining mark on it.
fn accented(base: &str, mark: char) -> Option<String> {
    match mark {
        // The basic fonts have no ogonek, but it is a cedilla in the mirror.
        '\u{328}' => Some(format!(r"{{{base}\llap{{\reflectbox{{\char24}}}}}}")),
        _ => Some(format!("\\{}{{{base}}}", accent(mark)?)),
    }
}

fn greek(letters: &str, first: char, letter: char) -> String {
    let name = letters.split_whitespace().nth(letter as usize - first as usize).unwrap_or_default();
    if name.starts_with('\\') { format!("${name}$") } else { name.into() }
}

fn accent(mark: char) -> Option<char> {
    let at = "\u{300}\u{301}\u{302}\u{303}\u{304}\u{306}\u{307}\u{308}\u{30a}\u{30b}\u{30c}\u{327}\u{326}\u{323}\u{331}"
        .chars()
        .position(|other| other == mark)?;
    "`'^~=u.\"rHvccdb".chars().nth(at)
}

/// Text that LaTeX prints as it is. A character that its basic fonts lack is shown by its code.
pub fn latex_text(text: &str) -> String {
    let mut parts: Vec<String> = Vec::new();
    for c in text.nfd() {
        if let Some(base) = parts.last_mut()
            && let Some(letter) = accented(base, c)
        {
            *base = letter;
            continue;
        }
        parts.push(match c {
            'a'..='z' | 'A'..='Z' | '0'..='9' | ' ' => c.into(),
            // The braces keep out ligatures, as in `--`.
            '(' | ')' | ',' | '.' | ':' | ';' | '/' | '+' | '=' | '-' | '?' | '!' | '\'' => {
                format!("{{{c}}}")
            }
            _ if c.is_ascii() => format!("\\texttt{{\\char{}}}", c as u32),
            'α'..='ω' => greek(GREEK, 'α', c),
            'Α'..='Ω' => greek(GREEK_CAPITALS, 'Α', c),
            '⁻' => "$^-$".into(),
            '⁺' => "$^+$".into(),
            '∞' => "$\\infty$".into(),
            _ if let Some((_, command)) = LETTERS.iter().find(|(letter, _)| *letter == c) => {
                format!("{{{command}}}")
            }
            _ => format!("[U+{:04X}]", c as u32),
        });
    }
    parts.concat()
}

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
    for mark in &figure.marks {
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
                    latex_text(text)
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
