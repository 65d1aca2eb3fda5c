//! Rows of names as a file has them, and the graph or the sets that they make.

use super::limits::check_count;
use crate::family::Family;
use crate::graph::{Edge, Graph, NONE, edge};
use crate::instance::Instance;
use crate::labels::{Label, Labels};
use crate::names::quoted;
use crate::sets::SetSystem;
use crate::{Result, bail, ensure};

/// More warnings than this would hide the answer.
const MOST_WARNINGS: usize = 10;

/// What a file is taken to hold: a graph if the user names a family, and otherwise losing sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holds {
    /// The rows are edges.
    Graph,
    /// The rows are losing sets.
    Sets,
}

impl Holds {
    /// What goes with a family, or with none.
    pub fn given(family: Option<&Family>) -> Holds {
        if family.is_some() { Holds::Graph } else { Holds::Sets }
    }

    /// Refuses a file that is known to hold the other thing.
    pub(crate) fn require(self, held: Holds) -> Result<()> {
        match held {
            _ if held == self => Ok(()),
            Holds::Graph => bail!(
                Input,
                "this holds graphs, so name a family after it, such as `cycle`; for sets, use --format lines"
            ),
            Holds::Sets => bail!(Input, "this holds losing sets, so leave the family out"),
        }
    }
}

/// What was doubtful in an input.
#[derive(Debug, Default)]
pub struct Warnings(pub Vec<String>);

impl Warnings {
    pub(super) fn add(&mut self, warning: impl FnOnce() -> String) {
        if self.0.len() < MOST_WARNINGS {
            self.0.push(warning());
        }
    }
}

/// An edge or a set, as it is written.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    /// The number of its line, or of its item in a list.
    pub place: usize,
    /// Indices into the labels.
    pub names: &'a [u32],
}

/// Rows of names, with their repeats and in their order.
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
    skipped: usize,
}

impl Listing {
    pub(super) fn new(format: &'static str, unit: &'static str) -> Listing {
        Listing {
            format,
            unit,
            labels: Vec::new(),
            declared: None,
            ordered: false,
            keeps_parallel: false,
            names: Vec::new(),
            ends: Vec::new(),
            skipped: 0,
        }
    }

    /// A listing of a board that is numbered from 1 to `size`.
    pub(super) fn from_one(format: &'static str, size: u64) -> Result<Listing> {
        check_count(usize::try_from(size).unwrap_or(usize::MAX), "names")?;
        let labels = Vec::from_iter((1..=size as i64).map(Label::Number));
        Ok(Listing { declared: Some(labels.len()), labels, ..Listing::new(format, "line") })
    }

    /// Rows that a program has numbered already. With `whole`, the labels are known to be the
    /// whole board.
    pub fn numbered(labels: Vec<Label>, rows: &[Vec<u32>], whole: bool) -> Result<Listing> {
        check_count(labels.len(), "names")?;
        let has_labels = rows.iter().flatten().all(|&name| (name as usize) < labels.len());
        ensure!(has_labels, Input, "a number has no label");
        let declared = whole.then_some(labels.len());
        let mut listing = Listing { labels, declared, ordered: true, ..Listing::new("", "item") };
        (1..).zip(rows).for_each(|(place, row)| listing.push(place, row));
        Ok(listing)
    }

    /// The same rows, with or without each repeated edge as an element of its own.
    pub fn keeping_parallel(self, keeps_parallel: bool) -> Listing {
        Listing { keeps_parallel, ..self }
    }

    pub(super) fn push(&mut self, place: usize, names: &[u32]) {
        self.names.extend(names);
        self.ends.push((place, self.names.len()));
    }

    /// Drops the first row, and with it the names that only it has.
    pub(super) fn skip_row(&mut self) {
        self.skipped += 1;
    }

    pub(super) fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> + Clone {
        (self.skipped..self.ends.len()).map(|index| {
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
    pub fn finish(
        self,
        family: Option<Family>,
        warnings: &mut Warnings,
    ) -> Result<(Instance, Labels)> {
        let (labels, numbers) = self.board();
        let instance = match family {
            Some(family) => {
                let edges = self.edges(&numbers, warnings)?;
                if family.traits().is_spanning && self.declared.is_none() {
                    warn_of_gap(&labels, warnings);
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
    fn edges(&self, numbers: &[u32], warnings: &mut Warnings) -> Result<Vec<Edge>> {
        let mut given = Vec::with_capacity(self.rows().len());
        for Row { place, names } in self.rows() {
            let &[u, v] = names else {
                bail!(
                    Input,
                    "{}: an edge is two names, its two ends, but there are {}; leave out weights, counts and titles, or use --format csv for a table with columns source and target; for losing sets, leave the family out",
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
        given.dedup_by(|(again, place, [u, v]), (ends, first, _)| {
            let is_merged = again == ends && !self.keeps_parallel;
            if is_merged {
                warnings.add(|| {
                    format!(
                        "{}: the edge {} is merged with that of {}; to keep parallel edges, use --format multigraph or a networkx MultiGraph",
                        self.at(*place),
                        quoted(&format!("{} {}", self.label(*u), self.label(*v))),
                        self.at(*first)
                    )
                });
            }
            is_merged
        });
        check_count(given.len(), "listed edges")?;
        if given.is_empty() && self.declared.is_none() {
            warnings.add(|| "there are no edges".into());
        }
        Ok(given.into_iter().map(|([higher, lower], ..)| [lower, higher]).collect())
    }
}

/// A list of edges has no place for an isolated vertex, which would decide a spanning family.
fn warn_of_gap(labels: &[Label], warnings: &mut Warnings) {
    let Some(mut numbers) = labels.iter().map(Label::number).collect::<Option<Vec<i64>>>() else {
        return;
    };
    numbers.sort_unstable();
    let after_gap = numbers.windows(2).find(|pair| pair[0] + 1 < pair[1]).map(|pair| pair[0] + 1);
    let before_start = numbers.first().filter(|&&least| least == 2).map(|_| 1);
    if let Some(missing) = before_start.or(after_gap) {
        warnings.add(|| {
            format!(
                "{missing} is on no edge, so it is not a vertex, and this family concerns all vertices; DIMACS, graph6, GraphML and networkx graphs can hold isolated ones"
            )
        });
    }
}
