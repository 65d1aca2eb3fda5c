//! Where vertices, or the elements of a board of sets, stand in a picture.

use crate::canvas::{At, distance, text_width};
use crate::lattice::{HEXAGON, Lattice, Of};
use avoider_basics::names::grouped;
use avoider_basics::{Result, ensure};
use avoider_boards::board::{Board, Origin, Shape};
use avoider_families::instance::Instance;
use avoider_graphs::graph::{Edge, Graph, pairs};
use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::TAU;

/// The most vertices, and the most elements, of a board that is drawn whole.
const MOST_WHOLE: (u32, u64) = (64, 2016);
/// The most vertices in a graph that is laid out by its distances.
const MOST_PLACED: usize = 600;
const LONGEST_ROW: u32 = 10;
/// The least distance that is aimed at between two vertices, in edges.
const ELBOW_ROOM: f64 = 0.6;
const RELAXATIONS: usize = 150;
/// A longer label is cut short.
const LONGEST_LABEL: usize = 24;

/// The outline of an element that is not an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    /// A rectangle.
    Box,
    /// A vertex of a graph.
    Disc,
    /// A cell of Hex.
    Hexagon,
}

/// The places of vertices, or of elements.
#[derive(Clone, Debug)]
pub struct Layout {
    /// Each number's centre, in pixels.
    pub places: BTreeMap<u32, At>,
    /// The width and the height of the whole.
    pub size: At,
    /// A vertex's radius, or half a tile's width and height.
    pub reach: At,
    /// Whether it has the whole board, and not just some edges.
    pub whole: bool,
    /// The outline of an element, on a board of sets.
    pub tile: Tile,
    /// The graph's edges, where its vertices are the elements.
    pub links: Vec<Edge>,
    /// For each player, lines along the two sides that his path joins in Hex.
    pub shores: [Vec<Vec<At>>; 2],
}

/// A label as a picture shows it.
pub fn label(board: &Board, number: u32) -> String {
    let text = match board.is_simple_graph() {
        false => board.element(number).to_string(),
        true => board.labels.get(number).to_string(),
    };
    let mut shown = String::from_iter(text.chars().take(LONGEST_LABEL));
    shown.extend((shown.len() < text.len()).then_some("..."));
    shown
}

fn on_circle(at: usize, count: usize, radius: f64) -> At {
    let angle = TAU * at as f64 / count as f64;
    [radius * libm::sin(angle), -radius * libm::cos(angle)]
}

/// The least and the most corner.
fn extent(points: impl Iterator<Item = At>) -> [At; 2] {
    let widen = |[low, high]: [At; 2], [other, far]: [At; 2]| {
        [[0, 1].map(|i| low[i].min(other[i])), [0, 1].map(|i| high[i].max(far[i]))]
    };
    points.map(|point| [point; 2]).reduce(widen).unwrap_or_default()
}

impl Layout {
    fn framed(places: impl IntoIterator<Item = (u32, At)>, reach: At, whole: bool) -> Layout {
        let mut places = BTreeMap::from_iter(places);
        let [low, high] = extent(places.values().copied());
        let margin = reach.map(|reach| reach + 10.0);
        places
            .values_mut()
            .for_each(|place| *place = [0, 1].map(|i| place[i] - low[i] + margin[i]));
        let size = [0, 1].map(|i| high[i] - low[i] + 2.0 * margin[i]);
        Layout {
            places,
            size,
            reach,
            whole,
            tile: Tile::Box,
            links: Vec::new(),
            shores: Default::default(),
        }
    }

    /// Whether a board is drawn in the rows and columns that its name states.
    pub fn is_lattice(board: &Board) -> bool {
        Lattice::of(board).is_some()
    }

    /// Whether a board is small enough to be drawn with all its elements.
    pub fn fits(board: &Board) -> bool {
        board.size() <= MOST_WHOLE.1 && (!board.is_simple_graph() || board.n() <= MOST_WHOLE.0)
    }

