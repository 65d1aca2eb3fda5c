//! Files that appear whole or not at all.

use crate::{Error, Result};
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

/// Writes beside the target and takes its place on [`commit`](Self::commit). If it is dropped
/// instead, the target stays as it was.
pub struct AtomicFile {
    out: BufWriter<File>,
    /// None for a device or a pipe, which must be written to and never replaced.
    draft: Option<tempfile::TempPath>,
    target: PathBuf,
}

impl AtomicFile {
    /// Starts the file. Call it before a long job, so that a bad path is refused first.
    pub fn create(path: &Path) -> Result<AtomicFile> {
        Self::open(path).map_err(|cause| Error::file(path, format!("cannot write: {cause}")))
    }

    fn open(path: &Path) -> io::Result<AtomicFile> {
        // Resolving the path keeps a symbolic link a link.
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let (file, draft) = if target.exists() && !target.is_file() {
            (File::options().append(true).open(&target)?, None)
        } else {
            let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty());
            let draft = tempfile::Builder::new()
                .prefix(".avoider-")
                .make_in(folder.unwrap_or(Path::new(".")), |path| File::create_new(path))?;
            let (file, draft) = draft.into_parts();
            (file, Some(draft))
        };
        Ok(AtomicFile { out: BufWriter::with_capacity(1 << 16, file), draft, target })
    }

    /// Writes through `fill`; a failure names the file.
    #[inline]
    pub fn write(
        &mut self,
        fill: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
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
        self.write(|out| out.get_ref().sync_all())?;
        draft.persist(&self.target).map_err(|cause| Error::file(&self.target, cause))
    }
}
