//! Doubts about rows of names: a row or a column that stands apart from the rest, and values that are no names.
//!
//! A name is *lone* if no other row has it. The sets or edges of a game mostly share their names, and those
//! have one *form*. Heads, titles, counts, labels and remarks are lone or of another form.

use super::names::{Form, Name};
use crate::listing::Listing;
use crate::reader::{Holds, Reader};
use avoider_basics::Result;
use rustc_hash::{FxHashMap, FxHashSet};

/// What heads of columns start with.
const HEAD_WORDS: &str = "u v node vertex source target from to src dst dest head tail start end left right edge set \
    element elem item member player name id col column var first second third";

/// The row's index, and the cause with its way out.
type Doubt = Option<(usize, String)>;
type Rule = fn(&Table) -> Doubt;

struct Table<'a> {
    rows: Vec<&'a [u32]>,
    names: Vec<Name<'a>>,
    /// The way to leave out the first row.
    skip: String,
    has_cells: bool,
    are_sets: bool,
}

/// Doubts rows that a person may have typed, or that come from the cells of a table.
pub fn typed_rows(listing: &Listing, has_cells: bool, reader: &Reader) -> Result<()> {
    if listing.rows().len() == 0 && listing.declared.is_none() {
        return reader.doubt("there are no sets or edges; check that it is the right file");
    }
    let rules = [matrix, spellings, counts, heads, notes, columns, padding, repeat, not_split];
    look(listing, has_cells, reader, &rules)
}

/// Doubts lists that a program has made, which may have been the rows of an array.
pub fn data_rows(listing: &Listing, reader: &Reader) -> Result<()> {
    look(listing, false, reader, &[matrix, spellings, padding, repeat])
}

fn look(listing: &Listing, has_cells: bool, reader: &Reader, rules: &[Rule]) -> Result<()> {
    let Some(first) = listing.rows().next().filter(|_| reader.doubts()) else { return Ok(()) };
    let rows = Vec::from_iter(listing.rows().map(|row| row.names));
    let mut names = Vec::from_iter(listing.labels.iter().map(Name::of));
    // Heads may stand again midway, and are lone all the same.
    let distinct = rows.iter().copied().filter(|&row| row != first.names).chain([first.names]);
    distinct.flatten().for_each(|&name| names[name as usize].uses += 1);
    let skip = format!("use --skip-rows {}", first.place);
    let table = Table { rows, names, skip, has_cells, are_sets: reader.holds() == Holds::Sets };
    // A declared board has settled what the names are.
    let rules = if listing.declared.is_some() { &[repeat as Rule] } else { rules };
    let Some((at, doubt)) = rules.iter().find_map(|rule| rule(&table)) else { return Ok(()) };
    let place = listing.at(listing.rows().nth(at).unwrap_or(first).place);
    reader.doubt(format_args!("{place}: {doubt}"))
}

impl<'a> Table<'a> {
    fn names(&self, row: &[u32]) -> impl DoubleEndedIterator<Item = &Name<'a>> + Clone {
        row.iter().map(|&name| &self.names[name as usize])
    }

    fn numbers(&self, row: &[u32]) -> Option<Vec<i64>> {
        self.names(row).map(|name| name.label.number()).collect()
    }

    /// The first row with a name that passes a test, and that name.
    fn find(&self, test: impl Fn(&Name) -> bool) -> Option<(usize, &Name<'a>)> {
        let number = self.names.iter().position(test)?;
        let at = self.rows.iter().position(|row| row.contains(&(number as u32)))?;
        Some((at, &self.names[number]))
    }

    /// Whether the first column counts the rows, as 0, 1, 2 or a, b, c do.
    fn has_index(&self) -> bool {
        let ranks = Vec::from_iter(self.rows.iter().map(|row| self.names(row).next()?.rank()));
        ranks.windows(2).all(|two| two[0].is_some() && two[0].map(|rank| rank + 1) == two[1])
    }
}

