//! The game that a file's first line describes.

use crate::family::plain::Effort;
use crate::family::{Property, minimal, vertices};
use crate::lines::Lines;
use crate::named::{self, Name};
use crate::setting::Setting;
use crate::verified::FileKind;
use avoider_core::board::{self, Board, MAX_VERTICES, Origin, Shape};
use avoider_core::family::Family;
use avoider_core::graph::Graph;
use avoider_core::instance::Instance;
use avoider_core::labels::{Label, Labels};
use avoider_core::names::{printable, quoted};
use avoider_core::rules::{Game, Rulebook, Rules, Script, Side, Terms};
use avoider_core::sets::{Fraction, SetSystem};
use avoider_core::{Error, Result, bail, ensure};
use rustc_hash::FxHashSet;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use std::collections::BTreeMap;
use std::sync::Arc;

const GAME_KEYS: [&str; 14] = [
    "format", "version", "board", "family", "game", "rules", "bias", "first", "vertices", "edges",
    "elements", "sets", "fraction", "labels",
];

/// The keys that version 3 adds.
const LATER_KEYS: [&str; 6] =
    ["round_limit", "multigraph", "second_sets", "order", "stones", "barred"];

#[derive(Deserialize)]
struct Header {
    round_limit: Option<u64>,
    #[serde(default)]
    multigraph: bool,
    second_sets: Option<Vec<Vec<u32>>>,
    order: Option<String>,
    stones: Option<[Vec<u8>; 2]>,
    barred: Option<Vec<u8>>,
    version: u64,
    board: String,
    family: Option<String>,
    vertices: Option<u32>,
    edges: Option<Vec<[u32; 2]>>,
    elements: Option<u32>,
    sets: Option<Vec<Vec<u32>>>,
    fraction: Option<String>,
    #[serde(default)]
    labels: Vec<Value>,
}

/// The board and the rulebook. A key that is not known may change the game, so it is refused.
pub fn read(lines: &Lines, kind: FileKind, setting: Setting) -> Result<(Board, Rulebook)> {
    let own_keys = match kind {
        FileKind::Record => &["avoider", "enforcer", "seed"][..],
        FileKind::Proof => &["from", "winner"],
    };
    let header: Header = lines.parse()?;
    let is_later = |key: &str| {
        LATER_KEYS.contains(&key) || kind == FileKind::Proof && ["length", "claims"].contains(&key)
    };
    let is_known = |key: &str| {
        GAME_KEYS.contains(&key) || own_keys.contains(&key) || header.version >= 3 && is_later(key)
    };
    let keys: BTreeMap<String, IgnoredAny> = lines.parse()?;
    if let Some(key) = keys.keys().find(|key| !is_known(key)) {
        let key = quoted(key);
        return Err(
            lines.refuse(format!("the header's key {key} is not known, and may change the game"))
        );
    }
    let rulebook = header.rulebook(lines.parse()?).map_err(|cause| lines.refuse(cause))?;
    let board = header.board(setting);
    setting.watch.check()?;
    match board {
        Ok(board) => Ok((board, rulebook)),
        Err(limit @ Error::Limit(_)) => Err(limit),
        Err(cause) => Err(lines.refuse(cause)),
    }
}

impl Header {
    fn rulebook(&self, terms: Terms) -> Result<Rulebook> {
        let rulebook =
            Rulebook { rounds: self.round_limit, script: self.script()?, ..terms.into() };
        ensure!(!rulebook.bias.contains(&0), Check, "a bias is at least 1");
        let is_strict = rulebook.rules == Rules::Strict;
        ensure!(
            !crate::rules::has_offers(rulebook) || is_strict && rulebook.first == Side::Q,
            Check,
            "Waiter starts, and the rules are strict"
        );
        if let Some(script) = rulebook.script {
            let starter = if script.black_times.has(0) { Side::P } else { Side::Q };
            let fits = rulebook.game == Game::MakerMaker && is_strict && rulebook.first == starter;
            ensure!(fits, Check, "the order of picks does not fit the rules");
        }
        Ok(rulebook)
    }

    /// The order has a B for each of Black's picks, and a W for each of White's.
    fn script(&self) -> Result<Option<Script>> {
        let (Some(order), Some(stones), Some(barred), Some(_), Some(size)) =
            (&self.order, &self.stones, &self.barred, &self.second_sets, self.elements)
        else {
            let has_none = self.order.is_none()
                && self.stones.is_none()
                && self.barred.is_none()
                && self.second_sets.is_none();
            ensure!(has_none, Check, "the header's keys do not describe one board");
            return Ok(None);
        };
        let is_order = order.len() <= 256 && order.chars().all(|c| c == 'B' || c == 'W');
        let is_on_board = stones.iter().chain([barred]).flatten().all(|&e| u32::from(e) < size);
        let are_apart = !stones[0].iter().any(|e| stones[1].contains(e));
        let has_choice = barred.is_empty()
            || (0..size.min(256))
                .any(|e| !stones.iter().chain([barred]).any(|set| set.contains(&(e as u8))));
        ensure!(
            is_order && is_on_board && are_apart && has_choice,
            Check,
            "the order of picks or the stones do not fit the board"
        );
        Ok(Some(Script {
            times: order.len() as u32,
            black_times: order.match_indices('B').map(|(time, _)| time as u8).collect(),
            stones: stones.each_ref().map(|stones| stones.iter().copied().collect()),
            barred: barred.iter().copied().collect(),
        }))
    }

