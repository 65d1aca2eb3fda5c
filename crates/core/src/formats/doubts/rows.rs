//! Doubts about rows of names: a row or a column that stands apart from the rest, and values that are no names.
//!
//! A name is *lone* if no other row has it. The sets or edges of a game mostly share their names, and those
//! have one *form*. Heads, titles, counts, labels and remarks are lone or of another form.

use crate::Result;
use crate::formats::listing::{Listing, Row};
use crate::formats::reader::{Holds, Reader};
use crate::labels::Label;
use crate::names::quoted;
use rustc_hash::{FxHashMap, FxHashSet};

/// What heads of columns start with.
const HEAD_WORDS: &str = "u v node vertex source target from to src dst dest head tail start end left right edge set \
    element elem item member player name id col column var first second third";

/// The row, and the cause with its way out.
type Doubt<'a> = Option<(Row<'a>, String)>;
type Rule = for<'a> fn(&Rows<'a>) -> Doubt<'a>;

/// Doubts rows that a person may have typed, or that come from a table.
pub fn typed_rows(listing: &Listing, is_table: bool, reader: &Reader) -> Result<()> {
    if listing.rows().len() == 0 && listing.declared.is_none() {
        return reader
            .doubt(format_args!("there are no sets or edges; check that it is the right file"));
    }
    let rules =
        [matrix, spellings, counts, heads, stray_text, extra_column, padding, repeat, not_split];
    look(listing, is_table, reader, &rules)
}

/// Doubts lists that a program has made, which may have been a table's rows.
pub fn data_rows(listing: &Listing, reader: &Reader) -> Result<()> {
    look(listing, false, reader, &[matrix, padding, repeat])
}

/// Doubts just the names, where the format says what is an edge.
pub fn values(listing: &Listing, reader: &Reader) -> Result<()> {
    look(listing, false, reader, &[padding, spellings])
}

fn look(listing: &Listing, is_table: bool, reader: &Reader, rules: &[Rule]) -> Result<()> {
    let Some(first) = listing.rows().next().filter(|_| reader.doubts()) else { return Ok(()) };
    let mut uses = vec![0; listing.labels.len()];
    // Heads may stand again midway, and are lone all the same.
    let distinct = listing.rows().filter(|row| row.names != first.names).chain([first]);
    distinct.flat_map(|row| row.names).for_each(|&name| uses[name as usize] += 1);
    let forms = listing.labels.iter().map(Form::of).collect();
    let rows =
        Rows { listing, first, uses, forms, is_table, are_sets: reader.holds() == Holds::Sets };
    // A declared board has settled what the names are.
    let rules = if listing.declared.is_some() { &[repeat as Rule] } else { rules };
    let Some((row, doubt)) = rules.iter().find_map(|rule| rule(&rows)) else { return Ok(()) };
    reader.doubt(format_args!("{}: {doubt}", listing.at(row.place)))
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Form {
    /// `12`, and anything else without a letter.
    Number,
    /// `0.5`
    Decimal,
    /// `a`
    Letter,
    /// `A`
    Capital,
    /// `a1`
    Code,
    /// `Anna`
    Word,
}

impl Form {
    fn of(label: &Label) -> Form {
        let name = text(label);
        match name.chars().filter(|c| c.is_alphabetic()).count() {
            0 if name.contains('.') => Form::Decimal,
            0 => Form::Number,
            _ if name.contains(|c: char| c.is_ascii_digit()) => Form::Code,
            1 if name.contains(char::is_uppercase) => Form::Capital,
            1 => Form::Letter,
            _ => Form::Word,
        }
    }

    fn has_letters(self) -> bool {
        !matches!(self, Form::Number | Form::Decimal)
    }
}

/// A name's text, or nothing for a whole number.
fn text(label: &Label) -> &str {
    if let Label::Text(text) = label { text } else { "" }
}

fn value(label: &Label) -> Option<f64> {
    label
        .number()
        .map(|number| number as f64)
        .or_else(|| text(label).parse().ok().filter(|value: &f64| value.is_finite()))
}

struct Rows<'a> {
    listing: &'a Listing,
    first: Row<'a>,
    /// How often each name is written.
    uses: Vec<u32>,
    forms: Vec<Form>,
    is_table: bool,
    are_sets: bool,
}