/// The width that all these rows have.
fn width<'a>(rows: impl IntoIterator<Item = &'a &'a [u32]>) -> Option<usize> {
    let mut widths = rows.into_iter().map(|row| row.len());
    widths.next().filter(|&width| widths.all(|other| other == width))
}

/// Zeros and ones, perhaps under heads and beside labels.
fn matrix(table: &Table) -> Doubt {
    let is_bits = |row: &&[u32]| {
        table.names(row).filter(|name| name.is_bit()).count() >= row.len().max(4) - 1
    };
    let cause = "this looks like a 0/1 matrix; list the names in each edge or set";
    table.rows[usize::from(table.rows.len() > 2)..].iter().all(is_bits).then(|| (0, cause.into()))
}

/// A first row with the size of the board or the number of rows, whose other numbers describe the rest too.
fn counts(table: &Table) -> Doubt {
    let (&first, rest) = table.rows.split_first().filter(|(_, rest)| rest.len() > 1)?;
    let names =
        (table.names.len() - table.names(first).filter(|name| name.is_lone()).count()) as i64;
    let (rows, size) = (rest.len() as i64, width(rest).map_or(0, |width| width as i64));
    let is_doubled = !table.are_sets && rest.iter().any(|row| row.iter().rev().eq(rest[0]));
    let is_count = |m: i64| m == rows || is_doubled && m == rows / 2;
    let n = match table.numbers(first).filter(|_| size != 1)?[..] {
        [m] if m == rows => names,
        [n] if n >= names => n,
        [n, m] | [m, n] if n >= names && is_count(m) || n == names && m == size && m > 2 => n,
        // hMETIS ends with a code, and may add a line for each element.
        [m, n, 0 | 1 | 10 | 11] if n >= names && (m == rows || m == rows - n) => n,
        [n, m, k] | [m, n, k] | [n, k, m] if n == names && m == rows && [n, size].contains(&k) => n,
        _ => return None,
    };
    let advice = match table.are_sets {
        _ if n == names => &table.skip,
        true => "put `board:` and all the elements in its place, or for hMETIS use --format hgr",
        false => "save the graph with its isolated vertices, as in DIMACS or graph6",
    };
    Some((0, format!("these may be counts of the lines or names below; if so, {advice}")))
}

/// A first row of lone names that is unlike the rest, or the 0, 1, 2 that pandas calls its columns.
fn heads(table: &Table) -> Doubt {
    let first = table.names(table.rows[0]);
    let below = table.rows.iter().filter(|&&row| row != table.rows[0]);
    let rest = below.clone().flat_map(|row| table.names(row));
    let (forms, stems): (FxHashSet<_>, FxHashSet<_>) =
        rest.clone().map(|name| (name.form, name.stem())).unzip();
    // `a b` above `c d` goes on through the alphabet, and `x y` above `a b` does not.
    let is_new = |name: &Name| !stems.iter().any(|stem| name.is_near(stem, table.rows[0].len()));
    let is_head = |name: &Name| {
        is_new(name) && HEAD_WORDS.split(' ').any(|head| head.eq_ignore_ascii_case(name.stem()))
    };
    let is_sentence = table.rows.len() > 2
        && first.clone().any(|name| name.form == Form::Word)
        && width(below.clone()).is_some_and(|width| width != table.rows[0].len());
    let is_apart = first.clone().all(Name::is_lone)
        && (first.clone().all(|name| !forms.contains(&name.form))
            || first.clone().all(is_head)
            || is_sentence
            || first.clone().any(is_new) && !rest.clone().all(Name::is_lone));
    // Their 0 is in no other row, or they spoil a game in which all names are used equally.
    let uses_below =
        |name: &Name| name.uses - u32::from(first.clone().any(|head| head.label == name.label));
    let uses = FxHashSet::from_iter(rest.map(uses_below));
    let widest = table.rows.iter().map(|row| row.len() as i64).max()?;
    let are_numbered = table.has_cells
        && table.numbers(table.rows[0]) == Some(Vec::from_iter(0..widest))
        && uses.iter().any(|&uses| uses > 1)
        && (first.clone().next()?.is_lone()
            || uses.len() == 1 && below.count() + 1 == table.rows.len())
        && !table.has_index();
    let cause = format!("this may be a title or the heads of columns; if so, {}", table.skip);
    (!forms.is_empty() && (is_apart || are_numbered)).then_some((0, cause))
}

