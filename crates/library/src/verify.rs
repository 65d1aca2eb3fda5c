//! Checks a file.

use crate::{Error, Limits, Result, Verified};
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

/// Checks a record or a proof, with code that is separate from the referee and the solver.
///
/// A file that is cut short, has an illegal step or states a wrong result gives [`Error::Check`],
/// with the line.
pub fn verify(path: impl AsRef<Path>, limits: &Limits) -> Result<Verified> {
    with_file(path.as_ref(), |input, size| avoider_check::verify(input, size, &limits.start()))
}

/// Whether some text starts as a record or a proof does.
pub fn has_header(input: impl BufRead) -> bool {
    #[derive(serde::Deserialize)]
    struct Header {
        format: String,
    }
    let lines = input.lines().map_while(std::result::Result::ok);
    let mut lines = lines.map(|line| line.trim_start_matches('\u{feff}').trim().to_owned());
    let first = lines.find(|line| !line.is_empty()).unwrap_or_default();
    serde_json::from_str::<Header>(&first).is_ok_and(|header| header.format.starts_with("avoider-"))
}

/// Whether a file is a record or a proof. A pipe is not looked at, since that would use it up.
#[doc(hidden)]
pub fn is_stored(path: &Path) -> bool {
    /// Above the header of any game that is small enough to prove.
    const MOST_READ: u64 = 256 << 20;
    let file = path.is_file().then(|| File::open(path).ok()).flatten();
    file.is_some_and(|file| has_header(BufReader::new(file.take(MOST_READ))))
}

/// Hands over a file and its size. An error names the file.
pub fn with_file<T>(
    path: &Path,
    read: impl FnOnce(BufReader<File>, u64) -> Result<T>,
) -> Result<T> {
    let file = File::open(path).map_err(|cause| Error::file(path, cause))?;
    let size = file.metadata().map_or(0, |about| about.len());
    read(BufReader::with_capacity(1 << 16, file), size).map_err(|error| error.at(path.display()))
}