    /// Refuses a board that does not fit.
    pub fn check(board: &Board) -> Result<()> {
        let (vertices, elements) = MOST_WHOLE;
        ensure!(
            Layout::fits(board),
            Limit,
            "a board is shown whole with at most {vertices} vertices and {} elements",
            grouped(elements)
        );
        Ok(())
    }

    /// A whole board.
    pub fn of_board(board: &Board) -> Result<Layout> {
        Layout::check(board)?;
        let lattice = Lattice::of(board);
        let framed = |places: Vec<At>, reach| Layout::framed((0..).zip(places), reach, true);
        let vertices = |graph| lattice.map_or_else(|| of_graph(board.n(), graph), Lattice::places);
        Ok(match (&board.shape, &board.origin, lattice) {
            (Shape::Complete(..), ..) => framed(vertices(None), [14.0; 2]),
            (Shape::Listed(instance), ..)
                if let Instance::Graph(graph, _) = &**instance
                    && board.is_simple_graph() =>
            {
                framed(vertices(Some(graph)), [14.0; 2])
            }
            (_, Some(Origin::Vertices(graph, _)), _)
                if lattice.is_some() || graph.n() <= MOST_WHOLE.0 =>
            {
                let links = graph.edges().to_vec();
                Layout { tile: Tile::Disc, links, ..framed(vertices(Some(graph)), [18.0; 2]) }
            }
            (.., Some(lattice)) if lattice.of == Of::Hexagons => {
                let layout = framed(lattice.places(), HEXAGON);
                let shores = lattice.shores(|cell| layout.places[&cell]);
                Layout { tile: Tile::Hexagon, shores, ..layout }
            }
            (.., Some(lattice)) => framed(lattice.places(), [24.0; 2]),
            (.., None) => {
                let n = board.size() as u32;
                let widest =
                    (0..n).map(|e| text_width(&label(board, e), 15.0)).fold(30.0, f64::max);
                let columns = n.max(1).isqrt() + u32::from(n.isqrt().pow(2) < n);
                let reach = [widest / 2.0 + 12.0, 24.0];
                let place = |e: u32| {
                    [
                        f64::from(e % columns) * (2.0 * reach[0] + 16.0),
                        f64::from(e / columns) * 64.0,
                    ]
                };
                framed((0..n).map(place).collect(), reach)
            }
        })
    }

    /// The same with its vertices as close as still reads well. Tiles are close already.
    #[must_use]
    pub fn compact(self) -> Layout {
        let gap = (4.0 + self.places.len() as f64 / 10.0).min(5.0) * self.reach[0];
        let gap = if self.tile == Tile::Disc { 3.0 * self.reach[0] } else { gap };
        let factor = gap / self.least_gap();
        if self.tile == Tile::Hexagon || !(0.1..1.0).contains(&factor) {
            return self;
        }
        let places = self.places.iter().map(|(&number, at)| (number, at.map(|x| factor * x)));
        let Layout { places, size, .. } = Layout::framed(places, self.reach, self.whole);
        Layout { places, size, ..self }
    }

    /// The least distance between two places.
    pub(crate) fn least_gap(&self) -> f64 {
        let earlier =
            |(&number, &at)| self.places.range(..number).map(move |(_, &to)| distance(at, to));
        self.places.iter().flat_map(earlier).fold(f64::INFINITY, f64::min)
    }

    /// The ends of these edges, at distances like those in their graph.
    pub fn of_edges(edges: &[Edge]) -> Result<Layout> {
        let (graph, names) = Graph::spanned_by(edges);
        ensure!(
            names.len() <= MOST_PLACED,
            Limit,
            "a graph is drawn with at most {MOST_PLACED} vertices, and this one has {}",
            grouped(names.len() as u64)
        );
        let places = springs(&graph);
        let [low, high] = extent(places.iter().copied());
        let longest = (high[0] - low[0]).max(high[1] - low[1]).max(1.0);
        let (unit, reach) = if names.len() <= 40 {
            ((420.0 / longest).clamp(48.0, 130.0), 14.0)
        } else {
            ((620.0 / longest).max(12.0), 3.0)
        };
        Ok(Layout::framed(
            names
                .into_iter()
                .zip(places.into_iter().map(|place| place.map(|length| unit * length))),
            [reach; 2],
            false,
        ))
    }