/// Rows with words among shorter names, with letters among numbers, or with nothing but lone words. Each has a
/// lone name or a width of its own, as sections and totals do.
fn notes(table: &Table) -> Doubt {
    let apart = |is_marked: &dyn Fn(&[u32]) -> bool, needs_width: bool| {
        let (marked, plain): (Vec<&[u32]>, Vec<_>) =
            table.rows.iter().partition(|row| is_marked(row));
        let has_lone =
            |row: &[u32]| table.names(row).any(|name| name.is_lone() && name.form >= Form::Letter);
        let size = width(&plain);
        let is_apart = |row: &&[u32]| {
            size.is_some_and(|size| size != row.len()) || !needs_width && has_lone(row)
        };
        let at = table.rows.iter().position(|row| is_marked(row));
        at.filter(|_| !plain.is_empty() && marked.iter().all(is_apart))
    };
    let has = |least: Form| move |row: &[u32]| table.names(row).any(|name| name.form >= least);
    let is_lone_words = |row: &[u32]| has(Form::Word)(row) && table.names(row).all(Name::is_lone);
    let at = apart(&has(Form::Word), false)
        .or(apart(&has(Form::Letter), false))
        .or(apart(&is_lone_words, true))?;
    let advice = if at == 0 { &table.skip } else { "start each such line with #" };
    let cause = "this is unlike the other lines, and may be a title or a note";
    Some((at, format!("{cause}; if so, {advice}")))
}

/// A first or last column that shares no name with the others and is unlike them, or that counts or measures
/// the rows.
fn columns(table: &Table) -> Doubt {
    let rows = &table.rows;
    if !table.are_sets || rows.len() < 2 || rows.iter().any(|row| row.len() < 2) {
        return None;
    }
    let is_apart = |is_first: bool| {
        let split = if is_first { <[u32]>::split_first } else { <[u32]>::split_last };
        let (cells, others): (FxHashSet<u32>, Vec<&[u32]>) =
            rows.iter().filter_map(|row| split(row)).map(|(&cell, rest)| (cell, rest)).unzip();
        let column = || cells.iter().map(|&name| table.names[name as usize].form);
        let names = others.iter().flat_map(|row| table.names(row));
        let forms = FxHashSet::from_iter(names.clone().map(|name| name.form));
        let (are_shared, is_wide) = (!names.clone().all(Name::is_lone), width(&others) != Some(1));
        let are_labels = cells.len() == rows.len().max(3)
            && (is_first && table.has_index() || column().all(|form| form >= Form::Code));
        others.iter().copied().flatten().all(|name| !cells.contains(name))
            && (column().all(|form| !forms.contains(&form)) && (are_shared || is_wide)
                || are_labels && are_shared && is_wide)
    };
    // Shifts of one set count their rows by nature, and so do sorted sets that share those names.
    let shape = |row: &[u32]| {
        table.numbers(row).map(|set| {
            Vec::from_iter(set.iter().map(|e| e.wrapping_sub(set[0]).rem_euclid(rows.len() as i64)))
        })
    };
    let first = |row: &[u32]| table.names(row).next();
    let is_natural = || {
        rows.iter().all(|row| shape(row).is_some() && shape(row) == shape(rows[0]))
            || rows.iter().all(|row| table.numbers(row).is_some_and(|set| set.is_sorted()))
                && !rows.iter().flat_map(|row| first(row)).all(Name::is_lone)
    };
    let is_index =
        matches!(first(rows[0])?.rank(), Some(0 | 1)) && table.has_index() && !is_natural();
    // Sets of one element are rare, so pairs that start with 1 are no sign.
    let are_sizes = 2 * rows.iter().filter(|row| row.len() > 2).count() > rows.len()
        && rows.iter().all(|row| first(row).and_then(Name::rank) == Some(row.len() as i128 - 1));
    let which = if rows.len() > 2 && (is_index || are_sizes) || is_apart(true) {
        "first"
    } else {
        is_apart(false).then_some("last")?
    };
    let advice = "write only the elements of each set, a set a line";
    Some((0, format!("the {which} column may be an index, a label, a size or a remark; {advice}")))
}

