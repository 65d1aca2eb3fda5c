//! CSV and TSV: an edge or a losing set in each row. Spaces inside a cell belong to its name.

use super::listing::Listing;
use super::names::Lister;
use super::reader::{Holds, Reader};
use super::text::{self, edge_columns, unquoted};
use super::{doubts, lines};
use avoider_basics::{Result, ensure};

/// The heads of the columns may stand below so many rows of titles.
const MOST_TITLE_ROWS: usize = 10;

/// Spreadsheets in many countries write semicolons. They are taken if they split more rows than commas do.
pub(super) fn delimiter(text: &str) -> u8 {
    let split_by = |delimiter| rows(text, delimiter).filter(|row| row.cells.len() > 1).count();
    match text.strip_prefix("sep=").map(str::as_bytes) {
        Some(&[stated, b'\n', ..]) => stated,
        _ if text.contains(';') && split_by(b';') > split_by(b',') => b';',
        _ => b',',
    }
}

struct Row<'a> {
    line: usize,
    /// As it is written.
    text: &'a str,
    cells: csv::StringRecord,
}

impl Row<'_> {
    /// The cells without the spaces around them, nor the quotes that follow such a space.
    fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells.iter().map(|cell| {
            unquoted(cell.trim()).filter(|_| cell.starts_with(" \"")).unwrap_or(cell.trim())
        })
    }

    fn add_to<'n>(
        &self,
        lister: &mut Lister,
        names: impl Iterator<Item = &'n str> + Clone,
        reader: &Reader,
    ) -> Result<()> {
        // A quote that is never closed swallows the rest of the file, with its last line end.
        let (line, is_open) = (self.line, self.cells.iter().any(|cell| cell.ends_with('\n')));
        ensure!(!is_open, Input, "line {line}: a quote is not closed");
        let is_quoted =
            |name: &str| self.text.contains(&format!("\"{}\"", name.replace('"', "\"\"")));
        for name in names.clone() {
            doubts::bare_name(name, self.line, reader)
                .or_else(|doubt| if is_quoted(name) { Ok(()) } else { Err(doubt) })?;
        }
        lister.row(self.line, names)
    }
}

/// The rows that hold something.
fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row<'_>> {
    let mut builder = csv::ReaderBuilder::new();
    let mut table = builder
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .comment(Some(b'#'))
        .from_reader(text.as_bytes());
    let rows = std::iter::from_fn(move || {
        let mut cells = csv::StringRecord::new();
        let start = table.position().clone();
        // The text is in memory and is UTF-8, and rows may differ in length, so nothing can fail.
        table.read_record(&mut cells).ok().filter(|&found| found)?;
        let written = &text[start.byte() as usize..table.position().byte() as usize];
        let passed =
            written.lines().take_while(|line| line.is_empty() || line.starts_with('#')).count();
        Some(Row {
            line: start.line() as usize + passed,
            text: written.splitn(passed + 1, '\n').last()?,
            cells,
        })
    });
    rows.filter(|row| {
        let is_option = row.line == 1 && row.text.starts_with("sep=");
        !is_option
            && !text::is_comment(row.text.trim_start())
            && row.names().any(|name| !name.is_empty())
    })
}

/// Reads a table with this delimiter.
pub(super) fn read(text: &str, delimiter: u8, reader: &Reader) -> Result<Listing> {
    let is_list = text::data(text).next().is_some_and(|(_, line)| line.starts_with(['{', '[']));
    if is_list || text::data(text).any(|(_, line)| text::declaration(line).is_some()) {
        return lines::read(text, reader);
    }
    doubts::other_format(text, reader)?;
    if !text.contains(char::from(delimiter)) && text::data(text).next().is_some() {
        reader.doubt(
            "no row has two cells; for tabs use --format tsv, and for spaces --format text",
        )?;
    }
    let mut lister = Lister::new(if delimiter == b'\t' { "TSV" } else { "CSV" }, "line", reader);
    let mut top = rows(text, delimiter).take(MOST_TITLE_ROWS + 1);
    let Some((columns, heads)) = top.find_map(|row| Some((edge_columns(row.names())?, row))) else {
        return read_rows(text, delimiter, lister, reader);
    };
    reader.require(Holds::Graph)?;
    for row in rows(text, delimiter).filter(|row| row.line > heads.line && row.cells != heads.cells)
    {
        let (line, ends) =
            (row.line, columns.map(|column| row.names().nth(column).unwrap_or_default()));
        ensure!(!ends.contains(&""), Input, "line {line}: an end of the edge is missing");
        row.add_to(&mut lister, ends.into_iter(), reader)?;
    }
    let mut titles = rows(text, delimiter).take_while(|row| row.line < heads.line);
    if let Some(Row { line, .. }) =
        titles.find(|row| row.names().filter(|name| lister.knows(name)).count() > 1)
    {
        reader.doubt(format!(
            "line {line}: this is above the heads, and may be an edge; move it below them"
        ))?;
    }
    doubts::comments(text, [], &lister, reader)?;
    let listing = lister.finish();
    doubts::data_rows(&listing, reader).map(|()| listing)
}

/// Reads a table with no known heads.
fn read_rows(text: &str, delimiter: u8, mut lister: Lister, reader: &Reader) -> Result<Listing> {
    let is_over_index =
        |row: &Row| row.names().enumerate().all(|(at, name)| (at == 0) == name.is_empty());
    if let Some(Row { line, .. }) = rows(text, delimiter).next().filter(is_over_index) {
        reader.doubt(format!("line {line}: these look like heads above an index; save the table without both, as with index=False and header=False in pandas"))?;
    }
    for row in rows(text, delimiter) {
        row.add_to(&mut lister, row.names().filter(|name| !name.is_empty()), reader)?;
    }
    doubts::comments(text, [], &lister, reader)?;
    let listing = lister.finish();
    doubts::typed_rows(&listing, true, reader).map(|()| listing)
}
