//! Headings, notes and tables in plain text.

use crate::{About, Terms};

/// The line that names a game and, if it came from a file, the line that says how it was read.
pub fn heading(board: &str, family: Option<&str>, about: &About, terms: Terms) -> String {
    let game = avoider_core::board::heading(board, family, about.rulebook(terms));
    [game].into_iter().chain(about.read.as_deref().map(read_line)).collect::<Vec<_>>().join("\n")
}

pub fn read_line(read: &str) -> String {
    format!("Read as {read}")
}

/// The lines of a report, followed by its notes.
pub fn paragraph(mut lines: Vec<String>, notes: &[String]) -> String {
    lines.extend(notes.iter().map(|note| format!("Note: {note}")));
    lines.join("\n")
}

/// Aligned columns, indented. `right` says which are aligned to the right.
pub fn table(rows: &[Vec<String>], right: impl Fn(usize) -> bool) -> String {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let width = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.chars().count()).max()
    };
    let widths: Vec<usize> = (0..columns).filter_map(width).collect();
    let cell = |(column, (cell, &width)): (usize, (&String, &usize))| match right(column) {
        true => format!("  {cell:>width$}"),
        false => format!("  {cell:width$}"),
    };
    let line = |row: &Vec<String>| {
        row.iter().zip(&widths).enumerate().map(cell).collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}
