//! Fixes the module's stack and the most memory that it can have.

/// What `limits::with_stack` asks for on the largest board. Only the part in use costs anything.
const STACK_BYTES: u64 = 64 << 20;
/// The browser holds the module to this, whatever a job does. `site/engine/routes.js` names it.
const MOST_BYTES: u64 = 1 << 30;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        // Rust puts the stack first, so one that overflows traps instead of overwriting data.
        println!("cargo::rustc-link-arg=-zstack-size={STACK_BYTES}");
        println!("cargo::rustc-link-arg=--max-memory={MOST_BYTES}");
    }
}
