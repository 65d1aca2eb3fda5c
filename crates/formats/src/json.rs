//! JSON: a list of lists, or an object that its keys tell apart. `sets` marks our own form, `incidences` the
//! Hypergraph Interchange Format, and `edges` or `links` a node-link graph or, with no family, a hypergraph.

use super::doubts;
use super::listing::Listing;
use super::names::Lister;
use super::reader::{Holds, Reader};
use super::text::{COLUMN_HEADS, DIRECTED};
use avoider_basics::names::{printable, quoted};
use avoider_basics::{Error, Result, bail, ensure};
use avoider_rules::{Game, Rules, Side};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;
use serde_json::value::RawValue;
use std::borrow::Cow;
use std::collections::BTreeMap;

const SHAPES: &str = r#"write [[1, 2], [3, 4]] or {"board": [...], "sets": [...]}, or save HIF or a node-link graph"#;

/// What the list of all elements may be called.
const BOARD_KEYS: [&str; 5] = ["board", "elements", "vertices", "nodes", "points"];
/// Numbers that say nothing about the game.
const IDLE_KEYS: [&str; 7] = ["id", "version", "year", "date", "timestamp", "seed", "index"];

type Object<'a> = BTreeMap<String, &'a RawValue>;

fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T> {
    serde_json::from_str(text)
        .map_err(|cause| Error::Input(format!("{}; {SHAPES}", printable(&cause.to_string()))))
}

/// The value of a key, if it is there and not null.
fn field<'a, T: Deserialize<'a>>(object: &Object<'a>, key: &str) -> Result<Option<T>> {
    let value = object.get(key).map_or(Ok(None), |value| parse(value.get()));
    value.map_err(|error| error.at(format!("in `{key}`")))
}

fn name(value: &RawValue) -> Result<Cow<'_, str>> {
    let text = value.get();
    if text.starts_with('"') {
        // A string can be borrowed only if it has no escapes.
        return parse(text).map(Cow::Borrowed).or_else(|_| parse(text).map(Cow::Owned));
    }
    let is_number = text.starts_with(|c: char| c == '-' || c.is_ascii_digit());
    ensure!(is_number, Input, "an element is a number or a string, not {}", quoted(text));
    Ok(text.into())
}

/// networkx writes a vertex that is a tuple as a list.
fn vertex(value: &RawValue) -> Result<Cow<'_, str>> {
    if !value.get().starts_with('[') {
        return name(value);
    }
    let tuple = parse::<serde_json::Value>(value.get())?.to_string();
    Ok(tuple.replace('[', "(").replace(']', ")").replace('"', "'").into())
}

pub(super) fn read(text: &str, reader: &Reader) -> Result<Listing> {
    let reader = &mut reader.clone();
    for (opening, bytes_each) in [('[', 96), ('{', 768)] {
        reader.room.take(text.matches(opening).count() as u64, bytes_each)?;
    }
    if !text.trim_start().starts_with('{') {
        return lists(None, parse(text)?, reader);
    }
    let mut object: Object = parse(text)?;
    object.retain(|_, value| value.get() != "null");
    let has = |key: &&str| object.contains_key(*key);
    let board = BOARD_KEYS
        .into_iter()
        .find(|key| object.get(*key).is_some_and(|value| value.get().starts_with('[')));
    let Some(key) = ["sets", "incidences", "links", "edges", "hyperedges"].into_iter().find(has)
    else {
        bail!(Input, "there is no key `sets`, `incidences`, `edges` or `links`; {SHAPES}")
    };
    let listing = match (key, reader.holds()) {
        ("incidences", Holds::Sets) => return hif(&object, reader),
        ("links" | "edges", Holds::Graph) => node_link(&object, board, key, reader)?,
        _ => {
            reader.require(Holds::Sets)?;
            let rows: Result<Vec<Vec<&RawValue>>> =
                field(&object, key).map(Option::unwrap_or_default);
            if matches!(key, "links" | "edges")
                && !rows.as_ref().is_ok_and(|rows| rows.iter().any(|row| row.len() != 2))
            {
                reader.require(Holds::Graph).map_err(|error| error.at("it has no key `sets`"))?;
            }
            lists(board.map_or(Ok(None), |board| field(&object, board))?, rows?, reader)?
        }
    };
    let mut others =
        object.iter().filter(|(other, _)| *other != key && Some(other.as_str()) != board);
    if let Some((other, _)) =
        others.find(|(other, value)| may_change_game(other, value.get(), &listing))
    {
        reader.doubt(format_args!(
            "the key {} is not read, and may change the game; list all the elements or vertices under `board`, and give the rules as options",
            quoted(other)
        ))?;
    }
    Ok(listing)
}

/// Whether a key may state a rule, other sets, or a larger board.
fn may_change_game(key: &str, value: &str, listing: &Listing) -> bool {
    let word = value.trim_matches('"');
    match key {
        "bias" | "fraction" | "rounds" | "p" | "q" => true,
        "game" => word.parse::<Game>().is_ok(),
        "rules" => word.parse::<Rules>().is_ok(),
        "first" => word.parse::<Side>().is_ok(),
        // Programs keep their layouts and attributes beside a graph's vertices and edges.
        _ if listing.unit == "edge" && listing.declared.is_some() || IDLE_KEYS.contains(&key) => {
            false
        }
        _ if let Ok(number) = word.parse::<f64>() => {
            listing.declared.is_none()
                && number > listing.labels.len() as f64
                && (number != listing.rows().len() as f64
                    || BOARD_KEYS.contains(&key)
                    || key == "n")
        }
        _ => value.starts_with('[') && value != "[]",
    }
}

