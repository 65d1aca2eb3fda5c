//! What differs between an operating system and a browser. Both files have the same items.

#[cfg_attr(not(target_family = "wasm"), path = "native.rs")]
#[cfg_attr(target_family = "wasm", path = "browser.rs")]
mod chosen;

#[cfg(not(target_family = "wasm"))]
mod cgroup;

// So that the linter sees it with no WebAssembly toolchain.
#[cfg(all(clippy, not(target_family = "wasm")))]
#[expect(dead_code)]
mod browser;

pub use chosen::{Instant, Words, available_memory, host_name, with_stack};
