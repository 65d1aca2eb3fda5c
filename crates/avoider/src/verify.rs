//! Checks a file.

use crate::{Error, Limits, Result, Verified};
use std::fs::File;
use std::io::BufReader;
use std::path::Path;

/// Checks a record or a proof, with code that is separate from the referee and the solver.
///
/// A file that is cut short, has an illegal step or states a wrong result gives [`Error::Check`],
/// with the line.
pub fn verify(path: impl AsRef<Path>, limits: &Limits) -> Result<Verified> {
    with_file(path.as_ref(), |input, size| avoider_check::verify(input, size, &limits.start()))
}

/// Hands over a file and its size. An error names the file.
pub(crate) fn with_file<T>(
    path: &Path,
    read: impl FnOnce(BufReader<File>, u64) -> Result<T>,
) -> Result<T> {
    let file = File::open(path).map_err(|cause| Error::file(path, cause))?;
    let size = file.metadata().map_or(0, |about| about.len());
    read(BufReader::with_capacity(1 << 16, file), size).map_err(|error| error.at(path.display()))
}
