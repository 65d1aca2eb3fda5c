//! Plain text: lines of names, or a printed list.

use super::lines::list;
use super::listing::{Holds, Listing, Warnings};
use super::text::data;
use super::{printed, row_signs, tell_tales};
use crate::Result;

/// Reads a plain file, and points out any sign that it is in some other format.
pub(super) fn read(text: &str, holds: Holds, warnings: &mut Warnings) -> Result<Listing> {
    tell_tales::refuse_other_format(text)?;
    let mut listing = match printed::read(text, holds, warnings)? {
        Some(listing) => listing,
        None => list(text, holds, warnings)?,
    };
    let has_sign = data(text).next().is_some_and(|(_, line)| line.contains(" -- "));
    if holds == Holds::Graph && !has_sign {
        tell_tales::skip_heading(&mut listing, warnings);
    }
    row_signs::look(&listing, holds, warnings)?;
    Ok(listing)
}

/// Reads lines of names, whatever they look like.
pub(super) fn read_as_written(
    text: &str,
    holds: Holds,
    warnings: &mut Warnings,
) -> Result<Listing> {
    let listing = list(text, holds, warnings)?;
    tell_tales::warn_of_column_heads(&listing, warnings);
    Ok(listing)
}
