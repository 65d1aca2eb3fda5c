//! The game that a file's first line describes.

use crate::board::{Board, Fraction, Origin, Sets, Shape, label};
use crate::family::plain::Effort;
use crate::family::{Family, minimal, vertices};
use crate::graph::{Graph, pairs};
use crate::host::Host;
use crate::lines::Lines;
use crate::mask::{Mask, Set};
use crate::named;
use crate::refusal::{Checked, Refusal, quoted, require};
use crate::rules::{FixedOrder, Kind, Rulebook, Rules, Side};
use rustc_hash::FxHashSet;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use std::collections::BTreeMap;

/// The keys of every header, and those that version 3 adds.
const GAME_KEYS: &str = "format version board family game rules bias first vertices edges elements sets fraction labels";
const LATER_KEYS: &str = "round_limit multigraph second_sets order stones barred";

/// The key that version 4 adds.
const COUNTING_KEY: &str = "sets_needed";

/// No family has more minimal graphs listed.
const MOST_COPIES: usize = 1 << 22;
const MOST_VERTICES: u32 = 1_000_000_000;
/// No list of edges is longer.
const MOST_EDGES: u32 = 10_000_000;
const MISFIT: &str = "the header's keys do not describe one board";

#[derive(Deserialize)]
struct Header {
    version: u64,
    board: String,
    family: Option<String>,
    vertices: Option<u32>,
    edges: Option<Vec<[u32; 2]>>,
    #[serde(default)]
    multigraph: bool,
    elements: Option<u32>,
    sets: Option<Vec<Vec<u32>>>,
    fraction: Option<String>,
    #[serde(default)]
    labels: Vec<Value>,
    second_sets: Option<Vec<Vec<u32>>>,
    order: Option<String>,
    stones: Option<[Vec<u8>; 2]>,
    barred: Option<Vec<u8>>,
    sets_needed: Option<u32>,
}

/// The board and the rules. A key that is not known, nor among the format's `own_keys`, may change the
/// game, so it is refused.
pub fn read(lines: &Lines, own_keys: &str) -> Checked<(Board, Rulebook)> {
    let header: Header = lines.parse()?;
    let later_keys = if header.version >= 3 { LATER_KEYS } else { "" };
    let counting_key = if header.version >= 4 { COUNTING_KEY } else { "" };
    let known = [GAME_KEYS, later_keys, counting_key, own_keys].map(str::split_whitespace);
    let known = FxHashSet::from_iter(known.into_iter().flatten());
    let keys: BTreeMap<String, IgnoredAny> = lines.parse()?;
    if let Some(key) = keys.keys().find(|key| !known.contains(key.as_str())).map(|key| quoted(key))
    {
        return Err(
            lines.refuse(format!("the header's key {key} is not known, and may change the game"))
        );
    }
    let rulebook = header.rulebook(lines.parse()?).map_err(|cause| lines.refuse(cause))?;
    let board = header.board(lines.host).map_err(|cause| lines.refuse(cause))?;
    lines.host.go_on().map(|()| (board, rulebook))
}

impl Header {
    fn rulebook(&self, stated: Rulebook) -> Checked<Rulebook> {
        let rulebook = Rulebook { fixed_order: self.fixed_order()?, ..stated };
        require(!rulebook.bias.contains(&0), "a bias is at least 1")?;
        if let Some(needed) = self.sets_needed {
            let is_whole = self.fraction()?.below == 1;
            let fits = needed == 1 || needed > 1 && is_whole && !rulebook.is_race();
            require(fits, "only one side's whole sets are counted, from 1 up")?;
        }
        let is_strict = rulebook.rules == Rules::Strict;
        let suits_offers = is_strict && rulebook.first == Side::Q;
        require(suits_offers || !rulebook.has_offers(), "Waiter starts, and the rules are strict")?;
        if let Some(order) = rulebook.fixed_order {
            let starter = if order.black_times.has(0) { Side::P } else { Side::Q };
            let fits = rulebook.kind == Kind::MakerMaker && is_strict && rulebook.first == starter;
            require(fits, "the order of picks does not fit the rules")?;
        }
        Ok(rulebook)
    }

    /// The order has a B for each of Black's picks, and a W for each of White's.
    fn fixed_order(&self) -> Checked<Option<FixedOrder>> {
        let (order, stones, barred, size) =
            match (&self.order, &self.stones, &self.barred, &self.second_sets, self.elements) {
                (Some(order), Some(stones), Some(barred), Some(_), Some(size)) => {
                    (order, stones, barred, size)
                }
                (None, None, None, None, _) => return Ok(None),
                _ => return Err(MISFIT.into()),
            };
        let [black, white, barred] =
            [&stones[0], &stones[1], barred].map(|set| Set::gathered(set.iter().copied()));
        let board = Set::below(size);
        let is_order = order.len() <= 256 && order.chars().all(|c| c == 'B' || c == 'W');
        let named = black | white | barred;
        let has_choice = barred == Set::NONE || named != board;
        let fits = is_order && named.is_within(board) && black & white == Set::NONE && has_choice;
        require(fits, "the order of picks or the stones do not fit the board")?;
        let black_times = Set::gathered(order.match_indices('B').map(|(time, _)| time as u8));
        Ok(Some(FixedOrder { black_times, stones: [black, white], barred }))
    }

