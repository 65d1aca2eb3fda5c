//! A file that the person has opened.

use crate::Result;
use avoider_core::{bail, ensure};
use serde::Deserialize;

#[derive(Deserialize)]
struct Header {
    format: String,
}

/// Refuses a file of some other kind in plain words. `wanted` is `record` or `proof`.
pub fn check(bytes: &[u8], wanted: &str) -> Result<()> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let first = bytes.trim_ascii_start().split(|&byte| byte == b'\n').next().unwrap_or_default();
    let header = serde_json::from_slice::<Header>(first);
    ensure!(
        header.is_ok_and(|header| header.format.starts_with("avoider-")),
        Input,
        "this is not a {wanted}: its first line is not the header of one"
    );
    if let Err(cause) = str::from_utf8(bytes) {
        let line = bytes[..cause.valid_up_to()].split(|&byte| byte == b'\n').count();
        bail!(Input, "the file is damaged: line {line} is not text");
    }
    Ok(())
}
