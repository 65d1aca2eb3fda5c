//! Headings, notes and tables in plain text.

use crate::Rulebook;

/// The line that names a game and, if it came from a file, the line that says how it was read.
pub fn heading(
    board: &str,
    family: Option<&str>,
    read: Option<&str>,
    rulebook: Rulebook,
) -> String {
    let game = avoider_boards::board::heading(board, family, rulebook);
    [game].into_iter().chain(read.map(read_line)).collect::<Vec<_>>().join("\n")
}

pub fn read_line(read: &str) -> String {
    format!("Read as {read}")
}

/// The lines of a report, followed by its notes.
pub fn paragraph(mut lines: Vec<String>, notes: &[String]) -> String {
    lines.extend(notes.iter().map(|note| format!("Note: {note}")));
    lines.join("\n")
}

/// The width of each column of a table.
pub struct Widths(Vec<usize>);

impl Widths {
    pub fn of(rows: impl Iterator<Item = impl AsRef<[String]>>) -> Widths {
        let mut widths = Vec::new();
        for row in rows {
            widths.resize(widths.len().max(row.as_ref().len()), 0);
            for (width, cell) in widths.iter_mut().zip(row.as_ref()) {
                *width = cell.chars().count().max(*width);
            }
        }
        Widths(widths)
    }

    /// One row, indented. `right` says which columns are aligned to the right.
    pub fn line(&self, row: &[String], right: impl Fn(usize) -> bool) -> String {
        let cell = |(column, (cell, &width)): (usize, (&String, &usize))| match right(column) {
            true => format!("  {cell:>width$}"),
            false => format!("  {cell:width$}"),
        };
        row.iter().zip(&self.0).enumerate().map(cell).collect::<String>().trim_end().to_owned()
    }
}

/// Aligned columns, indented. `right` says which are aligned to the right.
pub fn table(rows: &[Vec<String>], right: impl Fn(usize) -> bool) -> String {
    let widths = Widths::of(rows.iter());
    Vec::from_iter(rows.iter().map(|row| widths.line(row, &right))).join("\n")
}
