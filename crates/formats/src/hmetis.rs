//! Hypergraphs for hMETIS and from the PACE challenge. Elements count from 1.
//!
//! hMETIS opens with `SETS ELEMENTS` and an optional code: 1 puts a weight before each set, 10 adds
//! a line with each element's weight, and 11 does both. PACE opens with `p hs ELEMENTS SETS`,
//! or with `p htd` if each set has its own number in front.

use super::dimacs::{count, member, statements};
use super::listing::Listing;
use super::reader::{Holds, Reader};
use avoider_basics::names::counted;
use avoider_basics::{Result, bail, ensure};

pub(super) fn read(text: &str, reader: &Reader) -> Result<Listing> {
    reader.require(Holds::Sets)?;
    let mut lines = statements(text);
    let (first, words) = lines.next().unwrap_or((1, Vec::new()));
    let (format, sets, elements, code) = match words[..] {
        ["p", "hs", elements, sets] => ("PACE", sets, elements, "0"),
        ["p", "htd", elements, sets] => ("PACE", sets, elements, "1"),
        [sets, elements] => ("hMETIS", sets, elements, "0"),
        [sets, elements, code @ ("0" | "1" | "10" | "11")] => ("hMETIS", sets, elements, code),
        _ => bail!(
            Input,
            "line {first}: a hypergraph opens with `SETS ELEMENTS` and perhaps the code 1, 10 or 11, or with `p hs ELEMENTS SETS`; for a set a line, use --format text"
        ),
    };
    let sets = count(first, sets)?;
    let elements = count(first, elements)?;
    let mut listing = Listing::from_one(format, elements, reader)?;
    let set_weights = usize::from(matches!(code, "1" | "11"));
    let weight_lines = if matches!(code, "10" | "11") { elements } else { 0 };
    let mut found = 0;
    for (line, words) in lines {
        found += 1;
        if found <= sets {
            let members = words[set_weights..].iter().map(|word| member(line, word, elements));
            let members = members.collect::<Result<Vec<u32>>>()?;
            ensure!(!members.is_empty(), Input, "line {line}: there is a weight but no set");
            listing.push(line, &members)?;
        } else if found - sets <= weight_lines {
            ensure!(words.len() == 1, Input, "line {line}: an element's weight is one number");
        }
    }
    ensure!(
        found == sets.saturating_add(weight_lines),
        Input,
        "line {first} announces {} and {}, but there are {}; correct the counts, or for a set a line use --format text",
        counted(sets, "set"),
        counted(weight_lines, "weight line"),
        counted(found, "line")
    );
    Ok(listing)
}
