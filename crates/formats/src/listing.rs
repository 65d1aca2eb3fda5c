//! Rows of names as a file has them, and the graph or the sets that they make.

use super::reader::Reader;
use avoider_basics::names::quoted;
use avoider_basics::room::{Room, check_count};
use avoider_basics::{Result, bail, ensure};
use avoider_families::instance::Instance;
use avoider_families::labels::{Label, Labels};
use avoider_families::sets::SetSystem;
use avoider_graphs::graph::{Edge, Graph, NONE, edge};

/// An edge or a set, as it is written.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    /// The number of its line, or of its item in a list.
    pub place: usize,
    /// Indices into the labels.
    pub names: &'a [u32],
}

/// Rows of names, with their repeats and in their order.
#[derive(Default)]
pub struct Listing {
    /// The format, as the user is told it.
    pub format: &'static str,
    /// What a place counts: `line`, `set` or `edge`.
    pub(super) unit: &'static str,
    pub(super) labels: Vec<Label>,
    /// How many labels, from the first, are on the board even if no row has them. None if the
    /// input does not say what the board is.
    pub(super) declared: Option<usize>,
    /// Whether the labels keep their order even if they are all numbers.
    ordered: bool,
    /// Whether the format says that an edge which repeats is a parallel one.
    keeps_parallel: bool,
    names: Vec<u32>,
    /// For each row, its place and where it ends in `names`.
    ends: Vec<(usize, usize)>,
    pub(super) room: Room,
}

impl Listing {
    pub(super) fn new(format: &'static str, unit: &'static str, reader: &Reader) -> Listing {
        Listing { format, unit, room: reader.room.clone(), ..Listing::default() }
    }

    /// A listing of a board that is numbered from 1 to `size`.
    pub(super) fn from_one(format: &'static str, size: u64, reader: &Reader) -> Result<Listing> {
        check_count(usize::try_from(size).unwrap_or(usize::MAX), "names")?;
        let mut listing =
            Listing { declared: Some(size as usize), ..Listing::new(format, "line", reader) };
        listing.room.check_points(size)?;
        listing.room.take(size, 80)?;
        listing.labels.extend((1..=size as i64).map(Label::Number));
        Ok(listing)
    }

    /// Rows that a program has numbered already. With `whole`, the labels are known to be the
    /// whole board.
    pub fn numbered(
        labels: Vec<Label>,
        rows: &[Vec<u32>],
        whole: bool,
        reader: &Reader,
    ) -> Result<Listing> {
        check_count(labels.len(), "names")?;
        let has_labels = rows.iter().flatten().all(|&name| (name as usize) < labels.len());
        ensure!(has_labels, Input, "a number has no label");
        let declared = whole.then_some(labels.len());
        let mut listing =
            Listing { labels, declared, ordered: true, ..Listing::new("", "item", reader) };
        (1..).zip(rows).try_for_each(|(place, row)| listing.push(place, row))?;
        Ok(listing)
    }

    /// The same rows, with or without each repeated edge as an element of its own.
    pub fn keeping_parallel(self, keeps_parallel: bool) -> Listing {
        Listing { keeps_parallel, ..self }
    }

    pub(super) fn push(&mut self, place: usize, names: &[u32]) -> Result<()> {
        self.names.extend(names);
        self.ends.push((place, self.names.len()));
        self.room.take_sets(1, names.len() as u64)
    }

    pub(super) fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> + Clone {
        (0..self.ends.len()).map(|index| {
            let start = index.checked_sub(1).map_or(0, |before| self.ends[before].1);
            let (place, end) = self.ends[index];
            Row { place, names: &self.names[start..end] }
        })
    }

    pub(super) fn label(&self, name: u32) -> &Label {
        &self.labels[name as usize]
    }

    /// A place in words, such as `line 3`.
    pub(super) fn at(&self, place: usize) -> String {
        format!("{} {place}", self.unit)
    }

