//! The boards that have names, derived here from their definitions. A header that lists a board under such a
//! name has to list exactly that board.

mod graphs;
mod sets;

pub use graphs::is_graph;
pub use sets::is_set_system;

/// The kind of board in lower case, and the rest of the name: `hex:` and `4x5`, or `k` and `3,4`.
fn parts(name: &str) -> Option<(String, &str)> {
    let name = name.trim();
    let length = match name.find(':') {
        Some(colon) => colon + 1,
        None if name.eq_ignore_ascii_case("petersen") => name.len(),
        None => 1,
    };
    let (kind, terms) = name.split_at_checked(length)?;
    Some((kind.to_ascii_lowercase(), terms.trim()))
}

fn number(text: &str) -> Option<u32> {
    text.trim().trim_matches(['_', '{', '}']).parse().ok()
}

fn numbers(text: &str) -> Option<Vec<u32>> {
    text.split(',').map(number).collect()
}

/// The rows and the columns of `4x5`, or of `4` for a square.
fn sides(text: &str) -> Option<[u32; 2]> {
    let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    Some([number(rows)?, number(columns)?])
}
