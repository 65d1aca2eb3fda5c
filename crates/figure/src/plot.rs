//! Lines through points, with intervals. Each series has its own colour and dashes.

use crate::canvas::{Align, At, Figure, Ink, Mark, Pen, text_width};
use avoider_basics::names::grouped;

const INKS: [Ink; 7] =
    [Ink::Blue, Ink::Red, Ink::Green, Ink::Purple, Ink::Orange, Ink::Sky, Ink::Text];
const DASHES: [&[f64]; 4] = [&[], &[3.5, 2.0], &[1.0, 1.5], &[5.0, 1.5, 1.0, 1.5]];
/// A longer series is a bare line.
const MOST_DOTS: usize = 60;

/// What stands at a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    /// A value.
    Dot,
    /// A lower bound.
    Triangle,
    /// That there is no value. The line breaks here.
    Cross,
    /// Nothing, and the line breaks here too.
    Blank,
}

/// A value, with the ends of its interval.
#[derive(Clone, Copy, Debug)]
pub struct Point {
    /// Along the horizontal axis.
    pub x: f64,
    /// Along the vertical one.
    pub y: f64,
    /// The least and the most y.
    pub interval: Option<[f64; 2]>,
    /// What stands there.
    pub sign: Sign,
    /// Whether a question mark stands beside it.
    pub is_doubtful: bool,
}

impl Point {
    /// A dot with no interval.
    pub fn new(x: f64, y: f64) -> Point {
        Point { x, y, interval: None, sign: Sign::Dot, is_doubtful: false }
    }

    fn draw(&self, figure: &mut Figure, [x, y]: At, ink: Ink, has_dots: bool) {
        let mut stroke = |corners: &[At]| {
            let corners = corners.iter().map(|[right, down]| [x + right, y + down]);
            figure.line(corners, Pen::solid(ink, 1.6));
        };
        match self.sign {
            Sign::Dot if has_dots => figure.marks.push(Mark::Disc([x, y], 2.8, ink, None)),
            Sign::Triangle => {
                stroke(&[[0.0, 0.0], [5.0, 0.0], [0.0, -9.0], [-5.0, 0.0], [0.0, 0.0]])
            }
            Sign::Cross => {
                stroke(&[[-4.0, -4.0], [4.0, 4.0]]);
                stroke(&[[-4.0, 4.0], [4.0, -4.0]]);
            }
            Sign::Dot | Sign::Blank => {}
        }
        if self.is_doubtful {
            figure.text([x + 10.0, y - 9.0], "?", 14.0, Align::Middle, ink);
        }
    }
}

/// Points in the order of x.
#[derive(Clone, Debug)]
pub struct Series {
    /// The name in the key.
    pub name: String,
    /// The points.
    pub points: Vec<Point>,
}

impl Series {
    /// A series with no intervals.
    pub fn new(name: &str, points: impl IntoIterator<Item = (f64, f64)>) -> Series {
        let points = points.into_iter().map(|(x, y)| Point::new(x, y));
        Series { name: name.into(), points: points.collect() }
    }
}

