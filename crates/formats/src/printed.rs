//! Lists of lists as Python, numpy, Sage, GAP or Mathematica print them, or as people type them.
//!
//! Brackets of any kind nest, over any number of lines. The rows are the groups at the top, or the
//! groups inside the only one. A group inside a row, such as the cell `(0, 1)`, is one name.

use super::doubts;
use super::listing::Listing;
use super::names::Lister;
use super::reader::{Holds, Reader};
use super::text::{self, BRACKETS, QUOTES, Separators, is_separator};
use avoider_basics::names::quoted;
use avoider_basics::room::{Room, check_count};
use avoider_basics::{Error, Result, bail, ensure};
use std::borrow::Cow;

/// A list of sets of edges between cells, each in a call of `frozenset`, nests half as deep.
const MAX_NESTING: usize = 16;
/// An item, and its share of the list that it is in.
const ITEM_BYTES: u64 = 128;

/// Calls that only wrap a list or a number.
const WRAPPERS: &str = "frozenset set Set list tuple c array np.array EdgeView EdgeDataView MultiEdgeDataView \
    dict_values np.int32 np.int64 np.float64 np.str_";

enum Item<'a> {
    Name(Cow<'a, str>),
    Group(Group<'a>),
}

struct Group<'a> {
    line: usize,
    bracket: char,
    items: Vec<Item<'a>>,
    /// Whether it is a dictionary, whose contents are not kept.
    has_keys: bool,
    /// Whether a comma follows it.
    continues: bool,
}

impl<'a> Item<'a> {
    fn group(&self) -> Option<&Group<'a>> {
        match self {
            Item::Group(group) => Some(group),
            Item::Name(_) => None,
        }
    }

    /// The item as one name.
    fn spelt(&self) -> Cow<'_, str> {
        match self {
            Item::Name(name) => Cow::Borrowed(name),
            Item::Group(group) => {
                let inner = Vec::from_iter(group.items.iter().map(Item::spelt)).join(",");
                format!("{}{inner}{}", group.bracket, closing(group.bracket)).into()
            }
        }
    }
}

fn closing(bracket: char) -> char {
    BRACKETS.iter().find(|pair| pair.0 == bracket).map_or(bracket, |pair| pair.1)
}

/// The listing, or None if the text is not a printed list but lines of names.
pub(super) fn read(text: &str, reader: &Reader) -> Result<Option<Listing>> {
    let Some((line, first)) = text::data(text).next() else { return Ok(None) };
    let list = without_prompt(first);
    if opening(list).is_none()
        || text::data(text).any(|(_, line)| text::declaration(line).is_some())
    {
        return Ok(None);
    }
    let start = list.as_ptr().addr() - text.as_ptr().addr();
    let mut parser = Parser { rest: &text[start..], line, expanded: 0, room: reader.room.clone() };
    let Some(top) = parser.groups().map_err(|error| error.at(format!("line {}", parser.line)))?
    else {
        return Ok(None);
    };
    let rows: Vec<&Group> = match &top[..] {
        [only] if only.items.iter().all(|item| item.group().is_some()) && !only.has_keys => {
            only.items.iter().filter_map(Item::group).collect()
        }
        [only] if let Some(name) = only.items.iter().find(|item| item.group().is_none()) => {
            ensure!(
                only.items.iter().all(|item| item.group().is_none()),
                Input,
                "line {}: {} stands among lists; put each set in brackets, and leave out all else",
                only.line,
                quoted(&name.spelt())
            );
            vec![only]
        }
        _ if is_names_in_brackets(&top) => return Ok(None),
        _ => check_lines(&top).map(|()| top.iter().collect())?,
    };
    list_rows(&rows, &Reader { room: parser.room, ..reader.clone() }).map(Some)
}

/// A line without the `sets =`, `sets :=` or `Out[1]:` before its list.
fn without_prompt(line: &str) -> &str {
    let after_output = line.strip_prefix("Out[").and_then(|rest| rest.split_once(']'));
    let after_output = after_output.map(|(_, rest)| rest.trim_start_matches([':', '=']));
    let after_variable = line.split_once('=').and_then(|(variable, rest)| {
        let variable = variable.trim_end_matches(':').trim();
        variable.chars().all(|c| c.is_alphanumeric() || c == '_').then_some(rest)
    });
    after_output.or(after_variable).unwrap_or(line).trim_start()
}

/// The bracket that opens a group at the start of the text, and the length up to its contents.
fn opening(text: &str) -> Option<(char, usize)> {
    let wraps = |name: &&str| text.strip_prefix(name).is_some_and(|rest| rest.starts_with('('));
    let call = WRAPPERS.split(' ').find(wraps).map_or(0, str::len);
    let bracket = text[call..].chars().next().filter(|c| matches!(c, '{' | '[' | '('))?;
    Some((bracket, call + 1))
}

