//! What the module asks of the JavaScript around it, which is `site/engine/routes.js`.

use serde_json::Value;

mod raw {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        pub fn read(to: *mut u8, length: usize);
        pub safe fn begin(status: u16, is_stream: bool);
        pub fn write(from: *const u8, length: usize);
        pub fn panicked(from: *const u8, length: usize);
    }
}

/// The input of the export that is running.
pub fn read(length: usize) -> Vec<u8> {
    let mut input = vec![0; length];
    // SAFETY: the host writes only within this range.
    unsafe { raw::read(input.as_mut_ptr(), length) };
    input
}

/// Sends a whole reply, with its status as in HTTP.
pub fn reply(status: u16, value: &Value) {
    raw::begin(status, false);
    write(&value.to_string());
}

/// Starts a reply in JSON Lines.
pub fn begin_lines() {
    raw::begin(200, true);
}

/// Sends its next line.
pub fn line(value: &Value) {
    write(&format!("{value}\n"));
}

fn write(text: &str) {
    // SAFETY: the host copies this range before it returns.
    unsafe { raw::write(text.as_ptr(), text.len()) };
}

/// Says why the module is about to trap.
pub fn panicked(message: &str) {
    // SAFETY: as in `write`.
    unsafe { raw::panicked(message.as_ptr(), message.len()) };
}
