//! A tournament table for a paper: in LaTeX, or as a line for each pair of strategies.

use super::latex::board;
use crate::sweep::plot::{axis, place};
use crate::text::tournament::{AT_LEAST, Sheet};
use crate::{Basis, Figure, Result, Tournament};
use avoider_figure::{Axis, Caption, Plot, Point, Series, Sign, latex_text};

/// Text in which `>=` is set as mathematics.
fn typeset(text: &str) -> String {
    Vec::from_iter(text.split(AT_LEAST).map(latex_text)).join("${\\ge}\\,$")
}

impl Tournament {
    /// The table with its heading and remarks, in LaTeX that needs no package.
    pub fn latex(&self) -> String {
        self.typeset(true)
    }

    /// The same as a floating table, with a caption in place of the heading.
    pub fn latex_under(&self, caption: &Caption) -> String {
        caption.over(&self.typeset(false))
    }

    fn typeset(&self, is_headed: bool) -> String {
        let Sheet { heading, rows, settings, remarks } = self.sheet();
        let line = |(at, row): (usize, &Vec<String>)| {
            let cell = |(column, text): (usize, &String)| match (at, column < settings) {
                // After `\\`, a bracket would be read as an option.
                (_, true) if latex_text(text).starts_with('[') => {
                    format!("{{{}}}", latex_text(text))
                }
                (_, true) => latex_text(text),
                (0, false) => board(text),
                (_, false) => typeset(text),
            };
            let rule = if at == 0 { "\\hline\n" } else { "" };
            Vec::from_iter(row.iter().enumerate().map(cell)).join(" & ") + " \\\\\n" + rule
        };
        format!(
            "\\noindent\\begin{{minipage}}{{\\linewidth}}\n{}\
             \\begin{{tabular}}{{{}{}}}\n\\hline\n{}\\hline\n\\end{{tabular}}\\par\\smallskip\n\
             \\footnotesize\n{}\\end{{minipage}}\n",
            if is_headed {
                latex_text(&heading) + "\\par\\smallskip\n"
            } else {
                "\\centering\n".into()
            },
            "l".repeat(settings),
            "r".repeat(rows[0].len() - settings),
            String::from_iter(rows.iter().enumerate().map(line)),
            String::from_iter(remarks.iter().map(|remark| typeset(remark) + "\\par\n")),
        )
    }

    /// The largest C at which Avoider lost, against n. The remarks below it stay under any title.
    pub fn plot(&self) -> Result<Figure> {
        let named = [self.varying(), vec!["board"]].concat();
        let mut names = Vec::new();
        let mut series = Vec::<Series>::new();
        for cell in &self.cells {
            let name = cell.settings.phrases(|key| key != "board" && named.contains(&key));
            let at = place(&mut names, name.join(", "), Plot::MOST_SERIES, "lines")?;
            series.extend((at == series.len()).then(|| Series::new(&names[at], [])));
            let sign = match cell.largest_lost {
                Some(_) if cell.lost_at_largest_tried => Sign::Triangle,
                Some(_) => Sign::Dot,
                None if cell.evidence == Basis::Unknown => Sign::Blank,
                None => Sign::Cross,
            };
            series[at].points.push(Point {
                sign,
                is_doubtful: cell.is_open(),
                ..Point::new(cell.settings.n.into(), cell.largest_lost.unwrap_or(cell.least_tried))
            });
        }
        series.iter_mut().for_each(|series| series.points.sort_by(|a, b| a.x.total_cmp(&b.x)));
        let points = || series.iter().flat_map(|series| &series.points);
        let has = |sign| points().any(|point| point.sign == sign);
        let key = [
            (
                has(Sign::Triangle),
                "Triangle: he lost at the largest C of these games, so the true value may be higher.",
            ),
            (
                has(Sign::Cross),
                "Cross: he lost at no C of these games. It stands at the least one.",
            ),
            (points().any(|point| point.is_doubtful), "?: unknown or missing rows could raise it."),
            (self.cells.iter().any(|cell| cell.won_there > 0), "A loss with one seed is enough."),
            (
                self.cells.iter().any(|cell| cell.won_below),
                "He did not always lose at each smaller C.",
            ),
        ];
        let key = key.into_iter().filter(|&(is_due, _)| is_due).map(|(_, line)| line.into());
        let remarks = Vec::from_iter(key.chain(self.basis()));
        let axes = [
            axis("n", true, points().map(|point| point.x)),
            Axis::Linear("largest C at which Avoider lost"),
        ];
        let plot = Plot { title: &self.heading(&named), axes, series, cursor: None };
        Ok(plot.figure().with_remarks(&remarks))
    }
}
