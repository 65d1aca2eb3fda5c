//! CSV and TSV: an edge or a losing set in each row. Spaces inside a cell belong to its name.

use super::listing::{Holds, Listing, Warnings};
use super::names::Lister;
use super::text::{self, is_balanced, unquoted};
use super::{plain, row_signs, tell_tales};
use crate::{Error, Result, bail, ensure};

/// The heads of the columns may stand below so many rows of titles.
const MOST_TITLE_ROWS: usize = 10;

/// Reads a `.csv` file, which spreadsheets in many countries write with semicolons.
pub(super) fn read_csv(text: &str, holds: Holds, warnings: &mut Warnings) -> Result<Listing> {
    if let Some(&[delimiter, b'\r' | b'\n', ..]) = text.strip_prefix("sep=").map(str::as_bytes) {
        return read(text, delimiter, holds, warnings);
    }
    let lines_with = |delimiter: char| {
        let outside_quotes =
            |line: &str| line.split('"').step_by(2).any(|part| part.contains(delimiter));
        text::data(text).filter(|(_, line)| outside_quotes(line)).count()
    };
    let [commas, semicolons, tabs] = [',', ';', '\t'].map(lines_with);
    let delimiter = match commas.max(semicolons).max(tabs) {
        most if most == commas => b',',
        most if most == semicolons => b';',
        _ => b'\t',
    };
    if commas > 0 && commas == semicolons {
        warnings.add(|| {
            "commas are taken to separate the cells, and semicolons to be part of names; a first line `sep=;` or `sep=,` settles it".into()
        });
    }
    read(text, delimiter, holds, warnings)
}

/// Reads a table with this delimiter.
pub(super) fn read(
    text: &str,
    delimiter: u8,
    holds: Holds,
    warnings: &mut Warnings,
) -> Result<Listing> {
    if is_typed(text, delimiter) {
        let is_spaced = |line: &str| line.contains(' ') && !line.contains(char::from(delimiter));
        if text::data(text).any(|(_, line)| is_spaced(line)) {
            warnings.add(|| "this is not a table, so it is read as lines of names".into());
        }
        return plain::read(text, holds, warnings);
    }
    tell_tales::refuse_other_format(text)?;
    let mut lister = Lister::new(if delimiter == b'\t' { "TSV" } else { "CSV" }, "line");
    let mut top = records(text, delimiter).map_while(Result::ok).take(MOST_TITLE_ROWS + 1);
    let heads = top.find_map(|(line, record)| Some((line, edge_columns(&record)?)));
    match heads {
        Some((line, columns)) => {
            holds.require(Holds::Graph)?;
            list_columns(records(text, delimiter), line, columns, &mut lister, warnings)?;
            Ok(lister.finish())
        }
        None => {
            list_rows(text, delimiter, &mut lister, warnings)?;
            let mut listing = lister.finish();
            row_signs::warn_of_numbered_columns(&listing, warnings);
            if holds == Holds::Graph {
                tell_tales::skip_heading(&mut listing, warnings);
            }
            row_signs::look(&listing, holds, warnings)?;
            Ok(listing)
        }
    }
}

/// Whether the text was typed by hand in spite of its extension: with no delimiter, with brackets
/// around its rows, with a `board:` line, or with a space before quotes that hold a delimiter.
fn is_typed(text: &str, delimiter: u8) -> bool {
    let is_split = |cell: &str| cell.starts_with(" \"") && unquoted(cell.trim()).is_none();
    let has_cells = |line: &str| line.contains(char::from(delimiter));
    let opens_row = |line: &str| {
        let first = line.split(char::from(delimiter)).next().unwrap_or_default();
        line.starts_with(['{', '[', '(']) && !is_balanced(first)
    };
    !text::numbered(text).any(|(_, line)| !text::is_comment(line) && has_cells(line))
        || text::data(text).next().is_some_and(|(_, line)| opens_row(line))
        || text::data(text).any(|(_, line)| text::declaration(line).is_some())
        || records(text, delimiter).flatten().any(|(_, record)| record.iter().any(is_split))
}