    fn board(mut self, setting: Setting) -> Result<Board> {
        let on_vertices = match self.family.as_deref().map(str::parse).transpose()? {
            Some(Family::OnVertices(family)) => Some(family),
            _ => None,
        };
        let paired = self.vertices.is_some() == self.edges.is_some()
            && self.elements.is_some() == self.sets.is_some()
            && (self.fraction.is_none() || self.sets.is_some() || on_vertices.is_some())
            && (!self.multigraph || self.edges.is_some() && self.sets.is_none())
            && (self.version > 1 || self.edges.is_none() || self.sets.is_none());
        ensure!(paired, Check, "the header's keys do not describe one board");
        let labels = self.labels()?;
        let graph = self
            .vertices
            .zip(self.edges.take())
            .map(|(n, edges)| graph(n, edges, self.multigraph))
            .transpose()?;
        let name = self.check_name(graph.as_ref(), &labels, setting)?;
        let mut origin = None;
        let (instance, described) = match (&self.family, graph, self.elements.zip(self.sets.take()))
        {
            (_, Some(graph), None) if let Some(family) = on_vertices => {
                let mut effort = Effort::new(u64::MAX, setting.watch);
                let sets = vertices::sets(family.as_str(), &graph, &mut effort)
                    .ok_or_else(|| Error::Limit("the losing sets are too many to derive".into()))?;
                let described = size_of(&graph);
                let system = self.set_system(graph.n(), &sets)?;
                let share = if system.fraction == Fraction::WHOLE {
                    String::new()
                } else {
                    format!(", fraction {}", system.fraction)
                };
                origin = Some(Origin::Vertices(graph.into(), family));
                (Instance::Sets(system), described + &share)
            }
            (Some(family), None, None) if on_vertices.is_none() => {
                return Ok(Board::complete(board::complete(&self.board)?, family.parse()?));
            }
            (Some(family), Some(graph), None) => {
                let described = size_of(&graph);
                (Instance::Graph(graph, family.parse()?), described)
            }
            (None, graph, Some((elements, sets))) => {
                let mut system = self.set_system(elements, &sets)?;
                system.second = self
                    .second_sets
                    .take()
                    .map(|sets| self.set_system(elements, &sets))
                    .transpose()?
                    .map(Box::new);
                let origin = self.check_origin(graph, &system, setting)?;
                let sets = system.sets().len();
                let fraction = system.fraction;
                let described =
                    format!("{elements} elements, {sets} sets, fraction {fraction}{origin}");
                (Instance::Sets(system), described)
            }
            _ => bail!(Check, "the header has neither a family on a graph nor elements with sets"),
        };
        let name = match name {
            Name::Derived => format!("{} ({described})", printable(&self.board)),
            Name::Unchecked => {
                format!("\"{}\" (name not checked; {described})", printable(&self.board))
            }
        };
        Ok(Board {
            name,
            labels: Arc::new(labels),
            shape: Shape::Listed(Arc::new(instance)),
            origin,
            script: None,
        })
    }

    /// The name without its fraction, which has to be the header's.
    fn whole_name(&self) -> Result<&str> {
        let stated: Fraction = self.fraction.as_deref().unwrap_or("1").parse()?;
        let Some((name, fraction)) = self.board.rsplit_once(" at fraction ") else {
            return Ok(&self.board);
        };
        ensure!(
            fraction.parse() == Ok(stated),
            Check,
            "the board's name has another fraction than the header"
        );
        Ok(name)
    }

    /// The graph and the family in a name such as `K5, triangle at fraction 2/3`.
    fn host_and_family(&self) -> Option<(&str, Family)> {
        let (host, family) = self.board.rsplit_once(" at fraction ")?.0.rsplit_once(", ")?;
        Some((host, family.parse().ok()?))
    }

