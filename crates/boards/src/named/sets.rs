//! The named boards of sets, each from the rest of its name.
//!
//! A cell is named by its column's letter and its row's number, so `a1` is at the top left.

use super::sizes::{check_size, exactly, numbers, sides};
use avoider_basics::names::{grouped, normalize, unknown};
use avoider_basics::room::Room;
use avoider_basics::{Error, Result, bail, ensure};
use avoider_families::labels::{Label, Labels};
use avoider_families::sets::SetSystem;

type Made = Result<(SetSystem, Labels)>;
/// A row and a column.
type Cell = [i64; 2];

/// The most members of all the sets together. Hex has 1.1 million on 7×7.
const MOST_MEMBERS: u64 = 1 << 24;

/// Harary's names, and the letters of the pentominoes.
#[rustfmt::skip]
const SHAPES: [(&str, &str); 24] = [
    ("elam", "1"), ("domino", "11"), ("tic", "111"), ("el", "11/10"), ("skinny", "1111"), ("knobby", "111/010"),
    ("elly", "111/100"), ("fatty", "11/11"), ("square", "11/11"), ("tippy", "110/011"), ("snaky", "11110/00011"),
    ("monomino", "1"), ("f5", "011/110/010"), ("i5", "11111"), ("l5", "1111/1000"), ("n5", "1110/0011"), ("p5", "111/110"),
    ("t5", "111/010/010"), ("u5", "101/111"), ("v5", "100/100/111"), ("w5", "100/110/011"), ("x5", "010/111/010"),
    ("y5", "1111/0100"), ("z5", "110/010/011"),
];

fn too_many() -> Error {
    Error::Limit(format!(
        "it has too many sets; together they may have {} members",
        grouped(MOST_MEMBERS)
    ))
}

/// Makes room for a board with so many elements, each with its label.
fn take_elements(room: &mut Room, count: u64) -> Result<()> {
    check_size(count)?;
    room.check_points(count)?;
    room.take(count, 64)
}

fn check_members(count: u64) -> Result<()> {
    if count <= MOST_MEMBERS { Ok(()) } else { Err(too_many()) }
}

/// a, b, ..., z, aa, ab and so on.
fn letters(index: u32) -> String {
    let last = char::from(b'a' + (index % 26) as u8);
    (index / 26).checked_sub(1).map(letters).unwrap_or_default() + &last.to_string()
}

fn cells([rows, columns]: [u32; 2]) -> Labels {
    let name = |e: u32| Label::Text(format!("{}{}", letters(e % columns), e / columns + 1));
    Labels::new((0..rows * columns).map(name).collect())
}

/// The number of a cell, if it is on the board.
fn number([rows, columns]: [u32; 2], [row, column]: Cell) -> Option<u32> {
    let is_on_board = (0..rows.into()).contains(&row) && (0..columns.into()).contains(&column);
    is_on_board.then(|| row as u32 * columns + column as u32)
}

/// The shapes, moved to every place where they fit. Each has a cell at the origin.
fn placed(room: &mut Room, size: [u32; 2], shapes: &[Vec<Cell>]) -> Made {
    let [rows, columns] = size.map(i64::from);
    let count = (rows * columns) as u64;
    let members = count * shapes.iter().map(|shape| shape.len() as u64).sum::<u64>();
    check_members(members / 2)?;
    take_elements(room, count)?;
    room.take_sets(count * shapes.len() as u64, members)?;
    let places = (0..rows).flat_map(|row| (0..columns).map(move |column| [row, column]));
    let at = |place: Cell, shape: &Vec<Cell>| {
        shape.iter().map(|cell| number(size, [place[0] + cell[0], place[1] + cell[1]])).collect()
    };
    let sets = places.flat_map(|place| shapes.iter().filter_map(move |shape| at(place, shape)));
    Ok((SetSystem::from_sets(size[0] * size[1], sets), cells(size)))
}

pub fn in_a_row(terms: &str, room: &mut Room) -> Made {
    let Some((size, length)) = terms.split_once(',') else {
        bail!(Input, "it takes a size and a length")
    };
    let size = sides(size)?;
    let [length] = exactly(length)?;
    ensure!(length > 0, Input, "a row has at least one cell");
    // No longer row fits.
    let length = i64::from(length.min(size[0].max(size[1]) + 1));
    let line = |[down, right]: Cell| (0..length).map(|step| [step * down, step * right]).collect();
    placed(room, size, &[[0, 1], [1, 0], [1, 1], [1, -1]].map(line))
}

pub fn polyomino(terms: &str, room: &mut Room) -> Made {
    let Some((size, shape)) = terms.split_once(',') else {
        bail!(Input, "it takes a size and a shape")
    };
    let name = normalize(shape);
    let drawn =
        SHAPES.iter().find(|(known, _)| *known == name).map_or(shape.trim(), |(_, rows)| rows);
    if !drawn.chars().all(|c| "1#0./".contains(c)) {
        return Err(unknown("shape", shape, SHAPES.map(|(name, _)| name)));
    }
    let filled = |(row, text): (i64, &str)| {
        Vec::from_iter(text.match_indices(['1', '#']).map(|(column, _)| [row, column as i64]))
    };
    let cells = Vec::from_iter((0..).zip(drawn.split('/')).flat_map(filled));
    let Some(&origin) = cells.first() else { bail!(Input, "the shape has no cells") };
    let turned = |way: u8| {
        let image = |cell: &Cell| {
            let [row, column] = [0, 1].map(|axis| {
                (cell[axis] - origin[axis]) * if way >> axis & 1 == 0 { 1 } else { -1 }
            });
            if way < 4 { [row, column] } else { [column, row] }
        };
        cells.iter().map(image).collect()
    };
    placed(room, sides(size)?, &Vec::from_iter((0..8).map(turned)))
}

