//! The report as one page, with its figures in SVG.

use super::{Claim, ClaimEvidence};
use std::collections::BTreeSet;

const WIDTH: f64 = 560.0;
const HEIGHT: f64 = 340.0;

/// Lines through points. Each series has its own colour and dashes.
#[derive(Clone, Debug)]
pub struct Plot {
    pub caption: String,
    pub axes: [&'static str; 2],
    pub series: Vec<(String, Vec<(f64, f64)>)>,
}

#[derive(Clone, Debug)]
pub enum Figure {
    Plot(Plot),
    /// A caption, and the paths of a subdivision.
    Kuratowski(String, Vec<Vec<u32>>),
}

/// Text as HTML, with what is in backquotes as code.
fn text(text: &str) -> String {
    let escaped = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    escaped
        .split('`')
        .enumerate()
        .map(|(at, part)| if at % 2 == 1 { format!("<code>{part}</code>") } else { part.into() })
        .collect()
}

pub fn page(claims: &[Claim], figures: &[Figure]) -> String {
    let row = |claim: &Claim| {
        let class = match claim.evidence {
            ClaimEvidence::Exact => "exact",
            ClaimEvidence::Played => "played",
            _ => "failing",
        };
        let [name, statement, sizes, figure] =
            [claim.name, claim.claim, &claim.sizes, &claim.figure].map(text);
        let against = if claim.opponents.is_empty() {
            String::new()
        } else {
            format!("<small>against {}</small>", claim.opponents.join(", "))
        };
        format!(
            "<tr><th>{name}<td>{statement}<td>{sizes}<td>{figure}<td><b class={class}>{}</b>{against}\n",
            claim.evidence
        )
    };
    let figure = |figure: &Figure| {
        let (caption, drawing) = match figure {
            Figure::Plot(plot) => (&plot.caption, plot.svg()),
            Figure::Kuratowski(caption, paths) => (caption, kuratowski(paths)),
        };
        format!(
            "<figure><svg role=img viewBox=\"0 0 {WIDTH} {HEIGHT}\">{drawing}</svg><figcaption>{}</figcaption></figure>\n",
            text(caption)
        )
    };
    let page = include_str!("report.html")
        .replace("<!--rows-->", &String::from_iter(claims.iter().map(row)));
    page.replace("<!--figures-->", &String::from_iter(figures.iter().map(figure)))
}

/// Round numbers that span the values.
fn ticks(values: impl Iterator<Item = f64> + Clone) -> Vec<f64> {
    let (least, most) = (values.clone().fold(f64::MAX, f64::min), values.fold(f64::MIN, f64::max));
    let rough = if most > least { (most - least) / 5.0 } else { 1.0 };
    let unit = 10f64.powf(rough.log10().floor());
    let step = [1.0, 2.0, 5.0, 10.0]
        .map(|digit| digit * unit)
        .into_iter()
        .find(|&step| step >= rough * 0.79)
        .unwrap_or(rough);
    let first = (least / step).floor() as i64;
    (first..=((most / step).ceil() as i64).max(first + 1))
        .map(|at| (at as f64 * step * 1e6).round() / 1e6)
        .collect()
}

impl Plot {
    fn svg(&self) -> String {
        let points = self.series.iter().flat_map(|(_, points)| points.iter().copied());
        let (xs, ys) = (ticks(points.clone().map(|(x, _)| x)), ticks(points.map(|(_, y)| y)));
        let share =
            |ticks: &[f64], value: f64| (value - ticks[0]) / (ticks[ticks.len() - 1] - ticks[0]);
        let (left, right, top, bottom) = (64.0, WIDTH - 20.0, 40.0, HEIGHT - 48.0);
        let (x, y) = (
            |value| left + (right - left) * share(&xs, value),
            |value| bottom - (bottom - top) * share(&ys, value),
        );
        let mut svg =
            format!("<text x={} y={}>{}</text>", (left + right) / 2.0, HEIGHT - 8.0, self.axes[0]);
        svg += &format!(
            "<text transform=\"translate(14 {}) rotate(-90)\">{}</text>",
            (top + bottom) / 2.0,
            self.axes[1]
        );
        svg.extend(
            xs.iter()
                .map(|&tick| format!("<text x={:.1} y={}>{tick}</text>", x(tick), bottom + 18.0)),
        );
        svg.extend(ys.iter().map(|&tick| {
            format!(
                "<path class=grid d=\"M{left} {0:.1}H{right}\"/><text x={1} y={0:.1}>{tick}</text>",
                y(tick),
                left - 20.0
            )
        }));
        for (at, (name, points)) in self.series.iter().enumerate() {
            let (line, key) = (
                String::from_iter(points.iter().map(|&(a, b)| format!("{:.1},{:.1} ", x(a), y(b)))),
                left + 140.0 * at as f64,
            );
            svg += &format!(
                "<g class=series{at}><polyline points=\"{line}\"/><path d=\"M{key} 14h28\"/>"
            );
            svg.extend(
                points
                    .iter()
                    .map(|&(a, b)| format!("<circle cx={:.1} cy={:.1} r=3 />", x(a), y(b))),
            );
            svg += &format!("</g><text class=key x={} y=14>{}</text>", key + 34.0, text(name));
        }
        svg
    }
}

/// The branch vertices on an ellipse, with the other vertices as dots along straight paths.
fn kuratowski(paths: &[Vec<u32>]) -> String {
    let ends = |path: &Vec<u32>| [path[0], path[path.len() - 1]];
    let mut branches = Vec::from_iter(BTreeSet::from_iter(paths.iter().flat_map(ends)));
    if let [first, _, _, _, _, _] = branches[..] {
        // The two sides of K3,3 alternate.
        let (far, near): (Vec<u32>, Vec<u32>) =
            branches.iter().partition(|&&v| paths.iter().any(|path| ends(path) == [first, v]));
        branches = near.into_iter().zip(far).flat_map(<[u32; 2]>::from).collect();
    }
    let place = |v: u32| {
        let at = branches.iter().position(|&other| other == v).unwrap_or(0);
        // The nudge keeps three paths from crossing at one point.
        let angle = std::f64::consts::TAU * at as f64 / branches.len() as f64
            + if at % 2 == 1 && branches.len() == 6 { 0.25 } else { 0.0 };
        (WIDTH / 2.0 + 210.0 * angle.sin(), HEIGHT / 2.0 - 145.0 * angle.cos())
    };
    let mut svg = String::new();
    for path in paths {
        let [(x0, y0), (x1, y1)] = ends(path).map(place);
        svg += &format!("<g class=series1><path d=\"M{x0:.1} {y0:.1}L{x1:.1} {y1:.1}\"/>");
        for (at, v) in path.iter().enumerate().take(path.len() - 1).skip(1) {
            let share = at as f64 / (path.len() - 1) as f64;
            svg += &format!(
                "<circle cx={:.1} cy={:.1} r=3.5><title>{v}</title></circle>",
                x0 + (x1 - x0) * share,
                y0 + (y1 - y0) * share
            );
        }
        svg += "</g>";
    }
    svg.extend(branches.iter().map(|&v| (v, place(v))).map(|(v, (x, y))| {
        format!(
            "<circle class=branch cx={x:.1} cy={y:.1} r=18 /><text x={x:.1} y={y:.1}>{v}</text>"
        )
    }));
    svg
}