/// A 0, or the only negative number, that does nothing but end rows.
fn padding(table: &Table) -> Doubt {
    let rows = &table.rows;
    let negatives = table.names.iter().filter(|name| matches!(name.rank(), Some(..0))).count();
    let (at, name) = table.find(|name| {
        let is_other = |other: &&Name| other.label != name.label;
        let is_trailing = |row: &&[u32]| {
            table.names(row).take(1).all(|first| is_other(&first))
                && !table.names(row).skip_while(is_other).any(|later| is_other(&later))
        };
        let fills_up = || rows.iter().all(|row| row.len() > 2) || name.uses as usize == rows.len();
        let is_zero = name.rank() == Some(0)
            && table.are_sets
            && (table.has_cells || !name.is_lone())
            && fills_up();
        (is_zero || negatives == 1 && matches!(name.rank(), Some(..0)))
            && rows.iter().all(is_trailing)
    })?;
    let cause = "stands only at the ends of rows, and may be padding; if so, leave it out";
    Some((at, format!("{name} {cause}")))
}

/// A name twice in a set.
fn repeat(table: &Table) -> Doubt {
    let mut last_seen = vec![usize::MAX; table.names.len()];
    table.rows.iter().enumerate().filter(|_| table.are_sets).find_map(|(at, row)| {
        let twice = row.iter().find(|&&name| std::mem::replace(&mut last_seen[name as usize], at) == at)?;
        let name = &table.names[*twice as usize];
        Some((at, format!("{name} is in the set twice, as in a matrix or beside an index or padding; list only the elements")))
    })
}

/// One name in two spellings, or a number as a spreadsheet or a numbered list writes it.
fn spellings(table: &Table) -> Doubt {
    let (whole, texts): (Vec<&Name>, Vec<_>) =
        table.names.iter().partition(|name| name.text.is_empty());
    let spelt =
        FxHashMap::from_iter(texts.into_iter().filter_map(|name| Some((name.meaning()?, name))));
    let twin = |name: &Name| spelt.get(&name.meaning()?).filter(|twin| twin.label != name.label);
    if let Some((at, name)) = table.find(|name| !spelt.is_empty() && twin(name).is_some()) {
        return Some((at, format!("{name} and {} may be one name; write it one way", twin(name)?)));
    }
    let is_rounded = |text: &str| text.contains(['e', 'E']) && text.contains(['+', '-']);
    let is_odd = |text: &str| is_rounded(text) || text.ends_with('.') && !whole.is_empty();
    let (at, name) = table.find(|name| is_odd(name.text) && name.value().is_some())?;
    Some((at, format!("{name} may be rounded, or have a stray point; write each number in full")))
}

/// Sets that have not been cut into their elements: all have one name, or each has a cell that is a list.
fn not_split(table: &Table) -> Doubt {
    let is_whole =
        |row: &&[u32]| row.len() == 1 || table.has_cells && table.names(row).any(Name::is_list);
    let cause = "each whole set would be one name; separate its elements by spaces, or in CSV give each a cell";
    (table.are_sets && table.rows.iter().all(is_whole)).then(|| (0, cause.into()))
}
