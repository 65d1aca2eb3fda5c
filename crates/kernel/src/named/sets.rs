//! The named boards of sets. Each gives its sets one by one, and stops at the first that is not listed.

use super::{number, numbers, parts, sides};
use crate::board::label;
use crate::host::Host;
use rustc_hash::FxHashMap;

/// A row and a column.
type Cell = [i64; 2];

/// Harary's animals and the pentominoes, row by row.
const SHAPES: &str = "elam=1 monomino=1 domino=11 tic=111 el=11/10 skinny=1111 knobby=111/010 elly=111/100 \
    fatty=11/11 square=11/11 tippy=110/011 snaky=11110/00011 f5=011/110/010 i5=11111 l5=1111/1000 n5=1110/0011 \
    p5=111/110 t5=111/010/010 u5=101/111 v5=100/100/111 w5=100/110/011 x5=010/111/010 y5=1111/0100 z5=110/010/011";

/// The listed sets, which are ticked off as they are derived.
struct Listed<'a> {
    is_derived: FxHashMap<&'a [u32], bool>,
    elements: u32,
    labels: &'a [String],
    host: &'a dyn Host,
}

/// Whether these are the sets and the labels that the name stands for. None if it stands for no sets.
pub fn is_set_system(
    name: &str,
    elements: u32,
    sets: &[Vec<u32>],
    labels: &[String],
    host: &dyn Host,
) -> Option<bool> {
    let (kind, terms) = parts(name)?;
    let is_derived = sets.iter().map(|set| (&set[..], false)).collect();
    let mut listed = Listed { is_derived, elements, labels, host };
    let has_all = match kind.as_str() {
        "hex:" => listed.has_paths(sides(terms)?),
        "row:" => {
            let (size, length) = terms.split_once(',')?;
            // A longer row does not fit either.
            let length = number(length)?.min(listed.elements + 1);
            let line = |[down, right]: Cell| {
                (0..i64::from(length)).map(|at| [at * down, at * right]).collect()
            };
            listed.has_copies(sides(size)?, &[line([0, 1]), line([1, 1])])
        }
        "polyomino:" => {
            let (size, name) = terms.split_once(',')?;
            listed.has_copies(sides(size)?, &[shape(name)?])
        }
        "cube:" => listed.has_lines(numbers(terms)?.try_into().ok()?),
        "progressions:" => listed.has_progressions(numbers(terms)?.try_into().ok()?),
        "boxes:" => listed.has_boxes(&numbers(terms)?),
        _ => return None,
    };
    Some(has_all && listed.is_derived.values().all(|&is_derived| is_derived))
}

fn shape(name: &str) -> Option<Vec<Cell>> {
    let known = SHAPES
        .split_whitespace()
        .find_map(|shape| shape.strip_prefix(&(name.trim().to_lowercase() + "=")));
    let mut cells = Vec::new();
    for (row, text) in (0..).zip(known.unwrap_or(name.trim()).split('/')) {
        for (column, mark) in (0..).zip(text.chars()) {
            match mark {
                '1' | '#' => cells.push([row, column]),
                '0' | '.' => {}
                _ => return None,
            }
        }
    }
    (!cells.is_empty()).then_some(cells)
}

/// a to z, then aa, ab and so on.
fn letters(index: u32) -> String {
    let mut letters = String::new();
    let mut rest = index + 1;
    while rest > 0 {
        letters.insert(0, char::from(b'a' + ((rest - 1) % 26) as u8));
        rest = (rest - 1) / 26;
    }
    letters
}

/// The number of a cell, if it is on the board.
fn element([rows, columns]: [u32; 2], [row, column]: Cell) -> Option<u32> {
    let (row, column) = (u32::try_from(row).ok()?, u32::try_from(column).ok()?);
    (row < rows && column < columns).then(|| row * columns + column)
}

fn cell(columns: u32, element: u32) -> Cell {
    [element / columns, element % columns].map(i64::from)
}

