//! The named boards that have rows and columns, such as `hex:4x5` and `grid:3x3`.

use crate::canvas::At;
use avoider_boards::board::{Board, Origin};

/// Half the width and half the height of a hexagon that stands on a corner.
pub(crate) const HEXAGON: At = [26.0, 30.0];

/// The corners of that hexagon about its centre, clockwise from the top.
pub(crate) fn corners([x, y]: At) -> [At; 6] {
    [[0.0, -1.0], [1.0, -0.5], [1.0, 0.5], [0.0, 1.0], [-1.0, 0.5], [-1.0, -0.5]]
        .map(|[right, down]| [x + right * HEXAGON[0], y + down * HEXAGON[1]])
}

/// What stands in the rows and columns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Of {
    Hexagons,
    Squares,
    Vertices,
}

/// A board that is numbered row by row.
#[derive(Clone, Copy)]
pub(crate) struct Lattice {
    pub(crate) of: Of,
    rows: u32,
    columns: u32,
}

impl Lattice {
    /// The lattice that a board's name states. A record may state any name, so the size has to agree.
    pub(crate) fn of(board: &Board) -> Option<Lattice> {
        let name = board.name.to_lowercase();
        let (kind, terms) = name.split_once(':')?;
        let has_vertices =
            board.is_simple_graph() || matches!(board.origin, Some(Origin::Vertices(..)));
        let of = match (kind, has_vertices) {
            ("hex", false) => Of::Hexagons,
            ("row" | "polyomino" | "cube", false) => Of::Squares,
            ("grid", true) => Of::Vertices,
            _ => return None,
        };
        let size = terms.split([',', '(']).next()?;
        let (rows, columns) = size.split_once(['x', '×']).unwrap_or((size, size));
        let [rows, columns] = [rows, columns].map(|side| side.trim().parse::<u32>().ok());
        let (rows, columns) = rows.zip(columns)?;
        let count = if has_vertices { board.n().into() } else { board.size() };
        (count > 0 && u64::from(rows) * u64::from(columns) == count).then_some(Lattice {
            of,
            rows,
            columns,
        })
    }

    /// Each number's centre. A row of Hex lies half a cell to the right of the one above.
    pub(crate) fn places(self) -> Vec<At> {
        let place = |number: u32| {
            let [row, column] = [number / self.columns, number % self.columns].map(f64::from);
            match self.of {
                Of::Hexagons => [(2.0 * column + row) * HEXAGON[0], 1.5 * row * HEXAGON[1]],
                Of::Squares => [56.0 * column, 56.0 * row],
                Of::Vertices => [84.0 * column, 84.0 * row],
            }
        };
        (0..self.rows * self.columns).map(place).collect()
    }

    /// The outer edges that a path of Hex joins, the top and the bottom; and those that a blocking path joins.
    pub(crate) fn shores(self, place: impl Fn(u32) -> At) -> [Vec<Vec<At>>; 2] {
        let Lattice { rows, columns, .. } = self;
        let shore = |cells: Vec<u32>, outer: &[usize], [right, down]: At| {
            let points = cells.into_iter().flat_map(|cell| outer.iter().map(move |&at| (cell, at)));
            let points = points.map(|(cell, at)| corners(place(cell))[at]);
            let mut points = Vec::from_iter(points.map(|[x, y]| [x + right, y + down]));
            points.dedup();
            points
        };
        let row = |row: u32| Vec::from_iter(row * columns..(row + 1) * columns);
        let column = |column: u32| Vec::from_iter((0..rows).map(|row| row * columns + column));
        [
            vec![
                shore(row(0), &[5, 0, 1], [0.0, -4.0]),
                shore(row(rows - 1), &[4, 3, 2], [0.0, 4.0]),
            ],
            vec![
                shore(column(0), &[5, 4], [-4.0, 2.0]),
                shore(column(columns - 1), &[1, 2], [4.0, -2.0]),
            ],
        ]
    }
}
