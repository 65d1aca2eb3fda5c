//! A file that the person has opened.

use avoider_basics::{bail, ensure};
use avoider_library::Result;
use avoider_library::verify::has_header;
use serde_json::Value;

/// Refuses a file of some other kind in plain words. `wanted` is `record` or `proof`.
pub fn check(bytes: &[u8], wanted: &str) -> Result<()> {
    let header = bytes
        .split(|&byte| byte == b'\n')
        .next()
        .and_then(|line| serde_json::from_slice::<Value>(line).ok());
    ensure!(
        header.is_none_or(|header| header["format"] != "avoider-checkpoint"),
        Input,
        "this is a checkpoint, which holds the progress of a search and is no {wanted}; `avoider solve --checkpoint` goes on from it"
    );
    ensure!(
        has_header(bytes),
        Input,
        "this is not a {wanted}: its first line is not the header of one"
    );
    if let Err(cause) = str::from_utf8(bytes) {
        let line = bytes[..cause.valid_up_to()].split(|&byte| byte == b'\n').count();
        bail!(Input, "the file is damaged: line {line} is not text");
    }
    Ok(())
}
