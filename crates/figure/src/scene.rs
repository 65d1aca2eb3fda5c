//! Positions as pictures. The side with bias p is solid blue, and the other dashed red.

use crate::canvas::{Align, At, Figure, Ink, Mark, Pen, distance, text_width};
use crate::lattice;
use crate::layout::{Layout, Tile, label};
use avoider_boards::edge_board::EdgeBoard;
use avoider_graphs::graph::Edge;
use avoider_rules::{Game, Side};
use std::collections::BTreeSet;

const PENS: [Pen; 2] =
    [Pen::solid(Ink::Blue, 3.2), Pen { ink: Ink::Red, width: 2.0, dashes: &[3.5, 2.0] }];
const GLOW: Pen = Pen::solid(Ink::Glow, 12.0);
/// What joins the two tiles of a pair.
const BAR: Pen = Pen::solid(Ink::Green, 14.0);
/// The radius of a round tile.
const STONE: f64 = 18.0;
/// The most sets, and the most elements of one, that are written out.
const MOST_LISTED: usize = 24;
/// The colours of the classes of a colouring or a minor.
const CLASSES: [Ink; 6] = [Ink::Sky, Ink::Orange, Ink::Purple, Ink::Green, Ink::Glow, Ink::Faint];

/// What one panel shows. On a board of sets, the edges are those that the elements stand on.
#[derive(Clone, Debug, Default)]
pub struct Scene<'a> {
    /// The line below it.
    pub caption: String,
    /// Each side's edges.
    pub owned: [&'a [Edge]; 2],
    /// Those that glow, such as the completed set.
    pub completed: &'a [Edge],
    /// Sets of vertices, each to have a colour.
    pub classes: &'a [Vec<u32>],
    /// If there are some, only these vertices show their names.
    pub named: BTreeSet<u32>,
    /// Elements that belong together.
    pub pairs: &'a [[Edge; 2]],
}

/// Positions on one board, side by side.
pub struct Sheet<'a> {
    /// The line above them.
    pub title: &'a str,
    /// The board.
    pub edge_board: EdgeBoard<'a>,
    /// What the players are called.
    pub game: Game,
    /// The places.
    pub layout: &'a Layout,
}

