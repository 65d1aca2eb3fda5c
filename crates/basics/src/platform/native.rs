//! The clock, stack and memory of an operating system.

use std::io;
use std::ops::{Deref, DerefMut};
use std::sync::OnceLock;
pub use std::time::Instant;

/// Does some work with at least so many bytes of stack.
pub fn with_stack<T>(bytes: usize, work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(bytes, bytes, work)
}

/// What the machine has free, or what is left in this process's cgroups if that is less.
pub fn available_memory() -> u64 {
    static BYTES: OnceLock<u64> = OnceLock::new();
    *BYTES.get_or_init(|| {
        let Ok(mut system) = sysinfo::System::new() else { return u64::MAX };
        system.refresh_memory();
        // On macOS what is called available includes the active pages of other programs.
        let unused = system.total_memory().saturating_sub(system.used_memory());
        let groups = std::fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
        super::cgroup::left("/sys/fs/cgroup".as_ref(), &groups)
            .min(unused)
            .min(system.available_memory())
    })
}

/// The machine's name, as part of a file's.
pub fn host_name() -> String {
    sysinfo::System::host_name()
        .unwrap_or_default()
        .replace(|c: char| !c.is_ascii_alphanumeric(), "_")
}

/// A large array, in a mapping of its own.
pub struct Words(memmap2::MmapMut);

impl Words {
    /// So many words, all 0.
    pub fn zeroed(words: usize) -> io::Result<Words> {
        let map = memmap2::MmapMut::map_anon(words.saturating_mul(8))?;
        // Only advice: the array works the same without it.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Words(map))
    }
}

impl Deref for Words {
    type Target = [u64];

    #[inline]
    fn deref(&self) -> &[u64] {
        bytemuck::cast_slice(&self.0)
    }
}

impl DerefMut for Words {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u64] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}
