//! GraphML. A vertex is named by its `id`, and all data on vertices and edges are ignored.

use super::listing::Listing;
use super::names::Lister;
use super::reader::{Holds, Reader};
use super::text::DIRECTED;
use avoider_basics::names::printable;
use avoider_basics::{Error, Result, bail, ensure};
use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};

fn malformed(cause: impl std::fmt::Display) -> Error {
    Error::Input(format!("this is not well-formed GraphML: {}", printable(&cause.to_string())))
}

fn attribute(tag: &BytesStart, name: &str) -> Result<Option<String>> {
    let Some(found) = tag.try_get_attribute(name).map_err(malformed)? else { return Ok(None) };
    Ok(Some(found.normalized_value(XmlVersion::Implicit1_0).map_err(malformed)?.into_owned()))
}

fn required(tag: &BytesStart, name: &str) -> Result<String> {
    attribute(tag, name)?.ok_or_else(|| malformed(format!("a node or an edge has no `{name}`")))
}

pub(super) fn read(text: &str, reader: &Reader) -> Result<Listing> {
    reader.require(Holds::Graph)?;
    let reader = &mut reader.clone();
    // The names are kept until the vertices are known.
    reader.room.take(text.len() as u64, 4)?;
    let mut xml = quick_xml::Reader::from_str(text);
    xml.config_mut().expand_empty_elements = true;
    let mut vertices = Vec::new();
    let mut edges = Vec::new();
    let mut directed_by_default = None;
    let mut depth = 0;
    loop {
        let tag = match xml.read_event().map_err(malformed)? {
            Event::Start(tag) => tag,
            Event::End(_) if depth == 1 => break,
            Event::End(_) => {
                depth -= 1;
                continue;
            }
            Event::Eof => return Err(malformed("it ends before `</graphml>`")),
            _ => continue,
        };
        match tag.local_name().into_inner() {
            name if depth == 0 && name != "graphml" => {
                return Err(malformed("it does not open with `<graphml>`"));
            }
            // These may hold any XML.
            "data" | "key" | "desc" => {
                xml.read_to_end(tag.name()).map_err(malformed)?;
                continue;
            }
            "graph" => {
                let directed = attribute(&tag, "edgedefault")?.is_some_and(|way| way == "directed");
                let is_first = directed_by_default.replace(directed).is_none();
                ensure!(is_first, Input, "this holds several or nested graphs; save one alone");
            }
            "hyperedge" => bail!(Input, "hyperedges in GraphML are not read; save the sets as HIF"),
            "node" => vertices.push(required(&tag, "id")?),
            "edge" => {
                let own = attribute(&tag, "directed")?.map(|way| way == "true" || way == "1");
                ensure!(own.or(directed_by_default) != Some(true), Input, "{DIRECTED}");
                edges.push([required(&tag, "source")?, required(&tag, "target")?]);
            }
            _ => {}
        }
        depth += 1;
    }
    ensure!(directed_by_default.is_some(), Input, "this holds no graph");
    let mut lister = Lister::new("GraphML", "edge", reader);
    lister.declare_distinct(&vertices)?;
    lister.close();
    (1..).zip(edges).try_for_each(|(place, ends)| lister.row(place, ends))?;
    Ok(lister.finish().keeping_parallel(true))
}
