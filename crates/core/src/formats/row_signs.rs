//! The signs that show in rows of names, once a file has been read as such.

use super::listing::{Holds, Listing, Row, Warnings};
use super::tell_tales::{AS_WRITTEN, text, value};
use crate::labels::Label;
use crate::names::quoted;
use crate::{Result, bail};
use rustc_hash::{FxHashMap, FxHashSet};

/// What other heads of columns start with.
const HEAD_WORDS: &str = "u v node vertex source target from to src dst dest head tail start end \
    edge set element elem item member name id col column var first second third";

/// What was seen: the place, if it has one, and the words for it.
type Sign = Option<(Option<usize>, String)>;

/// The signs that get a warning.
const SIGNS: [fn(&Rows, Holds) -> Sign; 10] = [
    counts,
    heading,
    running_index,
    leading_sizes,
    final_zeros,
    exponent,
    two_spellings,
    stray_word,
    single_names,
    no_sets,
];

/// Looks for every sign in rows of names. A declared board has settled what the names are.
pub(super) fn look(listing: &Listing, holds: Holds, warnings: &mut Warnings) -> Result<()> {
    look_for_matrix(listing, holds, warnings)?;
    let rows = Rows::of(listing);
    let signs = if listing.declared.is_some() { &SIGNS[SIGNS.len() - 1..] } else { &SIGNS[..] };
    for (place, sign) in signs.iter().filter_map(|sign| sign(&rows, holds)) {
        let place = place.map(|place| format!("{}: ", listing.at(place))).unwrap_or_default();
        warnings.add(|| format!("{place}{sign}; {AS_WRITTEN}"));
    }
    Ok(())
}

/// Refuses a matrix of zeros and ones, and warns of a repeat in a set, which other matrices have.
pub(super) fn look_for_matrix(
    listing: &Listing,
    holds: Holds,
    warnings: &mut Warnings,
) -> Result<()> {
    let is_bit = |label: &Label| {
        matches!(value(label), Some(0.0 | 1.0))
            || ["true", "false"].iter().any(|word| text(label).eq_ignore_ascii_case(word))
    };
    let is_bits = |row: Row| row.names.iter().all(|&name| is_bit(listing.label(name)));
    let is_wide = |row: Row| row.names.len() > 2;
    if listing.declared.is_none() && listing.rows().all(is_bits) && listing.rows().any(is_wide) {
        bail!(
            Input,
            "this looks like a 0/1 matrix, of adjacency or incidence; list the names in each edge or set instead, or for plain text use --format lines to read it as it is written"
        );
    }
    let mut last_seen = vec![usize::MAX; listing.labels.len()];
    for (index, row) in listing.rows().enumerate().filter(|_| holds == Holds::Sets) {
        let is_repeat =
            |&&name: &&u32| std::mem::replace(&mut last_seen[name as usize], index) == index;
        if let Some(&name) = row.names.iter().find(is_repeat) {
            warnings.add(|| {
                format!(
                    "{}: {} is in the set twice, and counts once; if this is a matrix, or has an index or padding, list only the names in each set",
                    listing.at(row.place),
                    quoted(&listing.label(name).to_string())
                )
            });
            break;
        }
    }
    Ok(())
}

/// A listing, with the number of times that each name is written.
struct Rows<'a> {
    listing: &'a Listing,
    uses: Vec<u32>,
}

