//! JSON: a list of lists, or an object that its keys tell apart. `sets` marks our own form,
//! `incidences` the Hypergraph Interchange Format, and `edges` or `links` a node-link graph.

use super::listing::{Holds, Listing, Warnings};
use super::names::Lister;
use super::{row_signs, tell_tales};
use crate::names::{printable, quoted};
use crate::{Error, Result, bail, ensure};
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::value::RawValue;
use std::borrow::Cow;
use std::collections::BTreeMap;

const SHAPES: &str = r#"write [[1, 2], [3, 4]] or {"board": [...], "sets": [...]}, or save HIF or a node-link graph"#;

/// Keys that would change the game if they were read.
const OPTIONS: [&str; 9] =
    ["bias", "game", "rules", "first", "fraction", "family", "n", "elements", "vertices"];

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

pub(super) fn read(text: &str, holds: Holds, warnings: &mut Warnings) -> Result<Listing> {
    if !text.trim_start().starts_with('{') {
        return lists(None, parse(text)?, holds, warnings);
    }
    let object: Object = parse(text)?;
    if let Some(sets) = field(&object, "sets")? {
        holds.require(Holds::Sets)?;
        check_other_keys(&object, warnings)?;
        lists(field(&object, "board")?, sets, holds, warnings)
    } else if let Some(incidences) = field(&object, "incidences")? {
        holds.require(Holds::Sets)?;
        hif(&object, incidences, warnings)
    } else if let Some(edges) = field(&object, "links")?.or(field(&object, "edges")?) {
        holds.require(Holds::Graph).map_err(|error| error.at("it has no key `sets`"))?;
        node_link(&object, edges)
    } else {
        bail!(Input, "there is no key `sets`, `incidences`, `edges` or `links`; {SHAPES}")
    }
}

fn check_other_keys(object: &Object, warnings: &mut Warnings) -> Result<()> {
    for (key, value) in object.iter().filter(|(key, _)| !["board", "sets"].contains(&key.as_str()))
    {
        let is_list = value.get().starts_with('[');
        ensure!(
            !is_list || strsim::damerau_levenshtein(&key.to_lowercase(), "board") > 1,
            Input,
            "the key {} may be meant as `board`",
            quoted(key)
        );
        if is_list || OPTIONS.contains(&key.as_str()) {
            warnings.add(|| {
                format!("the key {} is ignored; only `board` and `sets` are read", quoted(key))
            });
        }
    }
    Ok(())
}

fn lists(
    board: Option<Vec<&RawValue>>,
    rows: Vec<Vec<&RawValue>>,
    holds: Holds,
    warnings: &mut Warnings,
) -> Result<Listing> {
    let unit = if holds == Holds::Graph { "edge" } else { "set" };
    let mut lister = Lister::new("JSON", unit);
    if let Some(board) = board {
        lister.declare(board.into_iter().map(name).collect::<Result<Vec<_>>>()?)?;
        lister.close();
    }
    for (place, row) in (1..).zip(rows) {
        let names = row.into_iter().map(name).collect::<Result<Vec<_>>>();
        lister.row(place, names.map_err(|error| error.at(format!("{unit} {place}")))?)?;
    }
    let listing = lister.finish();
    row_signs::look_for_matrix(&listing, holds, warnings)?;
    Ok(listing)
}

/// The names that a list of objects has under a key.
fn column<'a>(objects: &[Object<'a>], key: &str) -> Result<Vec<Cow<'a, str>>> {
    let named = |object: &Object<'a>| match object.get(key) {
        Some(value) => vertex(value),
        None => bail!(Input, "an entry has no key `{key}`"),
    };
    objects.iter().map(named).collect()
}

fn hif(object: &Object, incidences: Vec<Object>, warnings: &mut Warnings) -> Result<Listing> {
    let kind: Option<String> = field(object, "network-type")?;
    ensure!(
        kind.as_deref() != Some("directed"),
        Input,
        "this hypergraph is directed, and losing sets have no direction"
    );
    let listed = |list, key| column(&field::<Vec<Object>>(object, list)?.unwrap_or_default(), key);
    let mut lister = Lister::new("HIF", "set");
    lister.declare(listed("nodes", "node")?)?;
    let mut indices = FxHashMap::default();
    let mut sets: Vec<Vec<Cow<str>>> = Vec::new();
    let members = column(&incidences, "node")?.into_iter().map(Some);
    let incident = column(&incidences, "edge")?.into_iter().zip(members);
    let declared = listed("edges", "edge")?.into_iter().map(|set| (set, None));
    for (set, member) in incident.chain(declared) {
        let index = *indices.entry(set).or_insert(sets.len());
        sets.resize(indices.len(), Vec::new());
        sets[index].extend(member);
    }
    if sets.iter().any(Vec::is_empty) {
        warnings.add(|| "an edge has no node, so that set is complete from the start".into());
    }
    if kind.as_deref() == Some("asc") {
        warnings.add(|| "the listed faces of this complex are the sets, and no others".into());
    }
    (1..).zip(sets).try_for_each(|(place, set)| lister.row(place, set))?;
    Ok(lister.finish())
}

fn node_link(object: &Object, edges: Vec<&RawValue>) -> Result<Listing> {
    ensure!(
        field(object, "directed")? != Some(true),
        Input,
        "this graph is directed, and a board is an undirected graph"
    );
    let mut lister = Lister::new("node-link JSON", "edge");
    if let Some(nodes) = field::<Vec<&RawValue>>(object, "nodes")?.or(field(object, "vertices")?) {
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
    for (place, edge) in (1..).zip(edges) {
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
    match tell_tales::COLUMN_HEADS.iter().find_map(pair) {
        Some(ends) => ends.into_iter().map(vertex).collect(),
        None => bail!(Input, "it has no `source` and `target`"),
    }
}
