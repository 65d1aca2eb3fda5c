//! Files that appear whole or not at all.

use crate::{Error, Result};
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// As many links in a row as Linux follows.
const MOST_LINKS: usize = 40;

/// The drafts that are being written.
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends the process at once, and leaves no draft behind.
pub fn exit(status: i32) -> ! {
    let drafts = drafts();
    drafts.iter().for_each(|draft| drop(std::fs::remove_file(draft)));
    std::process::exit(status)
}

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
    /// Starts the file. Call it before a long job, so that a bad path is refused first.
    pub fn create(path: &Path) -> Result<AtomicFile> {
        Self::open(path).map_err(|cause| Error::file(path, format!("cannot write: {cause}")))
    }

    fn open(path: &Path) -> io::Result<AtomicFile> {
        let (file, draft, target) = match (own_stream(path), replaceable(path)?) {
            (Some(stream), _) => (stream, None, path.to_owned()),
            (None, None) => (File::options().append(true).open(path)?, None, path.to_owned()),
            (None, Some(target)) => {
                let (file, draft) = draft_for(&target)?;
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
            file.sync_all().map_err(|cause| Error::file(&self.target, cause))?;
        }
        let path = draft.to_path_buf();
        let placed = draft.persist(&self.target);
        drafts().retain(|other| *other != path);
        placed.map_err(|cause| Error::file(&self.target, cause))
    }
}

impl Drop for AtomicFile {
    fn drop(&mut self) {
        drafts().retain(|draft| Some(&**draft) != self.draft.as_deref());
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

/// A new file beside the target, with the target's mode if that exists.
fn draft_for(target: &Path) -> io::Result<(File, tempfile::TempPath)> {
    let mut drafts = drafts();
    let draft = tempfile::Builder::new()
        .prefix(".avoider-")
        .make_in(folder_of(target), |path| File::create_new(path))?;
    if let Ok(existing) = target.metadata() {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    drafts.push(draft.path().to_owned());
    Ok(draft.into_parts())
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