    fn board(mut self, host: &dyn Host) -> Checked<Board> {
        let is_on_vertices = self.family.as_deref().is_some_and(vertices::is_family);
        let is_counted = self.sets_needed.is_some();
        let are_paired = self.vertices.is_some() == self.edges.is_some()
            && self.elements.is_some() == self.sets.is_some()
            && (self.fraction.is_none() || self.sets.is_some() || is_on_vertices || is_counted)
            && !(is_counted && self.multigraph)
            && (!self.multigraph || self.edges.is_some() && self.sets.is_none())
            && (self.version > 1 || self.edges.is_none() || self.sets.is_none());
        require(are_paired, MISFIT)?;
        let labels = self.labels()?;
        let graph = self.graph()?;
        let shape = match (self.family.take(), graph, self.elements.zip(self.sets.take())) {
            (Some(family), Some(graph), None) if is_on_vertices => {
                let sets = vertices::sets(&family, &graph, &mut Effort::new(u64::MAX, host));
                let mut sets = self.listed(graph.n(), sets.ok_or_else(Refusal::too_many_sets)?)?;
                sets.sets.sort_unstable();
                sets.sets.dedup();
                Shape::Sets(Sets { origin: Origin::Vertices(graph, family), ..sets })
            }
            (Some(family), Some(graph), None) if is_counted => {
                let sets =
                    self.listed(graph.edges().len() as u32, copies(&family, &graph, host)?)?;
                Shape::Sets(Sets { origin: Origin::Copies(graph, family), ..sets })
            }
            (Some(family), Some(graph), None) => Shape::Graph(graph, Family::named(&family)?),
            (Some(family), None, None) if !is_on_vertices && !is_counted => {
                let n = order_of_complete(&self.board);
                Shape::Complete(
                    n.ok_or("a board with no edges listed is K_n")?,
                    Family::named(&family)?,
                )
            }
            (None, graph, Some((elements, sets))) => {
                let sets = self.listed(elements, sets)?;
                let are_distinct = || FxHashSet::from_iter(&sets.sets).len() == sets.sets.len();
                require(
                    sets.needed == 1 || are_distinct(),
                    "a set that is counted is listed twice",
                )?;
                let second = self.second_sets.take().map(|second| self.listed(elements, second));
                let second = second.transpose()?.map(|second| second.sets);
                Shape::Sets(Sets { origin: self.origin(graph, &sets, host)?, second, ..sets })
            }
            _ => {
                return Err(
                    "the header has neither a family on a graph nor elements with sets".into()
                );
            }
        };
        let is_named_board = self.is_named_board(&shape, &labels, host)?;
        let misnamed = format!("the header lists another board than {}", quoted(&self.board));
        require(is_named_board != Some(false), &misnamed)?;
        Ok(Board { name: self.board, is_derived: is_named_board.is_some(), labels, shape })
    }

    fn labels(&self) -> Checked<Vec<String>> {
        let distinct = FxHashSet::from_iter(self.labels.iter().map(Value::to_string));
        let named = self.elements.or(self.vertices).map(|count| count as usize);
        let fit = named == Some(distinct.len()) && named == Some(self.labels.len());
        require(self.labels.is_empty() || fit, "the labels do not fit the board")?;
        let text = |value: &Value| value.as_str().map_or(value.to_string(), String::from);
        let labels = Vec::from_iter(self.labels.iter().map(text));
        let are_numbers = labels.iter().enumerate().all(|(at, label)| *label == at.to_string());
        Ok(if are_numbers { Vec::new() } else { labels })
    }

    fn graph(&mut self) -> Checked<Option<Graph>> {
        let Some((n, edges)) = self.vertices.zip(self.edges.take()) else { return Ok(None) };
        let graph = Graph::with_parallel_edges(n, edges);
        let fits = n <= MOST_VERTICES
            && graph.edges().iter().all(|&[u, v]| u < v && v < n)
            && (self.multigraph || graph.is_simple());
        require(fits, "the board's edges are not distinct pairs u < v of its vertices")?;
        Ok(Some(graph))
    }

    fn fraction(&self) -> Checked<Fraction> {
        let fraction = Fraction::read(self.fraction.as_deref().unwrap_or("1"));
        Ok(fraction
            .filter(|fraction| fraction.above > 0)
            .ok_or("a fraction is above 0 and at most 1")?)
    }

    fn listed(&self, elements: u32, mut sets: Vec<Vec<u32>>) -> Checked<Sets> {
        let fits = elements <= MOST_VERTICES && sets.iter().flatten().all(|&e| e < elements);
        require(fits, "a set has an element that is not on the board")?;
        for set in &mut sets {
            set.sort_unstable();
            set.dedup();
        }
        let (fraction, needed) = (self.fraction()?, self.sets_needed.unwrap_or(1));
        Ok(Sets { elements, sets, second: None, fraction, needed, origin: Origin::Given })
    }