/// The minimal paths from the top row to the bottom one: those that never pass beside themselves,
/// and touch each of the two rows once.
pub fn hex(size: &str, room: &mut Room) -> Made {
    /// Most paths end in a blind alley, and so many steps take a fifth of a second.
    const MOST_STEPS: u64 = 1 << 23;
    const STEPS: [Cell; 6] = [[1, 0], [1, -1], [0, 1], [0, -1], [-1, 0], [-1, 1]];
    let size @ [rows, columns] = sides(size)?;
    // With two columns or more, the paths grow exponentially with the rows.
    ensure!(columns == 1 || rows <= 64, Limit, "{}", too_many());
    take_elements(room, u64::from(rows * columns))?;
    let around = |e: u32| {
        STEPS.into_iter().filter_map(move |step| {
            number(size, [i64::from(e / columns) + step[0], i64::from(e % columns) + step[1]])
        })
    };
    let mut sets = SetSystem::new(rows * columns);
    let mut members = 0;
    // How many cells of the path, apart from its last, lie beside each cell.
    let mut touched = vec![0u8; (rows * columns) as usize];
    let mut path: Vec<u32> = Vec::new();
    // A cell to go on with, and the length of the path before it.
    let mut pending = Vec::from_iter((0..columns).rev().map(|e| (e, 0)));
    for _ in 0..MOST_STEPS {
        let Some((next, length)) = pending.pop() else { return Ok((sets, cells(size))) };
        for left in path.drain(length..) {
            around(left).chain([left]).for_each(|e| touched[e as usize] -= 1);
        }
        path.push(next);
        if next / columns == rows - 1 {
            members += path.len() as u64;
            check_members(members)?;
            room.take_sets(1, path.len() as u64)?;
            sets.push(&mut path.clone());
        } else {
            pending.extend(
                around(next)
                    .filter(|&e| e >= columns && touched[e as usize] == 0)
                    .map(|e| (e, length + 1)),
            );
        }
        around(next).chain([next]).for_each(|e| touched[e as usize] += 1);
    }
    Err(too_many())
}

/// Along each axis a line stays at one value, or rises, or falls. A cell is named by its coordinates.
pub fn cube(terms: &str, room: &mut Room) -> Made {
    let [side, dimension] = exactly(terms)?;
    ensure!(side > 0 && dimension > 0, Input, "it has no cells");
    let count = u64::from(side).saturating_pow(dimension);
    check_size(count)?;
    let choices = (u64::from(side) + 2).saturating_pow(dimension);
    check_members(((choices - count) / 2).saturating_mul(side.into()))?;
    take_elements(room, count)?;
    room.take_sets(choices - count, (choices - count) * u64::from(side))?;
    let digits =
        |code: u32, base: u32| (0..dimension).rev().map(move |axis| code / base.pow(axis) % base);
    let line = |code: u32| {
        let along = |choice: u32, step: u32| {
            [step, side - 1 - step, choice.wrapping_sub(2)][choice.min(2) as usize]
        };
        let cell =
            |step| digits(code, side + 2).fold(0, |cell, choice| cell * side + along(choice, step));
        digits(code, side + 2).any(|choice| choice < 2).then(|| (0..side).map(cell).collect())
    };
    let name =
        |cell| {
            Label::from(
                &*Vec::from_iter(digits(cell, side).map(|at| (at + 1).to_string()))
                    .join(if side > 9 { "." } else { "" }),
            )
        };
    Ok((
        SetSystem::from_sets(count as u32, (0..choices as u32).filter_map(line)),
        Labels::new((0..count as u32).map(name).collect()),
    ))
}

pub fn progressions(terms: &str, room: &mut Room) -> Made {
    let [n, length] = exactly(terms)?;
    ensure!(length >= 2, Input, "a progression has at least 2 terms");
    check_size(n.into())?;
    check_members(if length > n { 0 } else { u64::from(n).pow(2) / 2 })?;
    take_elements(room, n.into())?;
    let count = if length > n { 0 } else { u64::from(n).pow(2) / u64::from(2 * (length - 1)) };
    room.take_sets(count, count * u64::from(length))?;
    let steps = 1..=n.saturating_sub(1) / (length - 1);
    let sets = steps.flat_map(|step| {
        (0..n - (length - 1) * step)
            .map(move |start| (0..length).map(|term| start + term * step).collect())
    });
    Ok((SetSystem::from_sets(n, sets), Labels::new((1..=n.into()).map(Label::Number).collect())))
}

/// The elements of the first box are a1, a2 and so on.
pub fn boxes(sizes: &str, room: &mut Room) -> Made {
    let sizes = numbers(sizes)?;
    ensure!(!sizes.contains(&0), Input, "a box has at least one element");
    take_elements(room, sizes.iter().copied().map(u64::from).sum())?;
    let sets = sizes
        .iter()
        .scan(0, |start, &size| Some((std::mem::replace(start, *start + size)..*start).collect()));
    let names = (0..).zip(&sizes).flat_map(|(index, &size)| {
        (1..=size).map(move |at| Label::Text(format!("{}{at}", letters(index))))
    });
    Ok((SetSystem::from_sets(0, sets), Labels::new(names.collect())))
}