type Record = (usize, csv::StringRecord);

/// The rows that hold something, each with its line.
fn records(text: &str, delimiter: u8) -> impl Iterator<Item = Result<Record>> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .comment(Some(b'#'))
        .from_reader(text.trim_end_matches('\x1a').as_bytes());
    let mut lines = text::numbered(text).peekable();
    reader.into_records().filter_map(move |record| {
        let record = match record {
            Ok(record) => record,
            Err(cause) => return Some(Err(Error::Input(cause.to_string()))),
        };
        // The library's position is before the blank lines and comments that lead to a row.
        let start = text.as_ptr().addr() + record.position()?.byte() as usize;
        let is_before = |&(_, line): &(usize, &str)| {
            line.as_ptr().addr() + line.len() <= start || line.is_empty() || line.starts_with('#')
        };
        while lines.next_if(is_before).is_some() {}
        let &(number, line) = lines.peek()?;
        let is_blank = record.iter().all(|cell| cell.trim().is_empty());
        let is_comment = record[0].trim_start().starts_with(['#', '%']) && !line.starts_with('"');
        let is_option = number == 1 && line.starts_with("sep=");
        (!is_blank && !is_comment && !is_option).then_some(Ok((number, record)))
    })
}

/// A cell without the spaces around it, nor the quotes that follow such a space.
fn name(cell: &str) -> &str {
    unquoted(cell.trim()).filter(|_| cell.starts_with(" \"")).unwrap_or(cell.trim())
}

/// The columns of an edge's ends, if this row has their heads.
fn edge_columns(record: &csv::StringRecord) -> Option<[usize; 2]> {
    let column = |head: &str| record.iter().position(|cell| tell_tales::is_head(name(cell), head));
    tell_tales::COLUMN_HEADS.iter().find_map(|&[from, to]| Some([column(from)?, column(to)?]))
}

fn list_columns(
    records: impl Iterator<Item = Result<Record>>,
    heads: usize,
    columns: [usize; 2],
    lister: &mut Lister,
    warnings: &mut Warnings,
) -> Result<()> {
    for record in records {
        let (line, record) = record?;
        if line < heads {
            warnings.add(|| format!("line {line}: it is above the column heads, and is skipped"));
        } else if line > heads {
            let ends = columns.map(|column| name(record.get(column).unwrap_or_default()));
            ensure!(!ends.contains(&""), Input, "line {line}: an end of the edge is missing");
            check_quotes(line, &record)?;
            lister.row(line, ends)?;
        }
    }
    Ok(())
}

fn list_rows(
    text: &str,
    delimiter: u8,
    lister: &mut Lister,
    warnings: &mut Warnings,
) -> Result<()> {
    for (index, record) in records(text, delimiter).enumerate() {
        let (line, record) = record?;
        let is_head = |(at, cell): (usize, &str)| (at == 0) == cell.is_empty();
        if index == 0 && record.iter().enumerate().all(is_head) {
            bail!(
                Input,
                "line {line}: these look like column heads, above an index in the first column; save the table without both, as with index=False and header=False in pandas"
            );
        }
        check_quotes(line, &record)?;
        if let Some(cell) = record.iter().find(|cell| cell.contains(" # ")) {
            let cell = crate::names::quoted(cell);
            warnings.add(|| format!("line {line}: {cell} is read as one name, with no comment"));
        }
        lister.row(line, record.iter().map(name).filter(|name| !name.is_empty()))?;
    }
    let comments = Vec::from_iter(text::numbered(text).filter(|(_, line)| text::is_comment(line)));
    tell_tales::warn_of_data_in_comments(&comments, lister, warnings);
    Ok(())
}

/// A quote that is never closed swallows the rest of the file, with its last line end.
fn check_quotes(line: usize, record: &csv::StringRecord) -> Result<()> {
    let swallows = |cell: &str| cell.ends_with(['\n', '\r']);
    ensure!(!record.iter().any(swallows), Input, "line {line}: a quote is not closed");
    Ok(())
}