impl<'a> Rows<'a> {
    fn all(&self) -> impl ExactSizeIterator<Item = Row<'a>> + Clone + use<'a> {
        self.listing.rows()
    }

    fn label(&self, name: u32) -> &'a Label {
        self.listing.label(name)
    }

    fn shown(&self, name: u32) -> String {
        quoted(&self.label(name).to_string())
    }

    fn form(&self, name: u32) -> Form {
        self.forms[name as usize]
    }

    fn is_lone(&self, name: u32) -> bool {
        self.uses[name as usize] == 1
    }

    /// The letters that a name starts with.
    fn stem(&self, name: u32) -> &'a str {
        text(self.label(name)).split(|c: char| !c.is_alphabetic()).next().unwrap_or_default()
    }

    fn numbers(&self, row: Row) -> Option<Vec<i64>> {
        row.names.iter().map(|&name| self.label(name).number()).collect()
    }

    /// The first name that passes a test, with its row.
    fn find(&self, test: impl Fn(u32) -> bool) -> Option<(Row<'a>, u32)> {
        let name =
            (0..self.uses.len() as u32).find(|&name| self.uses[name as usize] > 0 && test(name))?;
        Some((self.all().find(|row| row.names.contains(&name))?, name))
    }

    /// Whether the first column counts the rows, as 0, 1, 2 or a, b, c do.
    fn has_index(&self) -> bool {
        let place = |row: Row| match text(self.label(*row.names.first()?)).as_bytes() {
            &[letter] => Some(i128::from(letter)),
            _ => self.label(row.names[0]).number().map(i128::from),
        };
        place(self.first).is_some_and(|start| {
            self.all().zip(start..).all(|(row, index)| place(row) == Some(index))
        })
    }
}

/// The width that all these rows have.
fn width<'a>(rows: impl Iterator<Item = Row<'a>>) -> Option<usize> {
    let mut widths = rows.map(|row| row.names.len());
    widths.next().filter(|&width| widths.all(|other| other == width))
}

/// Zeros and ones, perhaps under heads and beside labels.
fn matrix<'a>(rows: &Rows<'a>) -> Doubt<'a> {
    let is_bit = |&name: &u32| {
        let label = rows.label(name);
        matches!(value(label), Some(0.0 | 1.0))
            || ["true", "false"].iter().any(|word| text(label).eq_ignore_ascii_case(word))
    };
    let mut body = rows.all().skip(usize::from(rows.all().len() > 2));
    let is_matrix = body.all(|row| {
        row.names.iter().filter(|name| is_bit(name)).count() >= row.names.len().max(4) - 1
    });
    is_matrix.then(|| (rows.first, "this looks like a 0/1 matrix, of adjacency or incidence; list the names in each edge or set".into()))
}

/// A first row of numbers that count the other rows, or the names in them.
fn counts<'a>(rows: &Rows<'a>) -> Doubt<'a> {
    let others = rows.all().len() as i64 - 1;
    let lone = rows.first.names.iter().filter(|&&name| rows.is_lone(name)).count();
    let names = (rows.uses.iter().filter(|&&uses| uses > 0).count() - lone) as i64;
    let size = width(rows.all().skip(1)).map(|width| width as i64);
    // Edges may be listed both ways, and hMETIS may add a line for each element.
    let second = rows.all().nth(1)?.names;
    let is_doubled = || !rows.are_sets && rows.all().any(|row| row.names.iter().rev().eq(second));
    let fits = |n: i64, m: i64| {
        n >= names && (m == others || m.checked_mul(2) == Some(others) && is_doubled())
    };
    let n = match rows.numbers(rows.first).filter(|_| others > 1)?[..] {
        [m] if m == others && size != Some(1) => names,
        [n] if n >= names && size != Some(1) => n,
        [n, m] | [m, n] if fits(n, m) || n == names && Some(m) == size && m != 2 => n,
        [m, n, 0 | 1 | 10 | 11] if fits(n, m) || n >= names && m.checked_add(n) == Some(others) => {
            n
        }
        [n, m, k] | [m, n, k] | [n, k, m]
            if fits(n, m) && (k == n || n == names && Some(k) == size) =>
        {
            n
        }
        _ => return None,
    };
    let advice = match rows.are_sets {
        _ if n == names => format!("use --skip-rows {}", rows.first.place),
        true => {
            "put `board:` and all the elements in its place, or for hMETIS use --format hgr".into()
        }
        false => "save the graph with its isolated vertices, as in DIMACS or graph6".into(),
    };
    Some((rows.first, format!("these may be counts of the lines or names below; if so, {advice}")))
}

