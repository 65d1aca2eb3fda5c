//! The hidden files in which outputs are written. None outlives its process for long, however that ends.
//!
//! A draft is locked while its process lives. The first draft that a process makes in a folder clears away the
//! unlocked ones there. Locks may not reach across machines, so each machine clears only its own.

use avoider_basics::platform;
use std::collections::BTreeSet;
use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use tempfile::TempPath;

struct Drafts {
    /// Those that are being written.
    open: BTreeSet<PathBuf>,
    /// The folders that have been cleared.
    cleared: BTreeSet<PathBuf>,
}

fn drafts() -> MutexGuard<'static, Drafts> {
    static DRAFTS: Mutex<Drafts> =
        Mutex::new(Drafts { open: BTreeSet::new(), cleared: BTreeSet::new() });
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Deletes the drafts that are being written, and then ends the process.
pub fn discard_and(end: impl FnOnce()) {
    let drafts = drafts();
    drafts.open.iter().for_each(|draft| drop(std::fs::remove_file(draft)));
    end()
}

/// Notes that a draft is gone, or has taken its target's place.
pub fn forget(draft: &Path) {
    drafts().open.remove(draft);
}

/// A new draft in this folder.
pub fn create(folder: &Path) -> io::Result<(File, TempPath)> {
    let mut drafts = drafts();
    let prefix = format!(".avoider-{}-", platform::host_name());
    if drafts.cleared.insert(folder.into()) {
        clear(folder, &prefix, &drafts.open);
    }
    loop {
        let draft = tempfile::Builder::new()
            .prefix(&prefix)
            .make_in(folder, |path| File::create_new(path))?;
        // Another process may have come upon it before it was locked.
        if !matches!(draft.as_file().try_lock(), Err(TryLockError::WouldBlock))
            && draft.path().exists()
        {
            drafts.open.insert(draft.path().into());
            return Ok(draft.into_parts());
        }
    }
}

fn clear(folder: &Path, prefix: &str, open: &BTreeSet<PathBuf>) {
    /// The random end of a draft's name. A longer one belongs to a machine with a longer name.
    const RANDOM_LENGTH: usize = 6;
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let is_draft = entry
            .file_name()
            .to_string_lossy()
            .strip_prefix(prefix)
            .is_some_and(|end| end.len() == RANDOM_LENGTH);
        if is_draft
            && !open.contains(&entry.path())
            && let Ok(file) = File::options().append(true).open(entry.path())
            && file.try_lock().is_ok()
        {
            let _ = std::fs::remove_file(entry.path());
        }
    }
}