impl Listed<'_> {
    fn has(&mut self, mut set: Vec<u32>) -> bool {
        set.sort_unstable();
        self.is_derived.get_mut(&set[..]).map(|is_derived| *is_derived = true).is_some()
    }

    /// Whether there are so many elements, with these labels.
    fn has_elements(&self, count: u64, labels: impl Iterator<Item = String>) -> bool {
        count > 0
            && count == u64::from(self.elements)
            && (0..self.elements).zip(labels).all(|(e, name)| label(self.labels, e) == name)
    }

    fn has_cells(&self, [rows, columns]: [u32; 2]) -> bool {
        let labels = (1..=rows)
            .flat_map(|row| (0..columns).map(move |column| format!("{}{row}", letters(column))));
        self.has_elements(u64::from(rows) * u64::from(columns), labels)
    }

    /// The shapes in every place, turned and reflected.
    fn has_copies(&mut self, size: [u32; 2], shapes: &[Vec<Cell>]) -> bool {
        let mut images = shapes.to_vec();
        let symmetries: [fn(Cell) -> Cell; 3] =
            [|[r, c]| [-r, c], |[r, c]| [r, -c], |[r, c]| [c, r]];
        for symmetry in symmetries {
            images.extend(
                images.clone().into_iter().map(|image| image.into_iter().map(symmetry).collect()),
            );
        }
        self.has_cells(size)
            && images.iter().all(|image| {
                (0..self.elements).all(|first| {
                    let [row, column] = cell(size[1], first);
                    let moved = |[r, c]: &Cell| {
                        element(size, [row + r - image[0][0], column + c - image[0][1]])
                    };
                    image.iter().map(moved).collect::<Option<_>>().is_none_or(|set| self.has(set))
                })
            })
    }

    /// The minimal sets that join the top row to the bottom one: the induced paths with one cell in each.
    fn has_paths(&mut self, size @ [rows, columns]: [u32; 2]) -> bool {
        if !self.has_cells(size) {
            return false;
        }
        let neighbours = |e: u32| {
            let [r, c] = cell(columns, e);
            let around =
                [[r + 1, c], [r + 1, c - 1], [r, c + 1], [r, c - 1], [r - 1, c], [r - 1, c + 1]];
            around.into_iter().filter_map(move |cell| element(size, cell))
        };
        let mut is_on_path = vec![false; self.elements as usize];
        for start in 0..columns {
            // Each cell of the path, with the neighbours that have yet to be tried after it.
            let mut path = vec![(start, neighbours(start))];
            for step in 0u64.. {
                let Some((last, untried)) = path.last_mut() else { break };
                let last = *last;
                is_on_path[last as usize] = true;
                let is_complete = last / columns == rows - 1;
                let touches_only_last =
                    |e: u32| neighbours(e).all(|near| near == last || !is_on_path[near as usize]);
                let goes_on =
                    |&e: &u32| e >= columns && !is_on_path[e as usize] && touches_only_last(e);
                match untried.find(goes_on).filter(|_| !is_complete) {
                    Some(next) => path.push((next, neighbours(next))),
                    None if is_complete && !self.has(path.iter().map(|(e, _)| *e).collect()) => {
                        return false;
                    }
                    None => {
                        is_on_path[last as usize] = false;
                        path.pop();
                    }
                }
                if step % 4096 == 0 && self.host.is_stopped() {
                    return false;
                }
            }
        }
        true
    }

    /// A line has a cell on each level of some axis, and each of its coordinates stays, rises or falls.
    fn has_lines(&mut self, [side, dimension]: [u32; 2]) -> bool {
        let Some(count) = side.checked_pow(dimension).filter(|_| dimension < 32) else {
            return false;
        };
        let coordinates = |e: u32| (0..dimension).rev().map(move |axis| e / side.pow(axis) % side);
        let label = |e| {
            Vec::from_iter(coordinates(e).map(|at| (at + 1).to_string())).join(if side > 9 {
                "."
            } else {
                ""
            })
        };
        self.has_elements(count.into(), (0..count).map(label))
            && (0..count).all(|first| {
                // The differences between the numbers of two cells in a row, over the lines that start here.
                let mut strides = vec![0];
                for (at, axis) in coordinates(first).zip((0..dimension).rev()) {
                    let direction = i64::from(at == 0) - i64::from(at == side - 1);
                    let moved =
                        strides.iter().map(|stride| stride + direction * i64::from(side.pow(axis)));
                    strides.extend(Vec::from_iter(moved.filter(|_| direction != 0)));
                }
                let line = |stride: i64| {
                    (0..i64::from(side)).map(|at| (i64::from(first) + at * stride) as u32).collect()
                };
                strides.into_iter().all(|stride| stride == 0 && side > 1 || self.has(line(stride)))
            })
    }

    fn has_progressions(&mut self, [n, length]: [u32; 2]) -> bool {
        length >= 2
            && self.has_elements(n.into(), (1..=n).map(|term| term.to_string()))
            && (0..n).all(|first| {
                let mut differences = 1..=(n - 1 - first) / (length - 1);
                differences.all(|difference| {
                    self.has((0..length).map(|at| first + at * difference).collect())
                })
            })
    }

    fn has_boxes(&mut self, sizes: &[u32]) -> bool {
        let labels = (0..)
            .zip(sizes)
            .flat_map(|(index, &size)| (1..=size).map(move |at| format!("{}{at}", letters(index))));
        let mut elements = 0..self.elements;
        self.has_elements(sizes.iter().copied().map(u64::from).sum(), labels)
            && sizes.iter().all(|&size| self.has(elements.by_ref().take(size as usize).collect()))
    }
}