/// A first row that stands apart from the rest.
fn heads<'a>(rows: &Rows<'a>) -> Doubt<'a> {
    let (first, second) = (rows.first, rows.all().nth(1)?);
    let rest =
        || rows.all().filter(|row| row.names != first.names).flat_map(|row| row.names).copied();
    let rest_share = rest().any(|name| !rows.is_lone(name));
    let (forms, stems): (FxHashSet<Form>, FxHashSet<&str>) =
        rest().map(|name| (rows.form(name), rows.stem(name))).unzip();
    // `a b` above `c d` goes on through the alphabet, and `x y` above `a b` does not.
    let is_in_alphabet = |stem: &str| {
        let is_near = |other: &&str| matches!((stem.as_bytes(), other.as_bytes()), ([a], [b]) if usize::from(a.abs_diff(*b)) <= first.names.len());
        stems.iter().any(is_near)
    };
    let is_head_word =
        |name| HEAD_WORDS.split_whitespace().any(|head| rows.stem(name).eq_ignore_ascii_case(head));
    let each = |test: &dyn Fn(u32) -> bool| first.names.iter().all(|&name| test(name));
    let is_new = |name| {
        rows.form(name).has_letters()
            && !stems.contains(rows.stem(name))
            && !is_in_alphabet(rows.stem(name))
    };
    let has_word = !each(&|name| rows.form(name) != Form::Word);
    let is_set_off = has_word
        && second.place > first.place + 1
        && rows.all().last()?.place - second.place == rows.all().len() - 2;
    let is_apart = each(&|name| rows.is_lone(name))
        && !forms.is_empty()
        && (each(&|name| !forms.contains(&rows.form(name)))
            && (rest_share || has_word || rows.all().len() > 2)
            || rest_share && !each(&|name| !is_new(name))
            || each(&is_new) && each(&is_head_word)
            || is_set_off);
    // pandas calls its columns 0, 1, 2. As a set, that would spoil a game in which all names are used equally.
    let uses_below = |name: u32| rows.uses[name as usize] - u32::from(first.names.contains(&name));
    let is_regular = || rest().all(|name| uses_below(name) == uses_below(second.names[0]));
    let is_repeated = || rows.all().skip(1).any(|row| row.names == first.names);
    let counts_columns = rows.is_table
        && rows.numbers(first)
            == Some(Vec::from_iter(0..rows.all().map(|row| row.names.len() as i64).max()?))
        && rest().any(|name| uses_below(name) > 1)
        && (rows.is_lone(first.names[0]) || is_regular() && !is_repeated())
        && !rows.has_index();
    (is_apart || counts_columns).then(|| {
        (
            first,
            format!(
                "this may be a title or the heads of columns; if so, use --skip-rows {}",
                first.place
            ),
        )
    })
}

