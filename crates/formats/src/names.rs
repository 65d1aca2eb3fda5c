//! Gives each of the user's names a number, and decides when two spellings are one name.

use super::listing::Listing;
use super::reader::Reader;
use super::text::{is_separator, unquoted};
use avoider_basics::names::quoted;
use avoider_basics::room::check_count;
use avoider_basics::{Result, bail, ensure};
use avoider_families::labels::Label;
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use unicode_normalization::{UnicodeNormalization, is_nfc};

/// Makes a [`Listing`] from rows of names.
pub struct Lister {
    listing: Listing,
    numbers: FxHashMap<Box<str>, u32>,
    /// Whether a row may name only what has been declared.
    closed: bool,
    row: Vec<u32>,
}

impl Lister {
    /// `format` is what the user is told was read, and `unit` what the places of rows count.
    pub fn new(format: &'static str, unit: &'static str, reader: &Reader) -> Lister {
        Lister {
            listing: Listing::new(format, unit, reader),
            numbers: FxHashMap::default(),
            closed: false,
            row: Vec::new(),
        }
    }

    /// Puts names on the board, before any row is added. Rows may still bring others.
    pub fn declare(&mut self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<()> {
        names.into_iter().try_for_each(|name| self.number(name.as_ref()).map(drop))?;
        self.listing.declared = Some(self.numbers.len());
        Ok(())
    }

    /// Declares the vertices of a format in which they are distinct by their being listed.
    pub(super) fn declare_distinct(&mut self, names: &[impl AsRef<str>]) -> Result<()> {
        for (index, name) in names.iter().map(AsRef::as_ref).enumerate() {
            ensure!(
                self.number(name)? as usize == index,
                Input,
                "{} is listed twice; 3, 3.0 and \"3\" are one name",
                quoted(name)
            );
        }
        self.listing.declared = Some(names.len());
        Ok(())
    }

    /// From here on, a row may name only what has been declared.
    pub fn close(&mut self) {
        self.closed = true;
    }

    /// Adds an edge or a set.
    pub fn row(
        &mut self,
        place: usize,
        names: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<()> {
        self.row.clear();
        for name in names {
            let number = self.number(name.as_ref())?;
            ensure!(
                !self.closed || (number as usize) < self.listing.declared.unwrap_or(0),
                Input,
                "{}: {} is not on the board",
                self.listing.at(place),
                quoted(name.as_ref())
            );
            self.row.push(number);
        }
        self.listing.push(place, &self.row)
    }

    pub(super) fn knows(&self, name: &str) -> bool {
        self.numbers.contains_key(&*spelling(name))
    }

    fn number(&mut self, name: &str) -> Result<u32> {
        let name = spelling(name);
        if let Some(&number) = self.numbers.get(&*name) {
            return Ok(number);
        }
        let number = self.numbers.len();
        check_count(number + 1, "names")?;
        self.listing.room.take(1, 224 + 3 * name.len() as u64)?;
        self.listing.labels.push(Label::from(&*name));
        self.numbers.insert(name.into(), number as u32);
        Ok(number as u32)
    }

    /// The listing, with each name as it was given.
    pub fn finish(self) -> Listing {
        self.listing
    }

    /// The listing of typed names, which lose the quotes that were needed or that all of them have.
    pub(super) fn finish_unquoted(mut self) -> Result<Listing> {
        let all_quoted = self.numbers.keys().all(|name| unquoted(name).is_some());
        let mut bare_names = rustc_hash::FxHashSet::default();
        for label in &mut self.listing.labels {
            let Label::Text(name) = &*label else { continue };
            let Some(inner) = unquoted(name) else { continue };
            let bare =
                if name.starts_with('"') { inner.replace("\"\"", "\"") } else { inner.into() };
            let also_bare = !all_quoted && self.numbers.contains_key(&*bare);
            if also_bare || !bare_names.insert(bare.clone()) {
                bail!(
                    Input,
                    "{} is written both with and without quotes, or with two kinds; write it one way",
                    quoted(&bare)
                );
            }
            if all_quoted || bare.contains(is_separator) || bare.starts_with(['#', '%']) {
                *label = Label::from(bare.as_str());
            }
        }
        Ok(self.listing)
    }
}

/// Many programs write 3 as 3.0. An accent may be one character or two, and looks the same.
fn spelling(name: &str) -> Cow<'_, str> {
    let name = name.strip_suffix(".0").filter(|whole| whole.parse::<i64>().is_ok()).unwrap_or(name);
    if name.is_ascii() || is_nfc(name) { name.into() } else { String::from_iter(name.nfc()).into() }
}
