//! An explanation with pictures, as LaTeX or as HTML.

use super::report::{Explanation, Sight, Step};
use avoider_basics::bits::Elements;
use avoider_boards::edge_board::EdgeBoard;
use avoider_figure::{Layout, Scene, Sheet, escaped, latex_text};
use avoider_library::{Figure, FigureFormat, Side};

/// A document gets pictures of so many steps, the outermost first.
const MOST_PICTURES: usize = 30;
/// Deeper cases are indented no further.
const MOST_INDENTED: u32 = 8;
/// A picture up to so many points wide stands beside its text.
const WIDEST_BESIDE: f64 = 130.0;
/// The width of an article's text, in points.
const WIDEST: f64 = 340.0;

/// With these lines around it, the text compiles alone and can be input into a paper.
const OPENING: &str = r"% Compile this file as it is, or \input it into a paper that loads tikz.
\ifdefined\tikzpicture
  \def\avoiderBegin{}\def\avoiderEnd{}
\else
  \def\avoiderBegin{\documentclass{article}\usepackage{tikz}\begin{document}}
  \def\avoiderEnd{\end{document}}
\fi
\avoiderBegin
";
const CLOSING: &str = "\\avoiderEnd\n";

/// Sentences for LaTeX, which someone may want to edit.
fn prose(text: &str) -> String {
    latex_text(text).replace(r"\texttt{\char94}s", "$^s$")
}

impl Explanation {
    /// The position after each step. It is empty if the board is too large to draw.
    pub fn figures(&self) -> Vec<Figure> {
        self.figures_of(&Vec::from_iter(&self.steps))
    }

    fn figures_of(&self, steps: &[&Step]) -> Vec<Figure> {
        let Ok(layout) = Layout::of_board(&self.drawn).map(Layout::compact) else {
            return Vec::new();
        };
        let edge_board = EdgeBoard::new(&self.drawn);
        let sheet = Sheet { title: "", edge_board, game: self.rulebook.game, layout: &layout };
        let edge = |e: u8| edge_board.edge(e.into());
        let edges = |elements: Elements| Vec::from_iter(elements.members().map(edge));
        let figure = |step: &&Step| {
            let Sight { owned, marked, pairs } = &step.sight;
            sheet.diagram(&Scene {
                owned: [&edges(owned[0]), &edges(owned[1])],
                completed: &edges(*marked),
                pairs: &Vec::from_iter(pairs.iter().map(|pair| pair.map(edge))),
                ..Scene::default()
            })
        };
        steps.iter().map(figure).collect()
    }

    /// How to read the pictures.
    #[doc(hidden)]
    pub fn key(&self) -> String {
        let [one, other] = Side::BOTH.map(|side| self.rulebook.title(side));
        let has_pairs = self.steps.iter().any(|step| !step.pairs.is_empty());
        format!(
            "In the pictures {one} is solid blue, {other} is dashed red, and what a step is about is yellow.{}",
            if has_pairs {
                " The two halves of a pair are joined by a green bar, or have the same number."
            } else {
                ""
            }
        )
    }

    /// The steps, of which those that show something new have a picture.
    fn illustrated(&self) -> Vec<(&Step, Option<Figure>)> {
        let is_new = |&at: &usize| match at.checked_sub(1) {
            Some(before) => self.steps[before].sight != self.steps[at].sight,
            None => {
                self.steps.iter().all(|step| step.sight.pairs.is_empty()) || !self.from.is_empty()
            }
        };
        let mut chosen = Vec::from_iter((0..self.steps.len()).filter(is_new));
        chosen.sort_by_key(|&at| self.steps[at].depth);
        chosen.truncate(MOST_PICTURES);
        let figures = self.figures_of(&Vec::from_iter(chosen.iter().map(|&at| &self.steps[at])));
        let mut steps = Vec::from_iter(self.steps.iter().map(|step| (step, None)));
        chosen.into_iter().zip(figures).for_each(|(at, figure)| steps[at].1 = Some(figure));
        steps
    }

    /// The lines above the steps, and those below.
    fn frame(&self, steps: &[(&Step, Option<Figure>)]) -> [Vec<String>; 2] {
        let key = steps.iter().any(|(_, figure)| figure.is_some()).then(|| self.key());
        let notes = self.notes.iter().map(|note| format!("Note: {note}"));
        [self.summary().into_iter().chain(key).collect(), notes.collect()]
    }

    /// The explanation as LaTeX with TikZ figures. It compiles alone, and can be input into a paper.
    pub fn to_latex(&self) -> String {
        let steps = self.illustrated();
        let [above, below] = self.frame(&steps).map(|lines| {
            String::from_iter(lines.iter().map(|line| format!("\\par\\noindent {}\n", prose(line))))
        });
        let step = |(step, figure): &(&Step, Option<Figure>)| {
            let label =
                step.label().map(|label| format!("\\textbf{{{label}}} ")).unwrap_or_default();
            let text = format!("\\raggedright {label}{}", prose(&step.text));
            let indent = step.depth.min(MOST_INDENTED);
            let picture = figure
                .as_ref()
                .map(|figure| (figure.points_wide(), figure.render(FigureFormat::Tikz)));
            let paragraph = || format!("{{{text}\\leftskip={indent}em\\par}}\n");
            let body = match picture {
                Some((width, picture)) if width <= WIDEST_BESIDE => format!(
                    "\\noindent\\hspace*{{{indent}em}}\\parbox[c]{{\\dimexpr\\linewidth-{indent}em-{:.0}pt}}{{{text}}}\\hfill\n\\parbox[c]{{{:.0}pt}}{{%\n{}}}\n",
                    width + 10.0,
                    width.ceil(),
                    picture.trim_end(),
                ),
                Some((width, picture)) => format!(
                    "{}\\begin{{center}}\\resizebox{{{:.0}pt}}{{!}}{{%\n{}}}\\end{{center}}\n",
                    paragraph(),
                    width.min(WIDEST),
                    picture.trim_end(),
                ),
                None => paragraph(),
            };
            format!("\n\\par\\smallskip\n{body}")
        };
        format!(
            "{OPENING}{above}{}\\par\\smallskip\n{below}{CLOSING}",
            String::from_iter(steps.iter().map(step))
        )
    }

    /// The explanation as a piece of HTML with SVG figures, as a notebook shows it.
    pub fn to_html(&self) -> String {
        let steps = self.illustrated();
        let [above, below] = self.frame(&steps).map(|lines| {
            String::from_iter(lines.iter().map(|line| format!("<div>{}</div>\n", escaped(line))))
        });
        let step = |(step, figure): &(&Step, Option<Figure>)| {
            format!(
                "<div style=\"display:flex;flex-wrap:wrap;gap:0 1em;align-items:center;margin:.5em 0 0 {}em\"><div style=\"flex:1 1 18em\">{}{}</div>{}</div>\n",
                2 * step.depth.min(MOST_INDENTED),
                step.label().map(|label| format!("<b>{label}</b> ")).unwrap_or_default(),
                escaped(&step.text),
                figure.as_ref().map(|figure| figure.render(FigureFormat::Svg)).unwrap_or_default(),
            )
        };
        // The first class keeps a notebook from reading dollars in labels as mathematics.
        format!(
            "<div class=\"tex2jax_ignore mathjax_ignore\" style=\"max-width:52em\">\n{above}{}{below}</div>\n",
            String::from_iter(steps.iter().map(step))
        )
    }
}
