//! The Check view: what a proof shows, or why it is rejected.

use super::call::Call;
use super::upload;
use avoider_library::{Error, Evidence, Result, text};
use serde_json::{Value, json};

/// A failed check and a limit are answers. Only a file that cannot be read is an error.
pub fn verify(call: &Call) -> Result<Value> {
    upload::check(call.body, "proof")?;
    match avoider_check::verify(call.body, call.body.len() as u64, &call.limits.start()) {
        Ok(verified) => Ok(json!({
            "outcome": if verified.evidence == Evidence::Proof { "proved" } else { "played" },
            "lines": Vec::from_iter(text::verify(&verified).lines()),
            "verified": verified,
        })),
        Err(Error::Check(cause)) => Ok(json!({ "outcome": "rejected", "lines": [cause] })),
        Err(Error::Limit(cause)) => Ok(json!({ "outcome": "unknown", "lines": [cause] })),
        Err(error) => Err(error),
    }
}