impl<'a> Rows<'a> {
    fn of(listing: &'a Listing) -> Rows<'a> {
        let mut uses = vec![0; listing.labels.len()];
        listing.rows().flat_map(|row| row.names).for_each(|&name| uses[name as usize] += 1);
        Rows { listing, uses }
    }

    fn all(&self) -> impl ExactSizeIterator<Item = Row<'a>> + Clone + use<'a> {
        self.listing.rows()
    }

    fn count(&self) -> usize {
        self.all().len()
    }

    fn is_lone(&self, name: u32) -> bool {
        self.uses[name as usize] == 1
    }

    fn numbers(&self, row: Row) -> Option<Vec<i64>> {
        row.names.iter().map(|&name| self.listing.label(name).number()).collect()
    }

    fn number_at(&self, row: Row, at: usize) -> Option<i64> {
        self.listing.label(*row.names.get(at)?).number()
    }

    /// Whether the first column counts the rows, from 0 or from 1.
    fn has_index(&self) -> bool {
        let counts_from = |start: i64| {
            self.all().zip(start..).all(|(row, index)| self.number_at(row, 0) == Some(index))
        };
        self.count() > 2 && (counts_from(0) || counts_from(1))
    }

    /// The first name that passes a test, with its place.
    fn find(&self, test: impl Fn(&Label) -> bool) -> Option<(Option<usize>, String)> {
        let is_used = |&(name, _): &(usize, &Label)| self.uses[name] > 0;
        let mut used = self.listing.labels.iter().enumerate().filter(is_used);
        let (name, label) = used.find(|(_, label)| test(label))?;
        let row = self.all().find(|row| row.names.contains(&(name as u32)))?;
        Some((Some(row.place), quoted(&label.to_string())))
    }
}

/// A first row that gives the number of the other rows, of the names in them, or both.
fn counts(rows: &Rows, holds: Holds) -> Sign {
    let first = rows.all().next()?;
    let others = rows.count() as i64 - 1;
    let lone = first.names.iter().filter(|&&name| rows.is_lone(name)).count();
    let names = (rows.uses.iter().filter(|&&uses| uses > 0).count() - lone) as i64;
    // Edges may be listed both ways, and hMETIS may add a line for each element.
    let fits = |n: i64, m: i64| {
        let doubled = holds == Holds::Graph && m.checked_mul(2) == Some(others);
        n >= names
            && (m == others
                || doubled
                || first.names.len() == 3 && m.checked_add(n) == Some(others))
    };
    let is_count = match rows.numbers(first)?[..] {
        [a] => rows.all().any(|row| row.names.len() > 1) && (a == others || a >= names),
        [a, b] => fits(a, b) || fits(b, a),
        [a, b, c] => [0, 1, 10, 11].contains(&c) && fits(b, a) || a == b && fits(a, c),
        _ => false,
    };
    let sign = "it is read as names, but may be counts of the lines or names below; if so, delete it, or for hMETIS use --format hgr";
    (others > 1 && is_count).then(|| (Some(first.place), sign.into()))
}

/// A first or last row of names that no other row has, and that are unlike the others.
fn heading(rows: &Rows, holds: Holds) -> Sign {
    let stem = |name: &u32| {
        let letters =
            text(rows.listing.label(*name)).trim_start_matches(|c: char| !c.is_alphabetic());
        letters.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default()
    };
    let is_word = |name: &u32| stem(name).chars().nth(1).is_some();
    let is_head = |name: &u32| {
        HEAD_WORDS.split_whitespace().any(|head| stem(name).eq_ignore_ascii_case(head))
    };
    // Titles and totals may take a few lines.
    let margin = (rows.count() / 3).clamp(1, 5);
    let inner = rows.all().skip(margin).take(rows.count().saturating_sub(2 * margin).max(1));
    let inner = inner.flat_map(|row| row.names);
    let first = rows.all().next()?;
    let last = rows.all().skip(2).last();
    let others = rows.all().skip(1).flat_map(|row| row.names);
    let has_lone_word =
        |row: &Row| row.names.iter().any(|name| is_word(name) && rows.is_lone(*name));
    let is_lone = first.names.iter().all(|&name| rows.is_lone(name));
    let stems = || FxHashSet::from_iter(others.clone().map(stem));
    let are_heads = is_lone
        && first.names.iter().all(is_head)
        && (holds == Holds::Graph
            || first.names.iter().any(|name| is_word(name) || stem(name) == "V"))
        && stems().is_disjoint(&first.names.iter().map(stem).collect());
    let above_numbers = first.names.iter().all(|name| !stem(name).is_empty())
        && others.clone().all(|name| stem(name).is_empty());
    let second = rows.all().nth(1)?;
    let stands_apart = is_lone
        && has_lone_word(&first)
        && second.place > first.place + 1
        && last.is_some_and(|last| last.place - second.place == rows.count() - 2);
    let row = if are_heads || above_numbers || stands_apart {
        first
    } else {
        [first]
            .into_iter()
            .chain(last)
            .find(has_lone_word)
            .filter(|_| !inner.clone().any(is_word))?
    };
    Some((
        Some(row.place),
        "it is read as names; if it is a heading or a note, start it with #".into(),
    ))
}

/// A first column that counts the rows. Shifts of one set have it by nature, and so have sorted
/// sets that share those names.
fn running_index(rows: &Rows, holds: Holds) -> Sign {
    if holds == Holds::Graph || !rows.has_index() || rows.all().any(|row| row.names.len() < 2) {
        return None;
    }
    let period = rows.count() as i128;
    let shape = |row: Row| {
        let numbers = rows.numbers(row)?;
        let offsets = numbers.iter().map(|&number| i128::from(number) - i128::from(numbers[0]));
        Some(Vec::from_iter(offsets.map(|offset| offset.rem_euclid(period))))
    };
    let first = rows.all().next().and_then(shape);
    let are_shifts = first.is_some() && rows.all().all(|row| shape(row) == first);
    let are_sorted = rows.all().all(|row| rows.numbers(row).is_some_and(|set| set.is_sorted()));
    let are_shared = rows.all().any(|row| !rows.is_lone(row.names[0]));
    let sign = "the first column counts the rows, and is read as an element of each set; if it is an index, delete it";
    (!(are_shifts || are_sorted && are_shared)).then(|| (None, sign.into()))
}

/// Each row opens with the number of names after it, as in the OR-Library.
fn leading_sizes(rows: &Rows, holds: Holds) -> Sign {
    let has_size = |row: Row| rows.number_at(row, 0) == Some(row.names.len() as i64 - 1);
    let sign = "each set opens with its size, which is read as an element";
    (holds == Holds::Sets && rows.count() > 2 && rows.all().all(has_size))
        .then(|| (None, sign.into()))
}

/// Each row ends in 0, as the clauses of a formula do.
fn final_zeros(rows: &Rows, holds: Holds) -> Sign {
    let ends_in_zero = |row: Row| rows.number_at(row, row.names.len().max(2) - 1) == Some(0);
    let sign = "each set ends in 0, which is read as an element";
    (holds == Holds::Sets && rows.count() > 2 && rows.all().all(ends_in_zero))
        .then(|| (None, sign.into()))
}

/// R and spreadsheets write round or long numbers so, and may lose digits on the way.
fn exponent(rows: &Rows, _: Holds) -> Sign {
    let (place, name) = rows.find(|label| {
        value(label).is_some()
            && ["e+", "E+", "e-", "E-"].iter().any(|sign| text(label).contains(sign))
    })?;
    Some((place, format!("{name} is a number in exponent form, and is read as a name of its own")))
}

/// One number written in two ways, such as 3 and 03.
fn two_spellings(rows: &Rows, _: Holds) -> Sign {
    let labels = &rows.listing.labels;
    let bits = |label: &Label| value(label).map(|value| (value + 0.0).to_bits());
    let unusual = labels.iter().filter(|label| label.number().is_none());
    let unusual = FxHashMap::from_iter(unusual.filter_map(|label| Some((bits(label)?, label))));
    let twin = |label: &Label| unusual.get(&bits(label)?).copied().filter(|&twin| twin != label);
    let other = quoted(&labels.iter().find_map(twin)?.to_string());
    let (place, name) = rows.find(|label| twin(label).is_some())?;
    Some((
        place,
        format!("{name} and {other} are read as two names; if they are one, write it one way"),
    ))
}

/// A word that is more likely to be punctuation, the number of an item or a blank cell than a name.
fn stray_word(rows: &Rows, _: Holds) -> Sign {
    let (place, name) = rows.find(|label| {
        let word = text(label);
        let numbers_item = word.ends_with(['.', ')', ']'])
            && word.trim_matches(['.', '(', ')', '[', ']']).parse::<u32>().is_ok();
        let is_list = word.starts_with(['[', '{']) && word.contains(", ");
        let strays = "= - * | : @ -> <-> // % ... … NA N/A #N/A NaN nan NULL None <NA>";
        numbers_item || is_list || strays.split(' ').any(|stray| stray == word)
    })?;
    Some((place, format!("{name} is read as a name")))
}

fn single_names(rows: &Rows, holds: Holds) -> Sign {
    let are_single = rows.count() > 0 && rows.all().all(|row| row.names.len() == 1);
    (holds == Holds::Sets && are_single)
        .then(|| (None, "each line is read as a set of one element".into()))
}

fn no_sets(rows: &Rows, holds: Holds) -> Sign {
    (holds == Holds::Sets && rows.count() == 0).then(|| (None, "there are no losing sets".into()))
}

/// Warns of the heads 0, 1, 2 that pandas gives to columns, if no other row has 0.
pub(super) fn warn_of_numbered_columns(listing: &Listing, warnings: &mut Warnings) {
    let rows = Rows::of(listing);
    let Some(first) = listing.rows().next().filter(|first| first.names.len() > 1) else { return };
    let width = listing.rows().map(|row| row.names.len()).max().unwrap_or(0);
    let counts_columns = rows.numbers(first) == Some(Vec::from_iter(0..width as i64));
    if counts_columns && rows.count() > 2 && rows.is_lone(first.names[0]) && !rows.has_index() {
        let line = first.place;
        warnings.add(|| {
            format!("line {line}: it is read as names, but may be the heads of the columns; {AS_WRITTEN}")
        });
    }
}
