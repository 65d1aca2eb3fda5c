//! Sweep files. Rows are only ever appended, a line each, so a kill can spoil only the last line.

use super::row::{Basis, Row, Version};
use crate::{Error, Result, csv_line};
use avoider_core::atomic::AtomicFile;
use avoider_core::limits::bytes;
use avoider_core::names::quoted;
use avoider_core::{bail, ensure};
use std::collections::BTreeMap;
use std::fs::{File, TryLockError};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

/// Several times what the largest grid takes.
const MOST_BYTES: u64 = 2 << 30;

/// The rows of one grid, each once.
#[derive(Default)]
pub struct Rows(pub BTreeMap<u64, Row>);

impl Rows {
    /// Of two runs of one game, the one with a result is kept.
    pub fn add(&mut self, row: Row) -> Result<()> {
        let same_grid = self
            .0
            .values()
            .next()
            .is_none_or(|other| (&other.grid, other.rows) == (&row.grid, row.rows));
        ensure!(same_grid, Input, "this row is from another grid than those before it");
        ensure!(row.row < row.rows, Input, "there is no row {} in a grid of {}", row.row, row.rows);
        match self.0.get(&row.row).filter(|old| old.evidence != Basis::Unknown) {
            Some(old) => ensure!(
                row.evidence == Basis::Unknown || old.agrees_with(&row),
                Check,
                "row {} was found before, with another result",
                row.row
            ),
            None => _ = self.0.insert(row.row, row),
        }
        Ok(())
    }

    /// Adds a file's rows, and returns its length without a last line that was cut short.
    fn read(&mut self, file: &File) -> Result<u64> {
        let mut contents = Vec::new();
        let unreadable = |cause: std::io::Error| Error::Input(cause.to_string());
        let about = file.metadata().map_err(unreadable)?;
        ensure!(about.is_file(), Input, "a sweep is kept in an ordinary file");
        ensure!(
            about.len() <= MOST_BYTES,
            Limit,
            "a sweep's file has at most {}",
            bytes(MOST_BYTES)
        );
        file.take(MOST_BYTES).read_to_end(&mut contents).map_err(unreadable)?;
        if Version::ALL.iter().any(|version| version.columns.as_bytes().starts_with(&contents)) {
            return Ok(0);
        }
        let whole =
            contents.iter().rposition(|&byte| byte == b'\n').map_or(contents.len(), |at| at + 1);
        // Some programs save a file with no newline at its end, and some quote every field.
        let last = contents[whole..].trim_ascii_end();
        let last = last.strip_suffix(b"\"").unwrap_or(last);
        if !Version::ALL.iter().any(|version| last.ends_with(version.format.as_bytes())) {
            contents.truncate(whole);
        }
        let mut reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .trim(csv::Trim::All)
            .from_reader(&contents[..]);
        let headings = Version::ALL
            .map(|version| (version, csv::StringRecord::from_iter(version.columns.split(','))));
        let mut heading = None;
        for record in reader.records() {
            let record = record
                .map_err(|cause| Error::Input(format!("this is not CSV in UTF-8: {cause}")))?;
            // Files that were joined by `cat` have the heading more than once.
            let found = headings.iter().find(|(_, columns)| *columns == record);
            if found.is_some() || record.iter().all(str::is_empty) {
                heading = found.or(heading);
                continue;
            }
            // A damaged heading is compared with the one that it is nearer to.
            let (version, columns) =
                heading.unwrap_or(&headings[usize::from(record.get(2) == Some("board"))]);
            let line = record.position().map_or(0, csv::Position::line);
            parse(&record, columns, version.format, heading.is_some())
                .and_then(|row| self.add(row))
                .map_err(|error| error.at(format!("line {line}")))?;
        }
        ensure!(heading.is_some(), Input, "this is not a sweep's file: it has no heading");
        Ok(contents.len() as u64)
    }

    /// Adds the rows of a file.
    pub fn load(&mut self, path: &Path) -> Result<()> {
        let file = File::open(path).map_err(|cause| Error::file(path, cause))?;
        self.read(&file).map(drop).map_err(|error| error.at(path.display()))
    }

    /// A file of these rows, in order, that is ready to take the place of another.
    fn draft(&self, path: &Path, version: Version) -> Result<AtomicFile> {
        let mut draft = AtomicFile::create(path)?;
        draft.write(|out| write!(out, "{}\n{}", version.columns, lines(self.0.values())))?;
        Ok(draft)
    }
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
    // pandas writes 3 as 3.0 in a column that has gaps.
    let whole = |(field, column): (&'a str, &str)| {
        field
            .strip_suffix(".0")
            .filter(|_| !["board", "avoider", "enforcer", "bias", "note"].contains(&column))
            .unwrap_or(field)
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
    row.texts().for_each(|text| *text = avoider_core::names::printable(text));
    Ok(row)
}

fn lines<'a>(rows: impl IntoIterator<Item = &'a Row>) -> String {
    csv_line::lines(rows.into_iter().map(|row| {
        let mut row = row.clone();
        row.texts().for_each(csv_line::guard);
        let fields = serde_json::json!(row);
        let field = |column| match &fields[column] {
            serde_json::Value::Null => String::new(),
            serde_json::Value::String(text) => text.clone(),
            number => number.to_string(),
        };
        Vec::from_iter(Version::of(&row).columns.split(',').map(field))
    }))
}

/// A file that is being added to, by this process alone.
pub struct Journal {
    file: File,
    path: PathBuf,
    version: Version,
}

impl Journal {
    /// Opens or starts a file, and adds its rows. It is not changed unless `accepts` them.
    pub fn open(
        path: &Path,
        version: Version,
        rows: &mut Rows,
        accepts: impl Fn(&Rows) -> Result<()>,
    ) -> Result<Journal> {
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
        let length = rows
            .read(&file)
            .and_then(|length| accepts(rows).map(|()| length))
            .map_err(|error| error.at(path.display()))?;
        // A heading with no rows may be of another version.
        let length = if rows.0.is_empty() { 0 } else { length };
        let mut end = [b'\n'];
        if length > 0 {
            file.seek(SeekFrom::Start(length - 1))
                .and_then(|_| file.read_exact(&mut end))
                .map_err(failed)?;
        }
        file.set_len(length).map_err(failed)?;
        let mut journal = Journal { file, path: path.into(), version };
        if length == 0 {
            journal.write(&format!("{}\n", version.columns))?;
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
        self.write(&lines(rows))
    }

    /// Leaves the file with these rows, in order.
    pub fn close(self, rows: &Rows) -> Result<()> {
        let draft = rows.draft(&self.path, self.version)?;
        // Windows renames nothing over a file that is open.
        drop(self.file);
        draft.commit()
    }

    /// Leaves the file with these rows, and goes on adding to it.
    pub fn restart(self, rows: &Rows) -> Result<Journal> {
        let path = self.path.clone();
        let version = self.version;
        self.close(rows)?;
        Journal::open(&path, version, &mut Rows::default(), |_| Ok(()))
    }
}