    /// A subdivision of K5 or K3,3: its branch vertices on an ellipse, and the rest along straight paths.
    pub fn of_subdivision(paths: &[Vec<u32>]) -> Layout {
        let ends = |path: &Vec<u32>| [path[0], path[path.len() - 1]];
        let mut branches = Vec::from_iter(BTreeSet::from_iter(paths.iter().flat_map(ends)));
        if let [first, _, _, _, _, _] = branches[..] {
            // The two sides of K3,3 alternate.
            let is_far =
                |v: &u32| paths.iter().any(|path| [[first, *v], [*v, first]].contains(&ends(path)));
            let (far, near): (Vec<u32>, Vec<u32>) = branches.iter().partition(|v| is_far(v));
            branches = near.into_iter().zip(far).flat_map(<[u32; 2]>::from).collect();
        }
        let place = |v: u32| {
            let at = branches.iter().position(|&other| other == v).unwrap_or(0);
            // The nudge keeps three paths from crossing at one point.
            let [x, y] = on_circle(
                4 * at + usize::from(at % 2 == 1 && branches.len() == 6),
                4 * branches.len(),
                1.0,
            );
            [240.0 * x, 170.0 * y]
        };
        let along = |path: &Vec<u32>| {
            let [from, to] = ends(path).map(place);
            let steps = (path.len() - 1) as f64;
            Vec::from_iter(path.iter().zip(0..).map(|(&v, at)| {
                (v, [0, 1].map(|i| from[i] + (to[i] - from[i]) * f64::from(at) / steps))
            }))
        };
        Layout::framed(paths.iter().flat_map(along), [16.0; 2], false)
    }
}

/// Two rows for K_{s,t}, springs for a sparse graph, or a circle. With no graph, it is K_n.
fn of_graph(n: u32, graph: Option<&Graph>) -> Vec<At> {
    if let Some(graph) = graph
        && let size = graph.edges().len() as u64
        && (1..pairs(n)).contains(&size)
    {
        let s = n - graph.degree(0) as u32;
        if s.max(n - s) <= LONGEST_ROW
            && size == u64::from(s * (n - s))
            && graph.edges().iter().all(|&[u, v]| u < s && s <= v)
        {
            let place =
                |at: u32, count: u32, y| [(f64::from(at) - f64::from(count - 1) / 2.0) * 90.0, y];
            let place = |v| if v < s { place(v, s, 0.0) } else { place(v - s, n - s, 240.0) };
            return (0..n).map(place).collect();
        } else if size <= 2 * u64::from(n)
            && (0..n).all(|v| graph.degree(v) <= LONGEST_ROW as usize)
        {
            return springs(graph).into_iter().map(|at| at.map(|length| 105.0 * length)).collect();
        }
    }
    let radius = (22.0 * f64::from(n)).clamp(150.0, 400.0);
    (0..n as usize).map(|v| on_circle(v, n as usize, radius)).collect()
}

