//! Sweep files. Rows are only ever appended, a line each, so a kill can spoil only the last line.

use super::row::{Row, Version};
use super::rows::Rows;
use crate::{Error, Result, csv_line};
use avoider_basics::limits::bytes;
use avoider_basics::names::quoted;
use avoider_basics::{bail, ensure};
use avoider_files::atomic::{AtomicFile, Contents};
use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

/// Several times what the largest grid takes.
const MOST_BYTES: u64 = 2 << 30;

/// Far more than a line has.
const LONGEST_LINE: u64 = 1 << 20;

/// Takes each row of a file.
pub type Sink<'a> = dyn FnMut(Row) -> Result<()> + 'a;

/// The length of a file without a last line that was cut short.
fn whole_length(mut file: &File, length: u64) -> io::Result<u64> {
    let start = file.seek(SeekFrom::Start(length.saturating_sub(LONGEST_LINE)))?;
    let mut end = Vec::new();
    file.take(LONGEST_LINE).read_to_end(&mut end)?;
    file.rewind()?;
    if Version::ALL.iter().any(|version| version.columns.as_bytes().starts_with(&end)) {
        return Ok(0);
    }
    let whole = end.iter().rposition(|&byte| byte == b'\n').map_or(end.len(), |at| at + 1);
    // Some programs save a file with no newline at its end, and some quote every field.
    let last = end[whole..].trim_ascii_end();
    let last = last.strip_suffix(b"\"").unwrap_or(last);
    let is_whole = Version::ALL.iter().any(|version| last.ends_with(version.format.as_bytes()));
    Ok(start + if is_whole { end.len() } else { whole } as u64)
}

/// Hands over a file's rows, and returns its length without a last line that was cut short.
fn read(file: &File, sink: &mut Sink) -> Result<u64> {
    let unreadable = |cause: io::Error| Error::Input(cause.to_string());
    let about = file.metadata().map_err(unreadable)?;
    ensure!(about.is_file(), Input, "a sweep is kept in an ordinary file");
    ensure!(about.len() <= MOST_BYTES, Limit, "a sweep's file has at most {}", bytes(MOST_BYTES));
    let length = whole_length(file, about.len()).map_err(unreadable)?;
    if length == 0 {
        return Ok(0);
    }
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All)
        .from_reader(file.take(length));
    let headings = Version::ALL
        .map(|version| (version, csv::StringRecord::from_iter(version.columns.split(','))));
    let mut heading = None;
    for record in reader.records() {
        let record =
            record.map_err(|cause| Error::Input(format!("this is not CSV in UTF-8: {cause}")))?;
        // Files that were joined by `cat` have the heading more than once.
        let found = headings.iter().find(|(_, columns)| *columns == record);
        if found.is_some() || record.iter().all(str::is_empty) {
            heading = found.or(heading);
            continue;
        }
        // A damaged heading is compared with the one that it is nearer to.
        let shared = |columns: &csv::StringRecord| {
            columns.iter().zip(&record).filter(|(a, b)| a == b).count()
        };
        let nearest = || headings.iter().max_by_key(|(_, columns)| shared(columns));
        let (version, columns) = heading.or_else(nearest).expect("there are versions");
        let line = record.position().map_or(0, csv::Position::line);
        parse(&record, columns, version.format, heading.is_some())
            .map(migrated)
            .and_then(&mut *sink)
            .map_err(|error| error.at(format!("line {line}")))?;
    }
    ensure!(heading.is_some(), Input, "this is not a sweep's file: it has no heading");
    Ok(length)
}

/// Hands over the rows of a file.
pub fn load(path: &Path, sink: &mut Sink) -> Result<()> {
    let file = File::open(path).map_err(|cause| Error::file(path, cause))?;
    read(&file, sink).map(drop).map_err(|error| error.at(path.display()))
}

fn parse<'a>(
    record: &'a csv::StringRecord,
    columns: &csv::StringRecord,
    format: &str,
    headed: bool,
) -> Result<Row> {
    if !headed {
        let first_change = (0..)
            .map(|at| (record.get(at), columns.get(at)))
            .find(|(found, wanted)| found != wanted);
        let cause = match first_change.unwrap_or_default() {
            _ if record.len() == 1 => "its columns are not separated by commas".into(),
            (found, Some(wanted)) => {
                format!("it has {} where `{wanted}` belongs", quoted(found.unwrap_or_default()))
            }
            (found, None) => {
                format!("it has an extra column {}", quoted(found.unwrap_or_default()))
            }
        };
        bail!(Input, "this is not a sweep's heading: {cause}");
    }
    let last = record.iter().next_back().unwrap_or_default();
    ensure!(
        Version::ALL.iter().any(|version| version.format == last)
            || !last.starts_with("avoider-sweep-"),
        Input,
        "this file needs a newer avoider"
    );
    ensure!(
        record.len() == columns.len() && last == format,
        Input,
        "a row has {} fields, and ends in {format}",
        columns.len()
    );
    // pandas writes 3 as 3.0 in a column that has gaps, and it and R may fill the gaps.
    let whole = |(field, column): (&'a str, &str)| match field {
        "NaN" | "nan" | "NA" | "<NA>" if column != "board" => "",
        _ if ["board", "avoider", "enforcer", "bias", "note"].contains(&column) => field,
        _ => field.strip_suffix(".0").unwrap_or(field),
    };
    let record = csv::StringRecord::from_iter(record.iter().zip(columns).map(whole));
    let mut row: Row = record.deserialize(Some(columns)).map_err(|cause| match cause.kind() {
        csv::ErrorKind::Deserialize { err, .. }
            if let Some(at) = err.field().map(|at| at as usize) =>
        {
            Error::Input(format!("{} cannot be the `{}`", quoted(&record[at]), &columns[at]))
        }
        csv::ErrorKind::Deserialize { err, .. } => {
            Error::Input(err.to_string().escape_debug().to_string())
        }
        _ => Error::Input(cause.to_string()),
    })?;
    row.texts().for_each(csv_line::unguard);
    row.texts().for_each(|text| *text = avoider_basics::names::printable(text));
    Ok(row)
}

