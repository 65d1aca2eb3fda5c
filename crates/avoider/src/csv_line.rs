//! Lines of CSV in which users' text stays text, even in a spreadsheet.

/// A spreadsheet runs a cell that starts with one of these. The last is the guard itself.
const GUARDED: [char; 5] = ['=', '+', '-', '@', '\''];

pub fn guard(text: &mut String) {
    if text.starts_with(GUARDED) {
        text.insert(0, '\'');
    }
}

pub fn unguard(text: &mut String) {
    if text.strip_prefix('\'').is_some_and(|rest| rest.starts_with(GUARDED)) {
        text.remove(0);
    }
}

/// The fields of a struct or a tuple, with a newline.
pub fn line(fields: &impl serde::Serialize) -> String {
    let mut writer =
        csv::WriterBuilder::new().has_headers(false).buffer_capacity(512).from_writer(Vec::new());
    writer.serialize(fields).expect("the fields are flat");
    String::from_utf8(writer.into_inner().expect("memory takes every write"))
        .expect("the fields are text")
}
