//! Files that appear whole or not at all.

pub use crate::contents::Contents;
pub use crate::drafts::discard_and;

use crate::drafts;
use avoider_basics::{Error, Result, ensure};
use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

/// As many links in a row as Linux follows.
const MOST_LINKS: usize = 40;

/// Where the bytes go.
pub enum Sink {
    /// To a file.
    File(File),
    /// Nowhere else.
    Memory(Vec<u8>),
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Sink::File(file) => file.write(bytes),
            Sink::Memory(memory) => memory.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Sink::File(file) => file.flush(),
            Sink::Memory(_) => Ok(()),
        }
    }
}

/// Writes beside the target and takes its place on [`commit`](Self::commit). If it is dropped
/// instead, the target stays as it was.
pub struct AtomicFile {
    out: BufWriter<Sink>,
    /// None for a device, a pipe or an open descriptor, which must be written to and never replaced.
    draft: Option<tempfile::TempPath>,
    target: PathBuf,
}

impl AtomicFile {
    /// Starts the file. Call it before a long job, so that a bad path is refused first. It replaces only a file
    /// that may be written, and is empty or of the same kind.
    pub fn create(path: &Path, contents: Contents) -> Result<AtomicFile> {
        Self::open(path, contents)
            .map_err(|cause| Error::file(path, format!("cannot write: {cause}")))
    }

    fn open(path: &Path, contents: Contents) -> io::Result<AtomicFile> {
        let (file, draft, target) = match (own_stream(path), replaceable(path)?) {
            (Some(stream), _) => (stream, None, path.to_owned()),
            (None, None) => (File::options().append(true).open(path)?, None, path.to_owned()),
            (None, Some(target)) => {
                let mode = check_replaceable(&target, contents)?;
                let (file, draft) = drafts::create(folder_of(&target))?;
                mode.into_iter().try_for_each(|mode| file.set_permissions(mode))?;
                (file, Some(draft), target)
            }
        };
        Ok(AtomicFile { out: BufWriter::with_capacity(1 << 16, Sink::File(file)), draft, target })
    }

    /// The bytes that `fill` would write to a file.
    pub fn gather(fill: impl FnOnce(&mut AtomicFile) -> Result<()>) -> Result<Vec<u8>> {
        let out = BufWriter::new(Sink::Memory(Vec::new()));
        let mut file = AtomicFile { out, draft: None, target: PathBuf::new() };
        fill(&mut file)?;
        file.write(|out| out.flush())?;
        let Sink::Memory(bytes) = file.out.get_mut() else { unreachable!("it was made so") };
        Ok(std::mem::take(bytes))
    }

    /// Writes through `fill`; a failure names the file.
    #[inline]
    pub fn write(
        &mut self,
        fill: impl FnOnce(&mut BufWriter<Sink>) -> io::Result<()>,
    ) -> Result<()> {
        fill(&mut self.out).map_err(|cause| Error::file(&self.target, cause))
    }

    /// Writes a value as one line of JSON.
    pub fn json_line(&mut self, value: &impl serde::Serialize) -> Result<()> {
        self.write(|out| {
            serde_json::to_writer(&mut *out, value)?;
            writeln!(out)
        })
    }

    /// Writes a whole file.
    pub fn save(mut self, contents: impl AsRef<[u8]>) -> Result<()> {
        self.write(|out| out.write_all(contents.as_ref()))?;
        self.commit()
    }

    /// Puts the finished file in place.
    pub fn commit(mut self) -> Result<()> {
        self.write(|out| out.flush())?;
        let Some(draft) = self.draft.take() else { return Ok(()) };
        if let Sink::File(file) = self.out.get_ref() {
            file.sync_all()
                .or_else(unless_lost)
                .map_err(|cause| Error::file(&self.target, cause))?;
        }
        let path = draft.to_path_buf();
        let placed = draft.persist(&self.target);
        drafts::forget(&path);
        placed.map_err(|cause| Error::file(&self.target, cause))
    }
}