/// A row as the current version has it.
fn migrated(row: Row) -> Row {
    let board = row.board.or_else(|| Some(format!("K{}", row.n)));
    Row { board, format: Version::CURRENT.format.into(), ..row }
}

fn lines(rows: impl IntoIterator<Item = Row>) -> String {
    csv_line::lines(rows.into_iter().map(|mut row| {
        row.texts().for_each(csv_line::guard);
        let fields = serde_json::json!(row);
        let field = |column| match &fields[column] {
            serde_json::Value::Null => String::new(),
            serde_json::Value::String(text) => text.clone(),
            number => number.to_string(),
        };
        Vec::from_iter(Version::CURRENT.columns.split(',').map(field))
    }))
}

/// A file that is being added to, by this process alone.
pub struct Journal {
    file: File,
    path: PathBuf,
    /// Whether its rows are in the current version, so that more can be added.
    pub is_current: bool,
}

impl Drop for Journal {
    fn drop(&mut self) {
        // A process that another thread is starting shares the handle, so closing it may not unlock.
        let _ = self.file.unlock();
    }
}

impl Journal {
    /// Opens or starts a file, and hands over its rows. It is not changed unless they are all taken.
    pub fn open(path: &Path, sink: &mut Sink) -> Result<Journal> {
        // The file is replaced when it is closed, and that must not fail after the games.
        drop(AtomicFile::create(path, Contents::Sweep)?);
        let failed = |cause| Error::file(path, format!("cannot write: {cause}"));
        // Windows can shorten neither a file opened for appending, nor one locked by another handle.
        let opened = File::options().read(true).write(true).create(true).truncate(false).open(path);
        let mut file = opened.map_err(failed)?;
        // Some cluster file systems have no locks, and a sweep has to run there too.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            bail!(
                Input,
                "{}: another sweep is writing to it; give each shard a file of its own",
                path.display()
            );
        }
        let mut has_rows = false;
        let length = read(&file, &mut |row| {
            has_rows = true;
            sink(row)
        });
        // A heading with no rows may be of another version.
        let length = length.map_err(|error| error.at(path.display()))? * u64::from(has_rows);
        let mut end = [b'\n'];
        if length > 0 {
            file.seek(SeekFrom::Start(length - 1))
                .and_then(|_| file.read_exact(&mut end))
                .map_err(failed)?;
        }
        file.set_len(length).map_err(failed)?;
        let is_old = |line: std::io::Result<String>| {
            line.is_ok_and(|line| {
                [Version::FIRST, Version::SECOND].iter().any(|old| line.contains(old.format))
            })
        };
        file.rewind().map_err(failed)?;
        let is_current = !BufReader::new(&file).lines().take(2).any(is_old);
        let mut journal = Journal { file, path: path.into(), is_current };
        if length == 0 {
            journal.write(&format!("{}\n", Version::CURRENT.columns))?;
        } else if end != [b'\n'] {
            journal.write("\n")?;
        }
        Ok(journal)
    }

    fn write(&mut self, text: &str) -> Result<()> {
        let appended =
            self.file.seek(SeekFrom::End(0)).and_then(|_| self.file.write_all(text.as_bytes()));
        appended.map_err(|cause| Error::file(&self.path, cause))
    }

    pub fn append(&mut self, rows: &[Row]) -> Result<()> {
        self.write(&lines(rows.iter().cloned()))
    }

    /// Leaves the file with these rows, in order.
    pub fn close(self, rows: &Rows) -> Result<()> {
        /// So many rows are made into text at a time.
        const BATCH: usize = 1000;
        let mut draft = AtomicFile::create(&self.path, Contents::Sweep)?;
        draft.write(|out| writeln!(out, "{}", Version::CURRENT.columns))?;
        let mut rows = rows.iter().peekable();
        while rows.peek().is_some() {
            draft.write(|out| out.write_all(lines(rows.by_ref().take(BATCH)).as_bytes()))?;
        }
        // Windows renames nothing over a file that is open.
        drop(self);
        draft.commit()
    }

    /// Leaves the file with these rows, and goes on adding to it.
    pub fn restart(self, rows: &Rows) -> Result<Journal> {
        let path = self.path.clone();
        self.close(rows)?;
        Journal::open(&path, &mut |_| Ok(()))
    }
}