fn lists(
    board: Option<Vec<&RawValue>>,
    rows: Vec<Vec<&RawValue>>,
    reader: &Reader,
) -> Result<Listing> {
    let unit = if reader.holds() == Holds::Graph { "edge" } else { "set" };
    let mut lister = Lister::new("JSON", unit, reader);
    if let Some(board) = board {
        lister.declare(board.into_iter().map(name).collect::<Result<Vec<_>>>()?)?;
        lister.close();
    }
    for (place, row) in (1..).zip(rows) {
        let names = row.into_iter().map(name).collect::<Result<Vec<_>>>();
        lister.row(place, names.map_err(|error| error.at(format!("{unit} {place}")))?)?;
    }
    let listing = lister.finish();
    doubts::data_rows(&listing, reader).map(|()| listing)
}

/// The values that a list of objects has under a key, each as its name and whether it is a string.
fn column<'a>(objects: &[Object<'a>], key: &str) -> Result<Vec<(Cow<'a, str>, bool)>> {
    let named = |object: &Object<'a>| match object.get(key) {
        Some(value) => Ok((vertex(value)?, value.get().starts_with('"'))),
        None => bail!(Input, "an entry has no key `{key}`"),
    };
    objects.iter().map(named).collect()
}

/// In this format the ids 1 and "1" differ.
fn hif(object: &Object, reader: &Reader) -> Result<Listing> {
    let kind: Option<String> = field(object, "network-type")?;
    let is_directed = kind.as_deref() == Some("directed");
    ensure!(!is_directed, Input, "this hypergraph is directed, and losing sets have no direction");
    let listed = |list, key| column(&field::<Vec<Object>>(object, list)?.unwrap_or_default(), key);
    let (nodes, members) = (listed("nodes", "node")?, listed("incidences", "node")?);
    let ids = FxHashSet::from_iter(nodes.iter().chain(&members));
    if let Some((name, _)) =
        members.iter().find(|(name, is_string)| ids.contains(&(name.clone(), !is_string)))
    {
        bail!(Input, "the node {} is both a number and a string; rename one of them", quoted(name));
    }
    let mut lister = Lister::new("HIF", "set", reader);
    lister.declare(nodes.iter().map(|(name, _)| name))?;
    let mut indices = FxHashMap::default();
    let mut sets: Vec<Vec<Cow<str>>> = Vec::new();
    let incident = listed("incidences", "edge")?
        .into_iter()
        .zip(members.into_iter().map(|(name, _)| Some(name)));
    let declared = listed("edges", "edge")?.into_iter().map(|set| (set, None));
    for (set, member) in incident.chain(declared) {
        let index = *indices.entry(set).or_insert(sets.len());
        sets.resize(indices.len(), Vec::new());
        sets[index].extend(member);
    }
    if let Some(((name, _), _)) = indices.iter().find(|&(_, &index)| sets[index].is_empty()) {
        reader.doubt(format_args!(
            "the edge {} has no node, so it would be complete from the start; delete it",
            quoted(name)
        ))?;
    } else if kind.as_deref() == Some("asc") {
        reader.doubt(format_args!("this is a complex, which may leave faces out; list the sets as an undirected hypergraph"))?;
    }
    (1..).zip(sets).try_for_each(|(place, set)| lister.row(place, set))?;
    Ok(lister.finish())
}

fn node_link(
    object: &Object,
    nodes: Option<&str>,
    edges: &str,
    reader: &Reader,
) -> Result<Listing> {
    ensure!(field(object, "directed")? != Some(true), Input, "{DIRECTED}");
    let mut lister = Lister::new("node-link JSON", "edge", reader);
    if let Some(nodes) = nodes.map_or(Ok(None), |nodes| field::<Vec<&RawValue>>(object, nodes))? {
        let names = nodes.iter().enumerate().map(|(index, node)| {
            if !node.get().starts_with('{') {
                return vertex(node);
            }
            // Links name a node with no `id` by its index.
            let keys: Object = parse(node.get())?;
            keys.get("id").map_or(Ok(index.to_string().into()), |id| vertex(id))
        });
        lister.declare_distinct(&names.collect::<Result<Vec<_>>>()?)?;
        lister.close();
    }
    for (place, edge) in (1..).zip(field::<Vec<&RawValue>>(object, edges)?.unwrap_or_default()) {
        lister.row(place, ends(edge).map_err(|error| error.at(format!("edge {place}")))?)?;
    }
    Ok(lister.finish().keeping_parallel(field(object, "multigraph")? == Some(true)))
}

/// The ends of an edge that is an object or a pair.
fn ends(edge: &RawValue) -> Result<Vec<Cow<'_, str>>> {
    if !edge.get().starts_with('{') {
        return parse::<Vec<&RawValue>>(edge.get())?.into_iter().map(vertex).collect();
    }
    let keys: Object = parse(edge.get())?;
    let pair = |&[from, to]: &[&str; 2]| Some([*keys.get(from)?, *keys.get(to)?]);
    match COLUMN_HEADS.iter().find_map(pair) {
        Some(ends) => ends.into_iter().map(vertex).collect(),
        None => bail!(Input, "it has no `source` and `target`"),
    }
}