/// Whether these are lines such as `(a) (b)`, in which the brackets belong to the names.
fn is_names_in_brackets(top: &[Group]) -> bool {
    top.iter().all(|group| matches!(group.items[..], [Item::Name(_)]))
        && top.windows(2).any(|pair| pair[0].line == pair[1].line && !pair[0].continues)
}

/// Refuses several lines of several groups, unless commas join them into one list.
fn check_lines(top: &[Group]) -> Result<()> {
    let shared = top.windows(2).find(|pair| pair[0].line == pair[1].line);
    let breaks = top.windows(2).any(|pair| pair[0].line != pair[1].line && !pair[0].continues);
    match shared.filter(|_| breaks) {
        Some(pair) => bail!(
            Input,
            "line {}: each bracket here could be a name, such as a tuple, or a whole set or edge; put such names in quotes, or write one set or edge a line",
            pair[0].line
        ),
        None => Ok(()),
    }
}

fn list_rows(rows: &[&Group], reader: &Reader) -> Result<Listing> {
    let mut lister = Lister::new("a printed list", "line", reader);
    for row in rows {
        let mut items = &row.items[..];
        // Sage prints an edge's label, and networkx its attributes.
        if let (Holds::Graph, [ends @ .., extra]) = (reader.holds(), items)
            && ends.len() == 2
            && extra.group().map_or(extra.spelt() == "None", |group| group.bracket == '{')
        {
            items = ends;
        }
        ensure!(
            !row.has_keys && items.iter().filter_map(Item::group).all(|group| !group.has_keys),
            Input,
            "line {}: this is a dictionary; print a list of the edges or the sets, or use --format json for JSON",
            row.line
        );
        for item in items {
            match item {
                Item::Name(Cow::Borrowed(word)) => doubts::bare_name(word, row.line, reader)?,
                Item::Group(group) if group.bracket != '(' => reader.doubt(format_args!(
                    "line {}: the list {} would be one name; print one list of sets or edges",
                    group.line,
                    quoted(&item.spelt())
                ))?,
                _ => {}
            }
        }
        lister.row(row.line, items.iter().map(Item::spelt))?;
    }
    Ok(lister.finish())
}

struct Parser<'a> {
    rest: &'a str,
    line: usize,
    /// How many names the ranges have stood for.
    expanded: usize,
    room: Room,
}