/// Words in a few rows among shorter names, or letters among numbers: sections, notes and totals.
fn stray_text<'a>(rows: &Rows<'a>) -> Doubt<'a> {
    let is_word = |name| rows.form(name) == Form::Word;
    let has_letters = |name| rows.form(name).has_letters();
    let among = |is_text: &dyn Fn(u32) -> bool| {
        let has_text = |row: &Row| row.names.iter().any(|&name| is_text(name));
        let mut plain = rows.all().filter(|row| !has_text(row));
        let size = width(plain.clone());
        let mut texts = rows.all().filter(has_text);
        let (row, count) = (texts.clone().next()?, texts.clone().count());
        let is_stray = |row: Row| {
            size.is_some_and(|size| size != row.names.len())
                || row.names.iter().any(|&name| is_text(name) && rows.is_lone(name))
        };
        let is_telling = count > 1
            || row.place == rows.first.place
            || row.names.iter().any(|&name| is_word(name));
        (plain.next().is_some() && is_telling && texts.all(is_stray)).then_some(row)
    };
    // A lone row of words that is not as long as the rest.
    let is_lone = |row: &Row| row.names.iter().all(|&name| rows.is_lone(name));
    let size = width(rows.all().filter(|row| !is_lone(row)));
    let section = || {
        rows.all().find(|row| {
            is_lone(row)
                && row.names.iter().any(|&name| is_word(name))
                && size.is_some_and(|size| size != row.names.len())
        })
    };
    let row = among(&is_word).or_else(|| among(&has_letters)).or_else(section)?;
    let advice = if row.place == rows.first.place {
        format!("use --skip-rows {}", row.place)
    } else {
        "start each such line with #".into()
    };
    Some((
        row,
        format!("this is unlike the other lines, and may be a title or a note; if so, {advice}"),
    ))
}

/// A first or last column that is an index, a label, a size or a remark.
fn extra_column<'a>(rows: &Rows<'a>) -> Doubt<'a> {
    if !rows.are_sets || rows.all().len() < 2 || rows.all().any(|row| row.names.len() < 2) {
        return None;
    }
    let is_apart = |split: fn(&[u32]) -> Option<(&u32, &[u32])>, is_index: bool| {
        let column = FxHashSet::from_iter(rows.all().filter_map(|row| Some(*split(row.names)?.0)));
        let others = || {
            rows.all().filter_map(|row| split(row.names)).flat_map(|(_, others)| others).copied()
        };
        let forms = FxHashSet::from_iter(others().map(|name| rows.form(name)));
        let are_distinct = column.len() == rows.all().len();
        let is_wide = rows.all().any(|row| row.names.len() > 2);
        let is_unlike = column.iter().all(|&name| !forms.contains(&rows.form(name)));
        let are_labels = are_distinct
            && is_wide
            && (is_index
                || column.iter().all(|&name| matches!(rows.form(name), Form::Word | Form::Code)));
        let others_share = others().any(|name| !rows.is_lone(name));
        others().all(|name| !column.contains(&name))
            && (is_unlike && (others_share || is_wide)
                || are_labels && others_share && column.len() > 2)
    };
    // Shifts of one set count their rows by nature, and so do sorted sets that share those names.
    let period = rows.all().len() as i128;
    let shape = |row| {
        rows.numbers(row).map(|set| {
            Vec::from_iter(
                set.iter().map(|&e| (i128::from(e) - i128::from(set[0])).rem_euclid(period)),
            )
        })
    };
    let is_natural = || {
        rows.all().all(|row| shape(row).is_some() && shape(row) == shape(rows.first))
            || rows.all().all(|row| rows.numbers(row).is_some_and(|set| set.is_sorted()))
                && rows.all().any(|row| !rows.is_lone(row.names[0]))
    };
    let starts_low = matches!(rows.label(rows.first.names[0]), Label::Number(0 | 1));
    let has_size = |row: Row| rows.label(row.names[0]).number() == Some(row.names.len() as i64 - 1);
    let which = if period > 2
        && (starts_low && rows.has_index() && !is_natural() || rows.all().all(has_size))
        || is_apart(<[u32]>::split_first, rows.has_index())
    {
        "first column may be an index, a label or a size"
    } else if is_apart(<[u32]>::split_last, false) {
        "last column may be a weight or a remark"
    } else {
        return None;
    };
    Some((rows.first, format!("the {which}; write only the elements of each set, a set a line")))
}

