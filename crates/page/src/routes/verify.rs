//! The Check view: what a proof shows, or why it is rejected.

use super::call::Call;
use super::upload;
use avoider_library::{Error, Evidence, Result, text};
use serde_json::{Value, json};

/// A line that is not even JSON is called damaged, whatever a parser says of it.
fn in_plain_words(cause: String, file: &[u8]) -> String {
    let text = String::from_utf8_lossy(file);
    let number =
        cause.strip_prefix("line ").and_then(|rest| rest.split(':').next()?.parse::<usize>().ok());
    let line = number.and_then(|number| text.lines().nth(number.checked_sub(1)?));
    let is_parsers = [
        "missing field",
        "unknown field",
        "unknown variant",
        "invalid type",
        "invalid value",
        "invalid length",
        "did not match",
    ];
    match (
        number,
        line.map(|line| serde_json::from_str::<Value>(line.trim_start_matches('\u{feff}'))),
    ) {
        (Some(number), Some(Err(fault))) if fault.is_eof() => {
            format!("line {number} breaks off, so the file was cut short")
        }
        (Some(number), Some(Err(_))) => format!("line {number} is damaged, and cannot be read"),
        (Some(number), _) if is_parsers.iter().any(|words| cause.contains(words)) => {
            format!("line {number} does not have the parts that a line of a proof has")
        }
        _ => cause,
    }
}

/// A failed check and a limit are answers. Only a file that cannot be read is an error.
pub fn verify(call: &Call) -> Result<Value> {
    upload::check(call.body, "proof")?;
    match avoider_check::verify(call.body, call.body.len() as u64, &call.limits.start()) {
        Ok(verified) => Ok(json!({
            "outcome": if verified.evidence == Evidence::Proof { "proved" } else { "played" },
            "lines": Vec::from_iter(text::verify(&verified).lines()),
            "verified": verified,
        })),
        Err(Error::Check(cause)) => {
            Ok(json!({ "outcome": "rejected", "lines": [in_plain_words(cause, call.body)] }))
        }
        Err(Error::Limit(cause)) => Ok(json!({ "outcome": "unknown", "lines": [cause] })),
        Err(error) => Err(error),
    }
}