impl Drop for AtomicFile {
    fn drop(&mut self) {
        if let Some(draft) = &self.draft {
            drafts::forget(draft);
        }
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The file at the end of the path's links, which need not exist. None if it is not an ordinary
/// file, or is reached through a descriptor such as `/dev/fd/3`.
fn replaceable(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let folder = folder_of(&path).canonicalize()?;
        if folder.starts_with("/proc") || folder == Path::new("/dev/fd") {
            return Ok(None);
        }
        match path.read_link() {
            Ok(next) => path = folder.join(next),
            Err(_) => return Ok((path.is_file() || !path.exists()).then_some(path)),
        }
    }
    Err(io::Error::other("its links go round in a circle"))
}

/// Refuses a file that may not be replaced, and gives the mode of one that may.
fn check_replaceable(
    target: &Path,
    contents: Contents,
) -> io::Result<Option<std::fs::Permissions>> {
    let Ok(existing) = target.metadata() else { return Ok(None) };
    // The superuser could open it all the same.
    if existing.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    let mut start = Vec::new();
    File::options()
        .read(true)
        .write(true)
        .open(target)?
        .take(Contents::TELLING_BYTES)
        .read_to_end(&mut start)?;
    if !start.is_empty() && !contents.fits(&String::from_utf8_lossy(&start)) {
        let cause = format!(
            "it is there already, and is not {}; delete it, or name another file",
            contents.phrase()
        );
        return Err(io::Error::other(cause));
    }
    Ok(Some(existing.permissions()))
}

/// Some file systems cannot be asked to put a file on the disk at once, and say so with errors of several kinds.
/// Only these say that bytes were lost.
fn unless_lost(cause: io::Error) -> io::Result<()> {
    const INPUT_OUTPUT_ERROR: i32 = if cfg!(windows) { 1117 } else { 5 };
    let is_lost = cause.raw_os_error() == Some(INPUT_OUTPUT_ERROR)
        || matches!(
            cause.kind(),
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::StaleNetworkFileHandle
        );
    if is_lost { Err(cause) } else { Ok(()) }
}

/// Refuses two paths that lead to one file, which need not exist yet. `roles` says what they are for.
pub fn check_distinct(one: Option<&Path>, other: Option<&Path>, roles: &str) -> Result<()> {
    let place = |path: &Path| {
        let target = path.canonicalize().ok().or_else(|| replaceable(path).ok()?)?;
        let is_file = target.is_file() || !target.exists();
        Some(folder_of(&target).canonicalize().ok()?.join(target.file_name()?)).filter(|_| is_file)
    };
    let one = one.and_then(place);
    ensure!(one.is_none() || one != other.and_then(place), Input, "{roles} need different files");
    Ok(())
}

/// Standard output or error, if the path leads to the same file. Sharing its place in the file
/// keeps the two from writing over each other.
#[cfg(unix)]
fn own_stream(path: &Path) -> Option<File> {
    use std::os::{fd::AsFd, unix::fs::MetadataExt};
    let identity = |about: std::fs::Metadata| (about.dev(), about.ino());
    let wanted = path.metadata().map(identity).ok()?;
    let streams =
        [io::stdout().as_fd().try_clone_to_owned(), io::stderr().as_fd().try_clone_to_owned()];
    let mut files = streams.into_iter().flatten().map(File::from);
    files.find(|file| file.metadata().map(identity).is_ok_and(|found| found == wanted))
}

#[cfg(not(unix))]
fn own_stream(_: &Path) -> Option<File> {
    None
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_file_system_that_cannot_sync_loses_no_file() {
        // EINVAL, ENOTTY, and ENOTSUP on macOS and on Linux; then EIO and ENOSPC.
        let is_written = [22, 25, 45, 95, 5, 28]
            .map(|code| unless_lost(io::Error::from_raw_os_error(code)).is_ok());
        assert_eq!(is_written, [true, true, true, true, false, false]);
    }
}