    /// Refuses a listed board that has the name of another.
    fn check_name(&self, graph: Option<&Graph>, labels: &Labels, setting: Setting) -> Result<Name> {
        let name = self.whole_name()?;
        let nothing = Graph::new(0, Vec::new());
        let is_named_board = match (graph, self.elements.zip(self.sets.as_ref())) {
            (None, None) => return Ok(Name::Derived),
            (_, Some((elements, _))) if let Some((host, _)) = self.host_and_family() => {
                let complete = complete_with(host, elements).filter(|_| graph.is_none());
                let has_ends =
                    |(e, [u, v]): (u32, &[u32; 2])| labels.get(e).to_string() == format!("{u}-{v}");
                graph.or(complete.as_ref()).and_then(|graph| {
                    Some(named::is_graph(host, graph)? && (0..).zip(graph.edges()).all(has_ends))
                })
            }
            (Some(graph), _) => named::is_graph(name, graph)
                .map(|is_graph| is_graph && labels.listed().is_none())
                .or_else(|| named::is_set_system(name, &SetSystem::new(0), labels, setting.watch)),
            (None, Some((elements, sets))) => {
                let system = self.set_system(elements, sets)?;
                named::is_set_system(name, &system, labels, setting.watch)
                    .or_else(|| named::is_graph(name, &nothing).map(|_| false))
                    .map(|is_named| is_named && self.second_sets.is_none())
            }
        };
        Name::of(name, is_named_board)
    }

    fn labels(&self) -> Result<Labels> {
        let distinct: FxHashSet<String> = self.labels.iter().map(Value::to_string).collect();
        let named = self.elements.or(self.vertices).map(|count| count as usize);
        let fit = named == Some(distinct.len()) && named == Some(self.labels.len());
        ensure!(self.labels.is_empty() || fit, Check, "the labels do not fit the board");
        let label = |value: &Value| {
            Label::from(value.as_str().map_or(value.to_string(), String::from).as_str())
        };
        Ok(Labels::new(self.labels.iter().map(label).collect()))
    }

    fn set_system(&self, elements: u32, sets: &[Vec<u32>]) -> Result<SetSystem> {
        let fits = elements <= MAX_VERTICES && sets.iter().flatten().all(|&e| e < elements);
        ensure!(fits, Check, "a set has an element that is not on the board");
        let mut system = SetSystem::new(elements);
        system.fraction = self.fraction.as_deref().unwrap_or("1").parse()?;
        sets.iter().for_each(|set| system.push(&mut set.clone()));
        Ok(system)
    }

    /// A name such as `K5, triangle at fraction 2/3` says where the sets come from. This derives
    /// them afresh, and returns what the reader is to be told of that.
    fn check_origin(
        &self,
        graph: Option<Graph>,
        system: &SetSystem,
        setting: Setting,
    ) -> Result<String> {
        let Some((host, family)) = self.host_and_family() else {
            ensure!(graph.is_none(), Check, "the header has a graph, but its name has no family");
            return Ok(String::new());
        };
        let elements = u64::from(system.elements());
        let graph = match (graph, board::complete(host)) {
            (Some(graph), _) => Some(graph),
            (None, Ok(_)) => complete_with(host, system.elements()),
            (None, Err(_)) => {
                return Ok(
                    "; the sets are taken as listed, and not checked against any family".into()
                );
            }
        };
        let wrong = || {
            Error::Check(format!("the sets are not the minimal graphs of {family} on this board"))
        };
        let graph =
            graph.filter(|graph| graph.edges().len() as u64 == elements).ok_or_else(wrong)?;
        let property = Property::of(&family)?;
        let listed: FxHashSet<&[u32]> = system.sets().collect();
        let finder = |graph: &Graph| setting.suggest(&family, graph).witness;
        let mut effort = Effort::new(u64::MAX, setting.watch);
        let derived = minimal::list(&graph, &property, listed.len(), &finder, &mut effort);
        let derived =
            derived.map_err(|_| Error::Limit("the losing sets are too many to derive".into()))?;
        if derived.len() != listed.len() || !derived.iter().all(|set| listed.contains(&set[..])) {
            return Err(wrong());
        }
        Ok(format!("; the sets were derived afresh on {}", size_of(&graph)))
    }
}

/// The edges of a graph whose sets are listed are listed too, and no list is longer.
const MOST_EDGES: u64 = avoider_core::formats::MAX_LISTED as u64;

/// The complete graph with this name, if it has so many edges.
fn complete_with(name: &str, edges: u32) -> Option<Graph> {
    let n = board::complete(name).ok()?;
    (board::pairs(n) == u64::from(edges) && u64::from(edges) <= MOST_EDGES)
        .then(|| Graph::complete(n))
}

fn graph(n: u32, edges: Vec<[u32; 2]>, may_repeat: bool) -> Result<Graph> {
    let mut seen = FxHashSet::default();
    let fits = n <= MAX_VERTICES
        && edges.iter().all(|&[u, v]| u < v && v < n && (may_repeat || seen.insert([u, v])));
    ensure!(fits, Check, "the board's edges are not distinct pairs u < v of its vertices");
    Ok(Graph::with_parallel_edges(n, edges))
}

fn size_of(graph: &Graph) -> String {
    format!("{} vertices, {} edges", graph.n(), graph.edges().len())
}