/// A 0, or the only negative number, that does nothing but end rows.
fn padding<'a>(rows: &Rows<'a>) -> Doubt<'a> {
    let negatives = rows
        .listing
        .labels
        .iter()
        .filter(|label| label.number().is_some_and(|number| number < 0))
        .count();
    let (row, name) = rows.find(|name| {
        let number = rows.label(name).number();
        let is_trailing = |row: Row| {
            row.names.first() != Some(&name)
                && row.names.iter().skip_while(|&&other| other != name).all(|&other| other == name)
        };
        let fills_up = || {
            rows.are_sets
                && (rows.all().all(|row| row.names.len() > 2)
                    || rows.uses[name as usize] as usize == rows.all().len())
        };
        let is_filler = match number {
            Some(0) => fills_up() && (rows.is_table || !rows.is_lone(name)) && rows.all().len() > 1,
            Some(..0) => negatives == 1,
            _ => false,
        };
        is_filler && rows.all().all(is_trailing)
    })?;
    Some((
        row,
        format!(
            "{} stands only at the ends of rows, and may be padding; if so, leave it out",
            rows.shown(name)
        ),
    ))
}

/// A name twice in a set.
fn repeat<'a>(rows: &Rows<'a>) -> Doubt<'a> {
    let mut last_seen = vec![usize::MAX; rows.uses.len()];
    rows.all().enumerate().filter(|_| rows.are_sets).find_map(|(index, row)| {
        let &name = row.names.iter().find(|&&name| std::mem::replace(&mut last_seen[name as usize], index) == index)?;
        Some((row, format!("{} is in the set twice, as in a matrix or beside an index or padding; list only the elements", rows.shown(name))))
    })
}

/// One name in two spellings, or a number as a spreadsheet or a numbered list writes it.
fn spellings<'a>(rows: &Rows<'a>) -> Doubt<'a> {
    let key = |label: &Label| match value(label) {
        Some(value) => Some((value + 0.0).to_string()),
        None => (Form::of(label) == Form::Word && text(label).len() > 2)
            .then(|| text(label).to_lowercase()),
    };
    let texts = (0..).zip(&rows.listing.labels).filter(|(_, label)| label.number().is_none());
    let spelt = FxHashMap::from_iter(texts.filter_map(|(name, label)| Some((key(label)?, name))));
    let twin = |name: u32| spelt.get(&key(rows.label(name))?).copied().filter(|&twin| twin != name);
    if let Some((row, name)) = rows.find(|name| !spelt.is_empty() && twin(name).is_some()) {
        return Some((
            row,
            format!(
                "{} and {} may be one name; write it one way",
                rows.shown(name),
                rows.shown(twin(name)?)
            ),
        ));
    }
    let has_whole = rows.listing.labels.iter().any(|label| label.number().is_some());
    let (row, name) = rows.find(|name| {
        let spelling = text(rows.label(name));
        value(rows.label(name)).is_some()
            && (spelling.contains(['e', 'E']) && spelling.contains(['+', '-'])
                || spelling.ends_with('.') && has_whole)
    })?;
    Some((
        row,
        format!(
            "{} may be rounded, or have a stray point; write each number in full",
            rows.shown(name)
        ),
    ))
}

/// Sets that have not been cut into their elements: all have one name, or lone names are lists.
fn not_split<'a>(rows: &Rows<'a>) -> Doubt<'a> {
    let is_list = |&name: &u32| {
        let spelling = text(rows.label(name));
        let mut items = spelling.split([',', ' ', ';', '|']).filter(|item| !item.is_empty());
        let is_short = |item: &str| Form::of(&item.into()) != Form::Word;
        spelling.starts_with(['[', '{']) && spelling.contains(',')
            || rows.is_lone(name)
                && !spelling.starts_with('(')
                && items.clone().count() > 1
                && items.all(is_short)
    };
    let has_lists = rows.is_table && rows.all().all(|row| row.names.iter().any(is_list));
    (rows.are_sets && (has_lists || rows.all().all(|row| row.names.len() == 1)))
        .then(|| (rows.first, "each whole set would be one name; separate its elements by spaces, or in CSV give each a cell".into()))
}