impl<'a> Parser<'a> {
    /// The groups at the top, or None if a name stands among them.
    fn groups(&mut self) -> Result<Option<Vec<Group<'a>>>> {
        let mut groups: Vec<Group> = Vec::new();
        loop {
            let gap = self.skip_gap();
            groups.last_mut().into_iter().for_each(|last| last.continues = gap.contains(','));
            if self.rest.is_empty() {
                return Ok(Some(groups));
            }
            ensure!(
                !self.rest.starts_with(['}', ']', ')']),
                Input,
                "there is an unmatched bracket"
            );
            match self.item(0)? {
                Item::Group(group) => groups.push(group),
                Item::Name(_) => return Ok(None),
            }
        }
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.line += taken.matches('\n').count();
        self.rest = rest;
        taken
    }

    /// Passes over separators and comments, and returns the separators.
    fn skip_gap(&mut self) -> Cow<'a, str> {
        let mut gap = Cow::Borrowed("");
        loop {
            let next = self.rest.trim_start_matches(is_separator);
            gap += self.take(self.rest.len() - next.len());
            if !next.starts_with(['#', '%']) {
                return gap;
            }
            self.take(next.find('\n').unwrap_or(next.len()));
        }
    }

    fn item(&mut self, depth: usize) -> Result<Item<'a>> {
        self.room.take(1, ITEM_BYTES)?;
        let Some((bracket, length)) = opening(self.rest) else {
            return self.name().map(Item::Name);
        };
        ensure!(depth < MAX_NESTING, Limit, "brackets nest at most {MAX_NESTING} deep");
        let call = self.take(length);
        let mut group = self.group(bracket, depth + 1)?;
        // `frozenset({1, 2})` is its set and `np.int64(3)` its number, but R's `c(3)` is a list.
        let wraps_one = match &group.items[..] {
            [Item::Group(_)] => call.len() > 1,
            [Item::Name(_)] => call.starts_with("np."),
            _ => false,
        };
        Ok(if wraps_one { group.items.remove(0) } else { Item::Group(group) })
    }

    /// The rest of a group whose bracket has been opened.
    fn group(&mut self, bracket: char, depth: usize) -> Result<Group<'a>> {
        let line = self.line;
        let mut items = Vec::new();
        let mut separators = Separators::default();
        loop {
            let gap = self.skip_gap();
            if self.rest.starts_with(closing(bracket)) {
                self.take(1);
                break;
            } else if self.rest.is_empty() || self.rest.starts_with(['}', ']', ')']) {
                bail!(Input, "the {bracket} of line {line} is an unmatched bracket");
            }
            if !items.is_empty() && !self.rest.starts_with(':') {
                separators.note(&gap);
            }
            items.push(self.item(depth)?);
        }
        let is_key = |item: &Item| matches!(item, Item::Name(Cow::Borrowed(":")));
        let has_keys = items.iter().any(is_key);
        if has_keys {
            items.clear();
        } else if let Some(range) = self.range(&items)? {
            items = range;
        } else {
            let is_dots = |item: &Item| matches!(item, Item::Name(name) if name.contains("...") || name == "…");
            ensure!(
                !items.iter().any(is_dots),
                Input,
                "the list is cut short by dots; print it in full"
            );
            separators.check()?;
        }
        Ok(Group { line, bracket, items, has_keys, continues: false })
    }

    /// The numbers of GAP's `[ 1 .. 5 ]` or `[ 1, 3 .. 9 ]`, if these items spell such a range.
    fn range(&mut self, items: &[Item]) -> Result<Option<Vec<Item<'a>>>> {
        let has_dots = |item: &Item| matches!(item, Item::Name(Cow::Borrowed(name)) if name.contains("..") && !name.contains("..."));
        if !items.iter().any(has_dots) {
            return Ok(None);
        }
        let spelt = Vec::from_iter(items.iter().map(Item::spelt)).join(" ");
        let refusal = || Error::Input(format!("{} is not a range such as 1 .. 5", quoted(&spelt)));
        let numbers = |text: &str| {
            text.split_whitespace().map(|word| word.parse::<i32>().ok().map(i64::from)).collect()
        };
        let (start, end) = spelt.split_once("..").ok_or_else(refusal)?;
        let (start, end): (Option<Vec<i64>>, Option<Vec<i64>>) = (numbers(start), numbers(end));
        let (first, step, last) = match (start.as_deref(), end.as_deref()) {
            (Some(&[first]), Some(&[last])) => (first, 1, last),
            (Some(&[first, second]), Some(&[last])) if first != second => {
                (first, second - first, last)
            }
            _ => return Err(refusal()),
        };
        if (last - first) % step != 0 || (last - first) / step < 0 {
            return Err(refusal());
        }
        let count = (last - first) / step + 1;
        self.expanded = self.expanded.saturating_add(usize::try_from(count).unwrap_or(usize::MAX));
        check_count(self.expanded, "names in ranges")?;
        self.room.take(count as u64, ITEM_BYTES)?;
        Ok(Some((0..count).map(|at| Item::Name((first + at * step).to_string().into())).collect()))
    }

    /// A word, a string, or the colon after a dictionary's key. Only a word is borrowed.
    fn name(&mut self) -> Result<Cow<'a, str>> {
        if let Some(&(open, close)) = QUOTES.iter().find(|pair| self.rest.starts_with(pair.0)) {
            self.take(open.len_utf8());
            return self.string(close).map(Cow::Owned);
        }
        // Brackets that open inside a word, as in `f(x)`, belong to it.
        let mut open = 0;
        let is_end = |&(at, c): &(usize, char)| {
            open +=
                i32::from(matches!(c, '{' | '[' | '(')) - i32::from(matches!(c, '}' | ']' | ')'));
            let after_key = c == ':' && self.rest[at + 1..].starts_with([' ', '{', '[', '(']);
            is_separator(c) || open < 0 || after_key
        };
        let end = self.rest.char_indices().find(is_end).map_or(self.rest.len(), |(at, _)| at);
        let word = self.take(if self.rest.starts_with(':') { 1 } else { end });
        ensure!(
            open <= 0 && !word.starts_with("range("),
            Input,
            "{} starts a call, which is not worked out here; print plain lists",
            quoted(word)
        );
        Ok(word.into())
    }

    /// The rest of a string whose quote has been opened.
    fn string(&mut self, close: char) -> Result<String> {
        let mut name = String::new();
        let mut chars = self.rest.char_indices().peekable();
        while let Some((at, c)) = chars.next() {
            if c == close {
                self.take(at + c.len_utf8());
                return Ok(name);
            }
            let escaped = chars.next_if(|&(_, next)| c == '\\' && [close, '\\'].contains(&next));
            name.push(escaped.map_or(c, |(_, next)| next));
        }
        bail!(Input, "a quote is not closed")
    }
}