impl Sheet<'_> {
    /// Lays the panels out in rows, with one key below.
    pub fn figure(&self, scenes: &[Scene]) -> Figure {
        let captions = scenes.iter().map(|scene| text_width(&scene.caption, 14.0));
        let [width, height] =
            [captions.fold(self.layout.size[0], f64::max) + 24.0, self.layout.size[1] + 36.0];
        let columns =
            if scenes.len() == 4 { 2 } else { scenes.len().clamp(1, 3.max(scenes.len().isqrt())) };
        let page = (width * columns as f64).max(text_width(self.title, 15.0) + 24.0);
        let bottom = 40.0 + height * scenes.len().div_ceil(columns) as f64;
        let mut figure = Figure::new(self.title, [page, bottom + 32.0]);
        for (at, scene) in scenes.iter().enumerate() {
            let middle = page / columns as f64 * ((at % columns) as f64 + 0.5);
            let corner =
                [middle - self.layout.size[0] / 2.0, 40.0 + height * (at / columns) as f64];
            self.panel(&mut figure, scene, corner);
            figure.text(
                [middle, corner[1] + height - 24.0],
                &scene.caption,
                14.0,
                Align::Middle,
                Ink::Text,
            );
        }
        let bottom = self.list_sets(&mut figure, bottom);
        let sides = Side::BOTH
            .into_iter()
            .filter(|&side| scenes.iter().any(|scene| !scene.owned[side as usize].is_empty()));
        let glows = scenes
            .iter()
            .any(|scene| !scene.completed.is_empty())
            .then_some((GLOW, "the completed set"));
        sides.map(|side| (PENS[side as usize], self.game.name_of(side).title())).chain(glows).fold(
            12.0,
            |x, (pen, name)| {
                figure.line([[x, bottom + 14.0], [x + 30.0, bottom + 14.0]], pen);
                figure.text([x + 36.0, bottom + 14.0], name, 13.0, Align::Start, Ink::Text);
                x + 56.0 + text_width(name, 13.0)
            },
        );
        figure
    }

    /// One position with no words, to stand beside a text.
    pub fn diagram(&self, scene: &Scene) -> Figure {
        let mut figure = Figure::new("", self.layout.size);
        self.panel(&mut figure, scene, [0.0; 2]);
        figure
    }

    fn panel(&self, figure: &mut Figure, scene: &Scene, corner: At) {
        let moved = |at: &At| [at[0] + corner[0], at[1] + corner[1]];
        let place = |number: u32| self.layout.places.get(&number).map(moved);
        for (shores, pen) in self.layout.shores.iter().zip(PENS) {
            shores.iter().for_each(|shore| figure.line(shore.iter().map(moved), pen));
        }
        let is_graph = self.edge_board.is_graph();
        let [right, up] = self.layout.reach;
        let spot = |[u, v]: Edge| match is_graph {
            true => place(u).zip(place(v)).map(|(u, v)| [0, 1].map(|i| 0.62 * u[i] + 0.38 * v[i])),
            false => place(self.edge_board.element([u, v])? as u32),
        };
        let pairs = scene.pairs.iter().filter_map(|&[one, other]| Some([spot(one)?, spot(other)?]));
        let pairs = Vec::from_iter(pairs);
        // A bar between tiles that are far apart would run under others.
        let near = if pairs.is_empty() { 0.0 } else { 1.1 * self.layout.least_gap() };
        let are_bars = self.layout.tile != Tile::Hexagon
            && !is_graph
            && pairs.iter().all(|&[one, other]| distance(one, other) <= near);
        pairs.iter().filter(|_| are_bars).for_each(|&ends| figure.line(ends, BAR));
        if is_graph {
            self.graph(figure, scene, place)
        } else {
            self.tiles(figure, scene, place)
        }
        for (number, ends) in (1..).zip(pairs).filter(|_| !are_bars) {
            for [x, y] in ends {
                let at = if is_graph { [x, y] } else { [x + right - 5.0, y - up + 5.0] };
                figure.marks.push(Mark::Disc(at, 8.0, Ink::Green, None));
                figure.text(at, number, 11.0, Align::Middle, Ink::Paper);
            }
        }
    }

    /// Writes the first of a board's sets from this height down, and returns where they end.
    fn list_sets(&self, figure: &mut Figure, top: f64) -> f64 {
        // The picture of a graph or of Hex shows its sets better than a list.
        let sets = self.edge_board.board.sets().filter(|_| self.layout.tile == Tile::Box);
        let Some(sets) = sets else { return top };
        let name = |set: &[u32]| {
            let names = Vec::from_iter(
                set.iter().take(MOST_LISTED).map(|&e| label(self.edge_board.board, e)),
            );
            format!(
                "{{{}{}}}",
                names.join(", "),
                if set.len() > MOST_LISTED { ", ..." } else { "" }
            )
        };
        let more = (sets.sets().len() > MOST_LISTED)
            .then(|| format!("and {} more", sets.sets().len() - MOST_LISTED));
        let mut lines = vec!["Sets:".to_owned()];
        for word in sets.sets().take(MOST_LISTED).map(name).chain(more) {
            match lines
                .last_mut()
                .filter(|line| text_width(line, 13.0) + text_width(&word, 13.0) < figure.size[0])
            {
                Some(line) => *line += &format!(" {word}"),
                None => lines.push(word),
            }
        }
        figure.size[1] += 18.0 * lines.len() as f64;
        lines.iter().fold(top, |y, line| {
            figure.text([12.0, y + 6.0], line, 13.0, Align::Start, Ink::Muted);
            y + 18.0
        })
    }

    fn graph(&self, figure: &mut Figure, scene: &Scene, place: impl Fn(u32) -> Option<At>) {
        let Sheet { edge_board, layout, .. } = self;
        let radius = layout.reach[0];
        let taken = BTreeSet::from_iter(scene.owned.into_iter().flatten());
        let board =
            (0..edge_board.board.size()).take_while(|_| layout.whole).map(|e| edge_board.edge(e));
        let free = Vec::from_iter(board.filter(|edge| !taken.contains(edge)));
        let layers = [
            (&free[..], Pen::solid(Ink::Faint, 1.0)),
            (scene.completed, GLOW),
            (scene.owned[1], PENS[1]),
            (scene.owned[0], PENS[0]),
        ];
        for (edges, pen) in layers {
            let pen = Pen { width: pen.width * if radius < 10.0 { 0.55 } else { 1.0 }, ..pen };
            for [from, to] in edges.iter().filter_map(|&[u, v]| Some([place(u)?, place(v)?])) {
                figure.line([from, to], pen);
            }
        }
        for (v, at) in layout.places.keys().filter_map(|&v| Some((v, place(v)?))) {
            let class = scene
                .classes
                .iter()
                .position(|class| class.contains(&v))
                .map(|class| CLASSES[class % CLASSES.len()]);
            if radius < 10.0 || !scene.named.is_empty() && !scene.named.contains(&v) {
                figure.marks.push(Mark::Disc(at, 3.0, class.unwrap_or(Ink::Text), None));
                continue;
            }
            let name = label(edge_board.board, v);
            let height = (1.8 * radius / text_width(&name, 1.0)).clamp(9.0, 14.0);
            figure.marks.push(Mark::Disc(
                at,
                radius,
                class.unwrap_or(Ink::Paper),
                Some(Pen::solid(Ink::Text, 1.5)),
            ));
            let width = text_width(&name, height);
            if width > 2.0 * radius {
                figure.marks.push(Mark::Box(
                    [at[0] - width / 2.0, at[1] - 6.0],
                    [width, 12.0],
                    class.unwrap_or(Ink::Paper),
                ));
            }
            figure.text(at, name, height, Align::Middle, Ink::Text);
        }
    }

    fn tiles(&self, figure: &mut Figure, scene: &Scene, place: impl Fn(u32) -> Option<At>) {
        let [half_width, half_height] = self.layout.reach;
        for ends in self.layout.links.iter().filter_map(|&[u, v]| Some([place(u)?, place(v)?])) {
            figure.line(ends, Pen::solid(Ink::Muted, 1.2));
        }
        for (e, [x, y]) in self.layout.places.keys().filter_map(|&e| Some((e, place(e)?))) {
            let edge = self.edge_board.edge(e.into());
            let corners =
                [[0.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [0.0, -1.0]];
            let rim = corners.map(|[right, down]| [x + right * half_width, y + down * half_height]);
            let owner = scene.owned.iter().position(|edges| edges.contains(&edge));
            let is_completed = scene.completed.contains(&edge);
            let fill = if owner == Some(0) { Ink::Wash } else { Ink::Paper };
            let pen = owner.map_or(Pen::solid(Ink::Faint, 1.5), |side| PENS[side]);
            let stone = |figure: &mut Figure| {
                let glow = Mark::Disc([x, y], STONE + 6.0, Ink::Glow, None);
                figure.marks.extend(is_completed.then_some(glow));
                figure.marks.push(Mark::Disc([x, y], STONE, fill, Some(pen)));
            };
            match self.layout.tile {
                Tile::Disc => stone(figure),
                Tile::Hexagon => {
                    let rim = lattice::corners([x, y]).into_iter().cycle().take(7);
                    figure.line(rim, Pen::solid(Ink::Muted, 1.0));
                    if owner.is_some() {
                        stone(figure);
                    }
                }
                Tile::Box => {
                    if is_completed {
                        figure.line(rim, Pen { width: 10.0, ..GLOW });
                    }
                    let size = [2.0 * half_width, 2.0 * half_height];
                    figure.marks.push(Mark::Box(rim[4], size, fill));
                    figure.line(rim, pen);
                }
            }
            figure.text([x, y], label(self.edge_board.board, e), 15.0, Align::Middle, Ink::Text);
        }
    }
}
