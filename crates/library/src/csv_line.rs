//! Lines of CSV in which users' text stays text, even in a spreadsheet.

/// A spreadsheet runs a cell that starts with one of these. The last is the guard itself.
const GUARDED: [char; 5] = ['=', '+', '-', '@', '\''];

fn needs_guard(text: &str) -> bool {
    text.starts_with(GUARDED)
}

/// Keeps a spreadsheet from running the text.
pub fn guard(text: &mut String) {
    if needs_guard(text) {
        text.insert(0, '\'');
    }
}

/// Undoes [`guard`].
pub fn unguard(text: &mut String) {
    if text.strip_prefix('\'').is_some_and(needs_guard) {
        text.remove(0);
    }
}

/// A line for each struct or tuple, with no heading.
pub fn lines(rows: impl IntoIterator<Item = impl serde::Serialize>) -> String {
    let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
    rows.into_iter().for_each(|row| writer.serialize(row).expect("the fields are flat"));
    let bytes = writer.into_inner().expect("memory takes every write");
    String::from_utf8(bytes).expect("the fields are text")
}
