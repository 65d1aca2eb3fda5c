//! Users' text in LaTeX, for pdflatex with no package.

use avoider_basics::names::{printable, quoted};
use avoider_basics::{Result, ensure};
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
            '-' | ',' | '\'' if parts.last().is_some_and(|last| last.ends_with(c)) => {
                format!("{{}}{c}")
            }
            '(' | ')' | ',' | '.' | ':' | ';' | '/' | '+' | '=' | '-' | '?' | '!' | '\'' => {
                c.into()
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

/// A title or a caption. It is printed as it is, unless it is made [`with_math`](Self::with_math).
#[derive(Clone, Debug, Default)]
pub struct Caption {
    pub(crate) text: String,
    has_math: bool,
}

impl From<&str> for Caption {
    fn from(text: &str) -> Caption {
        Caption { text: printable(text), has_math: false }
    }
}

impl Caption {
    /// Text in which each `$…$` is LaTeX's mathematics, and is handed to it unchanged. SVG shows the source.
    pub fn with_math(text: &str) -> Result<Caption> {
        ensure!(
            text.matches('$').count().is_multiple_of(2),
            Input,
            "a `$` in {} has no partner",
            quoted(text)
        );
        ensure!(
            !text.contains("$$"),
            Input,
            "a title or a caption has no displayed mathematics; write $…$ for $$…$$"
        );
        Ok(Caption { has_math: true, ..text.into() })
    }

    /// The one or the other.
    #[doc(hidden)]
    pub fn new(text: &str, has_math: bool) -> Result<Caption> {
        if has_math { Caption::with_math(text) } else { Ok(text.into()) }
    }

    pub(crate) fn latex(&self) -> String {
        if !self.has_math {
            return latex_text(&self.text);
        }
        let part = |(at, part): (usize, &str)| match at % 2 {
            1 => format!("${part}$"),
            _ => latex_text(part),
        };
        self.text.split('$').enumerate().map(part).collect()
    }

    /// LaTeX's `table`, with this caption above its contents.
    #[doc(hidden)]
    pub fn table(&self) -> [String; 2] {
        [
            format!("\\begin{{table}}\n\\centering\n\\caption{{{}}}\n", self.latex()),
            "\\end{table}\n".into(),
        ]
    }

    /// The same around a `tabular`.
    pub fn over(&self, tabular: &str) -> String {
        self.table().join(tabular)
    }
}
