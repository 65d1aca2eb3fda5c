//! The clock, stack and memory of WebAssembly. `crates/wasm` is the other half.

use std::io;
use std::ops::{Deref, DerefMut};
use std::time::Duration;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Milliseconds, on a clock that never goes back.
    safe fn now() -> f64;
}

/// A reading of the host's clock. The standard library has none here.
#[derive(Clone, Copy)]
pub struct Instant(f64);

impl Instant {
    pub fn now() -> Instant {
        Instant(now())
    }

    pub fn elapsed(&self) -> Duration {
        Duration::from_secs_f64((now() - self.0).max(0.0) / 1e3)
    }
}

/// The stack cannot grow, so the module is linked with the most that is ever asked for.
pub fn with_stack<T>(_bytes: usize, work: impl FnOnce() -> T) -> T {
    work()
}

/// A browser does not say what it has free, so this is only for a job that was given no limit.
pub fn available_memory() -> u64 {
    512 << 20
}

pub fn host_name() -> String {
    "browser".into()
}

/// A large array. A refusal is an error, where `vec!` would end the module.
pub struct Words(Box<[u64]>);

impl Words {
    pub fn zeroed(words: usize) -> io::Result<Words> {
        let zeroed = bytemuck::try_zeroed_slice_box(words);
        zeroed.map(Words).map_err(|()| io::ErrorKind::OutOfMemory.into())
    }
}

impl Deref for Words {
    type Target = [u64];

    #[inline]
    fn deref(&self) -> &[u64] {
        &self.0
    }
}

impl DerefMut for Words {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u64] {
        &mut self.0
    }
}