    /// The graph's name and the family in a name such as `K5, triangle at fraction 2/3`.
    fn graph_and_family(&self) -> Option<(&str, Family)> {
        let (graph, family) = self.board.rsplit_once(" at fraction ")?.0.rsplit_once(", ")?;
        Some((graph, Family::named(family).ok()?))
    }

    /// Such a name says where the sets come from, so they are derived afresh.
    fn origin(&self, graph: Option<Graph>, listed: &Sets, host: &dyn Host) -> Checked<Origin> {
        let Some((name, family)) = self.graph_and_family() else {
            require(graph.is_none(), "the header has a graph, but its name has no family")?;
            return Ok(Origin::Given);
        };
        let wrong = format!("the sets are not the minimal graphs of {} on this board", family.name);
        let elements = u64::from(listed.elements);
        let graph = match (graph, order_of_complete(name)) {
            (Some(graph), _) if graph.edges().len() as u64 == elements => graph,
            (None, Some(n)) if pairs(n) == elements && listed.elements <= MOST_EDGES => {
                Graph::complete(n)
            }
            (None, None) => return Ok(Origin::Unchecked),
            _ => return Err(wrong.into()),
        };
        let sets = FxHashSet::from_iter(&listed.sets);
        let derived = minimal::list(&graph, &family, sets.len(), &mut Effort::new(u64::MAX, host));
        let derived = derived.map_err(|_| Refusal::too_many_sets())?;
        require(
            derived.len() == sets.len() && derived.iter().all(|set| sets.contains(set)),
            &wrong,
        )?;
        Ok(Origin::Edges(graph))
    }

    /// Whether this is the board that the name stands for. None if it stands for no board.
    fn is_named_board(
        &self,
        shape: &Shape,
        labels: &[String],
        host: &dyn Host,
    ) -> Checked<Option<bool>> {
        let mut name = self.board.as_str();
        if let Some((plain, needed)) =
            name.strip_suffix(" sets needed)").and_then(|rest| rest.rsplit_once(" ("))
        {
            let agrees = needed.parse().is_ok_and(|needed: u32| Some(needed) == self.sets_needed);
            require(agrees, "the board's name has another number of sets than the header")?;
            name = plain;
        }
        let is_named = name.len() < self.board.len();
        require(
            is_named || self.sets_needed.unwrap_or(1) == 1,
            "the board's name lacks its number of sets",
        )?;
        if let Some((whole, fraction)) = name.rsplit_once(" at fraction ") {
            let agrees = Fraction::read(fraction) == Some(self.fraction()?);
            require(agrees, "the board's name has another fraction than the header")?;
            name = whole;
        }
        // A name of the wrong sort stands for another board, whatever is listed.
        let names_sets = || named::is_set_system(name, 0, &[], labels, host).map(|_| false);
        let names_graph = || named::is_graph(name, &Graph::complete(0)).map(|_| false);
        Ok(match shape {
            Shape::Complete(..) => Some(true),
            Shape::Graph(graph, _)
            | Shape::Sets(Sets {
                origin: Origin::Vertices(graph, _) | Origin::Copies(graph, _),
                ..
            }) => named::is_graph(name, graph)
                .map(|is_graph| is_graph && labels.is_empty())
                .or_else(names_sets),
            Shape::Sets(Sets { origin: Origin::Edges(graph), .. }) => {
                let has_ends =
                    |(e, [u, v]): (u32, &[u32; 2])| label(labels, e) == format!("{u}-{v}");
                let is_graph =
                    self.graph_and_family().and_then(|(name, _)| named::is_graph(name, graph));
                is_graph.map(|is_graph| is_graph && (0..).zip(graph.edges()).all(has_ends))
            }
            Shape::Sets(Sets { origin: Origin::Unchecked, .. }) => None,
            Shape::Sets(Sets { elements, sets, second, origin: Origin::Given, .. }) => {
                let is_named = named::is_set_system(name, *elements, sets, labels, host);
                is_named.map(|is_named| is_named && second.is_none()).or_else(names_graph)
            }
        })
    }
}

/// The edges at each vertex, for `star`; and otherwise the family's minimal graphs, each once.
fn copies(family: &str, graph: &Graph, host: &dyn Host) -> Checked<Vec<Vec<u32>>> {
    if family == "star" {
        host.afford(graph.n() as usize * size_of::<Vec<u32>>())?;
        let mut stars = vec![Vec::new(); graph.n() as usize];
        for (element, ends) in (0..).zip(graph.edges()) {
            ends.iter().for_each(|&v| stars[v as usize].push(element));
        }
        return Ok(stars);
    }
    let listed = minimal::list(
        graph,
        &Family::named(family)?,
        MOST_COPIES,
        &mut Effort::new(u64::MAX, host),
    );
    let mut sets = Vec::from_iter(listed.map_err(|_| Refusal::too_many_sets())?);
    sets.iter_mut().for_each(|set| set.sort_unstable());
    sets.sort_unstable();
    sets.dedup();
    Ok(sets)
}

/// The n of `K7`.
fn order_of_complete(name: &str) -> Option<u32> {
    name.strip_prefix('K')?.parse().ok().filter(|&n| n <= MOST_VERTICES)
}