    /// The graph, if there is a family, and otherwise the sets. What repeats counts once, but for
    /// the parallel edges of a multigraph.
    pub fn finish(self, reader: &Reader) -> Result<(Instance, Labels)> {
        let (labels, numbers) = self.board();
        let instance = match reader.family.clone() {
            Some(family) => {
                let edges = self.edges(&numbers, reader)?;
                // A list of edges has no place for an isolated vertex, which would decide such a family.
                if let Some(missing) =
                    gap(&labels).filter(|_| family.traits().is_spanning && self.declared.is_none())
                {
                    reader.doubt(format_args!(
                        "{missing} is on no edge, and may be an isolated vertex; save the graph with its vertices, as in DIMACS, graph6 or GraphML"
                    ))?;
                }
                let graph =
                    if self.keeps_parallel { Graph::with_parallel_edges } else { Graph::new };
                Instance::Graph(graph(labels.len() as u32, edges), family)
            }
            None => {
                let mut sets = SetSystem::new(labels.len() as u32);
                let mut set = Vec::new();
                for row in self.rows() {
                    set.extend(row.names.iter().map(|&name| numbers[name as usize]));
                    sets.push(&mut set);
                }
                Instance::Sets(sets.distinct())
            }
        };
        Ok((instance, Labels::new(labels)))
    }

    /// The labels on the board, sorted if they are all numbers, and each name's place among them.
    fn board(&self) -> (Vec<Label>, Vec<u32>) {
        let mut used = vec![false; self.labels.len()];
        used[..self.declared.unwrap_or(0)].fill(true);
        self.rows().flat_map(|row| row.names).for_each(|&name| used[name as usize] = true);
        let mut order = Vec::from_iter((0..used.len()).filter(|&name| used[name]));
        if !self.ordered && order.iter().all(|&name| self.labels[name].number().is_some()) {
            order.sort_unstable_by_key(|&name| self.labels[name].number());
        }
        let mut numbers = vec![NONE; used.len()];
        (0..).zip(&order).for_each(|(number, &name)| numbers[name] = number);
        (order.into_iter().map(|name| self.labels[name].clone()).collect(), numbers)
    }

    /// The edges, ordered by higher end and then lower end.
    fn edges(&self, numbers: &[u32], reader: &Reader) -> Result<Vec<Edge>> {
        let mut given = Vec::with_capacity(self.rows().len());
        for Row { place, names } in self.rows() {
            let &[u, v] = names else {
                bail!(
                    Input,
                    "{}: an edge is two names, its two ends, but there are {}; leave out weights, or use --format csv for a table with columns source and target; for losing sets, leave the family out",
                    self.at(place),
                    names.len()
                );
            };
            ensure!(
                u != v,
                Input,
                "{}: there is a loop at {}, and a board has none",
                self.at(place),
                quoted(&self.label(u).to_string())
            );
            let [lower, higher] = edge(numbers[u as usize], numbers[v as usize]);
            given.push(([higher, lower], place, [u, v]));
        }
        given.sort_unstable();
        if !self.keeps_parallel {
            let copies = given.chunk_by(|one, other| one.0 == other.0);
            let is_both_ways =
                copies.clone().all(|copies| matches!(copies, [one, other] if one.2 != other.2));
            if let Some([(_, first, _), (_, again, _), ..]) =
                copies.clone().find(|copies| copies.len() > 1 && !is_both_ways)
            {
                let [first, again] = [first, again].map(|&place| self.at(place));
                reader.doubt(format_args!(
                    "{again}: this is the edge of {first} again; delete it, or for parallel edges use --format multigraph or a networkx MultiGraph"
                ))?;
            }
            given.dedup_by_key(|(ends, ..)| *ends);
        }
        check_count(given.len(), "listed edges")?;
        Ok(given.into_iter().map(|([higher, lower], ..)| [lower, higher]).collect())
    }
}

/// A number that is missing among labels that mostly count up from 0 or 1.
fn gap(labels: &[Label]) -> Option<i64> {
    let mut numbers = labels.iter().map(Label::number).collect::<Option<Vec<i64>>>()?;
    numbers.sort_unstable();
    let (least, most) = (*numbers.first()?, *numbers.last()?);
    let counts_up = least >= 0 && most <= 2 * numbers.len() as i64;
    (least.min(1)..)
        .zip(numbers)
        .find(|(expected, number)| counts_up && expected != number)
        .map(|(missing, _)| missing)
}