/// Places at which an edge is about 1 long. The components stand in rows, the largest first.
fn springs(graph: &Graph) -> Vec<At> {
    let mut places = vec![[0.0; 2]; graph.n() as usize];
    let mut seen = BTreeSet::new();
    let mut parts = Vec::new();
    for v in 0..graph.n() {
        if !seen.contains(&v) {
            let (members, _) = distances(graph, v);
            seen.extend(members.iter().copied());
            relax(graph, &members, &mut places);
            parts.push((extent(members.iter().map(|&u| places[u as usize])), members));
        }
    }
    parts.sort_by_key(|(_, members)| std::cmp::Reverse(members.len()));
    let sides = |[low, high]: [At; 2]| [0, 1].map(|i| high[i] - low[i] + 0.9);
    let width = 1.3
        * parts
            .iter()
            .map(|(corners, _)| sides(*corners).iter().product::<f64>())
            .sum::<f64>()
            .sqrt();
    let mut corner = [0.0; 2];
    let mut bottom = 0.0f64;
    for (corners, members) in parts {
        let sides = sides(corners);
        if corner[0] + sides[0] > width {
            corner = [0.0, bottom];
        }
        for v in members.into_iter().map(|v| v as usize) {
            places[v] = [0, 1].map(|i| places[v][i] - corners[0][i] + corner[i]);
        }
        bottom = bottom.max(corner[1] + sides[1]);
        corner[0] += sides[0];
    }
    places
}

/// The component of a vertex from the nearest outward, and each vertex's distance.
fn distances(graph: &Graph, from: u32) -> (Vec<u32>, Vec<f64>) {
    let mut order = vec![from];
    let mut distance = vec![-1.0; graph.n() as usize];
    let mut at = 0;
    distance[from as usize] = 0.0;
    while let Some(&v) = order.get(at) {
        for &u in graph.neighbors(v) {
            if distance[u as usize] < 0.0 {
                distance[u as usize] = distance[v as usize] + 1.0;
                order.push(u);
            }
        }
        at += 1;
    }
    (order, distance)
}

/// Stress majorization: each vertex moves to where the others would have it, the near ones counting
/// most. It starts from the distances to two far ends, which unfolds long paths.
fn relax(graph: &Graph, members: &[u32], places: &mut [At]) {
    let rows = Vec::from_iter(members.iter().map(|&v| distances(graph, v).1));
    let members = Vec::from_iter(members.iter().map(|&v| v as usize));
    let farthest = |score: &dyn Fn(usize) -> f64| {
        (0..members.len())
            .max_by(|&a, &b| score(members[a]).total_cmp(&score(members[b])))
            .unwrap_or(0)
    };
    let first = farthest(&|v| rows[0][v]);
    let second = farthest(&|v| rows[first][v]);
    let third = farthest(&|v| rows[first][v].min(rows[second][v]));
    for (at, &v) in members.iter().enumerate() {
        let [x, y] = on_circle(at, members.len(), 0.3);
        places[v] = [x + (rows[first][v] - rows[second][v]) / 2.0, y + rows[third][v]];
    }
    for (&v, row) in members
        .iter()
        .zip(&rows)
        .cycle()
        .take(RELAXATIONS * members.len())
        .filter(|_| members.len() > 1)
    {
        let mut sum = [0.0; 2];
        let mut total = 0.0;
        for &u in members.iter().filter(|&&u| u != v) {
            let weight = 1.0 / (row[u] * row[u]);
            let gap = [0, 1].map(|i| places[v][i] - places[u][i]);
            let stretch = row[u] / (gap[0] * gap[0] + gap[1] * gap[1]).sqrt().max(1e-6);
            sum = [0, 1].map(|i| sum[i] + weight * (places[u][i] + stretch * gap[i]));
            total += weight;
        }
        places[v] = sum.map(|sum| sum / total);
    }
    // Far apart in the graph, two vertices hardly repel, and may end up in one place.
    for &v in members.iter().cycle().take(20 * members.len()) {
        for &u in members.iter().filter(|&&u| u != v) {
            let gap = [0, 1].map(|i| places[v][i] - places[u][i]);
            let push = (ELBOW_ROOM / (gap[0] * gap[0] + gap[1] * gap[1]).sqrt().max(1e-6) - 1.0)
                .max(0.0)
                / 2.0;
            places[v] = [0, 1].map(|i| places[v][i] + push * gap[i]);
        }
    }
}