/// The name of an axis, and its kind.
#[derive(Clone, Copy, Debug)]
pub enum Axis<'a> {
    /// Any numbers.
    Linear(&'a str),
    /// Whole numbers.
    Whole(&'a str),
    /// Positive numbers; other points are left out.
    Log(&'a str),
}

/// A chart.
#[derive(Clone, Debug)]
pub struct Plot<'a> {
    /// The line above it.
    pub title: &'a str,
    /// Horizontal and vertical.
    pub axes: [Axis<'a>; 2],
    /// The lines.
    pub series: Vec<Series>,
    /// An x to point out.
    pub cursor: Option<f64>,
}

/// Round numbers that span the values, from the first to the last pixel.
struct Scale {
    log: bool,
    ticks: Vec<f64>,
    pixels: [f64; 2],
}

impl Scale {
    fn new(axis: Axis, values: impl Iterator<Item = f64>, pixels: [f64; 2]) -> Scale {
        let log = matches!(axis, Axis::Log(_));
        let values = values
            .filter(|&value| !log || value > 0.0)
            .map(|value| if log { libm::log10(value) } else { value });
        let [least, most] = values
            .map(|value| [value; 2])
            .reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
            .unwrap_or_default();
        let steps = ((pixels[1] - pixels[0]).abs() / 80.0).clamp(3.5, 6.0);
        let rough = if most > least { (most - least) / steps } else { (most.abs() / 2.0).max(0.2) };
        let rough = if let Axis::Linear(_) = axis { rough } else { rough.max(1.0) };
        let unit = libm::pow(10.0, libm::log10(rough).floor());
        let step =
            [1.0, 2.0, 5.0].map(|digit| digit * unit).into_iter().find(|&step| step >= 0.8 * rough);
        let step = step.unwrap_or(10.0 * unit);
        let first = (least / step + 1e-9).floor() as i64;
        let last = ((most / step - 1e-9).ceil() as i64).max(first + 1);
        Scale { log, ticks: (first..=last).map(|at| at as f64 * step).collect(), pixels }
    }

    fn place(&self, tick: f64) -> f64 {
        let share = (tick - self.ticks[0]) / (self.ticks[self.ticks.len() - 1] - self.ticks[0]);
        self.pixels[0] + share * (self.pixels[1] - self.pixels[0])
    }

    fn at(&self, value: f64) -> Option<f64> {
        (!self.log || value > 0.0)
            .then(|| self.place(if self.log { libm::log10(value) } else { value }))
    }

    fn label(&self, tick: f64) -> String {
        match if self.log { libm::pow(10.0, tick) } else { tick } {
            value if value.abs() >= 1e8 => {
                format!("{value:.3e}").replace("000e", "e").replace(".e", "e")
            }
            value if value >= 1000.0 && self.ticks[1] - self.ticks[0] >= 1.0 => {
                grouped(value.round() as u64)
            }
            value => ((value * 1e9).round() / 1e9).to_string(),
        }
    }
}

impl Plot<'_> {
    /// The most series that differ in colour or dashes.
    pub const MOST_SERIES: usize = INKS.len() * DASHES.len();

    /// Lays the chart out, with its key below.
    pub fn figure(&self) -> Figure {
        self.figure_of([620.0, 370.0])
    }

    /// The same with less room beside its text, for a column or a phone.
    pub fn small_figure(&self) -> Figure {
        self.figure_of([420.0, 290.0])
    }

    fn figure_of(&self, [width, height]: [f64; 2]) -> Figure {
        let points = || self.series.iter().flat_map(|series| &series.points);
        let top = 48.0;
        let right = width - 36.0;
        let bottom = height - 52.0;
        let heights =
            points().flat_map(|point| point.interval.into_iter().flatten().chain([point.y]));
        let y = Scale::new(self.axes[1], heights, [bottom, top]);
        let left =
            44.0 + y.ticks.iter().map(|&tick| text_width(&y.label(tick), 13.0)).fold(0.0, f64::max);
        let x = Scale::new(self.axes[0], points().map(|point| point.x), [left, right]);

        let mut figure = Figure::new(self.title, [width, height]);
        let [across, up] =
            self.axes.map(|(Axis::Linear(name) | Axis::Whole(name) | Axis::Log(name))| name);
        figure.text([(left + right) / 2.0, bottom + 38.0], across, 14.0, Align::Middle, Ink::Text);
        figure.text([18.0, (top + bottom) / 2.0], up, 14.0, Align::Upward, Ink::Text);
        for &tick in &y.ticks {
            figure.line([left, right].map(|x| [x, y.place(tick)]), Pen::solid(Ink::Faint, 1.0));
            figure.text([left - 8.0, y.place(tick)], y.label(tick), 13.0, Align::End, Ink::Muted);
        }
        for &tick in &x.ticks {
            figure.line(
                [bottom, bottom + 5.0].map(|y| [x.place(tick), y]),
                Pen::solid(Ink::Muted, 1.0),
            );
            figure.text(
                [x.place(tick), bottom + 16.0],
                x.label(tick),
                13.0,
                Align::Middle,
                Ink::Muted,
            );
        }
        if let Some(cursor) = self.cursor.and_then(|cursor| x.at(cursor)) {
            figure.line([top, bottom].map(|y| [cursor, y]), Pen::solid(Ink::Text, 1.5));
        }

        let mut key = [12.0, height + 8.0];
        for (index, series) in self.series.iter().enumerate() {
            let pen = Pen {
                ink: INKS[index % INKS.len()],
                width: 2.0,
                dashes: DASHES[index % DASHES.len()],
            };
            let placed = Vec::from_iter(
                series
                    .points
                    .iter()
                    .filter_map(|point| Some(([x.at(point.x)?, y.at(point.y)?], point))),
            );
            let pieces = placed.split(|(_, point)| matches!(point.sign, Sign::Cross | Sign::Blank));
            for piece in pieces.filter(|piece| !piece.is_empty()) {
                figure.line(piece.iter().map(|&(at, _)| at), pen);
            }
            for (at, point) in placed {
                if let Some(ends) = point.interval {
                    let ends = ends.map(|end| [at[0], y.at(end).unwrap_or(bottom)]);
                    figure.line(ends, Pen::solid(pen.ink, 1.2));
                }
                point.draw(&mut figure, at, pen.ink, series.points.len() <= MOST_DOTS);
            }
            if !series.name.is_empty() {
                let room = 52.0 + text_width(&series.name, 13.0);
                if key[0] > 12.0 && key[0] + room > width {
                    key = [12.0, key[1] + 20.0];
                }
                figure.line([key, [key[0] + 30.0, key[1]]], pen);
                figure.text([key[0] + 36.0, key[1]], &series.name, 13.0, Align::Start, Ink::Text);
                figure.size[1] = key[1] + 18.0;
                key[0] += room;
            }
        }
        figure
    }
}
